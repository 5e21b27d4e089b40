//! What is plugged in, and what is printed on its buttons.

use std::collections::BTreeMap;

use hecatia_engine::input::{Button, Family, Key, PadButton, PadId, PadInfo, PadKind, us_label};
use hecatia_sim::units::Direction;

use super::{
    Action, Bindings, ButtonLabel, CoOpSeat, CustomBindings, DeviceButton, Jumps, PadSettings, StepMode,
};
use crate::words::Words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad(PadId),
}

impl Device {
    pub fn of(button: Button) -> Self {
        if let Button::Pad(id, _) = button { Self::Pad(id) } else { Self::Keyboard }
    }
}

/// Returns the name that JSON and reports use for a kind of pad.
pub fn kind_name(kind: PadKind) -> &'static str {
    match kind {
        PadKind::Gamepad(_) => "gamepad",
        PadKind::Mat => "mat",
        _ => "unknown",
    }
}

#[derive(Debug)]
pub struct Pad {
    pub id: PadId,
    pub info: PadInfo,
    /// The kind that the player has set it up as, or else the kind that it seems to be.
    pub kind: PadKind,
    pub is_learned: bool,
    /// What stands for Start and Select, if it was learned without both.
    pub jumps: Option<Jumps>,
    /// The panels that it was taught.
    panels: Vec<PadButton>,
    is_connected: bool,
    is_in_use: bool,
    bindings: Bindings,
}

impl Pad {
    /// The mat that sends keys. The window cannot tell it from the keyboard, so it is there whenever it is set up.
    pub const KEY_MAT: PadId = PadId::new(usize::MAX);
    /// Its model, in the settings.
    pub const KEY_MAT_MODEL: &str = "keys";
    /// The first panels of [`Self::LEARNED`] are the arrows.
    pub const ARROWS: usize = 4;
    /// The panels that a mat is taught, in order.
    pub const LEARNED: [PadButton; 6] = [
        PadButton::Left,
        PadButton::Down,
        PadButton::Up,
        PadButton::Right,
        PadButton::Select,
        PadButton::Start,
    ];

    /// Returns whether it passes for a gamepad of a make that mats imitate.
    pub fn may_be_a_mat(&self) -> bool {
        // A model has a name after its id where unrelated products share the id.
        let has_a_shared_id = self.info.model.contains(' ');
        matches!(self.kind, PadKind::Gamepad(family) if family == Family::Generic || has_a_shared_id)
            && !self.is_learned
    }

    /// Returns whether `input` is a Start or Select that only a jump presses.
    pub fn is_jump(&self, input: DeviceButton) -> bool {
        matches!(input, DeviceButton::Pad(button @ (PadButton::Start | PadButton::Select))
        if self.jumps.is_some() && !self.panels.contains(&button))
    }

    /// A learned pad has only a mat's buttons, whatever it is used as.
    fn usual_bindings(&self) -> Bindings {
        Bindings::pad(if self.is_learned { PadKind::Mat } else { self.kind }).only(|input| self.has(input))
    }

    /// Nothing is bound to a button that it lacks, since a swap would hand that to an arrow or to Pause.
    fn has(&self, input: DeviceButton) -> bool {
        match input {
            DeviceButton::Key(_) => false,
            DeviceButton::Pad(PadButton::Other(_)) => true,
            DeviceButton::Pad(button) if self.is_learned => Self::LEARNED.contains(&button),
            DeviceButton::Pad(button) => self.info.has(button),
        }
    }
}

#[derive(Debug, Default)]
pub struct Devices {
    keyboard: Bindings,
    /// An unplugged pad stays in the list, so that its buttons can still be named.
    pads: Vec<Pad>,
    /// The labels of keys where the player's layout differs from the US one.
    key_labels: Vec<(Key, String)>,
    /// The panels of [`Pad::KEY_MAT`].
    key_panels: Vec<(Key, PadButton)>,
    /// It decides how hints name a four-panel pad's jumps.
    pub step_mode: StepMode,
}

impl Devices {
    /// Applies the player's key bindings, and her settings for each model of pad. Returns whether the keys that are
    /// a mat have changed.
    pub fn configure(&mut self, keys: &CustomBindings<true>, pads: &BTreeMap<String, PadSettings>) -> bool {
        self.keyboard = Bindings::keyboard().with_choices(&keys.0);
        let key_panels = pads.get(Pad::KEY_MAT_MODEL).map_or(&[][..], |mat| &mat.keys);
        let have_keys_changed = self.key_panels != key_panels;
        if have_keys_changed {
            self.key_panels = key_panels.to_vec();
            self.pads.retain(|pad| pad.id != Pad::KEY_MAT);
            if !key_panels.is_empty() {
                self.plug(Pad::KEY_MAT, PadInfo::new("Keyboard mat", Pad::KEY_MAT_MODEL, PadKind::Mat));
            }
        }
        for pad in &mut self.pads {
            let chosen = pads.get(&pad.info.model).cloned().unwrap_or_default();
            pad.panels =
                chosen.layout.iter().map(|row| row.1).chain(chosen.keys.iter().map(|row| row.1)).collect();
            pad.is_learned = !pad.panels.is_empty();
            let is_whole =
                [PadButton::Select, PadButton::Start].iter().all(|button| pad.panels.contains(button));
            let is_on_axes = chosen.layout.iter().any(|row| row.0.is_axis());
            pad.jumps = (pad.is_learned && !is_whole).then_some(if is_on_axes {
                Jumps::CORNERS
            } else {
                Jumps::OPPOSITE
            });
            pad.kind = match (pad.is_learned, chosen.is_gamepad) {
                (false, _) => pad.info.kind,
                (true, true) => PadKind::Gamepad(Family::Generic),
                (true, false) => PadKind::Mat,
            };
            pad.bindings = pad.usual_bindings().with_choices(&chosen.bindings.0).only(|input| pad.has(input));
        }
        have_keys_changed
    }

