//! The stage of the true ending: Junko's tree, everybody who has joined in, and falling petals.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::StoryLine;
use hecatia_sim::units::Tile;

use super::palette;
use super::pen::Pen;
use super::space::{SCREEN, ZOOM, scatter};

/// A portrait's size in the canvas's pixels, and its scales for the speaker and for the others.
const PORTRAIT: Vec2 = vec2(300.0, 340.0);
const SPEAKING: f32 = 0.8 / ZOOM;
const LISTENING: f32 = 0.56 / ZOOM;
const SHADED: Color = Color::hex(0xa89fc0);
/// The distance from the screen's edge to the middle of the first and of the last of them.
const MARGIN: f32 = 34.0;
/// Each line adds so many petals, and a petal takes so many beats to fall.
const PETALS_A_LINE: usize = 5;
const FALL: f64 = 24.0;

/// Draws the scene as it is at the last of `lines`. The company stands on the row `floor`.
pub fn draw(pen: &mut Pen, lines: &[StoryLine], floor: f32) {
    let picture = pen.context.art.ending;
    pen.batch.extend(picture.map(|it| Sprite::new(it, Vec2::ZERO).scale(Vec2::splat(ZOOM.recip()))));
    let Some(now) = lines.last() else { return };
    for speaker in (0..pen.context.art.portraits.len()).filter(|&it| it != now.speaker) {
        // Each keeps the face that she last spoke with.
        if let Some(line) = lines.iter().rfind(|line| line.speaker == speaker) {
            draw_guest(pen, line, floor, LISTENING, SHADED);
        }
    }
    draw_guest(pen, now, floor, SPEAKING, Color::WHITE);
    draw_petals(pen, lines.len(), floor);
}

/// Hecatia faces the others, as in any scene.
fn draw_guest(pen: &mut Pen, line: &StoryLine, floor: f32, scale: f32, tint: Color) {
    let portraits = &pen.context.art.portraits;
    let portrait = &portraits[line.speaker];
    let pitch = (SCREEN.x - 2.0 * MARGIN) / (portraits.len().max(2) - 1) as f32;
    let scale = vec2(if portrait.body.is_some() { scale } else { -scale }, scale);
    let corner = vec2(MARGIN + pitch * line.speaker as f32, floor) - PORTRAIT * scale * vec2(0.5, 1.0);
    for frame in [portrait.bust, portrait.moods[line.mood]] {
        pen.batch.push(Sprite::new(frame, corner).scale(scale).tint(tint));
    }
}

/// They thicken as the scene goes on, and hang still for a player who has asked for calm.
fn draw_petals(pen: &mut Pen, lines_told: usize, floor: f32) {
    let fallen = if pen.context.game.profile.settings.calm { 0.0 } else { pen.context.clock.cycle(FALL) };
    for petal in 0..(lines_told * PETALS_A_LINE) as i32 {
        let luck = |salt| scatter(Tile::new(petal, 0), salt);
        let down = (luck(0) + fallen).fract();
        let sway = (down * 14.0 + luck(1) * 6.0).sin();
        let at = vec2((luck(2) * SCREEN.x + down * 50.0 + sway * 5.0).rem_euclid(SCREEN.x), down * floor);
        let color = if petal % 3 == 0 { palette::MARBLE } else { palette::BLOSSOM };
        pen.fill(at, vec2(2.0, 1.0), color);
        pen.fill(at + vec2(sway.signum(), 1.0), vec2(2.0, 1.0), color);
    }
}
