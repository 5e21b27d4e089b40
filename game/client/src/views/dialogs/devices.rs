//! The dialogs that wait for a button: the dancer's menu, rebinding, co-op and learning a mat.

use crate::words::Titled;
use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::{ARROWS, TEXT_WIDTH, open_panel};
use crate::controls::{Action, Conflict, Device, Pad};
use crate::screens::{Learning, Quick, Rebinding, Seating};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::vector;
use crate::words::{phrase, tr, tr_later};
use hecatia_sim::units::{Body, Direction};

pub fn draw_quick(pen: &mut Pen, quick: Quick) {
    let party = pen.scene.game.session.party();
    let y = open_panel(pen, [tr("Step on one"), tr("Who moves?"), tr("Who eats?")][quick as usize], 100.0);
    let lit_if = |is_there: bool| if is_there { palette::MARBLE } else { palette::ASH };
    for direction in Direction::ALL {
        let (name, color) = match (quick, direction, Quick::body_at(direction)) {
            (Quick::Bodies, _, Some(body)) => (body.title().to_owned(), palette::BODIES[body]),
            (Quick::Bodies, ..) => (tr("All three").to_owned(), palette::MARBLE),
            (Quick::Meals, _, Some(body)) => (
                phrase!(
                    "{body}, {percent}% hunger",
                    body = body.title(),
                    percent = party[body].hunger.percent()
                )
                .to_string(),
                palette::BODIES[body],
            ),
            (Quick::Meals, ..) => (
                if pen.scene.game.is_at_a_shop() { tr("Shop and pack") } else { tr("Pack") }.to_owned(),
                palette::MARBLE,
            ),
            (_, Direction::Up, _) => (
                phrase!("Bomb ({bombs})", bombs = party.pack.bombs()).to_string(),
                lit_if(party.pack.bombs() > 0),
            ),
            (_, Direction::Down, _) => (tr("Feed, or pack").to_owned(), palette::MARBLE),
            (_, Direction::Left, _) => (tr("Choose bodies").to_owned(), palette::MARBLE),
            (_, Direction::Right, _) => (tr("Pause").to_owned(), palette::MARBLE),
        };
        let (way, middle) = (vector(direction.offset()), vec2(MIDDLE, y + 33.0));
        pen.keycap(ARROWS[direction as usize], middle + way * 15.0 - Vec2::Y * 3.0, false);
        let align = [Align::Centre, Align::Centre, Align::Right, Align::Left][direction as usize];
        pen.text(name, middle + way * 29.0, color, align);
    }
    pen.line(phrase!("{pause}: play on", pause = pen.key(Action::Pause)), y + 80.0, palette::ASH, 1.0);
}

pub fn draw_rebinding(pen: &mut Pen, rebinding: &Rebinding) {
    let &Rebinding { device, action, conflict, until } = rebinding;
    let (session, devices) = (&pen.scene.game.session, &pen.scene.game.devices);
    let y = open_panel(pen, action, 52.0);
    match conflict.map(|(input, conflict)| (devices.label(device, input), conflict)) {
        None => pen.line(tr("Press its new button."), y + 5.0, palette::MARBLE, 1.0),
        Some((key, Conflict { with, can_swap })) => {
            pen.line(phrase!("{key} already means \"{with}\".", key, with), y, palette::FIRE, 1.0);
            let advice = match can_swap {
                true => tr("Press it again to swap them, or press another."),
                false => tr("The two cannot swap, so press another."),
            };
            pen.line(advice, y + LINE, palette::MARBLE, 1.0);
        }
    }
    let seconds = session.options().by_the_wall(until - session.now).0 / 1_000_000 + 1;
    let way_out = if rebinding.can_escape() { tr("Press Esc or wait") } else { tr("Or wait") };
    pen.line(
        phrase!("{way_out} {seconds} s to leave it as it is", way_out, seconds),
        y + 31.0,
        palette::ASH,
        1.0,
    );
}