    /// Returns the panel that sends `key`, on a mat that sends keys.
    pub fn panel_of(&self, key: Key) -> Option<Button> {
        self.key_panels.iter().find(|row| row.0 == key).map(|row| Button::Pad(Pad::KEY_MAT, row.1))
    }

    pub fn jumps(&self, device: Device) -> Option<Jumps> {
        self.pad(device)?.jumps
    }

    /// Adds a pad, and returns its former id if it is coming back. It has no bindings until it is configured.
    pub fn plug(&mut self, id: PadId, info: PadInfo) -> Option<PadId> {
        let same_id = self.pads.iter().position(|pad| pad.id == id);
        let same_model = self.pads.iter().position(|pad| !pad.is_connected && pad.info.model == info.model);
        let former = same_id.or(same_model).map(|index| self.pads.remove(index).id);
        self.pads.push(Pad {
            id,
            kind: info.kind,
            info,
            is_learned: false,
            jumps: None,
            panels: Vec::new(),
            is_connected: true,
            is_in_use: false,
            bindings: Bindings::default(),
        });
        former
    }

    /// Marks a pad as unplugged, and returns whether it had been used.
    pub fn unplug(&mut self, device: Device) -> bool {
        self.pad_mut(device).is_some_and(|pad| std::mem::take(&mut pad.is_connected) && pad.is_in_use)
    }

    pub fn touch(&mut self, device: Device) {
        if let Some(pad) = self.pad_mut(device) {
            pad.is_in_use = true;
        }
    }

    /// Learns the label of every bound key. It runs each frame, to follow a change of layout or of bindings.
    pub fn relabel_bound<'a>(&mut self, label_of: impl Fn(Key) -> &'a str) {
        let bindings = std::mem::take(&mut self.keyboard);
        for key in bindings.keys() {
            self.relabel(key, label_of(key));
        }
        self.keyboard = bindings;
    }

    /// Learns what is printed on `key`.
    pub fn relabel(&mut self, key: Key, label: &str) {
        if !matches!(self.label(Device::Keyboard, DeviceButton::Key(key)), ButtonLabel::Printed(known) if known == label)
        {
            self.key_labels.retain(|known| known.0 != key);
            self.key_labels.push((key, label.to_owned()));
        }
    }

    pub fn pad(&self, device: Device) -> Option<&Pad> {
        self.pads.iter().find(|pad| Device::Pad(pad.id) == device)
    }

    pub fn connected_pads(&self) -> impl Iterator<Item = &Pad> + Clone {
        self.pads.iter().filter(|pad| pad.is_connected)
    }

    pub fn connected(&self) -> impl Iterator<Item = Device> + Clone {
        std::iter::once(Device::Keyboard).chain(self.connected_pads().map(|pad| Device::Pad(pad.id)))
    }

    pub fn is_mat(&self, device: Device) -> bool {
        self.pad(device).is_some_and(|pad| pad.kind == PadKind::Mat)
    }

    pub fn name<'a>(&'a self, device: Device, words: &'a Words) -> &'a str {
        self.pad(device).map_or(words.tr("Keyboard"), |pad| &pad.info.name)
    }

    pub fn bindings(&self, device: Device) -> &Bindings {
        self.pad(device).map_or(&self.keyboard, |pad| &pad.bindings)
    }

    pub fn usual_bindings(&self, device: Device) -> Bindings {
        self.pad(device).map_or_else(Bindings::keyboard, Pad::usual_bindings)
    }

    /// Returns `None` if `device` has no button for `action`.
    pub fn label_of(&self, device: Device, action: Action) -> Option<ButtonLabel<'_>> {
        let input = self.bindings(device).inputs(action).next()?;
        match self.pad(device).filter(|pad| pad.is_jump(input)) {
            Some(pad) => pad.jumps?.label(action, self.step_mode).map(ButtonLabel::Printed),
            None => Some(self.label(device, input)),
        }
    }

    /// Returns all four keys of a seat if each is one letter, and otherwise the one for up.
    pub fn label_of_seat(&self, CoOpSeat { device, cluster }: CoOpSeat) -> ButtonLabel<'_> {
        let ways = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
        let labels = ways
            .map(|way| self.label_of(device, Action::Direct(cluster, way)).unwrap_or(ButtonLabel::UNBOUND));
        match labels.map(ButtonLabel::as_char) {
            [Some(up), Some(left), Some(down), Some(right)] => ButtonLabel::Cluster([up, left, down, right]),
            _ => labels[0],
        }
    }

    pub fn label(&self, device: Device, input: DeviceButton) -> ButtonLabel<'_> {
        match input {
            DeviceButton::Key(key) => {
                let local = self.key_labels.iter().find(|known| known.0 == key);
                ButtonLabel::Printed(local.map_or(us_label(key), |known| &known.1))
            }
            DeviceButton::Pad(button) => {
                let glyph = self.pad(device).and_then(|pad| button.glyph(pad.kind));
                glyph.map_or(ButtonLabel::Unmarked(button), ButtonLabel::Printed)
            }
        }
    }

    fn pad_mut(&mut self, device: Device) -> Option<&mut Pad> {
        self.pads.iter_mut().find(|pad| Device::Pad(pad.id) == device)
    }
}
