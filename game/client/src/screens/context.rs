//! What a screen may change while it handles input.

use std::fmt::Display;

use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Trio;
use strum::VariantArray;

use super::cycle;
use crate::input::{Action, CoOpSeat, Device, Input, Pad, PadSettings, Scheme, Steering};
use crate::outbox::{MenuSound, Outbox, WindowRequest};
use crate::profile::settings::Offset;
use crate::profile::{HudPage, Profile};
use crate::run::Run;
use crate::words::Words;
use crate::{Assets, GameState};

/// Borrows every owner but the stack of screens, which a screen changes by returning a [`Next`](super::Next).
pub struct Context<'a> {
    pub assets: &'a Assets,
    pub run: &'a mut Run,
    pub input: &'a mut Input,
    pub profile: &'a mut Profile,
    pub outbox: &'a mut Outbox,
    pub(crate) open_screens: usize,
}

impl<'a> Context<'a> {
    /// Borrows the same owners for reading.
    pub fn state(&self) -> GameState<'_> {
        let Self { assets, run, input, profile, outbox, open_screens } = self;
        GameState { assets, run, input, profile, outbox, open_screens: *open_screens }
    }

    pub fn words(&self) -> &'a Words {
        &self.assets.words
    }

    pub fn notify(&mut self, text: impl Display) {
        self.outbox.notify(text, self.run);
    }

    /// Tells the player why something cannot be done.
    pub fn refuse(&mut self, cause: impl Display) {
        self.outbox.chime(MenuSound::Refused);
        self.notify(cause);
    }

    /// Carries out `action` if it is one that works on every screen: the HUD's page, frame statistics or full screen.
    pub fn run_shortcut(&mut self, action: Option<Action>) {
        match action {
            Some(Action::Page) => self.turn_hud_page(),
            Some(Action::Stats) => self.profile.shows_frame_stats ^= true,
            Some(Action::Fullscreen) => self.profile.settings.fullscreen ^= true,
            _ => {}
        }
    }

    /// Gives the devices the bindings, layouts and seats in the settings.
    pub fn configure_devices(&mut self) {
        let settings = &self.profile.settings;
        if self.input.devices.configure(&settings.keyboard, &settings.pads) {
            // Its keys now mean something else, so their releases would never reach its panels.
            let mat = Device::Pad(Pad::KEY_MAT);
            self.input.down.retain(|&button| Device::of(button) != mat);
            self.input.steering.release_all();
            if self.input.devices.pad(mat).is_none() {
                self.input.unplug(mat);
            }
        }
        if self.input.steering.seats.is_none()
            && let Some(seats) = settings.co_op.as_ref().and_then(|stored| self.input.find_seats(stored))
        {
            self.begin_co_op(seats);
        }
    }

    /// Changes the settings of every pad that is the same model as `device`.
    pub fn change_pad(&mut self, device: Device, change: impl FnOnce(&mut PadSettings)) {
        if let Some(pad) = self.input.devices.pad(device) {
            let models = &mut self.profile.settings.pads;
            let settings = models.entry(pad.info.model.clone()).or_default();
            let before = settings.clone();
            change(settings);
            if before.layout != settings.layout || before.is_gamepad != settings.is_gamepad {
                let alike =
                    self.input.devices.connected_pads().filter(|other| other.info.model == pad.info.model);
                self.outbox.requests.extend(alike.map(|pad| WindowRequest::Layout(pad.id)));
            }
            models.retain(|_, settings| *settings != PadSettings::default());
        }
        self.configure_devices();
    }

    pub fn begin_co_op(&mut self, seats: Trio<CoOpSeat>) {
        self.profile.settings.co_op = Some(self.input.store_seats(seats));
        self.input.steering = Steering::default();
        self.input.steering.seats = Some(seats);
        self.notify(self.words().tr("Co-op is on. Choose a scheme to end it"));
    }

    /// Changes the scheme, which also ends co-op.
    pub fn use_scheme(&mut self, scheme: Scheme) {
        self.profile.settings.scheme = scheme;
        self.profile.settings.co_op = None;
        self.input.steering_device = self.input.last_device;
        self.input.steering = Steering::default();
    }

    /// Sets both lags, and forgets the accuracy of steps that were timed under the old ones.
    pub fn use_offsets(&mut self, audio: Offset, video: Offset) {
        self.profile.settings.audio_offset_ms = audio;
        self.profile.settings.video_offset_ms = video;
        self.run.session.accuracy = Default::default();
    }

    /// Gives the session a command, and sounds whether it was accepted.
    pub fn run_with_chime(&mut self, command: MenuCommand) {
        let is_accepted = self.run.session.run(command).is_ok();
        self.outbox.chime(if is_accepted { MenuSound::Coin } else { MenuSound::Refused });
    }

    fn turn_hud_page(&mut self) {
        let words = self.words();
        let names = [
            words.tr("HP"),
            words.tr("Hunger"),
            words.tr("Stress"),
            words.tr("Damage, chance to hit, and dodge"),
        ];
        self.profile.hud_page = cycle(HudPage::VARIANTS.iter().copied(), self.profile.hud_page, 1);
        self.outbox.notices.retain(|notice| !names.contains(&notice.text.as_str()));
        self.notify(names[self.profile.hud_page as usize]);
    }
}
