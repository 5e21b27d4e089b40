//! What a trio wears on the stage: the chain, the thread of one life, or the spotlight.

use std::f32::consts::PI;

use hecatia_engine::draw::stage::{Placement, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::CHAIN_LINKS;
use hecatia_sim::units::{Aspect, Body};

use super::avatars::StageAvatars;
use super::context::StageContext;
use super::theme::ThemeArt;
use crate::views::palette;

/// The pixels from the floor to a waist, and how far a chain sags between two.
const WAIST: f32 = 105.0;
const SAG: f32 = 44.0;
const LINKS: i32 = 9;

/// Draws it behind the bodies.
pub fn draw(view: StageContext, avatars: &StageAvatars, theme: &ThemeArt, stage: &mut Stage) {
    let waist = |body: Body| view.feet(body) - Vec2::Y * (WAIST + avatars.height_of(body));
    let along = |[one, other]: [Body; 2], share: f32| {
        waist(one).lerp(waist(other), share) + Vec2::Y * SAG * (share * PI).sin()
    };
    let links =
        CHAIN_LINKS.into_iter().flat_map(|ends| (0..=LINKS).map(move |it| (ends, it as f32 / LINKS as f32)));
    match view.march.party.aspect() {
        Aspect::Chained => {
            for (ends, share) in links {
                let angle = (along(ends, share + 0.05) - along(ends, share - 0.05)).to_angle();
                let placement = Placement::at(along(ends, share)).rotation(angle).scale(Vec2::splat(2.0));
                stage.push_puppet(&theme.link, placement);
            }
        }
        Aspect::OneLife => {
            for (ends, share) in links {
                let bead = Placement::at(along(ends, share)).scale(Vec2::splat(0.3));
                stage.push(&theme.glow, bead.tint(palette::BODIES[Body::Hell]).additive());
            }
        }
        Aspect::Spotlit => {
            let session = &view.base.game.run.session;
            let lit = Body::ALL.into_iter().find(|&body| session.is_steered(body)).unwrap_or(Body::Moon);
            for (rise, size) in [(0.0, vec2(2.4, 0.6)), (200.0, vec2(1.6, 5.0))] {
                let light = Placement::at(view.feet(lit) - Vec2::Y * rise).scale(size);
                stage.push(&theme.glow, light.tint(palette::IVORY.faded(0.6)).additive());
            }
        }
        Aspect::Usual | Aspect::Brawling | Aspect::Striding => {}
    }
}
