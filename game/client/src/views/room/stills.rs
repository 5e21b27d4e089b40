//! Still pictures of a room's scenery and of its pieces one by one, for an editor's tiles.

use std::sync::Arc;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Color, Image, Order, Sprite};
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Ground, Ticks, Tile, Trio};
use hecatia_sim::world::{Piece, Puzzle, Room};

use super::impacts::Impacts;
use super::scenery::RoomScenery;
use super::{Layers, RoomContext, fixtures, foes, goals, hazards, mechanisms, palette, stones, things};
use crate::demo::Demo;
use crate::views::art::Art;
use crate::views::space::{FrameBeatTime, SCREEN, TILE, corner, feet, vector};
use crate::views::widgets::fill;
use crate::{Assets, Error, Game};

/// Just before a beat, when nothing throbs.
const CLOCK: FrameBeatTime = FrameBeatTime { song: 0.99, room: 0.99 };
/// The opacity of a foe who waits in a trap. The game does not show her.
const HIDDEN: f32 = 0.55;

pub struct RoomStills {
    game: Game,
    art: Art,
    atlas: Atlas,
    renderer: Renderer,
}

impl RoomStills {
    /// Every picture is `size` tiles, at the art's own scale.
    pub fn new(assets: &Arc<Assets>, size: Tile) -> Result<Self, Error> {
        let mut atlas = Atlas::new();
        let art = Art::new(&mut atlas, &assets.data, false)?;
        let size = (vector(size) * TILE).as_uvec2();
        let canvas = Canvas::new(size.x, size.y).background(Color::CLEAR);
        let renderer = Renderer::offscreen(&GpuSettings::default(), canvas, &atlas)?;
        Ok(Self { game: Demo::in_room(assets, "temple", 0)?, art, atlas, renderer })
    }

    /// Returns the ground of `room`, and then its walls over nothing. `first` is the tile in their corner.
    pub fn scenery(&mut self, room: &Room, is_dressed: bool, first: Tile) -> Result<[Image; 2], Error> {
        let mut scenery = RoomScenery::new(room, &self.art, &self.atlas)?.without_pieces(is_dressed);
        let sim = self.sim_of(Room { arena: room.arena.clone(), ..bare(room) });
        let (camera, [mut marks, mut standing]) = batches(first);
        let context = RoomContext { game: &self.game.state(), sim: &sim, art: &self.art, clock: CLOCK };
        scenery.draw(context, camera, &mut Layers { marks: &mut marks, standing: &mut standing });
        let mut backdrop = Batch::new(Order::AsPushed);
        fill(&mut backdrop, Vec2::ZERO, SCREEN, palette::INK);
        Ok([self.picture(&[&backdrop, scenery.ground(), &marks])?, self.picture(&[&standing])?])
    }

    /// Returns `piece` alone, as it would look on `tile` of `room`. An arena's set piece is a fixture of `Works`.
    pub fn piece(&mut self, room: &Room, tile: Tile, piece: Piece, first: Tile) -> Result<Image, Error> {
        let sim = self.sim_with(room, tile, piece);
        let (camera, [mut marks, mut standing]) = batches(first);
        let layers = &mut Layers { marks: &mut marks, standing: &mut standing };
        let art = &self.art;
        let context = RoomContext { game: &self.game.state(), sim: &sim, art, clock: CLOCK };
        let impacts = Impacts::new();
        if piece == Piece::Stone {
            stones::draw(context, &impacts, layers);
            let is_warded = room.puzzle.is_some();
            layers.standing.extend(is_warded.then(|| Sprite::new(art.works.ward.frame(0), feet(tile))));
        } else {
            RoomScenery::of_pieces(&sim.room, art).draw(context, camera, layers);
            hazards::draw_tracks(context, layers);
            hazards::draw(context, layers);
            things::draw_chests(context, layers);
            fixtures::draw(context, layers);
            mechanisms::draw(context, Trio::default(), layers);
            goals::draw(context, layers);
            foes::draw(context, &impacts, layers);
        }
        match piece {
            Piece::Body(body) => {
                marks.push(Sprite::new(art.effects.shadow.frame(0), feet(tile)));
                standing.push(Sprite::new(art.bodies[body].standing(), feet(tile)));
            }
            Piece::Foe(kind, post) if post.is_a_trap() => standing.push(
                Sprite::new(art.foes[kind.0].idle.frame(0), feet(tile)).tint(Color::WHITE.faded(HIDDEN)),
            ),
            _ => {}
        }
        self.picture(&[&marks, &standing])
    }

    fn sim_with(&self, room: &Room, tile: Tile, piece: Piece) -> RoomSim {
        // A stone's look depends on the goal, which needs the whole room. The other stones are moved out of sight.
        if piece == Piece::Stone && room.stones.contains(&tile) {
            let mut sim = self.sim_of(room.clone());
            for stone in sim.stones.iter_mut().filter(|stone| stone.tile != tile) {
                stone.tile = Tile::new(-99, -99);
                stone.from = stone.tile;
            }
            return sim;
        }
        let mut alone = bare(room);
        alone.arena = room.arena.clone().filter(|_| piece == Piece::Fixture(Ground::Works));
        // What the room refuses is left out of the picture.
        _ = alone.put(tile, piece);
        let goal = std::mem::take(&mut alone.goal);
        let mut sim = self.sim_of(alone);
        sim.room.goal = goal;
        sim.cards = None;
        sim
    }

    fn sim_of(&self, room: Room) -> RoomSim {
        let mut sim = RoomSim::new(Party::new(&self.game.assets.data.content, 0), room, 0, Ticks(0));
        for body in &mut sim.bodies.0 {
            body.tile = Room::NOWHERE;
        }
        sim
    }

    fn picture(&mut self, batches: &[&Batch]) -> Result<Image, Error> {
        self.renderer.draw(batches)?;
        Ok(self.renderer.picture()?)
    }
}

fn batches(first: Tile) -> (Camera, [Batch; 2]) {
    let camera = Camera::at(corner(first));
    let mut both = [Order::AsPushed, Order::ByY].map(Batch::new);
    for batch in &mut both {
        batch.set_camera(camera);
    }
    (camera, both)
}

/// Returns `room` with none of its pieces. What was solid stays so, since that decides which way a door faces.
fn bare(room: &Room) -> Room {
    let mut bare = Room {
        rows: room.rows.clone(),
        skin: room.skin.clone(),
        furnished_as: room.furnished_as,
        windows: room.windows.clone(),
        puzzle: room.puzzle.as_ref().map(|it| Puzzle { area: it.area, ..Puzzle::default() }),
        ..Room::default()
    };
    for (tile, ground) in room.tiles() {
        match ground {
            Ground::Prop(_) | Ground::Furniture(_) | Ground::Door(_) => bare.set(tile, Ground::Wall),
            Ground::Cage | Ground::Ledge | Ground::Portal(_) => bare.set(tile, Ground::Floor),
            _ => {}
        }
    }
    bare
}
