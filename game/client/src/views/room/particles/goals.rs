//! Which particles each event of a goal makes.

use hecatia_sim::room::GoalEvent;
use hecatia_sim::units::Tile;

use super::Particles;
use super::particle::Particle;
use crate::views::palette;
use crate::views::room::RoomContext;
use crate::views::space::feet;

impl Particles {
    pub(super) fn on_goal_event(&mut self, event: GoalEvent, tile: Tile, context: RoomContext) {
        let RoomContext { sim, art, clock, .. } = context;
        let art = &art.effects;
        let at = |strip, tile, life| Particle::new(strip, tile, life, clock);
        let dust = |tile| Particle { heights: (0.0, 3.0), ..at(art.dust, tile, 0.7) };
        match event {
            GoalEvent::Leapt | GoalEvent::Rolled => self.burst(dust(tile), 4, 12.0),
            GoalEvent::Pinned => self.add_wave(tile, 1.0, palette::GOLD, context),
            GoalEvent::Note(true) => {
                self.burst(Particle { tint: palette::GOLD, ..at(art.note, tile, 0.8) }, 3, 22.0)
            }
            GoalEvent::Answered | GoalEvent::LanternKept => {
                self.burst(Particle { tint: palette::GOLD, toss: 12.0, ..at(art.note, tile, 1.5) }, 12, 50.0)
            }
            GoalEvent::MothFell => {
                self.burst(Particle { tint: palette::VIOLET, ..at(art.spark, tile, 0.5) }, 4, 12.0);
                let travel =
                    sim.room.goal.lantern().map(|lantern| feet(lantern) - feet(tile)).unwrap_or_default();
                self.add(Particle {
                    travel,
                    heights: (9.0, 14.0),
                    tint: palette::GOLD,
                    ..at(art.spark, tile, 1.0)
                });
            }
            GoalEvent::FlameLost => {
                self.burst(Particle { heights: (16.0, 28.0), ..at(art.poof, tile, 0.8) }, 4, 14.0);
                self.shake_impulse = (clock.room, 2.0);
            }
            GoalEvent::Sang(zone) => {
                for tile in zone.iter() {
                    self.add(Particle { heights: (4.0, 4.0), ..at(art.wail, tile, 0.7) });
                }
            }
            GoalEvent::FloorFell(zone) => {
                zone.iter().for_each(|tile| self.add(dust(tile)));
                self.shake_impulse = (clock.room, 2.0);
            }
            // A line of sparks shows what broke the stone.
            GoalEvent::Smote(from) => {
                let sparks = 2 * from.reach_to(tile);
                for spark in 0..sparks {
                    let along = spark as f32 / sparks as f32;
                    let spark = at(art.spark, from, 0.6);
                    let from = spark.from + (feet(tile) - feet(from)) * along;
                    self.add(Particle {
                        from,
                        born: clock.room + 0.2 * f64::from(along),
                        tint: palette::GOLD,
                        ..spark
                    });
                }
            }
            GoalEvent::Lapsed => {
                for stone in sim.stones.iter().filter(|stone| stone.is_standing()) {
                    self.burst(Particle { tint: palette::FROST, ..at(art.shard, stone.tile, 0.8) }, 6, 20.0);
                }
            }
            GoalEvent::Startled
            | GoalEvent::WaveBegan
            | GoalEvent::Note(false)
            | GoalEvent::MothsCame
            | GoalEvent::Inhaled
            | GoalEvent::FloorCracked => {}
        }
    }
}
