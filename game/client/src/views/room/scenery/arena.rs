//! A boss's arena: its pictures, the terrain and set pieces of her present phase, and the warning of the next.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Batch, Color, Frame, Neighbours, Sprite, Strip};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Direction, Ground, Tile, TileSet};
use hecatia_sim::world::{Arena, Room};

use super::props;
use crate::views::art::Art;
use crate::views::palette;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::{TILE, corner, feet, scatter, vector};

/// The beats that a tile takes to change, and the most that any lags behind the first.
const CHANGE: f32 = 0.5;
const STAGGER: f32 = 0.4;
/// The beats over which the light turns to a phase's own.
const RELIGHT: f32 = 2.0;
/// The opacity of terrain just before it comes, and of a set piece that is in the way.
const GHOST: f32 = 0.45;
const SEE_THROUGH: f32 = 0.55;

pub struct ArenaScenery {
    pictures: Vec<Strip>,
    /// What is drawn over the pictures at a door, with a frame for each side.
    doorway: Option<Strip>,
    /// The sprite of each entry of the legend.
    strips: Vec<Strip>,
    /// The tiles of each entry, in each phase.
    tiles: Vec<Vec<TileSet>>,
}

impl ArenaScenery {
    pub fn new(room: &Room, art: &Art) -> Option<Self> {
        let arena = room.arena.as_ref()?;
        let skin = art.skin(&room.skin);
        // A saved world may name a sprite that is gone.
        let stand_in = |ground| match ground {
            Ground::Lava => skin.lava.surface,
            Ground::Water => skin.water.surface,
            Ground::Hole => art.room.wall_gloom,
            Ground::Wall | Ground::Works => skin.props[0],
            _ => skin.growth,
        };
        Some(Self {
            pictures: arena
                .pictures
                .iter()
                .map(|it| art.arenas.get(it))
                .collect::<Option<_>>()
                .unwrap_or_default(),
            doorway: art.arenas.get(&format!("arena/{}/doorway", arena.name)),
            strips: arena
                .legend
                .iter()
                .map(|it| art.arenas.get(&it.sprite).unwrap_or(stand_in(it.ground)))
                .collect(),
            tiles: (0..arena.phases.len())
                .map(|phase| (0..arena.legend.len()).map(|entry| tiles_of(arena, phase, entry)).collect())
                .collect(),
        })
    }

    /// Whether it has pictures, which take the place of the skin's floor and walls.
    pub fn is_painted(&self) -> bool {
        !self.pictures.is_empty()
    }

    /// Returns `room` without what changes, for the skin to draw.
    pub fn emptied(room: &Room) -> Room {
        let mut bare = room.clone();
        for (tile, _) in
            room.tiles().filter(|it| !matches!(it.1, Ground::Wall | Ground::Path | Ground::Door(_)))
        {
            bare.set(tile, Ground::Floor);
        }
        bare
    }

    pub fn draw_pictures(&self, context @ RoomContext { sim, .. }: RoomContext, ground: &mut Batch) {
        let light = light_of(context);
        for picture in &self.pictures {
            ground.push(Sprite::new(picture.frame(0), corner(Tile::default())).tint(light));
        }
        for (tile, _) in sim.room.tiles().filter(|(_, ground)| ground.door().is_some()) {
            let frame = self
                .doorway
                .filter(|_| self.is_painted())
                .map(|it| it.frame(sim.room.outward(tile) as usize));
            ground.extend(frame.map(|frame| Sprite::new(frame, corner(tile)).tint(light)));
        }
    }

    pub fn draw(&self, context @ RoomContext { sim, clock, .. }: RoomContext, layers: &mut Layers) {
        let Some(arena) = &sim.room.arena else { return };
        let state = sim.arena;
        let (last, age) = state.last.map_or((state.phase, f32::MAX), |(last, at)| (last, clock.since(at)));
        let arrived = |tile| ((age - STAGGER * scatter(tile, 12)) / CHANGE).clamp(0.0, 1.0);
        let in_the_way = props::in_the_way(sim);
        for (index, entry) in arena.legend.iter().enumerate() {
            let strip = self.strips[index];
            let present = self.tiles[state.phase][index];
            let former = self.tiles[last][index];
            for tile in (present | former).iter() {
                let shown = match (former.contains(tile), present.contains(tile)) {
                    (true, true) => 1.0,
                    (true, false) => 1.0 - arrived(tile),
                    (false, _) => arrived(tile),
                };
                if !entry.ground.is_solid() {
                    let patch = if present.contains(tile) { present } else { former };
                    layers.marks.extend(lying(context, strip, entry.ground, tile, patch, shown));
                } else if shown > 0.0 && (sim.room.ground(tile).is_solid() || !present.contains(tile)) {
                    let opacity = if in_the_way.contains(tile) { SEE_THROUGH } else { 1.0 };
                    // It overshoots a little as it springs up.
                    let height = shown + 0.3 * (shown * TAU / 2.0).sin();
                    let frame = strip.at((clock.cycle(2.0) + scatter(tile, 6)).fract());
                    let piece = Sprite::new(frame, feet(tile)).scale(vec2(1.0, height));
                    layers.standing.push(piece.tint(Color::WHITE.faded(opacity)));
                }
            }
        }
        let pools = sim.room.tiles().filter(|(_, ground)| !ground.is_firm() && !ground.is_solid());
        let rim = palette::MARBLE.faded(0.7 * (age / (CHANGE + STAGGER)).clamp(0.0, 1.0));
        draw_edge(arena.floor(state.phase), pools.map(|it| it.0).collect(), rim, layers.standing);
        self.draw_warning(context, arena, layers);
    }

