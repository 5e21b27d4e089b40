//! The mouse. A screen notes a hotspot for each [`Target`] as it draws it, so its layout is written once. The
//! [`Pointer`] then turns the window's events into [`Gesture`]s on those targets.

mod draw;
mod target;

use std::cell::{Cell, RefCell};

use hecatia_engine::Vec2;
use hecatia_engine::input::{EventKind, MouseButton};
use hecatia_sim::units::Micros;

pub use target::{Gesture, Target};

/// A desk that is bumped moves the pointer by less than this, in the canvas's pixels.
const JITTER: f32 = 4.0;
/// The pointer stays on an arrow that it has clicked until it has moved this far.
const GRIP: f32 = 12.0;
/// During play the pointer shows for this long after it was last used.
const LINGER: Micros = Micros::from_millis(2000);
const REPEAT_DELAY: Micros = Micros::from_millis(400);
const REPEAT_PERIOD: Micros = Micros::from_millis(70);

/// Where a target was drawn, on the canvas.
#[derive(Clone, Copy, Debug)]
pub struct Hotspot {
    pub target: Target,
    pub min: Vec2,
    pub max: Vec2,
}

/// The last press of the left button.
#[derive(Clone, Copy, Debug)]
struct Press {
    target: Target,
    place: Vec2,
    is_down: bool,
    repeats_at: Micros,
}

#[derive(Debug)]
pub struct Pointer {
    /// The mouse has been used since any key or pad was. Only then does it hover, and hints become buttons.
    pub is_in_use: bool,
    /// When it was last used, which for a click is when the button went down.
    pub used_at: Micros,
    place: Option<Vec2>,
    /// Where it lay when it went out of use.
    resting_place: Option<Vec2>,
    hovered: Option<Target>,
    press: Option<Press>,
    /// The part of a line that the wheel has turned.
    wheel: f32,
    /// When it began to be ignored, and for how long.
    ignored: Option<(Micros, Micros)>,
    /// The last is on top. Drawing only borrows the game, and this is the one thing that it leaves behind.
    hotspots: RefCell<Vec<Hotspot>>,
    /// How often the screens have changed by now, and had when the hotspots were noted.
    screen_changes: u64,
    drawn_at_change: Cell<Option<u64>>,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            is_in_use: false,
            used_at: Micros(0),
            place: None,
            resting_place: None,
            hovered: None,
            press: None,
            wheel: 0.0,
            ignored: None,
            hotspots: RefCell::new(Vec::with_capacity(128)),
            screen_changes: 0,
            drawn_at_change: Cell::new(None),
        }
    }
}

impl Pointer {
    /// Follows an event, and returns what it asks of the top screen. Hovering is left to [`Self::due`].
    pub fn read(&mut self, time: Micros, event: EventKind) -> Option<Gesture> {
        let is_ignored = self.ignored.is_some_and(|(since, length)| is_within(time, since, length));
        match event {
            EventKind::Pressed(_) => self.rest(),
            EventKind::MouseLeft => {
                self.place = None;
                self.resting_place = None;
            }
            EventKind::MouseReleased(MouseButton::Left, _) => self.press.as_mut()?.is_down = false,
            EventKind::MouseMoved(place) | EventKind::MousePressed(_, place) if is_ignored => {
                self.place = Some(place);
                self.resting_place = self.place;
            }
            EventKind::MouseMoved(place) => return self.move_to(place, time),
            EventKind::MousePressed(button, place) => {
                self.move_to(place, time);
                self.wake(time);
                return match button {
                    MouseButton::Left => self.click(place, time),
                    MouseButton::Right | MouseButton::Back => Some(Gesture::Back),
                    _ => None,
                };
            }
            EventKind::Wheel(lines) => {
                self.wake(time);
                let turned = self.wheel - lines.y;
                self.wheel = turned.fract();
                let target = self.target().filter(|_| turned.abs() >= 1.0)?;
                return Some(Gesture::Scroll(target, turned as i64));
            }
            _ => {}
        }
        None
    }

    /// Returns a hover if another target is now under the pointer, or else the repeat of an arrow that is held.
    pub fn due(&mut self, now: Micros) -> Option<Gesture> {
        let target = self.target().filter(|_| self.is_in_use);
        if std::mem::replace(&mut self.hovered, target) != target {
            return target.map(Gesture::Hover);
        }
        let press = self.press.as_mut().filter(|press| press.is_down && press.repeats_at <= now)?;
        press.repeats_at = now + REPEAT_PERIOD;
        matches!(press.target, Target::Step(..)).then_some(Gesture::Hold(press.target))
    }

