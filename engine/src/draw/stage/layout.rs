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
    let places = &candidates(roles, tiles);
    [Variety::AllDiffer, Variety::NeighboursDiffer, Variety::Any].into_iter().find_map(|variety| {
        let mut chosen = Vec::new();
        Search { roles, places, seed, variety }.extend(&mut chosen).then_some(chosen)
    })
}

/// For each place in the wall, the pieces from which its right end can be reached. Without this, the
/// search would try every order of the tiles that lead nowhere.
fn candidates(roles: &[&Role], tiles: usize) -> Vec<Vec<usize>> {
    let mut places = vec![Vec::new(); tiles + 2];
    for place in (0..places.len()).rev() {
        let leads_on = |role| places[place + 1].iter().any(|&next: &usize| joins(role, roles[next]));
        let can_stand = |&index: &usize| match roles[index] {
            Role::RightSide { .. } => place > tiles,
            role @ Role::LeftSide { .. } => place == 0 && leads_on(role),
            role => (1..=tiles).contains(&place) && leads_on(role),
        };
        places[place] = (0..roles.len()).filter(can_stand).collect();
    }
    places
}

/// Returns whether `right` can stand to the right of `left`.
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
    places: &'a [Vec<usize>],
    seed: u64,
    variety: Variety,
}

impl Search<'_> {
    /// Tries whatever fits next, in an order that the seed shuffles, and backs out of dead ends.
    fn extend(&self, chosen: &mut Vec<usize>) -> bool {
        let Some(place) = self.places.get(chosen.len()) else { return true };
        let mut candidates: Vec<_> = place.iter().copied().filter(|&next| self.fits(chosen, next)).collect();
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
        let Some(&last) = chosen.last() else { return true };
        let is_fresh = match self.variety {
            Variety::AllDiffer => !chosen.contains(&next),
            Variety::NeighboursDiffer => last != next,
            Variety::Any => true,
        };
        is_fresh && joins(self.roles[last], self.roles[next])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_that_lead_nowhere_are_never_tried() {
        let names = ["side-left-a", "front-a-a-x", "side-right-a", "side-left-b"];
        let roles = names.into_iter().chain(["front-b-b-x"; 50]).map(|name| Role::of(name).unwrap());
        let roles: Vec<_> = roles.collect();
        let roles: Vec<_> = roles.iter().collect();
        assert_eq!(candidates(&roles, 4), [[0], [1], [1], [1], [1], [2]]);
        assert_eq!(wall(&roles, 4, 0).unwrap(), [0, 1, 1, 1, 1, 2]);
    }
}
