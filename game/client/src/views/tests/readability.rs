//! The rules of colour that keep a room readable, checked on the baked art and on pictures.

use std::collections::BTreeMap;

use hecatia_engine::draw::{Atlas, Color, Image};
use hecatia_engine::{IVec2, uvec2};
use hecatia_sim::content::read_ron;
use hecatia_sim::room::FoeState;
use hecatia_sim::units::{Body, Ground, Micros, Tile};
use hecatia_sim::world::{RoomType, Theme};
use serde::Deserialize;

use super::{baked, sampler};
use crate::testing::{assets, content, game, picture};
use crate::views::art::{SkinArt, SpriteSheets};
use crate::views::palette;
use crate::views::room::warned_tiles;
use crate::views::space::{corner, feet};

/// The sprites of what hurts, and of the traps that are about to let out a foe.
const DANGERS: [&str; 11] = [
    "shot/foe",
    "shot/gourd",
    "fx/warned",
    "fx/alert",
    "fx/blast",
    "fx/wail",
    "closet",
    "trapdoor",
    "sigil",
    "rule/bomb",
    "rule/moon",
];

#[derive(Deserialize)]
struct Entry {
    name: String,
    file: String,
    top: u32,
    size: (u32, u32),
    count: u32,
}

/// The pixels of each frame of each sprite of pixel art.
struct Sprites(BTreeMap<String, Vec<Vec<Color>>>);

impl Sprites {
    fn load() -> Self {
        let index: Vec<Entry> = ron::from_str(hecatia_assets::SPRITE_INDEX.text).unwrap();
        let mut sheets = BTreeMap::new();
        let mut sprites = BTreeMap::new();
        let is_illustration =
            |entry: &Entry| entry.size.0 > 256 || entry.file.starts_with("portrait-") || entry.name == "icon";
        for Entry { name, file, top, size: (width, height), count } in
            index.into_iter().filter(|it| !is_illustration(it))
        {
            let sheet = sheets.entry(file).or_insert_with_key(|file| {
                Image::from_png(hecatia_assets::file(&format!("baked/{file}")).unwrap()).unwrap()
            });
            let columns = sheet.size().x / width;
            let frame = |frame: u32| {
                let origin = uvec2(frame % columns * width, top + frame / columns * height);
                (0..width * height).map(|at| sheet.pixel(origin + uvec2(at % width, at / width))).collect()
            };
            sprites.insert(name, (0..count).map(frame).collect());
        }
        Self(sprites)
    }

    /// Returns the opaque pixels of all of a sprite's frames.
    fn pixels(&self, name: &str) -> impl Iterator<Item = Color> {
        self.0[name].iter().flatten().copied().filter(|color| color.a == 255)
    }

    fn mean(&self, name: &str, measure: impl Fn(Color) -> f32) -> f32 {
        self.pixels(name).map(measure).sum::<f32>() / self.pixels(name).count() as f32
    }

    fn furniture(&self) -> Vec<&String> {
        let pieces = ["a", "b", "c", "d", "e", "f", "column", "statue", "urn"];
        self.0
            .keys()
            .filter(|name| name.rsplit_once('/').is_some_and(|(_, last)| pieces.contains(&last)))
            .collect()
    }
}

fn foes() -> Vec<String> {
    content().cast.foes.iter().map(|foe| format!("{}/idle", foe.ordinary_name())).collect()
}

fn channels(color: Color) -> [f32; 3] {
    [color.r, color.g, color.b].map(f32::from)
}

