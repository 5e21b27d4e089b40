//! A seed that players have passed around gives the same world throughout a release.

use super::{WORLDS, content};
use crate::fingerprint;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/catalogue.txt");

#[test]
#[expect(clippy::disallowed_methods, reason = "the catalogue is a file that this test can rewrite")]
fn the_catalogued_seeds_give_the_catalogued_worlds() {
    let line = |seed: usize| {
        let (_, world) = &WORLDS[seed];
        format!(
            "{seed:3} {:3} rooms  {:08x}  {}\n",
            world.rooms.len(),
            fingerprint(world, &content()),
            world.name
        )
    };
    let lines: String = (0..23).map(|index| index * 11).chain([35, 71]).map(line).collect();
    if std::env::var_os("HECATIA_BLESS").is_some() {
        std::fs::write(PATH, &lines).unwrap();
    }
    let catalogue = std::fs::read_to_string(PATH).unwrap();
    assert_eq!(catalogue.lines().count(), 25);
    for (made, known) in lines.lines().zip(catalogue.lines()) {
        assert_eq!(made, known, "if the change is meant, run this test with HECATIA_BLESS=1");
    }
}
