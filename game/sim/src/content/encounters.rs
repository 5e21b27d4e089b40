//! What `encounters.ron` says: who is met in quiet rooms and what they offer, and what each type of room gives.

use serde::Deserialize;

use super::{Ailment, Content, EffectCategory, find, known_format, within};
use crate::parse::{ParseError, unknown};
use crate::units::Ticks;
use crate::world::{RoomType, Theme};

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncountersFile {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    pub rules: EncounterRules,
    pub amenities: Vec<Amenity>,
    pub encounters: Vec<Encounter>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterRules {
    /// There is one encounter for this many rooms, or none with 0.
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub expedition_rooms: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub campaign_rooms: usize,
    /// The weight of an encounter in a theme that it names. One that names none has 1.
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub theme_weight: usize,
    /// The weight of somebody who comes back, likewise.
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub return_weight: usize,
    /// She comes back this many encounters later, where the world has so many.
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub return_after: usize,
    /// The ticks from coming into a quiet room, or winning one, until its amenity is used and until its encounter opens.
    #[serde(deserialize_with = "within::<_, _, 0, 96>")]
    amenity_delay: i64,
    #[serde(deserialize_with = "within::<_, _, 0, 96>")]
    encounter_delay: i64,
}

/// An amenity's place in [`EncountersFile::amenities`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AmenityId(pub usize);

/// The thing in a room of some type that is used when the room is won.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amenity {
    pub name: String,
    pub room: RoomType,
    pub title: String,
    /// What it does, in a word or two for the map, and in a line for the room.
    pub sign: String,
    pub about: String,
    pub terms: Vec<Term>,
}

/// An encounter's place in [`EncountersFile::encounters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncounterId(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub name: String,
    pub title: String,
    /// The sprite under `figure/`, if it is not named as the encounter is.
    #[serde(default)]
    pub figure: Option<String>,
    /// The only themes that have it. With none, any does.
    #[serde(default)]
    pub themes: Vec<Theme>,
    pub text: String,
    pub choices: Vec<Choice>,
    /// How a second meeting may go. The last is also for a party whose first choice none of them names.
    #[serde(default)]
    pub returns: Vec<ReturnVisit>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReturnVisit {
    pub name: String,
    /// The choices of the first meeting that lead to this one.
    #[serde(default)]
    pub after: Vec<String>,
    pub text: String,
    pub choices: Vec<Choice>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub name: String,
    pub label: String,
    #[serde(default)]
    pub who: Payer,
    /// What it costs and gives for certain.
    #[serde(default)]
    pub terms: Vec<Term>,
    #[serde(default)]
    pub gamble: Option<Gamble>,
    /// What is said afterwards, unless a gamble was lost.
    pub reply: String,
}

/// Whom a choice's terms fall on, where they fall on a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Payer {
    #[default]
    All,
    /// The player picks one, who pays and gains.
    One,
    /// The player picks one, who pays. All three gain.
    OneForAll,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gamble {
    /// The chance to win, in percent.
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub chance: i32,
    pub win: Vec<Term>,
    #[serde(default)]
    pub lose: Vec<Term>,
    /// What is said after losing.
    pub reply: String,
}

