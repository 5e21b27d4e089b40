//! What the stats, clauses and effects are called, and what each stat does.

use hecatia_sim::content::{Circumstance, Effect, EffectDuration, ShotImpairment, Stat};

use crate::words::{Words, counted};

/// Returns a stat's name and its meaning.
pub fn stat_words(stat: Stat, words: &Words) -> (&str, &str) {
    match stat {
        Stat::DeathBlow => (
            words.tr("DeathBlow resist"),
            words.tr("Her chance to hold on, each time that she is harmed at Death's Door."),
        ),
        Stat::Stun => (words.tr("Stun resist"), words.tr("Taken from a blow's chance to stop her firing for a bar.")),
        Stat::Blight => (
            words.tr("Blight resist"),
            words.tr("Taken from a blow's chance to blight her, which hurts once a bar, six times."),
        ),
        Stat::Bleed => (
            words.tr("Bleed resist"),
            words.tr("Taken from a blow's chance to make her bleed, which hurts every other beat, four times."),
        ),
        Stat::Disease => {
            (words.tr("Disease resist"), words.tr("Her chance not to catch a disease, which stays until it is cured."))
        }
        Stat::Debuff => (words.tr("Debuff resist"), words.tr("Her chance to shrug off a debuff.")),
        Stat::Move => (words.tr("Move resist"), words.tr("Taken from a blow's chance to shove her a tile.")),
        Stat::Stress => (words.tr("Stress resist"), words.tr("The part of all stress that she does not feel.")),
        Stat::Darkness => (
            words.tr("Darkness resist"),
            words.tr(
                "Her chance to shrug off gloom. In the dark she sees 3 tiles, and one more for each 25%; beyond that she loses 30 ACC.",
            ),
        ),
        Stat::Efficiency => {
            (words.tr("Food efficiency"), words.tr("Her hunger grows by 3.125% a segment, divided by this."))
        }
        Stat::Appetite => (words.tr("Appetite"), words.tr("A meal takes 37.5% off her hunger, divided by this.")),
        Stat::Scout => (
            words.tr("Scout chance"),
            words.tr("Her chance, on first coming to a room or a camp, to see the next two stops."),
        ),
        Stat::MaxHp => (words.tr("Max HP"), words.tr("Changes her most HP by this part.")),
        Stat::AccMelee => (
            words.tr("Melee ACC"),
            words.tr(
                "Added to the accuracy of her blows. The target's dodge is taken from it, and 90% is the most that hit.",
            ),
        ),
        Stat::AccRanged => (
            words.tr("Ranged ACC"),
            words.tr(
                "Added to the accuracy of her shots. The target's dodge is taken from it, and 90% is the most that hit.",
            ),
        ),
        Stat::DmgMelee => (words.tr("Melee DMG"), words.tr("Changes the damage of her blows by this part.")),
        Stat::DmgRanged => (words.tr("Ranged DMG"), words.tr("Changes the damage of her shots by this part.")),
        Stat::CrtMelee => {
            (words.tr("Melee CRT"), words.tr("Added to her blows' chance of a critical, which does half as much again."))
        }
        Stat::CrtRanged => {
            (words.tr("Ranged CRT"), words.tr("Added to her shots' chance of a critical, which does half as much again."))
        }
        Stat::Dodge => (words.tr("Dodge"), words.tr("Taken from the accuracy of any attack that reaches her.")),
        Stat::Speed => (
            words.tr("Speed"),
            words.tr("Her rate of fire. At +100% she fires on every half beat. She always walks a tile a beat."),
        ),
        Stat::Prot => (
            words.tr("Protection"),
            words.tr(
                "The part of a blow's damage that she does not take, up to 80%. It is no help with blight or bleeding.",
            ),
        ),
        Stat::Heal => (
            words.tr("Healing given"),
            words.tr("Changes what she heals by breaking a stone, by raising a sister, or with her bomb."),
        ),
        Stat::HealReceived => {
            (words.tr("Healing received"), words.tr("Changes all healing that comes to her, but for food's."))
        }
        Stat::MoveChance => (
            words.tr("Shove chance"),
            words.tr("Added to her shots' and blows' chance to push a foe back, which spoils that foe's attack."),
        ),
        Stat::StunChance => {
            (words.tr("Stun chance"), words.tr("Added to her shots' and blows' chance to stun a foe for a bar."))
        }
        Stat::BlightChance => {
            (words.tr("Blight chance"), words.tr("Added to her shots' and blows' chance to blight a foe."))
        }
        Stat::BlightDmg => (
            words.tr("Blight DMG"),
            words.tr("Changes her blight, whose every turn does a quarter of the blow that caused it."),
        ),
        Stat::BleedChance => {
            (words.tr("Bleed chance"), words.tr("Added to her shots' and blows' chance to make a foe bleed."))
        }
        Stat::BleedDmg => (
            words.tr("Bleed DMG"),
            words.tr("Changes the bleeding that she causes, whose every turn does a quarter of the blow."),
        ),
    }
}

pub fn when_words(when: Circumstance, words: &Words) -> &str {
    match when {
        Circumstance::Always => words.tr("always"),
        Circumstance::Together => words.tr("beside a sister"),
        Circumstance::Apart => words.tr("5 steps from both sisters"),
        Circumstance::InLine => words.tr("with all three in line"),
        Circumstance::Parked => words.tr("while parked"),
        Circumstance::Moving => words.tr("while steered"),
        Circumstance::Downbeat => words.tr("on a bar's first beat"),
        Circumstance::Backbeat => words.tr("on beats two and four"),
        Circumstance::Groove => words.tr("after 4 beats in time"),
        Circumstance::Hungry => words.tr("while hungry"),
        Circumstance::Wounded => words.tr("at half HP or less"),
        Circumstance::DeathsDoor => words.tr("at Death's Door"),
        Circumstance::Dark => words.tr("in the dark"),
    }
}

pub fn describe_change(stat: Stat, by: i32, words: &Words) -> String {
    format!("{by:+}% {}", stat_words(stat, words).0)
}

/// Returns whether a change is for the better. Appetite is the one stat where less is better.
pub fn is_improvement(stat: Stat, by: i32) -> bool {
    (by > 0) != (stat == Stat::Appetite)
}

pub fn effect_words(effect: &Effect, left: EffectDuration, words: &Words) -> String {
    let time = match left {
        EffectDuration::Beats(beats) => {
            counted!(words, ", {beats} beat", ", {beats} beats", beats).to_string()
        }
        EffectDuration::Segments(segments) => {
            counted!(words, ", {segments} segment", ", {segments} segments", segments).to_string()
        }
        EffectDuration::UntilCured => String::new(),
    };
    let shots = effect.shots.map(|skew| match skew {
        ShotImpairment::Wavering => words.tr("every other shot goes wide"),
        ShotImpairment::Short => words.tr("shots go half as far"),
        ShotImpairment::Slow => words.tr("shots crawl"),
    });
    let changes = effect.changes.0.iter().map(|&(stat, by)| describe_change(stat, by, words));
    let all: Vec<_> = shots.map(str::to_owned).into_iter().chain(changes).collect();
    format!("{}{time}{}{}", effect.title, if all.is_empty() { "" } else { ": " }, all.join(", "))
}