    /// Shows the floor that is about to be lost. It is amber, since losing it does not hurt.
    fn draw_warning(
        &self,
        context @ RoomContext { sim, art, clock, .. }: RoomContext,
        arena: &Arena,
        layers: &mut Layers,
    ) {
        let Some(((next, _), (failing, due))) = sim.arena.next.zip(sim.failing_floor()) else { return };
        let urgency = (1.0 + clock.since(due) / arena.warning.0 as f32).clamp(0.0, 0.99);
        for (index, entry) in arena.legend.iter().enumerate().filter(|(_, it)| !it.ground.is_solid()) {
            let patch = self.tiles[next][index];
            for tile in (patch & failing).iter() {
                layers.marks.extend(lying(
                    context,
                    self.strips[index],
                    entry.ground,
                    tile,
                    patch,
                    GHOST * urgency,
                ));
            }
        }
        let amber = palette::GOLD.mix(palette::FIRE, urgency);
        for tile in failing.iter() {
            layers
                .marks
                .push(Sprite::new(art.arenas.cracks.at(urgency), corner(tile)).tint(amber.faded(0.75)));
        }
        draw_edge(arena.floor(next), failing, amber, layers.standing);
    }
}

/// Draws a line where `floor` meets `beyond`. It lies over the cards' marks, which would hide where the floor ends.
fn draw_edge(floor: TileSet, beyond: TileSet, color: Color, standing: &mut Batch) {
    for (inset, color) in [(0.0, color), (1.0, palette::INK.faded(f32::from(color.a) / 255.0))] {
        for tile in (floor.beside() & beyond).iter() {
            for way in Direction::ALL.into_iter().filter(|&way| floor.contains(tile.toward(way))) {
                let way = vector(way.offset());
                let size = if way.x == 0.0 { vec2(TILE, 1.0) } else { vec2(1.0, TILE) };
                let at = corner(tile) + way.max(Vec2::ZERO) * (TILE - 1.0) - way * inset;
                // It sorts before all that stands.
                standing.push(Sprite::new(Frame::PIXEL, at.with_y(0.0)).lift(-at.y).scale(size).tint(color));
            }
        }
    }
}

/// Returns the tiles of an entry of the legend. Terrain also runs under each set piece that it half surrounds.
fn tiles_of(arena: &Arena, phase: usize, entry: usize) -> TileSet {
    let own: TileSet = Arena::tiles().filter(|&tile| arena.entry(phase, tile) == Some(entry)).collect();
    let is_surrounded = |&tile: &Tile| {
        arena.ground(phase, tile) == Ground::Works
            && Direction::ALL.into_iter().filter(|&way| own.contains(tile.toward(way))).count() >= 2
    };
    if arena.legend[entry].ground.is_solid() {
        own
    } else {
        own | Arena::tiles().filter(is_surrounded).collect()
    }
}

/// Returns a decal, or a tile of terrain that joins the rest of its `patch` and runs on under the walls.
fn lying(
    RoomContext { sim, clock, .. }: RoomContext,
    strip: Strip,
    ground: Ground,
    tile: Tile,
    patch: TileSet,
    opacity: f32,
) -> Option<Sprite> {
    let steps = strip.count() / Neighbours::TEMPLATE.len();
    let frame = if ground == Ground::Floor || steps == 0 {
        strip.at(scatter(tile, 1))
    } else {
        let neighbours = Neighbours::from_fn(|at| {
            let beside = tile + Tile::new(at.x, at.y);
            patch.contains(beside) || sim.room.ground(beside) == Ground::Wall
        });
        // Liquids stir on each beat. Other ground only varies from tile to tile.
        let beat =
            if matches!(ground, Ground::Lava | Ground::Water) { clock.song.max(0.0) as usize } else { 0 };
        let step = (beat + (scatter(tile, 2) * 8.0) as usize) % steps;
        strip.frame(step * Neighbours::TEMPLATE.len() + neighbours.tile())
    };
    (opacity > 0.0).then(|| Sprite::new(frame, corner(tile)).tint(Color::WHITE.faded(opacity)))
}

fn light_of(RoomContext { sim, clock, .. }: RoomContext) -> Color {
    let light =
        |phase: usize| sim.room.arena.as_ref().map_or(Color::WHITE, |it| Color::hex(it.phases[phase].light));
    let present = light(sim.arena.phase);
    sim.arena
        .last
        .map_or(present, |(last, at)| light(last).mix(present, (clock.since(at) / RELIGHT).clamp(0.0, 1.0)))
}
