//! What a room reports to the client.

use super::{AspectEvent, Bomb, GoalEvent, Outcome, RuleEvent};
use crate::content::{AttackShape, CharmId, CharmLook, FoeKind};
use crate::units::{Beats, Body, Direction, Tile, TileSet, Trio};
use crate::world::Pickup;

/// Something for the player to see or hear. The simulation never draws or plays it itself.
///
/// What happens to a character is a [`PartyEvent`](crate::party::PartyEvent) instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEvent {
    Stepped {
        body: Body,
        from: Tile,
        to: Tile,
        beat: Beats,
    },
    Bumped {
        body: Body,
    },
    Struck {
        body: Body,
        direction: Direction,
    },
    /// She is about to be hurt, unless she is already on her way out.
    Threatened {
        body: Body,
    },
    /// A shot or a blow damaged a foe or a stone.
    Hit {
        by: Body,
        at: Tile,
    },
    Hatched {
        at: Tile,
    },
    Warned {
        kind: FoeKind,
        at: Tile,
    },
    /// An attack that does not travel has gone off.
    Erupted {
        shape: AttackShape,
        zone: TileSet,
    },
    Blinked {
        from: Tile,
        to: Tile,
    },
    Unmasked {
        at: Tile,
    },
    /// The bodies have answered a foe's warning, and her attack is off.
    Foiled {
        at: Tile,
    },
    Escaped {
        at: Tile,
    },
    Rose {
        at: Tile,
    },
    Opened {
        at: Tile,
    },
    Took(Pickup),
    /// She has walked into a door that is locked.
    Rattled {
        body: Body,
    },
    /// A trap has been disturbed.
    Lurked {
        at: Tile,
    },
    GateMoved {
        at: Tile,
    },
    Chained(bool),
    /// The arena will change when its warning is over.
    ArenaWarned,
    ArenaChanged,
    Rang {
        body: Body,
        at: Tile,
    },
    /// A boss has begun her next phase.
    Rallied {
        at: Tile,
    },
    CardDeclared {
        kind: FoeKind,
    },
    CardEnded {
        is_captured: bool,
    },
    Solved,
    Bombed(Bomb),
    FoeFell {
        kind: FoeKind,
        at: Tile,
    },
    StoneFell {
        at: Tile,
    },
    Goal {
        event: GoalEvent,
        at: Tile,
    },
    Rule {
        event: RuleEvent,
        at: Tile,
    },
    /// The trio's rule has acted on or through her.
    Aspect {
        event: AspectEvent,
        body: Body,
    },
    /// A buried stone has come up.
    StoneRose {
        at: Tile,
    },
    Trinity {
        corners: Trio<Tile>,
        zone: TileSet,
    },
    /// One of her charms has acted.
    Charmed {
        body: Body,
        charm: CharmId,
    },
    /// A charm has struck an area.
    Burst {
        body: Body,
        look: CharmLook,
        from: Tile,
        zone: TileSet,
    },
    /// A charm has struck along a line between two tiles.
    Arc {
        body: Body,
        look: CharmLook,
        from: Tile,
        to: Tile,
    },
    Ended(Outcome),
}
