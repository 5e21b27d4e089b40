use hecatia_engine::draw::tmx::{Property, Shape};
use hecatia_engine::draw::*;
use hecatia_engine::{Error, UVec2, Vec2, ivec2, uvec2, vec2};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{ms, path, picture, renderer, seeded};

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <properties><property name="title" value="Salt &amp; sea"/><property name="fog" type="color" value=""/></properties>
 <tileset firstgid="1" source="../sets/small.tsx"/>
 <group name="house" offsetx="100">
  <layer name="walls" width="2" height="2">
   <data encoding="csv">1,2,
0,3</data>
  </layer>
 </group>
 <objectgroup name="things" offsety="10">
  <object id="1" name="start" type="player" x="3" y="4"><point/></object>
  <object id="2" name="pond" x="0" y="0" width="20" height="10" rotation="90"><ellipse/></object>
  <object id="3" name="ramp" x="1" y="1"><polygon points="0,0 8,0 0,8"/></object>
  <object id="4" class="gem" template="../sets/coin.tx" x="8" y="8"/>
  <object id="5" name="block" gid="1" x="0" y="8"/>
 </objectgroup>
</map>"#;

fn load(atlas: &mut Atlas, map: &str) -> Result<TiledMap, Error> {
    let files: [(_, &[u8]); _] = [
        ("levels/ONE.TMX", map.as_bytes()),
        ("sets/small.tsx", include_bytes!("maps/sets/small.tsx")),
        ("./sets/small.png", include_bytes!("maps/sets/small.png")),
        ("sets/coin.tx", include_bytes!("maps/sets/coin.tx")),
        ("sets/loop.tx", br#"<template><object template="../sets/loop.tx"/></template>"#),
    ];
    TiledMap::from_files(atlas, "levels/ONE.TMX", &files)
}

fn map() -> TiledMap {
    load(&mut Atlas::new(), MAP).unwrap()
}

#[test]
fn cells_are_read_back_with_their_properties() {
    let mut map = map();
    assert_eq!(map.properties.text("title"), Some("Salt & sea"));
    let wall = map.layer("house/walls").unwrap().tile(ivec2(0, 0)).unwrap();
    assert_eq!((&*wall.class, wall.properties.integer("hits")), ("wall", Some(3)));
    assert_eq!(wall.shapes[0].bounds(), Rect { min: vec2(1.0, 2.0), max: vec2(7.0, 6.0) });
    assert_eq!(map.tiles_at(vec2(109.0, 9.0)).map(|tile| tile.number).collect::<Vec<_>>(), [2]);
    assert_eq!(
        [99.9, 100.0, 107.9, 108.0].map(|x| map.flag_at(vec2(x, 0.0), "solid")),
        [false, true, true, false]
    );
    let box_at = |x| Rect { min: vec2(x, 7.0), max: vec2(x + 6.0, 13.0) };
    assert_eq!(
        [94.0, 94.5, 107.5, 108.0].map(|x| map.flag_within(box_at(x), "solid")),
        [false, true, true, false]
    );

    let wall = wall.id;
    map.layer_mut("walls").unwrap().set(ivec2(0, 0), None);
    map.layer_mut("walls").unwrap().set(ivec2(0, 1), Some(wall));
    assert_eq!([0.0, 8.0].map(|y| map.flag_at(vec2(100.0, y), "solid")), [false, true]);
}

#[test]
fn objects_are_in_the_world_and_inherit_from_templates_and_tiles() {
    let mut map = map();
    assert_eq!(
        map.objects_of_class("player").map(|object| object.position).collect::<Vec<_>>(),
        [vec2(3.0, 14.0)]
    );
    let (pond, ramp) = (map.object("pond").unwrap(), map.object("ramp").unwrap());
    assert!(pond.centre().abs_diff_eq(vec2(-5.0, 20.0), 1e-4));
    assert_eq!([vec2(-5.0, 29.0), vec2(-9.0, 29.0)].map(|point| pond.contains(point)), [true, false]);
    assert_eq!([vec2(4.0, 14.0), vec2(6.0, 16.0)].map(|point| ramp.contains(point)), [true, false]);
    let (coin, block) = (map.object("coin").unwrap(), map.object("block").unwrap());
    assert_eq!((&*coin.class, coin.properties.get("worth")), ("gem", Some(&Property::Integer(1))));
    assert_eq!((coin.centre(), &coin.shape), (vec2(12.0, 14.0), &Shape::Tile(map.tiles()[3].id)));
    assert!(block.class == "wall" && block.properties.flag("solid"));
    assert_eq!(map.tiles().len(), 6, "the template shares the map's tileset");

    for (name, left) in [("start", 2), ("coin", 1), ("block", 0)] {
        let (things, mut batch) = (map.layer_mut("things").unwrap(), Batch::new(Order::AsPushed));
        things.retain_objects(|object| object.name != name);
        things.push_visible(&mut batch, &Canvas::new(64, 64), ms(0));
        assert_eq!(batch.len(), left, "without {name}");
    }
}

#[test]
fn a_map_from_an_old_tiled_or_from_notepad_reads_the_same() {
    let inline = r#"<tileset firstgid="1" name="old" tilewidth="8" tileheight="8" margin="2" spacing="1">
        <image source="..\sets\small.png"/></tileset>"#;
    for text in [
        format!("\u{feff}{}", MAP.replace('\n', "\r\n")),
        MAP.replace("?>", r#"?><!DOCTYPE map SYSTEM "map.dtd">"#).replace(r#" version="1.10""#, ""),
        MAP.replace(r#"<tileset firstgid="1" source="../sets/small.tsx"/>"#, inline),
        MAP.replace(r#"small.tsx"/>"#, "small.tsx\">\n</tileset>"),
    ] {
        let map = load(&mut Atlas::new(), &text).unwrap();
        let numbers: Vec<_> = map.layer("walls").unwrap().tiles().map(|(_, tile)| tile.number).collect();
        assert_eq!((numbers, map.objects().count()), (vec![0, 1, 2], 5), "{text}");
    }
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    for (good, bad, expected) in [
        ("0,3<", "0<", "ONE.TMX:6: layer `house/walls`: it is 2 × 2 cells, but lists only 3"),
        ("0,3<", "0,99<", "ONE.TMX:6: layer `house/walls`: cell 1, 1 holds tile 99, which no tileset has"),
        ("0,3<", "0,x<", "ONE.TMX:6: layer `house/walls`: `x` is not the number of a tile"),
        (r#""walls" width="2""#, r#""walls" width="99999999""#, "the limit is 67108864"),
        (r#"x="3""#, r#"x="three""#, "ONE.TMX:12: Error parsing optional attribute 'x'"),
        ("small.tsx", "big.tsx", "big.tsx: it is not among the files that were given"),
        ("coin.tx", "loop.tx", "loop.tx: it refers to itself"),
        (r#"gid="1" x"#, r#"gid="9" x"#, "object 5 is tile 8 of `small`, which lacks it"),
        ("orthogonal", "oblique", "ONE.TMX: oblique maps are not supported"),
        (r#"tilewidth="8""#, r#"tilewidth="0""#, "its cells are 0 × 8 pixels"),
        (r#""walls" "#, r#""walls" mode="overlay" "#, "the blend mode `overlay` is not supported"),
        ("</group>", "", "ONE.TMX: bad XML: expected 'group' tag, not 'map' at 18:1"),
        (MAP, "{}", "save it as XML"),
    ] {
        let error = load(&mut Atlas::new(), &MAP.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let error = map().layer("wall").unwrap_err().to_string();
    assert!(error.ends_with("there is no layer `wall`; it has `house/walls`, `things`"), "{error}");
}

#[test]
fn a_tileset_can_hold_more_tiles_than_sixteen_bits_count() {
    let sheet = Image::from_fn(uvec2(300, 300), |at| Color::hex(at.y * 300 + at.x)).to_png().unwrap();
    let text = br#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="a.png"/></tileset>
        <layer width="2" height="1"><data encoding="csv">300,90000</data></layer></map>"#;
    let (mut atlas, mut batch, canvas) = (Atlas::new(), Batch::new(Order::AsPushed), Canvas::new(2, 1));
    let map = TiledMap::from_files(&mut atlas, "a.tmx", &[("a.tmx", text), ("a.png", &sheet)]).unwrap();
    map.push_visible(&mut batch, &canvas, ms(0));
    assert_eq!(picture(&mut renderer(canvas, &atlas), &batch).pixels(), [299, 89_999].map(Color::hex));
}

#[test]
fn in_every_orientation_a_point_is_in_the_cell_whose_shape_holds_it() {
    // The corner of each shape that is to the right of its middle or nearest below that, and the next one clockwise.
    for (name, right, below) in [
        ("flips", vec2(8.0, 0.0), vec2(8.0, 8.0)),
        ("isometric", vec2(12.0, 0.0), vec2(0.0, 6.0)),
        ("staggered-x", vec2(8.0, 0.0), vec2(0.0, 5.0)),
        ("staggered-y", vec2(8.0, 0.0), vec2(0.0, 5.0)),
        ("hexagonal-x", vec2(7.0, 0.0), vec2(3.0, 6.0)),
        ("hexagonal-y", vec2(7.0, 3.0), vec2(0.0, 6.0)),
    ] {
        let map = TiledMap::open(&mut Atlas::new(), path(&format!("tests/assets/maps/{name}.tmx"))).unwrap();
        for cell in (0..25).map(|index| ivec2(index % 5 - 2, index / 5 - 2)) {
            for sign in
                [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|flip| Vec2::ONE - 2.0 * flip.as_vec2())
            {
                for edge in [0.1, 0.5, 0.9].map(|share| right.lerp(below, share) * sign) {
                    assert_eq!(map.cell_at(map.centre_of(cell) + edge * 0.98), cell, "{name}");
                    assert_ne!(map.cell_at(map.centre_of(cell) + edge * 1.02), cell, "{name}");
                }
            }
        }
    }
}

#[test]
fn the_arenas_spawn_points_are_clear_and_its_edge_is_solid() {
    let map = TiledMap::open(&mut Atlas::new(), path("examples/assets/arena.tmx")).unwrap();
    let spawns: Vec<_> = map.objects().filter(|object| object.shape == Shape::Point).collect();
    assert_eq!(spawns.len(), 7);
    assert!(
        spawns
            .iter()
            .all(|spawn| !map.flag_at(spawn.position, "solid") && !map.flag_at(spawn.position, "water"))
    );
    assert!((0..640).all(|x| [0.0, 359.0].iter().all(|&y| map.flag_at(vec2(x as f32, y), "solid"))));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_map_with_a_wrong_value_is_drawn_or_refused(
        place: Index,
        value in select(&["", "0", "-1", "7", "2147483647", "4294967295", "1e38", "NaN"]),
        orientation in select(&["orthogonal", "isometric", "staggered", "hexagonal"]),
    ) {
        let text = MAP.replace("orthogonal", orientation);
        let mut parts: Vec<_> = text.split('"').collect();
        let index = place.index(parts.len() / 2) * 2 + 1;
        parts[index] = value;
        match load(&mut Atlas::new(), &parts.join("\"")) {
            Ok(map) => {
                let mut batch = Batch::new(Order::ByY);
                map.push_visible(&mut batch, &Canvas::new(640, 360), ms(1));
                map.flag_within(Rect { min: Vec2::MIN, max: Vec2::MAX }, "solid");
                prop_assert!(batch.len() <= 5);
            }
            Err(error) => prop_assert!(matches!(error, Error::File { .. }), "{error}"),
        }
    }
}
