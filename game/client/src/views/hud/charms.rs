//! The charms on the HUD's pillars: each body's to the left of her portrait, and the duets on the last pillar.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmId;
use hecatia_sim::party::HeldCharm;
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Beats, Body};

use super::{PANEL, PILLAR, WING};
use crate::views::pen::Pen;
use crate::views::space::ROOM_VIEW;
use crate::views::{DrawContext, is_steady, palette};

const SOCKET: f32 = 12.0;
const SOCKETS_A_PILLAR: usize = 3;
/// An icon has two pixels of the canvas for each of its own here, where other art has three.
const ICON_SCALE: f32 = 2.0 / 3.0;
/// How many beats a charm stays lit after it acts, and the beats before it can be lit again.
const LIT_FOR: f64 = 0.5;
const RESTS_FOR: f64 = 0.9;
/// More charms than can be held at once.
const REMEMBERED: usize = 24;

/// The charms that have lately acted, each with the room's beat at which it did.
#[derive(Default)]
pub struct CharmSockets([Option<(CharmId, f64)>; REMEMBERED]);

impl CharmSockets {
    pub fn watch(&mut self, DrawContext { game, clock, .. }: DrawContext) {
        for acted in &mut self.0 {
            acted.take_if(|(_, then)| clock.room - *then > RESTS_FOR);
        }
        for &event in game.run.session.sim().iter().flat_map(|sim| &sim.events) {
            if let RoomEvent::Charmed { charm, .. } = event
                && self.acted_at(charm).is_none()
                && let Some(free) = self.0.iter_mut().find(|acted| acted.is_none())
            {
                *free = Some((charm, clock.room));
            }
        }
    }

    pub fn draw(&self, pen: &mut Pen) {
        let party = pen.context.game.run.session.party();
        for body in Body::ALL {
            for (row, held) in party[body].charms.into_iter().flatten().enumerate() {
                self.draw_socket(pen, held, palette::BODIES[body], body as usize, row);
            }
        }
        // More duets than fit take turns, by the bar.
        let duets = &party.charms.duets;
        let pages = duets.len().div_ceil(SOCKETS_A_PILLAR).max(1);
        let page = (pen.context.clock.song / Beats::BAR.0 as f64).rem_euclid(pages as f64) as usize;
        for (row, &id) in duets.iter().skip(page * SOCKETS_A_PILLAR).take(SOCKETS_A_PILLAR).enumerate() {
            self.draw_socket(pen, HeldCharm { id, rank: 1 }, palette::VIOLET, Body::ALL.len(), row);
        }
    }

    fn draw_socket(&self, pen: &mut Pen, held: HeldCharm, color: Color, pillar: usize, row: usize) {
        let DrawContext { game, art, clock } = pen.context;
        let corner = vec2(
            WING + (PILLAR - SOCKET) / 2.0 + pillar as f32 * (PANEL + PILLAR),
            ROOM_VIEW.y + 11.0 + row as f32 * SOCKET,
        );
        let lit =
            self.acted_at(held.id).map_or(0.0, |then| (1.0 - (clock.room - then) / LIT_FOR).max(0.0) as f32);
        let lit = if is_steady(game) { 0.0 } else { lit };
        pen.fill(corner, Vec2::splat(SOCKET), color.mix(palette::MARBLE, lit));
        pen.fill(
            corner + 1.0 / 3.0,
            Vec2::splat(SOCKET - 2.0 / 3.0),
            palette::NIGHT.mix(color, 0.25 + 0.5 * lit),
        );
        pen.batch
            .push(Sprite::new(art.charms[held.id.0], corner + SOCKET / 2.0).scale(Vec2::splat(ICON_SCALE)));
        for pip in (0..held.rank).filter(|_| held.rank > 1) {
            let at = corner + vec2(SOCKET - 3.0 - 2.0 * pip as f32, SOCKET - 3.0);
            pen.fill(at, Vec2::splat(8.0 / 3.0), palette::INK);
            pen.fill(at + 2.0 / 3.0, Vec2::splat(4.0 / 3.0), palette::GOLD);
        }
    }

    fn acted_at(&self, charm: CharmId) -> Option<f64> {
        self.0.iter().flatten().find(|acted| acted.0 == charm).map(|acted| acted.1)
    }
}
