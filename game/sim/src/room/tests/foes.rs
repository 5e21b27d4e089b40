//! Each foe's lesson, and the warning that she owes.

use proptest::prelude::*;

use super::*;
use crate::content::{FoeQuirk, Stat};
use crate::testing::{builtin_room, content, seeded};

const ARENA: &str = "............. ............. ............. ......f...... ............. ............. ............. ...1..2..3... .............";

/// Nobody fires, and nobody falls.
fn hold_fire(sim: &mut RoomSim) {
    for her in &mut sim.party.members.0 {
        her.stun = 9999;
        her.own[Stat::MaxHp as usize] = 9999;
    }
}

fn strike(sim: &mut RoomSim, body: Body, way: Direction) {
    sim.obey(body, step(way, sim.now.beat().0));
}

fn fell(sim: &mut RoomSim, index: usize) {
    let foe = &mut sim.foes[index];
    sim.party.on_foe(&mut foe.character, foe.tile).wound(999);
    sim.bury_foes();
}

#[test]
fn every_foe_attacks_and_only_on_tiles_that_she_has_marked_for_long_enough() {
    for class in content().cast.foes.iter().filter(|class| class.card.is_none()) {
        let mut sim = sim(&format!("{ARENA}|foe f {}", class.name));
        hold_fire(&mut sim);
        // Hell stands where even a foe who waits will attack her.
        sim.bodies[HELL].tile = match class.ordinary_name() {
            "marcher" => Tile::new(10, 3),
            "vulture" => Tile::new(1, 3),
            _ => Tile::new(6, 5),
        };
        if class.ordinary_name() == "gorgon" {
            sim.bodies[HELL].facing = Direction::Up;
        }
        if class.quirk == Some(FoeQuirk::Disguise) {
            sim.bodies[HELL].tile = Tile::new(6, 4);
        }
        let mut marked = Vec::new();
        let mut threats = 0;
        for _ in 0..Beats(96).ticks().0 {
            sim.tick();
            for event in std::mem::take(&mut sim.events) {
                if let RoomEvent::Warned { .. } = event {
                    let foe = &sim.foes[0];
                    let due = sim.now + sim.warning_of(foe).ticks();
                    assert!(sim.warning_of(foe) >= Beats(if class.mini_boss { 8 } else { 2 }));
                    marked.extend(sim.marked_by(foe).map(|(tile, _)| (tile, due)));
                } else if let RoomEvent::Threatened { body } = event {
                    let age = |&(tile, at): &(Tile, Ticks)| {
                        (tile == sim.bodies[body].tile).then_some((sim.now - at).beat())
                    };
                    let fair = Beats(0)..Beats(13);
                    assert!(
                        marked.iter().filter_map(age).any(|age| fair.contains(&age)),
                        "{} at {:?}",
                        class.name,
                        sim.now
                    );
                    threats += 1;
                }
            }
        }
        assert!(threats > 0 && class.warning >= Beats(if class.mini_boss { 8 } else { 2 }), "{}", class.name);
    }
}

#[test]
fn a_marcher_goes_there_and_back_a_tile_a_beat_and_shoves_without_turning_anybody() {
    let mut sim = sim("f..... ###### 123...|foe f marcher");
    hold_fire(&mut sim);
    let mut columns: Vec<_> = (0..23).map(|_| (run_for(&mut sim, 1), sim.foes[0].tile.x).1).collect();
    columns.dedup();
    assert_eq!(columns, [0, 1, 2, 3, 4, 5, 4, 3, 2, 1, 0]);

    let mut sim = super::sim("f..1.. ###### 23....|foe f marcher");
    hold_fire(&mut sim);
    run_until_party(&mut sim, |kind| kind == PartyEventKind::Moved);
    assert_eq!((sim.bodies[HELL].tile.x, sim.bodies[HELL].facing), (4, Direction::Down));
    strike(&mut sim, HELL, Direction::Right);
    assert_eq!(sim.bodies[HELL].tile.x, 5, "her next step is her own");
}

#[test]
fn a_lobber_throws_over_a_wall() {
    let mut sim = sim("f#1.. ##.23|foe f lobber");
    run_until_party(&mut sim, |kind| matches!(kind, PartyEventKind::Hurt { .. }));
    assert!(sim.party[HELL].wounds > 0);
}

