//! Writes a room, a prefab or an arena for Tiled.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use hecatia_client::app::room_file;
use hecatia_client::views::RoomStills;
use hecatia_client::{Assets, Error};
use hecatia_data::{GameData, WorldSource};
use hecatia_engine::draw::Image;
use hecatia_export::tiled::{FOCUS, Map, Painter, Picture, PrefabPart, SCENERY_CORNER, VIEW};
use hecatia_sim::parse::unknown;
use hecatia_sim::units::Tile;
use hecatia_sim::world::{Piece, Room};

use super::Options;
use crate::{refuse, say};

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let (path, data) = (&options.output, &assets.data);
    if !hecatia_data::is_a_map(path) {
        refuse("the name of a map for Tiled must end in .tmx");
    }
    let (room, part) = choose(data, options)?;
    let painter = &mut Stills(RoomStills::new(assets, VIEW)?);
    let map = match &room.arena {
        Some(arena) => Map::of_arena(arena, room.skin.as_deref(), painter)?,
        None => Map::of_room(&room, part, &data.content, painter)?,
    };
    write(&map, path)?;
    if room.arena.is_none() && part.is_none() {
        let written = data.read_room(path)?;
        if let Err(problem) = room_file::check_winnable(path, &written, data) {
            say(format_args!("Warning: {problem}"))?;
        }
    }
    Ok(())
}

fn choose(data: &GameData, options: &Options) -> Result<(Room, Option<PrefabPart>), Error> {
    let generator = &data.generator;
    let is_authored = options.room.is_some() || options.prefab.is_some() || options.arena.is_some();
    if is_authored && options.world.asked().is_some() {
        refuse("a world's flags go with --id, not with --room, --prefab or --arena");
    }
    if let Some(path) = &options.room {
        return Ok((data.read_room(path)?, None));
    }
    if let Some(name) = &options.prefab {
        let all = generator.prefabs.iter().chain(&generator.puzzles);
        let found = all.clone().find(|it| it.name == *name);
        let prefab =
            found.unwrap_or_else(|| refuse(unknown("a prefab or a puzzle", name, all.map(|it| &it.name))));
        let (room, part) = PrefabPart::drawing_of(prefab);
        return Ok((room, Some(part)));
    }
    if let Some(name) = &options.arena {
        let names = generator.arenas.iter().map(|it| &it.arena.name);
        let found = generator.arenas.iter().find(|it| it.arena.name == *name);
        let recipe = found.unwrap_or_else(|| refuse(unknown("an arena", name, names)));
        return Ok((Room { skin: Some(recipe.skin.clone()), ..recipe.arena.to_room() }, None));
    }
    let world = data.world(WorldSource::Generated(options.world.params()))?;
    let room = options.id.and_then(|id| world.rooms.get(id)?.room.clone()).unwrap_or_else(|| {
        let ids = world.rooms.iter().enumerate().filter(|it| it.1.room.is_some()).map(|it| it.0.to_string());
        let ids = Vec::from_iter(ids).join(", ");
        refuse(format_args!("give --room, --prefab, --arena, or the --id of a room seen from above: {ids}"))
    });
    Ok((room, None))
}

/// No file is lost. Another map may use the tilesets that are there, and the map that is there may have her work in it.
fn write(map: &Map, path: &Path) -> Result<(), Error> {
    let sheet = put_beside(path, "-ground", "png", &map.ground_sheet())?;
    let put = |(name, text): (&str, String)| put_beside(path, &format!("-{name}"), "tsx", text.as_bytes());
    let tilesets: Vec<_> = map.tilesets(&sheet).into_iter().map(put).collect::<Result<_, _>>()?;
    let text = map.to_xml(&tilesets);
    match fs::read(path) {
        Ok(old) if old != text.as_bytes() => {
            say(format_args!("The map that was there is now {}.", put_beside(path, "", "tmx.bak", &old)?))?
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(Error::writing(path, error)),
        _ => {}
    }
    fs::write(path, text).map_err(|error| Error::writing(path, error))?;
    say(format_args!("Wrote {}, with {} and {sheet} beside it.", path.display(), tilesets.join(", ")))
}

/// Writes a file that is named after `map`, under the first name that is free or has these bytes. Returns the name.
fn put_beside(map: &Path, suffix: &str, ending: &str, bytes: &[u8]) -> Result<String, Error> {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let mut name = format!("{stem}{suffix}.{ending}");
    for next in 2.. {
        let path = map.with_file_name(&name);
        match fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
            Ok(()) => break,
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(Error::writing(path, error));
            }
            Err(_) if path.is_file() && fs::read(&path).is_ok_and(|there| there == bytes) => break,
            Err(_) => name = format!("{stem}{suffix}-{next}.{ending}"),
        }
    }
    Ok(name)
}

struct Stills(RoomStills);

impl Painter for Stills {
    type Error = Error;

    fn scenery(&mut self, room: &Room, is_dressed: bool) -> Result<[Picture; 2], Error> {
        Ok(self.0.scenery(room, is_dressed, Tile::default() - SCENERY_CORNER)?.each_ref().map(plain))
    }

    fn piece(&mut self, room: &Room, tile: Tile, piece: Piece, focus: Tile) -> Result<Picture, Error> {
        Ok(plain(&self.0.piece(room, tile, piece, focus - FOCUS)?))
    }
}

fn plain(image: &Image) -> Picture {
    let pixels = image.pixels().iter().map(|it| [it.r, it.g, it.b, it.a]).collect();
    Picture { width: image.size().x as i32, height: image.size().y as i32, pixels }
}
