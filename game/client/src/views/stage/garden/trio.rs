//! Draws the three bodies in the garden. They stop beside a station, and dance if they are left there.

use std::f32::consts::PI;

use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::place_in_file;
use hecatia_sim::units::Body;

use super::View;
use super::art::GardenArt;
use crate::views::stage::context::ramp;
use crate::views::stage::pose::{DanceMove, PuppetFace, PuppetMotion};

const SIZE: f32 = 0.68;
const ROW: f32 = 552.0;
/// Moon stops this far short of a station's middle, and her sisters this far behind each other.
const SHORT: f32 = 122.0;
const APART: f32 = 76.0;
/// The beats for which they stand before they dance.
const PATIENCE: f32 = 12.0;
const DANCE: [DanceMove; 4] = [DanceMove::Left, DanceMove::Right, DanceMove::Left, DanceMove::Up];
const LINKS: u8 = 7;

pub fn draw(view: View, art: &mut GardenArt, stage: &mut Stage) {
    let walk = view.screen.trio;
    let clock = view.base.clock;
    let jog = ramp(walk.left(view.now()), 0.0, 0.3);
    let faces_left = walk.is_leftward() && jog > 0.3;
    let dancing = ramp(walk.rested(view.now()) as f32, PATIENCE, PATIENCE + 1.0);
    let is_glad = dancing > 0.5 || view.screen.growth.newcomers() > 0 && view.since_arrival() < 6.0;
    let dance_move = DANCE[(clock.cycle(4.0) * 4.0) as usize % DANCE.len()];
    let mut weights = [0.0; 5];
    weights[dance_move as usize] = 0.8 * dancing * (clock.cycle(1.0).sqrt() * PI).sin();
    for body in Body::ALL {
        let behind = place_in_file(body) as f32;
        let feet = view.project(walk.place(view.now()) - SHORT - APART * behind, ROW, 1.0);
        let motion = PuppetMotion {
            beat: clock.cycle(1.0),
            stride: clock.cycle(0.5) + behind / 2.0,
            jog,
            hop: 0.0,
            rise: 0.0,
            duck: 0.0,
            recoil: 0.0,
            cast: 0.0,
            face: if is_glad { PuppetFace::Joy } else { PuppetFace::Plain },
        };
        art.heroes[body].dance(motion, weights);
        let hero = &art.heroes[body];
        let lift = SIZE * dance_move.lift() * weights[dance_move as usize];
        let sized = |at: Vec2, size: f32| Placement::at(at).scale(Vec2::splat(SIZE * size)).unlit();
        let placement = sized(feet - Vec2::Y * lift, 1.0).mirrored(faces_left);
        stage.push_puppet(&art.shadow, sized(feet, 1.0));
        let collar = hero.puppet.pivot(hero.head, placement);
        let sisters = Body::ALL.into_iter().filter(|&sister| sister != body);
        for (sister, away) in sisters.zip([vec2(-38.0, 26.0), vec2(38.0, 52.0)]) {
            let planet = collar + away + Vec2::Y * 4.0 * view.wave(2.0, sister as usize as f32 / 3.0);
            for link in 1..LINKS {
                let at = collar.lerp(planet, f32::from(link) / f32::from(LINKS));
                stage.push_puppet(&art.link, sized(at, 1.0).rotation(away.to_angle()));
            }
            stage.push_puppet(&art.planets[sister], sized(planet, 0.75));
        }
        stage.push_puppet(&hero.puppet, placement);
    }
}
