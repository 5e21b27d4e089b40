//! What the true ending has behind its speakers: everybody who has joined in, and falling petals.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::StoryLine;
use hecatia_sim::units::Tile;

use super::palette;
use super::pen::Pen;
use super::space::{SCREEN, ZOOM, scatter};

/// The company stands in two rows between the speakers, at this scale and this far apart.
const SCALE: f32 = 0.6 / ZOOM;
const SIZE: Vec2 = vec2(300.0 * SCALE, 340.0 * SCALE);
const PITCH: f32 = 42.0;
const PER_ROW: usize = 5;
const IN_THE_BACKGROUND: Color = Color::hex(0xd8cfe6);
/// Each line adds so many petals, and a petal takes so many beats to fall.
const PETALS_A_LINE: usize = 5;
const FALL: f64 = 24.0;

/// Draws those who have spoken in `lines`, each with her latest face, standing on the row `floor`.
pub fn draw_company(pen: &mut Pen, lines: &[StoryLine], floor: f32) {
    let portraits = &pen.context.art.portraits;
    for (speaker, portrait) in portraits.iter().enumerate().take(2 * PER_ROW).rev() {
        let Some(line) = lines.iter().rfind(|line| line.speaker == speaker) else { continue };
        let (row, column) = ((speaker / PER_ROW) as f32, (speaker % PER_ROW) as f32);
        let middle = SCREEN.x / 2.0 + PITCH * (column + row / 2.0 - 2.0);
        let corner = vec2(middle - SIZE.x / 2.0, floor - SIZE.y - 34.0 * row);
        for frame in [portrait.bust, portrait.moods[line.mood]] {
            pen.batch.push(Sprite::new(frame, corner).scale(Vec2::splat(SCALE)).tint(IN_THE_BACKGROUND));
        }
    }
}

/// They thicken as the scene goes on, and hang still for a player who has asked for calm.
pub fn draw_petals(pen: &mut Pen, lines_told: usize, floor: f32) {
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
