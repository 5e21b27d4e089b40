//! A boss's moves along her card's path.

use super::CardFight;
use crate::content::{SpellCard, footprint};
use crate::room::RoomSim;
use crate::units::{Beats, Ticks, Tile, TileSet};

/// She settles for a tile this far from the one that her path names.
const LEEWAY: i32 = 2;

impl CardFight {
    /// The time that a glide takes.
    pub const GLIDE: Beats = Beats(2);
}

impl RoomSim {
    /// Sets off for the next place of her path, if one is due at `time` of the card and there is room.
    pub(super) fn glide(&mut self, fight: &mut CardFight, card: &SpellCard, boss: usize, time: Ticks) {
        let stay = card.stay().ticks().0;
        if card.path.is_empty() || time.0 % stay != 0 {
            return;
        }
        let wanted = fight.home + card.path[(time.0 / stay) as usize % card.path.len()].tile();
        let near = TileSet::rectangle(wanted - Tile::new(LEEWAY, LEEWAY), Tile::new(1, 1) * (2 * LEEWAY + 1));
        // Any higher, her head would be behind her name.
        let places =
            near.iter().filter(|&tile| tile.y >= fight.home.y && self.can_glide_to(fight, boss, tile));
        let nearest = places.min_by_key(|tile| tile.steps_to(wanted));
        if let Some(tile) = nearest.filter(|&tile| tile != fight.tile) {
            self.foes[boss].fly_to(tile, self.now, CardFight::GLIDE.ticks());
            fight.from = std::mem::replace(&mut fight.tile, tile);
            fight.left = self.now;
        }
    }

    /// She needs firm ground with a free ring round it, and never takes a body's last way out of her volleys.
    fn can_glide_to(&self, fight: &CardFight, boss: usize, tile: Tile) -> bool {
        let hers: TileSet = footprint(true, tile).collect();
        let is_free = |tile| self.is_vacant(tile) || self.foes[boss].covers(tile);
        let last = fight.volleys.last().map_or(self.now, |volley| volley.lands).beat();
        let is_trapped = |body, by| self.dodging_reach(fight, body, by, last).is_empty();
        let was_hers: TileSet = self.foes[boss].tiles().collect();
        footprint(true, tile).all(|tile| self.room.ground(tile).is_firm() && is_free(tile))
            && hers.grown().iter().all(|tile| !self.room.ground(tile).is_solid())
            && self.party.standing().all(|body| !is_trapped(body, hers) || is_trapped(body, was_hers))
    }
}
