//! The game's sound effects, and where each one is in the score that is playing.

use std::sync::Arc;

use hecatia_assets::EFFECTS;
use hecatia_data::Files;
use hecatia_engine::music::{Effect, Score};
use hecatia_sim::content::{Content, FoeKind};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::Error;

/// A sound that the game plays. `music/effects.part` defines each under its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SoundEffect {
    ShotHell,
    ShotEarth,
    ShotMoon,
    Step,
    Bump,
    Hit,
    Melee,
    FoeDown,
    FoeShot,
    Warn,
    Charge,
    Hatch,
    StoneDown,
    Hurt,
    Fall,
    Revive,
    Win,
    Lose,
    /// The metronome's click.
    Count,
    Confirm,
    Key,
    Switch,
    Locked,
    Teleport,
    Drop,
    Lift,
    Secret,
    Plate,
    Gate,
    Shackle,
    Unshackle,
    BellHell,
    BellEarth,
    BellMoon,
    Solved,
    Upgrade,
    HopMoon,
    HopEarth,
    HopHell,
    DuckMoon,
    DuckEarth,
    DuckHell,
    Whiff,
    Stray,
    Gather,
    Flare,
    Slam,
    Halt,
    Curio,
    Trap,
    Heal,
    Clean,
    Door,
    Stun,
    Blight,
    BlightTick,
    Bleed,
    BleedTick,
    Disease,
    Debuff,
    Buff,
    Cure,
    Moved,
    Resist,
    Stress,
    Relief,
    Affliction,
    AfflictionDrone,
    Darkness,
    DeathsDoor,
    Heartbeat,
    DeathblowResisted,
    Critical,
    Protected,
    Block,
    Miss,
    Dodge,
    Mend,
    Scout,
    Groove,
    Hungry,
    VeryHungry,
    Starving,
    Eat,
    Refuse,
    Coin,
    Item,
    Equip,
    Chest,
    Cursor,
    Stolen,
    #[strum(serialize = "bomb-add-1")]
    BombAdd1,
    #[strum(serialize = "bomb-add-2")]
    BombAdd2,
    #[strum(serialize = "bomb-add-3")]
    BombAdd3,
    BombHell,
    BombEarth,
    BombMoon,
    Rally,
    Lurk,
    Blast,
    Wail,
    Split,
    Rise,
    Blink,
    BossDown,
}

/// Checks that a piece of music has every sound effect. The bare clicks of practice and calibration need none.
pub fn check_sound_effects(score: &Score, files: &Files) -> Result<(), Error> {
    match SoundEffect::iter().map(<&str>::from).find(|name| score.effect(name).is_none()) {
        Some(name) => Err(Error::file(files.path(EFFECTS.path), format_args!("there is no effect `{name}`"))),
        None => Ok(()),
    }
}

/// The effects of one score, for the foes of one content.
pub struct SoundEffectTable {
    score: Score,
    content: Arc<Content>,
    /// By [`SoundEffect`]. Only a score of bare clicks lacks any.
    effects: Vec<Option<Effect>>,
    /// By [`FoeKind`].
    warnings: Vec<Option<Effect>>,
}

impl SoundEffectTable {
    pub fn new(score: Score, content: &Arc<Content>) -> Self {
        let effects = SoundEffect::iter().map(|sound| score.effect(sound.into())).collect();
        let warnings =
            content.cast.foes.iter().map(|foe| score.effect(&format!("warn-{}", foe.name))).collect();
        Self { score, content: content.clone(), effects, warnings }
    }

    pub fn use_score(&mut self, score: Score) {
        *self = Self::new(score, &self.content);
    }

    /// Looks up the foes' warnings again, if `content` is not the content that they were looked up for.
    pub fn use_content(&mut self, content: &Arc<Content>) {
        if !Arc::ptr_eq(&self.content, content) {
            *self = Self::new(self.score.clone(), content);
        }
    }

    pub fn get(&self, sound: SoundEffect) -> Option<Effect> {
        self.effects[sound as usize]
    }

    /// Returns a foe's own `warn-NAME`, or else the common warning.
    pub fn warning(&self, kind: FoeKind) -> Option<Effect> {
        self.warnings[kind.0].or(self.get(SoundEffect::Warn))
    }
}
