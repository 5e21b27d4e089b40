use std::collections::BTreeSet;
use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use hecatia_data::WorldSource;
use hecatia_sim::units::Door;
use hecatia_worldgen::{WorldParams, WorldSize};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

/// Asserts that the two differ in nothing that the simulation or the picture can tell.
fn assert_same(read: Room, original: &Room) {
    let tidy = |mut room: Room| {
        room.doorways = (0..16).map(|door| room.doorway(Door(door))).collect();
        room.windows.sort_by_key(|tile| (tile.y, tile.x));
        room
    };
    let starts = original.starts.or_else(|| original.places_by(original.door(Door::BACK)?));
    assert_eq!(tidy(read), tidy(Room { starts, ..original.clone() }));
}

fn generated(seed: u64, size: WorldSize) -> Vec<Room> {
    let world =
        DATA.world(WorldSource::Generated(WorldParams { seed, size, ..WorldParams::default() })).unwrap();
    world.rooms.iter().filter_map(|it| it.room.clone()).filter(|room| room.arena.is_none()).collect()
}

#[test]
fn every_authored_room_comes_back_the_same() {
    let folder = TempDir::new().unwrap();
    let files = DATA.files.names(|name| name.ends_with(".room"));
    assert!(files.len() > 10);
    for file in files {
        let room = DATA.parse(&file, |text| Room::parse(text, &DATA.content)).unwrap();
        assert_eq!(DATA.read_room(&write(&map_of(&room), folder.path(), "room")).unwrap(), room, "{file}");
    }
}

#[test]
fn generated_rooms_come_back_the_same_with_every_kind_of_piece() {
    let folder = TempDir::new().unwrap();
    let mut met = BTreeSet::new();
    for room in [generated(1, WorldSize::Campaign), generated(2, WorldSize::Rooms(36))].concat() {
        assert_same(DATA.read_room(&write(&map_of(&room), folder.path(), "room")).unwrap(), &room);
        let names = room.pieces().into_iter().map(|it| it.1.name(&DATA.content));
        met.extend(names.filter_map(|name| Some(name.split(' ').next()?.to_owned())));
    }
    for kind in
        "door foe hazard furniture key item plate amenity encounter lantern waypoint cage ledge".split(' ')
    {
        assert!(met.contains(kind), "no room had a {kind}");
    }
}

#[test]
fn a_room_that_has_been_through_tiled_is_the_same() {
    let folder = TempDir::new().unwrap();
    let rooms = generated(1, WorldSize::Campaign);
    let wanted: [fn(&&Room) -> bool; 3] =
        [|it| it.puzzle.is_some(), |it| !it.hazards.is_empty(), |it| it.goal.sites.len() > 1];
    for (index, is_wanted) in wanted.into_iter().enumerate() {
        let room = rooms.iter().find(is_wanted).unwrap();
        let map = map_of(room);
        let flags: &[&str] =
            if index == 1 { &["--embed-tilesets", "--resolve-types-and-properties"] } else { &[] };
        let saved = through_tiled(&map, &write(&map, folder.path(), "room"), flags);
        assert_eq!(fs::read_to_string(&saved).unwrap().contains("<wangset"), index == 1);
        assert_same(DATA.read_room(&saved).unwrap(), room);
    }
}

#[test]
fn every_encoding_that_tiled_writes_is_read() {
    let folder = TempDir::new().unwrap();
    let room = DATA.room("temple").unwrap();
    let map = map_of(&room);
    let path = write(&map, folder.path(), "room");
    let text = fs::read_to_string(&path).unwrap();
    let (before, rest) = text.split_once("<data encoding=\"csv\">").unwrap();
    let (csv, after) = rest.split_once("</data>").unwrap();
    let gids = Vec::from_iter(csv.split(',').map(|gid| gid.trim().parse::<u32>().unwrap()));
    let raw = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let base64 = |bytes: Vec<u8>| base64::prelude::BASE64_STANDARD.encode(bytes);
    let forms = [
        ("<data>", String::from_iter(gids.iter().map(|gid| format!("<tile gid=\"{gid}\"/>")))),
        ("<data encoding=\"base64\">", base64(raw.clone())),
        ("<data encoding=\"base64\" compression=\"zlib\">", base64(zlib.finish().unwrap())),
        ("<data encoding=\"base64\" compression=\"gzip\">", base64(gzip.finish().unwrap())),
        (
            "<data encoding=\"base64\" compression=\"zstd\">",
            base64(compress_to_vec(&raw[..], CompressionLevel::Fastest)),
        ),
    ];
    for (index, (tag, cells)) in forms.into_iter().enumerate() {
        // Tiled keeps the encoding that it finds, and cuts an infinite map into chunks.
        let is_infinite = index % 2 == 0;
        let before = before.replace("infinite=\"0\"", &format!("infinite=\"{}\"", u8::from(is_infinite)));
        fs::write(&path, format!("{before}{tag}{cells}</data>{after}")).unwrap();
        let saved = through_tiled(&map, &path, &[]);
        let text = fs::read_to_string(&saved).unwrap();
        assert!(text.contains(tag) && text.contains("<chunk") == is_infinite, "{tag}");
        assert_eq!(DATA.read_room(&saved).unwrap(), room, "{tag}");
    }
}
