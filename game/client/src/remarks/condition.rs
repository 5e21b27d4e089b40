//! What must be so for a remark to fit, such as `about=toad` or `losses>=3`.

use std::ops::RangeInclusive;

use hecatia_save::Career;
use hecatia_sim::content::Content;
use hecatia_sim::parse::{quoted, unknown};
use hecatia_sim::session::Session;
use hecatia_sim::units::Aspect;
use hecatia_sim::world::{RoomRole, Theme, World};
use strum::VariantArray;

use super::moment::ELITE;
use super::{Moment, MomentKind, Remark, Subject};

const WORDS: [&str; 8] = ["once", "about", "after", "beaten", "holds", "mode", "theme", "trio"];

/// All that conditions can ask about.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub career: &'a Career,
    pub session: &'a Session,
}

/// Foes and charms are kept by name, since a saved run has content of its own.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Once,
    About(String),
    After(String),
    Beaten(String),
    Holds(String),
    Mode(Mode),
    Theme(Theme),
    Trio(Aspect),
    Within(Quantity, RangeInclusive<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Mode {
    Campaign,
    Expedition,
    BossRush,
    Pilgrimage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Quantity {
    Runs,
    Wins,
    Losses,
    Fairies,
    Waited,
    Lunacy,
    Chain,
    Trinities,
    Captures,
    Duets,
    Hits,
    Stones,
    Obols,
    Meals,
    Bombs,
    Standing,
}

impl Condition {
    pub fn parse(word: &str, moment: MomentKind, content: &Content) -> Result<Self, String> {
        if let Some((name, least)) = word.split_once(">=") {
            return Ok(Self::Within(variant("a number here", name)?, count(least)?..=u32::MAX));
        }
        if let Some((name, most)) = word.split_once("<=") {
            return Ok(Self::Within(variant("a number here", name)?, 0..=count(most)?));
        }
        Ok(match word.split_once('=') {
            None if word == "once" => Self::Once,
            Some(("about", name)) => {
                let subjects = moment.subjects(content);
                if !subjects.contains(&name) {
                    return Err(unknown(&format!("what `{}` can be about", moment.name()), name, subjects));
                }
                Self::About(name.to_owned())
            }
            Some(("after", name)) => Self::After(name.to_owned()),
            Some(("beaten", name)) => content.foe_named(name).map(|_| Self::Beaten(name.to_owned()))?,
            Some(("holds", name)) => content.charm_named(name).map(|_| Self::Holds(name.to_owned()))?,
            Some(("mode", name)) => Self::Mode(variant("a mode", name)?),
            Some(("theme", name)) => Self::Theme(variant("a theme", name)?),
            Some(("trio", name)) => Self::Trio(variant("a trio", name)?),
            Some((name, _)) if variant::<Quantity>("", name).is_ok() => {
                return Err(format!("write `{name}>=N` or `{name}<=N`"));
            }
            Some((name, _)) => return Err(unknown("a condition", name, WORDS)),
            None => return Err(format!("expected `once`, `NAME=VALUE` or `NAME>=N`, not {}", quoted(word))),
        })
    }

    /// Returns how much more particular it makes a remark.
    pub fn weight(&self) -> u32 {
        match self {
            Self::Once => 4,
            Self::About(name) if name != ELITE => 3,
            Self::About(_) | Self::Trio(_) => 2,
            _ => 1,
        }
    }

    pub fn holds(&self, remark: &Remark, moment: Moment, situation: Situation) -> bool {
        let Situation { career, session } = situation;
        let journey = session.journey.as_ref();
        let party = session.party();
        match self {
            Self::Once => career.heard.of(&remark.name) == 0,
            Self::About(name) => moment.subject.is_some_and(|it| it.is_called(name, &session.content)),
            Self::After(name) => career.heard.of(name) > 0,
            Self::Beaten(name) => career.beaten.of(name) > 0,
            Self::Holds(name) => {
                super::conversation::charms_in_use(party).any(|id| session.content.charm(id).name == *name)
            }
            Self::Mode(mode) => journey.is_some_and(|it| Mode::of(&it.world) == *mode),
            Self::Theme(theme) => journey.is_some_and(|it| it.region().theme == *theme),
            Self::Trio(aspect) => party.variant.aspect == *aspect,
            Self::Within(quantity, range) => range.contains(&quantity.of(moment, situation)),
        }
    }
}

impl Mode {
    fn of(world: &World) -> Self {
        if world.is_campaign() {
            Self::Campaign
        } else if !world.is_expedition {
            Self::Pilgrimage
        } else if world.rooms.iter().filter(|room| room.arena().is_some()).count() > 1
            && world.rooms.iter().all(|room| room.role != RoomRole::Fight)
        {
            Self::BossRush
        } else {
            Self::Expedition
        }
    }
}

impl Quantity {
    fn of(self, moment: Moment, Situation { career, session }: Situation) -> u32 {
        let journey = session.journey.as_ref();
        let party = session.party();
        let tally = party.groove.tally;
        match self {
            Self::Runs => career.runs,
            Self::Wins => career.wins,
            Self::Losses => career.story.losses_in_a_row,
            Self::Fairies => career.fairies,
            Self::Waited => match moment.subject {
                Some(Subject::Resident(name)) => career.runs_since_chapter(name),
                _ => 0,
            },
            Self::Lunacy => party.variant.lunacy.0.into(),
            Self::Chain => tally.best_chain,
            Self::Trinities => tally.trinities,
            Self::Captures => journey.map_or(0, |it| it.score.captures),
            Self::Duets => party.charms.duets.len() as u32,
            Self::Hits => tally.hits,
            Self::Stones => journey.map_or(0, |it| it.exploration.stones_left(&it.world) as u32),
            Self::Obols => party.pack.obols.unsigned_abs(),
            Self::Meals => party.meals().unsigned_abs(),
            Self::Bombs => party.pack.bombs().unsigned_abs(),
            Self::Standing => party.standing().count() as u32,
        }
    }
}

/// Returns the variant that has this name.
pub(super) fn variant<T: VariantArray + Copy + Into<&'static str>>(
    what: &str,
    name: &str,
) -> Result<T, String> {
    let name_of = |it: &T| -> &'static str { (*it).into() };
    let found = T::VARIANTS.iter().find(|it| name_of(it) == name);
    found.copied().ok_or_else(|| unknown(what, name, T::VARIANTS.iter().map(name_of)))
}

fn count(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("{} is not a whole number", quoted(text)))
}
