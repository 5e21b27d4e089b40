//! Plays the demos in Debian's ports, with Freedoom. `tools/set-up test` installs them.

use std::fs;
use std::process::Command;

use hecatia_export::{Export, Media, Target};
use hecatia_sim::world::{LinkKind, World};
use hecatia_worldgen::WorldSize;

use crate::reader::{Wad, long, name, word};
use crate::{DATA, export, world};

const KEYS: [i32; 6] = [5, 6, 13, 38, 39, 40];

fn iwad(target: Target) -> String {
    format!("/usr/share/games/doom/freedoom{}.wad", if target == Target::Doom { 1 } else { 2 })
}

/// Whether the port's own statistics say that the demo finished a map. Its exit status says nothing.
fn finishes(port: &str, target: Target, wad: &[u8], demo: &[u8]) -> bool {
    let program = format!("/usr/games/{port}");
    assert!(fs::exists(&program).unwrap(), "{port} is missing. Run tools/set-up test");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("world.wad"), wad).unwrap();
    fs::write(folder.path().join("run.lmp"), demo).unwrap();
    let flags = match port {
        "chocolate-doom" | "crispy-doom" => "-timedemo run.lmp -dehlump -statdump levelstat.txt -nogui",
        "woof" => "-fastdemo run.lmp -levelstat -nogui",
        _ => "-fastdemo run.lmp -levelstat -no_message_box",
    };
    Command::new("timeout")
        .args([
            "-k",
            "2",
            "20",
            &program,
            "-iwad",
            &iwad(target),
            "-file",
            "world.wad",
            "-nodraw",
            "-nosound",
        ])
        .args(flags.split(' '))
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|it| (it, folder.path())))
        .current_dir(folder.path())
        .output()
        .unwrap();
    let stats = fs::read_to_string(folder.path().join("levelstat.txt")).unwrap_or_default();
    stats.contains("MAP0") || stats.contains("E1M")
}

/// Returns the WAD with every key on no skill.
fn without_keys(wad: &[u8]) -> Vec<u8> {
    let mut changed = wad.to_vec();
    for (_, things) in Wad::read(wad).0.into_iter().filter(|it| it.0 == "THINGS") {
        for thing in things.chunks(10).filter(|it| KEYS.contains(&word(it, 3))) {
            changed[thing.as_ptr().addr() - wad.as_ptr().addr() + 8] = 0;
        }
    }
    changed
}

/// Returns what goes wrong when a world's demos are played in dsda-doom, with the keys and without them.
fn check(seed: u64, size: WorldSize, target: Target) -> Result<(), String> {
    let world = world(seed, size);
    let failing = |cause: &dyn std::fmt::Display| format!("seed {seed}, {size:?}: {cause}");
    let export = Export::new(&world, &DATA.content, target).map_err(|it| failing(&it))?;
    let wad = export.wad(&Media::default()).bytes;
    for (map, demo) in (1..).zip(export.demos().map_err(|it| failing(&it))?) {
        if !finishes("dsda-doom", target, &wad, &demo) {
            return Err(failing(&format_args!("map {map} is not finished")));
        }
        if finishes("dsda-doom", target, &without_keys(&wad), &demo) {
            return Err(failing(&format_args!("map {map} is finished with no keys")));
        }
    }
    Ok(())
}

#[test]
fn dsda_doom_plays_the_demo_to_the_exit_but_not_without_the_keys() {
    use LinkKind::{Door, Drop, Hallway, Intrusion, Lift, Stairs, Teleporter};
    // The first small worlds that have every kind of link between them.
    let mut lacking = vec![Hallway, Intrusion, Teleporter, Drop, Lift, Door, Stairs];
    for seed in 0..500 {
        let world = world(seed, WorldSize::Rooms(14));
        let kinds: Vec<_> = world.route.iter().map(|&link| world.links[link].kind).collect();
        if lacking.iter().any(|kind| kinds.contains(kind)) {
            lacking.retain(|kind| !kinds.contains(kind));
            check(seed, WorldSize::Rooms(14), Target::Doom2).unwrap();
        }
        if lacking.is_empty() {
            break;
        }
    }
    assert_eq!(lacking, []);
    check(1, WorldSize::Rooms(2), Target::Doom).unwrap();
}

#[test]
fn woof_crispy_and_chocolate_finish_a_map_that_is_within_the_limits() {
    let is_within = |world: &World| export(world, Target::Doom2).wad(&Media::default()).maps[0].1.is_empty();
    let world = (0..20).map(|seed| world(seed, WorldSize::Rooms(6))).find(|it| is_within(it)).unwrap();
    let export = export(&world, Target::Doom2);
    let wad = export.wad(&Media::default());
    for port in ["woof", "crispy-doom", "chocolate-doom"] {
        assert!(finishes(port, Target::Doom2, &wad.bytes, &export.demos().unwrap()[0]), "{port}");
    }
}

#[test]
fn every_texture_and_flat_is_one_that_freedoom_has() {
    let base = fs::read(iwad(Target::Doom2)).unwrap();
    let base = Wad::read(&base);
    let list = base.lump("TEXTURE1");
    let textures: Vec<_> = (0..long(list, 0)).map(|index| name(&list[long(list, 4 + 4 * index)..])).collect();
    for (seed, target) in [(0, Target::Doom2), (1, Target::Doom)] {
        let wad = export(&world(seed, WorldSize::Rooms(24)), target).wad(&Media::default()).bytes;
        let wad = Wad::read(&wad);
        let names = |lump, size, fields: &'static [usize]| -> std::collections::BTreeSet<_> {
            wad.lump(lump).chunks(size).flat_map(|it| fields.iter().map(move |&at| name(&it[at..]))).collect()
        };
        for texture in names("SIDEDEFS", 30, &[4, 12, 20]) {
            assert!(texture == "-" || textures.contains(&texture), "{texture}");
        }
        for flat in names("SECTORS", 26, &[4, 12]) {
            assert_eq!(base.lump(&flat).len(), 64 * 64, "{flat}");
        }
    }
}

/// Plays `HECATIA_SEEDS`, which is `0..200` unless it is set. Each seed has its own size, and every 50th is a campaign too.
#[test]
#[ignore = "it takes minutes"]
fn two_hundred_seeds_are_played_to_the_exit() {
    let seeds = std::env::var("HECATIA_SEEDS").unwrap_or("0..200".to_owned());
    let (first, end) = seeds.split_once("..").expect("HECATIA_SEEDS is FIRST..END");
    let mut failures = Vec::new();
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        failures.extend(check(seed, WorldSize::Rooms(2 + seed as usize % 35), Target::Doom2).err());
        if seed % 50 == 49 {
            failures.extend(check(seed, WorldSize::Campaign, Target::Doom2).err());
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
