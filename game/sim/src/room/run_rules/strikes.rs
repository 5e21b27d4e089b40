//! The tiles that a rule marks when a foe falls, a stone breaks or a body stands still, and the harm done on them.

use super::RuleEvent;
use crate::content::rules::GoalBlow;
use crate::content::{AttackRange, Blow, FoeKind, RuleStrike, RunRuleId, StrikeCause, StrikeShape};
use crate::party::{HarmSource, Strike};
use crate::room::harm::Harm;
use crate::room::{FoeState, RoomSim};
use crate::units::{Aspect, Beats, Body, Direction, Ticks, Tile, TileSet};

/// Nothing is marked that takes more steps than this to leave.
const ESCAPE_STEPS: usize = 2;
/// The least warning among spell cards, where the player reads every mark as the boss's.
const CARD_WARNING: Beats = Beats(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleMark {
    pub rule: RunRuleId,
    pub strike: RuleStrike,
    pub zone: TileSet,
    pub from: Tile,
    /// The way that a lane runs.
    pub way: Direction,
    /// The foe whose fall has made it.
    pub foe: Option<FoeKind>,
    pub began: Ticks,
    pub due: Beats,
}

impl RuleMark {
    /// More at once could not be read.
    pub(super) const MOST: usize = 4;
}

impl RoomSim {
    /// Returns the tiles that the run's rules are about to hit.
    pub fn rule_marks(&self) -> TileSet {
        self.run_rules.marks.iter().fold(TileSet::default(), |all, mark| all | mark.zone)
    }

    /// Marks the strikes that `cause` sets off at `from`, which `by` has brought about.
    pub(in crate::room) fn provoke(
        &mut self,
        cause: StrikeCause,
        from: Tile,
        by: Body,
        foe: Option<FoeKind>,
    ) {
        if !self.has_run_rules() {
            return;
        }
        let content = self.content.clone();
        for (rule, strike) in
            content.run_rules(self.party.variant).filter_map(|(id, it)| Some((id, it.strike?)))
        {
            if strike.on == cause {
                self.mark_strike(rule, strike, from, by, foe);
            }
        }
    }

    /// Marks whoever has stood longest, once that is too long. One body is marked at a time.
    pub(super) fn mark_stillness(&mut self) {
        for body in Body::ALL {
            let tile = self.bodies[body].tile;
            let (was, beats) = self.run_rules.stillness[body];
            let is_still = tile == was && self.party.is_standing(body);
            self.run_rules.stillness[body] = (tile, if is_still { beats + Beats::ONE } else { Beats(0) });
        }
        let found = self.content.mechanism(self.party.variant, |rule| {
            let strike = rule.strike?;
            if let StrikeCause::Stillness(limit) = strike.on { Some((strike, limit)) } else { None }
        });
        let Some((rule, (strike, limit))) = found else { return };
        let Some(body) = self.party.standing().max_by_key(|&body| self.run_rules.stillness[body].1) else {
            return;
        };
        let (tile, beats) = self.run_rules.stillness[body];
        if beats >= self.allowing_for_dancers(limit) && self.run_rules.marks.iter().all(|it| it.rule != rule)
        {
            self.run_rules.stillness[body].1 = Beats(0);
            self.mark_strike(rule, strike, tile, body, None);
        }
    }

    pub(super) fn land_marks(&mut self) {
        while let Some(index) = self.run_rules.marks.iter().position(|mark| self.now >= mark.due.ticks()) {
            let RuleMark { rule, strike, zone, from, .. } = self.run_rules.marks.remove(index);
            self.report_rule(rule, RuleEvent::Struck(strike.on, zone), from);
            let GoalBlow { damage, acc, stress } = strike.blow;
            let blow = Blow { damage, acc, stress, ..Blow::default() };
            let hit = Strike::new(&blow, AttackRange::Ranged, &self.content, |_| 0);
            let harm = Harm { strike: hit, source: HarmSource::Rule(rule), thief: None, grip: None };
            self.threaten_zone(zone, from, harm);
            for foe in self.foes.iter_mut().filter(|foe| strike.foe_damage > 0 && zone.contains(foe.tile)) {
                let is_a_boss = self.content.foe(foe.kind).mini_boss;
                if foe.character.is_standing() && foe.state != FoeState::Hiding && !is_a_boss {
                    self.party.on_foe(&mut foe.character, foe.tile).take_sure_damage(strike.foe_damage);
                }
            }
            self.bury_foes();
        }
    }

    /// Marks as much of the strike as leaves a way out.
    fn mark_strike(
        &mut self,
        rule: RunRuleId,
        strike: RuleStrike,
        from: Tile,
        by: Body,
        foe: Option<FoeKind>,
    ) {
        if self.run_rules.marks.len() >= RuleMark::MOST {
            return;
        }
        let way = Direction::of(self.bodies[by].tile - from);
        let mut zones = (0..=strike.size).rev().map(|size| self.tiles_to_mark(strike.shape, size, from, way));
        let Some(zone) = zones.find(|&zone| self.has_one_way_out(zone)).filter(|it| !it.is_empty()) else {
            return;
        };
        let warning = if self.cards.is_some() { strike.warning.max(CARD_WARNING) } else { strike.warning };
        // The warning is counted from the next beat, so that it is never short.
        let due = (self.now + Ticks::BEAT - Ticks(1)).beat() + self.allowing_for_dancers(warning);
        self.run_rules.marks.push(RuleMark { rule, strike, zone, from, way, foe, began: self.now, due });
        self.report_rule(rule, RuleEvent::Marked(strike.on), from);
    }

    fn tiles_to_mark(&self, shape: StrikeShape, size: i32, from: Tile, way: Direction) -> TileSet {
        let is_open = |tile: &Tile| !self.is_solid(*tile);
        match shape {
            StrikeShape::Lane => from.ray(way.offset()).take(size as usize).take_while(is_open).collect(),
            StrikeShape::Disc => {
                let disc = (0..size).fold(TileSet::from_iter([from]), |disc, _| disc.beside());
                disc.iter().filter(is_open).collect()
            }
        }
    }

    /// Whether one stroke takes everybody who is in `zone` to tiles that nothing has marked.
    fn has_one_way_out(&self, zone: TileSet) -> bool {
        let is_caught = |body: Body| self.party.is_standing(body) && zone.contains(self.bodies[body].tile);
        let caught = || Body::ALL.into_iter().filter(|&body| is_caught(body));
        if caught().next().is_none() {
            return true;
        }
        let sisters = Body::ALL.into_iter().filter(|&body| !is_caught(body)).map(|it| self.bodies[it].tile);
        let taken: TileSet = self.foes.iter().flat_map(|foe| foe.tiles()).chain(sisters).collect();
        let marked = zone | self.unsafe_tiles(None);
        let open = Body::ALL.map(|body| self.walkable(body) - taken);
        let escapes = |body: Body, way: Direction, steps: usize| {
            let here = self.bodies[body].tile;
            here.ray(way.offset()).take(steps).all(|tile| open[body as usize].contains(tile))
                && !marked.contains(here + way.offset() * steps as i32)
        };
        // A strider cannot stop after one tile.
        let shortest = if self.aspect() == Aspect::Striding { ESCAPE_STEPS } else { 1 };
        let mut strokes =
            Direction::ALL.into_iter().flat_map(|way| (shortest..=ESCAPE_STEPS).map(move |it| (way, it)));
        strokes.any(|(way, steps)| caught().all(|body| escapes(body, way, steps)))
    }
}
