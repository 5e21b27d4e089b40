//! Draws the line of a remark that is being said: one row, behind its speaker's name.

use hecatia_engine::draw::{Align, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::StoryLine;
use hecatia_sim::hallway::March;
use hecatia_sim::room::RoomSim;

use super::art::PortraitArt;
use super::palette;
use super::pen::{MIDDLE, Pen, STRIP};
use super::placard::{Area, Obstacles, Placard};
use super::space::{HINT_Y, SCREEN, ZOOM};
use crate::GameState;
use crate::remarks::MomentKind;

/// The most that a name and its line take.
pub const ROW_WIDTH: f32 = SCREEN.x - 28.0;
/// The space between the name and the line, and at each end of the row.
pub const GAP: f32 = 5.0;
/// Where no cue comes, the row is between the place's title and the bodies' heads.
const OVERHEAD: f32 = 50.0;
/// The scale of the speaker on the results, and her top right corner.
const PORTRAIT_SCALE: f32 = 0.5 / ZOOM;
const PORTRAIT_CORNER: Vec2 = vec2(SCREEN.x - 5.0, 11.0);

/// The line that is being said, and its speaker.
type Spoken<'a> = (&'a StoryLine, &'a PortraitArt);

fn spoken<'a>(pen: &Pen<'a>) -> Option<Spoken<'a>> {
    let game = pen.context.game;
    // Practice and replays have no remarks.
    game.profile.saves.active()?;
    let (line, _) = game.profile.conversation.line(&game.assets.remarks)?;
    Some((line, pen.context.art.portraits.get(line.speaker)?))
}

fn spoken_in_play<'a>(pen: &Pen<'a>) -> Option<Spoken<'a>> {
    let game = pen.context.game;
    let journey = game.run.session.journey.as_ref()?;
    spoken(pen).filter(|_| game.open_screens == 0 && journey.departure.is_none() && journey.outcome.is_none())
}

/// Returns whether they are saying that they are hungry, which the advice to eat then waits for.
pub fn is_about_hunger(game: &GameState) -> bool {
    game.profile.conversation.line(&game.assets.remarks).is_some_and(|(_, kind)| kind == MomentKind::Hunger)
}

/// Among hazards the line has the hints' row, under everybody's feet, and waits while `is_row_taken`.
pub fn draw_in_side_view(pen: &mut Pen, march: &March, is_row_taken: bool) {
    let is_covered = !march.is_safe() && (is_row_taken || march.own_foe().is_some());
    pen.context.game.profile.conversation.set_covered(is_covered);
    let Some(spoken) = spoken_in_play(pen).filter(|_| !is_covered) else { return };
    let size = size_of(pen, spoken);
    let bottom = if march.is_safe() { OVERHEAD + 10.0 } else { HINT_Y + STRIP };
    draw_strip(pen, spoken, Area { corner: vec2(MIDDLE - size.x / 2.0, bottom - size.y).round(), size });
}

/// In a fight the line goes where it hides nothing, and waits while there is no such place. `texts` are the hints.
pub fn draw_in_room(pen: &mut Pen, sim: &RoomSim, placard: &mut Placard, texts: [Option<Area>; 2]) {
    let Some(spoken) = spoken_in_play(pen) else { return };
    let size = size_of(pen, spoken);
    let place = placard.place(&Obstacles::of(sim, texts), 1, |_| size);
    pen.context.game.profile.conversation.set_covered(place.is_none());
    if let Some((_, area)) = place {
        draw_strip(pen, spoken, area);
    }
}

/// Draws the speaker in the corner of the results, and her line on a row whose top is `top`.
pub fn draw_on_results(pen: &mut Pen, top: f32) {
    let Some(spoken @ (line, speaker)) = spoken(pen) else { return };
    for frame in [speaker.bust, speaker.moods[line.mood]] {
        pen.batch.push(Sprite::new(frame, PORTRAIT_CORNER).scale(vec2(-PORTRAIT_SCALE, PORTRAIT_SCALE)));
    }
    let area = Area { corner: vec2(6.0, top), size: vec2(SCREEN.x - 12.0, STRIP + 1.0) };
    pen.fill(area.corner, area.size, palette::DUSK);
    let width = width_of(pen, spoken).min(ROW_WIDTH);
    draw_words(pen, spoken, vec2((MIDDLE - width / 2.0).round(), top + 3.0), width);
}

fn width_of(pen: &Pen, (line, speaker): Spoken) -> f32 {
    pen.width(&speaker.title) + GAP + pen.width(&line.words)
}

/// Large text is as much larger as the screen has room for.
fn size_of(pen: &Pen, spoken: Spoken) -> Vec2 {
    let scale = pen.reading_scale();
    vec2((width_of(pen, spoken) * scale).min(ROW_WIDTH) + 2.0 * GAP, STRIP * scale).ceil()
}

fn color_of(speaker: &PortraitArt) -> Color {
    speaker.body.map_or(palette::TEAL, |body| palette::BODIES[body])
}

fn draw_strip(pen: &mut Pen, spoken: Spoken, Area { corner, size }: Area) {
    pen.shade(corner, size, 0.9);
    for x in [0.0, size.x - 1.0] {
        pen.fill(corner + Vec2::X * x, vec2(1.0, size.y), color_of(spoken.1));
    }
    draw_words(pen, spoken, corner + vec2(GAP, (size.y / 2.0).floor() - 4.0), size.x - 2.0 * GAP);
}

/// Draws the name and the line, scaled to be at most `width` wide together.
fn draw_words(pen: &mut Pen, spoken @ (line, speaker): Spoken, at: Vec2, width: f32) {
    let scale = pen.reading_scale().min(width / width_of(pen, spoken));
    pen.scaled(&speaker.title, at, color_of(speaker), Align::Left, scale);
    let indent = (pen.width(&speaker.title) + GAP) * scale;
    pen.scaled(&line.words, at + Vec2::X * indent, palette::IVORY, Align::Left, scale);
}
