//! The game's sound effects, and where each one is in the score that is playing.

use std::sync::Arc;

use hecatia_assets::EFFECTS;
use hecatia_data::Files;
use hecatia_engine::music::{Effect, Score};
use hecatia_sim::content::{CharmId, Content, FoeKind, HallwayFoeKind, HazardKind};
use hecatia_sim::units::Ticks;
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
    Rumble,
    Upheaval,
    Shackle,
    Unshackle,
    ChainTow,
    ChainLash,
    Whirl,
    Regain,
    Stride,
    Vault,
    Spotlight,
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
    CardDeclare,
    CardCapture,
    CardBreak,
    VolleyLaunch,
    VolleyLand,
    BossEnter,
    BossFall,
    Lurk,
    Blast,
    Wail,
    Split,
    Rise,
    Blink,
    BossDown,
    MotifHell,
    MotifEarth,
    MotifMoon,
    AccentHell,
    AccentEarth,
    AccentMoon,
    DrumHell,
    DrumEarth,
    DrumMoon,
    OffBeat,
    GrooveRise,
    GrooveDrop,
    Trinity,
    StoneRise,
    StoneCrack,
    StoneStartle,
    StoneLeap,
    StonePin,
    StoneRoll,
    Wave,
    CallHell,
    CallEarth,
    CallMoon,
    Answered,
    Moths,
    MothDown,
    FlameLost,
    Inhale,
    Sing,
    FloorCrack,
    FloorFall,
    WardsDown,
    LastGasp,
    Fuse,
    Moonrise,
    Herald,
    Rot,
    Obol,
    CharmOffer,
    Feat,
    Encounter,
    GambleWon,
    GambleLost,
    /// The voice of a charm that has no `charm-NAME`.
    Charm,
    LookFire,
    LookWater,
    LookVoid,
    LookShock,
    LookFrost,
    LookLight,
    LookSteam,
    LookThorns,
    LookQuake,
    LookChain,
    LookPetals,
}

impl SoundEffect {
    /// Returns the least time between two of this sound, so that a hundred hits are a rhythm and not a roar.
    pub fn least_gap(self) -> Ticks {
        match self {
            Self::Hit | Self::FoeDown | Self::Coin => Ticks::QUARTER_BEAT,
            Self::Critical | Self::Protected | Self::Block | Self::Miss | Self::Dodge | Self::OffBeat => {
                Ticks::HALF_BEAT
            }
            Self::VolleyLaunch | Self::VolleyLand => Ticks::HALF_BEAT,
            Self::LastGasp | Self::Fuse | Self::Rot => Ticks::HALF_BEAT,
            Self::ChainTow | Self::ChainLash | Self::Whirl | Self::Stride | Self::Spotlight => {
                Ticks::HALF_BEAT
            }
            Self::Stun | Self::Blight | Self::Bleed | Self::Moved | Self::Resist | Self::Heal => Ticks::BEAT,
            _ => Ticks(0),
        }
    }
}

/// Checks that a piece of music has every sound effect. The bare clicks of practice and calibration need none.
pub fn check_sound_effects(score: &Score, files: &Files) -> Result<(), Error> {
    match SoundEffect::iter().map(<&str>::from).find(|name| score.effect(name).is_none()) {
        Some(name) => Err(Error::file(files.path(EFFECTS.path), format_args!("there is no effect `{name}`"))),
        None => Ok(()),
    }
}

/// The effects of one score, for the foes and charms of one content.
pub struct SoundEffectTable {
    score: Score,
    content: Arc<Content>,
    /// By [`SoundEffect`]. Only a score of bare clicks lacks any.
    effects: Vec<Option<Effect>>,
    /// By [`FoeKind`].
    warnings: Vec<Option<Effect>>,
    /// By [`HazardKind`].
    hazards: Vec<Option<Effect>>,
    /// By [`HallwayFoeKind`].
    calls: Vec<Option<Effect>>,
    /// By [`CharmId`].
    voices: Vec<Option<Effect>>,
}

impl SoundEffectTable {
    pub fn new(score: Score, content: &Arc<Content>) -> Self {
        let effects = SoundEffect::iter().map(|sound| score.effect(sound.into())).collect();
        let warnings = content
            .cast
            .foes
            .iter()
            .map(|foe| score.effect(&format!("warn-{}", foe.ordinary_name())))
            .collect();
        let calls =
            content.cast.hallway_foes.iter().map(|foe| score.effect(&format!("call-{}", foe.name))).collect();
        let voices =
            content.charms.iter().map(|charm| score.effect(&format!("charm-{}", charm.name))).collect();
        let hazards = content.cast.room_hazards.iter();
        let hazards = hazards.map(|class| score.effect(&format!("hazard-{}", class.name))).collect();
        Self { score, content: content.clone(), effects, warnings, hazards, calls, voices }
    }

    pub fn use_score(&mut self, score: Score) {
        *self = Self::new(score, &self.content);
    }

    /// Looks up the warnings and voices again, if `content` is not the content that they were looked up for.
    pub fn use_content(&mut self, content: &Arc<Content>) {
        if !Arc::ptr_eq(&self.content, content) {
            *self = Self::new(self.score.clone(), content);
        }
    }

    pub fn get(&self, sound: SoundEffect) -> Option<Effect> {
        self.effects[sound as usize]
    }

    /// Returns whether the piece is a file, whose key is unknown.
    pub fn is_over_a_file(&self) -> bool {
        self.score.has_recording()
    }

    /// Returns a hazard's own `hazard-NAME`, or else a blast.
    pub fn hazard(&self, kind: HazardKind) -> Option<Effect> {
        self.hazards[kind.0].or(self.get(SoundEffect::Blast))
    }

    /// Returns what a charm adds to its holder's motif.
    pub fn voice(&self, charm: CharmId) -> Option<Effect> {
        self.voices[charm.0].or(self.get(SoundEffect::Charm))
    }

    /// Returns how far up the chord the note `index` of a motif is. The motif goes round.
    pub fn step_of(&self, motif: SoundEffect, index: usize) -> i8 {
        let steps = || self.get(motif).into_iter().flat_map(|motif| self.score.chord_steps(motif));
        steps().nth(index % steps().count().max(1)).unwrap_or(0)
    }

    /// Returns a hallway foe's own `call-NAME`, or else the common shot.
    pub fn call(&self, kind: HallwayFoeKind) -> Option<Effect> {
        self.calls[kind.0].or(self.get(SoundEffect::FoeShot))
    }

    /// Returns a foe's own `warn-NAME`, or else the common warning.
    pub fn warning(&self, kind: FoeKind) -> Option<Effect> {
        self.warnings[kind.0].or(self.get(SoundEffect::Warn))
    }
}
