//! The chooser's rules, and the file. `screens/tests/remarks.rs` and the bots' tests play games.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use hecatia_data::{Files, WorldSource};
use hecatia_save::Career;
use hecatia_sim::content::{CharmKind, FoeKind, ItemAction};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::{HarmSource, Party};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Aspect, Body, Lunacy, Micros, RunVariant, Ticks};
use hecatia_sim::world::{GoalKind, World};
use hecatia_worldgen::{WorldParams, WorldSize};
use strum::VariantArray;

use super::*;
use crate::Assets;
use crate::testing::{assets, content};

fn world(size: WorldSize) -> Arc<World> {
    assets().data.world(WorldSource::Generated(WorldParams { size, ..WorldParams::default() })).unwrap()
}

fn arriving(world: &Arc<World>, place: Place) -> Session {
    let mut journey = Journey::new(world.clone(), 0, Ticks(0));
    journey.skip_to(place);
    Session::on_journey(content(), journey, BeatGrid::USUAL, Micros(0))
}

fn at_start(world: &Arc<World>) -> Session {
    arriving(world, Place::Room(world.start))
}

/// Has `moment` come again and again until a remark is repeated, and returns those that were heard.
fn exhaust(
    remarks: &Remarks,
    moment: impl Into<Moment>,
    session: &Session,
    career: &mut Career,
) -> Vec<String> {
    let moment = [moment.into()];
    let mut names = Vec::new();
    while let Some(index) = remarks.choose(&moment, Situation { career, session })
        && career.heard.of(&remarks.0[index].name) == 0
    {
        career.heard.add(&remarks.0[index].name, 1);
        names.push(remarks.0[index].name.clone());
    }
    names
}

/// Returns all that can hurt them in `world`.
fn harms_in(world: &World) -> Vec<HarmSource> {
    let content = content();
    let mut harms = vec![HarmSource::Hunger, HarmSource::Hallway];
    for place in &world.rooms {
        let foes = place.monsters.iter().map(|it| it.planted.kind);
        let halves = foes.clone().filter_map(|it| content.foe_named(content.foe(it).splits_into()?).ok());
        harms.extend(foes.chain(halves).map(HarmSource::Foe));
        let Some(room) = &place.room else { continue };
        harms.extend(room.hazards.iter().map(|it| HarmSource::Hazard(it.kind)));
        if matches!(room.goal.kind, GoalKind::Chorus | GoalKind::Collapse) {
            harms.push(HarmSource::Goal(room.goal.kind));
        }
    }
    let mut seen = BTreeSet::new();
    harms.retain(|harm| seen.insert(format!("{harm:?}")));
    harms
}

/// The ways that a party can be, from a rout to a triumph.
const FORTUNES: [fn(&mut Party); 3] = [
    |_| {},
    |party| {
        for item in Vec::from_iter(party.pack.items()) {
            while party.pack.take(item) {}
        }
        party.pack.obols = 0;
        party.groove.tally.hits = 50;
        party.on(Body::Moon).fall();
    },
    |party| {
        for _ in 0..5 {
            party.perform(&[ItemAction::Give("food".to_owned())], Body::Hell);
        }
        party.pack.obols = 450;
        party.groove.tally.best_chain = 320;
        party.groove.tally.trinities = 9;
        let duets = party.content.charm_ids().filter(|&id| party.content.charm(id).kind == CharmKind::Duet);
        party.charms.duets = duets.take(2).collect();
    },
];

