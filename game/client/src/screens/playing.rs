//! What a button does while no dialog is open.

use hecatia_engine::input::{Button, EventKind};

use super::{Game, InventoryScreen, Map, Page, Quick};
use crate::controls::{Action, Context, Device, Press, Scheme};
use crate::words::tr;

impl Game {
    pub(super) fn press_in_play(&mut self, button: Button) {
        let scheme = self.scheme_of(Device::of(button));
        match (self.action(button, scheme.context()), self.action(button, Context::Menu)) {
            (_, Some(Action::Confirm | Action::Restart)) if self.is_over() => self.restart(),
            (Some(Action::Pause), _) if scheme == Scheme::DancePad => self.open(Quick::default()),
            (Some(Action::Pause), _) => self.open(Page::Pause),
            (Some(action @ (Action::Page | Action::Stats | Action::Fullscreen)), _) => self.toggle(action),
            (Some(Action::Feed | Action::Bomb | Action::Pack), _) if self.session.party().has_fallen() => {}
            (Some(Action::Feed), _) => self.press_feed(button),
            (Some(Action::Bomb), _) => {
                let prompt = self.bomb_prompt();
                self.dialogs.extend(prompt);
            }
            (Some(Action::Pack), _) => self.open(InventoryScreen::dialog(self)),
            (Some(Action::Map), _) => self.dialogs.extend(Map::dialog(self)),
            (Some(action), _) => {
                if scheme == Scheme::Chord {
                    self.join_feed(action);
                }
                self.steer(button, action);
            }
            _ => {}
        }
    }

    pub(super) fn steer(&mut self, button: Button, action: Action) {
        self.steerer = Device::of(button);
        let scheme = self.scheme();
        let is_dancing = scheme == Scheme::DancePad || self.devices.is_mat(self.steerer);
        self.steering.press(Press {
            button,
            action,
            scheme,
            once: is_dancing && !self.settings.hold_to_walk,
        });
    }

    /// A body key that goes down in a menu is still down when play goes on.
    pub(super) fn hold_chord_early(&mut self, event: EventKind) {
        if let EventKind::Pressed(button) = event
            && self.scheme_of(Device::of(button)) == Scheme::Chord
            && let Some(action @ (Action::Body(_) | Action::Everyone)) = self.action(button, Context::Shared)
        {
            self.steer(button, action);
        }
    }

    pub(super) fn toggle(&mut self, action: Action) {
        match action {
            Action::Page => {
                let names = [tr("HP"), tr("Hunger"), tr("Stress"), tr("Damage, chance to hit, and dodge")];
                self.hud_page = self.hud_page.next();
                self.notices.retain(|notice| !names.contains(&&*notice.text));
                self.notify(names[self.hud_page as usize]);
            }
            Action::Stats => self.shows_stats ^= true,
            Action::Fullscreen => self.settings.fullscreen ^= true,
            _ => {}
        }
    }
}
