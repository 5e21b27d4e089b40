//! A hazard as it is laid in a room.

use crate::content::{Content, HazardKind};
use crate::units::{Beats, Tile, TileSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedHazard {
    pub kind: HazardKind,
    /// Where the pattern's first tile is. Its columns run along `across`, and its rows along `down`.
    pub origin: Tile,
    pub across: Tile,
    pub down: Tile,
    /// How long after the room's first hazard its loop begins.
    pub delay: Beats,
}

impl PlacedHazard {
    /// Returns a hazard that lies as its pattern is written.
    pub fn new(kind: HazardKind, origin: Tile) -> Self {
        Self { kind, origin, across: Tile::new(1, 0), down: Tile::new(0, 1), delay: Beats(0) }
    }

    /// Yields each tile that it strikes, with its beat of the loop.
    pub fn strikes(self, content: &Content) -> impl Iterator<Item = (Tile, Beats)> + Clone {
        let laid = move |at: Tile| self.origin + self.across * at.x + self.down * at.y;
        content.hazard(self.kind).pattern.0.iter().map(move |&(at, beat)| (laid(at), beat))
    }

    /// Returns every tile that it ever strikes.
    pub fn track(self, content: &Content) -> TileSet {
        self.strikes(content).map(|(tile, _)| tile).collect()
    }

    /// Returns the tiles that it strikes `elapsed` after the room's hazards have begun.
    pub fn zone(self, content: &Content, elapsed: Beats) -> TileSet {
        let running = elapsed - self.delay;
        let due = (running.0 >= 0).then(|| Beats(running.0 % content.hazard(self.kind).period.0));
        self.strikes(content).filter(|&(_, beat)| Some(beat) == due).map(|(tile, _)| tile).collect()
    }

    /// Whether a body on its track can always walk over `floor` to a tile of `safe`, with a beat to spare.
    pub fn can_be_left(self, content: &Content, floor: TileSet, safe: TileSet) -> bool {
        let steps = content.hazard(self.kind).warning.0 as usize - 1;
        let near = safe.flood(floor).take(steps + 1).fold(TileSet::default(), |all, ring| all | ring);
        ((self.track(content) & floor) - near).is_empty()
    }
}