    /// Ignores moves and clicks for a while, since they will be the window's doing and not the player's.
    pub fn ignore_for(&mut self, length: Micros, now: Micros) {
        self.ignored = Some((now, length));
    }

    /// Forgets what it was pointing at if the screens have changed, so that no click reaches one that is yet unseen.
    pub fn follow_screens(&mut self, changes: u64) {
        if std::mem::replace(&mut self.screen_changes, changes) != changes {
            self.hovered = None;
            self.press = None;
        }
    }

    /// Returns whether it shows even during play: it has just been used, or rests on a button.
    pub fn is_lingering(&self, now: Micros) -> bool {
        let is_on_a_button = matches!(self.hovered, Some(Target::Action(_)));
        self.is_in_use && (is_on_a_button || is_within(now, self.used_at, LINGER))
    }

    fn is_on(&self, target: Target) -> bool {
        self.hovered == Some(target) && self.is_drawn()
    }

    /// Has what is drawn next lie under the top screen, where nothing lights up.
    pub fn begin_backdrop(&self) {
        self.drawn_at_change.set(None);
    }

    /// Forgets the hotspots, before what takes the mouse is drawn. `changes` is the stack of screens' count.
    pub fn begin_drawing(&self, changes: u64) {
        self.hotspots.borrow_mut().clear();
        self.drawn_at_change.set(Some(changes));
    }

    pub fn hotspots(&self) -> std::cell::Ref<'_, Vec<Hotspot>> {
        self.hotspots.borrow()
    }

    fn is_drawn(&self) -> bool {
        self.drawn_at_change.get() == Some(self.screen_changes)
    }

    fn rest(&mut self) {
        self.is_in_use = false;
        self.resting_place = self.place;
        self.hovered = None;
        self.press = None;
    }

    fn wake(&mut self, time: Micros) {
        self.is_in_use = true;
        self.used_at = time;
    }

    /// A window that opens under the pointer reports it too, so its first place is no move.
    fn move_to(&mut self, place: Vec2, time: Micros) -> Option<Gesture> {
        self.place = Some(place);
        if self.is_in_use || self.resting_place.get_or_insert(place).distance(place) >= JITTER {
            self.wake(time);
        }
        let slide = self.slide();
        self.press.take_if(|press| slide.is_none() && press.place.distance(place) > GRIP);
        slide
    }

    fn click(&mut self, place: Vec2, time: Micros) -> Option<Gesture> {
        let target = self.target()?;
        self.hovered = None;
        self.press = Some(Press { target, place, is_down: true, repeats_at: time + REPEAT_DELAY });
        self.slide().or(Some(if target == Target::BACK { Gesture::Back } else { Gesture::Click(target) }))
    }

    fn slide(&self) -> Option<Gesture> {
        let spot = self.hotspot_of(self.press.filter(|press| press.is_down)?.target)?;
        let along = ((self.place? - spot.min) / (spot.max - spot.min)).clamp(Vec2::ZERO, Vec2::ONE);
        match spot.target {
            Target::Slider(_) => Some(Gesture::Slide(spot.target, along.x)),
            Target::ScrollBar => Some(Gesture::Slide(spot.target, along.y)),
            _ => None,
        }
    }

    fn target(&self) -> Option<Target> {
        let place = self.place.filter(|_| self.is_drawn())?;
        // An arrow moves as the value beside it grows, and the next click is still meant for it.
        let gripped = self.press.map(|press| press.target).filter(|&target| {
            matches!(target, Target::Step(..)) && self.hotspot_of(target).is_some() || self.slide().is_some()
        });
        let hotspots = self.hotspots();
        let under = hotspots.iter().rfind(|spot| place.cmpge(spot.min).all() && place.cmplt(spot.max).all());
        Some(gripped.or(under.map(|spot| spot.target)).unwrap_or(Target::Background))
    }

    fn hotspot_of(&self, target: Target) -> Option<Hotspot> {
        self.hotspots().iter().rfind(|spot| spot.target == target).copied()
    }
}

/// Song time can go back, when a run at another tempo begins.
fn is_within(time: Micros, since: Micros, length: Micros) -> bool {
    (time - since).0.abs() < length.0
}
