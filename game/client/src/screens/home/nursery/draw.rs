//! Draws the nursery: a bed for each unlock, and what the one under the cursor opens.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Align, Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{ItemAction, Unlock, Unlocked};
use hecatia_sim::units::Body;

use super::text::{describe_kit, titles_of};
use super::{NurseryScreen, ROWS, UnlockKind, kind_of, listed};
use crate::profile::Outfit;
use crate::screens::home::grid::{MARGIN, TOP};
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::{LINE, Pen};
use crate::views::space::SCREEN;
use crate::words::{HasTitle, counted, phrase};

const BED: Vec2 = vec2(25.0, 31.0);
const PITCH: Vec2 = vec2(27.5, 34.0);
const LEFT: f32 = MARGIN;
const WIDTH: f32 = SCREEN.x - 2.0 * MARGIN;
const BURST_SECONDS: f32 = 0.7;

pub(super) fn screen(NurseryScreen { grid, bought }: &NurseryScreen, pen: &mut Pen) {
    let words = pen.words();
    let game = pen.context.game;
    let listed = listed(&game.assets.data.content);
    let all = listed.len();
    let open = listed.iter().filter(|unlock| game.profile.has_unlock(&unlock.name)).count();
    grid.draw_frame(pen, words.tr("The nursery"), phrase!(words, "{open} of {all} open", open, all));
    let idle = game.profile.career.idle_fairies();
    let fairies = counted!(words, "{idle} fairy wants a job", "{idle} fairies want a job", idle);
    pen.fit(fairies, vec2(LEFT, TOP), WIDTH, palette::LEAF, Align::Left);

    let corner_of = |place: Vec2| (vec2(LEFT, TOP + LINE + 2.0) + place * PITCH).floor();
    for (cell, place) in grid.page() {
        let Some(unlock) = listed.get(cell) else { continue };
        let color = color_of(kind_of(unlock, &game.assets.data.content));
        let is_open = game.profile.has_unlock(&unlock.name);
        let colors = if is_open { [color, palette::SLATE] } else { [palette::DUSK, palette::NIGHT] };
        grid.draw_cell(pen, cell, corner_of(place), BED, colors);
        bed(pen, unlock, corner_of(place), cell == grid.cell);
    }
    if let Some(unlock) = listed.get(grid.cell) {
        details(pen, unlock, corner_of(Vec2::Y * ROWS as f32).y + 5.0);
    }
    if let Some((cell, at)) = *bought
        && let Some((_, place)) = grid.page().find(|it| it.0 == cell)
    {
        burst(pen, corner_of(place) + BED / 2.0, (game.run.session.now - at).0 as f32 / 1e6 / BURST_SECONDS);
    }
}

/// Returns a picture of `unlock` whose anchor is its middle, or its feet if the offset that goes with it is not zero.
fn icon_of(pen: &Pen, unlock: &Unlock) -> (Frame, Vec2) {
    let art = pen.context.art;
    let content = &pen.context.game.run.session.content;
    let centred = |frame| (frame, Vec2::ZERO);
    let standing = |frame| (frame, Vec2::Y * 13.0);
    let item_of = |action: &ItemAction| match action {
        ItemAction::Give(name) => content.item_named(name).ok(),
        ItemAction::AnyTrinket => content.item_ids().filter(|&id| content.item(id).is_trinket()).last(),
        _ => None,
    };
    let icon = match &unlock.opens {
        Unlocked::Charms(names) => {
            names.iter().find_map(|name| content.charm_named(name).ok()).map(|id| centred(art.charms[id.0]))
        }
        Unlocked::Encounters(names) => names
            .iter()
            .find_map(|name| content.encounter_named(name).ok())
            .map(|id| standing(art.encounters.figures[id.0].frame(0))),
        Unlocked::Kit(kit) => kit.gives.iter().rev().find_map(item_of).map(|id| centred(art.items[id.0])),
        Unlocked::Outfit => Outfit::ALL
            .into_iter()
            .find(|outfit| outfit.unlock() == Some(&unlock.name))
            .map(|outfit| standing(art.outfits.of(outfit)[Body::Hell].cheer.frame(0))),
        Unlocked::Pieces(_) => None,
    };
    icon.unwrap_or(centred(art.effects.note.frame(0)))
}

fn color_of(kind: UnlockKind) -> Color {
    match kind {
        UnlockKind::Charms => palette::VIOLET,
        UnlockKind::Duet => palette::SKY,
        UnlockKind::Outfit => palette::SAND,
        UnlockKind::Kit => palette::FIRE,
        UnlockKind::Encounters => palette::TEAL,
        UnlockKind::Pieces => palette::FROST,
    }
}

