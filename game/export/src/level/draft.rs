//! A level while it is being built.

use hecatia_sim::units::{Dice, Tile};

use super::canvas::Canvas;
use super::space::Grid;
use super::{Fill, Panel, Rect, Sector, SectorId, Tag, Thing};

pub struct Draft {
    pub canvas: Canvas,
    pub sectors: Vec<Sector>,
    pub panels: Vec<Panel>,
    pub things: Vec<Thing>,
    /// The tiles that a solid thing stands on.
    pub obstacles: Grid<bool>,
    pub dice: Dice,
    /// How many rooms, corridors and fixtures have a claim on each tile.
    claims: Grid<i32>,
    /// It is counted in full, so that running out can be noticed.
    pub tags: usize,
}

impl Draft {
    pub fn new(size: Tile, last_tag: Tag, dice: Dice) -> Self {
        Self {
            canvas: Canvas::new(size),
            sectors: Vec::new(),
            panels: Vec::new(),
            things: Vec::new(),
            obstacles: Grid::from_fn(Tile::default(), size, |_| false),
            dice,
            claims: Grid::from_fn(Tile::default(), size, |_| 0),
            tags: last_tag.0.into(),
        }
    }

    pub fn is_vacant(&self, tiles: impl IntoIterator<Item = Tile>) -> bool {
        tiles.into_iter().all(|tile| self.claims.get(tile) == Some(&0))
    }

    /// Adds a claim on each tile, or with -1 gives one up.
    pub fn mark(&mut self, tiles: impl IntoIterator<Item = Tile>, change: i32) {
        for tile in tiles {
            if let Some(claims) = self.claims.get_mut(tile) {
                *claims += change;
            }
        }
    }

    pub fn new_tag(&mut self) -> Tag {
        self.tags += 1;
        Tag(self.tags as u8)
    }

    pub fn add(&mut self, sector: Sector) -> SectorId {
        self.sectors.push(sector);
        self.sectors.len() - 1
    }

    /// Returns a sector from `first` on that is the same as `sector`, or else adds it.
    pub fn share(&mut self, first: SectorId, sector: Sector) -> SectorId {
        self.sectors[first..]
            .iter()
            .position(|it| *it == sector)
            .map_or_else(|| self.add(sector), |it| first + it)
    }

    pub fn build(&mut self, rect: Rect, sector: Sector) -> SectorId {
        let id = self.add(sector);
        self.canvas.fill(rect, Fill::open(id));
        id
    }

    pub fn panel(&mut self, rect: Rect, panel: Panel) {
        let index = self.panels.iter().position(|it| *it == panel).unwrap_or_else(|| {
            self.panels.push(panel);
            self.panels.len() - 1
        });
        self.canvas.fill(rect, Fill::Panel(index as u16));
    }

    /// Adds a thing that cannot be walked through.
    pub fn stand(&mut self, thing: Thing) {
        self.obstacles.set(thing.at.tile(), true);
        self.things.push(thing);
    }
}