#[test]
fn a_shield_stops_all_from_the_front_and_nothing_from_the_side() {
    let mut sim = sim("#1f# ##3# 2###|foe f shield-bearer");
    sim.foes[0].character.own[Stat::MaxHp as usize] = 9999;
    for _ in 0..20 {
        strike(&mut sim, Body::Moon, Direction::Up);
    }
    assert_eq!(sim.foes[0].character.wounds, 0);
    for _ in 0..3 {
        strike(&mut sim, HELL, Direction::Right);
    }
    assert!(sim.foes[0].character.wounds > 0);
}

#[test]
fn a_splitter_leaves_two_splinters_and_they_leave_nothing() {
    let mut sim = sim(&format!("{ARENA}|foe f splitter"));
    fell(&mut sim, 0);
    assert_eq!(
        sim.foes.iter().map(|foe| &*sim.content.foe(foe.kind).name).collect::<Vec<_>>(),
        ["splinter"; 2]
    );
    for _ in 0..2 {
        fell(&mut sim, 0);
    }
    assert!(sim.foes.is_empty());
}

#[test]
fn a_mimic_hides_until_she_is_shot_and_a_chest_opens_once() {
    let mut sim = sim("1..f $... 23..|foe f mimic");
    run_for(&mut sim, 16);
    assert_eq!(sim.foes[0].state, FoeState::Hiding);
    let carried = |sim: &RoomSim| sim.party.pack.items().map(|item| sim.party.pack.count(item)).sum::<i32>();
    let before = carried(&sim);
    for _ in 0..3 {
        strike(&mut sim, HELL, Direction::Down);
    }
    assert_eq!(carried(&sim), before + 2);
    sim.obey(HELL, SteeringOrder::Turn(Direction::Right));
    run_until(&mut sim, |it| matches!(it, RoomEvent::Unmasked { .. }));
}

#[test]
fn a_stalker_hunts_the_body_left_longest_and_turns_when_she_moves() {
    let mut sim = sim(&format!("{ARENA}|foe f stalker"));
    hold_fire(&mut sim);
    for body in [Body::Moon, HELL, Body::Earth] {
        run_for(&mut sim, 1);
        strike(&mut sim, body, Direction::Up);
    }
    run_until(&mut sim, |it| it == RoomEvent::Threatened { body: Body::Moon });
    assert!([HELL, Body::Earth].map(|body| sim.bodies[body].hurt_at) == [None; 2]);
    strike(&mut sim, Body::Moon, Direction::Down);
    assert_eq!(sim.quarry_of(&sim.foes[0]), Some(HELL));
}

#[test]
fn a_thief_gets_away_with_a_meal_unless_she_is_felled() {
    for is_caught in [false, true] {
        let mut sim = sim(&format!("{ARENA}|foe f thief"));
        hold_fire(&mut sim);
        run_until_party(&mut sim, |kind| matches!(kind, PartyEventKind::Robbed(_)));
        assert_eq!(sim.party.meals(), 1);
        if is_caught {
            fell(&mut sim, 0)
        } else {
            run_for(&mut sim, 17)
        }
        assert_eq!((sim.foes.len(), sim.party.meals()), (0, 1 + i32::from(is_caught)));
    }
}

#[test]
fn a_wail_stresses_those_in_its_ring_and_spares_the_near_and_the_far() {
    let mut sim = sim("f1#2#3|foe f wailer");
    hold_fire(&mut sim);
    run_until_party(&mut sim, |kind| matches!(kind, PartyEventKind::Stressed(_)));
    run_for(&mut sim, 2);
    assert_eq!(
        sim.party.members.0.each_ref().map(|her| (her.stress > 0, her.wounds)),
        [(false, 0), (true, 0), (false, 0)]
    );
}

#[test]
fn a_twin_gets_up_unless_the_other_falls_within_a_bar() {
    for (wait, left) in [(3, 0), (5, 2)] {
        let mut sim = sim("f#f#123|foe f twin");
        fell(&mut sim, 0);
        run_for(&mut sim, wait);
        fell(&mut sim, 1);
        run_for(&mut sim, 5);
        assert_eq!(sim.foes.iter().filter(|foe| foe.character.is_standing()).count(), left);
        assert_eq!(sim.foes.len(), left);
    }
}

