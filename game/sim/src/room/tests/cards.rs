//! Spell cards: their marks, their capture, and what content is refused.

use super::*;
use crate::content::{CardRhythm, SpellCard, Stat, read_ron};
use crate::testing::content;

/// Returns a fight with `boss` in a bare hall, where nobody fires and nobody falls.
fn fight(boss: &str) -> RoomSim {
    let floor = format!("{} ", ".".repeat(23));
    let middle = format!("....123....f{} ", ".".repeat(11));
    let mut sim = sim(&format!("{}{middle}{}|foe f {boss}", floor.repeat(5), floor.repeat(4).trim_end()));
    for her in &mut sim.party.members.0 {
        her.stun = 9999;
        her.own[Stat::MaxHp as usize] = 9999;
    }
    sim
}

fn cards(sim: &RoomSim) -> &CardFight {
    sim.cards.as_ref().unwrap()
}

/// Wounds her as fast as she can be, until the card ends. Returns whether it was captured.
fn break_card(sim: &mut RoomSim, dodges: bool) -> bool {
    for _ in 0..Beats(200).ticks().0 {
        if dodges {
            sim.dispel_volleys(sim.room.tiles().map(|(tile, _)| tile).collect());
        }
        let her = &mut sim.foes[0].character;
        her.wounds = her.max_hp() - 1;
        sim.tick();
        for event in sim.events.drain(..) {
            if let RoomEvent::CardEnded { is_captured } = event {
                return is_captured;
            }
        }
    }
    panic!("it never ended")
}

#[test]
fn a_card_threatens_only_tiles_that_it_marked_eight_beats_before_and_she_moves() {
    for class in content().cast.foes.iter().filter(|class| class.is_boss()) {
        for (phase, card) in class.cards().enumerate() {
            let mut sim = fight(&class.name);
            sim.foes[0].phase = phase;
            let home = sim.foes[0].tile;
            let mut marks = Vec::new();
            let (mut threats, mut has_moved) = (0, false);
            for _ in 0..Beats(60).ticks().0 {
                sim.tick();
                marks.push(sim.volleys().fold(TileSet::default(), |all, volley| all | volley.zone));
                has_moved |= sim.foes[0].tile != home;
                for event in sim.events.drain(..) {
                    if let RoomEvent::Threatened { body } = event {
                        let mut before = marks.iter().rev().skip(1).take(Beats(8).ticks().0 as usize);
                        assert!(before.all(|zone| zone.contains(sim.bodies[body].tile)), "{}", card.name);
                        threats += 1;
                    }
                }
            }
            assert!(threats > 0 && has_moved, "{}: {threats} threats", card.name);
        }
    }
}

#[test]
fn only_a_card_that_is_passed_unhurt_is_captured_and_pays() {
    let mut sim = fight("clownpiece");
    let obols = sim.party.pack.obols;
    assert!(!break_card(&mut sim, false));
    assert_eq!((cards(&sim).points, sim.party.pack.obols), (0, obols));
    assert!(break_card(&mut sim, true));
    let card = cards(&sim).card(&sim.content).unwrap();
    assert!((card.bonus / 2..card.bonus).contains(&cards(&sim).points));
    assert_eq!((cards(&sim).captured, sim.party.pack.obols), (0b10, obols + card.obols));
}

#[test]
fn no_build_cuts_a_card_short_and_the_next_begins_on_a_bar_line() {
    let mut sim = fight("hisami");
    break_card(&mut sim, true);
    assert_eq!(sim.now - cards(&sim).opens, sim.content.rules.bosses.shortest_card.ticks());
    assert!(sim.volleys().next().is_none() && sim.is_out_of_reach(&sim.foes[0]));
    let declared = run_until(&mut sim, |event| matches!(event, RoomEvent::CardDeclared { .. }));
    assert_eq!((declared.0 % Beats::BAR.ticks().0, sim.foes[0].phase), (0, 1));
}

#[test]
fn a_party_that_never_hits_her_outlasts_each_card_and_then_her() {
    let mut sim = fight("okina");
    let ends = [0; 4].map(|_| {
        run_until(&mut sim, |event| matches!(event, RoomEvent::CardEnded { .. }));
        (sim.now - cards(&sim).opens).beat()
    });
    assert!(ends.iter().all(|&end| (end - sim.content.rules.bosses.longest_card).0.abs() <= 1), "{ends:?}");
    assert_eq!((cards(&sim).state, sim.outcome.map(|it| it.0)), (CardState::Defeated, Some(Outcome::Won)));
}

#[test]
fn a_boss_who_was_beaten_does_not_enter_again() {
    let mut sim = fight("okina");
    sim.clear();
    run_for(&mut sim, 16);
    assert!(sim.cards.is_none() && sim.foes.is_empty() && sim.events.is_empty());
}

#[test]
fn a_dancer_has_twice_the_warning_and_half_the_pace() {
    let landings = |is_assisted| {
        let mut sim = fight("clownpiece");
        sim.set_options(RuleOptions { is_assisted, ..RuleOptions::default() });
        while sim.volleys().count() < 2 {
            sim.tick();
        }
        Vec::from_iter(sim.volleys().map(|volley| (volley.lands - cards(&sim).opens).beat().0))
    };
    assert_eq!((landings(false), landings(true)), (vec![8, 12], vec![16, 24]));
}

#[test]
fn a_body_who_is_walled_in_is_left_her_tile() {
    let mut sim = fight("clownpiece");
    for tile in TileSet::from_iter([sim.bodies[HELL].tile]).beside().iter() {
        if sim.body_at(tile).is_none() {
            sim.room.set(tile, crate::units::Ground::Wall);
        }
    }
    sim.bodies[Body::Earth].tile = Tile::new(20, 1);
    sim.room.set(Tile::new(5, 5), crate::units::Ground::Wall);
    run_for(&mut sim, 60);
    assert!(sim.bodies[HELL].hurt_at.is_none() && sim.bodies[Body::Earth].hurt_at.is_some());
}

#[test]
fn a_rhythm_shares_each_bar_among_its_steps() {
    let rhythm: CardRhythm = read_ron(r#""0..1..2. .x""#).unwrap();
    let notes = [0, 1, 2, 3, 4].map(|index| rhythm.note(index)).map(|(time, digit)| (time.0, digit));
    assert_eq!(notes, [(0, 0), (36, 1), (72, 2), (144, 0), (192, 0)]);
    assert_eq!([-1, 0, 71, 192].map(|time| rhythm.count_by(Ticks(time))), [0, 1, 2, 5]);
}

#[test]
fn a_bad_card_is_refused_with_its_cause() {
    for (volley, cause) in [
        (r#"rhythm: "x....", figure: Stamp("x")"#, "needs 1, 2, 3, 4"),
        (r#"rhythm: ". .", figure: Stamp("x")"#, "needs a note"),
        (r#"rhythm: "x?", figure: Stamp("x")"#, "only digits"),
        (r#"rhythm: "x", figure: Tiled("xx x")"#, "equally long"),
        (r#"rhythm: "x", figure: Tiled("")"#, "at least one x"),
        (r#"rhythm: "x", figure: Stamp("x"), aim: Scattered(7)"#, "7"),
    ] {
        let text = format!(
            r#"(sign: "", name: "", bonus: 0, obols: 0, blow: (damage: 1, acc: 1),
            volleys: [({volley}, bullets: (shape: Orb, hues: [Red], flight: Rain))])"#
        );
        let error = read_ron::<SpellCard>(&text).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{error:?}");
    }
}
