//! The lanes over a hallway, which say who must do what, and when.
//!
//! Each body has a lane and a ring. Her cues slide into it at the floor's own speed, so that the leader's
//! stay over their hazards. A hop is a solid arrow up, and a duck a hollow arrow down.

use hecatia_engine::draw::{Align, Batch, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::{Course, CueVerdict, Dodge, HallwayEvent, March, place_in_file};
use hecatia_sim::units::{Body, Trio};

use super::context::{StageContext, ramp};
use super::hints::key_for;
use super::performer::Performer;
use crate::views::context::flash;
use crate::views::palette;
use crate::views::space::{SCREEN, ZOOM};
use crate::views::widgets::fill;

/// The rings' column, in the overlay's pixels. They are over the leader, and four beats of cues fit beside them.
const RINGS: f32 = 151.0;
const TRACK: f32 = 216.0;
const LANE: f32 = 16.0;
const TOP: f32 = 3.0;
/// The lanes' shade fades out over this many pixels, so that it cuts no scenery in two.
const FEATHER: f32 = 16.0;
/// The scale of arrows and rings, which are painted at the canvas's own resolution.
const FINE: Vec2 = Vec2::splat(1.0 / ZOOM);

/// The latest feedback on each lane, and the room's beat at which it came.
#[derive(Default)]
pub struct CueLanes(Trio<Option<(Feedback, f64)>>);

#[derive(Clone, Copy, PartialEq)]
enum Feedback {
    Judged(CueVerdict),
    Strayed,
}

impl CueLanes {
    pub fn on_event(&mut self, event: HallwayEvent, view: StageContext) {
        match event {
            HallwayEvent::Judged { body, verdict, .. } => {
                self.0[body] = Some((Feedback::Judged(verdict), view.now()))
            }
            HallwayEvent::Strayed { body } => self.0[body] = Some((Feedback::Strayed, view.now())),
            _ => {}
        }
    }

    pub fn draw(&self, view: StageContext, batch: &mut Batch) {
        let words = view.base.game.words();
        let march = view.march;
        let Some(band) = height_of_lanes(march).map(|height| vec2(SCREEN.x, height)) else { return };
        draw_shade(view, band.y, batch);
        for step in (view.travelled.ceil() as i32..).take(march.options.warning.0 as usize + 2) {
            let (width, opacity) = if step % 4 == 0 { (3.0, 0.5) } else { (1.5, 0.22) };
            let x = column(view, step) - width * FINE.x / 2.0;
            fill(batch, vec2(x, 0.0), vec2(width * FINE.x, band.y), palette::STONE.faded(opacity));
        }
        for body in Body::ALL.into_iter().filter(|&body| !march.options.follows_leader || body == Body::Moon)
        {
            self.draw_ring(body, view, batch);
            if march.is_asked(body) {
                draw_notes(body, view, batch);
            }
        }
        if march.course.find.is_some() && march.opened_curio.is_none() {
            let at = vec2(column(view, Course::CURIO_STEP), band.y / 2.0);
            let opacity = ramp(view.travelled - Course::CURIO_STEP as f32, 1.5, 0.5);
            for (&frame, color) in view.base.art.cues.arrow.iter().zip([palette::INK, palette::MARBLE]) {
                let left = Sprite::new(frame, at).rotation(-std::f32::consts::FRAC_PI_2);
                batch.push(left.scale(FINE).tint(color.faded(opacity)));
            }
        }
        // Where the rules have a groove, its chain is shown here instead.
        if march.tally.streak >= 2 && march.party.content.rules.rhythm.is_none() {
            let style = TextStyle::new(palette::GOLD).outline(palette::INK);
            let font = &view.base.art.font;
            font.draw(
                batch,
                march.tally.streak,
                vec2(34.0, band.y / 2.0 - 7.0),
                style.align(Align::Right).scale(2.0),
            );
            font.draw(batch, words.tr("in a row"), vec2(39.0, band.y / 2.0 + 1.0), style.scale(2.0 * FINE.x));
        }
    }

    fn draw_ring(&self, body: Body, view: StageContext, batch: &mut Batch) {
        let words = view.base.game.words();
        let art = view.base.art;
        let at = vec2(RINGS, row(body));
        let color = if view.march.is_asked(body) { palette::BODIES[body] } else { palette::ASH };
        fill(batch, at - Vec2::Y * FINE.y, vec2(SCREEN.x, 2.0 * FINE.y), color.faded(0.4));
        let is_down = view.base.game.run.session.is_steered(body);
        batch.push(
            Sprite::new(art.cues.disc, at)
                .scale(FINE)
                .tint(palette::INK.mix(color, if is_down { 0.55 } else { 0.12 })),
        );
        batch.push(
            Sprite::new(art.cues.ring, at).scale(FINE * (1.0 + 0.12 * view.base.clock.throb())).tint(color),
        );

        let Some((feedback, age)) = self.0[body].map(|(feedback, then)| (feedback, view.since(then))) else {
            return;
        };
        let (word, tint) = match feedback {
            Feedback::Judged(CueVerdict::Perfect) => (words.tr("Perfect"), palette::GOLD),
            Feedback::Judged(CueVerdict::Early) => (words.tr("Early"), palette::MARBLE),
            Feedback::Judged(CueVerdict::Late) => (words.tr("Late"), palette::MARBLE),
            Feedback::Judged(CueVerdict::Copied) => return,
            Feedback::Judged(CueVerdict::Missed) => (words.tr("Miss"), palette::CHERRY),
            Feedback::Strayed => (words.tr("Not her"), palette::STONE),
        };
        let opacity = ramp(age, 1.3, 0.9);
        let style =
            TextStyle::new(tint.faded(opacity)).outline(palette::INK.faded(opacity)).align(Align::Right);
        art.font.draw(batch, word, at - vec2(11.0 + 4.0 * ramp(age, 0.0, 0.2), 4.0), style);
        if age < 0.6 && !matches!(feedback, Feedback::Strayed | Feedback::Judged(CueVerdict::Missed)) {
            let size = FINE * (1.0 + 1.3 * age.max(0.0).sqrt());
            let fading = ramp(age, 0.6, 0.1);
            batch.push(Sprite::new(art.cues.ring, at).scale(size).tint(tint.faded(fading)));
            batch.push(
                Sprite::new(art.cues.disc, at).scale(FINE).tint(tint.faded(fading * flash(view.base.game))),
            );
        }
    }
}

/// Returns the height of the lanes, or none in a place that has no hazards.
pub fn height_of_lanes(march: &March) -> Option<f32> {
    let lanes = if march.options.follows_leader { 1.0 } else { 3.0 };
    (!march.is_safe()).then_some(2.0 * TOP + lanes * LANE)
}

/// Darkens what is behind the lanes. The shade thins toward a large foe, whose head is there.
fn draw_shade(view: StageContext, height: f32, batch: &mut Batch) {
    let thinning = Performer::of(view).filter(|her| her.is_large()).map_or(0.0, Performer::presence);
    let strips = if thinning > 0.0 { 12 } else { 0 };
    let edge = |strip: i32| match strip {
        0 => 0.0,
        _ if strip > strips => SCREEN.x,
        _ => 240.0 + 4.0 * strip as f32,
    };
    for strip in 0..=strips {
        let (left, width) = (edge(strip), edge(strip + 1) - edge(strip));
        let opacity = 0.62 * (1.0 - thinning * strip as f32 / 12.0);
        fill(batch, vec2(left, 0.0), vec2(width, height), palette::INK.faded(opacity));
        for row in (0..FEATHER as i32).map(|row| row as f32) {
            let shade = palette::INK.faded(opacity * (1.0 - row / FEATHER).powi(2));
            fill(batch, vec2(left, height + row), vec2(width, 1.0), shade);
        }
    }
}

fn draw_notes(body: Body, view: StageContext, batch: &mut Batch) {
    let art = view.base.art;
    let march = view.march;
    let first = view.travelled as i32 - 2;
    for step in (first..first + march.options.warning.0 as i32 + 5).rev() {
        let Some(note) = march.cue(step, body) else { continue };
        let (color, opacity) = match note.verdict {
            None => (palette::BODIES[body], 1.0),
            Some(CueVerdict::Missed) => (palette::ASH, ramp(view.travelled - step as f32, 0.65, 0.45)),
            Some(_) => continue,
        };
        let at = vec2(column(view, step), row(body));
        // A wide hazard's notes are tied, since one hold plays them all.
        if march.cue(step - 1, body).is_some_and(|before| before.hazard == note.hazard) {
            let from = column(view, step - 1).max(RINGS).min(at.x);
            fill(batch, vec2(from, at.y - 2.0), vec2(at.x - from, 4.0), color.faded(0.7 * opacity));
        }
        let (up, lettering) =
            if note.dodge == Dodge::Hop { (1.0, palette::INK) } else { (-1.0, palette::MARBLE) };
        let layers = [
            palette::INK,
            color,
            if note.dodge == Dodge::Hop { color.mix(palette::MARBLE, 0.35) } else { palette::INK },
        ];
        for (&frame, tint) in art.cues.arrow.iter().zip(layers) {
            batch.push(Sprite::new(frame, at).scale(FINE * vec2(1.0, up)).tint(tint.faded(opacity)));
        }
        if let Some(key) = key_for(view.base.game, body, note.dodge) {
            // A long name is set smaller, to stay inside its arrow.
            let size = ((8.0 / art.font.width(key)).min(1.0) * ZOOM).floor().max(1.0) / ZOOM;
            let style = TextStyle::new(lettering.faded(opacity)).align(Align::Centre).scale(size);
            art.font.draw(batch, key, at + vec2(0.0, up * 0.5 - 3.5 * size), style);
        }
    }
}

fn row(body: Body) -> f32 {
    TOP + LANE * (place_in_file(body) as f32 + 0.5)
}

fn column(view: StageContext, step: i32) -> f32 {
    RINGS + (step as f32 - view.travelled) * TRACK / view.march.options.warning.0 as f32
}
