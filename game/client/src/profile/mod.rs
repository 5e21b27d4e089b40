//! What belongs to the player and outlasts a run: settings, saves, records and songs.

pub mod home;
mod opened;
mod outfit;
pub mod parade;
mod pool;
mod practice;
pub mod settings;
pub mod songs;
mod storage;

use hecatia_save::{Career, SaveManager};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_worldgen::{WorldParams, WorldSize};

use self::parade::ParadeProfile;
use self::settings::{Settings, TempoPercent};
use self::songs::PlayerSongs;
use crate::feats::FeatTracker;
use crate::progress::Earnings;
use crate::remarks::Conversation;
use crate::words::{HasTitle, Words};

pub use outfit::Outfit;
pub use practice::{PracticeChoice, PracticePlaceKind};
pub use storage::ProfileStorage;

/// A seed has at most six digits, so that it is easy to pass on.
pub const SEED_LIMIT: usize = 1_000_000;

#[derive(Default)]
pub struct Profile {
    pub settings: Settings,
    pub saves: SaveManager,
    pub career: Career,
    pub feats: FeatTracker,
    pub songs: PlayerSongs,
    pub parade: ParadeProfile,
    /// The date as YYYYMMDD. It seeds the daily expedition, and dates the scores.
    pub today: u64,

    // These choices last until the game is closed.
    /// The world that the title's forms are set to. Its size is an expedition's.
    pub next_world: WorldParams,
    pub practice: PracticeChoice,
    /// What the present run, or else the last, has earned.
    pub earnings: Earnings,
    pub conversation: Conversation,
    pub hud_page: HudPage,
    pub shows_frame_stats: bool,
    /// The command line has asked for one tempo, so every piece is played at the setup's rather than its own.
    pub has_exact_tempo: bool,
    /// The tempo slider reads 100% whatever the settings say, until the player moves it.
    pub ignores_saved_tempo: bool,
}

impl Profile {
    /// Returns the position of the tempo slider.
    pub fn tempo(&self) -> TempoPercent {
        if self.ignores_saved_tempo { TempoPercent::clamped(100) } else { self.settings.tempo_percent }
    }

    /// Sets the forms as they were for her last expedition that was no daily.
    fn recall_last_expedition(&mut self) {
        let mut past = self.career.history.runs().iter().filter_map(|run| run.source().params());
        let last = past.find(|it| matches!(it.size, WorldSize::Rooms(_)) && it.variant.twist.is_none());
        if let Some(WorldParams { size, theme, skill, monsters, playlist, .. }) = last {
            self.next_world = WorldParams { size, theme, skill, monsters, playlist, ..self.next_world };
        }
    }

    /// Gives the next world another seed.
    pub fn roll_seed(&mut self) {
        self.next_world.seed = Dice::new(self.next_world.seed, RngStream::Layout).below(SEED_LIMIT) as u64;
    }
}

/// What the HUD's three panels show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum HudPage {
    #[default]
    Health,
    Hunger,
    Stress,
    Stats,
}

impl HasTitle for HudPage {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Health => words.tr("HP"),
            Self::Hunger => words.tr("hunger"),
            Self::Stress => words.tr("stress"),
            Self::Stats => words.tr("stats"),
        }
    }
}

#[cfg(test)]
mod tests {
    use hecatia_save::{PastRun, RunCode};
    use hecatia_sim::units::Twist;
    use hecatia_sim::world::SkillLevel;

    use super::*;

    #[test]
    fn the_forms_recall_the_last_expedition_with_a_seed_of_their_own_and_pass_over_dailies_and_campaigns() {
        let usual = WorldParams::default();
        let chosen = WorldParams { size: WorldSize::Rooms(8), skill: SkillLevel::Easy, ..usual };
        let mut daily = usual;
        daily.variant.twist = Some(Twist(0));
        let mut profile = Profile::default();
        for params in [
            usual,
            WorldParams { seed: 7, ..chosen },
            daily,
            WorldParams { size: WorldSize::Campaign, ..usual },
        ] {
            profile.career.history.add(PastRun { code: Some(RunCode(params)), ..PastRun::default() });
        }
        profile.recall_last_expedition();
        assert_eq!(profile.next_world, chosen);
    }
}
