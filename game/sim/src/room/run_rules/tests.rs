//! Each mechanism does what its rule says, warns for long enough, and leaves the steering alone.

use super::*;
use crate::content::{Content, RunRule, Stat};
use crate::party::{HarmSource, Party};
use crate::room::FoeState;
use crate::testing::{content, files, files_with};
use crate::units::{
    Direction, EightWayDirection, RuleOptions, RunVariant, SteeringOrder, Step, Ticks, Twist,
};
use crate::world::Room;

/// The three stand in the top row, and nobody faces a stone.
const YARD: &str = "..1.2.3....... .............. .............. .............. .............. .............. ..........*..*";

fn level(name: &str) -> RunVariant {
    let index = content().lunacy.levels.iter().position(|rule| rule.name == name).unwrap();
    RunVariant { lunacy: Lunacy(index as u8 + 1), ..RunVariant::default() }
}

fn twists() -> impl Iterator<Item = RunVariant> {
    (0..content().twists().len() as u8)
        .map(|it| RunVariant { twist: Some(Twist(it)), ..RunVariant::default() })
}

/// Returns a fight under the one level `name`, without the rules of those below it.
fn under(name: &str, rows: &str) -> RoomSim {
    let mut content = Content::load(files()).unwrap();
    content.lunacy.levels.retain(|rule| rule.name == name);
    fight(content.into(), RunVariant { lunacy: Lunacy(1), ..RunVariant::default() }, rows)
}

fn fight(content: std::sync::Arc<Content>, variant: RunVariant, rows: &str) -> RoomSim {
    let room = Room::parse(&format!("{}\nbarren", rows.replace(' ', "\n")), &content).unwrap();
    let mut sim = RoomSim::new(Party::setting_out(&content, 0, variant), room, 0, Ticks(0));
    for body in Body::ALL {
        sim.obey(body, SteeringOrder::Turn(Direction::Up));
    }
    sim
}

fn wait(sim: &mut RoomSim, beats: i64) {
    for _ in 0..Beats(beats).ticks().0 {
        sim.tick();
    }
}

fn step(sim: &mut RoomSim, body: Body, way: Direction) {
    let style = EightWayDirection::from(way).into();
    sim.obey(body, SteeringOrder::Step(Step { style, at: sim.now, meant: sim.now }));
    wait(sim, 1);
}

fn add(sim: &mut RoomSim, name: &str, tile: Tile) {
    sim.add_foe(sim.content.foe_named(name).unwrap(), tile, tile, None);
}

fn fell(sim: &mut RoomSim, index: usize, by: Body) {
    let foe = &mut sim.foes[index];
    foe.hit_at[by] = Some(sim.now);
    sim.party.on_foe(&mut foe.character, foe.tile).fall();
    sim.bury_foes();
}

/// Waits for the crown to pass. A foe who is warning is passed over, so nobody is let warn.
fn wait_for_an_elite(sim: &mut RoomSim) {
    for _ in 0..10 {
        for foe in &mut sim.foes {
            foe.state = FoeState::Roaming;
        }
        wait(sim, 1);
    }
}

fn names(sim: &RoomSim) -> Vec<&str> {
    sim.foes.iter().map(|foe| sim.content.foe(foe.kind).name.as_str()).collect()
}

#[test]
fn a_fallen_foe_fires_at_her_slayer_and_one_step_dodges_it() {
    for dodges in [false, true] {
        let mut sim = under("parting-shots", YARD);
        add(&mut sim, "drifter", Tile::new(4, 4));
        fell(&mut sim, 0, Body::Earth);
        assert_eq!(sim.rule_marks(), (0..4).map(|y| Tile::new(4, y)).collect());
        if dodges {
            step(&mut sim, Body::Earth, Direction::Left);
        }
        wait(&mut sim, 6);
        assert_eq!(sim.party.members.0.each_ref().map(|her| her.wounds > 0), [false, !dodges, false]);
        assert_eq!(sim.party.blame, (!dodges).then_some(HarmSource::Rule(RunRuleId(0))));
    }
}

