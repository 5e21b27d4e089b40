//! `generator.ron` and `rules.ron` come from mods and saves. Their fields must work, and no accepted value may break the game.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{DATA, FILES, WORLDS, edited, load};
use crate::tuning::GeneratorTuning;
use crate::{GenerateError, GeneratorData, WorldParams, WorldSize, fingerprint, generate};
use hecatia_sim::content::{ContentFiles, ItemId, Rules, read_ron};
use hecatia_sim::journey::{Journey, Place, load_route};
use hecatia_sim::parse::ParseError;
use hecatia_sim::rhythm::{BeatGrid, Control};
use hecatia_sim::room::Bomb;
use hecatia_sim::scoring::ScoreParts;
use hecatia_sim::session::{MenuCommand, Session};
use hecatia_sim::units::{Body, Dice, Direction, Micros, RngStream, RuleOptions, Ticks, Trio};
use hecatia_sim::world::{Room, World};

const GENERATOR: &str = "content/generator.ron";
const RULES: &str = "content/rules.ron";

/// A line of a file, split around its numbers, with the range that each number may have.
struct Line {
    text: &'static str,
    numbers: Vec<(std::ops::Range<usize>, i32, i32)>,
}

static GENERATOR_LINES: LazyLock<Vec<Line>> =
    LazyLock::new(|| lines_of(GENERATOR, |text| read_ron::<GeneratorTuning>(text).err()));
static RULES_LINES: LazyLock<Vec<Line>> =
    LazyLock::new(|| lines_of(RULES, |text| read_ron::<Rules>(text).err()));

/// Learns the range of each number from the error that a huge one gives, and so shows that every number has one.
fn lines_of(file: &str, error_in: fn(&str) -> Option<ParseError>) -> Vec<Line> {
    let texts: Vec<&str> =
        FILES.text(file).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let line = |(index, &text): (usize, &&'static str)| {
        let mut numbers = Vec::new();
        for (colon, _) in text.match_indices(": ").filter(|_| !text.contains("format")) {
            let start = colon + 2;
            let end = start + text[start..].find([',', ')']).unwrap_or(0);
            if text[start..end].parse::<i32>().is_err() {
                continue;
            }
            let huge = format!("{}999999999{}", &text[..start], &text[end..]);
            let error =
                error_in(&[&texts[..index], &[&huge], &texts[index + 1..]].concat().join("\n")).expect(text);
            let (least, most) =
                error.cause.split_once("this is from ").and_then(|it| it.1.split_once(" to ")).expect(text);
            assert_eq!(error.line, index + 1, "{text}");
            numbers.push((start..end, least.parse().unwrap(), most.parse().unwrap()));
        }
        Line { text, numbers }
    };
    texts.iter().enumerate().map(line).collect()
}

/// Rewrites `percent` of the lines with other values that are in range, and mostly at its ends.
fn scramble(lines: &[Line], percent: i32, dice: &mut Dice) -> String {
    let mut file = String::new();
    for Line { text, numbers } in lines {
        let mut text = text.to_string();
        if dice.chance(percent) {
            let pick = |&(_, least, most): &(_, i32, i32)| {
                // The numbers of hunger go in steps, and are the only ones from 500 up.
                let step = if least >= 500 { 500 } else { 1 };
                [least, most, dice.between(least..=most) / step * step][dice.below(3)]
            };
            // A line with two numbers is a range or a fraction, whose first must not be the greater.
            let mut values: Vec<i32> = numbers.iter().map(pick).collect();
            if values.len() == 2 {
                values.sort_unstable();
            }
            for ((place, ..), value) in numbers.iter().zip(values).rev() {
                text.replace_range(place.clone(), &value.to_string());
            }
            for choices in
                [&[": true,", ": false,"][..], &[": Lose,", ": Wake,", ": Retry,"], &[": Ruins,", ": Swamp,"]]
            {
                if let Some(old) = choices.iter().find(|&choice| text.ends_with(choice)) {
                    text = text.replace(old, choices[dice.below(choices.len())]);
                }
            }
        }
        file += &text;
        file.push('\n');
    }
    file
}

