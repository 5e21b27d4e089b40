//! How the kinds of foe are spread over worlds.

use std::collections::BTreeSet;

use super::{DATA, WORLDS, content, world, worlds};
use crate::firepower::Gains;
use crate::{CountOfTotal, FoeSurvey, WorldParams, WorldSize};
use hecatia_sim::world::{RoomRole, SkillLevel, World};

fn survey<'a>(worlds: impl IntoIterator<Item = &'a World>) -> FoeSurvey {
    let mut survey = FoeSurvey::default();
    for world in worlds {
        survey.add(world, &DATA);
    }
    survey
}

fn percent(CountOfTotal { part, whole }: CountOfTotal) -> usize {
    (100 * part).div_ceil(whole)
}

fn campaigns() -> impl Iterator<Item = &'static World> {
    worlds().filter(|world| !world.is_expedition)
}

#[test]
fn no_three_kinds_are_over_35_percent_of_a_medium_campaign_and_twenty_are_met_three_times() {
    let campaign = |seed| world(WorldParams { seed, size: WorldSize::Campaign, ..WorldParams::default() });
    let survey = survey(&Vec::from_iter((100..108).map(campaign)));
    // A late kind may be met mostly as a hatchling.
    for (variety, kinds) in [(survey.with_hatched, 20), (survey.placed, 19)] {
        assert!(percent(variety.worst_commonest) <= 35 && variety.fewest_kinds >= Some(kinds), "{variety:?}");
    }
}

#[test]
fn at_every_skill_each_region_places_its_themes_foe_and_those_that_its_camp_announces() {
    let skills = WORLDS.iter().filter(|(_, world)| !world.is_expedition).map(|(params, _)| params.skill);
    assert_eq!(skills.collect::<BTreeSet<_>>().len(), SkillLevel::ALL.len());
    let announced = survey(worlds()).announced;
    assert!(announced.part == announced.whole && announced.whole > 800, "{announced:?}");
}

#[test]
fn a_themes_foe_is_met_nowhere_else() {
    for room in worlds().flat_map(|world| &world.rooms) {
        for kind in room.monsters.iter().map(|it| content().ordinary_form(it.planted.kind)) {
            let theme = DATA.foes.iter().find(|foe| foe.kind == kind).and_then(|foe| foe.theme);
            assert!(theme.is_none_or(|theme| theme == room.theme), "{theme:?} in {}", room.title);
        }
    }
}

#[test]
fn a_palette_is_all_used_without_being_cut_short_and_every_kind_is_often_placed() {
    let survey = survey(worlds());
    assert_eq!(survey.palettes_used.part, survey.palettes_used.whole);
    for world in worlds().filter(|world| world.is_expedition && world.rooms.len() >= 24) {
        let kinds = BTreeSet::from_iter(world.regions[0].palette.0.iter().map(|it| it.0.0));
        assert!(kinds.len() >= DATA.tuning.palettes.kinds, "seed {}", world.seed);
    }
    for foe in &DATA.foes {
        let name = &DATA.content.foe(foe.kind).name;
        assert!(survey.placed.counts[name] >= 100, "{name}");
    }
}

#[test]
fn keys_are_guarded_and_a_guards_kind_is_rarely_used_again() {
    let survey = survey(worlds());
    assert!(percent(survey.keys_guarded) >= 97 && percent(survey.guards_reused) <= 15, "{survey:?}");
}

#[test]
fn an_expedition_has_a_few_elites_and_the_campaign_more_as_it_goes_on() {
    let usual = Vec::from_iter((0..20).map(|seed| world(WorldParams { seed, ..WorldParams::default() })));
    assert!((200..=400).contains(&percent(survey(&usual).elites)));
    let in_episode = |episode| {
        let rooms = campaigns().flat_map(|world| &world.rooms).filter(|room| room.region / 2 == episode);
        let monsters = rooms.flat_map(|room| &room.monsters);
        monsters.filter(|it| content().foe(it.planted.kind).elite_of.is_some()).count()
    };
    let counts = [0, 1, 2, 3].map(in_episode);
    assert!(counts[0] > 0 && counts.is_sorted() && counts[3] > 2 * counts[0], "{counts:?}");
}

#[test]
fn firepower_rises_with_charms_boons_and_trinkets_and_falls_as_foes_grow() {
    let world = campaigns().next().unwrap();
    let tuning = DATA.tuning.monsters.map.unwrap().firepower;
    let mut gains = Gains::default();
    for room in world.rooms.iter().filter(|room| room.role != RoomRole::Secret) {
        gains.pass(room, world, &DATA.content);
    }
    let with = |charm, boon, trinket| {
        gains.firepower(false, crate::tuning::FirepowerTuning { charm, boon, trinket }, &DATA.content)
    };
    let bare = with(0, 0, 0);
    assert!(bare < 100);
    assert!(
        [with(tuning.charm, 0, 0), with(0, tuning.boon, 0), with(0, 0, tuning.trinket)]
            .iter()
            .all(|&it| it > bare)
    );
}
