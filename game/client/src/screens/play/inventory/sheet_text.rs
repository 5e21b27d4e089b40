//! Each line of a character sheet in words: its name, its value, and where that comes from.

use hecatia_sim::content::{AttackRange, Blow, BodyClass, Circumstance, Stat};
use hecatia_sim::party::Character;
use hecatia_sim::units::Fraction;

use super::CharacterSheetLine;
use super::terms::{effect_words, stat_words, when_words};
use crate::views::conditions::Condition;
use crate::words::{HasTitle, Words, counted, phrase};

pub fn name(entry: CharacterSheetLine, words: &Words) -> &str {
    match entry {
        CharacterSheetLine::Health => words.tr("HP"),
        CharacterSheetLine::Hunger => words.tr("Hunger"),
        CharacterSheetLine::Stress => words.tr("Stress"),
        CharacterSheetLine::Shot => words.tr("Shot"),
        CharacterSheetLine::Blow => words.tr("Blow"),
        CharacterSheetLine::Conditions => words.tr("Conditions"),
        CharacterSheetLine::Stat(stat) => stat_words(stat, words).0,
    }
}

pub fn value(entry: CharacterSheetLine, her: &Character, class: &BodyClass, words: &Words) -> String {
    let attack = |blow, range| {
        let swing = her.strike(blow, range);
        phrase!(
            words,
            "{damage} · {hit}% hit",
            damage = swing.damage,
            hit = her.rules().combat.odds(swing.accuracy, 0).hit
        )
        .to_string()
    };
    match entry {
        CharacterSheetLine::Health => {
            phrase!(words, "{hp} of {max_hp}", hp = her.hp(), max_hp = her.max_hp()).to_string()
        }
        CharacterSheetLine::Hunger => format!("{}%", her.hunger.percent()),
        CharacterSheetLine::Stress => {
            phrase!(words, "{stress} of {most}", stress = her.stress, most = her.rules().stress.most)
                .to_string()
        }
        CharacterSheetLine::Shot => attack(&class.shot.blow, AttackRange::Ranged),
        CharacterSheetLine::Blow => attack(&class.melee, AttackRange::Melee),
        CharacterSheetLine::Conditions => Condition::all_on(her).count().to_string(),
        CharacterSheetLine::Stat(Stat::Dodge) => format!("{}%", her.dodge()),
        CharacterSheetLine::Stat(Stat::Prot) => format!("{}%", her.protection()),
        CharacterSheetLine::Stat(stat) if stat.is_modifier() => format!("{:+}%", her.stat(stat)),
        CharacterSheetLine::Stat(stat) => format!("{}%", her.stat(stat)),
    }
}

/// Returns what an entry means, and how its value is worked out.
pub fn explain(entry: CharacterSheetLine, her: &Character, class: &BodyClass, words: &Words) -> [String; 2] {
    let (meaning, sum) = match entry {
        CharacterSheetLine::Health => (
            words.tr(
                "At 0 she is at Death's Door, where each harm is a DeathBlow roll. If she fails it she is an orb, until she is raised.",
            ),
            phrase!(
                words, "Base {hp} · Max HP {percent}% · wounds {wounds}",
                hp = class.class.hp,
                percent = format_args!("{:+}", her.stat(Stat::MaxHp)),
                wounds = her.max_hp() - her.hp()
            )
            .to_string(),
        ),
        CharacterSheetLine::Hunger => (
            words.tr("From 75% each segment adds more stress than the last. At 100% she is at Death's Door."),
            hunger_sum(her, words),
        ),
        CharacterSheetLine::Stress => (
            words.tr("At 100 an affliction spoils her shots and the music, until it is down to 50."),
            words.tr("It comes from hits, wailers and walking hungry. Clean runs, camps and Happy-P ease it.")
                .to_owned(),
        ),
        CharacterSheetLine::Shot => (
            words.tr("She fires by herself. A foe's dodge comes off her accuracy."),
            attack_sum(her, &class.shot.blow, AttackRange::Ranged, words),
        ),
        CharacterSheetLine::Blow => (
            words.tr("A step into a foe or a stone. A foe's dodge comes off her accuracy."),
            attack_sum(her, &class.melee, AttackRange::Melee, words),
        ),
        CharacterSheetLine::Conditions => return [conditions(her, words), String::new()],
        CharacterSheetLine::Stat(stat) => (stat_words(stat, words).1, stat_sum(her, stat, words)),
    };
    [meaning.to_owned(), sum]
}

