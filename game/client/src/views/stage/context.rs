//! Converts the march's steps and beats to places on the stage.

use hecatia_engine::Vec2;
use hecatia_engine::draw::stage::{Depth, Pinhole, Placement, Set};
use hecatia_sim::hallway::{Hazard, March, place_in_file};
use hecatia_sim::units::{Body, Direction, Trio};

use crate::views::context::DrawContext;
use crate::views::context::is_steady;
use crate::views::space::FrameBeatTime;

/// The length of a step along the wall, in the wall's pixels.
pub const STEP: f32 = 133.0;
const SIDE_STRIP: f32 = 68.0;
/// The camera faces this many steps ahead of Moon, which shows Hell and four steps to come.
const LOOK_AHEAD: f32 = 0.9;
/// Within this many pixels of either end, the camera slows to a stop.
const EASING: f32 = 110.0;
/// How fast a figure closes on where she should be, in e-folds a beat.
const CATCH_UP: f32 = 9.0;

/// Follows the march smoothly. A late halt eases back, and a turn is a scramble to change places.
#[derive(Default)]
pub struct MarchTracker {
    /// The steps that the leader has walked.
    travelled: f32,
    /// The leader's speed, in steps a beat.
    pace: f32,
    /// Each body's distance from the left end, in steps.
    places: Trio<f32>,
    aim: f32,
}

impl MarchTracker {
    pub fn at(march: &March, clock: FrameBeatTime) -> Self {
        let (travelled, pace) = progress(march, clock);
        let place = |behind: f32| from_the_left(march, travelled - behind);
        Self {
            travelled,
            pace,
            places: Trio::from_fn(|body| place(place_in_file(body) as f32)),
            aim: place(-LOOK_AHEAD),
        }
    }

    pub fn follow(&mut self, march: &March, clock: FrameBeatTime, elapsed: f32) {
        let goal = Self::at(march, clock);
        let kept = (-CATCH_UP * elapsed).exp();
        let close = |shown: f32, goal: f32, pace: f32| goal + (shown + pace * elapsed - goal) * kept;
        let rightward = goal.pace * facing(march);
        *self = Self {
            travelled: close(self.travelled, goal.travelled, goal.pace),
            pace: close(self.pace, goal.pace, 0.0),
            places: Trio::from_fn(|body| close(self.places[body], goal.places[body], rightward)),
            aim: close(self.aim, goal.aim, rightward),
        };
    }
}

/// Returns how far along a hallway the leader is when the camera faces `x`.
pub fn step_seen_from(x: f32) -> f32 {
    ((x - SIDE_STRIP) / STEP - LOOK_AHEAD).clamp(3.0, 28.0)
}

/// Returns the leader's steps so far, and her pace.
fn progress(march: &March, clock: FrameBeatTime) -> (f32, f32) {
    let phase = (clock.room - march.beat.0 as f64) as f32;
    let pace =
        if phase < 0.0 { march.strides.0 } else { march.strides.1 * i32::from(march.is_under_way()) } as f32;
    (march.step as f32 + phase * pace, pace)
}

fn facing(march: &March) -> f32 {
    march.heading.offset().x as f32
}

fn from_the_left(march: &March, steps: f32) -> f32 {
    if march.heading == Direction::Right { steps } else { march.course.steps() as f32 - steps }
}

/// What every part of the side view draws from.
#[derive(Clone, Copy)]
pub struct StageContext<'a> {
    pub base: DrawContext<'a>,
    pub march: &'a March,
    pub camera: Pinhole,
    /// The steps that the leader has walked. Hazards are timed by this, so a halt stops them too.
    pub travelled: f32,
    pub pace: f32,
    /// Each body's distance from the left end, in steps.
    pub places: Trio<f32>,
    /// 1 for right and −1 for left.
    pub facing: f32,
}

impl<'a> StageContext<'a> {
    pub fn new(context: DrawContext<'a>, march: &'a March, tracker: &MarchTracker, set: &Set) -> Self {
        // The mean of a clamp over a window is a clamp with rounded corners.
        let aim = SIDE_STRIP + tracker.aim * STEP;
        let eased = (-8..=8).map(|tap| set.clamp(aim + tap as f32 / 8.0 * EASING)).sum::<f32>() / 17.0;
        let &MarchTracker { travelled, pace, places, .. } = tracker;
        Self {
            base: context,
            march,
            camera: Pinhole::at(eased),
            travelled,
            pace,
            places,
            facing: facing(march),
        }
    }

    /// Returns the floor at `steps` from the left end, where the avatars walk.
    pub fn floor(self, steps: f32) -> Vec2 {
        self.floor_at(steps, Depth::AVATARS)
    }

    pub fn floor_at(self, steps: f32, depth: Depth) -> Vec2 {
        self.camera.project(SIDE_STRIP + steps * STEP, depth)
    }

    pub fn above(self, steps: f32, height: f32) -> Placement {
        Placement::at(self.floor(steps) - Vec2::Y * height)
    }

    pub fn feet(self, body: Body) -> Vec2 {
        self.floor(self.places[body])
    }

    /// Rises to 1 over the two beats before `hazard` goes off. It waits for the one before it to be over, so
    /// that the stage never says "hop" and "duck" at once.
    pub fn warning(self, hazard: Hazard) -> f32 {
        let earlier = self
            .march
            .course
            .hazards
            .iter()
            .filter(|other| other.step < hazard.step && other.dodge != hazard.dodge);
        let begins =
            earlier.map(|other| other.last_step() as f32 + 0.55).fold(hazard.step as f32 - 2.5, f32::max);
        ramp(self.travelled, begins, (begins + 1.0).min(hazard.step as f32))
    }

    /// Returns the room's beat.
    pub fn now(self) -> f64 {
        self.base.clock.room
    }

    pub fn since(self, then: f64) -> f32 {
        (self.now() - then) as f32
    }

    pub fn is_calm(self) -> bool {
        self.base.game.profile.settings.calm
    }

    pub fn is_steady(self) -> bool {
        is_steady(self.base.game)
    }
}

/// Returns 0 up to `from`, 1 from `to`, and a smooth rise between.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
