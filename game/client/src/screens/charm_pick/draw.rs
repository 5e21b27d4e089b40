//! Draws the pick: three cards, over the three bodies and what they wear.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmId;
use hecatia_sim::party::{CharmSlot, Party};
use hecatia_sim::units::Body;

use super::{CharmPickScreen, CharmPickStage, SKIP, needs_a_slot, offered};
use crate::input::Action;
use crate::pointer::Target;
use crate::screens::charm_text::{self, SLOT, duets_opened_by, numeral};
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::views::space::{FrameBeatTime, SCREEN};
use crate::words::{HasTitle, Words, phrase};

const CARD: Vec2 = vec2(122.0, 124.0);
const CARDS_TOP: f32 = 39.0;
const PITCH: f32 = CARD.x + 7.0;
const BODY: Vec2 = vec2(CARD.x, 38.0);
const BODIES_TOP: f32 = 171.0;
const ROW: f32 = 10.0;

pub fn draw(pen: &mut Pen, screen: &CharmPickScreen) {
    let words = pen.words();
    let run = pen.context.game.run;
    let Some(lit) = screen.charm(run) else { return };
    let age = FrameBeatTime::beats(&run.session, run.session.now - screen.opened_at) as f32;
    let is_calm = pen.context.game.profile.settings.calm;
    pen.shade(Vec2::ZERO, SCREEN, (0.6 + age).min(0.92));
    pen.shade(Vec2::Y * (BODIES_TOP + 19.0), SCREEN, 1.0);
    pen.line(words.tr("Choose a charm"), 5.0, palette::GOLD, 2.0);
    draw_skip(pen, screen.stage == CharmPickStage::Skip);

    let count = offered(run).count();
    for (index, charm) in offered(run).enumerate() {
        // The cards are dealt from above, one after another.
        let dealt = if is_calm { 1.0 } else { (age * 2.0 - index as f32 * 0.3).clamp(0.0, 1.0) };
        let is_lit = index == screen.offer && screen.stage != CharmPickStage::Skip;
        let middle = MIDDLE + (index as f32 - (count - 1) as f32 / 2.0) * PITCH;
        let lift = (CARDS_TOP + CARD.y) * (1.0 - dealt).powi(3) + if is_lit { 2.0 } else { 0.0 };
        let corner = vec2(middle - CARD.x / 2.0, CARDS_TOP - lift).round();
        pen.hotspot(Target::Item(index), corner.with_y(CARDS_TOP), CARD);
        draw_card(pen, charm, corner, is_lit);
        if !is_lit && screen.stage != CharmPickStage::Charm {
            pen.shade(corner, CARD, 0.6);
        }
    }
    for body in Body::ALL {
        draw_body(pen, screen, body, lit);
    }
    draw_foot(pen, screen, lit);
}

fn draw_skip(pen: &mut Pen, has_cursor: bool) {
    let label = pen.words().tr("↑ Take none");
    let half = (pen.width(label) / 2.0).ceil() + 6.0;
    let (corner, size) = (vec2(MIDDLE - half, 22.0), vec2(2.0 * half, 13.0));
    let has_cursor = pen.hotspot(SKIP, corner, size) || has_cursor;
    if has_cursor {
        pen.cut_box(corner, size, palette::GOLD, palette::DUSK);
    }
    pen.line(label, 25.0, if has_cursor { palette::GOLD } else { palette::ASH }, 1.0);
}