/// One career is played through. Its foes, hazards and themes are those that the generator put in its worlds.
#[test]
fn a_long_career_comes_to_every_remark() {
    use MomentKind::*;
    let assets = assets();
    let remarks = &assets.remarks;
    let content = content();
    let [campaign, rush, expedition] =
        [WorldSize::Campaign, WorldSize::BossRush, WorldSize::default()].map(world);
    let career = &mut Career::default();
    let talk = |career: &mut Career, session: &Session| {
        for resident in RESIDENTS {
            if RESIDENTS[..2].contains(&resident) || career.beaten.of(resident) > 0 {
                let subject = Subject::Resident(resident);
                if let Some(index) = remarks.choose(&[Chapter.about(subject)], Situation { career, session })
                {
                    career.heard.add(&remarks.0[index].name, 1);
                    career.story.chapter_told_at.insert(resident.to_owned(), career.runs);
                }
                exhaust(remarks, Chat.about(subject), session, career);
            }
        }
    };

    // She loses ten expeditions running.
    let session = at_start(&expedition);
    for _ in 0..10 {
        exhaust(remarks, SetOut, &session, career);
        career.runs += 1;
        career.story.losses_in_a_row += 1;
        exhaust(remarks, Fall, &session, career);
        talk(career, &session);
    }
    career.wins = 1;
    exhaust(remarks, Win, &session, career);
    career.story.losses_in_a_row = 0;

    // She meets all that the campaign has, and wins it.
    let mut session = at_start(&campaign);
    for harm in harms_in(&campaign) {
        if let HarmSource::Foe(kind) = harm {
            career.beaten.add(&content.foe(kind).name, 1);
        }
    }
    for harm in harms_in(&campaign) {
        exhaust(remarks, Fall.about(Subject::Harm(harm)), &session, career);
    }
    let bosses = (0..content.cast.foes.len()).map(FoeKind).filter(|&kind| content.foe(kind).mini_boss);
    for kind in bosses.filter(|&kind| harms_in(&campaign).contains(&HarmSource::Foe(kind))) {
        exhaust(remarks, Victory.about(Subject::Foe(kind)), &session, career);
        if content.foe(kind).cards().next().is_some() {
            exhaust(remarks, Capture.about(Subject::Foe(kind)), &session, career);
        }
    }
    for charm in content.charm_ids() {
        exhaust(remarks, Charm.about(Subject::Charm(charm)), &session, career);
    }
    session.journey.as_mut().unwrap().score.captures = 3;
    exhaust(remarks, Win, &session, career);
    career.heard.add(Career::CAMPAIGN_ENDING, 1);
    career.fairies = 800;
    for _ in 0..30 {
        career.runs += 1;
        talk(career, &session);
    }
    let mut themes = BTreeSet::new();
    for (id, link) in campaign.links.iter().enumerate().filter(|(id, _)| campaign.route.contains(id)) {
        if link.hallway.is_some() && themes.insert(campaign.rooms[link.to].theme) {
            exhaust(remarks, Hallway, &arriving(&campaign, Place::Hallway(id)), career);
        }
    }

    // Then she plays every mode, trio and lunacy, well and badly.
    let route = assets.data.world(WorldSource::Route(0)).unwrap();
    let mut sessions = Vec::from([&campaign, &rush, &route].map(at_start));
    let variants = Aspect::VARIANTS.iter().map(|&aspect| RunVariant {
        aspect,
        lunacy: Lunacy::MOST,
        ..RunVariant::default()
    });
    for variant in variants {
        let mut session = at_start(&expedition);
        session.place.party_mut().variant = variant;
        for (rule, _) in content.run_rules(variant).filter(|(_, rule)| rule.strike.is_some()) {
            exhaust(remarks, Fall.about(Subject::Harm(HarmSource::Rule(rule))), &session, career);
        }
        sessions.push(session);
    }
    for fortune in FORTUNES {
        let mut session = arriving(&expedition, Place::Room(expedition.exit));
        fortune(session.place.party_mut());
        sessions.push(session);
    }
    // With two rooms, a fall is always within a few stones of the end.
    sessions.push(at_start(&world(WorldSize::Rooms(2))));
    for session in &sessions {
        for kind in [SetOut, Shop, CleanRun, Stumble, Hunger, Chain, Trinity, Fall, Win] {
            exhaust(remarks, kind, session, career);
        }
    }

    let unheard = Vec::from_iter(remarks.0.iter().map(|it| &it.name).filter(|it| career.heard.of(it) == 0));
    assert!(unheard.is_empty(), "{unheard:?}");
    let text = assets.data.files.text("content/remarks.txt").unwrap();
    assert_eq!(remarks.0.len(), text.matches("\nremark ").count(), "a remark was left out");
    let lines = Vec::from_iter(remarks.0.iter().flat_map(|it| &it.lines));
    assert!(lines.len() >= 500);
}

