use hecatia_engine::draw::*;
use hecatia_engine::{Error, Vec2, uvec2, vec2};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{ms, path, picture, renderer, seeded};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn chunk(kind: u16, data: &[u8]) -> Vec<u8> {
    [&words(&[data.len() as u16 + 6, 0, kind]), data].concat()
}

fn layer(flags: u16, kind: u16, depth: u16, opacity: u16) -> Vec<u8> {
    chunk(0x2004, &words(&[flags, kind, depth, 0, 0, 0, opacity, 0, 0]))
}

fn cel(layer: u16, z_index: i16, color: Color) -> Vec<u8> {
    let rest = [
        &words(&[0, z_index.cast_unsigned()])[..],
        &[0; 5],
        &words(&[1, 1]),
        &[color.r, color.g, color.b, color.a],
    ];
    chunk(0x2005, &[words(&[layer, 0, 0]), vec![255], rest.concat()].concat())
}

/// One tag, called `t`.
fn tag(first: u16, last: u16, direction: u8, repeats: u16) -> Vec<u8> {
    let data =
        [&words(&[1, 0, 0, 0, 0, first, last])[..], &[direction], &words(&[repeats, 0, 0, 0, 0, 0, 1]), b"t"];
    chunk(0x2018, &data.concat())
}

/// A sprite of one pixel, from each frame's chunks. Frame n lasts n + 1 ms.
fn file(frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, 1, 1, 32, 3]);
    bytes.resize(128, 0);
    for (length, chunks) in (1..).zip(frames) {
        let data = chunks.concat();
        bytes.extend(words(&[data.len() as u16 + 16, 0, 0xf1fa, chunks.len() as u16, length, 0, 0, 0]));
        bytes.extend(data);
    }
    bytes
}

fn load(bytes: &[u8]) -> Result<Aseprite, Error> {
    Aseprite::from_bytes(&mut Atlas::new(), bytes, Vec2::ZERO)
}

/// Returns the number of the frame that is shown in each of the first milliseconds.
fn timeline(sprite: &Aseprite, length: usize) -> String {
    let number =
        |frame| (0..sprite.strip().count()).position(|index| sprite.strip().frame(index) == frame).unwrap();
    (0..length as u64).map(|time| number(sprite.tag("t").unwrap().frame_at(ms(time))).to_string()).collect()
}

fn export(frames: &str, meta: &str) -> String {
    format!(r#"{{ "frames": {frames}, "meta": {{ {meta} }} }}"#)
}

/// A frame of a 3 × 2 canvas that is trimmed to its pixel at `x`, 1.
fn entry(in_sheet: u32, x: u32, duration: u32) -> String {
    format!(
        r#"{{ "frame": {{ "x": {in_sheet}, "y": 0, "w": 1, "h": 1 }}, "rotated": false, "trimmed": true, "duration": {duration},
        "spriteSourceSize": {{ "x": {x}, "y": 1, "w": 1, "h": 1 }}, "sourceSize": {{ "w": 3, "h": 2 }} }}"#
    )
}

fn sheet() -> Image {
    Image::from_fn(uvec2(2, 1), |at| [RED, BLUE][at.x as usize])
}