pub fn draw_seating(pen: &mut Pen, Seating(seats): &Seating) {
    let (game, y) = (pen.scene.game, open_panel(pen, tr("Co-op"), 126.0));
    for (index, body) in Body::ALL.into_iter().enumerate() {
        let (x, is_next) = (MIDDLE + (index as f32 - 1.0) * 86.0, index == seats.len());
        let portrait = pen.scene.art.bodies[body].portrait.frame(if index < seats.len() { 3 } else { 0 });
        let (tint, nod) =
            (if index > seats.len() { palette::SLATE } else { palette::MARBLE }, pen.scene.clock.throb());
        pen.batch.push(Sprite::new(portrait, vec2(x - 17.0, y)).tint(tint).lift(if is_next {
            nod * 2.0
        } else {
            0.0
        }));
        if let Some(&seat) = seats.get(index) {
            pen.keycap(game.devices.label_of_seat(seat), vec2(x, y + 38.0), false);
            pen.text(
                pen.clipped(game.devices.name(seat.device), 80.0),
                vec2(x, y + 54.0),
                palette::STONE,
                Align::Centre,
            );
        } else if is_next {
            pen.line(
                phrase!("Press a direction on what is to steer {body}.", body = body.title()),
                y + 69.0,
                palette::BODIES[body],
                1.0,
            );
        }
    }
    let help = tr("A gamepad, a mat, or a set of four keys such as WASD. Two bodies may share one.");
    pen.paragraph(help, y + 82.0, TEXT_WIDTH, palette::STONE);
    pen.line(phrase!("{back}: back", back = pen.key(Action::Back)), y + 107.0, palette::ASH, 1.0);
}

pub fn draw_learning(pen: &mut Pen, learning: &Learning) {
    /// In the order of [`Pad::LEARNED`]: each panel's name, and its place on the mat.
    const PANELS: [(&str, Vec2); Pad::LEARNED.len()] = [
        ("←", vec2(-1.0, 1.0)),
        ("↓", vec2(0.0, 2.0)),
        ("↑", vec2(0.0, 0.0)),
        ("→", vec2(1.0, 1.0)),
        (tr_later("Select"), vec2(-1.0, -0.85)),
        (tr_later("Start"), vec2(1.0, -0.85)),
    ];
    let (game, y) = (pen.scene.game, open_panel(pen, tr("Set up a mat"), 146.0));
    let name = learning.pad.map_or("", |pad| game.devices.name(Device::Pad(pad)));
    pen.line(pen.clipped(name, TEXT_WIDTH), y - 1.0, palette::STONE, 1.0);
    pen.shade(vec2(MIDDLE - 55.0, y + 11.0), vec2(110.0, 91.0), 0.7);
    for (index, (name, place)) in PANELS.into_iter().enumerate() {
        let (middle, size) = (vec2(MIDDLE, y + 41.0) + (place * vec2(35.0, 23.0)).round(), vec2(34.0, 22.0));
        let size = if place.y < 0.0 { size.with_y(14.0) } else { size };
        let color = match index.cmp(&learning.contacts.len()) {
            std::cmp::Ordering::Less => palette::LEAF.faded(0.6),
            std::cmp::Ordering::Equal => palette::FIRE.faded(0.75 + 0.25 * pen.scene.clock.throb()),
            std::cmp::Ordering::Greater => palette::SLATE,
        };
        pen.fill(middle - size / 2.0, size, color);
        pen.text(tr(name), middle - Vec2::Y * 4.0, palette::MARBLE, Align::Centre);
    }
    let next = PANELS.get(learning.contacts.len()).map_or("", |panel| tr(panel.0));
    match learning.repeated {
        None => pen.line(phrase!("Step on {next} and off again", next), y + 108.0, palette::GOLD, 1.0),
        Some(known) => {
            pen.line(
                phrase!("That one is {known}. Step on {next}", known, next),
                y + 108.0,
                palette::FIRE,
                1.0,
            );
        }
    }
    let back = |device| game.devices.label_of(device, Action::Back);
    if let Some(back) = back(learning.way_out()).or(back(Device::Keyboard)) {
        pen.line(
            phrase!("To give up, press {back} or stand still a while", back),
            y + 126.0,
            palette::ASH,
            1.0,
        );
    }
}
