//! Poses a hero's puppet: she stands, jogs, hops, ducks and recoils, in any mixture.

mod dance;

use std::f32::consts::{PI, TAU};

use hecatia_data::Files;
use hecatia_engine::draw::stage::{Part, Puppet};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Trio};

use super::puppets::PuppetFiles;
use crate::Error;
use crate::profile::Outfit;
use crate::views::rig::Rig;
pub use dance::DanceMove;

/// The length from hip to ankle. The knee is half way.
const LEG: f32 = 102.0;
/// A foot is down for this share of a stride, which is one step of the march and two footfalls.
const STANCE: f32 = 0.42;
/// How far a foot travels while it is down, so that it does not slide.
const REACH: f32 = STANCE * 162.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PuppetFace {
    Plain,
    Hurt,
    Joy,
}

/// What a hero is doing. Each amount is from 0 to 1.
#[derive(Clone, Copy)]
pub struct PuppetMotion {
    /// How far through the beat, and through her stride.
    pub beat: f32,
    pub stride: f32,
    pub jog: f32,
    pub hop: f32,
    /// From 1 as she leaves the ground to −1 as she lands.
    pub rise: f32,
    pub duck: f32,
    pub recoil: f32,
    pub cast: f32,
    pub face: PuppetFace,
}

/// The parts that a [`Pose`] turns, in its order. `front` is the side nearer the camera.
#[rustfmt::skip]
const JOINTS: [&str; 14] = [
    "hips", "torso", "head", "hair-back",
    "arm-front", "forearm-front", "arm-back", "forearm-back",
    "thigh-front", "shin-front", "foot-front", "thigh-back", "shin-back", "foot-back",
];
const ARMS: usize = 4;
const LEGS: usize = 8;

/// Where the hips are moved to, and each joint's turn in degrees clockwise.
#[derive(Clone, Copy)]
struct Pose(Vec2, [f32; JOINTS.len()]);

const HOP: Pose =
    Pose(Vec2::ZERO, [-4., 10., -8., 16., 50., -24., -42., 10., -14., 104., 30., -68., 112., 22.]);
const DUCK: Pose =
    Pose(vec2(-32.0, 68.0), [14., 52., -36., -4., 24., -30., -60., 0., 24., 58., 50., -102., 126., -38.]);
const RECOIL: Pose =
    Pose(vec2(-12.0, 4.0), [-6., -15., -12., -10., -32., -96., -38., -20., 14., 14., -22., -26., 20., 4.]);
/// The far arm and forearm, held straight out. The angles differ because each body's arm was drawn bent differently.
const CAST: Trio<[f32; 2]> = Trio([[-62., 100.], [-74., 92.], [-82., 10.]]);

impl Pose {
    fn toward(self, other: Self, share: f32) -> Self {
        Self(
            self.0.lerp(other.0, share),
            std::array::from_fn(|at| self.1[at] + (other.1[at] - self.1[at]) * share),
        )
    }
}

pub struct BodyPuppet {
    pub puppet: Puppet,
    pub head: Part,
    body: Body,
    joints: Vec<Part>,
    planet: Part,
    /// By [`PuppetFace`].
    faces: [Part; 3],
}

impl BodyPuppet {
    pub fn load(files: &Files, body: Body, outfit: Outfit) -> Result<Self, Error> {
        let dressed = (outfit != Outfit::Usual).then(|| Rig::dressed(files, body, outfit)?.to_puppet());
        let files = PuppetFiles::shared(files, body.name());
        let puppet = dressed.unwrap_or_else(|| files.load())?;
        let part = |name| files.part(&puppet, name);
        Ok(Self {
            head: part("head")?,
            joints: JOINTS.into_iter().map(part).collect::<Result<_, _>>()?,
            planet: part("planet")?,
            faces: [part("face")?, part("face-hurt")?, part("face-joy")?],
            puppet,
            body,
        })
    }

