//! Decides which ends of a pad's axes are down.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::contact::{End, Place};
use super::signal::{Along, Hand, RawAxis, Role};
use super::{Contact, PadButton};

/// A contact closes past the first and opens below the second, so that it cannot flutter.
#[derive(Clone, Copy)]
struct Hysteresis(f32, f32);

impl Hysteresis {
    fn is_past(self, amount: f32, was_down: bool) -> bool {
        amount > if was_down { self.1 } else { self.0 }
    }
}

/// How far a stick leans from its centre.
const LEAN: Hysteresis = Hysteresis(0.55, 0.35);
/// The part of that lean that is along one axis: 33° and 24° from the other axis. So each
/// direction alone has 66° of the circle, and each diagonal 24°.
const SHARE: Hysteresis = Hysteresis(0.54, 0.4);
/// How far a trigger is pulled.
const PULL: Hysteresis = Hysteresis(0.4, 0.25);

/// The part of a stick's lean that is read as 0 to 1. Worn sticks neither rest at the centre nor reach the rim.
const STICK_TRAVEL: Range<f32> = 0.2..0.95;
const TRIGGER_TRAVEL: Range<f32> = 0.08..0.98;

/// 127 and 128 of 255, in each of the ways that gilrs scales them.
const REST: Range<f32> = -0.006..0.001;
const BOTH: Range<f32> = 0.003..0.009;

/// How far a pad's layout trusts its axes to be arrows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Sticks,
    /// They are arrows if they jump from end to end.
    Undecided,
    Arrows,
}

pub struct Change {
    pub contact: Contact,
    pub meaning: Option<PadButton>,
    pub is_down: bool,
    /// A switch can bounce, where a potentiometer has its hysteresis.
    pub is_switch: bool,
}

struct Axis {
    raw: RawAxis,
    is_down: [bool; 2],
    rests_at_127: bool,
    has_hit_an_end: bool,
    is_analogue: bool,
    is_settled: bool,
}

pub struct Axes(Vec<Axis>);

impl Axes {
    pub fn new(first_values: &[(u32, f32)]) -> Self {
        let mut axes = Self(Vec::with_capacity(16));
        for &(code, _) in first_values.iter().filter(|(_, value)| REST.contains(value)) {
            axes.set(RawAxis { code, role: Role::Unknown, value: 0.0 }, Reading::Undecided);
        }
        axes
    }

    pub fn set(&mut self, raw: RawAxis, reading: Reading) {
        let index = self.0.iter().position(|axis| axis.raw.code == raw.code).unwrap_or_else(|| {
            let is_down = [false; 2];
            self.0.push(Axis {
                raw,
                is_down,
                rests_at_127: false,
                has_hit_an_end: false,
                is_analogue: false,
                is_settled: false,
            });
            self.0.len() - 1
        });
        let axis = &mut self.0[index];
        axis.raw = raw;
        axis.is_settled = false;
        match raw.value {
            value if REST.contains(&value) => axis.rests_at_127 = true,
            // 128 before any end may be where it rests.
            value if BOTH.contains(&value) => {
                axis.rests_at_127 &= axis.has_hit_an_end || reading == Reading::Arrows
            }
            value if value.abs() > 0.99 => axis.has_hit_an_end = true,
            _ => axis.is_analogue = true,
        }
    }

    /// The dead zone is round, so that it changes how far a stick leans and never which way.
    pub fn stick(&self, hand: Hand) -> Vec2 {
        let along = |along| self.value(Role::Stick(hand, along)).unwrap_or(0.0);
        let lean = vec2(along(Along::X), along(Along::Y));
        lean.normalize_or_zero() * share_of(STICK_TRAVEL, lean.length())
    }

    pub fn trigger(&self, hand: Hand) -> Option<f32> {
        self.value(Role::Trigger(hand.trigger())).map(|value| share_of(TRIGGER_TRAVEL, (value + 1.0) / 2.0))
    }

    fn value(&self, role: Role) -> Option<f32> {
        self.0.iter().find(|axis| axis.raw.role == role).map(|axis| axis.raw.value)
    }

    /// Returns whether the axis has a value that has not been judged yet.
    pub fn is_unsettled(&self, code: u32) -> bool {
        self.0.iter().any(|axis| axis.raw.code == code && !axis.is_settled)
    }

    /// Judges the axes. Call it when every axis of one report is set, so that a stick is judged by both of its axes.
    pub fn settle(&mut self, reading: Reading, mut report: impl FnMut(Change)) {
        for axis in &mut self.0 {
            axis.is_settled = true;
        }
        // Releases come first: a flick from left to right is never both.
        for is_down in [false, true] {
            for index in 0..self.0.len() {
                for end in [End::Low, End::High] {
                    let axis = &self.0[index];
                    if axis.is_down[end as usize] != is_down && self.judge(axis, end, reading) == is_down {
                        report(Change {
                            contact: Contact(Place::Axis(axis.raw.code, end)),
                            meaning: meaning(axis.raw.role, end),
                            is_down,
                            is_switch: !axis.is_analogue,
                        });
                        self.0[index].is_down[end as usize] = is_down;
                    }
                }
            }
        }
    }

    fn judge(&self, axis: &Axis, end: End, reading: Reading) -> bool {
        let RawAxis { role, value, .. } = axis.raw;
        let was_down = axis.is_down[end as usize];
        let toward = if end == End::Low { -value } else { value };
        match (role, reading) {
            (Role::Trigger(_), _) => end == End::High && PULL.is_past((value + 1.0) / 2.0, was_down),
            (Role::Stick(hand, along), Reading::Sticks) => {
                let across = Role::Stick(hand, if along == Along::X { Along::Y } else { Along::X });
                let other = self.0.iter().find(|other| other.raw.role == across);
                let lean = value.hypot(other.map_or(0.0, |other| other.raw.value));
                LEAN.is_past(lean, was_down) && SHARE.is_past(toward / lean, was_down)
            }
            (_, Reading::Sticks) => LEAN.is_past(toward, was_down),
            _ => {
                LEAN.is_past(toward, was_down)
                    || BOTH.contains(&value) && axis.rests_at_127 && !axis.is_analogue
            }
        }
    }
}

fn share_of(travel: Range<f32>, amount: f32) -> f32 {
    ((amount - travel.start) / (travel.end - travel.start)).clamp(0.0, 1.0)
}

fn meaning(role: Role, end: End) -> Option<PadButton> {
    use PadButton::*;
    let (ends, along) = match role {
        Role::DPad(along) => ([[Left, Right], [Up, Down]], along),
        Role::Stick(Hand::Left, along) => {
            ([[LeftStickLeft, LeftStickRight], [LeftStickUp, LeftStickDown]], along)
        }
        Role::Stick(Hand::Right, along) => {
            ([[RightStickLeft, RightStickRight], [RightStickUp, RightStickDown]], along)
        }
        Role::Trigger(button) => return Some(button),
        Role::Unknown => return None,
    };
    Some(ends[along as usize][end as usize])
}
