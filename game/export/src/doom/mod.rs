//! Writes levels as a WAD for Doom II, Doom, Heretic, Hexen or EDGE. `docs/doom.md` describes it.

mod demo;
mod limits;
mod map;
mod palette;
mod pictures;
mod player;
mod playlist;
mod sight;
mod specials;
mod texts;
mod wad;

use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::Sky;

use crate::base::Target;
use crate::media::Media;
use crate::{Export, ExportError};
use palette::Palette;
use texts::MapInfo;
use wad::Wad;

/// A WAD, and what there is to say of it.
pub struct WadFile {
    pub bytes: Vec<u8>,
    /// Each map's lump, with the limits of the original game that it is past.
    pub maps: Vec<(String, Vec<&'static str>)>,
}

impl Export<'_> {
    /// Returns the number of the map at `index`. Hexen has no music for a seventh, so that is skipped.
    fn map_number(&self, index: usize) -> u8 {
        index as u8 + 1 + u8::from(self.target == Target::Hexen && index >= 6)
    }

    fn map_lump(&self, index: usize) -> String {
        match self.target {
            Target::Doom | Target::Heretic => format!("E1M{}", self.map_number(index)),
            _ => format!("MAP{:02}", self.map_number(index)),
        }
    }

    /// Returns the skies that a WAD has room for, in the order in which they are met.
    pub fn skies(&self) -> Vec<Sky> {
        let mut skies = Vec::new();
        for region in self.levels.iter().filter_map(|level| self.world.regions.get(level.region)) {
            if !skies.contains(&region.sky) && skies.len() < pictures::SKIES.len() {
                skies.push(region.sky);
            }
        }
        skies
    }

    /// Returns the name of the game's own piece for each map.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().map(|level| self.world.regions.get(level.region).map_or("", |it| &it.piece))
    }

    pub fn wad(&self, media: &Media) -> WadFile {
        let (game, target) = (&self.game, self.target);
        let mut wad = Wad::default();
        let mut maps = Vec::new();
        for (index, level) in self.levels.iter().enumerate() {
            let next = (index + 1 < self.levels.len()).then(|| self.map_number(index + 1));
            let lumps = map::lumps(level, game, target, next);
            let passed =
                if target == Target::Edge { Vec::new() } else { limits::passed(level, &lumps, target) };
            maps.push((self.map_lump(index), passed));
            wad.add(self.map_lump(index), []);
            for (name, bytes) in lumps {
                wad.add(name, bytes);
            }
        }

        let dice = &mut Dice::new(self.world.seed, RngStream::Playlist).fork();
        let tracks = if media.pieces.is_empty() {
            playlist::shuffle(&game.tracks, target, maps.len(), dice)
        } else {
            game.tracks.clone()
        };
        let skies = self.skies();
        let info = |index: usize| {
            let level = &self.levels[index];
            let sky = self
                .world
                .regions
                .get(level.region)
                .and_then(|it| skies.iter().position(|&sky| sky == it.sky));
            MapInfo {
                lump: self.map_lump(index),
                number: self.map_number(index),
                name: &level.name,
                picture: format!("{}WILV{index:02}", if target == Target::Doom { "" } else { "C" }),
                sky: pictures::SKIES[sky.unwrap_or(0)],
                track: tracks[index % tracks.len()],
            }
        };
        let infos: Vec<_> = (0..self.levels.len()).map(info).collect();
        let swaps: Vec<_> = game.tracks.iter().copied().zip(tracks.iter().copied()).collect();
        for (name, text) in texts::lumps(target, &infos, &swaps) {
            wad.add(name, text);
        }
        for (piece, info) in self.pieces().zip(&infos) {
            if let Some(audio) = media.pieces.get(piece) {
                wad.add(info.track, audio.as_slice());
            }
        }

        let mut palette = Palette::new(&game.ramps);
        // Heretic and Hexen write a map's name in their own font.
        for info in infos.iter().filter(|_| !matches!(target, Target::Heretic | Target::Hexen)) {
            if let Some(picture) = pictures::name(info.name, &media.font, &palette) {
                wad.add(&info.picture, picture);
            }
        }
        let painted: Vec<_> =
            skies.iter().map(|sky| media.skies.iter().find(|it| it.0 == *sky).map(|it| &it.1)).collect();
        wad.add("PP_START", []);
        for (name, patch) in pictures::patches(target, &painted, media, &mut palette) {
            wad.add(name, patch);
        }
        wad.add("PP_END", []);
        WadFile { bytes: wad.to_bytes(), maps }
    }

    /// Returns a demo of each map, which walks it to the exit with no monsters.
    pub fn demos(&self) -> Result<Vec<Vec<u8>>, ExportError> {
        let record = |(index, level)| {
            demo::record(level, self.target, self.map_number(index)).map_err(|at| ExportError::Demo {
                map: self.map_lump(index),
                x: at.x,
                y: at.y,
            })
        };
        self.levels.iter().enumerate().map(record).collect()
    }
}
