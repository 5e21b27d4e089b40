//! How generated rooms are shaped and furnished.

use hecatia_sim::units::{Ground, Tile, TileSet};
use hecatia_sim::world::{Room, RoomRole, RoomShape, RoomType, Theme, WorldRoom};

use super::{DATA, worlds};

fn fights() -> impl Iterator<Item = (&'static WorldRoom, &'static Room)> + Clone {
    let rooms = worlds().flat_map(|world| &world.rooms).filter(|room| room.role == RoomRole::Fight);
    rooms.filter_map(|it| Some((it, it.room.as_ref()?)))
}

fn tiles(room: &Room, wanted: impl Fn(Ground) -> bool) -> TileSet {
    room.tiles().filter(|it| wanted(it.1)).map(|it| it.0).collect()
}

fn is_an_edge(ground: Ground) -> bool {
    ground.is_a_wall() || matches!(ground, Ground::Fence | Ground::Door(_))
}

#[test]
fn furniture_and_props_touch_a_wall_or_a_piece_that_does() {
    for (_, room) in fights() {
        let pieces = tiles(room, |it| matches!(it, Ground::Furniture(_) | Ground::Prop(_)));
        let by_a_wall = pieces & tiles(room, is_an_edge).beside();
        assert!((pieces - by_a_wall.beside()).is_empty(), "{:?}", room.rows);
    }
}

#[test]
fn every_room_leaves_two_rows_for_its_north_wall() {
    for (_, room) in fights() {
        assert!(tiles(room, Ground::is_firm).iter().all(|tile| tile.y >= 2), "{:?}", room.rows);
    }
}

#[test]
fn a_rough_skin_bends_the_sides_of_a_rectangle_and_a_built_one_does_not() {
    for (_, room) in fights().filter(|it| it.0.shape == RoomShape::Rect) {
        let inside = tiles(room, |it| !is_an_edge(it) && !matches!(it, Ground::Outside | Ground::Path));
        let (first, last) = (inside.iter().next().unwrap(), inside.iter().last().unwrap());
        let outline = TileSet::rectangle(first, last - first + Tile::new(1, 1));
        let is_rough = DATA.skin(room.skin.as_ref().unwrap()).unwrap().rough;
        assert_eq!(inside.grown() == outline.grown(), !is_rough, "{:?}", room.rows);
        assert!((inside.grown() & tiles(room, |it| it == Ground::Outside)).is_empty());
    }
}

#[test]
fn a_theme_has_only_its_own_types_and_always_stores_armouries_and_libraries() {
    for theme in Theme::ALL {
        let own = &DATA.theme(theme).types;
        let kinds: Vec<_> =
            fights().filter(|it| it.0.theme == theme).flat_map(|it| it.1.furnished_as).collect();
        assert!(kinds.iter().all(|kind| own.iter().any(|it| it.kind == *kind)), "{theme:?}");
        for kind in [RoomType::Storage, RoomType::Armoury, RoomType::Library] {
            assert!(kinds.contains(&kind), "{theme:?} has no {kind:?}");
        }
    }
}

#[test]
fn only_the_warrens_have_rooms_named_for_machines() {
    let is_modern =
        |title: &str| ["Terminals", "Mainframe", "Server", "Boiler"].iter().any(|it| title.contains(it));
    let themes: Vec<_> = fights().filter(|it| is_modern(&it.0.title)).map(|it| it.0.theme).collect();
    assert!(!themes.is_empty() && themes.iter().all(|&theme| theme == Theme::Warrens));
}
