//! What the stats, clauses and effects are called, and what each stat does.

use crate::words::{phrase, tr};
use hecatia_sim::content::{Circumstance, Effect, EffectDuration, ShotFlaw, Stat};

/// Its name, and its meaning.
pub fn stat_words(stat: Stat) -> (&'static str, &'static str) {
    match stat {
        Stat::DeathBlow => (
            tr("DeathBlow resist"),
            tr("Her chance to hold on, each time that she is harmed at Death's Door."),
        ),
        Stat::Stun => (tr("Stun resist"), tr("Taken from a blow's chance to stop her firing for a bar.")),
        Stat::Blight => (
            tr("Blight resist"),
            tr("Taken from a blow's chance to blight her, which hurts once a bar, six times."),
        ),
        Stat::Bleed => (
            tr("Bleed resist"),
            tr("Taken from a blow's chance to make her bleed, which hurts every other beat, four times."),
        ),
        Stat::Disease => {
            (tr("Disease resist"), tr("Her chance not to catch a disease, which stays until it is cured."))
        }
        Stat::Debuff => (tr("Debuff resist"), tr("Her chance to shrug off a debuff.")),
        Stat::Move => (tr("Move resist"), tr("Taken from a blow's chance to shove her a tile.")),
        Stat::Stress => (tr("Stress resist"), tr("The part of all stress that she does not feel.")),
        Stat::Darkness => (
            tr("Darkness resist"),
            tr(
                "Her chance to shrug off gloom. In the dark she sees 3 tiles, and one more for each 25%; beyond that she loses 30 ACC.",
            ),
        ),
        Stat::Efficiency => {
            (tr("Food efficiency"), tr("Her hunger grows by 3.125% a segment, divided by this."))
        }
        Stat::Appetite => (tr("Appetite"), tr("A meal takes 37.5% off her hunger, divided by this.")),
        Stat::Scout => (
            tr("Scout chance"),
            tr("Her chance, on first coming to a room or a camp, to see the next two stops."),
        ),
        Stat::MaxHp => (tr("Max HP"), tr("Changes her most HP by this part.")),
        Stat::AccMelee => (
            tr("Melee ACC"),
            tr(
                "Added to the accuracy of her blows. The target's dodge is taken from it, and 90% is the most that hit.",
            ),
        ),
        Stat::AccRanged => (
            tr("Ranged ACC"),
            tr(
                "Added to the accuracy of her shots. The target's dodge is taken from it, and 90% is the most that hit.",
            ),
        ),
        Stat::DmgMelee => (tr("Melee DMG"), tr("Changes the damage of her blows by this part.")),
        Stat::DmgRanged => (tr("Ranged DMG"), tr("Changes the damage of her shots by this part.")),
        Stat::CrtMelee => {
            (tr("Melee CRT"), tr("Added to her blows' chance of a critical, which does half as much again."))
        }
        Stat::CrtRanged => {
            (tr("Ranged CRT"), tr("Added to her shots' chance of a critical, which does half as much again."))
        }
        Stat::Dodge => (tr("Dodge"), tr("Taken from the accuracy of any attack that reaches her.")),
        Stat::Speed => (
            tr("Speed"),
            tr("Her rate of fire. At +100% she fires on every half beat. She always walks a tile a beat."),
        ),
        Stat::Prot => (
            tr("Protection"),
            tr(
                "The part of a blow's damage that she does not take, up to 80%. It is no help with blight or bleeding.",
            ),
        ),
        Stat::Heal => (
            tr("Healing given"),
            tr("Changes what she heals by breaking a stone, by raising a sister, or with her bomb."),
        ),
        Stat::HealReceived => {
            (tr("Healing received"), tr("Changes all healing that comes to her, but for food's."))
        }
        Stat::MoveChance => (
            tr("Shove chance"),
            tr("Added to her shots' and blows' chance to push a foe back, which spoils that foe's attack."),
        ),
        Stat::StunChance => {
            (tr("Stun chance"), tr("Added to her shots' and blows' chance to stun a foe for a bar."))
        }
        Stat::BlightChance => {
            (tr("Blight chance"), tr("Added to her shots' and blows' chance to blight a foe."))
        }
        Stat::BlightDmg => (
            tr("Blight DMG"),
            tr("Changes her blight, whose every turn does a quarter of the blow that caused it."),
        ),
        Stat::BleedChance => {
            (tr("Bleed chance"), tr("Added to her shots' and blows' chance to make a foe bleed."))
        }
        Stat::BleedDmg => (
            tr("Bleed DMG"),
            tr("Changes the bleeding that she causes, whose every turn does a quarter of the blow."),
        ),
    }
}

pub fn when_words(when: Circumstance) -> &'static str {
    match when {
        Circumstance::Always => tr("always"),
        Circumstance::Together => tr("beside a sister"),
        Circumstance::Apart => tr("5 steps from both sisters"),
        Circumstance::InLine => tr("with all three in line"),
        Circumstance::Parked => tr("while parked"),
        Circumstance::Moving => tr("while steered"),
        Circumstance::Downbeat => tr("on a bar's first beat"),
        Circumstance::Backbeat => tr("on beats two and four"),
        Circumstance::Groove => tr("after 4 strokes on the beat"),
        Circumstance::Hungry => tr("while hungry"),
        Circumstance::Wounded => tr("at half HP or less"),
        Circumstance::DeathsDoor => tr("at Death's Door"),
        Circumstance::Dark => tr("in the dark"),
    }
}

pub fn change(stat: Stat, by: i32) -> String {
    format!("{by:+}% {}", stat_words(stat).0)
}

/// A big appetite is the one thing that nobody wants more of.
pub fn is_boon(stat: Stat, by: i32) -> bool {
    (by > 0) != (stat == Stat::Appetite)
}

pub fn effect_words(effect: &Effect, left: EffectDuration) -> String {
    let time = match left {
        EffectDuration::Beats(beats) => phrase!(", {beats} beats", beats).to_string(),
        EffectDuration::Segments(segments) => phrase!(", {segments} segments", segments).to_string(),
        EffectDuration::UntilCured => String::new(),
    };
    let shots = effect.shots.map(|skew| match skew {
        ShotFlaw::Wavering => tr("every other shot goes wide"),
        ShotFlaw::Short => tr("shots go half as far"),
        ShotFlaw::Slow => tr("shots crawl"),
    });
    let changes = effect.changes.0.iter().map(|&(stat, by)| change(stat, by));
    let all: Vec<_> = shots.map(str::to_owned).into_iter().chain(changes).collect();
    format!("{}{time}{}{}", effect.title, if all.is_empty() { "" } else { ": " }, all.join(", "))
}
