//! Hazards strike only what they have marked, and spare neither side.

use super::*;
use crate::content::HazardKind;
use crate::party::HarmSource;
use crate::world::PlacedHazard;

/// An open room in which all three face the north wall.
fn yard(name: &str) -> RoomSim {
    let mut sim = sim(&format!("123........... {}", ".............. ".repeat(8)));
    for body in Body::ALL {
        sim.obey(body, SteeringOrder::Turn(Direction::Up));
    }
    sim.room.hazards.push(PlacedHazard::new(sim.content.hazard_named(name).unwrap(), Tile::new(2, 2)));
    sim
}

#[test]
fn every_hazard_marks_each_tile_for_its_whole_warning_and_waits_three_bars() {
    let content = yard("pendulum").content;
    assert_eq!(content.cast.room_hazards.len(), 8);
    for class in &content.cast.room_hazards {
        let mut sim = yard(&class.name);
        let hazard = sim.room.hazards[0];
        let mut marks = Vec::new();
        let mut struck = TileSet::default();
        for beat in (0..48).map(Beats) {
            let zone = sim.hazard_zone(hazard, beat);
            assert!(zone.is_empty() || beat >= Beats(12), "{}", class.name);
            for marked in marks.iter().rev().take(class.warning.0 as usize) {
                assert!((zone - *marked).is_empty(), "{} on {beat:?}", class.name);
            }
            struck = struck | zone;
            marks.push(sim.hazard_marks().fold(TileSet::default(), |all, (.., zone)| all | zone));
            run_for(&mut sim, 1);
        }
        assert_eq!(struck, hazard.track(&content), "{}", class.name);
    }
}

#[test]
fn a_pendulum_hurts_a_body_in_its_way_and_nobody_else() {
    let mut sim = yard("pendulum");
    for (beat, way) in [Direction::Down; 2].into_iter().enumerate() {
        sim.obey(Body::Moon, step(way, beat as i64));
        run_for(&mut sim, 1);
    }
    run_for(&mut sim, 9);
    assert_eq!(sim.party[Body::Moon].wounds, 0);
    run_for(&mut sim, 40);
    assert_eq!(sim.party.members.0.each_ref().map(|her| her.wounds > 0), [false, false, true]);
    assert_eq!(sim.party.blame, Some(HarmSource::Hazard(HazardKind(0))));
}

#[test]
fn a_foe_who_stands_on_a_vent_is_felled_by_it() {
    let mut sim = yard("steam");
    let sunflower = sim.content.foe_named("sunflower").unwrap();
    for tile in [Tile::new(5, 2), Tile::new(8, 7)] {
        sim.add_foe(sunflower, tile, tile, None);
    }
    run_until(&mut sim, |event| event == RoomEvent::FoeFell { kind: sunflower, at: Tile::new(5, 2) });
    assert_eq!(Vec::from_iter(sim.foes.iter().map(|foe| foe.character.wounds)), [0]);
}

#[test]
fn a_room_file_places_a_hazard_by_its_first_tile() {
    let content = yard("steam").content;
    let room = Room::parse("123.....\n.v......\nhazard v steam", &content).unwrap();
    assert_eq!(room.hazards[0].track(&content), TileSet::rectangle(Tile::new(1, 1), Tile::new(5, 1)));
    let error = Room::parse("123.v\nhazard v stem", &content).unwrap_err();
    assert!(error.line == 2 && error.cause.contains("steam"), "{error:?}");
}