fn dot(one: [f32; 3], other: [f32; 3]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn luma(color: Color) -> f32 {
    dot(channels(color), [0.299, 0.587, 0.114])
}

fn chroma(Color { r, g, b, .. }: Color) -> f32 {
    f32::from(r.max(g).max(b) - r.min(g).min(b))
}

#[test]
fn only_what_hurts_is_pink() {
    let is_pink = |Color { r, g, b, .. }| r > b && b > g.saturating_add(40);
    assert!(is_pink(palette::CHERRY) && is_pink(palette::BLOSSOM));
    let sprites = Sprites::load();
    for name in sprites.0.keys() {
        let is_a_hazard = name.starts_with("hazard/") && name.ends_with("/attack");
        assert_eq!(
            sprites.pixels(name).any(is_pink),
            is_a_hazard || DANGERS.contains(&name.as_str()),
            "{name}"
        );
    }
}

#[test]
fn the_pink_differs_from_each_body_to_eyes_that_confuse_red_and_green() {
    // Machado, Oliveira and Fernandes (2009): protanopia and deuteranopia, in linear light.
    let eyes = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    ];
    for rows in eyes {
        let seen = |color| {
            let light = channels(color).map(|it| (it / 255.0).powf(2.2));
            rows.map(|row| dot(row, light).clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0)
        };
        for color in palette::BODIES.0 {
            let apart = std::array::from_fn(|at| seen(color)[at] - seen(palette::CHERRY)[at]);
            assert!(dot(apart, apart).sqrt() > 75.0, "{color:?} through {rows:?}");
        }
    }
}

#[test]
fn furniture_is_darker_and_greyer_than_every_actor() {
    let sprites = Sprites::load();
    let bodies = Body::ALL.map(|body| format!("{}/down/idle", body.name()));
    let actors: Vec<_> = foes().into_iter().chain(bodies).chain(["stone/idle".to_owned()]).collect();
    let furniture = sprites.furniture();
    assert!(furniture.len() > 100);
    for measure in [luma, chroma] {
        let least = actors.iter().map(|name| sprites.mean(name, measure)).fold(f32::MAX, f32::min);
        for name in &furniture {
            assert!(sprites.mean(name, measure) < least, "{name} against {least}");
        }
    }
}

#[test]
fn every_foe_has_a_violet_rim_and_moves_when_idle() {
    let sprites = Sprites::load();
    for name in foes() {
        let frames = &sprites.0[&name];
        assert_eq!(sprites.pixels(&name).next(), Some(palette::VIOLET), "{name}");
        assert!(frames.iter().any(|frame| *frame != frames[0]), "{name}");
    }
}

#[test]
fn floors_are_quiet_and_what_lies_beyond_the_walls_is_darker() {
    let sprites = Sprites::load();
    for set in Theme::ALL.map(Theme::name) {
        for floor in ["floor", "floor-2"].map(|part| format!("{set}/{part}")) {
            let mean = sprites.mean(&floor, luma);
            assert!(sprites.mean(&floor, |color| (luma(color) - mean).abs()) < 5.0, "{floor}");
            assert!(sprites.mean(&format!("{set}/land"), luma) < 0.6 * mean, "{floor}");
        }
    }
}

#[test]
fn a_landscape_has_quiet_ground_and_sinks_into_the_dark_beyond_it() {
    let (assets, sprites) = (assets(), Sprites::load());
    let skins = &assets.data.generator.skins;
    for skin in skins.iter().filter(|skin| !skin.landscape.is_empty()) {
        let part = |part: &str| {
            skin.landscape
                .iter()
                .map(|kit| format!("land/{kit}/{part}"))
                .find(|it| sprites.0.contains_key(it))
        };
        let ground = part("ground").unwrap();
        let mean = sprites.mean(&ground, luma);
        assert!(sprites.mean(&ground, |color| (luma(color) - mean).abs()) < 10.0, "{ground}");
        let beyond = (1..).map_while(|coat| part(&format!("beyond-{coat}"))).last().unwrap();
        assert!(sprites.mean(&beyond, luma) < 0.6 * mean, "{beyond}");
    }
    for theme in Theme::ALL.map(|theme| assets.data.generator.theme(theme)) {
        for name in theme.buildings.iter().chain(&theme.yards).chain(&theme.wilds) {
            assert!(!assets.data.generator.skin(name).unwrap().landscape.is_empty(), "{name}");
        }
    }
}

