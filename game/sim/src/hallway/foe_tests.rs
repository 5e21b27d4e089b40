//! Hallway foes: their patterns, and what the party's stats do against them.

use super::tests::{BEAT, SCHEMES, Scheme, options, perform, play};
use super::*;
use crate::content::{Content, HallwayFoeClass, HallwayFoeRole, Stat};
use crate::party::{EventSubject, Party, PartyEventKind};
use crate::rhythm::BeatGrid;
use crate::testing::{content, files, files_with};
use crate::units::{Beats, Body, Direction};
use crate::world::Theme;

fn course_of(foe: &HallwayFoeClass, grade: u8, seed: u64) -> Course {
    let mut course = HallwayPatterns::load(files()).unwrap().hallway(grade, HallwayEncounter::Ambush, seed);
    course.give_to(foe, grade);
    course
}

fn named(name: &str) -> Course {
    course_of(content().cast.hallway_foes.iter().find(|foe| foe.name == name).unwrap(), 3, 0)
}

/// Plays the cues before `stops_on`, with these changes to each body's stats.
fn walk(course: &Course, scheme: Scheme, seed: u64, stops_on: i64, stats: &[(Stat, i32)]) -> March {
    let mut party = Party::new(&content(), seed);
    for her in &mut party.members.0 {
        stats.iter().for_each(|&(stat, by)| her.own[stat as usize] += by);
    }
    party.least_hp = 1;
    let grid = BeatGrid::from_milli_bpm(120_000);
    let mut keys = perform(course, scheme, || 0);
    keys.retain(|&(time, ..)| time < stops_on * BEAT);
    play(
        March::new(course.clone(), Direction::Right, party, options(scheme), grid, Beats(0)),
        keys,
        32 * BEAT,
    )
}

fn wins(course: &Course, stops_on: i64, stats: &[(Stat, i32)]) -> usize {
    (0..20).filter(|&seed| walk(course, Scheme::Chord, seed, stops_on, stats).foes[0].is_beaten()).count()
}

#[test]
fn every_foe_is_passed_unhurt_in_every_scheme_and_beaten_by_a_fresh_party_that_misses_nothing() {
    let mut hard = Vec::new();
    for foe in content().cast.hallway_foes.iter().filter(|foe| !foe.role.is_common()) {
        for grade in HallwayPatterns::GRADES {
            for (seed, scheme) in (0..).zip(SCHEMES) {
                let end = walk(&course_of(foe, grade, seed), scheme, seed, 32, &[]);
                assert!(end.tally.passes > 0 && end.tally.misses + end.tally.strays == 0, "{}", foe.name);
                assert!(end.party.members.0.iter().all(|her| her.wounds == 0));
            }
            let course = course_of(foe, grade, 0);
            let [all, first_bar] = [32, 12].map(|stops_on| wins(&course, stops_on, &[]));
            if all < if foe.role.guards_a_room() { 20 } else { 18 } || first_bar > 0 {
                hard.push((foe.name.clone(), grade, all, first_bar));
            }
        }
    }
    assert_eq!(hard, []);
}

#[test]
fn each_theme_and_each_boss_has_a_hallway_foe_with_patterns_of_her_own() {
    let content = content();
    let foes = &content.cast.hallway_foes;
    assert!(
        Theme::ALL.into_iter().all(|theme| foes.iter().any(|foe| foe.role == HallwayFoeRole::Theme(theme)))
    );
    for boss in content.cast.foes.iter().filter(|foe| foe.mini_boss) {
        assert!(foes.iter().any(|foe| foe.name == boss.name && foe.role.guards_a_room()), "{}", boss.name);
    }
    let patterns = Vec::from_iter(foes.iter().flat_map(|foe| &foe.patterns));
    assert_eq!(std::collections::BTreeSet::from_iter(&patterns).len(), patterns.len());
}

#[test]
fn the_partys_damage_and_accuracy_decide_whether_she_is_beaten() {
    let course = named("crossbow-page");
    assert!(wins(&course, 15, &[]) < 3 && wins(&course, 15, &[(Stat::DmgRanged, 150)]) > 17);
    assert!(wins(&course, 32, &[(Stat::AccRanged, -60)]) < 3);
    // Whoever charges is met hand to hand.
    let course = named("dune-scorpion");
    assert!(wins(&course, 32, &[(Stat::AccRanged, -100)]) > 17);
    assert_eq!(wins(&course, 32, &[(Stat::AccMelee, -100)]), 0);
}

#[test]
fn dodge_and_prot_soften_her_blows() {
    let course = named("sun-queen");
    let wounds = |stats: &[(Stat, i32)]| -> i32 {
        (0..10).map(|seed| walk(&course, Scheme::Chord, seed, 0, stats).party[Body::Hell].wounds).sum()
    };
    let usual = wounds(&[]);
    assert!(wounds(&[(Stat::Dodge, 70)]) < usual * 2 / 3 && wounds(&[(Stat::Prot, 60)]) < usual * 2 / 3);
}

#[test]
fn outdancing_a_boss_gives_an_edge_until_her_room_is_left() {
    let has_it = |party: &Party| party[Body::Hell].effects().any(|(effect, _)| effect.name == "edge");
    assert!(!has_it(&walk(&named("okina"), Scheme::Chord, 0, 12, &[]).party));
    let mut party = walk(&named("okina"), Scheme::Chord, 0, 32, &[]).party;
    assert!(has_it(&party));
    party.cross_segment();
    assert!(!has_it(&party));
}

#[test]
fn a_foe_with_no_hp_left_does_no_harm_and_spills_obols() {
    let end = walk(&named("clownpiece"), Scheme::Chord, 0, 20, &[(Stat::DmgRanged, 900)]);
    let is_spilt = |it: &&crate::party::PartyEvent| {
        matches!((it.subject, it.kind), (EventSubject::At(_), PartyEventKind::Obols(_)))
    };
    assert!(end.tally.misses > 0 && end.party.members.0.iter().all(|her| her.wounds == 0));
    assert!(end.party.events.iter().filter(is_spilt).count() > 6);
}

#[test]
fn a_faulty_pattern_is_refused_with_its_line_and_cause() {
    let (file, good) = ("content/cast.ron", "A.A. .... V.V. .... A.VA");
    let text = files().text(file).unwrap();
    let line = 1 + text.lines().position(|line| line.contains(good)).unwrap();
    for (bad, cause) in [
        ("A.A.", "not 20 steps long"),
        ("A.A. .... V.x. .... A.VA", "not one of"),
        ("A.A. V... V.V. .... A.VA", "must be clear"),
        ("A.A. .... V.V. .... A..v", "past the pattern's end"),
        ("A.A. .... ^V.. .... A.VA", "a hop and a duck at once"),
        ("A.A. .... A.A. .... A.AA", "needs both"),
    ] {
        let fault = Content::load(&files_with(file, text.replace(good, bad))).unwrap_err().error;
        assert!(fault.line == line && fault.cause.contains(cause), "{fault:?}");
    }
}
