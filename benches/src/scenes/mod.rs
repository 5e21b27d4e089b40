//! What can be measured. Every scene uses the engine's public API and nothing else.

mod batches;
mod bullets;
mod contested;
mod monitor;
mod pages;
mod particles;
mod room;
mod shapes;
mod sprites;
mod stage;
mod text;
mod tiled;
mod tiles;
mod ttf_text;

use clap::ValueEnum;
use hecatia_client::demo::Demo;
use hecatia_contest::{self as contest, HEIGHT, WIDTH};
use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Atlas, Batch, Canvas, Order, RenderTarget};

use crate::Error;

pub fn canvas() -> Canvas {
    Canvas::new(WIDTH, HEIGHT)
}

pub trait Scene: Send {
    /// Starts again with `count` of whatever the scene counts.
    fn populate(&mut self, count: usize) -> Result<(), Error>;

    /// Moves on by a frame, and fills the batches.
    fn advance(&mut self);

    /// Has it fill its batch on all of rayon's threads, if it is a scene that can.
    fn fill_in_parallel(&mut self) {}

    /// Lends each batch, from the back to the front.
    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch));

    /// Returns what is drawn on a render target first.
    fn offscreen(&self) -> Option<(RenderTarget, &Batch)> {
        None
    }

    /// Returns what is drawn under the batches.
    fn stage(&self) -> Option<&Stage> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Tinted, blended sprites that all move and are sorted by y
    Sprites,
    /// The same, with each pixel opaque or left out
    CutOut,
    /// Sprites that stay put under a moving camera
    Static,
    /// Moving sprites sorted with a screen of tall autotiled walls
    TallWalls,
    /// A scrolling map of that many cells, with a tile changed twice a second
    Tilemap,
    /// A scrolling Tiled world of 640 × 368 cells in five layers, with that many Aseprite actors all over it
    Tiled,
    /// That many letters, laid out anew each frame
    Text,
    /// That many letters of a TrueType font, with a tenth of the lines changed each frame
    TtfText,
    /// Sprites that spin, shrink and fade, unsorted
    Particles,
    /// A busy room of the real game, whatever the count
    Room,
    /// A fight with nine charms at their top rank and their duets, whatever the count
    Build,
    /// The last spell card of the real game, whatever the count
    SpellCard,
    /// A lit hallway with every layer, and that many posed puppets
    Stage,
    /// Lines, circles, polygons and nine-slices
    Shapes,
    /// Sprites on a render target, shown through a material on a split screen, under a picture made in each frame
    Monitor,
    /// Sprites of 128 × 128 pixels
    Large,
    /// Sprites that turn and change their scale, sampled bilinearly
    Rotated,
    /// Sprites all over a world of 64 screens, none culled by hand
    World,
    /// Sprites from 3,072 frames that lie all over a large atlas
    Pages,
    /// That many sprites, in batches of 20
    Batches,
    /// Turned bullets that add their light, under bloom
    Bullets,
}

/// The most sprites on any adapter, since more would take gigabytes of main memory.
const MAX_SPRITES: usize = 30_000_000;
/// Room for a scene's walls and the window's overlay.
const SPARE_SPRITES: usize = 8192;

impl Kind {
    pub fn name(self) -> String {
        self.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
    }

    pub fn usual_count(self) -> usize {
        match self {
            Self::Tilemap => 4096 * 4096,
            Self::Room | Self::Build | Self::SpellCard => 1,
            Self::Stage => 3,
            Self::Large => 500,
            Self::World => 100_000,
            _ => 10_000,
        }
    }

    /// Returns the largest count, on a renderer that takes `max_sprites`.
    pub fn limit(self, max_sprites: usize) -> usize {
        match self {
            Self::Tilemap => 8192 * 8192,
            Self::Stage => 100_000,
            // A panel is nine sprites.
            Self::Shapes => Self::Sprites.limit(max_sprites) / 9,
            Self::Batches => max_sprites.saturating_sub(SPARE_SPRITES).min(1_000_000),
            _ => max_sprites.saturating_sub(SPARE_SPRITES).min(MAX_SPRITES),
        }
    }

    /// Returns the scene, still empty, and the atlas that it draws from.
    pub fn prepare(self) -> Result<(Box<dyn Scene>, Atlas), Error> {
        let mut atlas = Atlas::new();
        let scene: Box<dyn Scene> = match self {
            Self::Sprites => Box::new(sprites::Moving::new(&mut atlas, Order::ByY)?),
            Self::CutOut => Box::new(sprites::Moving::new(&mut atlas, Order::CutOut)?),
            Self::Static => Box::new(sprites::Still::new(&mut atlas)?),
            Self::TallWalls => Box::new(tiles::TallWalls::new(&mut atlas)?),
            Self::Tilemap => Box::new(tiles::Scrolling::new(&mut atlas)?),
            Self::Tiled => Box::new(tiled::TiledWorld::new(&mut atlas)?),
            Self::Text => Box::new(text::Page::new(&mut atlas)?),
            Self::TtfText => Box::new(ttf_text::Page::new(&mut atlas)?),
            Self::Particles => Box::new(particles::Fountain::new(&mut atlas)?),
            Self::Shapes => Box::new(shapes::Shapes::new(&mut atlas)?),
            Self::Monitor => Box::new(monitor::Monitor::new(&mut atlas)?),
            Self::Stage => Box::new(stage::Hallway::new()?),
            Self::Large => Box::new(contested::Contested::new(&mut atlas, contest::Scene::Large)?),
            Self::Rotated => Box::new(contested::Contested::new(&mut atlas, contest::Scene::Rotated)?),
            Self::World => Box::new(contested::Contested::new(&mut atlas, contest::Scene::World)?),
            Self::Pages => Box::new(pages::ManyPages::new(&mut atlas)?),
            Self::Bullets => Box::new(bullets::Barrage::new(&mut atlas)?),
            Self::Batches => Box::new(batches::Swarms::new(&mut atlas)?),
            Self::Room | Self::Build | Self::SpellCard => {
                let assets = hecatia_client::Assets::built_in()?;
                let demo = match self {
                    Self::Room => Demo::busy_room(&assets),
                    Self::Build => Demo::full_build(&assets),
                    _ => Demo::spell_card(&assets),
                }?;
                let atlas = demo.atlas().clone();
                return Ok((Box::new(demo), atlas));
            }
        };
        Ok((scene, atlas))
    }
}
