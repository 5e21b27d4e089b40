//! A strider's winged heels, and the prints where each of her steps would land.

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Direction, Trio};

use crate::views::room::{Layers, RoomContext};
use crate::views::{palette, space};

pub fn draw(RoomContext { game, sim, art, clock }: RoomContext, feet: Trio<Vec2>, layers: &mut Layers) {
    let sisters = sim.bodies.0.iter().map(|state| state.tile).collect();
    for body in Body::ALL {
        let map = sim.stride_map(body);
        let from = sim.bodies[body].tile;
        let tint = palette::GLOWS[body].faded(if game.is_chosen(body) { 1.0 } else { 0.75 });
        for way in Direction::ALL {
            let to = map.landing(from, way.into(), sim.aspect_state.last_strides[body], sisters);
            if to != from {
                layers.marks.push(
                    Sprite::new(art.effects.ring.frame(0), space::middle(to) + Vec2::Y).tint(tint.faded(0.6)),
                );
                let prints = Sprite::new(art.trios.prints.frame(0), space::middle(to));
                layers.marks.push(prints.rotation(space::vector(way.offset()).perp().to_angle()).tint(tint));
            }
        }
    }
    let wing = art.trios.wing.at(clock.cycle(1.0));
    for body in sim.party.standing() {
        for side in [-1.0, 1.0] {
            let heel = feet[body] + vec2(-5.0 * side, 0.25);
            layers.standing.push(Sprite::new(wing, heel).scale(vec2(side, 1.0)).lift(3.0));
        }
    }
}
