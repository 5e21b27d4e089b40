use hecatia_data::{FileError, WorldSource};
use hecatia_sim::units::{Door, Ground};
use hecatia_sim::world::{DoorInfo, Lock};
use hecatia_worldgen::Prefab;

use super::super::PrefabPart;
use super::*;

fn load(folder: &TempDir) -> Result<GameData, FileError> {
    GameData::load(Files::read(&[folder.path().to_owned()])?)
}

#[test]
fn prefabs_and_puzzles_that_are_drawn_in_tiled_join_the_written_ones() {
    let folder = TempDir::new().unwrap();
    let originals = Vec::from_iter(DATA.generator.prefabs.iter().chain(&DATA.generator.puzzles).step_by(3));
    for prefab in &originals {
        let (room, part) = PrefabPart::drawing_of(prefab);
        let map = Map::of_room(&room, Some(part), &DATA.content, &mut Blank).unwrap();
        write(&map, &folder.path().join("prefabs"), &format!("my {}", prefab.name));
    }
    let generator = load(&folder).unwrap().generator;
    for original in originals {
        let name = format!("my-{}", original.name);
        let mut read: Prefab =
            generator.prefabs.iter().chain(&generator.puzzles).find(|it| it.name == name).unwrap().clone();
        read.name.clone_from(&original.name);
        assert_eq!(&read, original);
    }
}

#[test]
fn an_arena_that_is_drawn_in_tiled_replaces_the_phases_of_its_name() {
    let folder = TempDir::new().unwrap();
    let mut arenas = Vec::from_iter(DATA.generator.arenas.iter().map(|it| it.arena.clone()));
    for arena in &mut arenas {
        arena.phases.swap(1, 2);
        let map = Map::of_arena(arena, None, &mut Blank).unwrap();
        write(&map, &folder.path().join("arenas"), &arena.name);
    }
    assert_eq!(
        Vec::from_iter(load(&folder).unwrap().generator.arenas.into_iter().map(|it| it.arena)),
        arenas
    );

    arenas[0].phases[1].rows[6].replace_range(12..13, "O");
    write(
        &Map::of_arena(&arenas[0], None, &mut Blank).unwrap(),
        &folder.path().join("arenas"),
        &arenas[0].name,
    );
    let error = load(&folder).err().unwrap().to_string();
    assert!(error.contains(".tmx") && error.contains("phase 2: the boss needs floor"), "{error}");
}

#[test]
fn a_room_that_is_drawn_in_tiled_takes_its_place_on_the_route() {
    let folder = TempDir::new().unwrap();
    let mut room = Room { skin: Some("castle".to_owned()), ..DATA.room("temple").unwrap() };
    room.set(Tile::new(12, 5), Ground::Water);
    let route_with = |room: &Room| {
        write(&map_of(room), &folder.path().join("rooms"), "temple");
        load(&folder)?.world(WorldSource::Route(0))
    };
    assert!(route_with(&room).unwrap().rooms.iter().any(|it| it.room.as_ref() == Some(&room)));

    room.doorways = vec![DoorInfo { lock: Some(Lock::Key(0)), key: Some(3), ..room.doorway(Door::BACK) }];
    assert!(route_with(&room).unwrap_err().cause.contains("only a generated world has keys"));
    fs::write(folder.path().join("rooms/temple.room"), "123").unwrap();
    assert!(route_with(&room).unwrap_err().cause.contains("keep one of them"));
}
