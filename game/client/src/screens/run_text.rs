//! What the menus say of a run's choices, and of the replay behind its score.

use hecatia_engine::Vec2;
use hecatia_engine::draw::Align;
use hecatia_save::Verdict;
use hecatia_sim::units::Aspect;
use hecatia_worldgen::{WorldParams, WorldSize};

use crate::Assets;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::words::{HasTitle, Words, counted, phrase};

/// Returns the kind of run and its skill, and then its trio, lunacy and twist if they are not the usual.
pub fn describe(params: WorldParams, assets: &Assets) -> String {
    let words = &assets.words;
    let variant = params.variant;
    let kind = match params.size {
        WorldSize::Rooms(rooms) => counted!(words, "{rooms} room", "{rooms} rooms", rooms).to_string(),
        WorldSize::Campaign => words.tr("Campaign").to_owned(),
        WorldSize::BossRush => words.tr("Boss rush").to_owned(),
    };
    let skill = [words.tr("Easy"), words.tr("Medium"), words.tr("Hard")][params.skill as usize];
    let mut parts = vec![kind, skill.to_owned()];
    if variant.aspect != Aspect::Usual {
        parts.push(variant.aspect.title(words).to_owned());
    }
    if variant.lunacy.0 > 0 {
        parts.push(phrase!(words, "Lunacy {level}", level = variant.lunacy.0).to_string());
    }
    parts.extend(twist_of(params, assets).map(|(title, _)| title.to_owned()));
    parts.join(" · ")
}

/// Returns the title of its twist, and what that does.
pub fn twist_of(params: WorldParams, assets: &Assets) -> Option<(&str, &str)> {
    let rule = assets.data.content.twist(params.variant.twist?)?;
    Some((assets.words.tr(&rule.title), assets.words.tr(&rule.about)))
}

pub fn explain<'a>(verdict: &Verdict, words: &'a Words) -> &'a str {
    match verdict {
        Verdict::Checking => words.tr("Checking its replay…"),
        Verdict::Checked(_) => words.tr("✓ Its replay bears it out"),
        Verdict::Unproven(_) => words.tr("Its replay has other rules, or no beginning"),
        Verdict::NoReplay => words.tr("No replay bears it out"),
    }
}

/// Draws the tick of a score that is checked.
pub fn draw_mark(pen: &mut Pen, verdict: &Verdict, at: Vec2) {
    match verdict {
        Verdict::Checked(_) => pen.text("✓", at, palette::LEAF, Align::Left),
        Verdict::Checking => pen.text("·", at, palette::ASH, Align::Left),
        Verdict::Unproven(_) | Verdict::NoReplay => {}
    }
}
