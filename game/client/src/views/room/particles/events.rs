//! Which particles each event makes.

use hecatia_engine::draw::Color;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::{EventSubject, GrooveEvent, PartyEvent, PartyEventKind};
use hecatia_sim::room::{Outcome, RoomEvent};
use hecatia_sim::units::Body;
use hecatia_sim::world::{Pickup, PickupKind};

use super::Particles;
use super::particle::Particle;
use crate::views::room::RoomContext;
use crate::views::room::attack_look::AttackLook;
use crate::views::space::{feet, vector};
use crate::views::{flash, groove, palette};

impl Particles {
    pub fn on_event(&mut self, event: RoomEvent, context @ RoomContext { sim, art, clock, .. }: RoomContext) {
        let art = &art.effects;
        let bodies = &sim.bodies;
        let at = |strip, tile, life| Particle::new(strip, tile, life, clock);
        match event {
            RoomEvent::Stepped { from, to, .. } => {
                let travel = vector(from - to) * 3.0;
                let dust = at(art.dust, from, 0.6);
                self.add(Particle { from: feet(from) - Vec2::Y, travel, heights: (0.0, 2.0), ..dust });
            }
            RoomEvent::Struck { body, direction } => {
                let angle = vector(direction.offset()).to_angle();
                let slash = at(art.slash, bodies[body].tile.toward(direction), 0.4);
                self.add(Particle { angle, tint: palette::BODIES[body], ..slash });
            }
            RoomEvent::Hit { by, at: tile } if self.has_room_at(tile, art.spark) => {
                let toward = vector(bodies[by].tile - tile).normalize_or_zero();
                let spark = at(art.spark, tile, 0.35);
                let from = spark.from + (toward * vec2(6.0, 0.0)).round();
                self.add(Particle { from, tint: palette::GLOWS[by], whiteness: 0.3, ..spark });
                if sim.stones.iter().any(|stone| stone.tile == tile) {
                    let chip = Particle {
                        heights: (12.0, 0.0),
                        toss: 9.0,
                        size: 2.0 / 3.0,
                        ..at(art.shard, tile, 0.7)
                    };
                    self.burst(chip, 2, 18.0);
                }
            }
            RoomEvent::Erupted { shape, zone } => {
                let (strip, heights) = if AttackLook::of(shape).wails {
                    (art.wail, (4.0, 4.0))
                } else {
                    (art.blast, (0.0, 0.0))
                };
                for tile in zone.iter() {
                    self.add(Particle { heights, ..at(strip, tile, 0.7) });
                }
                if zone.iter().count() > 32 {
                    self.shake_impulse = (clock.room, 2.0);
                }
            }
            RoomEvent::Blinked { from, to } => {
                self.add(at(art.poof, from, 0.6));
                self.add(Particle { from: feet(to) - Vec2::Y, heights: (0.0, 0.0), ..at(art.door, to, 1.0) });
            }
            RoomEvent::Unmasked { at: tile }
            | RoomEvent::Escaped { at: tile }
            | RoomEvent::Rose { at: tile } => {
                self.burst(at(art.poof, tile, 0.7), 3, 8.0);
            }
            RoomEvent::Foiled { at: tile } => {
                self.add_wave(tile, 0.67, palette::MARBLE, context);
                self.burst(Particle { heights: (14.0, 20.0), ..at(art.spark, tile, 0.8) }, 6, 16.0);
            }
            RoomEvent::Opened { at: tile } => {
                self.burst(Particle { tint: palette::GOLD, ..at(art.spark, tile, 1.0) }, 8, 18.0)
            }
            RoomEvent::Took(Pickup { tile, gift: PickupKind::Key(..) | PickupKind::Upgrade }) => self.burst(
                Particle { tint: palette::GOLD, heights: (8.0, 24.0), ..at(art.spark, tile, 1.5) },
                16,
                30.0,
            ),
            RoomEvent::ArenaWarned => self.shake_impulse = (clock.room, 1.5),
            RoomEvent::ArenaChanged => self.shake_impulse = (clock.room, 3.0),
            RoomEvent::GateMoved { at: tile } => {
                self.burst(Particle { heights: (0.0, 2.0), ..at(art.dust, tile, 0.6) }, 4, 9.0)
            }
            RoomEvent::Rang { body, at: tile } => {
                self.add(Particle { tint: palette::BODIES[body], ..at(art.spark, tile, 0.35) })
            }
            RoomEvent::Rallied { at: tile } => {
                self.burst(Particle { heights: (24.0, 0.0), ..at(art.petal, tile, 3.0) }, 48, 120.0);
                self.shake_impulse = (clock.room, 3.0);
            }
            RoomEvent::Bombed(bomb) => self.explode(bomb, context),
            RoomEvent::Hatched { at: tile } => self.burst(at(art.petal, tile, 1.0), 6, 16.0),
            // A boss with cards has a scene of her own.
            RoomEvent::FoeFell { kind, .. } if sim.cards.as_ref().is_some_and(|it| it.kind == kind) => {
                self.shake_impulse = (clock.room, 4.0)
            }
            RoomEvent::FoeFell { kind, at: tile } if sim.content.foe(kind).mini_boss => {
                self.burst(Particle { heights: (20.0, 24.0), ..at(art.poof, tile, 1.0) }, 14, 36.0);
                self.burst(Particle { heights: (24.0, 0.0), ..at(art.petal, tile, 4.0) }, 64, 110.0);
                self.shake_impulse = (clock.room, 4.0);
            }
            RoomEvent::FoeFell { kind, at: tile } => {
                // She stays for a moment as a white shape, which is what a hit-stop holds.
                let shape = at(context.art.foes[kind.0].idle.frame(0).into(), tile, 0.15);
                self.add(Particle { heights: (1.0, 4.0), whiteness: flash(context.game), ..shape });
                self.add(Particle { born: clock.room + 0.08, ..at(art.poof, tile, 0.8) });
                self.add_wave(tile, 0.67, palette::MARBLE.faded(0.7), context);
                self.burst(Particle { heights: (9.0, 0.0), ..at(art.petal, tile, 1.5) }, 7, 20.0);
            }
            RoomEvent::StoneFell { at: tile } => {
                self.burst(Particle { heights: (10.0, 0.0), toss: 8.0, ..at(art.shard, tile, 0.8) }, 5, 20.0);
                self.add_wave(tile, 1.0, palette::MARBLE, context);
                self.shake_impulse = (clock.room, 2.0);
            }
            RoomEvent::Goal { event, at: tile } => self.on_goal_event(event, tile, context),
            RoomEvent::Rule { event, at: tile } => self.on_rule_event(event, tile, context),
            RoomEvent::StoneRose { at: tile } => {
                self.burst(Particle { heights: (0.0, 4.0), ..at(art.dust, tile, 0.9) }, 8, 18.0);
                self.add_wave(tile, 1.0, palette::SAND, context);
            }
            RoomEvent::Trinity { .. } => self.shake_impulse = (clock.room, 5.0),
            RoomEvent::Ended(Outcome::Won) => {
                for (_, body) in bodies.iter() {
                    self.burst(Particle { heights: (10.0, 30.0), ..at(art.petal, body.tile, 4.0) }, 24, 70.0);
                }
            }
            _ => {}
        }
    }

