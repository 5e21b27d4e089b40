//! The scenes that can be shot, and how the real game is played up to each.

use clap::ValueEnum;
use hecatia_engine::draw::Atlas;
use hecatia_engine::input::{Button, EventKind, Key};

use super::{MIXED, Options};
use crate::demo::Demo;
use crate::error::Error;
use crate::hallway::Setting;
use crate::present::{self, THEMES};
use crate::record::Keys;
use crate::rules::{Beats, Micros, Ticks};
use crate::screens::Game;

/// The moment of the scripted game that `room` shows.
const IN_THE_THICK_OF_IT: Micros = Micros::from_millis(15_200);
/// No script runs longer, whatever the seed makes of it.
const PATIENCE: Micros = Micros::from_millis(600_000);

#[derive(Clone, Copy, ValueEnum)]
pub enum Scene {
    Title,
    Start,
    Room,
    Pause,
    Won,
    Lost,
    Busy,
    StartRoom,
    Hallway,
    Ambush,
    Camp,
    WayBack,
    Sky,
    Cloister,
    Sanctum,
    Controls,
    Rhythm,
    Buttons,
    Conflict,
    CoOp,
    Calibration,
    MatSetUp,
    ControllerTest,
    DanceMenu,
}

impl Scene {
    /// Its stop on the route, and the beat there that shows it best.
    pub fn on_route(self) -> Option<(usize, f32)> {
        Some(match self {
            Self::StartRoom => (0, 5.0),
            Self::Ambush => (3, 17.4),
            Self::Camp | Self::Sky => (4, 7.0),
            Self::WayBack => (4, 14.4),
            Self::Hallway => (5, 11.45),
            Self::Cloister => (6, 16.0),
            Self::Sanctum => (8, 16.0),
            _ => return None,
        })
    }

    /// The keys that lead to it from play.
    fn way_in(self) -> &'static [Key] {
        use Key::{ArrowDown as Down, ArrowLeft as Left, ArrowUp as Up, Enter, Escape, KeyW, KeyX};
        match self {
            Self::Pause => &[Escape],
            Self::Controls => &[Escape, Down, Down, Down, Enter],
            Self::Rhythm => &[Escape, Up, Up, Up, Enter],
            Self::Buttons => &[Escape, Down, Down, Down, Enter, Enter, Down],
            Self::Conflict => &[Escape, Down, Down, Down, Enter, Enter, Down, Enter, KeyX],
            Self::CoOp => &[Escape, Down, Down, Down, Enter, Down, Enter, KeyW],
            Self::Calibration => &[Escape, Up, Up, Up, Enter, Down, Down, Enter],
            Self::MatSetUp => &[Escape, Down, Down, Down, Enter, Up, Up, Up, Enter],
            Self::ControllerTest => &[Escape, Down, Down, Down, Enter, Up, Up, Enter],
            Self::DanceMenu => &[Escape, Down, Down, Left, Escape, Escape],
            _ => &[],
        }
    }
}

/// With `--camera` they march until it is there, if they can.
pub fn walk_to(stop: usize, beat: f32, options: &Options) -> Result<(Demo, Atlas), Error> {
    let theme =
        if options.theme == MIXED { THEMES[options.seed as usize % THEMES.len()] } else { &options.theme };
    let (game, keys) = Demo::on_route(stop, options.seed)?;
    let turn_back =
        (game.session.pulse.time_of(Beats(5).ticks()), EventKind::Pressed(Button::Key(Key::ArrowLeft)));
    let keys = if matches!(options.scene, Some(Scene::WayBack)) { Keys::from(vec![turn_back]) } else { keys };
    let is_hallway = game.session.march().is_some_and(|march| march.course.setting == Setting::Hallway);
    let beat = options.camera.filter(|_| is_hallway).map_or(beat, present::step_seen_from);
    let until = Micros((f64::from(beat) * game.session.pulse.time_of(Ticks::BEAT).0 as f64) as i64);
    let (mut demo, atlas) = Demo::themed(game, keys, theme)?;
    demo.play_while(|game| game.session.now < until);
    Ok((demo, atlas))
}

pub fn play_to(scene: Scene, seed: u64) -> Result<(Demo, Atlas), Error> {
    let (setup, script) = Demo::temple(seed)?;
    let (mut demo, atlas) = match scene {
        Scene::Busy => return Demo::busy_room(),
        Scene::Title => return Demo::new(Game::at_title(setup, Micros(0)), Keys::default()),
        Scene::Start | Scene::Lost => Demo::new(Game::in_room(setup, Micros(0)), Keys::default())?,
        _ => Demo::new(Game::in_room(setup, Micros(0)), script)?,
    };
    match scene {
        Scene::Start => {}
        Scene::Won | Scene::Lost => {
            demo.play_while(|game| !game.is_over() && game.session.now < PATIENCE);
            demo.play_for(Beats::ONE);
        }
        _ => demo.play_while(|game| game.session.now < IN_THE_THICK_OF_IT),
    }
    scene.way_in().iter().for_each(|&key| demo.tap(key));
    Ok((demo, atlas))
}
