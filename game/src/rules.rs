//! Asks the rules that the game plays by.

use serde_json::json;

use super::say;
use hecatia_client::Error;
use hecatia_sim::content::Rules;
use hecatia_sim::journey::SEGMENTS_A_ROOM;
use hecatia_sim::units::{Fraction, HitOdds, Hunger, HungerLevel, Metabolism};

/// Characters in the bar of odds.
const BAR: i32 = 50;
const MOST_DECIMALS: u32 = 9;

#[derive(clap::Subcommand)]
pub enum Question {
    /// Plan the food for one hero on a walk through some rooms
    Hunger {
        /// Rooms on the way, counting the first
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000), allow_negative_numbers = true)]
        rooms: u32,
        /// From 0.5 to 2. A meal's worth is divided by it
        #[arg(long, value_name = "A", value_parser = parse_share, default_value = "1", allow_negative_numbers = true)]
        appetite: Fraction,
        /// From 0.5 to 2. Hunger's growth is divided by it
        #[arg(long, value_name = "E", value_parser = parse_share, default_value = "1", allow_negative_numbers = true)]
        efficiency: Fraction,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Give the odds of an attack
    Hit {
        /// The attacker's accuracy, in percent
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=1000), allow_negative_numbers = true)]
        acc: i32,
        /// The target's dodge, in percent
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=1000), default_value_t = 0, allow_negative_numbers = true)]
        dodge: i32,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

pub fn run(rules: &Rules, question: &Question) -> Result<(), Error> {
    match *question {
        Question::Hunger { rooms, appetite, efficiency, json } => {
            let metabolism = Metabolism { appetite, efficiency, rules: rules.hunger };
            if json { hunger_json(rooms, metabolism) } else { hunger_table(rooms, metabolism) }
        }
        Question::Hit { acc, dodge, json } => {
            let odds @ HitOdds { hit, dodge, miss } = rules.combat.odds(acc, dodge);
            if json { say(json!({"hit": hit, "dodge": dodge, "miss": miss})) } else { odds_bar(odds) }
        }
    }
}

fn hunger_json(rooms: u32, metabolism: Metabolism) -> Result<(), Error> {
    let segments = (rooms - 1) * SEGMENTS_A_ROOM;
    let plan = metabolism.plan(Hunger::default(), segments);
    say(json!({
        "segments": segments,
        "erq": decimal(plan.energy * 100),
        "food_units": tenths(plan.meals),
        "food_units_exact": decimal(plan.meals),
        "safe_minimum": plan.safe_minimum,
    }))
}

fn hunger_table(rooms: u32, metabolism: Metabolism) -> Result<(), Error> {
    let growth = decimal(metabolism.growth() * 100);
    let meal = decimal(metabolism.meal() * 100);
    say(format_args!("Hunger grows by {growth:.3}% a segment, and a meal takes off {meal:.3}%.\n"))?;
    say("Rooms  Segments     Hunger  Meals to be full  Safe minimum  Unfed")?;
    for room in rooms.min(2)..=rooms {
        let segments = (room - 1) * SEGMENTS_A_ROOM;
        let plan = metabolism.plan(Hunger::default(), segments);
        let hunger = decimal(plan.energy * 100);
        let meals = tenths(plan.meals);
        let safe = plan.safe_minimum;
        let unfed = Hunger(plan.energy).level(&metabolism.rules).map_or("fine", HungerLevel::name);
        say(format_args!("{room:5}  {segments:8}  {hunger:8.3}%  {meals:16.1}  {safe:12}  {unfed}"))?;
    }
    let first = |level| (metabolism.rules.threshold(level) / metabolism.growth()).ceil();
    let [hungry, very, starving] = HungerLevel::ALL.map(first);
    say(format_args!(
        "\nUnfed, she is hungry on segment {hungry}, very hungry on {very} and at Death's Door on {starving}."
    ))
}

fn odds_bar(HitOdds { hit, dodge, miss }: HitOdds) -> Result<(), Error> {
    let [hits, dodges] = [hit, hit + dodge].map(|percent| (percent * BAR + 50) / 100);
    let parts = [("#", hits), ("/", dodges - hits), (".", BAR - dodges)];
    let bar: String = parts.into_iter().map(|(mark, length)| mark.repeat(length as usize)).collect();
    say(format_args!("[{bar}]\n# hit {hit}%   / dodge {dodge}%   . graze {miss}%"))
}

fn decimal(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// Halves go up, as they do in the food table.
fn tenths(fraction: Fraction) -> f64 {
    decimal((fraction * 10).round() / 10)
}

/// 1.1 is read as eleven tenths, and not as the nearest float.
fn parse_share(text: &str) -> Result<Fraction, String> {
    let [least, most] = [*Metabolism::RANGE.start(), *Metabolism::RANGE.end()]
        .map(|percent| Fraction::new(percent.into(), 100));
    let scale = 10_i128.pow(MOST_DECIMALS);
    let share = text.trim().parse::<f64>().ok().filter(|number| (0.0..=100.0).contains(number));
    share
        .map(|number| Fraction::new((number * scale as f64).round() as i128, scale))
        .filter(|share| (least..=most).contains(share))
        .ok_or(format!("expected a number from {} to {}", decimal(least), decimal(most)))
}
