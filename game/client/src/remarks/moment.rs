//! The things that can be remarked on.

use hecatia_sim::content::{CharmId, Content, FoeKind};
use hecatia_sim::party::HarmSource;
use hecatia_sim::world::GoalKind;

use super::RESIDENTS;

pub(super) const ELITE: &str = "elite";
const HUNGER: &str = "hunger";
const HALLWAY: &str = "hallway";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub kind: MomentKind,
    pub subject: Option<Subject>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum MomentKind {
    SetOut,
    Shop,
    Hallway,
    CleanRun,
    Stumble,
    Hunger,
    Charm,
    Chain,
    Trinity,
    Capture,
    Victory,
    Fall,
    Win,
    /// The next part of a resident's thread.
    Chapter,
    /// What a resident says while no chapter is due.
    Chat,
}

hecatia_sim::all_variants!(MomentKind);
hecatia_sim::variant_names!(MomentKind);

/// What a moment is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Harm(HarmSource),
    Foe(FoeKind),
    Charm(CharmId),
    Resident(&'static str),
}

impl MomentKind {
    pub fn about(self, subject: Subject) -> Moment {
        Moment { kind: self, subject: Some(subject) }
    }

    /// Returns whether it is told in the story's box, and not on one row.
    pub fn is_a_scene(self) -> bool {
        matches!(self, Self::Chapter | Self::Chat)
    }

    /// Returns every name that such a moment can be about.
    pub(super) fn subjects(self, content: &Content) -> Vec<&str> {
        let foes = content.cast.foes.iter();
        match self {
            Self::Fall => foes
                .map(|foe| &*foe.name)
                .chain(content.cast.room_hazards.iter().map(|hazard| &*hazard.name))
                .chain(content.lunacy.levels.iter().chain(content.twists()).map(|rule| &*rule.name))
                .chain([ELITE, HUNGER, HALLWAY, GoalKind::Chorus.name(), GoalKind::Collapse.name()])
                .collect(),
            Self::Capture | Self::Victory => foes.filter(|foe| foe.mini_boss).map(|foe| &*foe.name).collect(),
            Self::Charm => content.charms.iter().map(|charm| &*charm.name).collect(),
            Self::Chapter | Self::Chat => RESIDENTS.to_vec(),
            _ => Vec::new(),
        }
    }
}

impl From<MomentKind> for Moment {
    fn from(kind: MomentKind) -> Self {
        Self { kind, subject: None }
    }
}

impl Subject {
    /// An elite also answers to her ordinary name, and to `elite`.
    pub(super) fn is_called(self, name: &str, content: &Content) -> bool {
        match self {
            Self::Foe(kind) | Self::Harm(HarmSource::Foe(kind)) => {
                let foe = content.foe(kind);
                foe.name == name || foe.elite_of.as_deref().is_some_and(|it| it == name || name == ELITE)
            }
            Self::Harm(HarmSource::Hazard(kind)) => content.hazard(kind).name == name,
            Self::Harm(HarmSource::Goal(goal)) => goal.name() == name,
            Self::Harm(HarmSource::Rule(rule)) => content.run_rule(rule).name == name,
            Self::Harm(HarmSource::Hunger) => name == HUNGER,
            Self::Harm(HarmSource::Hallway) => name == HALLWAY,
            Self::Charm(id) => content.charm(id).name == name,
            Self::Resident(resident) => resident == name,
        }
    }
}