fn scrambled(dice: &mut Dice) -> (ContentFiles, GeneratorData) {
    let percent = [10, 40, 100][dice.below(3)];
    let mut files = FILES.clone();
    files.0.insert(RULES.to_owned(), scramble(&RULES_LINES, percent, dice));
    // The built-in patterns need the built-in limits.
    let generator = scramble(&GENERATOR_LINES, percent, dice);
    let keep_limits = |line: &str| match line.trim_start().split_once(':') {
        Some(("clear_steps", _)) => "clear_steps: 0,\n".to_owned(),
        Some(("widest", _)) => "widest: 8,\n".to_owned(),
        _ => format!("{line}\n"),
    };
    files.0.insert(GENERATOR.to_owned(), generator.lines().map(keep_limits).collect());
    let data = load(&files).unwrap();
    (files, data)
}

/// Presses keys and uses menus at random for 64 beats.
fn mash(mut session: Session, dice: &mut Dice) {
    session.set_options(RuleOptions {
        is_assisted: dice.chance(20),
        half_steps: dice.chance(20),
        aims_herself: Trio([true; 3]),
        ..RuleOptions::default()
    });
    for half_beat in 0..128 {
        session.advance(Micros::from_millis(half_beat * 250));
        let body = Body::ALL[dice.below(3)];
        let item = ItemId(dice.below(session.content.items.items.len()));
        let keys =
            [Control::Body(body), Control::Direction(Direction::ALL[dice.below(4)]), Control::Strafe(body)];
        session.hold(keys.into_iter().take(dice.below(4)));
        let commands = [
            MenuCommand::Give(item, body),
            MenuCommand::Buy(item),
            MenuCommand::Sell(item),
            MenuCommand::Boon(0, body),
            MenuCommand::Bomb(Bomb::default().with(body)),
        ];
        if let Some(&command) = commands.get(dice.below(40)) {
            session.run(command).ok();
        }
        if dice.chance(5) {
            session.place.party_mut().cross_segment();
            session.feed(body).ok();
        }
        assert!(session.party().members.0.iter().all(|her| i64::try_from(*her.hunger.0.denom()).is_ok()));
        session.clear_events();
    }
    ScoreParts::of(&session).inspect(|score| assert!(score.total() >= 0));
}

