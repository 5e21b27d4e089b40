//! A read-only borrow of the game, for drawing it and for listing a menu's rows.

use hecatia_engine::input::PadId;
use hecatia_sim::units::{Assists, Body, RuleOptions, Trio};

use crate::Assets;
use crate::input::{ButtonLabel, Device, Input, Scheme};
use crate::outbox::Outbox;
use crate::profile::Profile;
use crate::run::Run;
use crate::views::space::FrameBeatTime;
use crate::words::Words;

/// Borrows every owner but the stack of screens, and answers the questions that span several of them.
#[derive(Clone, Copy)]
pub struct GameState<'a> {
    pub assets: &'a Assets,
    pub run: &'a Run,
    pub input: &'a Input,
    pub profile: &'a Profile,
    pub outbox: &'a Outbox,
    /// The number of screens on the stack. Play goes on only while it is 0.
    pub open_screens: usize,
}

impl<'a> GameState<'a> {
    pub fn words(&self) -> &'a Words {
        &self.assets.words
    }

    /// Returns the song's beat as it is seen.
    pub fn beat(&self) -> f64 {
        FrameBeatTime::of(self).song
    }

    /// Returns the scheme of the device that last steered.
    pub fn scheme(&self) -> Scheme {
        self.scheme_of(self.input.steering_device)
    }

    pub fn scheme_of(&self, device: Device) -> Scheme {
        self.input.scheme_of(device, self.profile.settings.scheme)
    }

    /// Returns whether the next direction would steer `body`.
    pub fn is_chosen(&self, body: Body) -> bool {
        self.run.session.is_steered(body) || self.scheme().latches() && self.input.steering.selected[body]
    }

    /// Returns the label of the button that steers or selects `body`.
    pub fn body_key(&self, body: Body) -> ButtonLabel<'a> {
        self.input.body_key(body, self.profile.settings.scheme)
    }

    /// Returns the rule options that the settings and the devices in use ask for.
    pub fn rule_options(&self) -> RuleOptions {
        let settings = &self.profile.settings;
        let dancers = Trio::from_fn(|body| match self.input.steering.seats {
            Some(seats) => self.input.devices.is_mat(seats[body].device),
            None => self.scheme() == Scheme::DancePad,
        });
        RuleOptions {
            diagonals: settings.diagonals,
            half_steps: settings.half_steps,
            is_free: settings.free_mode,
            follows_leader: self.scheme().latches(),
            is_assisted: dancers.0.contains(&true),
            aims_herself: if settings.auto_aim { Trio([true; 3]) } else { dancers },
            assists: Assists {
                mercy: 100 - settings.damage_percent.get() as u8,
                has_no_hunger: !settings.hunger,
            },
            speed: self.run.song_speed,
        }
    }

    /// Returns the pads that should rumble on the beat.
    pub fn rumbling_pads(&self) -> impl Iterator<Item = PadId> + use<'a> {
        let input = self.input;
        let settings = &self.profile.settings;
        let is_wanted = settings.rumble && !settings.free_mode && self.open_screens == 0;
        let is_playing = move |device| match input.steering.seats {
            Some(_) => input.is_seated(device),
            None => device == input.last_device,
        };
        input
            .devices
            .connected_pads()
            .map(|pad| pad.id)
            .filter(move |&id| is_wanted && is_playing(Device::Pad(id)))
    }
}
