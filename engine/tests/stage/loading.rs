//! What loads, how it is laid out, and what is said of the rest.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::figures::{RIG, sheet};
use super::*;

fn jpg(size: UVec2) -> Vec<u8> {
    let mut bytes = Vec::new();
    let samples = [200, 100, 50].repeat(size.element_product() as usize);
    let encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    encoder.encode(&samples, size.x as u16, size.y as u16, jpeg_encoder::ColorType::Rgb).unwrap();
    bytes
}

fn png(size: UVec2, color: Color) -> Vec<u8> {
    flat(size, color).to_png().unwrap()
}

fn file_sizes() -> [UVec2; 5] {
    std::array::from_fn(|index| Layer::ALL[index].file_size())
}

fn wall(names: &[&str]) -> Result<Scenery, hecatia_engine::Error> {
    let size = |name: &str| if name.starts_with("side") { SIDE } else { Layer::Front.file_size() };
    Scenery::from_images(names.iter().map(|name| (name, flat(size(name), GREY))))
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let [backdrop, far, near, front, floor] = file_sizes();
    let ramp = Image::from_fn(near, |at| RED.faded(at.x as f32 / 500.0)).to_png().unwrap();
    let whole = jpg(backdrop);
    for (name, bytes, cause) in [
        ("front-a-b-c.png", png(front - 1, GREY), "a front tile is 1064 × 480, not 1063 × 479"),
        ("side-left-a.png", png(uvec2(68, 480), GREY), "a side tile is 86 × 480, not 68 × 480"),
        ("near.png", ramp, "it does not tile"),
        ("near.jpg", jpg(near), "must be a PNG, since a JPG would hide cave/far.jpg"),
        ("floor.jpg", jpg(floor), "must be a PNG"),
        ("floor.png", png(floor, Color::CLEAR), "has a hole at 61,0"),
        ("start.png", png(backdrop, GREY), "must be a JPG"),
        ("start.jpg", whole[..whole.len() / 2].to_vec(), "bad picture"),
        ("start.jpg", Vec::new(), "bad picture"),
        ("far.jpeg", jpg(far), "cave/far.jpg has the same name"),
        ("middle.png", png(near, GREY), "its name is none of"),
        ("front-a-b-c.png", png(front, GREY), "have borders that match"),
    ] {
        let name = format!("cave/{name}");
        let error =
            Scenery::from_files([("cave/far.jpg", jpg(far)), (&name, bytes)]).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{name}: ")) && error.contains(cause), "{error}");
    }
    let error = Scenery::from_files([("far.png", png(far, GREY))]).unwrap_err();
    assert_eq!(error.to_string(), "far.png: it is the last layer, so it must be a JPG, not a PNG");
    assert!(Scenery::from_folder("no/such/theme").unwrap_err().to_string().starts_with("no/such/theme: "));
    assert!(Puppet::from_path("no/such.rig").unwrap_err().to_string().starts_with("no/such.rig: "));
}

#[test]
fn a_jpg_loads_as_the_last_layer_and_a_png_may_wait_for_a_sky() {
    let [_, far, near, ..] = file_sizes();
    let veil = ("near.png", png(near, Color::BLACK.faded(0.5)));
    assert!(Scenery::from_files([veil.clone()]).unwrap().room(0).has(Layer::Near));
    let stage = Stage::new(Scenery::from_files([("far.jpg", jpg(far)), veil]).unwrap().room(0));
    assert_pixel(&picture(&mut renderer(), &stage), 9, 9, Color::rgba(100, 50, 25, 255));
}

#[test]
fn outlines_may_cross_a_wrap_but_a_shape_may_not_be_cut_by_it() {
    let disc = |wraps: bool| {
        Image::from_fn(Layer::Far.file_size(), move |at| {
            let x = if wraps && at.x > 181 { at.x as f32 - 362.0 } else { at.x as f32 };
            RED.faded(30.0 - (x - 20.0).hypot(at.y as f32 - 100.0))
        })
    };
    assert!(Scenery::from_images([("far", disc(true))]).is_ok());
    let error = Scenery::from_images([("far", disc(false))]).unwrap_err().to_string();
    assert!(error.contains("between rows 79 and 121"), "{error}");
}

