//! Which particles each event of a lunacy's or a twist's rule makes.

use hecatia_sim::content::StrikeCause;
use hecatia_sim::room::RuleEvent;
use hecatia_sim::units::Tile;

use super::Particles;
use super::particle::Particle;
use crate::views::palette;
use crate::views::room::RoomContext;
use crate::views::space::feet;

impl Particles {
    pub(super) fn on_rule_event(&mut self, event: RuleEvent, tile: Tile, context: RoomContext) {
        let RoomContext { sim, art, clock, .. } = context;
        let effects = &art.effects;
        let at = |strip, tile, life| Particle::new(strip, tile, life, clock);
        match event {
            RuleEvent::Struck(cause, zone) => {
                let is_moonlight = matches!(cause, StrikeCause::Stillness(_));
                let strip = if is_moonlight { effects.moonbeam } else { effects.blast };
                for tile in zone.iter() {
                    self.add(Particle { heights: (0.0, 0.0), ..at(strip, tile, 0.7) });
                }
            }
            RuleEvent::Crowned(from) => {
                let travel = feet(tile) - feet(from);
                let crown = at(art.quirks.crown, from, 1.0);
                self.add(Particle { travel, heights: (24.0, 26.0), toss: 24.0, size: 2.0, ..crown });
                self.add_wave(tile, 1.0, palette::VIOLET, context);
                self.burst(Particle { tint: palette::GOLD, ..at(effects.spark, tile, 1.0) }, 10, 22.0);
            }
            RuleEvent::Followed => self.add_wave(tile, 1.0, palette::VIOLET, context),
            RuleEvent::GuardCalled => self.add_wave(tile, 2.0, palette::VIOLET, context),
            RuleEvent::CherriesTaken(body) => {
                let travel = feet(sim.bodies[body].tile) - feet(tile);
                let cherries = at(art.run_rules.cherries.frame(0).into(), tile, 0.6);
                self.add(Particle { travel, toss: 10.0, ..cherries });
            }
            RuleEvent::CherriesRotted => {
                self.burst(Particle { heights: (0.0, 3.0), ..at(effects.dust, tile, 0.8) }, 4, 8.0)
            }
            RuleEvent::Marked(_) | RuleEvent::Eclipsed | RuleEvent::CherriesFell => {}
        }
    }
}
