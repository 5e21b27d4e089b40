//! What each foe and stone has lately taken: its recoil, and one number that adds up its damage.

use std::f32::consts::PI;

use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::{FoeId, RoomEvent};
use hecatia_sim::units::Tile;

use super::{BusyTiles, RoomContext, palette};
use crate::views::digits::SmallNumber;
use crate::views::placard::Area;
use crate::views::space::{feet, vector};

const MAX_TARGETS: usize = 64;
/// A number stays for more than a beat after its last hit, so that steady fire adds to it.
const NUMBER_STAYS: f32 = 1.3;
/// That of a target that has fallen goes sooner.
const LAST_NUMBER_STAYS: f32 = 0.5;
const NUMBER_FADES_IN: f32 = 0.5;
const OVER_A_FOE: f32 = 27.0;
const BESIDE_A_FOE: f32 = 11.0;
const BESIDE_A_BOSS: f32 = 32.0;
const RECOIL_BEATS: f32 = 0.4;

/// The targets, with the one that was first hit first.
pub struct Impacts(Vec<Target>);

struct Target {
    /// None for a stone.
    foe: Option<FoeId>,
    tile: Tile,
    is_large: bool,
    damage: u32,
    /// The room's beats of the last damage, critical hit and recoil.
    damaged_at: f64,
    critical_at: f64,
    recoiled_at: f64,
    /// How far the recoil throws it, in pixels.
    throw: Vec2,
}

#[derive(Clone, Copy)]
pub struct DamageNumber {
    /// Its middle, in the room.
    pub at: Vec2,
    pub number: SmallNumber,
    /// Whether its target has just taken a critical hit.
    is_critical: bool,
    pub is_clear: bool,
}

impl DamageNumber {
    /// Returns the room that it needs, with the icon of a critical hit.
    fn size(self) -> Vec2 {
        self.number.size() + Vec2::X * if self.is_critical { 9.0 } else { 0.0 }
    }
}

/// How a sprite is moved and squashed by a hit.
#[derive(Clone, Copy)]
pub struct Recoil {
    pub offset: Vec2,
    pub scale: Vec2,
}

impl Recoil {
    /// Returns the recoil `age` beats after a hit: thrown at once, and springing back past its place.
    pub fn new(throw: Vec2, age: f32, RoomContext { game, .. }: RoomContext) -> Self {
        let share = (age / RECOIL_BEATS).clamp(0.0, 1.0);
        let spring =
            (1.0 - share) * (share * 1.5 * PI).cos() * if game.profile.settings.calm { 0.35 } else { 1.0 };
        let squash = (throw.abs().x - throw.abs().y) * 0.045 * spring;
        Self { offset: (throw * spring).round(), scale: vec2(1.0 - squash, 1.0 + squash) }
    }
}

