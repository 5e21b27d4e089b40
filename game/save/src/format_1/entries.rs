//! Format 1's entries. They are in postcard, which stores every field and variant by its place, so these types never change.

use serde::Deserialize;

use crate::schema::{self, Assists, Checked, Command, Entry};

#[derive(Deserialize)]
enum Input {
    Down(Control),
    Up(Control),
    Resting(Control),
    OnTheBeat,
    OffTheBeat,
    Style(Style),
    Command(OldCommand),
    Check(u32),
    End(u32),
}

#[derive(Deserialize)]
enum Control {
    Body(usize),
    Direction(usize),
    Own(usize, usize, bool),
    Strafe(usize),
    Turn(usize),
}

#[derive(Deserialize)]
struct Style {
    diagonals: bool,
    half_steps: bool,
    is_free: bool,
    follows_leader: bool,
    is_assisted: bool,
    aims_herself: [bool; 3],
    speed: i64,
    mercy: u8,
    has_no_hunger: bool,
}

#[derive(Deserialize)]
enum OldCommand {
    Give(usize, usize),
    TakeOff(usize, bool),
    Buy(usize),
    Sell(usize),
    Bomb([bool; 3]),
    Boon(usize, usize),
    Travel(usize),
    SkipGarden,
}

/// Reads up to the last entry, or to where the bytes run out. `rest` is left at the first byte that was not read.
pub fn read(rest: &mut &[u8], items: &[String]) -> Checked<Vec<Entry>> {
    let mut entries = Vec::new();
    while !matches!(entries.last(), Some(Entry(_, schema::Input::End(_)))) {
        let ((wait, input), after): ((u64, Input), _) = match postcard::take_from_bytes(rest) {
            Ok(entry) => entry,
            Err(postcard::Error::DeserializeUnexpectedEnd) => break,
            Err(_) => return Err("this is no entry".to_owned()),
        };
        entries.push(Entry(wait, input.migrate(items).ok_or("this entry is out of range")?));
        *rest = after;
    }
    Ok(entries)
}

fn body(place: usize) -> Option<schema::Body> {
    use schema::Body::{Earth, Hell, Moon};
    [Hell, Earth, Moon].get(place).copied()
}

fn direction(place: usize) -> Option<schema::Direction> {
    use schema::Direction::{Down, Left, Right, Up};
    [Up, Down, Left, Right].get(place).copied()
}

impl Input {
    fn migrate(self, items: &[String]) -> Option<schema::Input> {
        Some(match self {
            Self::Down(control) => schema::Input::Down(control.migrate()?),
            Self::Up(control) => schema::Input::Up(control.migrate()?),
            Self::Resting(control) => schema::Input::Resting(control.migrate()?),
            Self::OnTheBeat => schema::Input::OnTheBeat,
            Self::OffTheBeat => schema::Input::OffTheBeat,
            Self::Style(style) => schema::Input::Options(schema::Options {
                diagonals: style.diagonals,
                half_steps: style.half_steps,
                is_free: style.is_free,
                follows_leader: style.follows_leader,
                is_assisted: style.is_assisted,
                aims_herself: style.aims_herself,
                speed: style.speed,
                assists: Assists { mercy: style.mercy, has_no_hunger: style.has_no_hunger },
            }),
            Self::Command(command) => schema::Input::Command(command.migrate(items)?),
            Self::Check(sum) => schema::Input::Check(sum),
            Self::End(sum) => schema::Input::End(sum),
        })
    }
}

impl Control {
    fn migrate(self) -> Option<schema::Control> {
        Some(match self {
            Self::Body(who) => schema::Control::Body(body(who)?),
            Self::Direction(way) => schema::Control::Direction(direction(way)?),
            Self::Own(who, way, once) => {
                schema::Control::Own { body: body(who)?, direction: direction(way)?, once }
            }
            Self::Strafe(who) => schema::Control::Strafe(body(who)?),
            Self::Turn(who) => schema::Control::Turn(body(who)?),
        })
    }
}

impl OldCommand {
    fn migrate(self, items: &[String]) -> Option<Command> {
        let item = |place: usize| items.get(place).cloned();
        Some(match self {
            Self::Give(what, who) => Command::Give(item(what)?, body(who)?),
            Self::TakeOff(who, is_second) => Command::TakeOff { body: body(who)?, is_second },
            Self::Buy(what) => Command::Buy(item(what)?),
            Self::Sell(what) => Command::Sell(item(what)?),
            Self::Bomb(bodies) => Command::Bomb(bodies),
            Self::Boon(offer, who) => Command::Boon { offer, body: body(who)? },
            Self::Travel(room) => Command::Travel(room),
            Self::SkipGarden => Command::SkipGarden,
        })
    }
}
