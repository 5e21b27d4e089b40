//! The chained trio's chain. It sags while it has slack, and whitens as it cuts.

use std::f32::consts::PI;

use hecatia_engine::Vec2;
use hecatia_engine::draw::Sprite;
use hecatia_sim::room::CHAIN_LINKS;
use hecatia_sim::units::Trio;

use crate::views::lines::{line, points_along};
use crate::views::room::{Layers, RoomContext};
use crate::views::{flash, palette};

/// The pixels from one link to the next, and from the floor to her waist.
const PITCH: f32 = 6.0;
const WAIST: f32 = 8.0;
/// How many beats a cut shows for.
const LASH: f32 = 0.45;

/// `ages` has the beats since each outer body's length last cut.
pub fn draw(
    RoomContext { game, sim, art, .. }: RoomContext,
    feet: Trio<Vec2>,
    ages: Trio<f32>,
    layers: &mut Layers,
) {
    for [one, other] in CHAIN_LINKS {
        let ends @ [from, to] = [feet[one], feet[other]];
        let [here, there] = [one, other].map(|body| sim.bodies[body].tile);
        let lash = (1.0 - ages[one] / LASH).max(0.0);
        let slack = (1.0 - here.steps_to(there) as f32 / sim.chain_length() as f32).max(0.0);
        let is_snagged = sim.chain_zone(here, there).is_empty();
        if !is_snagged {
            // The band on the floor is where it cuts.
            line(layers.marks, ends, 9.0, palette::GLOWS[one].faded(0.35));
        }
        line(
            layers.marks,
            ends.map(|it| it - Vec2::Y * WAIST),
            12.0 * lash,
            palette::FROST.faded(0.7 * flash(game)),
        );
        for (index, at) in points_along(ends, PITCH, 0.5).enumerate() {
            let bow = (from.distance(at) / from.distance(to) * PI).sin();
            let sag = if is_snagged { WAIST } else { WAIST * slack * bow * (1.0 - lash) };
            let link =
                Sprite::new(art.trios.link.frame(index), at - Vec2::Y * 0.5).rotation((to - from).to_angle());
            let hue = palette::GLOWS[one].mix(palette::FROST, from.distance(at) / from.distance(to));
            let tint = if is_snagged { palette::ASH } else { hue };
            layers.standing.push(link.lift(WAIST - sag).tint(tint).flash(lash * flash(game)));
        }
    }
}