const SAMPLE: &str = "remark any when fall\nhell calm: A
remark elite when fall about=elite\nhell calm: B
remark toad when fall about=toad\nhell calm: C
remark bat when fall about=bat\nhell calm: D
remark first when fall once runs<=0 wins<=0\nhell calm: E";

#[test]
fn the_most_particular_remark_comes_first_and_none_comes_twice_while_an_unheard_one_fits() {
    let remarks = Remarks::parse(SAMPLE, &assets().data).unwrap();
    let session = at_start(&world(WorldSize::Rooms(2)));
    let blame = HarmSource::Foe(content().foe_named("elite-toad").unwrap());
    let mut career = Career::default();
    let told = [(); 7].map(|()| {
        let situation = Situation { career: &career, session: &session };
        let index = remarks.choose(&[MomentKind::Fall.about(Subject::Harm(blame))], situation).unwrap();
        career.heard.add(&remarks.0[index].name, 1);
        &*remarks.0[index].name
    });
    assert_eq!(told, ["first", "toad", "elite", "any", "toad", "elite", "any"]);
}

#[test]
fn thirty_five_wins_or_defeats_that_are_all_alike_each_end_with_something_new() {
    let remarks = &assets().remarks;
    let session = at_start(&world(WorldSize::default()));
    for kind in [MomentKind::Win, MomentKind::Fall] {
        let mut career = Career::default();
        for run in 1..=35 {
            career.runs = run;
            career.story.losses_in_a_row = if kind == MomentKind::Fall { run } else { 0 };
            let index =
                remarks.choose(&[kind.into()], Situation { career: &career, session: &session }).unwrap();
            assert_eq!(career.heard.of(&remarks.0[index].name), 0, "{kind:?} {run}");
            career.heard.add(&remarks.0[index].name, 1);
        }
    }
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let long = format!("hell calm: {}", "é".repeat(91));
    for (line, cause) in [
        ("remark b when fell\nhell calm: A", "the nearest is `fall`"),
        ("remark b when fall about=taod\nhell calm: A", "the nearest is `toad`"),
        ("remark b when win after=aa\nhell calm: A", "the nearest is `a`"),
        ("remark b when win rnus>=2\nhell calm: A", "the nearest is `runs`"),
        ("remark b when win runs>=-1\nhell calm: A", "whole number"),
        ("remark b when win runs=2\nhell calm: A", "runs>=N"),
        ("remark b when chat\nhell calm: A", "about=RESIDENT"),
        ("remark b when win", "needs a line"),
        ("remark b", "expected"),
        ("remark a when win", "taken"),
        ("hlel calm: A", "the nearest is `hell`"),
        ("Hello", "expected"),
        (&long, "at most 90"),
    ] {
        let text = format!("remark a when win\nhell calm: A\n{line}");
        let fault = Remarks::parse(&text, &assets().data).unwrap_err();
        assert!(fault.line == 3 && fault.cause.contains(cause), "{fault:?}");
    }
}

#[test]
fn a_mod_changes_remarks_by_name_and_need_not_know_of_those_whose_speaker_it_removes() {
    let folder = tempfile::tempdir().unwrap();
    let content = folder.path().join("content");
    fs::create_dir(&content).unwrap();
    let changes = "format 2\nremark toad when fall about=toad\nmoon sad: Quak.\nremove remark bat";
    fs::write(content.join("remarks.txt"), changes).unwrap();
    fs::write(content.join("story.txt"), "format 2\nremove speaker shopkeeper").unwrap();
    let remarks = &Assets::load(Files::read(&[folder.path().to_owned()]).unwrap()).unwrap().remarks;
    assert_eq!(remarks.named("toad").unwrap().lines[0].words, "Quak.");
    assert_eq!(["bat", "shop-fire", "mole"].map(|name| remarks.named(name).is_some()), [false, false, true]);
}
