//! Finds a place for text over a room, where it hides no body, foe, stone, pickup, door, puzzle, warning or hostile shot.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Ground, Tile, TileSet};

use super::pen::{Pen, STRIP, format_in};
use super::room::{boss_bar_area, door_tiles, warned_tiles};
use super::space::{ROOM_VIEW, TILE, room_camera, tile_at, under};

/// The widths that text may be wrapped to. The narrowest fits beside a door in the middle of a wall.
const WIDTHS: [f32; 3] = [ROOM_VIEW.x - 10.0, 230.0, 160.0];
/// The space to the left and right of text.
const PADDING: f32 = 4.0;
/// How far a figure or a stone rises above its tile, and how far it reaches to each side.
const HEADROOM: f32 = 14.0;
const ELBOW_ROOM: f32 = 4.0;

/// A box on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

/// One paragraph of a placard.
pub struct Paragraph<'a> {
    pub text: &'a dyn Display,
    pub color: Color,
    pub scale: f32,
}

/// What text must keep clear of in this frame.
pub struct Obstacles {
    /// The place in the room that is at the screen's corner.
    origin: Vec2,
    standing: TileSet,
    flat: TileSet,
    /// Text may go on these, but other places are better: the tiles about the bodies, and then any floor.
    near_bodies: TileSet,
    floor: TileSet,
    texts: [Option<Area>; 3],
}

/// Where a piece of text is. It moves only when it is in the way, so that it can be read, and it waits while no place
/// is clear.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placard {
    /// Which of its shapes it has, and where.
    placed: Option<(usize, Area)>,
    likes_the_top: bool,
}

impl Area {
    /// Returns the tiles under it, on a screen whose corner is at `origin` in the room.
    pub fn tiles(self, origin: Vec2) -> TileSet {
        let first = tile_at(self.corner + origin);
        let last = tile_at(self.corner + self.size + origin - 0.01);
        TileSet::rectangle(first, last - first + Tile::new(1, 1))
    }

    fn overlaps(self, other: Self) -> bool {
        self.corner.cmplt(other.corner + other.size).all()
            && other.corner.cmplt(self.corner + self.size).all()
    }
}

impl Obstacles {
    /// `texts` are the placards that have first choice.
    pub fn of(sim: &RoomSim, texts: [Option<Area>; 2]) -> Self {
        let grounds = |wanted: fn(Ground) -> bool| {
            sim.room.tiles().filter(|&(_, ground)| wanted(ground)).map(|(tile, _)| tile).collect::<TileSet>()
        };
        let bodies: TileSet = sim.bodies.0.iter().map(|body| body.tile).collect();
        let foes = sim.foes.iter().flat_map(|foe| foe.tiles().chain([foe.from]));
        let stones = sim.stones.iter().filter(|stone| stone.is_standing()).map(|stone| stone.tile);
        let shots =
            sim.shots.iter().filter(|shot| shot.owner().is_none()).map(|it| tile_at(under(it.position)));
        let things = foes
            .chain(super::room::goal_tiles(sim).iter())
            .chain(stones)
            .chain(shots)
            .chain(sim.room.fixtures().filter(|_| sim.are_doors_open()))
            .chain(sim.pickups_left().map(|pickup| pickup.tile));
        // A door's lamps are on the tiles around it, and the key that dashes to an open one is further along its wall.
        let doors = door_tiles(&sim.room);
        let keys = doors.iter().filter(|_| sim.are_doors_open()).flat_map(|door| {
            let along =
                if sim.room.outward(door).offset().x == 0 { Tile::new(1, 0) } else { Tile::new(0, 1) };
            [door + along * 2, door - along * 2].into_iter().filter(|&tile| sim.room.contains(tile))
        });
        let puzzle = sim.puzzle().map_or(TileSet::default(), |puzzle| puzzle.area);
        let boss: TileSet = sim.mini_boss().into_iter().flat_map(|foe| foe.tiles()).collect();
        Self {
            origin: room_camera(&sim.room, Vec2::ZERO).position,
            standing: bodies | boss.grown() | things.filter(|&tile| sim.room.contains(tile)).collect(),
            flat: warned_tiles(sim) | puzzle | (doors | keys.collect()).grown(),
            near_bodies: bodies.grown().grown(),
            floor: grounds(|ground| {
                !ground.is_a_wall() && !matches!(ground, Ground::Outside | Ground::Fence)
            }),
            texts: [texts[0], texts[1], sim.mini_boss().map(|_| boss_bar_area(sim))],
        }
    }

    fn is_clear(&self, area: Area) -> bool {
        let reach = Area {
            corner: area.corner - Vec2::X * ELBOW_ROOM,
            size: area.size + vec2(2.0 * ELBOW_ROOM, HEADROOM),
        };
        (self.tiles_under(reach) & self.standing).is_empty()
            && (self.tiles_under(area) & self.flat).is_empty()
            && !self.texts.iter().flatten().any(|text| text.overlaps(area))
    }

    fn tiles_under(&self, area: Area) -> TileSet {
        area.tiles(self.origin)
    }
}

impl Placard {
    /// A placard that goes to the top of the screen when the bottom is no better.
    pub const HIGH: Self = Self { placed: None, likes_the_top: true };

    pub fn area(&self) -> Option<Area> {
        self.placed.map(|(_, area)| area)
    }

    /// Gives up its place.
    pub fn hide(&mut self) {
        self.placed = None;
    }