fn bed(pen: &mut Pen, unlock: &Unlock, corner: Vec2, is_current: bool) {
    let game = pen.context.game;
    let is_open = game.profile.has_unlock(&unlock.name);
    let is_in_reach = !is_open && game.profile.can_afford(unlock);
    let (icon, offset) = icon_of(pen, unlock);
    let hop = if is_current || is_in_reach { pen.context.clock.throb().round() } else { 0.0 };
    let scale = if offset == Vec2::ZERO { 1.0 } else { 2.0 / 3.0 };
    let middle = corner + vec2(12.0, if is_open { 16.0 } else { 13.0 } - hop);
    let tint = if is_open || is_in_reach || is_current { Color::WHITE } else { palette::ASH };
    pen.batch.push(Sprite::new(icon, middle + offset * scale).scale(Vec2::splat(scale)).tint(tint));
    if !is_open {
        let color = if is_in_reach { palette::LEAF } else { palette::STONE };
        pen.small(unlock.price, corner + vec2(12.5, 23.0), color, Align::Centre);
    }
}

fn details(pen: &mut Pen, unlock: &Unlock, top: f32) {
    let words = pen.words();
    let game = pen.context.game;
    let content = &game.assets.data.content;
    let kind = kind_of(unlock, content);
    pen.fit(&unlock.title, vec2(LEFT, top), WIDTH * 0.55, palette::GOLD, Align::Left);
    let price = unlock.price;
    let short = price.saturating_sub(game.profile.career.idle_fairies());
    let (state, color) = match short {
        _ if game.profile.has_unlock(&unlock.name) => (words.tr("Open").to_owned(), palette::MARBLE),
        0 => {
            let key = pen.confirm_label();
            let offer = counted!(
                words,
                "{key}: open it for {price} fairy",
                "{key}: open it for {price} fairies",
                price,
                key
            );
            (offer.to_string(), palette::LEAF)
        }
        _ => (
            counted!(words, "Needs {short} more fairy", "Needs {short} more fairies", short).to_string(),
            palette::STONE,
        ),
    };
    pen.fit(state, vec2(LEFT + WIDTH, top), WIDTH * 0.43, color, Align::Right);
    pen.fit(kind.title(words), vec2(LEFT, top + LINE), WIDTH, color_of(kind), Align::Left);

    let mut lines = Vec::new();
    match &unlock.opens {
        Unlocked::Charms(names) => {
            let charms = names.iter().filter_map(|name| content.charm_named(name).ok());
            for charm in charms.map(|id| content.charm(id)) {
                lines.push(format!("{}: {}", charm.title, charm.about));
                if charm.is_duet() {
                    let [one, other] = charm.halves.each_ref().map(|half| titles_of(half, content));
                    lines
                        .push(phrase!(words, "One wears {one}, and another {other}", one, other).to_string());
                }
            }
        }
        Unlocked::Kit(kit) => {
            lines.push(describe_kit(kit, content, words));
            let charm = kit.charm.iter().filter_map(|name| content.charm_named(name).ok());
            lines.extend(charm.map(|id| content.charm(id)).map(|it| format!("{}: {}", it.title, it.about)));
        }
        Unlocked::Pieces(names) => {
            lines.extend(names.iter().map(|it| game.assets.title_of_piece(it).to_owned()))
        }
        Unlocked::Encounters(_) | Unlocked::Outfit => {}
    }
    lines.extend(Some(unlock.about.clone()).filter(|about| !about.is_empty()));
    let at = vec2(LEFT, top + 2.0 * LINE + 2.0);
    pen.fit_paragraph(&lines.join("\n"), at, TextBox::new(WIDTH, 4), palette::MARBLE, Align::Left);
}

/// Draws a ring of petals that flies out from `middle`, while `progress` is under 1.
fn burst(pen: &mut Pen, middle: Vec2, progress: f32) {
    for petal in (0_u8..12).filter(|_| progress < 1.0) {
        let at = middle + Vec2::from_angle(TAU * f32::from(petal) / 12.0) * (8.0 + 22.0 * progress.sqrt());
        let color = if petal % 2 == 0 { palette::GOLD } else { palette::LEAF };
        pen.fill(at.round() - 1.0, Vec2::splat(2.0), color.faded(1.0 - progress * progress));
    }
}
