//! Foes in closets, under trapdoors and behind sigils.

use super::*;
use crate::world::{FoePlacement, PlacedFoe};

fn trap(post: FoePlacement) -> RoomSim {
    let mut sim = sim("############ 1..........* 2........... 3...........|barren");
    let planted = PlacedFoe { tile: Tile::new(6, 1), kind: DRIFTER, post };
    sim.hidden_foes.push(HiddenFoe { planted, due: None, is_gone: false });
    sim
}

#[test]
fn each_trap_waits_for_its_own_cause_and_then_warns_for_a_bar() {
    type Cause = fn(&mut RoomSim);
    let causes: [(FoePlacement, Cause); 3] = [
        (FoePlacement::TeleportIn, |sim| sim.stones[0].hp -= 1),
        (FoePlacement::Closet, |sim| sim.stones[0].hp /= 2),
        (FoePlacement::PopUp, |sim| sim.bodies[HELL].tile = Tile::new(3, 1)),
    ];
    for (post, cause) in causes {
        let mut sim = trap(post);
        run_for(&mut sim, 2);
        assert_eq!(sim.hidden_foes[0].due, None, "{post:?}");
        cause(&mut sim);
        let warned = run_until(&mut sim, |it| matches!(it, RoomEvent::Lurked { .. }));
        assert!(sim.foes.is_empty());
        let came = run_until(&mut sim, |it| matches!(it, RoomEvent::Blinked { .. }));
        assert_eq!((came - warned, sim.foes.len()), (Beats::BAR.ticks(), 1), "{post:?}");
    }
}

#[test]
fn a_trap_waits_for_whoever_stands_on_it() {
    let mut sim = trap(FoePlacement::PopUp);
    sim.bodies[HELL].tile = Tile::new(6, 1);
    run_for(&mut sim, 8);
    assert!(sim.foes.is_empty() && sim.hidden_foes[0].due.is_some());
}
