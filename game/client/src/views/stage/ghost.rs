//! Draws a ghost's three bodies, along the wall and behind every hazard.

use std::f32::consts::PI;

use hecatia_engine::Vec2;
use hecatia_engine::draw::stage::{Depth, Placement, Stage};
use hecatia_sim::hallway::{Dodge, place_in_file};
use hecatia_sim::units::{Body, Direction};

use super::context::StageContext;
use super::pose::{PuppetFace, PuppetMotion};
use super::theme::ThemeArt;
use crate::race::Stance;
use crate::views::race::GHOST_TINT;

const SIZE: f32 = 0.82;
const HOP_HEIGHT: f32 = 80.0;
/// They walk this many steps to one side of the file, so that a level ghost shows between her bodies.
const ASIDE: f32 = 0.5;
const BLEACH: f32 = 0.4;
const OPACITY: f32 = 0.48;

pub fn draw(view: StageContext, theme: &mut ThemeArt, stage: &mut Stage) {
    let run = view.base.game.run;
    let in_sight = run.race.as_ref().and_then(|race| race.ghost_in_sight(&run.session, view.now()));
    let Some((track, ghost, beat)) = in_sight else { return };
    let Stance::March { step, heading } = ghost.stance else { return };
    let step_in = |stance| match stance {
        Stance::March { step: then, heading: way } if way == heading => then as f32,
        _ => step as f32,
    };
    let steps = track.around(beat, ghost).map(|(stance, weight)| (step_in(stance), weight));
    let travelled: f32 = steps.clone().map(|(then, weight)| then * weight).sum();
    let is_walking = steps.clone().any(|(then, _)| then != step as f32);
    let phase = beat.fract() as f32;
    for body in Body::ALL.into_iter().filter(|&body| ghost.is_standing[body]) {
        let amount_of =
            |dodge| if track.dodges(beat)[body] == Some(dodge) { (phase * PI).sin() } else { 0.0 };
        let hop = amount_of(Dodge::Hop);
        let hero = &mut theme.heroes[body];
        hero.pose(PuppetMotion {
            beat: view.base.clock.cycle(1.0),
            stride: travelled + place_in_file(body) as f32 / 2.0,
            jog: f32::from(u8::from(is_walking)),
            hop,
            rise: (phase * PI).cos(),
            duck: (2.0 * amount_of(Dodge::Duck)).min(1.0),
            recoil: 0.0,
            cast: 0.0,
            face: PuppetFace::Plain,
        });
        let along = travelled - place_in_file(body) as f32 + ASIDE;
        let is_leftward = heading != Direction::Right;
        let from_the_left = if is_leftward { view.march.course.steps() as f32 - along } else { along };
        let at = view.floor_at(from_the_left, Depth::CURIOS) - Vec2::Y * hop * HOP_HEIGHT;
        let placement = Placement::at(at).scale(Vec2::splat(SIZE)).mirrored(is_leftward);
        stage.push_puppet(&hero.puppet, placement.flash(BLEACH).tint(GHOST_TINT.faded(OPACITY)).unlit());
    }
}
