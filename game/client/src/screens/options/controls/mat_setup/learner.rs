//! Works out which contact is which panel, from steps that overlap, repeat and close several contacts.

use hecatia_engine::input::{Contact, Key, PadButton};
use hecatia_sim::units::{Micros, RuleOptions};

use crate::input::{JUMP_WINDOW, Pad};

/// Contacts that close this near together are under one foot.
pub const ONE_FOOT: Micros = Micros::from_millis(30);
/// An adapter may send an arrow's button and its hat in separate reports, this far apart.
const ONE_FOOT_TWICE: Micros = Micros::from_millis(60);

/// What a panel sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sensor {
    Contact(Contact),
    Key(Key),
}

impl Sensor {
    fn is_axis(self) -> bool {
        matches!(self, Self::Contact(contact) if contact.is_axis())
    }
}

#[derive(Debug, Default)]
pub struct Learner {
    /// In the order of [`Pad::LEARNED`].
    pub learned: Vec<Sensor>,
    /// The panel that the last step was on, if it was already known.
    pub repeated: Option<PadButton>,
    /// She has jumped on two arrows, which says that there are no more panels.
    pub has_jumped: bool,
    /// The closed sensors and when they closed, oldest first. Each counts as a step when it opens, unless a
    /// later one has opened first. Then she is standing on it.
    feet: Vec<(Sensor, Micros)>,
    /// What she stood on between arrows. Coming back to it is not a step on Select.
    centres: Vec<Sensor>,
    /// An arrow was both a button and an axis. The axes are then a hat, which loses opposite arrows.
    ignores_axes: bool,
}

impl Learner {
    pub fn asks(&self) -> Option<PadButton> {
        Pad::LEARNED.get(self.learned.len()).copied()
    }

    pub fn has_arrows(&self) -> bool {
        self.learned.len() >= Pad::ARROWS
    }

    pub fn has_begun(&self) -> bool {
        !self.learned.is_empty() || !self.feet.is_empty()
    }

    pub fn land(&mut self, sensor: Sensor, time: Micros, options: RuleOptions) {
        if sensor.is_axis() && self.ignores_axes
            || self.has_arrows() && self.centres.contains(&sensor) && !self.is_arrow(sensor)
        {
            return;
        }
        if let Some(&(other, landed)) = self.feet.last() {
            let gap = options.to_wall_time(time - landed);
            if self.is_arrow(sensor) && self.is_arrow(other) {
                self.has_jumped |= self.has_arrows() && gap <= JUMP_WINDOW;
            } else if sensor.is_axis() != other.is_axis() && gap < ONE_FOOT_TWICE && !self.has_arrows() {
                self.ignores_axes = true;
                self.feet.retain(|foot| !foot.0.is_axis());
                if sensor.is_axis() {
                    return;
                }
            } else if gap < ONE_FOOT && self.is_arrow(other) {
                return;
            } else if gap < ONE_FOOT {
                self.feet.pop();
            }
        }
        self.feet.push((sensor, time));
    }

    pub fn lift(&mut self, sensor: Sensor) {
        let Some(foot) = self.feet.iter().position(|foot| foot.0 == sensor) else { return };
        if !self.has_arrows() {
            self.centres.extend(self.feet[..foot].iter().map(|foot| foot.0));
        }
        self.feet.drain(..=foot);
        self.repeated = self.learned.iter().position(|&known| known == sensor).map(|at| Pad::LEARNED[at]);
        if self.repeated.is_none() && !self.has_jumped {
            self.learned.push(sensor);
        }
    }

    /// Returns each sensor with its panel. A lone extra button is more use as Start.
    pub fn layout(&self) -> impl Iterator<Item = (Sensor, PadButton)> {
        let mut panels = Pad::LEARNED;
        if self.learned.len() == Pad::ARROWS + 1 {
            panels[Pad::ARROWS] = PadButton::Start;
        }
        self.learned.iter().copied().zip(panels)
    }

    fn is_arrow(&self, sensor: Sensor) -> bool {
        self.learned.iter().take(Pad::ARROWS).any(|&known| known == sensor)
    }
}
