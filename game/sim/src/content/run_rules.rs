//! What `lunacy.ron` says: the named rules that levels of lunacy and the dailies' twists lay on a run.

use serde::Deserialize;

use super::rules::GoalBlow;
use super::{Content, ItemAction, Term, known_format, within};
use crate::parse::ParseError;
use crate::units::{Beats, Body, FoeDifficulty, Lunacy, RunVariant, Twist};
use crate::world::GoalKind;

/// A [`Twist`] is one byte.
const MOST_TWISTS: usize = 250;
const MOST_GUARDS: usize = 3;

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LunacyFile {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    /// The rule that each level adds, from level 1.
    pub levels: Vec<RunRule>,
    pub twists: Vec<RunRule>,
}

/// A rule's place among the levels and then the twists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunRuleId(pub usize);

/// A level's rule or a twist. Each field after `about` is a mechanism, which does nothing if it is left out.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunRule {
    pub name: String,
    pub title: String,
    /// One line, with no full stop.
    pub about: String,
    #[serde(default)]
    pub strike: Option<RuleStrike>,
    #[serde(default)]
    pub crown: Option<Crown>,
    #[serde(default)]
    pub eclipse: Option<Eclipse>,
    #[serde(default)]
    pub pursuer: Option<Pursuer>,
    #[serde(default)]
    pub guard: Option<BossGuard>,
    #[serde(default)]
    pub cherries: Option<Cherries>,
    #[serde(default)]
    pub shop: ShopTerms,
    /// The kinds of hazard from other themes that each fight gains.
    #[serde(default, deserialize_with = "within::<_, _, 0, 8>")]
    pub hazards: usize,
    /// The goal of every fight that has the space for it.
    #[serde(default)]
    pub goal: Option<GoalKind>,
    /// What is added to the skill's difficulty.
    #[serde(default)]
    pub peril: FoeDifficulty,
    /// What they set out with.
    #[serde(default)]
    pub gifts: Vec<Term>,
    #[serde(default)]
    pub charms: StartingCharms,
}

/// Tiles that are marked when something happens, and struck when the warning is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleStrike {
    pub on: StrikeCause,
    pub shape: StrikeShape,
    #[serde(deserialize_with = "within::<_, _, 0, 25>")]
    pub size: i32,
    /// Any of them may catch the group, so none has less than four beats.
    #[serde(deserialize_with = "within::<_, _, 4, 16>")]
    pub warning: Beats,
    pub blow: GoalBlow,
    #[serde(default, deserialize_with = "within::<_, _, 0, 9999>")]
    pub foe_damage: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum StrikeCause {
    FoeFell,
    StoneFell,
    /// A body has stayed on one tile for this long.
    Stillness(#[serde(deserialize_with = "within::<_, _, 4, 64>")] Beats),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum StrikeShape {
    /// A line toward the body who caused it.
    Lane,
    /// The tiles within `size` steps.
    Disc,
}

/// A foe becomes an elite once the fight has had none for `wait`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crown {
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub wait: Beats,
    /// The most who are crowned in one fight.
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub heirs: u32,
}

/// The room is dark for the first `lasts` beats of each `every`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eclipse {
    #[serde(deserialize_with = "within::<_, _, 8, 256>")]
    pub every: Beats,
    #[serde(deserialize_with = "within::<_, _, 4, 256>")]
    pub lasts: Beats,
}

/// A foe who comes into each fight where the bodies did, and again each time that she is felled.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pursuer {
    pub foe: String,
    #[serde(deserialize_with = "within::<_, _, 4, 256>")]
    pub after: Beats,
    #[serde(deserialize_with = "within::<_, _, 8, 256>")]
    pub returns: Beats,
}

/// The foes whom a boss calls in, at `calls` even steps of her HP.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossGuard {
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub calls: i32,
    pub foes: Vec<String>,
}

/// What one broken stone in `every` leaves on the floor.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cherries {
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub every: usize,
    #[serde(deserialize_with = "within::<_, _, 8, 256>")]
    pub lasts: Beats,
    /// Whether the stone heals nobody until they are taken.
    #[serde(default)]
    pub hold_healing: bool,
    #[serde(default)]
    pub gives: Vec<ItemAction>,
}

