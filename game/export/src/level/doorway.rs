//! A doorway in a room's wall, and the door in it.

use super::plan::Unlock;
use super::site::Site;
use super::{Action, Draft, Mover, Opening, Sector, SectorId, Tag, Trigger};
use crate::base::{BaseGame, Material, Part};

pub const DOOR_HEIGHT: i32 = 128;
/// A door stops this far under the lowest ceiling beside it.
const LIP: i32 = 4;
/// Where the player stands to open a door, from the room and from beyond it.
pub const INSIDE: i32 = -20;
pub const OUTSIDE: i32 = 72;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DoorKind {
    Arch,
    Plain,
    Locked(Unlock),
    /// It opens only from the corridor.
    OneSided,
    Secret,
}

#[derive(Clone, Copy)]
pub struct Doorway {
    /// The door, if the player must use it.
    pub door: Option<SectorId>,
    /// The sector on the side away from the room.
    pub outer: SectorId,
}

/// Builds a doorway one tile deep. One with a `sign` has that over it.
pub fn build(
    site: &Site,
    opening: Opening,
    kind: DoorKind,
    has_sign: bool,
    game: &BaseGame,
    draft: &mut Draft,
) -> Doorway {
    let skin = &site.skin;
    let floor = site.floor_at(opening);
    let mut frame = Sector {
        ground: skin[Part::Base],
        roof: skin.flat(Part::Side),
        wall: skin[Part::Side],
        light: site.light + 16,
        ..site.sector(floor, DOOR_HEIGHT)
    };
    if kind == DoorKind::Secret {
        let outer = draft.build(opening.rect(16..64, 64), frame);
        let door = hidden(
            site,
            opening,
            32,
            skin[Part::Crack],
            Trigger::anywhere(Action::SecretDoor),
            Tag(0),
            draft,
        );
        return Doorway { door: Some(door), outer };
    }
    match kind {
        DoorKind::Locked(Unlock::Key(key)) => {
            frame.wall = Material::pegged(game.keys[key].mark, "");
            frame.light = 224;
        }
        // The switch that opens it has the same frame.
        DoorKind::Locked(Unlock::Switch(_)) => frame.wall = skin[Part::Beam],
        _ => {}
    }
    let outer = draft.build(opening.rect(0..64, 64), frame);
    if kind == DoorKind::Arch {
        return Doorway { door: None, outer };
    }
    if has_sign {
        draft.build(opening.rect(0..16, 64), Sector { ceiling: frame.ceiling + 16, ..frame });
        draft.build(opening.rect(16..32, 64), Sector { roof: skin[Part::Sign], ..frame });
    } else {
        draft.build(opening.rect(0..32, 64), frame);
    }
    let (part, trigger, tag) = match kind {
        DoorKind::Locked(Unlock::Key(key)) => {
            (Part::Door, Trigger::anywhere(Action::LockedDoor(key)), Tag(0))
        }
        DoorKind::Locked(Unlock::Switch(tag)) => (Part::Gate, None, tag),
        DoorKind::OneSided => (Part::Gate, Some(Trigger { action: Action::Door, from: Some(outer) }), Tag(0)),
        _ => (Part::Door, Trigger::anywhere(Action::Door), Tag(0)),
    };
    let mover = Some(Mover::Door(DOOR_HEIGHT - LIP));
    let door =
        Sector { ceiling: floor, roof: skin[part], wall: skin[Part::Track], mover, trigger, tag, ..frame };
    let door = draft.build(opening.rect(32..48, 64), door);
    Doorway { door: trigger.map(|_| door), outer }
}

/// Builds a door that is flush with the wall, and made of `material`.
pub fn hidden(
    site: &Site,
    opening: Opening,
    half_width: i32,
    material: Material,
    trigger: Option<Trigger>,
    tag: Tag,
    draft: &mut Draft,
) -> SectorId {
    let door = Sector {
        roof: material,
        is_flush: true,
        wall: site.skin[Part::Track],
        mover: Some(Mover::Door(DOOR_HEIGHT - LIP)),
        trigger,
        tag,
        ..site.sector(site.floor_at(opening), 0)
    };
    draft.build(opening.rect(0..16, half_width), door)
}
