//! What the party reports to the client.

use crate::content::{Ailment, EffectId, ItemId};
use crate::units::{Body, HungerLevel, Tile};

/// Something that happened to a character, for the player to see and hear in a room or a hallway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartyEvent {
    pub subject: EventSubject,
    pub kind: PartyEventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventSubject {
    Body(Body),
    /// The foe or the stone that is there.
    At(Tile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartyEventKind {
    Missed,
    Dodged,
    Blocked,
    Hurt {
        damage: i32,
        is_critical: bool,
        is_protected: bool,
    },
    /// Blight or bleeding did this much damage.
    HurtOverTime(Ailment, i32),
    /// She is stunned, blighted or bleeding.
    Caught(Ailment),
    Gained(EffectId),
    Resisted,
    Cured,
    Moved,
    Stressed(i32),
    Calmed(i32),
    /// Her affliction has lifted.
    Recovered,
    AtDeathsDoor,
    /// She has resisted a DeathBlow.
    HeldOn,
    Fell,
    Revived,
    Healed(i32),
    /// She has healed others.
    Mended,
    Hungered(HungerLevel),
    Ate,
    /// She is too full to eat.
    Refused,
    Robbed(ItemId),
    Found(ItemId),
    /// The pack holds no more of it.
    NoRoom(ItemId),
    Obols(i32),
    Equipped,
    Scouted,
    Grooved,
}