fn mash_in(world: World, data: &GeneratorData, dice: &mut Dice) {
    let world = Arc::new(world);
    for _ in 0..3 {
        let mut journey = Journey::new(world.clone(), 0, Ticks(0));
        journey.skip_to(dice.choose(Vec::from_iter(Place::along(&world)).into_iter()).unwrap());
        mash(Session::on_journey(data.content.clone(), journey, BeatGrid::USUAL, Micros(0)), dice);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_accepted_tuning_gives_a_world_that_can_be_played_or_an_error(seed: u64) {
        let dice = &mut Dice::new(seed, RngStream::Bots);
        let (_, mut data) = scrambled(dice);
        // More tries would take longer, and run no other code.
        data.tuning.layout.tries = data.tuning.layout.tries.min(12);
        let mut params = WorldParams::sample(seed);
        if dice.chance(12) {
            params.size = WorldSize::Campaign;
        }
        if let Ok(world) = generate(params, &data) {
            mash_in(world, &data, dice);
        }
    }

    #[test]
    fn any_accepted_rules_can_be_played_among_every_foe_and_along_the_route(seed: u64) {
        let dice = &mut Dice::new(seed, RngStream::Bots);
        let (files, data) = scrambled(dice);
        let content = &data.content;
        let boss = &content.foe(data.episode_bosses[dice.below(data.episode_bosses.len())]).name;
        let arena = format!("........\n....b...\n123.....\nfoe b {boss}");
        for text in [files.text("rooms/menagerie.room").unwrap(), &arena] {
            let room = Room::parse(text, content).unwrap();
            mash(Session::in_room(content.clone(), room, seed, BeatGrid::USUAL, Micros(0)), dice);
        }
        mash_in(load_route(&files, seed, content).unwrap(), &data, dice);
    }
}

#[test]
fn tuning_that_allows_no_layout_is_an_error() {
    let mut data = load(&FILES).unwrap();
    data.tuning.pacing.puzzle = 0;
    data.tuning.pacing.rest = 0;
    let tries = data.tuning.layout.tries;
    assert_eq!(generate(WorldParams::default(), &data), Err(GenerateError { seed: 0, tries }));
}

#[test]
fn bad_tuning_is_refused_at_its_line() {
    for (from, to, cause) in [
        ("on_branches: 38", "on_branches: 50", "from 0 to 49"),
        ("stones: (least: 3,", "stones: (least: 5,", "more than `most`"),
        ("moat: 12", "mote: 30", "the nearest is `moat`"),
        ("\"garden-2\"", "\"graden-2\"", "the nearest is `garden-2`"),
        ("skin: \"garden\"", "skin: \"gardn\"", "the nearest is `garden`"),
    ] {
        let error = load(&edited(GENERATOR, from, to)).unwrap_err();
        let line = FILES.text(GENERATOR).unwrap().lines().nth(error.error.line - 1).unwrap();
        assert!(
            error.file == GENERATOR && error.error.cause.contains(cause) && line.contains(from),
            "{error}"
        );
    }
}

#[test]
fn each_of_a_sample_of_fields_changes_the_world() {
    let changes = [
        ("most_walks: 150", "most_walks: 125"),
        ("mirrored: 50", "mirrored: 100"),
        ("region_rooms: 27", "region_rooms: 8"),
        ("first_boss_region: 1", "first_boss_region: 3"),
        ("first_theme: Ruins", "first_theme: Caves"),
        ("region_rooms: 7", "region_rooms: 4"),
        ("camp_every: 2", "camp_every: 1"),
        ("boss_from: 8", "boss_from: 99"),
        ("drop: 30", "drop: 100"),
        ("rooms_each: 14", "rooms_each: 6"),
        ("on_branches: 38", "on_branches: 20"),
        ("vault: 9", "vault: 0"),
        ("teleporter: 11", "teleporter: 60"),
        ("gap: 2", "gap: 36"),
        ("route: 65", "route: 0"),
        ("longest_shortcut: 16", "longest_shortcut: 0"),
        ("puzzle: 12", "puzzle: 60"),
        ("allows_three_alike: false", "allows_three_alike: true"),
        ("natural: 22", "natural: 900"),
        ("staying: 25", "staying: 100"),
        ("odd_secrets: true", "odd_secrets: false"),
        ("new_darkness: 50", "new_darkness: 100"),
        ("ambush: 3", "ambush: 90"),
        ("first_grade: 1", "first_grade: 4"),
        ("upright: 50", "upright: 0"),
        ("shrine: 1", "shrine: 90"),
        ("large_room: 6", "large_room: 9"),
        ("kept_on_easy: 375", "kept_on_easy: 600"),
        ("closet: 3", "closet: 90"),
        ("first_upgrade: 500", "first_upgrade: 0"),
        ("kinds: 6", "kinds: 3"),
        ("foes_a_bomb: 32", "foes_a_bomb: 4"),
        ("most_a_shop: 7", "most_a_shop: 0"),
        ("secret_provisions: 2", "secret_provisions: 5"),
        ("buried: 40", "buried: 0"),
        ("early_penalty: 100", "early_penalty: 0"),
        ("moat: 12", "moat: 100"),
        ("samples: 10", "samples: 1"),
        ("foe_distance: 4", "foe_distance: 9"),
        ("extra_prefabs: 1", "extra_prefabs: 0"),
        ("along_walls: true", "along_walls: false"),
        ("headroom: 1", "headroom: 0"),
        ("dry: 68", "dry: 100"),
        ("outdoor_growth: 3", "outdoor_growth: 0"),
        ("arm_width: (least: 9,", "arm_width: (least: 7,"),
        ("skin: \"garden\"", "skin: \"temple\""),
        ("by_hallway: true", "by_hallway: false"),
    ];
    let changes_nothing = |&(from, to): &(&str, &str)| {
        let data = GeneratorData::load(&edited(GENERATOR, from, to), DATA.content.clone()).unwrap();
        let hash = |world: &World| fingerprint(world, &data.content);
        let is_same = |seed: usize| hash(&generate(WORLDS[seed].0, &data).unwrap()) == hash(&WORLDS[seed].1);
        [14, 35, 30, 31, 32, 33, 34, 71].into_iter().all(is_same)
    };
    assert_eq!(Vec::from_iter(changes.into_iter().filter(changes_nothing)), []);
}
