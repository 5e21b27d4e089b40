//! Draws the controller test.

use std::fmt;
use std::iter::Skip;

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_sim::units::{Body, Direction, Trio};

use super::{ControllerTestScreen, RawButton};
use crate::input::{Action, ButtonLabel, Device, DeviceButton, Devices};
use crate::pointer::Target;
use crate::screens::panel::{ARROWS, TEXT_WIDTH, open_panel};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::phrase;

const LEFT: f32 = MIDDLE - TEXT_WIDTH / 2.0;
const RIGHT: f32 = MIDDLE + TEXT_WIDTH / 2.0;
const MOST_DEVICES: usize = 4;
/// The widest that a list of buttons may be, which leaves room for the start of its device's name.
const LIST_WIDTH: f32 = TEXT_WIDTH - 30.0;
const COLUMN: f32 = 22.0;

pub fn draw(pen: &mut Pen, test: &ControllerTestScreen) {
    let words = pen.words();
    let game = pen.context.game;
    let y = open_panel(pen, words.tr("Controller test"), 157.0);
    // With more devices than rows, the one in hand must still be shown.
    let place =
        game.input.devices.connected().position(|device| device == game.input.last_device).unwrap_or(0);
    for (row, device) in game
        .input
        .devices
        .connected()
        .skip((place + 1).saturating_sub(MOST_DEVICES))
        .take(MOST_DEVICES)
        .enumerate()
    {
        let down =
            newest_that_fit(pen, test.down.iter().copied().filter(|raw| raw.device() == device), LIST_WIDTH);
        let y = y + row as f32 * LINE;
        let room = TEXT_WIDTH - pen.width(&down) - 6.0;
        pen.text(
            pen.clipped(game.input.devices.name(device, words), room),
            vec2(LEFT, y),
            palette::STONE,
            Align::Left,
        );
        pen.text(down, vec2(RIGHT, y), palette::GOLD, Align::Right);
    }
    let bounces = test.bounces.iter().map(|&(_, count)| count).sum::<u32>();
    let y = y + LINE * MOST_DEVICES as f32;
    pen.text(phrase!(words, "Bounces: {bounces}", bounces), vec2(LEFT, y), palette::STONE, Align::Left);
    let bouncing = newest_that_fit(pen, test.bounces.iter().map(|&(raw, _)| raw), LIST_WIDTH - 40.0);
    pen.text(bouncing, vec2(RIGHT, y), palette::FIRE, Align::Right);
    pen.fill(vec2(LEFT, y + 12.0), vec2(TEXT_WIDTH, 1.0), palette::SLATE);

    draw_chords(pen, test, y + 17.0);
    let back = pen.key(Action::Back);
    let again = if test.is_leaving { words.tr("again") } else { words.tr("twice") };
    pen.hints(
        phrase!(words, "{back} {again}: leave", back, again),
        vec2(MIDDLE, y + 95.0),
        palette::ASH,
        Align::Centre,
        &[(words.tr("Back"), Target::BACK)],
    );
}

fn draw_chords(pen: &mut Pen, test: &ControllerTestScreen, y: f32) {
    let words = pen.words();
    let devices = &pen.context.game.input.devices;
    match ControllerTestScreen::CHORDS.get(test.chord).map(|&chord| ChordLabel(chord, devices)) {
        Some(chord) => {
            let task = words.tr(", tap all four directions, and let go.");
            let fits = pen.width(phrase!(words, "Hold {chord}{task}", chord, task)) <= TEXT_WIDTH;
            let keys: &dyn fmt::Display = if fits { &chord } else { &words.tr("the keys in gold") };
            pen.line(phrase!(words, "Hold {keys}{task}", keys, task), y, palette::MARBLE, 1.0);
        }
        None if test.has_found_blocking() => {
            pen.line(words.tr("Some chords are blocked. Try the latched scheme."), y, palette::FIRE, 1.0);
        }
        None => pen.line(words.tr("This keyboard passes every chord."), y, palette::LEAF, 1.0),
    }
    let first_column = (LEFT + pen.width(ChordLabel(Trio([true; 3]), devices)) + 18.0).max(MIDDLE - 6.0);
    let cell = |column: usize, row: usize| {
        vec2(first_column + column as f32 * COLUMN, y + 15.0 + row as f32 * (LINE + 1.0))
    };
    for (column, direction) in Direction::ALL.into_iter().enumerate() {
        let name = Some(key(Action::Go(direction), devices)).filter(|name| pen.width(name) < COLUMN);
        pen.text(
            name.unwrap_or(ButtonLabel::Printed(ARROWS[column])),
            cell(column, 0),
            palette::STONE,
            Align::Centre,
        );
    }
    for (row, (chord, passed)) in ControllerTestScreen::CHORDS.into_iter().zip(test.passed).enumerate() {
        let color = if row == test.chord { palette::GOLD } else { palette::STONE };
        pen.text(ChordLabel(chord, devices), cell(0, row + 1) - vec2(18.0, 0.0), color, Align::Right);
        for (column, has_passed) in passed.into_iter().enumerate() {
            let (mark, color) = match has_passed {
                true => ("✓", palette::LEAF),
                false if row < test.chord => ("✕", palette::FIRE),
                false => ("·", palette::ASH),
            };
            pen.text(mark, cell(column, row + 1), color, Align::Centre);
        }
    }
}

fn key(action: Action, devices: &Devices) -> ButtonLabel<'_> {
    devices.label_of(Device::Keyboard, action).unwrap_or(ButtonLabel::UNBOUND)
}

struct ChordLabel<'a>(Trio<bool>, &'a Devices);

impl fmt::Display for ChordLabel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut bodies = Body::ALL.into_iter().filter(|&body| self.0[body]).zip(["", " + ", " + "]);
        bodies.try_for_each(|(body, plus)| write!(out, "{plus}{}", key(Action::Body(body), self.1)))
    }
}

fn newest_that_fit<'a, I: Iterator<Item = RawButton> + Clone>(
    pen: &Pen<'a>,
    all: I,
    width: f32,
) -> ButtonLabels<'a, Skip<I>> {
    let without = |oldest| ButtonLabels(all.clone().skip(oldest), &pen.context.game.input.devices);
    without((0..).take_while(|&oldest| pen.width(without(oldest)) > width).count())
}

struct ButtonLabels<'a, I>(I, &'a Devices);

impl<I: Iterator<Item = RawButton> + Clone> fmt::Display for ButtonLabels<'_, I> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.clone().try_for_each(|raw| match raw {
            RawButton::Key(key) => {
                write!(out, "  {}", self.1.label(Device::Keyboard, DeviceButton::Key(key)))
            }
            RawButton::Contact(_, contact) => write!(out, "  {contact}"),
        })
    }
}