    pub fn on_party_event(
        &mut self,
        PartyEvent { subject: who, kind }: PartyEvent,
        RoomContext { sim, art, clock, .. }: RoomContext,
    ) {
        let art = &art.effects;
        let tile = match who {
            EventSubject::Body(body) => sim.bodies[body].tile,
            EventSubject::At(tile) => tile,
        };
        let at = |strip, life| Particle::new(strip, tile, life, clock);
        if let (EventSubject::Body(body), PartyEventKind::Hurt { .. } | PartyEventKind::Fell) = (who, kind) {
            self.burst(Particle { tint: palette::BODIES[body], ..at(art.spark, 0.6) }, 5, 16.0);
            self.shake_impulse = (clock.room, 2.0);
        }
        match kind {
            PartyEventKind::Hurt { is_critical: true, .. } => self.add_alone(at(art.critical, 0.5), tile),
            PartyEventKind::Hurt { is_protected: true, .. } | PartyEventKind::Blocked => {
                self.add_alone(at(art.block, 0.4), tile)
            }
            PartyEventKind::Missed => self.add_alone(at(art.graze, 0.5), tile),
            PartyEventKind::Dodged => self.add_alone(at(art.dodge, 0.5), tile),
            PartyEventKind::Moved => {
                self.burst(Particle { heights: (0.0, 2.0), ..at(art.dust, 0.6) }, 3, 8.0)
            }
            PartyEventKind::Healed(_) | PartyEventKind::Revived => {
                self.add_alone(Particle { heights: (24.0, 34.0), ..at(art.heart, 1.0) }, tile)
            }
            PartyEventKind::Mended => self.add_alone(
                Particle { heights: (1.0, 1.0), is_on_the_floor: true, ..at(art.bloom, 1.0) },
                tile,
            ),
            _ => {}
        }
    }

    pub fn on_groove_event(
        &mut self,
        event: GrooveEvent,
        context @ RoomContext { sim, art, clock, .. }: RoomContext,
    ) {
        let at = |strip, body: Body, life| Particle::new(strip, sim.bodies[body].tile, life, clock);
        match event {
            GrooveEvent::Accented { body } => {
                let color = palette::GLOWS[body];
                self.add(Particle {
                    life: 0.45,
                    whiteness: 0.2,
                    ..Particle::wave(sim.bodies[body].tile, 1.0, color, context)
                });
                let side = Vec2::X * if clock.room.round() % 2.0 == 0.0 { 1.0 } else { -1.0 };
                let note = at(art.effects.note, body, 1.1);
                self.add(Particle {
                    from: note.from + side * 10.0,
                    travel: side * 6.0,
                    heights: (18.0, 32.0),
                    tint: color.mix(Color::WHITE, 0.35),
                    ..note
                });
            }
            GrooveEvent::Rose => {
                let tint = groove::COLORS[sim.party.groove.level()];
                for body in sim.party.standing() {
                    self.add(Particle {
                        life: 1.0,
                        ..Particle::wave(sim.bodies[body].tile, 2.0, tint, context)
                    });
                    self.burst(
                        Particle {
                            heights: (6.0, 20.0),
                            is_on_the_floor: true,
                            tint,
                            ..at(art.effects.note, body, 1.3)
                        },
                        6,
                        36.0,
                    );
                }
            }
            GrooveEvent::Dropped if !groove::is_being_spent(sim) => {
                for body in sim.party.standing() {
                    let note = Particle {
                        heights: (16.0, 0.0),
                        angle: 1.2,
                        tint: palette::ASH,
                        is_on_the_floor: true,
                        ..at(art.effects.note, body, 1.3)
                    };
                    self.burst(note, 3, 20.0);
                }
            }
            GrooveEvent::Dropped | GrooveEvent::Counted | GrooveEvent::OffBeat { .. } => {}
        }
    }
}
