//! Describes an item. Its numbers are written out from the content, so they cannot go stale.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{Circumstance, Content, ItemAction, ItemCategory, ItemId};

use super::draw::TOP;
use super::terms::{describe_change, effect_words, is_improvement, when_words};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::{HasTitle, Words, counted, phrase};

pub const CORNER: Vec2 = vec2(222.0, TOP);
pub const WIDTH: f32 = 166.0;

pub fn draw(pen: &mut Pen, id: ItemId) {
    let words = pen.words();
    let content = &pen.context.game.run.session.content;
    let mut room = WIDTH;
    let pack = &pen.context.game.run.session.party().pack;
    if !content.item(id).is_trinket() {
        let color = if pack.has_room_for(id) { palette::STONE } else { palette::FIRE };
        let held =
            phrase!(words, "{count} of {limit}", count = pack.count(id), limit = pack.limit(id)).to_string();
        room -= pen.width(&held) + 8.0;
        pen.text(held, CORNER + Vec2::X * (WIDTH - 4.0), color, Align::Right);
    }
    pen.fit(&content.item(id).title, CORNER, room, palette::GOLD, Align::Left);
    let mut at = CORNER + Vec2::Y * (LINE + 2.0);
    for (line, color) in lines(id, content, words) {
        at.y += pen.column(&line, at, WIDTH, color);
    }
}

pub fn note(pen: &mut Pen, text: &str) {
    pen.column(text, CORNER, WIDTH, palette::STONE);
}

pub fn lines(id: ItemId, content: &Content, words: &Words) -> Vec<(String, Color)> {
    let item = content.item(id);
    let mut lines = Vec::new();
    match &item.kind {
        ItemCategory::Provision(actions) => {
            lines.extend(actions.iter().filter_map(|action| action_words(action, content, words)))
        }
        ItemCategory::Bomb => lines.push((words.tr("One for each body in a bomb").to_owned(), palette::LEAF)),
        ItemCategory::Loot => {
            let price = item.price;
            let worth = counted!(
                words,
                "Sells for {price} obol. It is lost if all three fall",
                "Sells for {price} obols. It is lost if all three fall",
                price
            );
            lines.push((worth.to_string(), palette::MARBLE));
        }
        ItemCategory::Trinket(clauses) => {
            for clause in clauses {
                if clause.0 != Circumstance::Always || !lines.is_empty() {
                    let mut letters = when_words(clause.0, words).chars();
                    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
                    lines.push((format!("{capital}{}:", letters.as_str()), palette::MARBLE));
                }
                let color =
                    |stat, by| if is_improvement(stat, by) { palette::LEAF } else { palette::BLOSSOM };
                lines.extend(
                    clause.1.0.iter().map(|&(stat, by)| (describe_change(stat, by, words), color(stat, by))),
                );
            }
        }
    }
    let answers =
        |curio: &&hecatia_sim::content::Curio| curio.answers.iter().any(|answer| answer.0 == item.name);
    let curios: Vec<_> =
        content.items.curios.iter().filter(answers).map(|curio| curio.title.to_lowercase()).collect();
    if !curios.is_empty() {
        lines.push((
            phrase!(words, "Try it on {or}", or = curios.join(words.tr(", or "))).to_string(),
            palette::FROST,
        ));
    }
    lines.push((item.about.clone(), palette::ASH));
    lines
}

fn action_words(action: &ItemAction, content: &Content, words: &Words) -> Option<(String, Color)> {
    let effect = |name| {
        content
            .effect_named(name)
            .ok()
            .map(|id| effect_words(content.effect(id), content.effect(id).lasts, words))
    };
    let boon = match action {
        ItemAction::Hurt(damage) => {
            return Some((phrase!(words, "Costs {damage} HP", damage).to_string(), palette::BLOSSOM));
        }
        ItemAction::Stress(amount) => {
            return Some((phrase!(words, "+{amount} stress", amount).to_string(), palette::BLOSSOM));
        }
        ItemAction::Feed(100) => words.tr("A whole meal").to_owned(),
        ItemAction::Feed(portion) => phrase!(words, "{portion}% of a meal", portion).to_string(),
        ItemAction::Heal(amount) => phrase!(words, "Heals {amount} HP", amount).to_string(),
        ItemAction::Calm(amount) => phrase!(words, "-{amount} stress", amount).to_string(),
        ItemAction::Cure(ailment) => {
            phrase!(words, "Cures {ailment}", ailment = ailment.title(words).to_lowercase()).to_string()
        }
        ItemAction::Grant(name) => effect(name)?,
        ItemAction::GrantAll(name) => {
            phrase!(words, "For all three. {name}", name = effect(name)?).to_string()
        }
        ItemAction::Scout => words.tr("Scouts the next two stops").to_owned(),
        &ItemAction::Obols(obols) => {
            counted!(words, "Holds {obols} obol", "Holds {obols} obols", obols).to_string()
        }
        ItemAction::Give(_) | ItemAction::AnyProvision | ItemAction::AnyLoot | ItemAction::AnyTrinket => {
            words.tr("Holds something").to_owned()
        }
    };
    Some((boon, palette::LEAF))
}
