//! The moves of a parade: one for each arrow, and one for a jump.

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Trio;
use strum::VariantArray;

use super::{ARMS, BodyPuppet, Pose, PuppetMotion};

/// The turns that make each body's arms hang straight, since each was drawn with hers bent differently.
const HANGING: Trio<[f32; 4]> = Trio([[-32., 64., 30., 100.], [-20., -26., 10., 92.], [-11., 12., 12., 10.]]);

/// The first four are in the order of the lanes.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum DanceMove {
    Left,
    Down,
    Up,
    Right,
    Jump,
}

impl DanceMove {
    pub fn of_lane(lane: usize) -> Self {
        Self::VARIANTS[lane % Self::Jump as usize]
    }

    /// Returns how many pixels it takes her off the floor.
    pub fn lift(self) -> f32 {
        match self {
            Self::Up => 42.0,
            Self::Jump => 80.0,
            Self::Left | Self::Down | Self::Right => 0.0,
        }
    }

    /// Its arms are measured from hanging straight.
    #[rustfmt::skip]
    fn pose(self) -> Pose {
        match self {
            Self::Left => Pose(vec2(-12.0, 12.0), [-2., -10., -8., 12., 124., 0., -40., -100., 2., 42., -42., -30., 6., 34.]),
            Self::Down => Pose(vec2(-6.0, 50.0), [0., 10., -4., -8., 58., 60., -78., -60., -50., 113., -63., -64., 113., -49.]),
            Self::Up => Pose(Vec2::ZERO, [0., -4., -10., 14., 128., 24., -124., -24., 8., 44., 35., -26., 70., 35.]),
            Self::Right => Pose(vec2(6.0, 2.0), [-6., -8., 6., 8., 62., -70., -104., 0., 10., 8., -12., -80., 14., 30.]),
            Self::Jump => Pose(Vec2::ZERO, [0., -2., -6., 20., 116., 0., -114., 0., 40., 16., 35., -52., 14., 45.]),
        }
    }
}

impl BodyPuppet {
    /// Poses her as `motion` says, and then moves her toward each [`DanceMove`] by its weight.
    pub fn dance(&mut self, motion: PuppetMotion, weights: [f32; DanceMove::VARIANTS.len()]) {
        self.pose(motion);
        let mut pose = Pose(
            self.puppet[self.joints[0]].offset,
            std::array::from_fn(|joint| self.puppet[self.joints[joint]].rotation.to_degrees()),
        );
        let mut total = (1.0 - weights.iter().sum::<f32>()).max(f32::EPSILON);
        for (dance_move, weight) in DanceMove::VARIANTS.iter().zip(weights) {
            let mut goal = dance_move.pose();
            for (turn, hanging) in goal.1[ARMS..].iter_mut().zip(HANGING[self.body]) {
                *turn += hanging;
            }
            total += weight;
            pose = pose.toward(goal, weight / total);
        }
        self.puppet[self.joints[0]].offset = pose.0;
        for (&joint, degrees) in self.joints.iter().zip(pose.1) {
            self.puppet[joint].rotation = degrees.to_radians();
        }
    }
}
