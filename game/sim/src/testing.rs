//! What the unit tests share: the built-in content, and sessions that are played by scripted keys.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::content::{Content, ContentFiles};
use crate::hallway::March;
use crate::journey::{Journey, Place, load_route};
use crate::rhythm::{BeatGrid, Control};
use crate::room::RoomSim;
use crate::session::{ActivePlace, Session, SessionPhase};
use crate::units::{Beats, Body, Direction, Micros, Ticks};
use crate::world::{Room, World};

static FILES: LazyLock<ContentFiles> = LazyLock::new(|| hecatia_assets::texts().collect());
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Arc::new(Content::load(&FILES).unwrap()));

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn files() -> &'static ContentFiles {
    &FILES
}

/// Returns the built-in files with `file` replaced by `text`.
pub fn files_with(file: &str, text: String) -> ContentFiles {
    let mut files = FILES.clone();
    files.0.insert(file.to_owned(), text);
    files
}

pub fn content() -> Arc<Content> {
    CONTENT.clone()
}

pub fn route(seed: u64) -> World {
    load_route(&FILES, seed, &CONTENT).unwrap()
}

/// Returns a session that walks into `stop` of the authored route at beat 0.
pub fn on_route(stop: usize, seed: u64) -> Session {
    arriving(route(seed), stop, content())
}

pub fn arriving(world: World, stop: usize, content: Arc<Content>) -> Session {
    let place = Place::along(&world).nth(stop).unwrap();
    let seed = world.seed;
    let mut journey = Journey::new(Arc::new(world), seed, Ticks(0));
    journey.skip_to(place);
    Session::on_journey(content, journey, BeatGrid::USUAL, Micros(0))
}

/// Returns a session at beat 0 in a room whose rows are split by spaces. Each line of its legend follows a `|`.
pub fn room(rows: &str) -> Session {
    room_with(content(), rows)
}

pub fn room_with(content: Arc<Content>, rows: &str) -> Session {
    let (rows, legend) = rows.split_once('|').unwrap_or((rows, ""));
    let room = Room::parse(&format!("{}\n{}", rows.replace(' ', "\n"), legend.replace('|', "\n")), &content)
        .unwrap();
    Session::in_room(content, room, 0, BeatGrid::USUAL, Micros(0))
}

/// Returns a session in the built-in room `name`.
pub fn builtin_room(name: &str, seed: u64) -> Session {
    let room = FILES.parse(&format!("rooms/{name}.room"), |text| Room::parse(text, &CONTENT)).unwrap();
    Session::in_room(content(), room, seed, BeatGrid::USUAL, Micros(0))
}

/// Returns the session after `short` keys, at `millis`. A beat is 500 ms.
pub fn play(rows: &str, short: &str, millis: i64) -> Session {
    let mut session = room(rows);
    keys(short).play_until(Micros::from_millis(millis), &mut session);
    session
}

/// Reads keys that are written short, each with its millisecond: `900+Z 1000+Right 1500-Right`.
pub fn keys(short: &str) -> Keys {
    let event = |word: &str| {
        let (time, name) = word.split_once(['+', '-']).unwrap();
        (Micros::from_millis(time.parse().unwrap()), name.parse().unwrap(), word.contains('+'))
    };
    Keys { events: short.split_whitespace().map(event).collect(), down: Vec::new() }
}

/// A key of the chord scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
pub enum Key {
    Z,
    X,
    C,
    V,
    Up,
    Down,
    Left,
    Right,
    Strafe,
    Turn,
    Pause,
}

/// Key presses and releases, in order of time.
pub struct Keys {
    events: VecDeque<(Micros, Key, bool)>,
    down: Vec<Key>,
}

impl Key {
    pub fn toward(direction: Direction) -> Self {
        [Self::Up, Self::Down, Self::Left, Self::Right][direction as usize]
    }

    pub fn controls(self) -> Vec<Control> {
        match self {
            Self::Z => vec![Control::Body(Body::Hell)],
            Self::X => vec![Control::Body(Body::Earth)],
            Self::C => vec![Control::Body(Body::Moon)],
            Self::V => Body::ALL.map(Control::Body).into(),
            Self::Up => vec![Control::Direction(Direction::Up)],
            Self::Down => vec![Control::Direction(Direction::Down)],
            Self::Left => vec![Control::Direction(Direction::Left)],
            Self::Right => vec![Control::Direction(Direction::Right)],
            Self::Strafe => Body::ALL.map(Control::Strafe).into(),
            Self::Turn => Body::ALL.map(Control::Turn).into(),
            Self::Pause => Vec::new(),
        }
    }
}

impl Keys {
    /// Returns keys that play every cue of the session's march on its beat, provided that it does not halt.
    pub fn for_cues(session: &Session) -> Self {
        let mut events = VecDeque::new();
        if let Some(march) = session.march() {
            for step in march.step..march.course.steps() {
                let beat = (march.beat + session.lag + Beats((step - march.step).into())).ticks();
                let cued =
                    Body::ALL.into_iter().filter_map(|body| Some((body, march.cue(step, body)?.dodge)));
                let keys = cued.flat_map(|(body, dodge)| {
                    [[Key::Z, Key::X, Key::C][body as usize], [Key::Up, Key::Down][dodge as usize]]
                });
                events.extend(keys.clone().map(|key| (session.grid.time_of(beat), key, true)));
                events.extend(keys.map(|key| (session.grid.time_of(beat + Ticks::QUARTER_BEAT), key, false)));
            }
        }
        Self { events, down: Vec::new() }
    }

    pub fn play_until(&mut self, now: Micros, session: &mut Session) {
        while let Some((time, key, is_down)) = self.events.pop_front_if(|event| event.0 <= now) {
            session.advance(time);
            if self.down.contains(&key) == is_down {
                continue;
            }
            if is_down {
                self.down.push(key)
            } else {
                self.down.retain(|&other| other != key)
            }
            match (key, is_down, session.phase) {
                (Key::Pause, true, SessionPhase::Paused) => session.resume(),
                (Key::Pause, true, _) => session.pause(),
                _ => session.hold(self.down.iter().flat_map(|key| key.controls())),
            }
        }
        session.advance(now);
    }
}

/// Shorthands for tests that know where the party is.
impl Session {
    pub fn room(&self) -> &RoomSim {
        self.sim().unwrap()
    }

    pub fn room_mut(&mut self) -> &mut RoomSim {
        let ActivePlace::Room(active) = &mut self.place else { panic!("they are not in a room") };
        &mut active.sim
    }

    pub fn march_mut(&mut self) -> &mut March {
        let ActivePlace::SideView(march) = &mut self.place else { panic!("they are in a room") };
        march
    }

    pub fn wait(&mut self, beats: i64) {
        self.advance(self.now + self.grid.time_of(Beats(beats).ticks()));
    }

    /// Holds `keys` for `beats`, and lets go.
    pub fn press(&mut self, keys: &[Key], beats: i64) {
        for count in 1..=keys.len() {
            self.hold(keys[..count].iter().flat_map(|key| key.controls()));
        }
        self.wait(beats);
        self.hold([]);
    }

    /// Wins the room, and waits a beat.
    pub fn break_stones(&mut self) {
        for stone in &mut self.room_mut().stones {
            stone.hp = 0;
        }
        self.room_mut().foes.clear();
        self.wait(1);
    }
}