#[test]
fn every_strike_is_marked_for_four_whole_beats_from_any_tick_and_eight_for_a_dancer() {
    let top = RunVariant { lunacy: Lunacy::MOST, ..RunVariant::default() };
    let mut landed = 0;
    for variant in twists().chain([top]) {
        for (is_assisted, least) in [(false, Beats(4)), (true, Beats(8))] {
            let mut sim = fight(content(), variant, YARD);
            sim.set_options(RuleOptions { is_assisted, ..RuleOptions::default() });
            sim.stones[1].hp = 1_000_000;
            let mut marked_at = std::collections::BTreeMap::new();
            for tick in 0..Beats(36).ticks().0 {
                if tick == 23 {
                    sim.shatter(0, Body::Hell);
                    add(&mut sim, "drifter", Tile::new(4, 4));
                    fell(&mut sim, 0, Body::Earth);
                }
                marked_at.retain(|&(x, y), _| sim.rule_marks().contains(Tile::new(x, y)));
                for tile in sim.rule_marks().iter() {
                    marked_at.entry((tile.x, tile.y)).or_insert(sim.now);
                }
                sim.tick();
                for event in sim.events.drain(..) {
                    let RoomEvent::Rule { event: RuleEvent::Struck(_, zone), .. } = event else { continue };
                    assert!(zone.iter().all(|it| sim.now - marked_at[&(it.x, it.y)] >= least.ticks()));
                    landed += 1;
                }
            }
        }
    }
    assert!(landed >= 12, "{landed}");
}

#[test]
fn nothing_is_marked_that_one_stroke_cannot_leave() {
    // Hell could only go up, and Earth only down.
    let mut sim = under("parting-shots", "#.#####* #1.2..## ###.#### 3#######");
    add(&mut sim, "drifter", Tile::new(5, 1));
    fell(&mut sim, 0, Body::Hell);
    assert!(sim.rule_marks().contains(Tile::new(3, 1)) && !sim.rule_marks().contains(Tile::new(1, 1)));
}

#[test]
fn under_every_rule_each_step_is_taken_at_once_and_no_other() {
    for variant in twists().chain([RunVariant { lunacy: Lunacy::MOST, ..RunVariant::default() }]) {
        let mut sim = fight(content(), variant, YARD);
        sim.stones[1].hp = 1_000_000;
        sim.shatter(0, Body::Hell);
        let mut tiles = sim.bodies.0.each_ref().map(|state| state.tile);
        for way in [Direction::Down, Direction::Up].into_iter().cycle().take(48) {
            // Foes block and shove as they always do, which is no rule's doing.
            sim.foes.clear();
            step(&mut sim, Body::Hell, way);
            tiles[0] = tiles[0].toward(way);
            assert_eq!(sim.bodies.0.each_ref().map(|state| state.tile), tiles, "{variant:?}");
            assert!(sim.party.members.0.iter().all(|her| her.stun == 0));
        }
    }
}

#[test]
fn the_moon_marks_a_body_who_stands_still_and_never_one_who_moves() {
    let mut sim = under("moonstruck", YARD);
    let mut marked = Vec::new();
    for way in [Direction::Down, Direction::Up].into_iter().cycle().take(24) {
        step(&mut sim, Body::Hell, way);
        marked.extend(sim.run_rules.marks.iter().map(|mark| mark.from.x));
    }
    marked.dedup();
    assert_eq!(marked, [6, 4]);
}

#[test]
fn the_crown_passes_to_the_nearest_fairy_until_the_heirs_run_out() {
    let mut sim = under("succession", YARD);
    sim.party.least_hp = 50;
    for (name, x) in [("elite-sunflower", 13), ("marcher", 0), ("sunflower", 12)] {
        add(&mut sim, name, Tile::new(x, 4));
    }
    wait(&mut sim, 8);
    assert_eq!(names(&sim), ["elite-sunflower", "marcher", "sunflower"]);
    sim.foes.retain(|foe| sim.content.foe(foe.kind).name != "marcher");
    add(&mut sim, "sunflower", Tile::new(0, 5));
    fell(&mut sim, 0, Body::Hell);
    wait_for_an_elite(&mut sim);
    assert_eq!(names(&sim), ["elite-sunflower", "sunflower"]);
    for _ in 0..8 {
        sim.foes.clear();
        add(&mut sim, "sunflower", Tile::new(0, 5));
        wait_for_an_elite(&mut sim);
    }
    assert_eq!(names(&sim), ["sunflower"]);
    assert_eq!(Some(sim.run_rules.crowned), sim.content.lunacy.levels[0].crown.map(|it| it.heirs));
}

#[test]
fn the_pursuer_comes_by_a_sigil_near_the_way_in_and_comes_back() {
    let mut sim = under("followed", YARD);
    for _ in 0..2 {
        while sim.hidden_foes.iter().all(|it| it.is_gone) {
            assert!(sim.foes.is_empty() && sim.now < Beats(99).ticks());
            wait(&mut sim, 1);
        }
        wait(&mut sim, 3);
        assert!(sim.foes.is_empty() && sim.hidden_foes[0].planted.tile.steps_to(Tile::new(4, 0)) <= 2);
        wait(&mut sim, 2);
        assert_eq!(names(&sim), ["stalker"]);
        fell(&mut sim, 0, Body::Hell);
    }
}