/// The percents that are added to a shop's prices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShopTerms {
    #[serde(deserialize_with = "within::<_, _, -50, 200>")]
    pub markup: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub for_each_carried: i32,
    /// The most of one item that count, so that a long way's food can still be bought.
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub most_counted: i32,
}

/// A charm that is named again is raised a rank.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StartingCharms {
    hell: Vec<String>,
    earth: Vec<String>,
    moon: Vec<String>,
}

impl StartingCharms {
    pub fn of(&self, body: Body) -> &[String] {
        [&self.hell, &self.earth, &self.moon][body as usize]
    }
}

impl Content {
    /// Rules that were saved without lunacy have no such file.
    pub const LUNACY_FILE: &str = "content/lunacy.ron";

    /// Returns the rule that `level` adds. Level 0 adds none.
    pub fn lunacy_rule(&self, level: Lunacy) -> Option<&RunRule> {
        self.lunacy.levels.get(usize::from(level.0).checked_sub(1)?)
    }

    pub fn twists(&self) -> &[RunRule] {
        &self.lunacy.twists
    }

    /// A twist that the content lacks is no twist.
    pub fn twist(&self, twist: Twist) -> Option<&RunRule> {
        self.twists().get(usize::from(twist.0))
    }

    pub fn run_rule(&self, id: RunRuleId) -> &RunRule {
        let LunacyFile { levels, twists, .. } = &self.lunacy;
        levels.get(id.0).unwrap_or_else(|| &twists[id.0 - levels.len()])
    }

    /// Yields the rules in force under `variant`: its levels in order, and then its twist.
    pub fn run_rules(&self, variant: RunVariant) -> impl Iterator<Item = (RunRuleId, &RunRule)> + Clone {
        let levels = self.lunacy.levels.len();
        let twist = variant.twist.filter(|&twist| self.twist(twist).is_some());
        (0..levels.min(variant.lunacy.0.into()))
            .chain(twist.map(|twist| levels + usize::from(twist.0)))
            .map(|index| (RunRuleId(index), self.run_rule(RunRuleId(index))))
    }

    /// Returns the mechanism that `pick` finds in the last rule in force that has it.
    pub fn mechanism<'a, T>(
        &'a self,
        variant: RunVariant,
        pick: impl Fn(&'a RunRule) -> Option<T>,
    ) -> Option<(RunRuleId, T)> {
        self.run_rules(variant).filter_map(|(id, rule)| Some((id, pick(rule)?))).last()
    }

    /// `text` is that of `lunacy.ron`.
    pub(super) fn check_lunacy(&self, text: &str) -> Result<(), ParseError> {
        let LunacyFile { levels, twists, .. } = &self.lunacy;
        for (list, count, most) in
            [("levels", levels.len(), Lunacy::MOST.0.into()), ("twists", twists.len(), MOST_TWISTS)]
        {
            if count > most {
                return Err(ParseError::near(
                    text,
                    &format!("{list}:"),
                    format!("there are at most {most} {list}"),
                ));
            }
        }
        let rules = || levels.iter().chain(twists);
        for (index, rule) in rules().enumerate() {
            let fault = |cause| ParseError::near(text, &format!("name: \"{}\"", rule.name), cause);
            if rules().take(index).any(|other| other.name == rule.name) {
                return Err(fault(format!("a second `{}`", rule.name)));
            }
            self.check_run_rule(rule).map_err(fault)?;
        }
        Ok(())
    }

    fn check_run_rule(&self, rule: &RunRule) -> Result<(), String> {
        let guards = rule.guard.as_ref().map_or(&[][..], |guard| &guard.foes);
        if guards.len() > MOST_GUARDS {
            return Err(format!("a guard has at most {MOST_GUARDS} foes"));
        }
        for name in guards.iter().chain(rule.pursuer.as_ref().map(|it| &it.foe)) {
            self.hatchling_named(name)?;
        }
        for name in Body::ALL.into_iter().flat_map(|body| rule.charms.of(body)) {
            self.charm_named(name)?;
        }
        for action in rule.cherries.iter().flat_map(|it| &it.gives) {
            match action {
                ItemAction::Give(name) => _ = self.item_named(name)?,
                ItemAction::Grant(name) | ItemAction::GrantAll(name) => _ = self.effect_named(name)?,
                _ => {}
            }
        }
        rule.gifts.iter().try_for_each(|term| self.check_term(term)).map_err(|(_, cause)| cause)
    }
}
