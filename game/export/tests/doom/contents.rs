//! What the files hold.

use std::collections::BTreeSet;

use hecatia_export::{Glyph, Media, Picture, Target};
use hecatia_sim::world::{Sky, World};
use hecatia_worldgen::WorldSize;

use crate::reader::{Wad, name, word};
use crate::{export, world};

const MONSTERS: [i32; 14] = [3004, 9, 3001, 65, 3006, 3002, 58, 66, 3005, 69, 68, 67, 3003, 16];

fn bytes(seed: u64, size: WorldSize, target: Target) -> Vec<u8> {
    export(&world(seed, size), target).wad(&Media::default()).bytes
}

/// Returns an expedition of several regions that passes for a campaign.
fn short_campaign() -> World {
    let world =
        (0..50).map(|seed| world(seed, WorldSize::Rooms(16))).find(|it| it.regions.len() > 1).unwrap();
    World { is_expedition: false, ..(*world).clone() }
}

/// Returns the sector that the nodes put a point in.
fn sector_at(wad: &Wad, x: i32, y: i32) -> usize {
    let nodes: Vec<_> = wad.lump("NODES").chunks(28).collect();
    let mut child = nodes.len() as i32 - 1;
    while child >= 0 {
        let field = |index| word(nodes[child as usize], index);
        child = field(if (y - field(1)) * field(2) < (x - field(0)) * field(3) { 12 } else { 13 });
    }
    let seg =
        &wad.lump("SEGS")[12 * word(&wad.lump("SSECTORS")[4 * (child & 0x7fff) as usize..], 1) as usize..];
    let side = word(&wad.lump("LINEDEFS")[14 * word(seg, 3) as usize..], 5 + word(seg, 4) as usize);
    word(&wad.lump("SIDEDEFS")[30 * side as usize..], 14) as usize
}

#[test]
fn the_nodes_agree_with_every_line_and_no_step_lacks_its_texture() {
    let bytes = bytes(5, WorldSize::Rooms(16), Target::Doom2);
    let wad = Wad::read(&bytes);
    let side = |index: i32| &wad.lump("SIDEDEFS")[30 * index as usize..];
    let floor = |side: &[u8]| word(&wad.lump("SECTORS")[26 * word(side, 14) as usize..], 0);
    for line in wad.lump("LINEDEFS").chunks(14) {
        let [from, to] = [0, 1]
            .map(|end| [0, 1].map(|axis| word(&wad.lump("VERTEXES")[4 * word(line, end) as usize..], axis)));
        let way = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
        let (x, y) = (from[0] + 5 * way[0] + way[1], from[1] + 5 * way[1] - way[0]);
        let front = side(word(line, 5));
        assert_eq!(sector_at(&wad, x, y), word(front, 14) as usize, "at ({x}, {y})");
        if word(line, 6) >= 0 {
            let back = side(word(line, 6));
            let low = if floor(front) < floor(back) { front } else { back };
            assert!(floor(front) == floor(back) || name(&low[12..]) != "-", "at ({x}, {y})");
        } else {
            assert_ne!(name(&front[20..]), "-");
        }
    }
    let floors: BTreeSet<_> = wad.lump("SECTORS").chunks(26).map(|it| word(it, 0)).collect();
    assert!(floors.len() > 20, "{floors:?}");
}

#[test]
fn easy_has_about_a_third_of_the_monsters_and_medium_two_thirds() {
    let bytes = bytes(2, WorldSize::Rooms(16), Target::Doom2);
    let monsters: Vec<_> =
        Wad::read(&bytes).lump("THINGS").chunks(10).filter(|it| MONSTERS.contains(&word(it, 3))).collect();
    let [easy, medium, hard] = [1, 2, 4]
        .map(|skill| 100 * monsters.iter().filter(|it| word(it, 4) & skill != 0).count() / monsters.len());
    assert!(
        monsters.len() > 60 && (25..50).contains(&easy) && (55..85).contains(&medium) && hard == 100,
        "{easy}, {medium}"
    );
}

#[test]
fn a_short_world_has_nothing_that_its_weapons_would_be_slow_to_kill() {
    for seed in 0..4 {
        let bytes = bytes(seed, WorldSize::Rooms(3), Target::Doom2);
        let kinds: Vec<_> = Wad::read(&bytes).lump("THINGS").chunks(10).map(|it| word(it, 3)).collect();
        assert!(kinds.contains(&2001) && ![67, 3003, 16].iter().any(|it| kinds.contains(it)), "{kinds:?}");
    }
}

#[test]
fn the_first_weapon_is_given_again_after_a_true_one_way_route() {
    let size = WorldSize::Rooms(24);
    let seed = (0..200).find(|&seed| world(seed, size).links.iter().any(|it| it.has_no_return)).unwrap();
    let bytes = bytes(seed, size, Target::Doom2);
    assert_eq!(Wad::read(&bytes).lump("THINGS").chunks(10).filter(|it| word(it, 3) == 2001).count(), 2);
}