#[test]
fn borders_match_and_tiles_differ_as_far_as_they_can() {
    let sides = ["side-left-a", "side-right-a", "side-left-b", "side-right-b"];
    let tiles =
        ["front-a-a-1", "front-a-b-2", "front-b-a-3", "front-b-b-4", "front-a-b-5", "front-b-dead-end"];
    let all = wall(&[&sides[..], &tiles].concat()).unwrap();
    let two = all.keeping(|name| name.starts_with("side") || name.ends_with(['2', '3', '1'])).unwrap();
    let mut hallways = HashSet::new();
    for seed in 0..200 {
        for (set, width, different) in
            [(all.room(seed), 1200.0, 3), (all.hallway(seed), 4392.0, 6), (two.hallway(seed), 4392.0, 4)]
        {
            let names: Vec<_> = set.pieces().map(|(name, _)| name.to_owned()).collect();
            for [left, right] in names.array_windows() {
                let border = right.split('-').nth(if right.starts_with("side") { 2 } else { 1 });
                assert!(left != right && left.split('-').nth(2) == border, "{names:?}");
            }
            assert!(
                set.width() == width && HashSet::<&String>::from_iter(&names).len() >= different,
                "{names:?}"
            );
            hallways.insert(names);
        }
        assert!(all.hallway(seed).pieces().eq(all.hallway(seed).pieces()));
    }
    assert!(hallways.len() > 20, "{}", hallways.len());
    assert!(all.keeping(|name| !name.starts_with("side-right")).is_err());
}

#[test]
fn a_bad_rig_is_refused_with_its_line() {
    for (from, to, expected) in [
        ("format 1", "format 2", "imp:1: expected `format 1`"),
        ("hero 100x100", "hero 125x300", "imp:3: a hero is at most 124 × 300, not 125 × 300"),
        ("hero 100x100", "foe 124x301", "imp:3: a foe is at most 124 × 300"),
        ("hero 100x100", "mini-boss 249x400", "imp:3: a mini-boss is at most 248 × 400"),
        ("hero 100x100", "boss 372x481", "imp:3: a boss is at most 372 × 480"),
        ("hero", "god", "imp:3: `god` is not one of"),
        ("at 60,20", "at 95,20", "imp:5: `hand` reaches outside the puppet"),
        ("from 22,0", "from 4294967295,0", "imp:6: `arm` reaches outside the picture"),
        ("hand 10x10", "hand 0x10", "imp:5: `hand` has no pixels"),
        ("parent arm", "parent leg", "imp:5: there is no part `leg`"),
        ("20,25 parent body", "20,25 parent hand", "imp:6: `arm` hangs from itself"),
        ("part mask", "part arm", "imp:7: `arm` is the name of an earlier part"),
        ("pivot 0,0", "pivot NaN,0", "imp:7: expected `part NAME"),
    ] {
        let error = Puppet::from_image("imp", &RIG.replace(from, to), &sheet()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    assert!(Puppet::from_image("imp", &RIG.replace("hero 100x100", "boss 372x480"), &sheet()).is_ok());
}

#[test]
fn a_puppets_picture_is_named_if_it_is_damaged_or_could_never_be_drawn() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("puppets");
    let rig = folder.join("imp.rig");
    let picture = folder.join("imp.png");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(&rig, RIG).unwrap();
    for (bytes, cause) in [(b"damaged".to_vec(), "bad picture"), (png(uvec2(100, 2049), RED), "at most 2048")]
    {
        std::fs::write(&picture, bytes).unwrap();
        let error = Puppet::from_path(&rig).unwrap_err().to_string();
        assert!(error.starts_with(&picture.display().to_string()) && error.contains(cause), "{error}");
    }
}

#[test]
fn any_number_is_clamped_to_the_wall() {
    let set = Scenery::default().hallway(0);
    let clamped = [f32::NAN, f32::NEG_INFINITY, 700.0, 1e30].map(|x| set.clamp(x));
    assert_eq!(clamped, [600.0, 600.0, 700.0, 3792.0]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_rig_loads_or_is_named(at in 0..RIG.len(), byte: u8) {
        let mut rig = RIG.as_bytes().to_vec();
        rig[at] = byte;
        match Puppet::from_files("imp", &rig, &sheet().to_png().unwrap()) {
            Ok(puppet) => prop_assert!(puppet.parts().all(|(_, part)| puppet.pivot(part, Placement::at(Default::default())).is_finite())),
            Err(error) => prop_assert!(error.to_string().starts_with("imp:")),
        }
    }

    #[test]
    fn a_damaged_jpg_is_whole_or_an_error(at: prop::sample::Index, byte: u8) {
        let mut bytes = jpg(uvec2(24, 16));
        *at.get_mut(&mut bytes) = byte;
        if let Ok(image) = Image::from_jpg(&bytes) {
            prop_assert_eq!(image.pixels().len() as u32, image.size().element_product());
        }
    }
}