/// One thing that is paid or gained. Obols rise with the shops' prices.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum Term {
    Pay(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Spend(String),
    Hurt(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Stress(#[serde(deserialize_with = "within::<_, _, 1, 100>")] i32),
    /// Adds this percent to her hunger.
    Hunger(#[serde(deserialize_with = "within::<_, _, 1, 99>")] i32),
    /// Takes the first trinket that she wears.
    Pawn,
    Grant(String),
    Obols(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Give(String),
    AnyProvision,
    AnyLoot,
    AnyTrinket,
    Heal(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Calm(#[serde(deserialize_with = "within::<_, _, 1, 100>")] i32),
    /// Feeds her this percent of a meal.
    Feed(#[serde(deserialize_with = "within::<_, _, 1, 400>")] i32),
    Cure(Ailment),
    Boon(String),
    /// A shot upgrade, for her alone.
    Upgrade,
    /// This percent of a pick of charms.
    Charm(#[serde(deserialize_with = "within::<_, _, 1, 300>")] i32),
    /// Raises the lowest of the charms that she wears by a rank.
    RaiseCharm,
    /// Scouts every room within this many links.
    Survey(#[serde(deserialize_with = "within::<_, _, 1, 6>")] i32),
}

impl EncounterRules {
    pub fn amenity_delay(self) -> Ticks {
        Ticks(self.amenity_delay)
    }

    pub fn encounter_delay(self) -> Ticks {
        Ticks(self.encounter_delay)
    }
}

impl Encounter {
    /// The screen has room for this many.
    pub const MOST_CHOICES: usize = 4;

    /// Yields the choices of the first meeting, and of each way that the second may go.
    pub fn visits(&self) -> impl Iterator<Item = &[Choice]> {
        [&self.choices].into_iter().chain(self.returns.iter().map(|it| &it.choices)).map(Vec::as_slice)
    }
}

impl Choice {
    /// Yields its certain terms, and those of both ends of its gamble.
    pub fn all_terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.terms.iter().chain(self.gamble.iter().flat_map(|it| it.win.iter().chain(&it.lose)))
    }
}

impl Payer {
    /// Whether `term` falls only on the body whom the player picks.
    pub fn falls_on_one(self, term: &Term, content: &Content) -> bool {
        self == Self::One || self == Self::OneForAll && term.is_a_cost(content)
    }
}

impl Term {
    pub fn is_a_cost(&self, content: &Content) -> bool {
        match self {
            Self::Pay(_)
            | Self::Spend(_)
            | Self::Hurt(_)
            | Self::Stress(_)
            | Self::Hunger(_)
            | Self::Pawn => true,
            Self::Grant(name) => content.effect_named(name).is_ok_and(|id| {
                let kind = content.effect(id).kind;
                kind.resisted_by().is_some() || kind == EffectCategory::Affliction
            }),
            _ => false,
        }
    }

    /// Whether it falls on a body, rather than on the pack or the map.
    pub fn is_for_a_body(&self) -> bool {
        !matches!(
            self,
            Self::Pay(_)
                | Self::Spend(_)
                | Self::Obols(_)
                | Self::Give(_)
                | Self::AnyProvision
                | Self::AnyLoot
                | Self::AnyTrinket
                | Self::Charm(_)
                | Self::Survey(_)
        )
    }

    /// Whether a party may be unable to meet it.
    fn may_be_unmet(&self) -> bool {
        matches!(
            self,
            Self::Pay(_) | Self::Spend(_) | Self::Hurt(_) | Self::Hunger(_) | Self::Pawn | Self::RaiseCharm
        )
    }
}

impl Content {
    pub fn encounter(&self, id: EncounterId) -> &Encounter {
        &self.encounters.encounters[id.0]
    }

    pub fn amenity(&self, id: AmenityId) -> &Amenity {
        &self.encounters.amenities[id.0]
    }

    pub fn amenities_for(&self, room: RoomType) -> impl Iterator<Item = AmenityId> + Clone {
        (0..self.encounters.amenities.len()).map(AmenityId).filter(move |&id| self.amenity(id).room == room)
    }

    pub fn encounter_named(&self, name: &str) -> Result<EncounterId, String> {
        find("an encounter", name, self.encounters.encounters.iter().map(|it| &it.name)).map(EncounterId)
    }

    pub fn amenity_named(&self, name: &str) -> Result<AmenityId, String> {
        find("an amenity", name, self.encounters.amenities.iter().map(|it| &it.name)).map(AmenityId)
    }

    pub fn boon_named(&self, name: &str) -> Result<usize, String> {
        find("a boon", name, self.effects.boons.iter().map(|boon| &boon.name))
    }

    /// Returns the whole meals that an amenity puts in the pack.
    pub fn meals_from(&self, id: AmenityId) -> usize {
        let is_a_meal = |term: &&Term| matches!(term, Term::Give(name) if self.item_named(name).is_ok_and(|it| self.item(it).portion() >= Some(100)));
        self.amenity(id).terms.iter().filter(is_a_meal).count()
    }

    /// `text` is that of `encounters.ron`.
    pub(super) fn check_encounters(&self, text: &str) -> Result<(), ParseError> {
        let fault = |entry: &str, (landmark, cause): (&str, String)| {
            let first = ParseError::near(text, &format!("name: \"{entry}\""), "").line - 1;
            let rest = Vec::from_iter(text.lines().skip(first)).join("\n");
            let error = ParseError::near(&rest, &format!("\"{landmark}\""), cause);
            ParseError { line: first + error.line, ..error }
        };
        for (index, Amenity { name, terms, .. }) in self.encounters.amenities.iter().enumerate() {
            if self.amenity_named(name) != Ok(AmenityId(index)) {
                return Err(fault(name, (name, format!("a second `{name}`"))));
            }
            terms.iter().try_for_each(|term| self.check_term(term)).map_err(|it| fault(name, it))?;
        }
        for (index, encounter) in self.encounters.encounters.iter().enumerate() {
            let name = &encounter.name;
            if self.encounter_named(name) != Ok(EncounterId(index)) {
                return Err(fault(name, (name, format!("a second `{name}`"))));
            }
            self.check_encounter(encounter).map_err(|it| fault(name, it))?;
        }
        Ok(())
    }

    /// An error has the name that it is nearest to, and its cause.
    fn check_encounter<'a>(&self, encounter: &'a Encounter) -> Result<(), (&'a str, String)> {
        let names = [&encounter.name].into_iter().chain(encounter.returns.iter().map(|it| &it.name));
        for (name, choices) in names.zip(encounter.visits()) {
            if choices.len() > Encounter::MOST_CHOICES {
                return Err((name, format!("a meeting has at most {} choices", Encounter::MOST_CHOICES)));
            }
            if choices.iter().all(|it| it.terms.iter().any(Term::may_be_unmet)) {
                return Err((name, "a meeting needs a choice that a party with nothing can make".into()));
            }
            choices.iter().flat_map(Choice::all_terms).try_for_each(|term| self.check_term(term))?;
        }
        let first = || encounter.choices.iter().map(|it| &it.name);
        match encounter.returns.iter().flat_map(|it| &it.after).find(|&name| first().all(|it| it != name)) {
            Some(name) => Err((name, unknown("a choice of her first meeting", name, first()))),
            None => Ok(()),
        }
    }

    pub(super) fn check_term<'a>(&self, term: &'a Term) -> Result<(), (&'a str, String)> {
        let (name, cause) = match term {
            Term::Spend(name) | Term::Give(name) => (name, self.item_named(name).err()),
            Term::Grant(name) => (name, self.effect_named(name).err()),
            Term::Boon(name) => (name, self.boon_named(name).err()),
            _ => return Ok(()),
        };
        cause.map_or(Ok(()), |cause| Err((name, cause)))
    }
}
