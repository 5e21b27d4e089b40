//! Junko's garden: the trio walks from station to station, and each opens a mode, a record or a talk.

mod draw;
mod glide;
mod stations;

use hecatia_engine::input::Button;
use hecatia_sim::units::Direction;

pub use self::draw::draw_invitation;
pub use self::glide::Glide;
use crate::GameState;
use crate::garden::{Age, Growth, Station};
use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::menu::KeyRepeat;
use crate::screens::{Context, Next, Screen, ScreenInfo};
use crate::views::pen::Pen;

/// The beats that the trio and the camera take to reach a station. Presses never wait for either.
const WALK: f64 = 1.2;
const PAN: f64 = 1.0;
/// On arrival the camera stays this many beats on the newcomers, and then on each of a few new sights.
const WELCOME: f64 = 6.0;
const SIGHT: f64 = 5.0;
const MOST_SIGHTS: usize = 3;

/// A station that is there on this visit.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub station: Station,
    pub x: f32,
    label_row: f32,
    pub has_news: bool,
}

/// Something new that the camera goes to see.
#[derive(Clone, Debug)]
struct Sight {
    x: f32,
    news: String,
}

#[derive(Debug)]
pub struct GardenScreen {
    pub growth: Growth,
    /// From left to right.
    pub stops: Vec<Stop>,
    pub cursor: usize,
    pub trio: Glide,
    pub camera: Glide,
    /// The song's beat when she came in.
    pub arrived: f64,
    /// The sights that are yet to be shown, with the next one last, and the one that is showing.
    sights: Vec<Sight>,
    sight: Option<Sight>,
    /// When the camera moves on by itself. It is `None` once the player has taken over.
    tour_due: Option<f64>,
    /// A station's screen has been open, which may have changed what is news.
    is_stale: bool,
    repeat: KeyRepeat,
}

pub fn open(cx: &mut Context) -> Next {
    let screen = GardenScreen::new(&cx.state());
    cx.profile.career.garden.merge(&screen.growth.now);
    if screen.growth.newcomers() > 0 {
        cx.outbox.chime(MenuSound::CharmOffer);
    }
    Next::open(screen)
}

impl GardenScreen {
    fn new(game: &GameState) -> Self {
        let plan = &game.assets.garden;
        let growth = Growth::of(&game.profile.career, plan);
        let mut stops = Vec::new();
        for thing in plan.things.iter().filter(|thing| growth.age_of(thing) != Age::Absent) {
            if let Some(station) = thing.station.filter(|&it| stations::is_open(it, game)) {
                let has_news = stations::has_news(station, game);
                stops.push(Stop { station, x: thing.at.0, label_row: thing.label, has_news });
            }
        }
        stops.sort_by(|a, b| a.x.total_cmp(&b.x));
        let cursor = stops.iter().position(|stop| stop.station == Station::Junko).unwrap_or(0);

        // Whoever has moved in is the greatest news, and then whatever took the most fairies.
        let mut new: Vec<_> = plan.things.iter().filter(|thing| growth.age_of(thing) == Age::New).collect();
        new.sort_by_key(|thing| std::cmp::Reverse((thing.after.is_some(), thing.from)));
        let sights = new.iter().filter_map(|thing| Some(Sight { x: thing.at.0, news: thing.news.clone()? }));
        let arrived = game.beat();
        Self {
            sights: sights.take(MOST_SIGHTS).collect(),
            sight: None,
            tour_due: Some(
                arrived + if growth.fairies() == 0 && new.is_empty() { 4.0 * WELCOME } else { WELCOME },
            ),
            trio: Glide::at(stops[cursor].x - 260.0).toward(stops[cursor].x, arrived, 2.0),
            camera: Glide::at(stops[cursor].x),
            is_stale: false,
            repeat: KeyRepeat::default(),
            growth,
            stops,
            cursor,
            arrived,
        }
    }

    /// Sends the trio to the stop that has this index.
    pub fn walk_to(&mut self, index: usize, now: f64) {
        self.cursor = index;
        self.sight = None;
        self.tour_due = None;
        self.trio = self.trio.toward(self.stops[index].x, now, WALK);
        self.camera = self.camera.toward(self.stops[index].x, now, PAN);
    }

