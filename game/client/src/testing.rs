//! What the unit tests share.

use std::sync::{Arc, LazyLock};

use hecatia_data::WorldSource;
use hecatia_engine::draw::Image;
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::input::{Button, EventKind, PadId};
use hecatia_sim::content::Content;
use hecatia_sim::hallway::March;
use hecatia_sim::journey::Place;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::room::RoomSim;
use hecatia_sim::session::ActivePlace;
use hecatia_sim::units::Micros;
use hecatia_sim::world::Room;

use proptest::test_runner::{Config, RngSeed};

use crate::demo::Demo;
use crate::run::{GameMode, RunSetup};
use crate::{Assets, Game, KeyScript};

/// Shortcuts for tests that know whether the bodies are in a room or a hallway.
impl Game {
    pub fn sim(&self) -> &RoomSim {
        self.run.session.sim().unwrap()
    }

    pub fn sim_mut(&mut self) -> &mut RoomSim {
        let ActivePlace::Room(active) = &mut self.run.session.place else { panic!("they are not in a room") };
        &mut active.sim
    }

    pub fn march_mut(&mut self) -> &mut March {
        let ActivePlace::SideView(march) = &mut self.run.session.place else { panic!("they are in a room") };
        march
    }
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Returns the built-in assets, which are loaded once for all tests.
pub fn assets() -> Arc<Assets> {
    static ASSETS: LazyLock<Arc<Assets>> = LazyLock::new(|| Assets::built_in().unwrap());
    ASSETS.clone()
}

pub fn content() -> Arc<Content> {
    assets().data.content.clone()
}

/// Makes a game at beat 0.
pub fn game_in(mode: GameMode, grid: BeatGrid) -> Game {
    Game::new(assets(), RunSetup::new(&assets().data, mode, grid, 0), Micros(0))
}

/// Makes a game that walks into `stop` of the authored route, and returns keys that play its cues.
pub fn on_route(stop: usize, seed: u64) -> (Game, KeyScript) {
    let route = assets().data.world(WorldSource::Route(seed)).unwrap();
    let place = Place::along(&route).nth(stop).unwrap();
    Demo::arriving(&assets(), &route, place)
}

/// Makes a game at beat 0, in a room whose rows are split by spaces. Each line of its legend follows a `|`.
pub fn game(rows: &str, bpm: u32) -> Game {
    let (rows, legend) = rows.split_once('|').unwrap_or((rows, ""));
    let room =
        Room::parse(&format!("{}\n{}", rows.replace(' ', "\n"), legend.replace('|', "\n")), &content())
            .unwrap();
    game_in(GameMode::Room(room.into()), BeatGrid::from_milli_bpm(bpm * 1000))
}

/// Parses keys that are written short: `900+Z 1000+Right 1500-Right`.
pub fn keys(short: &str) -> KeyScript {
    let line = |word: &str| {
        let (time, key) = word.split_once(['+', '-']).unwrap();
        let prefix = match key {
            "Up" | "Down" | "Left" | "Right" => "Arrow",
            _ if key.len() == 1 => "Key",
            _ => "",
        };
        format!("{time} {} {prefix}{key}\n", if word.contains('+') { "down" } else { "up" })
    };
    KeyScript::parse(&short.split_whitespace().map(line).collect::<String>()).unwrap()
}

pub const PAD: PadId = PadId::new(0);

/// Presses pad buttons that are written as [`keys`] are, with a pad's number if it is not 0: `900+South 1000+1:Left`.
pub fn press_pads(game: &mut Game, short: &str) {
    for word in short.split_whitespace() {
        let (time, name) = word.split_once(['+', '-']).unwrap();
        let (pad, name) =
            name.split_once(':').map_or((PAD, name), |(id, name)| (PadId::new(id.parse().unwrap()), name));
        let event = if word.contains('+') { EventKind::Pressed } else { EventKind::Released };
        game.handle(
            Micros::from_millis(time.parse().unwrap()),
            event(Button::Pad(pad, name.parse().unwrap())),
        );
    }
}

/// Taps keys by their short names, 10 ms apart from now. A letter is typed too.
pub fn tap(game: &mut Game, names: &str) {
    for name in names.split_whitespace() {
        let at = game.run.session.now.0 / 1000 + 5;
        let (down, up) = (Micros::from_millis(at), Micros::from_millis(at + 5));
        keys(&format!("{at}+{name}")).play_until(down, game);
        if let Ok(letter) = name.parse::<char>() {
            game.handle(down, EventKind::Typed(letter.to_ascii_lowercase()));
        }
        keys(&format!("{}-{name}", at + 5)).play_until(up, game);
    }
}

pub fn tiles(game: &Game) -> [(i32, i32); 3] {
    game.sim().bodies.0.each_ref().map(|body| (body.tile.x, body.tile.y))
}

/// Plays `short` keys at 120 BPM, and returns the game at `millis`.
pub fn play(rows: &str, short: &str, millis: i64) -> Game {
    let mut game = game(rows, 120);
    keys(short).play_until(Micros::from_millis(millis), &mut game);
    game
}

/// Draws one frame of `game` on a real wgpu device.
pub fn picture(game: Game) -> Image {
    let demo = Demo::new(game, KeyScript::default()).unwrap();
    let mut renderer = Renderer::offscreen(&GpuSettings::default(), Demo::canvas(), demo.atlas()).unwrap();
    demo.draw(&mut renderer).unwrap();
    renderer.picture().unwrap()
}
