//! Reading and checking content.

use proptest::prelude::*;

use super::*;
use crate::testing::{content, files, files_with, seeded};

fn text_of(part: Part) -> &'static str {
    files().text(Content::FILES[part as usize]).unwrap()
}

fn parse_with(part: Part, text: &str) -> Result<Content, ContentError> {
    Content::load(&files_with(Content::FILES[part as usize], text.to_owned()))
}

#[test]
fn bad_content_is_refused_at_its_line_with_the_nearest_name() {
    use Part::*;
    for (part, from, to, cause) in [
        (Cast, "format: 2", "format: 3", "formats 1 and 2"),
        (Cast, "earth: (", "erth: (", "the nearest is `earth`"),
        (Cast, "\"blight\": -25", "\"blihgt\": -25", "`blihgt` is not a stat; the nearest is `blight`"),
        (Cast, "\"scout\": 15", "\"speed\": 15", "`speed` is a modifier"),
        (Cast, "\"scout\": 30", "\"scout\": 130", "from 0 to 100"),
        (Cast, "\"appetite\": 140", "\"appetite\": 45", "from 50 to 200"),
        (Cast, "\"appetite\": 75", "\"appetite\": 77", "steps of 5"),
        (Cast, "hp: 175", "hp: 0", "0 is out of range; this is from 1 to 9999"),
        (Cast, "hp: 175", "hp: 99999999999", "out of range"),
        (Cast, "range: 8, speed: 6", "range: 8, speed: 25", "from 1 to 24"),
        (Cast, "gait: Rooted, warning: 4", "gait: Rooted, warning: 3", "a warning of 4 beats"),
        (Cast, "warning: 8, rest: 6", "warning: 4, rest: 6", "a warning of 8 beats"),
        (Cast, "gait: Stalking, pace: 2", "gait: Stalking", "needs a pace"),
        (Cast, "shape: Swipe", "shape: Sweep", "the nearest is `Swipe`"),
        (Cast, "heals: ", "heal: ", "the nearest is `heals`"),
        (Cast, "\"rattled\"", "\"ratled\"", "not an effect; the nearest is `rattled`"),
        (Cast, "Splits(\"splinter\")", "Splits(\"splintre\")", "the nearest is `splinter`"),
        (Cast, "Splits(\"splinter\")", "Splits(\"splitter\")", "cannot have a quirk"),
        (Cast, "Give(\"styx-opal\")", "Give(\"opal\")", "not an item"),
        (Cast, "planted: \"sunflower\"", "planted: \"Sunflour\"", "the nearest is `sunflower`"),
        (Cast, "\"drifter\", \"lancer\"]", "\"cerberus\"]", "mini boss"),
        (Effects, "\"stun\": 50", "\"stun\": 500", "from -100 to 200"),
        (Effects, "\"stun\": 50", "\"speed\": 50", "given twice"),
        (Effects, "name: \"sunstruck\"", "name: \"sunstruck\", title: \"\"", "title"),
        (Effects, "name: \"sullen\"", "name: \"timid\"", "a second `timid`"),
        (Effects, "Beats(16)", "Beats(0)", "from 1 to 999"),
        (Charms, "bounces: 1", "bounce: 1", "the nearest is `bounces`"),
        (Charms, "on: Swap", "on: Swop", "the nearest is `Swap`"),
        (Charms, "leaps: 5", "leaps: 50", "from 0 to 8"),
        (Charms, "[\"comet\", \"lens\"", "[\"comit\", \"lens\"", "the nearest is `comet`"),
        (Charms, "[\"comet\", \"lens\"", "[\"steam\", \"lens\"", "cannot be half"),
        (Charms, "kind: Step, look: Fire", "kind: Duet, look: Fire", "two `halves`"),
        (Items, "\"move-chance\"", "\"move_chance\"", "the nearest is `move-chance`"),
        (Items, "Grant(\"hallowed\")", "Grant(\"hollowed\")", "the nearest is `hallowed`"),
        (Items, "(\"incense\", (", "(\"incence\", (", "the nearest is `incense`"),
        (Items, "(Wounded, {\"speed\": 100}), (Always,", "(Wounded,", "only be changed `Always`"),
    ] {
        let good = text_of(part);
        let line = good.lines().position(|line| line.contains(from)).unwrap() + 1;
        let ContentError { file, error: fault } = parse_with(part, &good.replacen(from, to, 1)).unwrap_err();
        assert!(
            file == Content::FILES[part as usize] && fault.line == line && fault.cause.contains(cause),
            "{to} on {line}: {fault:?}"
        );
    }
}

#[test]
fn there_are_enough_items_and_every_trinket_has_a_price_to_pay() {
    let items = &content().items.items;
    let count = |is_one: fn(&Item) -> bool| items.iter().filter(|item| is_one(item)).count();
    assert_eq!(
        [count(Item::is_provision), count(|it| it.kind == ItemCategory::Loot), count(Item::is_trinket)],
        [11, 6, 30]
    );
    for item in items.iter().filter(|item| item.is_trinket()) {
        let changes = || item.clauses().iter().flat_map(|clause| &clause.1.0);
        let helps = |&(stat, by): &(Stat, i32)| (by > 0) != (stat == Stat::Appetite);
        assert!(changes().any(helps) && !changes().all(helps), "{}", item.name);
    }
}

#[test]
fn some_trinket_changes_each_of_the_thirty_stats() {
    let content = content();
    let changes =
        |stat| content.items.items.iter().flat_map(Item::clauses).any(|clause| clause.1.get(stat).is_some());
    assert_eq!(Stat::ALL.into_iter().find(|&stat| !changes(stat)), None);
}

#[test]
fn a_rule_that_is_misspelt_or_out_of_range_is_refused_at_its_line() {
    let good = files().text("content/rules.ron").unwrap();
    for (from, to, cause) in [
        ("best_hit: 90", "best_hit: 0", "from 1 to 100"),
        ("best_hit: 90", "best_hti: 90", "the nearest is `best_hit`"),
        ("meal: 37500", "meal: 37501", "steps of 500"),
        ("slow_speed: (part: 1,", "slow_speed: (part: 4,", "more than `whole`"),
        ("elsewhere: Wake", "elsewhere: Awake", "the nearest is `Wake`"),
    ] {
        let fault =
            Content::load(&files_with("content/rules.ron", good.replace(from, to))).unwrap_err().error;
        assert!(
            fault.cause.contains(cause) && good.lines().nth(fault.line - 1).unwrap().contains(from),
            "{fault:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_slip_anywhere_is_harmless_or_a_fault_within_its_file(part in 0..3usize, place in any::<prop::sample::Index>(), slip in "[-0-9a-z\",(){}\\[\\] ]{0,2}") {
        let part = [Part::Cast, Part::Effects, Part::Items][part];
        let mut text: Vec<char> = text_of(part).chars().collect();
        let at = place.index(text.len());
        text.splice(at..=at, slip.chars());
        let text = String::from_iter(text);
        if let Err(ContentError { file, error: fault }) = parse_with(part, &text) {
            prop_assert!((1..=files().text(&file).unwrap().lines().count() + 1).contains(&fault.line));
        }
    }
}
