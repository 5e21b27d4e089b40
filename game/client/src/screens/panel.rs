//! The framed panel that most screens are drawn in.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Camera};
use hecatia_engine::{Vec2, vec2};

use crate::views::palette;
use crate::views::pen::{LARGE, MIDDLE, Pen};
use crate::views::space::{ROOM_VIEW, SCREEN, ZOOM};

pub const PANEL_WIDTH: f32 = 288.0;
pub const TEXT_WIDTH: f32 = PANEL_WIDTH - 28.0;
/// The distance from a panel's top to the first thing under its heading.
const HEADING: f32 = 33.0;
/// The arrow for each direction, in the order of `Direction`.
pub const ARROWS: [&str; 4] = ["↑", "↓", "←", "→"];

/// Dims the picture, and draws a panel with `height` of room under its heading. Returns the y where that room begins.
pub fn open_panel(pen: &mut Pen, heading: impl Display, height: f32) -> f32 {
    let behind = if pen.context.game.run.is_at_title { SCREEN } else { ROOM_VIEW };
    let top = ((behind.y - HEADING - height) / 2.0).floor().max(0.0);
    if pen.context.game.profile.settings.large_text && HEADING + height <= SCREEN.y / LARGE {
        // A large panel fills the screen. The rest is cleared and shaded, since what darkness hid must stay hidden.
        pen.batch.set_camera(Camera::at((behind - SCREEN / LARGE) / 2.0).zoom(ZOOM * LARGE));
        pen.batch.clear();
        pen.shade(Vec2::ZERO, SCREEN, 0.94);
    }
    pen.shade(Vec2::ZERO, behind, 0.6);
    pen.panel(top, vec2(PANEL_WIDTH, HEADING + height));
    pen.fit_scaled(heading, vec2(MIDDLE, top + 11.0), PANEL_WIDTH - 12.0, palette::GOLD, Align::Centre, 2.0);
    top + HEADING
}
