//! A changed rule changes play. The generator's tests play under random rules, to show that none can break the game.

use std::sync::Arc;

use crate::content::Content;
use crate::scoring::ScoreParts;
use crate::session::{MenuCommand, Session};
use crate::testing::{Key, Keys, arriving, content, files, files_with, keys, room_with, route};
use crate::units::{Body, Door, Micros};

/// Plays something, and returns all that happened.
type Trial = fn(Arc<Content>) -> String;

fn events(session: &Session) -> String {
    let party = session.party();
    format!(
        "{:?} {:?} {:?} {:?}",
        session.sim().map(|sim| &sim.events),
        party.events,
        party.members,
        session.journey.as_ref().map(|it| (it.at, it.outcome, it.departure))
    )
}

/// All three step four times, a little late, and then stand among `foe` and a stone.
fn fight(content: Arc<Content>, foe: &str) -> String {
    let rows = ".............. .1........f... .2...........* .3........f... ..............";
    let mut session = room_with(content, &format!("{rows}|foe f {foe}"));
    let mut taps =
        keys("0+V 560+Right 620-Right 1060+Right 1120-Right 1560+Right 1620-Right 2060+Right 2120-Right");
    taps.play_until(Micros::from_millis(60_000), &mut session);
    events(&session)
}

/// Nobody fires, and the first of two `foe`s falls at once.
fn stand_still(content: Arc<Content>, foe: &str) -> String {
    let mut session = room_with(content, &format!("1.....f 2...... 3.....f|foe f {foe}"));
    let sim = session.room_mut();
    for her in &mut sim.party.members.0 {
        her.stun = 999;
    }
    sim.party.on_foe(&mut sim.foes[0].character, Default::default()).fall();
    session.wait(40);
    events(&session)
}

fn lancers(content: Arc<Content>) -> String {
    fight(content, "lancer")
}

/// They walk into every hazard of a hallway, already hungry.
fn hallway(content: Arc<Content>) -> String {
    let mut session = arriving(route(0), 3, content);
    for _ in 0..22 {
        session.place.party_mut().cross_segment();
    }
    session.wait(30);
    session.feed(Body::Earth).ok();
    events(&session)
}

/// They play a hallway's cues, which leaves them in the next room.
fn clean_run(content: Arc<Content>) -> String {
    let mut session = arriving(route(0), 3, content);
    Keys::for_cues(&session).play_until(Micros::from_millis(17_000), &mut session);
    format!("{:?}", ScoreParts::of(&session))
}

fn camp(content: Arc<Content>) -> String {
    let mut session = arriving(route(0), 7, content);
    let bomb = session.party().pack.bomb;
    session.place.party_mut()[Body::Hell].wounds = 60;
    session.place.party_mut().boons_due = 1;
    session.wait(7);
    session.run(MenuCommand::Sell(bomb)).unwrap();
    let party = session.party();
    format!(
        "{} {} {} {}",
        events(&session),
        party.pack.obols,
        party.wares(0).count(),
        party.boons_offered(0).count()
    )
}

fn fall(content: Arc<Content>) -> String {
    let mut session = arriving(route(0), 2, content);
    for body in Body::ALL {
        session.place.party_mut().on(body).fall();
    }
    session.wait(10);
    format!("{} {}", events(&session), session.party().pack.obols)
}

/// Moon walks to the door of a won room in which food lies.
fn door(content: Arc<Content>) -> String {
    let mut session = arriving(route(0), 2, content);
    session.break_stones();
    let sim = session.room_mut();
    let door = sim.room.door(Door::ONWARD).unwrap();
    let way = sim.room.outward(door);
    sim.bodies[Body::Moon].tile = door - way.offset();
    let gift = crate::world::PickupKind::Item(sim.party.next_meal().unwrap());
    sim.room.pickups.push(crate::world::Pickup { tile: sim.room.stones[0], gift });
    session.press(&[Key::C, Key::toward(way)], 1);
    events(&session)
}

#[test]
fn each_of_a_sample_of_rules_changes_play() {
    let changes: [(&str, &str, Trial); _] = [
        ("best_hit: 90", "best_hit: 50", lancers),
        ("critical_bonus: 50", "critical_bonus: 200", lancers),
        ("landing_delay: 6", "landing_delay: 48", lancers),
        ("share: 25", "share: 90", lancers),
        ("period: 2", "period: 1", lancers),
        ("spread: 4", "spread: 16", lancers),
        ("level_damage: 20", "level_damage: 50", lancers),
        ("lapse: 8", "lapse: 1", lancers),
        ("window_ms: 90", "window_ms: 50", lancers),
        ("usual_deathblow: 67", "usual_deathblow: 0", lancers),
        ("first_hatch: 6", "first_hatch: 30", lancers),
        ("first_warning: 8", "first_warning: 40", |it| fight(it, "sunflower")),
        ("wary_distance: 3", "wary_distance: 9", lancers),
        ("stun: 4", "stun: 9", |it| fight(it, "shield-bearer")),
        ("splits: 2", "splits: 3", |it| fight(it, "splitter")),
        ("twin_window: 4", "twin_window: 64", |it| stand_still(it, "twin")),
        ("getaway: 16", "getaway: 1", |it| stand_still(it, "thief")),
        ("ring_width: 2", "ring_width: 1", |it| stand_still(it, "wailer")),
        ("heads_share: (part: 1,", "heads_share: (part: 3,", |it| fight(it, "cerberus")),
        ("growth: 3125", "growth: 1000", hallway),
        ("meal: 37500", "meal: 20000", hallway),
        ("hungry: 75", "hungry: 50", hallway),
        ("hungry: 3", "hungry: 9", hallway),
        ("meal_heals: 10", "meal_heals: 0", hallway),
        ("mercy: 4", "mercy: 32", hallway),
        ("clean_run: 100", "clean_run: 70", clean_run),
        ("camp_heals: 10", "camp_heals: 1", camp),
        ("pays: 50", "pays: 20", camp),
        ("trinkets: 5", "trinkets: 2", camp),
        ("boons to choose among.\n        offered: 3", "boons to choose among.\n        offered: 2", camp),
        ("most_of_one: 3", "most_of_one: 9", |it| format!("{:?}", crate::party::Party::new(&it, 0).pack)),
        ("hit: 4", "hit: 0", lancers),
        ("doors_sweep_supplies: true", "doors_sweep_supplies: false", door),
        ("leave_room: 24", "leave_room: 200", door),
        ("elsewhere: Wake", "elsewhere: Lose", fall),
        ("elsewhere: Wake", "elsewhere: Retry", fall),
        ("wake_delay: 5", "wake_delay: 20", fall),
        ("obols_kept: 50", "obols_kept: 100", fall),
    ];
    let text = files().text("content/rules.ron").unwrap();
    let changes_nothing = |&(from, to, trial): &(&str, &str, Trial)| {
        let changed = Content::load(&files_with(
            "content/rules.ron",
            text.replacen(&format!(" {from}"), &format!(" {to}"), 1),
        ))
        .unwrap();
        trial(Arc::new(changed)) == trial(content())
    };
    assert_eq!(Vec::from_iter(changes.into_iter().filter(changes_nothing).map(|change| change.1)), [""; 0]);
}
