//! What the keys of each control scheme mean in the side view.

use super::Dodge;
use crate::content::rules::HallwayRules;
use crate::rhythm::{CHORD_WINDOW, Control};
use crate::units::{Beats, Body, Direction, Micros, RuleOptions};

/// How the scheme and the settings bend the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HallwayOptions {
    /// Every Up and Down is the leader's, and the others copy her.
    pub follows_leader: bool,
    /// The march waits at each hazard.
    pub is_free: bool,
    /// How far ahead cues show.
    pub warning: Beats,
    /// Keys this close are one moment, and a press this close to its beat is perfect.
    pub(super) moment: Micros,
}

impl HallwayOptions {
    pub fn new(options: RuleOptions, rules: &HallwayRules) -> Self {
        Self {
            follows_leader: options.follows_leader,
            is_free: options.is_free,
            warning: if options.is_assisted { rules.assisted_warning } else { rules.warning },
            moment: options.to_song_time(CHORD_WINDOW),
        }
    }
}

/// A body's dodge, as the keys ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DodgeRequest {
    pub dodge: Dodge,
    /// When its arrow went down.
    pub since: Micros,
    /// A dancer's press counts once, however long she rests on it.
    pub once: bool,
}

/// The controls that are down, oldest first, each with its moment.
#[derive(Debug)]
pub(super) struct HeldControls(Vec<(Control, Micros)>);

impl HeldControls {
    pub fn new() -> Self {
        Self(Vec::with_capacity(48))
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.0.iter().any(|&(held, _)| held == control)
    }

    pub fn press(&mut self, control: Control, moment: Micros) {
        self.0.push((control, moment));
    }

    /// Releases `control`, and returns the moment when it went down.
    pub fn release(&mut self, control: Control) -> Option<Micros> {
        self.0.iter().position(|&(held, _)| held == control).map(|index| self.0.remove(index).1)
    }

    pub fn pressed_at(&self, moment: Micros) -> impl Iterator<Item = Control> {
        self.0.iter().filter(move |&&(_, since)| since == moment).map(|&(control, _)| control)
    }

    pub fn holds(&self, direction: Direction) -> bool {
        self.0.iter().any(|&(control, _)| arrow_of(control) == Some(direction))
    }

    /// Returns the newest Up or Down that applies to `body`.
    pub fn request(&self, body: Body, options: HallwayOptions) -> Option<DodgeRequest> {
        self.0.iter().rev().find_map(|&(control, since)| {
            let dodge = match arrow_of(control)? {
                Direction::Up => Dodge::Hop,
                Direction::Down => Dodge::Duck,
                Direction::Left | Direction::Right => return None,
            };
            let is_hers = match control {
                _ if options.follows_leader => body == Body::Moon,
                Control::Own { body: owner, .. } => owner == body,
                _ => self.is_down(Control::Body(body)),
            };
            is_hers.then_some(DodgeRequest {
                dodge,
                since,
                once: matches!(control, Control::Own { once: true, .. }),
            })
        })
    }
}

pub(super) fn arrow_of(control: Control) -> Option<Direction> {
    match control {
        Control::Direction(direction) | Control::Own { direction, .. } => Some(direction),
        _ => None,
    }
}