    /// Draws `paragraphs` on a dark ground, wrapped to whichever width has the best place.
    pub fn show(&mut self, pen: &mut Pen, obstacles: &Obstacles, paragraphs: &[Paragraph], opacity: f32) {
        let size_of = |shape: usize| {
            let mut size = Vec2::ZERO;
            for &Paragraph { text, scale, .. } in paragraphs {
                for row in pen.wrap(format_in(&mut [0; 512], text), WIDTHS[shape] / scale) {
                    size = vec2(size.x.max(pen.width(row) * scale), size.y + STRIP * scale);
                }
            }
            (size + Vec2::X * 2.0 * PADDING).ceil()
        };
        let Some((shape, area)) = self.place(obstacles, WIDTHS.len(), size_of) else { return };
        pen.shade(area.corner, area.size, 0.85 * opacity);
        let mut top = area.corner + Vec2::X * (area.size.x / 2.0).floor();
        for &Paragraph { text, color, scale } in paragraphs {
            for row in pen.wrap(format_in(&mut [0; 512], text), WIDTHS[shape] / scale) {
                pen.scaled(row, top + Vec2::Y * 2.0 * scale, color.faded(opacity), Align::Centre, scale);
                top.y += STRIP * scale;
            }
        }
    }

    /// Returns which of its `shapes` to take, and where.
    pub fn place(
        &mut self,
        obstacles: &Obstacles,
        shapes: usize,
        size_of: impl Fn(usize) -> Vec2,
    ) -> Option<(usize, Area)> {
        if self.placed.is_some_and(|(shape, area)| area.size == size_of(shape) && obstacles.is_clear(area)) {
            return self.placed;
        }
        let likes_the_top = self.likes_the_top;
        let places = (0..shapes).flat_map(|shape| {
            let size = size_of(shape);
            let spare = ROOM_VIEW - size;
            // From the edges inward, and the middle of each row first.
            let insets = (0..=(spare.y / TILE) as i32).map(|step| step as f32 * TILE / 2.0);
            let rows =
                insets.flat_map(move |y| if likes_the_top { [y, spare.y - y] } else { [spare.y - y, y] });
            let corners =
                rows.flat_map(move |y| [0.5, 0.0, 1.0, 0.25, 0.75].map(|x| vec2((spare.x * x).floor(), y)));
            corners.map(move |corner| (shape, Area { corner, size }))
        });
        self.placed = places.filter(|&(_, area)| obstacles.is_clear(area)).min_by_key(|&(_, area)| {
            let under = obstacles.tiles_under(area) & obstacles.floor;
            (!(under & obstacles.near_bodies).is_empty(), under.len())
        });
        self.placed
    }
}

#[cfg(test)]
mod tests {
    use hecatia_sim::units::{Body, Micros};

    use super::*;
    use crate::testing::game;
    use crate::views::space::corner;

    const SIZES: [Vec2; 3] = [vec2(380.0, 12.0), vec2(230.0, 24.0), vec2(160.0, 36.0)];

    /// Returns the rows of a room as large as the screen, with a door in the middle of its top and of its bottom.
    fn hall() -> String {
        let wall = |middle: char| format!("{0}{middle}{0}", "#".repeat(12));
        let floor = format!("#{}# ", ".".repeat(23)).repeat(4);
        let foe = format!("#{}s{}*# ", ".".repeat(5), ".".repeat(16));
        format!("{} #123{}# {floor}{foe}{floor}{}", wall('<'), ".".repeat(20), wall('>'))
    }

    #[test]
    fn text_hides_no_body_foe_door_or_warning_and_stays_put_while_it_is_clear() {
        let mut game = game(&hall(), 120);
        let mut placards = [Placard::HIGH, Placard::default()];
        let (mut places, mut warned) = (Vec::new(), 0);
        for step in 0..200 {
            game.advance(Micros::from_millis(50 * i64::from(step)));
            game.sim_mut().bodies[Body::Moon].tile = Tile::new(22 - step / 10, 10);
            let sim = game.sim();
            let first = placards[0].place(&Obstacles::of(sim, [None; 2]), 3, |shape| SIZES[shape]).unwrap().1;
            let obstacles = Obstacles::of(sim, [Some(first), None]);
            let second = placards[1].place(&obstacles, 3, |shape| SIZES[shape]).unwrap().1;
            let picture = |tile, rise: f32| Area {
                corner: corner(tile) - obstacles.origin - Vec2::Y * rise,
                size: vec2(TILE, TILE + rise),
            };
            let figures = sim.bodies.0.iter().map(|it| it.tile).chain(sim.foes.iter().map(|it| it.tile));
            let flat = warned_tiles(sim).iter().chain([Tile::new(12, 0), Tile::new(12, 11)]);
            for thing in figures.map(|it| picture(it, 12.0)).chain(flat.map(|it| picture(it, 0.0))) {
                assert!(!thing.overlaps(first) && !thing.overlaps(second), "{thing:?} at step {step}");
            }
            assert!(!first.overlaps(second) && second.corner.cmpge(Vec2::ZERO).all());
            warned += warned_tiles(sim).len();
            places.push(second);
        }
        places.dedup();
        assert!(warned > 0 && (2..10).contains(&places.len()), "{places:?}");
    }

    #[test]
    fn text_waits_while_no_place_is_clear() {
        let obstacles = Obstacles::of(game(&hall(), 120).sim(), [None; 2]);
        assert_eq!(Placard::default().place(&obstacles, 1, |_| ROOM_VIEW - 20.0), None);
    }
}