fn draw_card(pen: &mut Pen, id: CharmId, corner: Vec2, is_lit: bool) {
    let words = pen.words();
    let art = pen.context.art;
    let party = pen.context.game.run.session.party();
    let charm = party.content.charm(id);
    let color = charm_text::color_of(charm.kind);
    let at = |y: f32| corner + vec2(CARD.x / 2.0, y);
    let (edge, face) = if is_lit { (palette::GOLD, palette::DUSK) } else { (palette::SLATE, palette::NIGHT) };
    if is_lit {
        pen.cut_box(corner - 1.0, CARD + 2.0, edge, edge);
    }
    pen.cut_box(corner, CARD, edge, face);
    pen.fill(corner + 3.0, vec2(CARD.x - 6.0, 49.0), palette::INK);
    pen.fill(corner + 3.0, vec2(CARD.x - 6.0, 49.0), color.faded(0.12));
    pen.fill(corner + vec2(3.0, 52.0), vec2(CARD.x - 6.0, 1.0), color);

    let throb =
        if is_lit && !crate::views::is_steady(pen.context.game) { pen.context.clock.throb() } else { 0.0 };
    let glow = Sprite::new(art.glow, at(28.0)).scale(vec2(1.5, 0.75));
    pen.batch.push(glow.tint(color.faded(if is_lit { 0.6 + 0.3 * throb } else { 0.3 })));
    pen.batch.push(Sprite::new(art.charms[id.0], at(29.0 - (2.0 * throb).round())).scale(Vec2::splat(2.0)));
    pen.write(charm.kind.title(words), corner + 6.0, color);
    if let Some((_, held)) = party.find_charm(id) {
        pen.text(numeral(held.rank + 1), corner + vec2(CARD.x - 6.0, 6.0), palette::GOLD, Align::Right);
    }

    pen.fit(
        &charm.title,
        at(57.0),
        CARD.x - 6.0,
        if is_lit { palette::GOLD } else { palette::MARBLE },
        Align::Centre,
    );
    let room = |rows| TextBox { width: CARD.x - 8.0, rows, pitch: ROW };
    pen.fit_paragraph(
        &charm.about,
        at(69.0),
        room(3),
        if is_lit { palette::MARBLE } else { palette::STONE },
        Align::Centre,
    );
    if let Some((note, color)) = note_on(party, id, words) {
        let rows = pen.wrap(&note, CARD.x - 8.0).count().clamp(1, 2);
        pen.fit_paragraph(
            &note,
            at(CARD.y - 12.0 - (rows - 1) as f32 * ROW),
            room(rows),
            color,
            Align::Centre,
        );
    }
}

/// Returns what taking a charm would do for the build.
fn note_on(party: &Party, id: CharmId, words: &Words) -> Option<(String, Color)> {
    let title = |id| &party.content.charm(id).title;
    if let Some(pair) = party.duettists(id) {
        let [one, other] = pair.map(|body| body.title(words));
        return Some((
            phrase!(words, "For {one} and {other}. It takes no slot", one, other).to_string(),
            palette::VIOLET,
        ));
    }
    if let Some((_, held)) = party.find_charm(id) {
        let note =
            phrase!(words, "Raises {charm} to {rank}", charm = title(id), rank = numeral(held.rank + 1))
                .to_string();
        return Some((note, palette::LEAF));
    }
    let duet = Body::ALL.into_iter().find_map(|body| duets_opened_by(party, id, body).next())?;
    let note = phrase!(words, "Opens a duet: {duet}", duet = title(duet)).to_string();
    Some((note, palette::VIOLET))
}

