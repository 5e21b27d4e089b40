//! The foes that a rule adds to a fight: an heir to the crown, a pursuer and a boss's guard.

use super::RuleEvent;
use crate::content::FoeKind;
use crate::room::{Foe, FoeState, HiddenFoe, RoomEvent, RoomSim};
use crate::units::{Beats, Body, Tile, TileSet};
use crate::world::{FoePlacement, PlacedFoe};

/// The most who can be in a room at once, or on their way.
pub const MOST: usize = 16;

impl RoomSim {
    /// Crowns the foe who is nearest to where the last elite fell.
    pub(super) fn pass_crown(&mut self) {
        let content = self.content.clone();
        let Some((rule, crown)) = content.mechanism(self.party.variant, |rule| rule.crown) else { return };
        let is_reigning =
            |foe: &&Foe| content.foe(foe.kind).elite_of.is_some() && foe.state != FoeState::Hiding;
        let (throne, vacant_for) = match (self.foes.iter().find(is_reigning), self.run_rules.last_elite) {
            (Some(elite), _) => (Some(elite.tile), Beats(0)),
            (None, (tile, beats)) => (tile, beats + Beats::ONE),
        };
        self.run_rules.last_elite = (throne, vacant_for);
        if vacant_for < crown.wait || self.run_rules.crowned >= crown.heirs {
            return;
        }
        let heirs = self.foes.iter().enumerate().filter_map(|(index, foe)| {
            let is_free = foe.state == FoeState::Roaming && foe.twin.is_none() && !foe.post.is_a_pen();
            Some((index, foe.tile, content.elite_of(foe.kind).filter(|_| is_free)?))
        });
        if let Some((index, tile, elite)) = heirs.min_by_key(|heir| throne.map(|it| it.steps_to(heir.1))) {
            self.promote(index, elite);
            self.run_rules.crowned += 1;
            self.report_rule(rule, RuleEvent::Crowned(throne.unwrap_or(tile)), tile);
        }
    }

    pub(super) fn pursue(&mut self) {
        let content = self.content.clone();
        let found = content.mechanism(self.party.variant, |rule| rule.pursuer.as_ref());
        let Some((rule, pursuer)) = found else { return };
        let Ok(kind) = content.foe_named(&pursuer.foe) else { return };
        let entry = *self.run_rules.entry.get_or_insert(self.bodies[Body::Earth].tile);
        let coming = self.hidden_foes.iter().filter(|it| it.due.is_some() && !it.is_gone);
        let mut kinds = self.foes.iter().map(|foe| foe.kind).chain(coming.map(|it| it.planted.kind));
        let is_here = kinds.any(|it| content.foe(it).ordinary_name() == content.foe(kind).ordinary_name());
        let state = &mut self.run_rules;
        state.unpursued_for = if is_here { Beats(0) } else { state.unpursued_for + Beats::ONE };
        let wait = if state.has_been_pursued { pursuer.returns } else { pursuer.after };
        if state.unpursued_for >= wait
            && let Some(tile) = self.summon(kind, entry)
        {
            self.run_rules.has_been_pursued = true;
            self.report_rule(rule, RuleEvent::Followed, tile);
        }
    }

    pub(super) fn call_guard(&mut self) {
        let content = self.content.clone();
        let found = content.mechanism(self.party.variant, |rule| rule.guard.as_ref());
        let Some(((rule, guard), boss)) = found.zip(self.mini_boss()) else { return };
        let (at, whole) = (boss.tile, i64::from(boss.character.max_hp()));
        let due = (whole - i64::from(boss.character.hp())) * i64::from(guard.calls + 1) / whole;
        if i64::from(self.run_rules.guards_called) >= due.min(guard.calls.into()) {
            return;
        }
        self.run_rules.guards_called += 1;
        let kinds = guard.foes.iter().filter_map(|name| content.foe_named(name).ok());
        for (kind, side) in kinds.zip([-3, 3, 0]) {
            self.summon(kind, at + Tile::new(side, 1));
        }
        self.report_rule(rule, RuleEvent::GuardCalled, at);
    }

    /// Lays a sigil near `wanted` and away from the bodies, from which `kind` comes after a trap's warning.
    fn summon(&mut self, kind: FoeKind, wanted: Tile) -> Option<Tile> {
        let traps: TileSet =
            self.hidden_foes.iter().filter(|it| !it.is_gone).map(|it| it.planted.tile).collect();
        let bodies: TileSet = self.bodies.0.iter().map(|state| state.tile).collect();
        let floor = self.room.main_floor() - traps - bodies.grown() - self.room.goal.places();
        let tile =
            floor.iter().filter(|&tile| self.is_vacant(tile)).min_by_key(|tile| tile.steps_to(wanted))?;
        let post = FoePlacement::TeleportIn;
        let due = self.now.beat() + self.allowing_for_dancers(self.content.rules.traps.warning);
        self.hidden_foes.retain(|it| !it.is_gone || it.planted.post != post);
        self.hidden_foes.push(HiddenFoe {
            planted: PlacedFoe { tile, kind, post },
            due: Some(due),
            is_gone: false,
        });
        self.events.push(RoomEvent::Lurked { at: tile });
        Some(tile)
    }
}