#[test]
fn each_format_cuts_and_quotes_a_name_in_its_own_way() {
    let mut world = (*world(0, WorldSize::Rooms(2))).clone();
    world.name = "A \"Café\" \\ of\nLength 123456789 123456789".to_owned();
    let escaped = r#""A \"Caf?\" \\ of Length 123456789""#;
    for (target, lump, line) in [
        (Target::Doom2, "DEHACKED", r#"HUSTR_1 = A "Caf?" \\ of Length 123456789"#.to_owned()),
        (Target::Doom, "DEHACKED", r#"HUSTR_E1M1 = A "Caf?" \\ of Length 123456789"#.to_owned()),
        (Target::Doom2, "UMAPINFO", format!("  levelname = {escaped}")),
        (Target::Heretic, "MAPINFO", format!("map E1M1 {escaped}")),
        (Target::Hexen, "MAPINFO", r#"map 1 "A 'Caf?' / of Length 123456789""#.to_owned()),
        (Target::Edge, "DDFLANG", format!("Map01Desc={escaped};")),
    ] {
        let bytes = export(&world, target).wad(&Media::default()).bytes;
        let text = Wad::read(&bytes).text(lump);
        assert!(text.lines().any(|it| it == line), "{text}");
    }
    let source = &export(&world, Target::Quake).quake_maps(|_| String::new())[0].source;
    assert!(
        source.lines().any(|it| it == r#""message" "A 'Caf?' / of Length 123456789 12345678""#),
        "{}",
        &source[..200]
    );
}

#[test]
fn music_is_shuffled_in_the_three_ways() {
    let short = world(4, WorldSize::Rooms(2));
    let tracks = |world: &World, target, lump| -> Vec<String> {
        let bytes = export(world, target).wad(&Media::default()).bytes;
        let text = Wad::read(&bytes).text(lump);
        let lines = text
            .lines()
            .filter(|it| it.starts_with("MUSICINFO") || it.starts_with('E') && it.contains(" = "));
        lines.map(str::to_owned).collect()
    };
    let family = |line: &String| line["MUSICINFO=MUS:LUMP:\"D_".len()..][..3].to_owned();
    let episode = tracks(&short, Target::Edge, "DDFPLAY");
    assert_eq!(episode.iter().map(family).collect::<BTreeSet<_>>().len(), 9);
    let game = tracks(&short_campaign(), Target::Edge, "DDFPLAY");
    assert_eq!(BTreeSet::from_iter(&game).len(), 32);
    assert!(game.windows(2).all(|pair| family(&pair[0]) != family(&pair[1])));
    let first = tracks(&short, Target::Doom, "DEHACKED");
    assert!(first.len() > 15 && first.iter().all(|line| line[..2] == line[7..9]), "{first:?}");
}

#[test]
fn our_own_pictures_and_music_take_the_base_games_lumps() {
    let world = world(0, WorldSize::Rooms(2));
    let picture = || Picture::from_fn(16, 16, |x, y| [16 * x as u8, 0, 16 * y as u8]);
    let media = Media {
        skies: Sky::ALL.map(|sky| (sky, picture())).to_vec(),
        murals: Some([(); 2].map(|()| picture())),
        liquids: Some([(); 4].map(|()| picture())),
        font: ('A'..='z').map(|letter| (letter, Glyph { advance: 5, rows: vec![0xf000; 11] })).collect(),
        pieces: [(world.regions[0].piece.clone(), b"OggS".to_vec())].into(),
    };
    for (target, lumps, track) in [
        (Target::Doom2, &[("RSKY1", 256), ("WALL52_1", 128), ("W74B_1", 128), ("RP2_4", 32)][..], "D_RUNNIN"),
        (Target::Doom, &[("SKY1", 256), ("W64B_2", 128), ("TP5_4", 32)], "D_E1M1"),
        (Target::Heretic, &[("SKY1", 256), ("WALL00", 128), ("WALL42", 64)], "MUS_E1M1"),
        (Target::Hexen, &[("W_320", 64), ("W_321", 64)], "WINNOWR"),
    ] {
        let bytes = export(&world, target).wad(&media).bytes;
        let wad = Wad::read(&bytes);
        assert!(lumps.iter().all(|&(lump, width)| word(wad.lump(lump), 0) == width), "{target:?}");
        assert_eq!(wad.lump(track), b"OggS");
        match target {
            Target::Doom2 => assert_ne!(wad.lump("W74A_1"), wad.lump("W74A_2"), "the water must move"),
            Target::Doom => assert_eq!(word(wad.lump("WILV00"), 1), 13),
            Target::Hexen => assert!(wad.lump("BEHAVIOR").starts_with(b"ACS\0\x0c\0\0\0")),
            _ => {}
        }
    }
}

#[test]
fn a_marathon_is_said_to_be_past_the_original_limits() {
    let wad = export(&world(1, WorldSize::Rooms(36)), Target::Doom2).wad(&Media::default());
    assert!(wad.maps[0].1.contains(&"the size of a saved game"), "{:?}", wad.maps);
}

#[test]
fn a_campaign_is_a_map_a_region_in_every_format() {
    let world = short_campaign();
    for target in Target::ALL {
        let export = export(&world, target);
        assert!(export.names().eq(world.regions.iter().map(|it| &it.name)), "{target:?}");
    }
    let sources = export(&world, Target::Quake).quake_maps(|index| format!("region{index}"));
    assert!(sources[0].source.contains("\"map\" \"region1\"") && sources[0].source.contains("item_key"));
}