#[test]
fn a_door_imp_comes_out_at_an_open_back_and_nowhere_else() {
    let mut open = sim("f###### #...... ##1#### ####23#|foe f door-imp");
    run_until(&mut open, |it| it == RoomEvent::Blinked { from: Tile::new(0, 0), to: Tile::new(2, 1) });
    let mut walled = sim("f###### ####### ##1#### ####23#|foe f door-imp");
    run_for(&mut walled, 40);
    assert_eq!(walled.foes[0].tile, Tile::new(0, 0));
}

#[test]
fn cerberus_takes_her_full_due_only_from_all_three() {
    let mut sim = sim("....... .1.f.2. ...3...|foe f cerberus");
    for her in &mut sim.party.members.0 {
        her.own[Stat::CrtMelee as usize] = -100;
    }
    let mut hardest = |body, way| {
        for _ in 0..5 {
            strike(&mut sim, body, way);
        }
        sim.foes[0].character.wounds = 0;
        sim.party
            .events
            .drain(..)
            .filter_map(
                |it| if let PartyEventKind::Hurt { damage, .. } = it.kind { Some(damage) } else { None },
            )
            .max()
    };
    let blows = [
        (HELL, Direction::Right),
        (Body::Earth, Direction::Left),
        (Body::Moon, Direction::Up),
        (HELL, Direction::Right),
    ];
    assert_eq!(blows.map(|(body, way)| hardest(body, way)), [17, 27, 36, 50].map(Some));
}

#[test]
fn the_doors_wait_for_a_mini_boss_who_has_a_deaths_door_of_her_own_and_a_prize() {
    let mut sim = sim(&format!("{ARENA} *............|foe f sun-queen"));
    sim.stones[0].hp = 0;
    fell(&mut sim, 0);
    sim.foes[0].hit_at[HELL] = Some(sim.now);
    run_for(&mut sim, 1);
    assert_eq!((sim.outcome, sim.foes.len()), (None, 1));
    while !sim.foes.is_empty() {
        let foe = &mut sim.foes[0];
        sim.party.on_foe(&mut foe.character, foe.tile).wound(1);
        sim.bury_foes();
    }
    run_for(&mut sim, 1);
    assert!(sim.are_doors_open() && sim.party.pack.items().any(|item| sim.content.item(item).is_trinket()));
}

#[test]
fn a_foe_who_is_shoved_or_stunned_in_her_warning_does_not_attack() {
    for stat in [Stat::MoveChance, Stat::StunChance] {
        let mut sim = sim("3f... ##### 12...|foe f drifter");
        sim.foes[0].character.own[Stat::MaxHp as usize] = 9999;
        sim.party[Body::Moon].own[stat as usize] = 100;
        sim.foes[0].state = FoeState::Warning { until: Beats(2) };
        while sim.foes[0].character.wounds == 0 {
            strike(&mut sim, Body::Moon, Direction::Right);
        }
        assert_eq!(sim.foes[0].state, FoeState::Roaming, "{stat:?}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn among_every_foe_at_once_nobody_ever_shares_a_tile_or_stands_in_a_wall(
        seed: u64,
        moves in prop::collection::vec((0..3usize, 0..4usize), 200),
    ) {
        let mut session = builtin_room("menagerie", seed);
        let sim = session.room_mut();
        for her in &mut sim.party.members.0 { her.own[Stat::MaxHp as usize] = 900; }
        for (body, way) in moves {
            strike(sim, Body::ALL[body], Direction::ALL[way]);
            for _ in 0..Ticks::BEAT.0 {
                sim.tick();
                let tiles = sim.foes.iter().flat_map(|foe| crate::content::footprint(sim.content.foe(foe.kind).mini_boss, foe.tile));
                let tiles: Vec<_> = tiles.chain(sim.bodies.0.iter().map(|body| body.tile)).collect();
                prop_assert_eq!(tiles.iter().copied().collect::<TileSet>().iter().count(), tiles.len());
                prop_assert!(tiles.iter().all(|&tile| !sim.is_solid(tile)));
            }
        }
    }
}
