//! What the trios wear.

use hecatia_sim::units::Aspect;

use super::*;

#[test]
fn each_trio_adds_to_the_picture_without_allocating() {
    let sprites = Aspect::ALL.map(|aspect| {
        let (mut game, script) = Demo::temple(&assets(), 0).unwrap();
        game.run.session.place.party_mut().variant.aspect = aspect;
        let mut demo = Demo::new(game, script).unwrap();
        demo.advance().unwrap();
        let [_, marks, ..] = demo.batches();
        let at_first = marks.len();
        let counted = allocation_counter::measure(|| demo.play_for(Beats(24)).unwrap());
        assert_eq!(counted.count_total, 0, "{aspect:?}");
        at_first
    });
    assert!(sprites[1..].iter().all(|&count| count > sprites[0]), "{sprites:?}");
}
