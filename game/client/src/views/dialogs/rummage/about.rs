//! What an item is and does. Its numbers are written out from the content, so they cannot go stale.

use crate::words::Titled;
use hecatia_engine::draw::Color;
use hecatia_engine::{Vec2, vec2};

use super::TOP;
use super::terms::{change, effect_words, is_boon, when_words};
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::words::{phrase, tr};
use hecatia_sim::content::{Circumstance, Content, ItemAction, ItemId, ItemKind};

pub const CORNER: Vec2 = vec2(222.0, TOP);
pub const WIDTH: f32 = 166.0;

pub fn draw(pen: &mut Pen, id: ItemId) {
    let content = &pen.scene.game.session.content;
    pen.write(&content.item(id).title, CORNER, palette::GOLD);
    let mut at = CORNER + Vec2::Y * (LINE + 2.0);
    for (line, color) in lines(id, content) {
        at.y += pen.column(&line, at, WIDTH, color);
    }
}

pub fn note(pen: &mut Pen, text: &str) {
    pen.column(text, CORNER, WIDTH, palette::STONE);
}

pub fn lines(id: ItemId, content: &Content) -> Vec<(String, Color)> {
    let (item, mut lines) = (content.item(id), Vec::new());
    match &item.kind {
        ItemKind::Provision(deeds) => lines.extend(deeds.iter().filter_map(|deed| deed_words(deed, content))),
        ItemKind::Bomb => lines.push((tr("One for each body in a bomb").to_owned(), palette::LEAF)),
        ItemKind::Loot => lines.push((
            phrase!("Sells for {price} obols. It is lost if all three fall", price = item.price).to_string(),
            palette::MARBLE,
        )),
        ItemKind::Trinket(clauses) => {
            for clause in clauses {
                if clause.0 != Circumstance::Always || !lines.is_empty() {
                    lines.push((
                        {
                            let (first, rest) = when_words(clause.0).split_at(1);
                            format!("{}{rest}:", first.to_uppercase())
                        },
                        palette::MARBLE,
                    ));
                }
                let color = |stat, by| if is_boon(stat, by) { palette::LEAF } else { palette::BLOSSOM };
                lines.extend(clause.1.0.iter().map(|&(stat, by)| (change(stat, by), color(stat, by))));
            }
        }
    }
    let answers =
        |curio: &&hecatia_sim::content::Curio| curio.answers.iter().any(|answer| answer.0 == item.name);
    let curios: Vec<_> =
        content.items.curios.iter().filter(answers).map(|curio| curio.title.to_lowercase()).collect();
    if !curios.is_empty() {
        lines.push((phrase!("Try it on {or}", or = curios.join(tr(", or "))).to_string(), palette::FROST));
    }
    lines.push((item.about.clone(), palette::ASH));
    lines
}

fn deed_words(deed: &ItemAction, content: &Content) -> Option<(String, Color)> {
    let effect = |name| {
        content.effect_named(name).ok().map(|id| effect_words(content.effect(id), content.effect(id).lasts))
    };
    let boon = match deed {
        ItemAction::Hurt(damage) => {
            return Some((phrase!("Costs {damage} HP", damage).to_string(), palette::BLOSSOM));
        }
        ItemAction::Stress(amount) => {
            return Some((phrase!("+{amount} stress", amount).to_string(), palette::BLOSSOM));
        }
        ItemAction::Feed(100) => tr("A whole meal").to_owned(),
        ItemAction::Feed(portion) => phrase!("{portion}% of a meal", portion).to_string(),
        ItemAction::Heal(amount) => phrase!("Heals {amount} HP", amount).to_string(),
        ItemAction::Calm(amount) => phrase!("-{amount} stress", amount).to_string(),
        ItemAction::Cure(ailment) => {
            phrase!("Cures {ailment}", ailment = ailment.title().to_lowercase()).to_string()
        }
        ItemAction::Grant(name) => effect(name)?,
        ItemAction::GrantAll(name) => phrase!("For all three. {name}", name = effect(name)?).to_string(),
        ItemAction::Scout => tr("Scouts the next two stops").to_owned(),
        ItemAction::Obols(obols) => phrase!("Holds {obols} obols", obols).to_string(),
        ItemAction::Give(_) | ItemAction::AnyProvision | ItemAction::AnyLoot | ItemAction::AnyTrinket => {
            tr("Holds something").to_owned()
        }
    };
    Some((boon, palette::LEAF))
}
