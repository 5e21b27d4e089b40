//! What is open to the player: what her career has earned, or everything if the option says so.

use hecatia_sim::units::{Aspect, Lunacy};

use super::Profile;
use crate::feats::trio_won_by;

impl Profile {
    pub fn has_unlock(&self, name: &str) -> bool {
        self.settings.opens_everything || self.career.unlocks.contains_key(name)
    }

    pub fn has_aspect(&self, aspect: Aspect) -> bool {
        aspect == Aspect::Usual
            || self.settings.opens_everything
            || self.career.feats.keys().any(|feat| trio_won_by(feat) == Some(aspect))
    }

    /// Returns the highest lunacy that she may choose, which is one above the highest that she has won.
    pub fn most_lunacy(&self) -> Lunacy {
        let next = self.career.lunacies_won.last().map_or(0, |won| won.saturating_add(1));
        if self.settings.opens_everything { Lunacy::MOST } else { Lunacy(next).min(Lunacy::MOST) }
    }
}
