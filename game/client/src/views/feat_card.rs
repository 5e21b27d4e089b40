//! The card that announces a feat. It lies on the HUD, so it covers no play.
//!
//! While anything can hurt, it takes only the minimap's place. Otherwise it also covers the panels, to say what was done.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;

use super::fit::TextBox;
use super::palette;
use super::pen::Pen;
use super::space::{FrameBeatTime, ROOM_VIEW, SCREEN};
use crate::feats::{Feat, FeatKind};

/// It is under the groove's row and the beat's track.
const TOP: f32 = ROOM_VIEW.y + 11.0;
const HEIGHT: f32 = SCREEN.y - TOP;
const NARROW: f32 = 82.0;
const WIDE: f32 = 328.0;
/// The beats in which it slides in, and out.
const SLIDE: f32 = 0.4;

pub fn color_of(feat: &Feat) -> Color {
    match feat.kind {
        _ if feat.trio().is_some() => palette::VIOLET,
        FeatKind::Lesson => palette::LEAF,
        FeatKind::Skill => palette::FROST,
        FeatKind::Dare => palette::FIRE,
    }
}

pub fn draw(pen: &mut Pen) {
    let (words, game, art) = (pen.words(), pen.context.game, pen.context.art);
    let session = &game.run.session;
    let now = session.room_time;
    let Some(card) = game.profile.feats.cards.iter().find(|card| (card.from..card.until).contains(&now))
    else {
        return;
    };
    let is_shown = game.open_screens == 0 && game.profile.saves.active().is_some();
    let Some(feat) = game.assets.feats.all.get(card.feat).filter(|_| is_shown) else { return };
    let nearer_end = FrameBeatTime::beats(session, (now - card.from).min(card.until - now)) as f32;
    let hidden = if game.profile.settings.calm { 0.0 } else { (1.0 - nearer_end / SLIDE).max(0.0) };
    let corner = vec2(0.0, TOP + (HEIGHT * hidden * hidden).round());
    let is_busy =
        session.sim().is_some_and(RoomSim::is_fighting) || session.march().is_some_and(|it| !it.is_safe());
    let color = color_of(feat);

    pen.cut_box(corner, vec2(if is_busy { NARROW } else { WIDE }, HEIGHT), color, palette::NIGHT);
    let (middle, scale) = if is_busy { (vec2(11.0, 23.0), 1.0) } else { (vec2(20.0, HEIGHT / 2.0), 2.0) };
    let glow = Sprite::new(art.glow, corner + middle).scale(Vec2::splat(0.3 * scale)).tint(color.faded(0.7));
    pen.batch
        .extend([glow, Sprite::new(art.feat_icon(&feat.name), corner + middle).scale(Vec2::splat(scale))]);
    let heading = if feat.trio().is_some() { words.tr("A new trio!") } else { words.tr("Feat earned!") };
    let title = words.tr(&feat.title);
    if is_busy {
        pen.fit(heading, corner + vec2(NARROW / 2.0, 3.0), NARROW - 6.0, color, Align::Centre);
        let room = TextBox { width: NARROW - 23.0, rows: 2, pitch: 10.0 };
        pen.fit_paragraph(title, corner + vec2(21.0, 15.0), room, palette::GOLD, Align::Left);
    } else {
        pen.fit(title, corner + vec2(41.0, 4.0), 190.0, palette::GOLD, Align::Left);
        pen.fit(heading, corner + vec2(WIDE - 5.0, 4.0), 88.0, color, Align::Right);
        let room = TextBox { width: WIDE - 46.0, rows: 2, pitch: 10.0 };
        pen.fit_paragraph(
            words.tr(&feat.about),
            corner + vec2(41.0, 15.0),
            room,
            palette::MARBLE,
            Align::Left,
        );
    }
}
