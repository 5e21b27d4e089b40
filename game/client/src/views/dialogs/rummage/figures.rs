//! Each line of a character sheet in words: its name, its value, and where that comes from.

use super::terms::{effect_words, stat_words, when_words};
use crate::screens::Figure;
use crate::views::conditions::Condition;
use crate::words::Titled;
use crate::words::{phrase, tr};
use hecatia_sim::content::{AttackRange, Blow, BodyClass, Circumstance, Stat};
use hecatia_sim::party::Character;
use hecatia_sim::units::{Fraction, Odds, food_hp};

pub fn name(figure: Figure) -> &'static str {
    match figure {
        Figure::Health => tr("HP"),
        Figure::Hunger => tr("Hunger"),
        Figure::Stress => tr("Stress"),
        Figure::Shot => tr("Shot"),
        Figure::Blow => tr("Blow"),
        Figure::Conditions => tr("Conditions"),
        Figure::Stat(stat) => stat_words(stat).0,
    }
}

pub fn value(figure: Figure, her: &Character, class: &BodyClass) -> String {
    let attack = |blow, range| {
        let swing = her.strike(blow, range);
        phrase!("{damage} · {hit}% hit", damage = swing.damage, hit = Odds::of(swing.accuracy, 0).hit)
            .to_string()
    };
    match figure {
        Figure::Health => phrase!("{hp} of {max_hp}", hp = her.hp(), max_hp = her.max_hp()).to_string(),
        Figure::Hunger => format!("{}%", her.hunger.percent()),
        Figure::Stress => {
            phrase!("{stress} of {most}", stress = her.stress, most = Character::MOST_STRESS).to_string()
        }
        Figure::Shot => attack(&class.shot.blow, AttackRange::Ranged),
        Figure::Blow => attack(&class.melee, AttackRange::Melee),
        Figure::Conditions => Condition::all_on(her).count().to_string(),
        Figure::Stat(Stat::Dodge) => format!("{}%", her.dodge()),
        Figure::Stat(Stat::Prot) => format!("{}%", her.protection()),
        Figure::Stat(stat) if stat.is_modifier() => format!("{:+}%", her.stat(stat)),
        Figure::Stat(stat) => format!("{}%", her.stat(stat)),
    }
}

/// What it means, and then its sum.
pub fn explain(figure: Figure, her: &Character, class: &BodyClass) -> [String; 2] {
    let (meaning, sum) = match figure {
        Figure::Health => (
            tr(
                "At 0 she is at Death's Door, where each harm is a DeathBlow roll. If she fails it she is an orb, until she is raised.",
            ),
            phrase!(
                "Base {hp} · Max HP {percent}% · wounds {wounds}",
                hp = class.class.hp,
                percent = format_args!("{:+}", her.stat(Stat::MaxHp)),
                wounds = her.max_hp() - her.hp()
            )
            .to_string(),
        ),
        Figure::Hunger => (
            tr("From 75% each segment adds more stress than the last. At 100% she is at Death's Door."),
            hunger_sum(her),
        ),
        Figure::Stress => (
            tr("At 100 an affliction spoils her shots and the music, until it is down to 50."),
            tr("It comes from hits, wailers and walking hungry. Clean runs, camps and Happy-P ease it.")
                .to_owned(),
        ),
        Figure::Shot => (
            tr("She fires by herself. A foe's dodge comes off her accuracy."),
            attack_sum(her, &class.shot.blow, AttackRange::Ranged),
        ),
        Figure::Blow => (
            tr("A step into a foe or a stone. A foe's dodge comes off her accuracy."),
            attack_sum(her, &class.melee, AttackRange::Melee),
        ),
        Figure::Conditions => return [conditions(her), String::new()],
        Figure::Stat(stat) => (stat_words(stat).1, stat_sum(her, stat)),
    };
    [meaning.to_owned(), sum]
}

fn stat_sum(her: &Character, stat: Stat) -> String {
    let own = her.own[stat as usize]
        + match stat {
            Stat::Dodge => her.class().dodge,
            Stat::Prot => her.class().prot,
            _ => 0,
        };
    let sources = her.sources(stat).map(|(title, when, by)| match her.is(when) {
        true => format!("{title} {by:+}"),
        false => phrase!(
            "({title} {by}, only {when})",
            title,
            by = format_args!("{:+}", by),
            when = when_words(when)
        )
        .to_string(),
    });
    std::iter::once(phrase!("Base {own}", own).to_string()).chain(sources).collect::<Vec<_>>().join(" · ")
}

fn hunger_sum(her: &Character) -> String {
    let (metabolism, percent) =
        (her.metabolism(), |share: Fraction| *share.numer() as f64 * 100.0 / *share.denom() as f64);
    let (growth, meal, hp) =
        (percent(metabolism.growth()), percent(metabolism.meal()), food_hp(Fraction::ONE, her.max_hp()));
    let is_hungry_after = |segments: &u32| metabolism.plan(her.hunger, *segments).safe_minimum > 0;
    let left = (0..).find(is_hungry_after).unwrap_or(0);
    phrase!(
        "+{growth}% a segment · hungry in {left} segments · a meal is -{meal}% and +{hp} HP",
        growth = format_args!("{:.2}", growth),
        left,
        meal = format_args!("{:.1}", meal),
        hp
    )
    .to_string()
}

fn attack_sum(her: &Character, blow: &Blow, range: AttackRange) -> String {
    let swing = her.strike(blow, range);
    let part = |(name, own, now): (&str, i32, i32)| match now - own {
        0 => format!("{name} {own}"),
        more => format!("{name} {own} {more:+}"),
    };
    let parts = [
        (tr("Damage"), blow.damage, swing.damage),
        (tr("ACC"), blow.acc, swing.accuracy),
        (tr("CRT"), blow.crt, swing.critical),
        (tr("stun"), blow.stun, swing.stun),
        (tr("shove"), blow.shove, swing.shove),
        (tr("blight"), blow.blight, swing.blight.0),
        (tr("bleed"), blow.bleed, swing.bleed.0),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|part| part.1 != 0 || part.2 != 0).map(part).collect();
    phrase!("Base, and modifiers: {join}", join = parts.join(" · ")).to_string()
}

fn conditions(her: &Character) -> String {
    let seeps = [(tr("Blight"), her.blight), (tr("Bleeding"), her.bleed)].into_iter();
    let all: Vec<_> = (her
        .is(Circumstance::DeathsDoor)
        .then(|| tr("At Death's Door").to_owned())
        .into_iter())
    .chain(her.hunger.level().map(|pang| phrase!("She is {name}", name = pang.title()).to_string()))
    .chain((her.stun > 0).then(|| phrase!("Stunned, {stun} beats", stun = her.stun).to_string()))
    .chain(seeps.filter_map(|(name, seep)| {
        Some(phrase!("{name}, {remaining} HP to come", name, remaining = seep?.remaining()).to_string())
    }))
    .chain(her.effects().map(|(effect, active)| effect_words(effect, active.left)))
    .collect();
    match () {
        () if !her.is_standing() => {
            tr("She has fallen. A sister beside her, a broken stone or Earth's bomb raises her.").to_owned()
        }
        () if all.is_empty() => tr("Nothing ails her.").to_owned(),
        () => all.join(" · "),
    }
}
