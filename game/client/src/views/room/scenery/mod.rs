//! The room itself: its ground, walls, props and light.

mod arena;
mod doors;
mod ground;
mod landscape;
mod props;
mod walls;

use hecatia_engine::draw::{Atlas, Batch, Camera, Order, Sprite, Tilemap};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Direction, Ground, Tile};
use hecatia_sim::world::Room;

use super::{Layers, RoomContext, groove, palette};
use crate::Error;
use crate::views::art::Art;
use crate::views::space::{SPRITES_PER_BATCH, TILE, canvas, corner, middle, scatter};
use crate::views::widgets::fill;
use arena::ArenaScenery;
use landscape::Landscape;

/// Steps of the liquids' animation in a beat.
const RIPPLES: f64 = 2.0;
/// The side of a ceiling's shadow, in tiles.
const VAULT: i32 = 4;

pub struct RoomScenery {
    /// The room as it looks, with its secret doors walled up.
    room: Room,
    arena: Option<ArenaScenery>,
    ground_layers: Vec<Tilemap>,
    /// The ground and the light on it, which change only with the step of the liquids' animation.
    ground: (Batch, Option<usize>),
    walls: Vec<Tilemap>,
    /// What hangs on the walls, and what stands beyond them.
    wall_dressing: Vec<Sprite>,
    landscape: Landscape,
}

impl RoomScenery {
    pub fn new(room: &Room, art: &Art, atlas: &Atlas) -> Result<Self, Error> {
        let arena = ArenaScenery::new(room, art);
        let mut scenery = match arena {
            Some(_) => Self::of_skin(&ArenaScenery::emptied(room), art, atlas)?,
            None => Self::of_skin(room, art, atlas)?,
        };
        if arena.as_ref().is_some_and(ArenaScenery::is_painted) {
            scenery.ground_layers.clear();
            scenery.walls.clear();
            scenery.wall_dressing.clear();
        }
        Ok(Self { arena, ..scenery })
    }

    fn of_skin(room: &Room, art: &Art, atlas: &Atlas) -> Result<Self, Error> {
        let room = landscape::without_hidden_walls(&doors::disguised(room), art);
        let landscape = Landscape::new(&room, art);
        let sprites = SPRITES_PER_BATCH + landscape.under.len() + landscape.over.len();
        Ok(Self {
            arena: None,
            ground_layers: ground::layers(&room, art, atlas)?,
            ground: (Batch::with_capacity(Order::AsPushed, sprites), None),
            walls: walls::layers(&room, art, atlas)?,
            wall_dressing: room
                .tiles()
                .filter(|&(tile, _)| landscape::takes_trim(&room, art, tile))
                .filter_map(|(tile, _)| {
                    walls::dress(&room, art, tile).or_else(|| props::tree_outside(&room, art, tile))
                })
                .collect(),
            landscape,
            room,
        })
    }

    /// Returns scenery that draws only the props, furniture, cages and doors of `room`, and an arena's set pieces.
    pub fn of_pieces(room: &Room, art: &Art) -> Self {
        let mut pieces = Room::filled_with(Ground::Wall);
        for (tile, ground) in room.tiles().filter(|it| it.1.is_solid() || it.1.is_a_pen()) {
            pieces.set(tile, ground);
        }
        Self {
            room: pieces,
            arena: ArenaScenery::new(room, art),
            ground_layers: Vec::new(),
            ground: (Batch::new(Order::AsPushed), None),
            walls: Vec::new(),
            wall_dressing: Vec::new(),
            landscape: Landscape::default(),
        }
    }

    /// Leaves out its props, furniture and cages, and all that moves. Unless `is_dressed`, its light and ornaments go too.
    pub fn without_pieces(mut self, is_dressed: bool) -> Self {
        if !is_dressed {
            self.landscape.over.clear();
            self.wall_dressing.clear();
            // Where no wall is left, what stands is the hedge that took its place.
            if self.room.tiles().any(|it| matches!(it.1, Ground::Wall | Ground::Fence)) {
                self.landscape.standing.clear();
            }
        }
        self.room = Room::filled_with(Ground::Wall);
        self
    }

    pub fn ground(&self) -> &Batch {
        &self.ground.0
    }