    fn step(&mut self, by: isize, cx: &mut Context) {
        let index = (self.cursor as isize + by).rem_euclid(self.stops.len() as isize);
        self.walk_to(index as usize, cx.state().beat());
        cx.outbox.chime(MenuSound::Cursor);
    }

    /// Left and Right go to the next station, Up to the next that has news, and Down to Junko or the expeditions.
    fn go(&mut self, direction: Direction, cx: &mut Context) {
        let count = self.stops.len();
        let ahead = |is_wanted: &dyn Fn(&Stop) -> bool| {
            (1..count)
                .find(|by| is_wanted(&self.stops[(self.cursor + by) % count]))
                .map_or(0, |by| by as isize)
        };
        let by = match direction {
            Direction::Left => -1,
            Direction::Right => 1,
            Direction::Up => ahead(&|stop| stop.has_news),
            Direction::Down => ahead(&|stop| stop.station == self.shortcut()),
        };
        self.step(by, cx);
    }

    /// Returns where Down leads.
    fn shortcut(&self) -> Station {
        if self.stops[self.cursor].station == Station::Expedition {
            Station::Junko
        } else {
            Station::Expedition
        }
    }

    fn enter(&mut self, index: usize, cx: &mut Context) -> Next {
        self.walk_to(index, cx.state().beat());
        self.is_stale = true;
        stations::open(self.stops[index].station, cx)
    }

    /// Enters the present station, or only comes back to it if the camera is away.
    fn confirm(&mut self, cx: &mut Context) -> Next {
        if self.sight.is_none() {
            return self.enter(self.cursor, cx);
        }
        self.step(0, cx);
        Next::Stay
    }

    fn follow_tour(&mut self, cx: &mut Context) {
        let now = cx.state().beat();
        if self.tour_due.is_none_or(|due| now < due) {
            return;
        }
        self.sight = self.sights.pop();
        self.tour_due = self.sight.as_ref().map(|_| now + SIGHT);
        let x = self.sight.as_ref().map_or(self.stops[self.cursor].x, |sight| sight.x);
        self.camera = self.camera.toward(x, now, 1.5);
        if self.sight.is_some() {
            cx.outbox.chime(MenuSound::GambleWon);
        }
    }
}

impl Screen for GardenScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        if cx.input.is_askew(button, InputContext::Menu) {
            return Next::Stay;
        }
        self.repeat = KeyRepeat::default();
        match cx.input.action(button, InputContext::Menu) {
            Some(Action::Go(direction)) => {
                if matches!(direction, Direction::Left | Direction::Right) {
                    self.repeat.begin(button, direction, cx);
                }
                self.go(direction, cx);
            }
            Some(Action::Confirm) => return self.confirm(cx),
            Some(Action::Back) if self.sight.is_some() => self.step(0, cx),
            Some(Action::Back) => return Next::Close,
            None if cx.input.action(button, InputContext::Shared) == Some(Action::Pause) => {
                return self.confirm(cx);
            }
            action => cx.run_shortcut(action),
        }
        Next::Stay
    }

    /// The items are the stops on the stage, and then their signs in the strip.
    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        let count = self.stops.len();
        match gesture {
            Gesture::Back => return Next::Close,
            Gesture::Click(Target::CONFIRM) => return self.confirm(cx),
            Gesture::Click(Target::Item(item)) if item < count || item % count == self.cursor => {
                return self.enter(item % count, cx);
            }
            Gesture::Click(Target::Item(item)) => {
                self.step((item % count) as isize - self.cursor as isize, cx)
            }
            Gesture::Click(Target::Action(Action::Go(direction))) => self.go(direction, cx),
            Gesture::Click(Target::Background) if self.sight.is_some() => self.step(0, cx),
            Gesture::Scroll(_, lines) => self.step(lines.signum() as isize, cx),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        if std::mem::take(&mut self.is_stale) {
            let game = cx.state();
            for stop in &mut self.stops {
                stop.has_news = stations::has_news(stop.station, &game);
            }
            // A talk may have been the true ending.
            if Growth::of(&game.profile.career, &game.assets.garden).has_news() {
                *self = Self::new(&game);
                cx.profile.career.garden.merge(&self.growth.now);
            }
        }
        if let Some(direction) = self.repeat.due(cx) {
            self.go(direction, cx);
        }
        self.follow_tour(cx);
        Next::Stay
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "garden", muffles_music: false, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(self, pen);
    }
}