fn stat_sum(her: &Character, stat: Stat, words: &Words) -> String {
    let own = her.own[stat as usize]
        + match stat {
            Stat::Dodge => her.class().dodge,
            Stat::Prot => her.class().prot,
            _ => 0,
        };
    let sources = her.sources(stat).map(|(title, when, by)| {
        if her.is(when) {
            format!("{title} {by:+}")
        } else {
            phrase!(
                words,
                "({title} {by}, only {when})",
                title,
                by = format_args!("{:+}", by),
                when = when_words(when, words)
            )
            .to_string()
        }
    });
    std::iter::once(phrase!(words, "Base {own}", own).to_string())
        .chain(sources)
        .collect::<Vec<_>>()
        .join(" · ")
}

fn hunger_sum(her: &Character, words: &Words) -> String {
    let metabolism = her.metabolism();
    let percent = |share: Fraction| *share.numer() as f64 * 100.0 / *share.denom() as f64;
    let growth = percent(metabolism.growth());
    let meal = percent(metabolism.meal());
    let hp = her.rules().hunger.food_hp(Fraction::ONE, her.max_hp());
    let is_hungry_after = |segments: &u32| metabolism.plan(her.hunger, *segments).safe_minimum > 0;
    let left = (0..).find(is_hungry_after).unwrap_or(0);
    counted!(
        words,
        "+{growth}% a segment · hungry in {left} segment · a meal is -{meal}% and +{hp} HP",
        "+{growth}% a segment · hungry in {left} segments · a meal is -{meal}% and +{hp} HP",
        left,
        growth = format_args!("{:.2}", growth),
        meal = format_args!("{:.1}", meal),
        hp
    )
    .to_string()
}

fn attack_sum(her: &Character, blow: &Blow, range: AttackRange, words: &Words) -> String {
    let swing = her.strike(blow, range);
    let part = |(name, own, now): (&str, i32, i32)| match now - own {
        0 => format!("{name} {own}"),
        more => format!("{name} {own} {more:+}"),
    };
    let parts = [
        (words.tr("Damage"), blow.damage, swing.damage),
        (words.tr("ACC"), blow.acc, swing.accuracy),
        (words.tr("CRT"), blow.crt, swing.critical),
        (words.tr("stun"), blow.stun, swing.stun),
        (words.tr("shove"), blow.shove, swing.shove),
        (words.tr("blight"), blow.blight, swing.blight.0),
        (words.tr("bleed"), blow.bleed, swing.bleed.0),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|part| part.1 != 0 || part.2 != 0).map(part).collect();
    phrase!(words, "Base, and modifiers: {join}", join = parts.join(" · ")).to_string()
}

fn conditions(her: &Character, words: &Words) -> String {
    let stun = her.stun;
    let seeps = [(words.tr("Blight"), her.blight), (words.tr("Bleeding"), her.bleed)].into_iter();
    let all: Vec<_> = (her
        .is(Circumstance::DeathsDoor)
        .then(|| words.tr("At Death's Door").to_owned())
        .into_iter())
    .chain(
        her.hunger_level()
            .map(|level| phrase!(words, "She is {name}", name = level.title(words)).to_string()),
    )
    .chain(
        (stun > 0)
            .then(|| counted!(words, "Stunned, {stun} beat", "Stunned, {stun} beats", stun).to_string()),
    )
    .chain(seeps.filter_map(|(name, seep)| {
        Some(
            phrase!(words, "{name}, {remaining} HP to come", name, remaining = seep?.remaining()).to_string(),
        )
    }))
    .chain(her.effects().map(|(effect, active)| effect_words(effect, active.left, words)))
    .collect();
    if !her.is_standing() {
        words.tr("She has fallen. A sister beside her, a broken stone or Earth's bomb raises her.").to_owned()
    } else if all.is_empty() {
        words.tr("Nothing ails her.").to_owned()
    } else {
        all.join(" · ")
    }
}