    /// Returns the tiles of the landscape's lamps.
    pub fn lamps(&self) -> &[Tile] {
        &self.landscape.lamps
    }

    pub fn draw(&mut self, context: RoomContext, camera: Camera, layers: &mut Layers) {
        let (ground, filled_for) = &mut self.ground;
        let phase = (context.clock.song * RIPPLES).max(0.0) as usize;
        if filled_for.replace(phase) != Some(phase) {
            ground.clear();
            // This camera sees the whole room, so a shake needs no refill.
            ground.set_camera(Camera::default());
            ground.extend(self.landscape.under.iter().copied());
            for layer in &self.ground_layers {
                layer.push_visible(ground, &canvas(), phase);
            }
            ground.extend(self.landscape.over.iter().copied());
            cast_light(context, ground);
            if let Some(arena) = &self.arena {
                arena.draw_pictures(context, ground);
            }
        }
        ground.set_camera(camera);
        for walls in &self.walls {
            walls.push_visible(layers.standing, &canvas(), 0);
        }
        layers.standing.extend(self.wall_dressing.iter().chain(&self.landscape.standing).copied());

        let in_the_way = props::in_the_way(context.sim);
        for (tile, ground) in self.room.tiles() {
            match ground {
                // A spell card's floor is kept quiet for its marks.
                _ if ground.is_firm() && context.sim.cards.is_some() && context.sim.is_fighting() => {}
                Ground::Floor | Ground::Mosaic | Ground::Grass => {
                    groove::light_floor(context, tile, layers.marks)
                }
                Ground::Lava | Ground::Water => stir_liquid(context, tile, ground, layers.marks),
                Ground::Prop(prop) => props::draw_prop(context, tile, prop, &in_the_way, layers),
                Ground::Furniture(piece) => props::draw_furniture(context, tile, piece, &in_the_way, layers),
                Ground::Cage | Ground::Ledge => props::draw_enclosure(context, tile, ground, layers),

                _ => {}
            }
        }
        if let Some(arena) = &self.arena {
            arena.draw(context, layers);
        }
        for (tile, door) in context.sim.room.tiles().filter_map(|(tile, ground)| Some((tile, ground.door()?)))
        {
            doors::draw(context, tile, door, layers);
        }
    }
}

/// Draws the ceiling's shadow, and the light of the windows.
fn cast_light(RoomContext { sim, art, .. }: RoomContext, ground: &mut Batch) {
    let skin = art.skin(&sim.room.skin);
    let shift = vec2(skin.skin.floor_ox.into(), skin.skin.floor_oy.into())
        .rem_euclid(Vec2::splat(TILE * VAULT as f32));
    let size = sim.room.size();
    let vaults =
        (-1..=size.y / VAULT).flat_map(|y| (-1..=size.x / VAULT).map(move |x| Tile::new(x, y) * VAULT));
    ground.extend(vaults.filter_map(|vault| Some(Sprite::new(skin.ceiling?, corner(vault) + shift))));
    for &window in &sim.room.windows {
        for step in 0..6 {
            let at = corner(window) + vec2(4.0 + 2.0 * step as f32, TILE + 5.0 * step as f32);
            fill(ground, at, vec2(10.0, 5.0), palette::FROST.faded(0.13 - 0.018 * step as f32));
        }
    }
}

fn stir_liquid(
    RoomContext { sim, art, clock, .. }: RoomContext,
    tile: Tile,
    liquid: Ground,
    marks: &mut Batch,
) {
    let room = &sim.room;
    let is_open = Direction::ALL.iter().all(|&way| room.ground(tile.toward(way)) == liquid);
    // Each tile stirs for one beat in four, somewhere new each time.
    let time = clock.song + f64::from((scatter(tile, 5) * 8.0).floor() / 2.0);
    let bar = (time / 4.0).floor() as u32;
    let progress = time.rem_euclid(4.0) as f32;
    if progress < 1.0 && (is_open || liquid == Ground::Water) {
        let spot = middle(tile) + ((vec2(scatter(tile, bar), scatter(tile, !bar)) - 0.5) * 6.0).round();
        marks.push(Sprite::new(art.liquid(room, liquid).stir.at(progress), spot));
    }
}