    pub fn pose(&mut self, motion: PuppetMotion) {
        let PuppetMotion { beat, hop, rise, duck, recoil, cast, face, .. } = motion;
        let mut pose =
            upright_pose(motion).toward(HOP, (hop * 1.3).min(1.0)).toward(DUCK, duck).toward(RECOIL, recoil);
        for (turn, held_out) in pose.1[ARMS + 2..].iter_mut().zip(CAST[self.body]) {
            *turn += (held_out - *turn) * cast;
        }
        pose.1[3] -= 14.0 * hop * rise;

        self.puppet[self.joints[0]].offset = pose.0;
        for (&joint, degrees) in self.joints.iter().zip(pose.1) {
            self.puppet[joint].rotation = degrees.to_radians();
        }
        self.puppet[self.planet].offset = Vec2::Y * (3.0 * dip(beat - 0.15) - 7.0 * hop * (1.0 - rise));
        for (index, &part) in self.faces.iter().enumerate() {
            self.puppet[part].is_visible = index == face as usize;
        }
    }
}

/// Returns how far a hero sinks into each beat before she springs out of it.
fn dip(beat: f32) -> f32 {
    let phase = (beat + 0.1).rem_euclid(1.0);
    (1.0 - phase).powi(2) * (phase * 10.0).min(1.0) * 1.25
}

/// Returns the pose for standing or jogging. The legs are solved from the feet, which therefore stay on the floor.
fn upright_pose(PuppetMotion { beat, stride, jog, .. }: PuppetMotion) -> Pose {
    let bounce = 6.0 + 3.5 * ((stride - STANCE / 2.0) * 2.0 * TAU).cos() + 3.0 * dip(beat);
    let hips = Vec2::Y * ((0.8 + 3.5 * dip(beat)) * (1.0 - jog) + bounce * jog);
    let mut turns = [0.0; JOINTS.len()];
    // Her head and hair follow a little later.
    turns[1..ARMS].copy_from_slice(&[
        8.0 * jog - 2.0,
        2.0 - 6.0 * jog + 3.0 * dip(beat - 0.08),
        6.0 * jog + 3.0 * dip(beat - 0.2),
    ]);
    for (index, side) in [1.0, -1.0].into_iter().enumerate() {
        let cycle = (stride + index as f32 / 2.0).rem_euclid(1.0);
        let foot = (Vec2::X * -14.0 * side).lerp(footfall(cycle) + Vec2::X * 8.0 * side, jog);
        let (thigh, shin) = reach(foot + Vec2::Y * LEG - hips);
        let toe = -foot.y * (1.0 - foot.x / REACH * 2.0);
        turns[LEGS + 3 * index..][..3].copy_from_slice(&[thigh, shin, toe - thigh - shin]);
        let swing = 26.0 * jog * (cycle * TAU).cos() + 4.0 * side * dip(beat - 0.1);
        turns[ARMS + 2 * index..][..2].copy_from_slice(&[swing, -12.0 * jog * (1.0 + side)]);
    }
    Pose(hips, turns)
}

/// Returns where a foot is, from where it stands, `cycle` of the way through a stride.
fn footfall(cycle: f32) -> Vec2 {
    if cycle < STANCE {
        return Vec2::X * REACH * (0.5 - cycle / STANCE);
    }
    let swing = (cycle - STANCE) / (1.0 - STANCE);
    let across = -(swing * PI).cos() / 2.0 - 0.22 * (swing * TAU).sin();
    vec2(REACH * across, -30.0 * (swing.powf(0.75) * PI).sin())
}

/// Returns the turns of thigh and shin that put the ankle at `ankle` from the hip, with the knee forward.
fn reach(ankle: Vec2) -> (f32, f32) {
    let bend = (ankle.length() / LEG).min(1.0).acos();
    ((-ankle.x.atan2(ankle.y) - bend).to_degrees(), (2.0 * bend).to_degrees())
}