#[test]
fn every_part_of_every_themes_door_is_turquoise_and_no_prop_has_its_light() {
    let sprites = Sprites::load();
    let is_turquoise = |color| [palette::TEAL, Color::hex(0x8cffe6)].contains(&color);
    for set in Theme::ALL.map(Theme::name) {
        for part in ["door", "side", "base", "switch"].map(|part| format!("{set}/{part}")) {
            assert!(sprites.pixels(&part).filter(|&it| is_turquoise(it)).count() >= 20, "{part}");
        }
        assert!(!sprites.pixels(&format!("{set}/brazier")).any(is_turquoise), "{set}");
    }
}

#[test]
fn a_warning_looks_the_same_on_every_ground() {
    let on = |ground| {
        let mut game =
            game("1......2.3 .......... .......... .......... .s........ .......... .........*", 120);
        while !matches!(game.sim().foes[0].state, FoeState::Warning { .. }) {
            game.advance(game.run.session.now + Micros::from_millis(10));
        }
        let tile = warned_tiles(game.sim()).iter().find(|tile| tile.x == 4).unwrap();
        game.sim_mut().room.set(tile, ground);
        let room = game.sim().room.clone();
        let seen = sampler(picture(game), &room);
        // A mote in the air may cross it, so only two of its rows are compared.
        Vec::from_iter((0..32).map(|at| seen(corner(tile).as_ivec2() + IVec2::new(at % 16, 13 + at / 16))))
    };
    let plain = on(Ground::Floor);
    assert!(plain.contains(&palette::CHERRY) && plain.contains(&palette::INK));
    for ground in [Ground::Grass, Ground::Mosaic, Ground::Lava, Ground::Water] {
        assert_eq!(on(ground), plain, "{ground:?}");
    }
}

#[test]
fn bodies_in_a_column_stand_left_and_right_of_it() {
    let mut game = game("..... ..... ..1.. ..2.. ..3.. ..... ....*", 120);
    let room = game.sim().room.clone();
    game.advance(Micros(1));
    let seen = sampler(picture(game), &room);
    for (body, y, aside) in [(Body::Hell, 2, -6), (Body::Earth, 3, 6), (Body::Moon, 4, -6)] {
        let at = feet(Tile::new(2, y)).as_ivec2() + IVec2::X * aside;
        let mut face = baked(&format!("{}/down/idle", body.name()), 0);
        face.retain(|(at, _)| at.x.abs() < 5 && (-16..-10).contains(&at.y));
        assert!(super::share_shown(&face, &|pixel| seen(at + pixel)) > 0.9, "{body:?}");
    }
}

#[test]
fn only_the_warrens_have_machines_and_plumbing() {
    let assets = assets();
    let mut atlas = Atlas::new();
    let sheets = &mut SpriteSheets::open(&mut atlas, &assets.data).unwrap();
    for skin in assets.data.generator.skins.iter().filter(|skin| skin.set != "warrens") {
        let art = SkinArt::load(sheets, skin).unwrap();
        for kind in [RoomType::Computer, RoomType::Bathroom, RoomType::Plant] {
            for (piece, letter) in art.furniture[kind as usize].pieces.iter().zip('a'..='e') {
                assert_ne!(
                    *piece,
                    sheets.strip(&format!("{}/{letter}", kind.name())).unwrap(),
                    "{}",
                    skin.name
                );
            }
        }
    }
    let unknown = read_ron("(set: \"castle\", furniture: [\"wlid\"])").unwrap();
    assert!(SkinArt::load(sheets, &unknown).is_err_and(|error| error.to_string().contains("kit/wlid")));
    let unknown = read_ron("(set: \"castle\", landscape: [\"castle\", \"snu\"])").unwrap();
    assert!(SkinArt::load(sheets, &unknown).is_err_and(|error| error.to_string().contains("land/snu")));
}
