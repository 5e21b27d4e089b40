//! The sprites of spell cards: bullets, and whatever each boss has of her own.

use std::collections::BTreeMap;

use hecatia_engine::draw::{Frame, Strip};
use hecatia_engine::{UVec2, uvec2};
use hecatia_sim::content::BulletShape;
use hecatia_sim::units::Tile;

use super::sheets::SpriteSheets;
use crate::Error;
use crate::views::space::TILE;

pub struct CardArt {
    /// In the order of [`BulletShape::ALL`]. The first frame takes a hue, and the second is a white core.
    bullets: Vec<Strip>,
    pub circle: Frame,
    bosses: BTreeMap<String, BossArt>,
}

/// A mod's boss may lack any of it.
#[derive(Default)]
pub struct BossArt {
    pub glide: Option<Strip>,
    pub cast: Option<Strip>,
    pub defeat: Option<Strip>,
    /// Her bust, and the face that is drawn over it.
    pub portrait: Option<[Frame; 2]>,
    /// By phase.
    pub backdrops: BTreeMap<usize, BackdropArt>,
}

#[derive(Default)]
pub struct BackdropArt {
    /// The backdrop's tile, cut into a square of cells.
    cells: Vec<Frame>,
    pub emblem: Option<Frame>,
}

impl CardArt {
    pub(super) fn load(sheets: &mut SpriteSheets) -> Result<Self, Error> {
        let mut bosses = BTreeMap::<String, BossArt>::new();
        for name in Vec::from_iter(sheets.names()) {
            let Some((owner, part)) = name.rsplit_once('/') else { continue };
            if let Some((boss, phase)) = card_of(owner) {
                let backdrop = bosses.entry(boss.to_owned()).or_default().backdrops.entry(phase).or_default();
                match part {
                    "tile" => backdrop.cells = cut_into_cells(sheets, &name)?,
                    "emblem" => backdrop.emblem = Some(sheets.frame(&name)?),
                    _ => {}
                }
            } else if let ("bust", Some(boss)) = (part, owner.strip_prefix("portrait-")) {
                let face = sheets.frame(&format!("{owner}/glad")).or_else(|_| sheets.frame(&name))?;
                bosses.entry(boss.to_owned()).or_default().portrait = Some([sheets.frame(&name)?, face]);
            } else if let "move" | "cast" | "defeat" = part {
                let boss = bosses.entry(owner.to_owned()).or_default();
                let pose = match part {
                    "move" => &mut boss.glide,
                    "cast" => &mut boss.cast,
                    _ => &mut boss.defeat,
                };
                *pose = Some(sheets.strip(&name)?);
            }
        }
        let bullet = |shape: BulletShape| sheets.strip(&format!("bullet/{}", shape.name()));
        Ok(Self {
            bullets: BulletShape::ALL.into_iter().map(bullet).collect::<Result<_, _>>()?,
            circle: sheets.frame("fx/spell-circle")?,
            bosses,
        })
    }

    pub fn bullet(&self, shape: BulletShape) -> Strip {
        self.bullets[shape as usize]
    }

    pub fn boss(&self, name: &str) -> Option<&BossArt> {
        self.bosses.get(name)
    }
}

impl BackdropArt {
    /// Returns the cell of the backdrop that lies on `tile`.
    pub fn cell(&self, tile: Tile) -> Option<Frame> {
        let side = self.cells.len().isqrt().max(1) as i32;
        self.cells.get((tile.y.rem_euclid(side) * side + tile.x.rem_euclid(side)) as usize).copied()
    }
}

/// Reads `card/BOSS-N` as a boss and a phase from 0.
fn card_of(name: &str) -> Option<(&str, usize)> {
    let (boss, number) = name.strip_prefix("card/")?.rsplit_once('-')?;
    Some((boss, number.parse::<usize>().ok()?.checked_sub(1)?))
}

fn cut_into_cells(sheets: &mut SpriteSheets, name: &str) -> Result<Vec<Frame>, Error> {
    let (width, height) = sheets.find(name)?.size;
    let cell = TILE as u32;
    let side = width.min(height) / cell;
    let cut = |index| sheets.piece(name, uvec2(index % side, index / side) * cell, UVec2::splat(cell));
    (0..side * side).map(cut).collect()
}
