//! What a charm strikes along a line: an arc between two tiles, or a beam as far as a wall.

use std::f32::consts::PI;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_sim::content::CharmLook;
use hecatia_sim::units::{Direction, Tile, TileSet};

use crate::views::lines::{line, points_along};
use crate::views::palette;
use crate::views::room::RoomContext;
use crate::views::room::shots::SHOT_HEIGHT;
use crate::views::space::{FrameBeatTime, TILE, feet, scatter};

const MAX_BOLTS: usize = 32;
/// How many beats a bolt lasts. A chain is struck on every beat, and so stays up.
const LIFE: f32 = 0.7;
const CHAIN_LIFE: f32 = 1.1;
/// The pixels between two bends of an arc.
const BEND: f32 = 9.0;

pub struct Bolts(Vec<Bolt>);

#[derive(Clone, Copy)]
struct Bolt {
    look: CharmLook,
    from: Tile,
    to: Tile,
    is_beam: bool,
    born: f64,
}

impl Bolts {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_BOLTS))
    }

    /// Removes the bolts that have ended, once `gap` beats have passed and their lines may flash again.
    pub fn expire(&mut self, clock: FrameBeatTime, gap: f64) {
        self.0.retain(|bolt| bolt.progress(clock) < 1.0 || clock.room - bolt.born < gap);
    }

    pub fn add_arc(&mut self, look: CharmLook, from: Tile, to: Tile, clock: FrameBeatTime) {
        self.add(Bolt { look, from, to, is_beam: false, born: clock.room }, clock);
    }

    /// Adds a beam along each of the eight ways in which `zone` leads from `from`.
    pub fn add_beams(&mut self, look: CharmLook, from: Tile, zone: TileSet, clock: FrameBeatTime) {
        for way in Direction::ALL.map(Direction::offset).into_iter().chain(Tile::DIAGONALS) {
            if let Some(to) = from.ray(way).take_while(|&tile| zone.contains(tile)).last() {
                self.add(Bolt { look, from, to, is_beam: true, born: clock.room }, clock);
            }
        }
    }

    pub fn draw(&self, context: RoomContext, glare: f32, marks: &mut Batch) {
        let opacity = glare * (1.2 - self.0.len() as f32 / MAX_BOLTS as f32).clamp(0.5, 1.0);
        for bolt in self.0.iter().filter(|bolt| (0.0..1.0).contains(&bolt.progress(context.clock))) {
            match bolt.look {
                _ if bolt.is_beam => bolt.draw_beam(context, opacity, marks),
                CharmLook::Chain => bolt.draw_chain(context, marks),
                _ => bolt.draw_arc(context, opacity, marks),
            }
        }
    }

    /// Adds a bolt, unless one has just struck along the same line. A chain is drawn taut again.
    fn add(&mut self, new: Bolt, clock: FrameBeatTime) {
        let is_alike = |old: &Bolt| {
            old.is_beam == new.is_beam
                && [[old.from, old.to], [old.to, old.from]].contains(&[new.from, new.to])
        };
        if let Some(old) = self.0.iter_mut().find(|old| is_alike(old)) {
            if old.look == CharmLook::Chain && old.progress(clock) > 0.8 {
                *old = new;
            }
        } else if self.0.len() < MAX_BOLTS {
            self.0.push(new);
        }
    }
}

impl Bolt {
    fn progress(&self, clock: FrameBeatTime) -> f32 {
        (clock.room - self.born) as f32 / if self.look == CharmLook::Chain { CHAIN_LIFE } else { LIFE }
    }

    fn ends(&self) -> [Vec2; 2] {
        [self.from, self.to].map(|tile| feet(tile) - Vec2::Y * SHOT_HEIGHT)
    }

    fn draw_beam(&self, RoomContext { art, clock, .. }: RoomContext, opacity: f32, marks: &mut Batch) {
        let look = art.look(self.look);
        let progress = self.progress(clock);
        let [from, to] = self.ends();
        let way = (to - from).normalize_or_zero();
        let ends = [from + way * 4.0, to + way * TILE / 2.0];
        let core = if self.look == CharmLook::Void { palette::INK } else { palette::MARBLE };
        for (width, color) in [(13.0, look.color.faded(0.3)), (7.0, look.color), (3.0, core)] {
            line(marks, ends, width * (1.0 - progress * progress), color.faded(opacity));
        }
        for (index, at) in points_along(ends, 10.0, progress).enumerate() {
            let aside = way.perp() * (3.0 + 7.0 * progress) * if index % 2 == 0 { 1.0 } else { -1.0 };
            let mote = Sprite::new(look.mote.at(progress * 2.0), (at + aside).round());
            marks.push(mote.tint(Color::WHITE.faded(opacity * (2.0 - 2.0 * progress))));
        }
    }

    /// Draws links that snap taut as they strike, and then sag.
    fn draw_chain(&self, RoomContext { art, clock, .. }: RoomContext, marks: &mut Batch) {
        let progress = self.progress(clock);
        let ends @ [from, to] = self.ends();
        line(marks, ends, 5.0 * (1.0 - progress * 3.0).max(0.0), palette::GOLD.faded(0.5));
        for (index, at) in points_along(ends, 4.0, 0.0).enumerate() {
            let sag = 4.0 * progress * (from.distance(at) / from.distance(to) * PI).sin();
            let link = Sprite::new(art.look(self.look).mote.frame(index), (at + Vec2::Y * sag).round());
            marks.push(link.rotation((to - from).to_angle()));
        }
    }

    /// Draws a line that is jagged for lightning, and wavy for any other look.
    fn draw_arc(&self, RoomContext { art, clock, .. }: RoomContext, opacity: f32, marks: &mut Batch) {
        let look = art.look(self.look);
        let progress = self.progress(clock);
        let is_jagged = self.look == CharmLook::Shock;
        let [from, to] = self.ends();
        let aside = (to - from).normalize_or_zero().perp();
        let bends = (from.distance(to) / BEND).ceil().max(2.0) as i32;
        let point = |bend: i32| {
            let share = bend as f32 / bends as f32;
            let stray = if is_jagged {
                (1 - bend % 2 * 2) as f32
                    * (1.0 + 5.0 * scatter(self.to + Tile::new(bend, 0), self.born as u32))
            } else {
                3.0 * (bend as f32 * 1.2 - progress * 6.0).sin() + 6.0 * (share * PI).sin()
            };
            from.lerp(to, share) + aside * stray * f32::from(u8::from(bend > 0 && bend < bends))
        };
        let thickness = 1.0 - progress * progress;
        let layers =
            if is_jagged { [palette::SKY, palette::MARBLE] } else { [look.color.faded(0.35), look.color] };
        for (width, color) in [4.0, 1.7].into_iter().zip(layers) {
            for bend in 0..bends {
                line(marks, [point(bend), point(bend + 1)], width * thickness, color.faded(opacity));
            }
        }
        for bend in (1..bends).step_by(2).filter(|_| !is_jagged) {
            marks.push(
                Sprite::new(look.mote.at(progress * 2.0), point(bend).round())
                    .tint(Color::WHITE.faded(opacity * thickness)),
            );
        }
    }
}