#[test]
fn a_tag_plays_in_its_direction_with_its_timings_and_repeats() {
    for (direction, repeats, expected) in [
        (0, 0, "011222011222011222"),
        (0, 2, "011222011222222222"),
        (1, 1, "222110000000000000"),
        (2, 0, "011222110112221101"),
        (2, 1, "011222222222222222"),
        (2, 2, "011222110000000000"),
        (3, 0, "222110112221101122"),
        (3, 3, "222110112221100000"),
    ] {
        let bytes = file(&[&[layer(1, 0, 0, 255), tag(0, 2, direction, repeats)], &[], &[], &[]]);
        assert_eq!(timeline(&load(&bytes).unwrap(), expected.len()), expected);

        let name = ["forward", "reverse", "pingpong", "pingpong_reverse"][usize::from(direction)];
        let repeat = if repeats > 0 { format!(r#", "repeat": "{repeats}""#) } else { String::new() };
        let tags =
            format!(r#""frameTags": [{{ "name": "t", "from": 0, "to": 2, "direction": "{name}"{repeat} }}]"#);
        let json =
            export(&format!("[{}]", [1, 2, 3, 4].map(|duration| entry(0, 0, duration)).join(",")), &tags);
        let exported =
            Aseprite::from_export(&mut Atlas::new(), json.as_bytes(), &sheet(), Vec2::ZERO).unwrap();
        assert_eq!(timeline(&exported, expected.len()), expected);
    }
}

#[test]
fn layers_are_flattened_as_aseprite_does() {
    let (plain, profile) = (layer(1, 0, 0, 255), chunk(0x2007, &words(&[2, 0, 0, 0, 0, 0, 0, 0, 0, 0])));
    let (below, above) = (cel(0, 0, RED), cel(1, 0, BLUE));
    let cases = [
        (vec![profile, chunk(0x2fff, &[]), plain.clone(), plain.clone(), below.clone(), above.clone()], BLUE),
        (vec![plain.clone(), layer(0, 0, 0, 255), below.clone(), above.clone()], RED),
        (vec![plain.clone(), layer(1 | 64, 0, 0, 255), below.clone(), above.clone()], RED),
        (vec![plain.clone(), plain.clone(), cel(0, 1, RED), above], RED),
        (vec![plain, layer(1, 1, 0, 51), layer(1, 0, 1, 255), below, cel(2, 0, BLUE)], Color::hex(0xcc0033)),
    ];
    let (mut atlas, mut batch) = (Atlas::new(), Batch::new(Order::AsPushed));
    for (x, (chunks, _)) in cases.iter().enumerate() {
        let sprite = Aseprite::from_bytes(&mut atlas, &file(&[chunks]), Vec2::ZERO).unwrap();
        batch.push(Sprite::new(sprite.animation().frame_at(ms(0)), vec2(x as f32, 0.0)));
    }
    assert_eq!(picture(&mut renderer(Canvas::new(5, 1), &atlas), &batch).pixels(), cases.map(|case| case.1));
}

#[test]
fn a_hash_keeps_its_order_and_trimmed_frames_their_places() {
    let folder = tempfile::tempdir().unwrap();
    let frames = format!(r#"{{ "hero 9": {}, "hero 10": {} }}"#, entry(0, 2, 10), entry(1, 0, 10));
    let json = export(&frames, r#""image": "C:\\art\\hero.png""#);
    std::fs::write(folder.path().join("HERO.JSON"), format!("\u{feff}{json}")).unwrap();
    std::fs::write(folder.path().join("hero.png"), sheet().to_png().unwrap()).unwrap();
    let (mut atlas, mut batch) = (Atlas::new(), Batch::new(Order::AsPushed));
    let hero = Aseprite::open(&mut atlas, folder.path().join("HERO.JSON"), vec2(0.0, 1.0)).unwrap();
    batch.extend(
        [0, 1].map(|step| Sprite::new(hero.animation().frame_at(ms(step * 10)), vec2(0.0, step as f32))),
    );
    let none = Color::BLACK;
    assert_eq!(
        picture(&mut renderer(Canvas::new(3, 2), &atlas), &batch).pixels(),
        [none, none, RED, BLUE, none, none]
    );
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let open = |name| Aseprite::open(&mut Atlas::new(), path(name), Vec2::ZERO);
    let exported =
        |json: String| Aseprite::from_export(&mut Atlas::new(), json.as_bytes(), &sheet(), Vec2::ZERO);
    for (error, expected) in [
        (
            open("examples/assets/foe.aseprite").unwrap().tag("run").unwrap_err(),
            "foe.aseprite: there is no tag `run`; it has `idle`, `walk`, `warn`",
        ),
        (open("examples/assets/walls.png").unwrap_err(), "walls.png: it is not an Aseprite file"),
        (
            Image::open(path("examples/assets/arena.tmx")).unwrap_err(),
            "arena.tmx: bad picture: it is not a PNG",
        ),
        (load(&file(&[&[tag(0, 1, 0, 0)]])).unwrap_err(), "tag `t` is frames 0 to 1, of 0 to 0"),
        (load(&file(&[&[], &[]])[..150]).unwrap_err(), "frame 2: it is cut short"),
        (exported(export(&format!("[{}]", entry(2, 0, 1)), "")).unwrap_err(), "frame 0 leaves its sheet"),
        (exported(export("[]", "")).unwrap_err(), "it has no frames"),
        (exported(export("\n7", "")).unwrap_err(), "expected a hash or an array of frames at line 2"),
    ] {
        assert!(error.to_string().contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_file_is_whole_or_an_error(at: Index, byte: u8) {
        let mut bytes = include_bytes!("../../examples/assets/foe.aseprite").to_vec();
        // Past its header, the first frame has a chunk of every kind.
        bytes[14 + at.index(700)] = byte;
        match load(&bytes) {
            Ok(foe) => prop_assert_eq!(foe.strip().count(), 10),
            Err(error) => prop_assert!(matches!(error, Error::File { .. }), "{error}"),
        }
    }
}
