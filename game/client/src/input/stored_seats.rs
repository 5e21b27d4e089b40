//! Co-op's seats as the settings keep them, by the model of each pad.

use hecatia_sim::units::Trio;
use serde::{Deserialize, Serialize};

use super::{CoOpSeat, Device, DirectionButtonGroup, Input};
use crate::profile::settings::BoundedSetting;

/// The pad's model, or nothing for the keyboard; how many pads of that model come before it; and which of its groups of
/// four directions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredSeat(String, usize, BoundedSetting<0, { DirectionButtonGroup::ALL.len() as i64 - 1 }>);

impl Input {
    pub fn store_seats(&self, seats: Trio<CoOpSeat>) -> [StoredSeat; 3] {
        seats.0.map(|CoOpSeat { device, cluster }| {
            let model = self.model_of(device);
            let twins_before = self.devices_like(model).position(|it| it == device).unwrap_or(0);
            StoredSeat(model.to_owned(), twins_before, BoundedSetting::clamped(cluster.0 as i64))
        })
    }

    /// Returns the seats, if every one of their devices is there.
    pub fn find_seats(&self, stored: &[StoredSeat; 3]) -> Option<Trio<CoOpSeat>> {
        let [hell, earth, moon] = stored.each_ref().map(|StoredSeat(model, twins_before, group)| {
            let device = self.devices_like(model).nth(*twins_before)?;
            Some(CoOpSeat { device, cluster: DirectionButtonGroup(group.get() as usize) })
        });
        Some(Trio([hell?, earth?, moon?]))
    }

    fn model_of(&self, device: Device) -> &str {
        self.devices.pad(device).map_or("", |pad| &pad.info.model)
    }

    fn devices_like(&self, model: &str) -> impl Iterator<Item = Device> {
        self.devices.connected().filter(move |&device| self.model_of(device) == model)
    }
}

#[cfg(test)]
mod tests {
    use hecatia_engine::input::{Family, PadId, PadInfo, PadKind};

    use super::*;
    use crate::input::Scheme;
    use crate::profile::settings::Settings;
    use crate::testing::game;

    #[test]
    fn seats_come_back_with_their_pads_until_co_op_is_ended() {
        let pad = || PadInfo::new("Pad", "045e:028e", PadKind::Gamepad(Family::Xbox));
        let seats = |[first, second]: [PadId; 2]| {
            let devices = [Device::Pad(second), Device::Keyboard, Device::Pad(first)];
            Trio(devices.map(|device| CoOpSeat { device, cluster: DirectionButtonGroup(1) }))
        };
        let (ids, later_ids) = ([0, 1].map(PadId::new), [5, 7].map(PadId::new));
        let mut first = game("1.2.3", 120);
        for id in ids {
            first.plug(id, pad());
        }
        first.context().begin_co_op(seats(ids));

        let stored = Settings::parse(&first.profile.settings.to_text().unwrap()).unwrap();
        let mut later = game("1.2.3", 120).with_settings(stored.clone());
        for (id, seated) in later_ids.into_iter().zip([None, Some(seats(later_ids))]) {
            later.plug(id, pad());
            assert_eq!(later.input.steering.seats, seated);
        }
        later.context().use_scheme(Scheme::Chord);
        later.apply_settings();
        assert_eq!(later.input.steering.seats, None);
        assert_eq!(stored.changed_as(&stored, &later.profile.settings).co_op, None);
    }
}