fn draw_body(pen: &mut Pen, screen: &CharmPickScreen, body: Body, lit: CharmId) {
    let words = pen.words();
    let game = pen.context.game;
    let art = pen.context.art;
    let party = game.run.session.party();
    let corner = vec2(MIDDLE + (body as usize as f32 - 1.0) * PITCH - BODY.x / 2.0, BODIES_TOP);
    let has_cursor = pen.hotspot(Target::body(body), corner, BODY)
        || matches!(screen.stage, CharmPickStage::Body(hers) | CharmPickStage::Slot(hers, _) if hers == body);
    let (edge, face) =
        if has_cursor { (palette::GOLD, palette::DUSK) } else { (palette::SLATE, palette::NIGHT) };
    pen.cut_box(corner, BODY, edge, face);
    pen.icon(art.bodies[body].portrait.frame(0), corner + 3.0);
    pen.write(body.title(words), corner + vec2(39.0, 5.0), palette::BODIES[body]);

    let is_new = needs_a_slot(party, lit);
    if let Some(key) =
        game.input.devices.label_of(game.input.last_device, Action::Body(body)).filter(|_| is_new)
    {
        // The key stays down until it would be heard.
        pen.keycap(key, corner + vec2(BODY.x - 14.0, 2.0), game.run.session.now < screen.still_at);
    }
    let free = party[body].charms.iter().position(Option::is_none);
    for (slot, &held) in party[body].charms.iter().enumerate() {
        let at = corner + vec2(39.0 + slot as f32 * (SLOT + 2.0), 16.0);
        pen.hotspot(Target::Slot(body, slot), at - 1.0, Vec2::splat(SLOT + 2.0));
        let is_raised = held.is_some_and(|held| held.id == lit) && screen.stage == CharmPickStage::Charm;
        let is_taking = screen.stage == CharmPickStage::Body(body) && free == Some(slot);
        charm_text::draw_slot(
            pen,
            held,
            at,
            is_raised || is_taking || screen.stage == CharmPickStage::Slot(body, slot),
        );
        if is_taking {
            pen.icon(art.charms[lit.0], at + SLOT / 2.0);
        }
    }
    if let Some(duet) = duets_opened_by(party, lit, body).next().filter(|_| is_new) {
        let at = corner + vec2(BODY.x - 12.0, 16.0 + SLOT / 2.0);
        pen.batch.push(Sprite::new(art.glow, at).scale(Vec2::splat(0.4)).tint(palette::VIOLET));
        pen.icon(art.charms[duet.0], at);
        pen.text("+", at - vec2(6.0, 9.0), palette::VIOLET, Align::Centre);
    }
}

fn draw_foot(pen: &mut Pen, screen: &CharmPickScreen, lit: CharmId) {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    let title = |id| &party.content.charm(id).title;
    let confirm = pen.key(Action::Confirm);
    let input = pen.context.game.input;
    let has_body_keys = input.devices.label_of(input.last_device, Action::Body(Body::Hell)).is_some();
    let (about, keys) = match screen.stage {
        CharmPickStage::Skip => (
            words.tr("These three will be gone").to_owned(),
            phrase!(words, "↑ or {confirm}: take none   ·   ↓: back", confirm).to_string(),
        ),
        CharmPickStage::Charm => (
            if needs_a_slot(party, lit) && has_body_keys && !pen.has_mouse() {
                words.tr("A body's key gives it to her at once")
            } else {
                ""
            }
            .to_owned(),
            phrase!(words, "← → which   ·   ↓ or {confirm}: take it", confirm).to_string(),
        ),
        CharmPickStage::Body(body) => (
            match duets_opened_by(party, lit, body).next() {
                Some(duet) => phrase!(
                    words,
                    "On her it opens {duet}: {about}",
                    duet = title(duet),
                    about = party.content.charm(duet).about
                )
                .to_string(),
                None => phrase!(words, "{charm} for whom?", charm = title(lit)).to_string(),
            },
            phrase!(
                words,
                "← → whom   ·   ↓ or {confirm}: give it to {body}   ·   ↑: back",
                confirm,
                body = body.title(words)
            )
            .to_string(),
        ),
        CharmPickStage::Slot(body, slot) => (
            party.charm_in(CharmSlot::Worn(body, slot)).map_or(String::new(), |held| {
                format!("{}: {}", charm_text::title_of(party, held), party.content.charm(held.id).about)
            }),
            phrase!(
                words,
                "She is full.   ← → which   ·   ↓ or {confirm}: put it aside until a camp or shop",
                confirm
            )
            .to_string(),
        ),
    };
    pen.line(about, 214.0, palette::MARBLE, 1.0);
    let (click, back) = match screen.stage {
        _ if !pen.has_mouse() => return pen.line(keys, 227.0, palette::STONE, 1.0),
        CharmPickStage::Skip => ("", false),
        CharmPickStage::Charm => (words.tr("Click a card to take it"), false),
        CharmPickStage::Body(_) => (words.tr("Click the body who is to wear it"), true),
        CharmPickStage::Slot(..) => {
            (words.tr("She is full. Click a charm to put aside until a camp or shop"), true)
        }
    };
    pen.line(click, 227.0, palette::STONE, 1.0);
    if back {
        pen.buttons(&[(words.tr("Back"), Target::BACK)], vec2(SCREEN.x - 4.0, 227.0), Align::Right);
    }
}
