//! Chooses a wall's tiles, so that borders match and tiles repeat as little as they can.

use super::layer::Role;
use crate::draw::hash::hash;

/// How different a wall's tiles are, from the best to the least.
#[derive(Clone, Copy)]
enum Variety {
    AllDiffer,
    NeighboursDiffer,
    Any,
}

/// Indices into `roles` of a side strip, `tiles` tiles and a side strip, if any such wall exists.
pub(super) fn wall(roles: &[&Role], tiles: usize, seed: u64) -> Option<Vec<usize>> {
    [Variety::AllDiffer, Variety::NeighboursDiffer, Variety::Any].into_iter().find_map(|variety| {
        let mut chosen = Vec::new();
        Search { roles, tiles, seed, variety }.extend(&mut chosen).then_some(chosen)
    })
}

/// Whether `right` can stand to the right of `left`.
fn joins(left: &Role, right: &Role) -> bool {
    match (left, right) {
        (
            Role::LeftSide { border: ours } | Role::Tile { right: ours, .. },
            Role::RightSide { border: theirs } | Role::Tile { left: theirs, .. },
        ) => ours == theirs,
        _ => false,
    }
}

struct Search<'a> {
    roles: &'a [&'a Role],
    tiles: usize,
    seed: u64,
    variety: Variety,
}

impl Search<'_> {
    /// Tries whatever fits next, in an order that the seed shuffles, and backs out of dead ends.
    fn extend(&self, chosen: &mut Vec<usize>) -> bool {
        if chosen.len() == self.tiles + 2 {
            return true;
        }
        let mut candidates: Vec<_> = (0..self.roles.len()).filter(|&next| self.fits(chosen, next)).collect();
        candidates.sort_by_key(|&next| hash(self.seed, chosen.len() as i32, next as i32));
        candidates.into_iter().any(|next| {
            chosen.push(next);
            let is_whole = self.extend(chosen);
            if !is_whole {
                chosen.pop();
            }
            is_whole
        })
    }

    fn fits(&self, chosen: &[usize], next: usize) -> bool {
        let Some(&last) = chosen.last() else { return matches!(self.roles[next], Role::LeftSide { .. }) };
        let is_fresh = match self.variety {
            Variety::AllDiffer => !chosen.contains(&next),
            Variety::NeighboursDiffer => last != next,
            Variety::Any => true,
        };
        let ends = matches!(self.roles[next], Role::RightSide { .. });
        is_fresh && joins(self.roles[last], self.roles[next]) && ends == (chosen.len() > self.tiles)
    }
}
