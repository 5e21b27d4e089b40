//! The dance mats that need no set-up. `docs/devices.md` says where each fact is from.

use super::PadButton::{self, *};
use super::info::mentions;
use super::signal::Identity;

/// An adapter's second mat has the first one's buttons, numbered this much higher.
pub const BUTTONS_PER_PLAYER: u32 = 16;

const PLACES: [PadButton; 10] = [Left, Down, Up, Right, Select, Start, UpLeft, UpRight, DownLeft, DownRight];

pub struct Mat {
    pub title: &'static str,
    id: Option<(u16, u16)>,
    /// Parts of the name that it gives, in lower case.
    names: &'static [&'static str],
    /// Its buttons' numbers, from 1, in the order of `PLACES`.
    buttons: &'static [u32],
    /// Button numbers that duplicate others.
    twins: &'static [(u32, PadButton)],
    pub has_second_player: bool,
}

const PLAIN: Mat =
    Mat { title: "", id: None, names: &[], buttons: &[], twins: &[], has_second_player: false };

static MATS: [Mat; 6] = [
    Mat { title: "L-Tek", id: Some((0x03eb, 0x8041)), buttons: &[1, 4, 3, 2, 11, 12], ..PLAIN },
    Mat { title: "Impact", id: Some((0x6677, 0x8811)), buttons: &[1, 2, 3, 4, 10, 9, 7, 8], ..PLAIN },
    Mat {
        title: "RedOctane",
        id: Some((0x1430, 0x8888)),
        names: &["redoctane usb pad", "xbox ddr"],
        buttons: &[1, 2, 3, 4, 10, 9, 7, 8],
        ..PLAIN
    },
    Mat {
        title: "D-Force",
        names: &["usb dancepad", "d-force"],
        buttons: &[3, 2, 1, 4, 9, 10, 7, 8],
        ..PLAIN
    },
    Mat {
        title: "EMS USB2",
        id: Some((0x0b43, 0x0003)),
        buttons: &[16, 15, 13, 14, 9, 10, 3, 2, 1, 4],
        twins: &[(7, UpLeft), (8, UpRight)],
        has_second_player: true,
        ..PLAIN
    },
    Mat { title: "Honey Bee", id: Some((0x12ab, 0x0004)), ..XBOX },
];

const XBOX: Mat = Mat { buttons: &[17, 20, 19, 18, 27, 28], ..PLAIN };

/// Linux's Xbox driver gives all of these the Honey Bee's arrows. Under another driver their buttons differ.
static XBOX_MATS: [Mat; 8] = [
    Mat { title: "RedOctane", id: Some((0x1430, 0x8888)), ..XBOX },
    Mat { title: "RedOctane", id: Some((0x0c12, 0x8809)), ..XBOX },
    Mat { title: "Xbox DDR", id: Some((0x12ab, 0x8809)), ..XBOX },
    Mat { title: "HSM3", id: Some((0x0e6f, 0x0105)), ..XBOX },
    Mat { title: "Beat Pad", id: Some((0x0738, 0x4540)), ..XBOX },
    Mat { title: "Beat Pad", id: Some((0x0738, 0x45ff)), ..XBOX },
    Mat { title: "Beat Pad Pro", id: Some((0x0738, 0x4743)), ..XBOX },
    Mat { title: "Beat Pad Pro", id: Some((0x0738, 0x6040)), ..XBOX },
];

impl Mat {
    pub fn of(identity: &Identity) -> Option<&'static Self> {
        let xbox_mats = XBOX_MATS.iter().filter(|_| identity.has_xbox_arrows);
        let by_id = xbox_mats.chain(&MATS).find(|mat| mat.id == Some((identity.vendor, identity.product)));
        let is_named = |mat: &&Mat| mentions(&identity.name, mat.names) || identity.name.trim() == mat.title;
        by_id.or_else(|| MATS.iter().find(is_named))
    }

    pub fn has(&self, button: PadButton) -> bool {
        PLACES[..self.buttons.len()].contains(&button)
    }

    pub fn button(&self, number: u32) -> Option<PadButton> {
        let mut all = self.buttons.iter().copied().zip(PLACES).chain(self.twins.iter().copied());
        all.find(|&(known, _)| known == number).map(|(_, button)| button)
    }
}
