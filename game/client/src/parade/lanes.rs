//! Which arrow of which dancer a button is.

use hecatia_engine::input::{Button, Key, PadButton, PadKind};
use hecatia_sim::units::Direction;

use super::DanceStyle;
use crate::GameState;
use crate::input::{Action, Device, DirectionButtonGroup, Input, InputContext};

/// A hand cannot press opposite ways on one d-pad, or reach four arrow keys quickly. So these are arrows too.
const FACE_BUTTONS: [PadButton; 4] = [PadButton::West, PadButton::South, PadButton::North, PadButton::East];
const HOME_ROW: [Key; 4] = [Key::KeyD, Key::KeyF, Key::KeyJ, Key::KeyK];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    pub dancer: usize,
    pub lane: usize,
}

impl Panel {
    /// The arrows of four lanes, from the left.
    pub const ARROWS: [Direction; 4] = [Direction::Left, Direction::Down, Direction::Up, Direction::Right];

    /// In singles every device plays the one dancer. Otherwise each is on the left or the right.
    pub fn of(button: Button, style: DanceStyle, game: &GameState) -> Option<Self> {
        let input = game.input;
        let lane_of = |way| Self::ARROWS.iter().position(|&it| it == way);
        let (side, lane) = match (button, input.action(button, InputContext::Shared)) {
            (_, Some(Action::Pause)) => return None,
            (_, Some(Action::Go(way))) => (side_of(Device::of(button), input), lane_of(way)),
            (Button::Key(key), _) if style == DanceStyle::Single => {
                (Some(0), HOME_ROW.iter().position(|&it| it == key))
            }
            (Button::Key(_), _) => match input.action(button, InputContext::Direct)? {
                Action::Direct(DirectionButtonGroup(0), way) => (Some(0), lane_of(way)),
                _ => return None,
            },
            (Button::Pad(_, face), _) if !input.devices.is_mat(Device::of(button)) => {
                (side_of(Device::of(button), input), FACE_BUTTONS.iter().position(|&it| it == face))
            }
            _ => return None,
        };
        let side = side.map(|side| side ^ usize::from(game.profile.settings.swap_sides));
        Some(match style {
            DanceStyle::Single => Self { dancer: 0, lane: lane? },
            DanceStyle::Versus => Self { dancer: side?, lane: lane? },
            DanceStyle::Double => Self { dancer: 0, lane: side? * Self::ARROWS.len() + lane? },
        })
    }

    /// Lists the panels that are pressed now.
    pub fn down<'a>(style: DanceStyle, game: &'a GameState) -> impl Iterator<Item = Self> + use<'a> {
        game.input.down.iter().filter_map(move |&button| Self::of(button, style, game))
    }
}

/// The first two pads take the left and the right, mats before gamepads. The arrow keys are on the right.
fn side_of(device: Device, input: &Input) -> Option<usize> {
    let Device::Pad(id) = device else { return Some(1) };
    let pads = input.devices.connected_pads();
    let mats = pads.clone().filter(|pad| pad.kind == PadKind::Mat);
    mats.chain(pads.filter(|pad| matches!(pad.kind, PadKind::Gamepad(_))))
        .take(2)
        .position(|pad| pad.id == id)
}