impl Impacts {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_TARGETS))
    }

    pub fn watch(&mut self, context @ RoomContext { sim, clock, .. }: RoomContext) {
        self.0.retain(|target| clock.room - target.damaged_at < (NUMBER_STAYS + NUMBER_FADES_IN).into());
        for target in &mut self.0 {
            target.tile =
                sim.foes.iter().find(|foe| Some(foe.id) == target.foe).map_or(target.tile, |foe| foe.tile);
        }
        for event in &sim.party.events {
            let EventSubject::At(tile) = event.subject else { continue };
            let (damage, is_critical) = match event.kind {
                PartyEventKind::Hurt { damage, is_critical, .. } => (damage, is_critical),
                PartyEventKind::HurtOverTime(_, damage) => (damage, false),
                _ => continue,
            };
            let Some(target) = self.target_at(tile, context) else { continue };
            target.damage = target.damage.saturating_add_signed(damage);
            target.damaged_at = clock.room;
            if is_critical {
                target.critical_at = clock.room;
            }
        }
        for &event in &sim.events {
            let RoomEvent::Hit { by, at } = event else { continue };
            let Some(target) = self.target_at(at, context) else { continue };
            // A hail of hits would pin it at the end of its recoil.
            if clock.room - target.recoiled_at >= 0.25 {
                let distance = if target.critical_at == clock.room { 5.0 } else { 3.0 };
                target.throw = vector(at - sim.bodies[by].tile).normalize_or(Vec2::X) * distance;
                target.recoiled_at = clock.room;
            }
        }
    }

    /// Returns the recoil of the foe or the stone on `tile`.
    pub fn recoil_at(&self, tile: Tile, context: RoomContext) -> Recoil {
        let target = self.0.iter().rfind(|target| target.tile == tile);
        let (throw, at) = target.map_or((Vec2::ZERO, 0.0), |target| (target.throw, target.recoiled_at));
        Recoil::new(throw, (context.clock.room - at) as f32, context)
    }

    /// Returns the numbers to show. One that would lie over another is added to it.
    pub fn numbers(&self, context: RoomContext) -> impl Iterator<Item = DamageNumber> + use<> {
        let mut shown = [None::<DamageNumber>; MAX_TARGETS];
        let busy = BusyTiles::of(context.sim);
        for (index, target) in self.0.iter().enumerate().filter(|(_, target)| target.damage > 0) {
            let new = target.number(context, busy);
            if new.number.color.a == 0 {
                continue;
            }
            let is_near = |other: &&mut DamageNumber| {
                (other.at - new.at).abs().cmplt(new.size().max(other.size()) + 1.0).all()
            };
            match shown.iter_mut().flatten().find(is_near) {
                Some(other) => {
                    other.number.value = other.number.value.saturating_add(new.number.value);
                    other.number.color.a = other.number.color.a.max(new.number.color.a);
                }
                None => shown[index] = Some(new),
            }
        }
        shown.into_iter().flatten()
    }

    /// Draws the numbers that have a clear place.
    pub fn draw_numbers(&self, context: RoomContext, origin: Vec2, overlay: &mut Batch) {
        for DamageNumber { at, number, is_critical, .. } in self.numbers(context).filter(|it| it.is_clear) {
            let at = at - origin;
            if is_critical {
                let beside = at - Vec2::X * (number.size().x / 2.0 + 4.0);
                let icon = Sprite::new(context.art.icons.critical.frame(0), beside.round());
                overlay.push(icon);
            }
            number.draw(context.art, at, overlay);
        }
    }

    /// Returns the target on `tile`, which is added if it is new and there is room.
    fn target_at(&mut self, tile: Tile, RoomContext { sim, clock, .. }: RoomContext) -> Option<&mut Target> {
        let foe = sim.foes.iter().find(|foe| foe.tile == tile);
        let is_it = |target: &Target| target.tile == tile && foe.is_none_or(|foe| target.foe == Some(foe.id));
        if !self.0.iter().any(is_it) && self.0.len() < MAX_TARGETS {
            self.0.push(Target {
                foe: foe.map(|foe| foe.id),
                is_large: foe.is_some_and(|foe| sim.content.foe(foe.kind).mini_boss),
                damage: 0,
                damaged_at: clock.room,
                critical_at: f64::NEG_INFINITY,
                recoiled_at: f64::NEG_INFINITY,
                throw: Vec2::ZERO,
                tile,
            });
        }
        self.0.iter_mut().rfind(|target| is_it(target))
    }
}

impl Target {
    fn number(&self, RoomContext { game, sim, clock, .. }: RoomContext, busy: BusyTiles) -> DamageNumber {
        let age = (clock.room - self.damaged_at) as f32;
        let is_there = sim.foes.iter().any(|foe| Some(foe.id) == self.foe)
            || sim.stones.iter().any(|stone| stone.tile == self.tile && stone.is_whole());
        let stays = if is_there { NUMBER_STAYS } else { LAST_NUMBER_STAYS };
        let gone = ((age - stays) / NUMBER_FADES_IN).clamp(0.0, 1.0);
        let is_critical = clock.room - self.critical_at < 0.75;
        let swells = clock.room - self.recoiled_at < 0.15 && !game.profile.settings.calm;
        // Each third is one more pixel of the canvas for each of a digit's.
        let scale = 1.0 + f32::from(u8::from(swells) + u8::from(is_critical)) / 3.0;
        let color = if is_critical { palette::FIRE } else { palette::MARBLE }.faded(1.0 - gone);
        let number = SmallNumber { value: self.damage, color, scale };
        // The room that it needs does not swell with it, or it would jump from place to place.
        let size = SmallNumber { scale: 1.0, ..number }.size();
        let aside = size.x / 2.0 + if self.is_large { BESIDE_A_BOSS } else { BESIDE_A_FOE };
        let above = vec2(0.0, -OVER_A_FOE);
        let offsets = if self.is_large {
            [vec2(aside, -44.0), vec2(-aside, -44.0), vec2(aside, -8.0), vec2(-aside, -8.0)]
        } else {
            [above, vec2(aside, -8.0), vec2(-aside, -8.0), Vec2::Y * 10.0]
        };
        let clear = offsets.map(|offset| feet(self.tile) + offset).into_iter().find(|&at| {
            let corner = at - size / 2.0;
            corner.min_element() >= 0.0 && busy.is_clear(Area { corner, size }, Vec2::ZERO)
        });
        DamageNumber {
            at: clear.unwrap_or(feet(self.tile) + above),
            number,
            is_critical,
            is_clear: clear.is_some(),
        }
    }
}
