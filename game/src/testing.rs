//! What the unit tests share.

use hecatia_engine::draw::Image;
use hecatia_engine::gpu::{GpuSettings, Renderer};
use proptest::test_runner::{Config, RngSeed};

use crate::demo::Demo;
use crate::record::Keys;
use crate::rhythm::Pulse;
use crate::rules::Micros;
use crate::screens::Game;
use crate::storage;
use crate::world::Room;

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game at beat 0, in a room whose rows are split by spaces.
pub fn game(rows: &str, bpm: u32) -> Game {
    let room = Room::parse(&rows.replace(' ', "\n")).unwrap();
    Game::in_room(storage::setup(room, Pulse::from_milli_bpm(bpm * 1000), 0).unwrap(), Micros(0))
}

/// Keys written short: `900+Z 1000+Right 1500-Right`.
pub fn keys(short: &str) -> Keys {
    let line = |word: &str| {
        let (time, key) = word.split_once(['+', '-']).unwrap();
        let prefix = match key {
            "Up" | "Down" | "Left" | "Right" => "Arrow",
            _ if key.len() == 1 => "Key",
            _ => "",
        };
        format!("{time} {} {prefix}{key}\n", if word.contains('+') { "down" } else { "up" })
    };
    Keys::parse(&short.split_whitespace().map(line).collect::<String>()).unwrap()
}

/// The game after `short` keys at 120 BPM, at `millis`.
pub fn play(rows: &str, short: &str, millis: i64) -> Game {
    let mut game = game(rows, 120);
    keys(short).play_until(Micros::from_millis(millis), &mut game);
    game
}

/// One frame of `game` from a real wgpu device.
pub fn picture(game: Game) -> Image {
    let (demo, atlas) = Demo::new(game, Keys::default()).unwrap();
    let mut renderer = Renderer::offscreen(&GpuSettings::default(), Demo::canvas(), &atlas).unwrap();
    renderer.draw(&demo.batches()).unwrap();
    renderer.picture().unwrap()
}
