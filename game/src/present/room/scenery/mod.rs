//! The room itself: its ground, walls, props and light.

mod doors;
mod ground;

use hecatia_engine::draw::{Atlas, Batch, Camera, Color, Sprite, TileView, Tilemap, Tiling};
use hecatia_engine::{Vec2, vec2};

use super::{Layers, RoomScene, palette};
use crate::error::Error;
use crate::present::art::{Art, RoomArt};
use crate::present::canvas;
use crate::present::space::{TILE, corner, feet, middle, scatter};
use crate::present::widgets::fill;
use crate::rules::{Direction, Tile};
use crate::world::{Ground, Prop, Room};

/// Steps of the liquids' animation in a beat.
const RIPPLES: f64 = 2.0;

pub struct Scenery {
    ground: TileView,
    walls: Tilemap,
    wall_dressing: Vec<Sprite>,
}

impl Scenery {
    pub fn new(room: &Room, art: &Art, atlas: &Atlas) -> Result<Self, Error> {
        Ok(Self {
            ground: TileView::new(ground::layers(room, art, atlas)?),
            walls: ground::layer(room, atlas, Tiling::Auto(art.room.wall), wall_tiles(room))?,
            wall_dressing: room.tiles().filter_map(|(tile, _)| dress_wall(room, &art.room, tile)).collect(),
        })
    }

    pub fn ground(&self) -> &Batch {
        self.ground.batch()
    }

    pub fn draw(&mut self, scene: RoomScene, camera: Camera, layers: &mut Layers) {
        self.ground.update(camera, &canvas(), (scene.clock.song * RIPPLES).max(0.0) as usize);
        self.walls.push_visible(layers.standing, &canvas(), 0);
        layers.standing.extend(self.wall_dressing.iter().copied());
        for (tile, ground) in scene.sim.room.tiles() {
            match ground {
                Ground::Floor | Ground::Mosaic => pulse_floor(scene, tile, layers.marks),
                Ground::Lava | Ground::Water => stir_liquid(scene, tile, ground, layers.marks),
                Ground::Prop(prop) => draw_prop(scene, tile, prop, layers),
                Ground::Door(door) => doors::draw(scene, tile, door, layers),
                Ground::Grass | Ground::Hole | Ground::Wall => {}
            }
        }
    }
}

/// Walls at the top and sides of the screen run on past it. At the bottom they show their faces.
fn wall_tiles(room: &Room) -> impl Iterator<Item = Tile> {
    let size = room.size();
    let (beside, above) =
        (i32::from(size.x == Room::MAX_WIDTH as i32), i32::from(size.y == Room::MAX_HEIGHT as i32));
    let tiles = (-above..size.y).flat_map(move |y| (-beside..size.x + beside).map(move |x| Tile::new(x, y)));
    tiles.filter(move |tile| {
        room.ground(Tile::new(tile.x.clamp(0, size.x - 1), tile.y.max(0))) == Ground::Wall
    })
}

/// An ornament for some faces, and moss for some tops. Each sorts with its wall, and just after it.
fn dress_wall(room: &Room, art: &RoomArt, tile: Tile) -> Option<Sprite> {
    let is_wall = |tile| room.contains(tile) && room.ground(tile) == Ground::Wall;
    let on_wall = |frame, rise| Sprite::new(frame, corner(tile) + vec2(0.0, TILE)).lift(rise);
    // Only every other column, so that no two ornaments crowd each other.
    if is_wall(tile) && !is_wall(tile.toward(Direction::Down)) && tile.x % 2 == 0 && scatter(tile, 2) < 0.8 {
        return Some(on_wall(art.wall_decor.frame((tile.x / 2 * 3 + tile.y) as usize), TILE));
    }
    (is_wall(tile) && scatter(tile, 3) < 0.2)
        .then(|| on_wall(art.wall_rubble.at(scatter(tile, 4)), 2.0 * TILE))
}

/// The floor is a chequerboard whose two colours brighten in turn, so that the beat can be seen.
fn pulse_floor(scene: RoomScene, tile: Tile, marks: &mut Batch) {
    if !scene.game.settings.calm && (i64::from(tile.x + tile.y) + scene.clock.song.floor() as i64) % 2 == 0 {
        let light = palette::STONE.faded(0.09 * (1.0 - scene.clock.cycle(1.0)));
        fill(marks, corner(tile), Vec2::splat(TILE), light);
    }
}

fn stir_liquid(RoomScene { sim, art, clock, .. }: RoomScene, tile: Tile, liquid: Ground, marks: &mut Batch) {
    let room = &sim.room;
    let is_open = Direction::ALL.iter().all(|&way| room.ground(tile.toward(way)) == liquid);
    // Each tile stirs for one beat in four, somewhere new each time.
    let time = clock.song + f64::from((scatter(tile, 5) * 8.0).floor() / 2.0);
    let (bar, progress) = ((time / 4.0).floor() as u32, time.rem_euclid(4.0) as f32);
    if progress < 1.0 && (is_open || liquid == Ground::Water) {
        let spot = middle(tile) + ((vec2(scatter(tile, bar), scatter(tile, !bar)) - 0.5) * 6.0).round();
        let strip = if liquid == Ground::Lava { art.room.bubble } else { art.room.glint };
        marks.push(Sprite::new(strip.at(progress), spot));
    }
}

fn draw_prop(RoomScene { sim, art, clock, .. }: RoomScene, tile: Tile, prop: Prop, layers: &mut Layers) {
    let variant = (tile.x / 8 + tile.y / 2 + tile.x * tile.y / 64) as usize;
    let frame = match prop {
        Prop::Column => art.room.column.frame(variant),
        Prop::Urn => art.room.urn.frame(variant),
        Prop::Statue => art.room.statue.frame(0),
        Prop::Brazier => art.room.brazier.at(clock.cycle(1.0) + scatter(tile, 6)),
    };
    if prop == Prop::Brazier {
        let light = palette::FIRE.faded(0.26 + 0.05 * clock.throb());
        layers.marks.push(Sprite::new(art.glow, feet(tile)).scale(vec2(1.25, 1.0)).tint(light));
    }
    // A tall prop turns ghostly rather than hide someone.
    let behind = tile.toward(Direction::Up);
    let hides = sim.bodies.iter().any(|(_, body)| body.tile == behind)
        || sim.foes.iter().any(|foe| foe.tile == behind);
    let opacity = if hides && prop != Prop::Urn { 0.6 } else { 1.0 };
    layers.standing.push(Sprite::new(frame, feet(tile)).tint(Color::WHITE.faded(opacity)));
}