#[test]
fn a_boss_calls_her_guard_once_for_each_quarter_of_her_hp() {
    let mut sim = under("full-court", YARD);
    add(&mut sim, "sun-queen", Tile::new(7, 4));
    for (percent, calls) in [(24, 0), (26, 1), (49, 1), (99, 3)] {
        sim.foes[0].character.wounds = sim.foes[0].character.max_hp() * percent / 100;
        wait(&mut sim, 2);
        assert_eq!(sim.run_rules.guards_called, calls);
    }
    wait(&mut sim, 6);
    // One waits under her sigil while another foe stands on it.
    let waiting = sim.hidden_foes.iter().filter(|it| !it.is_gone).count();
    assert!(sim.foes.len() + waiting == 7 && waiting < 3, "{:?}", names(&sim));
}

#[test]
fn an_eclipse_comes_and_goes_on_bar_lines_and_a_torch_lights_it() {
    let mut sim = under("eclipse", YARD);
    let mut dark = Vec::new();
    for _ in 0..12 {
        wait(&mut sim, 1);
        dark.push(sim.party[Body::Earth].sight().is_some());
        wait(&mut sim, 3);
    }
    assert_eq!(String::from_iter(dark.iter().map(|&it| if it { '#' } else { '.' })), "...####....#");
    let torchlight = sim.content.effect_named("torchlight").unwrap();
    sim.party.on(Body::Earth).grant(torchlight);
    assert!(sim.party[Body::Earth].sight().is_none() && sim.party[Body::Hell].sight().is_some());
}

#[test]
fn a_windfall_heals_only_when_it_is_fetched_in_time_or_the_fight_is_won() {
    for (delay, fetches, wins, heals) in
        [(0, true, false, true), (0, false, false, false), (40, true, true, false), (0, false, true, true)]
    {
        let mut sim = under("windfall", "1.2.3* ...... ...... *.....");
        sim.party[Body::Moon].wounds = 30;
        sim.shatter(1, Body::Hell);
        wait(&mut sim, 2 + delay);
        for _ in 0..2 * i32::from(fetches) {
            step(&mut sim, Body::Hell, Direction::Down);
        }
        if wins {
            sim.stones[0].hp = 0;
        }
        wait(&mut sim, 1);
        assert_eq!(sim.party[Body::Moon].wounds < 30, heals, "{delay} {fetches} {wins}");
    }
}

#[test]
fn the_nosy_shopkeeper_charges_for_what_is_carried_up_to_a_limit() {
    let content = content();
    let mut party = Party::setting_out(&content, 0, level("nosy-shopkeeper"));
    let food = content.item_named("food").unwrap();
    let prices = [0, 1, 2, 20].map(|count| {
        party.pack.set_count(food, count);
        party.price(food)
    });
    assert_eq!(prices, [20, 25, 30, 40]);
    assert_eq!(Party::setting_out(&content, 0, level("moonstruck")).price(food), 20);
}

#[test]
fn a_twist_gives_its_charms_and_gifts_and_one_that_is_not_there_is_none() {
    let content = content();
    assert!(content.twists().len() >= 12 && content.lunacy.levels.len() == usize::from(Lunacy::MOST.0));
    for (variant, rule) in twists().zip(content.twists()) {
        let party = Party::setting_out(&content, 0, variant);
        for body in Body::ALL {
            let held = Vec::from_iter(party.charms_of(body).map(|it| &content.charm(it.id).name));
            assert!(rule.charms.of(body).iter().all(|name| held.contains(&name)), "{}", rule.name);
        }
        let is_glass = |rule: &RunRule| rule.name == "glass-cannons";
        assert_eq!(party[Body::Moon].stat(Stat::MaxHp) < 0, is_glass(rule));
    }
    let lacking = RunVariant { twist: Some(Twist(200)), ..RunVariant::default() };
    assert_eq!(content.run_rules(lacking).count(), 0);
}

#[test]
fn a_short_warning_or_an_unknown_name_is_refused_at_its_line() {
    let text = files().text(Content::LUNACY_FILE).unwrap();
    for (from, to, landmark, cause) in [
        ("warning: 4", "warning: 3", "warning: 3", "from 4 to 16"),
        ("\"stalker\"", "\"stalkr\"", "name: \"followed\"", "the nearest is `stalker`"),
        ("\"harvest\"", "\"harvst\"", "name: \"fireworks\"", "the nearest is `harvest`"),
        ("Grant(\"glass\")", "Grant(\"gas\")", "name: \"glass-cannons\"", "is not an effect"),
    ] {
        let text = text.replacen(from, to, 1);
        let line = text.lines().position(|line| line.contains(landmark)).unwrap() + 1;
        let error = Content::load(&files_with(Content::LUNACY_FILE, text)).unwrap_err();
        assert!(error.error.line == line && error.error.cause.contains(cause), "{error}");
    }
}
