//! The entries of a recording: what the player did, and the checksums between.

use hecatia_sim::content::Content;
use hecatia_sim::hallway::Passage;
use hecatia_sim::party::CharmSlot;
use hecatia_sim::rhythm;
use hecatia_sim::room::Bomb;
use hecatia_sim::session::{Checkpoint, JournalEntry, MenuCommand, SessionInput};
use hecatia_sim::units::{self, Beats, Door, Micros, MusicPlaybackRate, RuleOptions, Trio};
use serde::{Deserialize, Serialize};

use super::{Body, Checked, Direction, Names, require, within};

/// A hundred hours of the song.
const LONGEST: Micros = Micros(360_000_000_000);

/// The microseconds since the last entry, and an input.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry(pub u64, pub Input);

#[derive(Clone, Serialize, Deserialize)]
pub enum Input {
    Down(Control),
    Up(Control),
    Resting(Control),
    OnTheBeat,
    OffTheBeat,
    Options(Options),
    Command(Command),
    Check(u32),
    End(u32),
    /// A bit for each step of the hallway, from the lowest.
    Passage {
        hops: u32,
        ducks: u32,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Control {
    Body(Body),
    Direction(Direction),
    Own { body: Body, direction: Direction, once: bool },
    Strafe(Body),
    Turn(Body),
    Tap(Body),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Command {
    Give(String, Body),
    TakeOff {
        body: Body,
        is_second: bool,
    },
    Buy(String),
    Sell(String),
    /// Whether Hell, Earth and Moon are in it.
    Bomb([bool; 3]),
    Boon {
        offer: usize,
        body: Body,
    },
    Travel(usize),
    SkipGarden,
    /// The door's place among the room's links. The world's own exit has none.
    Dash(Option<u8>),
    Retrace(usize),
    TakeCharm {
        offer: usize,
        slot: Slot,
    },
    SkipCharm,
    SwapCharms(Slot, Slot),
    Choose {
        choice: usize,
        body: Body,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Slot {
    Worn(Body, usize),
    Spare(usize),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub diagonals: bool,
    pub half_steps: bool,
    pub is_free: bool,
    pub follows_leader: bool,
    pub is_assisted: bool,
    pub aims_herself: [bool; 3],
    /// In thousandths of the song's own tempo.
    pub speed: i64,
    pub assists: Assists,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assists {
    pub mercy: u8,
    pub has_no_hunger: bool,
}

impl Entry {
    /// `last` is the time of the entry before, and becomes this one's.
    pub fn of(entry: JournalEntry, last: &mut Micros, content: &Content) -> Self {
        let wait = (entry.at - std::mem::replace(last, entry.at)).0.cast_unsigned();
        let input = match entry.input {
            SessionInput::Down(control) => Input::Down(control.into()),
            SessionInput::Up(control) => Input::Up(control.into()),
            SessionInput::Resting(control) => Input::Resting(control.into()),
            SessionInput::OnTheBeat => Input::OnTheBeat,
            SessionInput::OffTheBeat => Input::OffTheBeat,
            SessionInput::Style(options) => Input::Options(options.into()),
            SessionInput::Command(command) => Input::Command(Command::of(command, content)),
            SessionInput::Check(sum) => Input::Check(sum),
            SessionInput::End(sum) => Input::End(sum),
            SessionInput::Passage(Passage { hops, ducks }) => Input::Passage { hops, ducks },
        };
        Self(wait, input)
    }
}

/// Gives each entry its time. There must be a checksum as often as the game writes one, so that playing a file soon shows
/// whether it is a true recording.
pub fn restore_entries(
    stored: impl Iterator<Item = Checked<Entry>>,
    start: &Checkpoint,
    names: &Names,
) -> Checked<Vec<JournalEntry>> {
    let longest_unchecked = start.grid.time_of((JournalEntry::CHECKED_EVERY + Beats::ONE).ticks());
    let mut entries: Vec<JournalEntry> = Vec::new();
    let mut at = start.time;
    let mut checked_at = start.time;
    for (number, entry) in (1..).zip(stored) {
        let restore = || {
            let Entry(wait, input) = entry?;
            require(
                !entries.last().is_some_and(|last| matches!(last.input, SessionInput::End(_))),
                "it comes after the end",
            )?;
            require(
                wait <= (checked_at + longest_unchecked - at).0.cast_unsigned(),
                "a checksum is missing before it",
            )?;
            at = at + Micros(wait.cast_signed());
            require(at - start.time <= LONGEST, "a recording is at most 100 hours long")?;
            if let Input::Check(_) = input {
                checked_at = at;
            }
            input.restore(names)
        };
        let input = restore().map_err(|cause| format!("entry {number}: {cause}"))?;
        entries.extend(input.map(|input| JournalEntry { at, input }));
    }
    Ok(entries)
}

impl Input {
    /// Returns None for a command about an item that is missing.
    fn restore(self, names: &Names) -> Checked<Option<SessionInput>> {
        Ok(Some(match self {
            Self::Down(control) => SessionInput::Down(control.into()),
            Self::Up(control) => SessionInput::Up(control.into()),
            Self::Resting(control) => SessionInput::Resting(control.into()),
            Self::OnTheBeat => SessionInput::OnTheBeat,
            Self::OffTheBeat => SessionInput::OffTheBeat,
            Self::Options(options) => SessionInput::Style(options.restore()?),
            Self::Command(command) => return Ok(command.restore(names).map(SessionInput::Command)),
            Self::Check(sum) => SessionInput::Check(sum),
            Self::End(sum) => SessionInput::End(sum),
            Self::Passage { hops, ducks } => SessionInput::Passage(Passage { hops, ducks }),
        }))
    }
}

impl Command {
    fn of(command: MenuCommand, content: &Content) -> Self {
        let name = |item| content.item(item).name.clone();
        match command {
            MenuCommand::Give(item, body) => Self::Give(name(item), body.into()),
            MenuCommand::TakeOff(body, is_second) => Self::TakeOff { body: body.into(), is_second },
            MenuCommand::Buy(item) => Self::Buy(name(item)),
            MenuCommand::Sell(item) => Self::Sell(name(item)),
            MenuCommand::Bomb(bomb) => Self::Bomb(bomb.0.0),
            MenuCommand::Boon(offer, body) => Self::Boon { offer, body: body.into() },
            MenuCommand::Travel(room) => Self::Travel(room),
            MenuCommand::SkipGarden => Self::SkipGarden,
            MenuCommand::Dash(door) => Self::Dash((door != Door::EXIT).then_some(door.0 as u8)),
            MenuCommand::Retrace(room) => Self::Retrace(room),
            MenuCommand::TakeCharm(offer, slot) => Self::TakeCharm { offer, slot: slot.into() },
            MenuCommand::SkipCharm => Self::SkipCharm,
            MenuCommand::Choose(choice, body) => Self::Choose { choice, body: body.into() },
            MenuCommand::SwapCharms(one, other) => Self::SwapCharms(one.into(), other.into()),
        }
    }

    fn restore(self, names: &Names) -> Option<MenuCommand> {
        Some(match self {
            Self::Give(item, body) => MenuCommand::Give(names.item(&item)?, body.into()),
            Self::TakeOff { body, is_second } => MenuCommand::TakeOff(body.into(), is_second),
            Self::Buy(item) => MenuCommand::Buy(names.item(&item)?),
            Self::Sell(item) => MenuCommand::Sell(names.item(&item)?),
            Self::Bomb(bodies) => MenuCommand::Bomb(Bomb(Trio(bodies))),
            Self::Boon { offer, body } => MenuCommand::Boon(offer, body.into()),
            Self::Travel(room) => MenuCommand::Travel(room),
            Self::SkipGarden => MenuCommand::SkipGarden,
            Self::Dash(link) => MenuCommand::Dash(link.map_or(Door::EXIT, |link| Door(link.into()))),
            Self::Retrace(room) => MenuCommand::Retrace(room),
            Self::TakeCharm { offer, slot } => MenuCommand::TakeCharm(offer, slot.into()),
            Self::SkipCharm => MenuCommand::SkipCharm,
            Self::Choose { choice, body } => MenuCommand::Choose(choice, body.into()),
            Self::SwapCharms(one, other) => MenuCommand::SwapCharms(one.into(), other.into()),
        })
    }
}

impl From<rhythm::Control> for Control {
    fn from(control: rhythm::Control) -> Self {
        match control {
            rhythm::Control::Body(body) => Self::Body(body.into()),
            rhythm::Control::Direction(direction) => Self::Direction(direction.into()),
            rhythm::Control::Own { body, direction, once } => {
                Self::Own { body: body.into(), direction: direction.into(), once }
            }
            rhythm::Control::Strafe(body) => Self::Strafe(body.into()),
            rhythm::Control::Turn(body) => Self::Turn(body.into()),
            rhythm::Control::Tap(body) => Self::Tap(body.into()),
        }
    }
}

impl From<Control> for rhythm::Control {
    fn from(control: Control) -> Self {
        match control {
            Control::Body(body) => Self::Body(body.into()),
            Control::Direction(direction) => Self::Direction(direction.into()),
            Control::Own { body, direction, once } => {
                Self::Own { body: body.into(), direction: direction.into(), once }
            }
            Control::Strafe(body) => Self::Strafe(body.into()),
            Control::Tap(body) => Self::Tap(body.into()),
            Control::Turn(body) => Self::Turn(body.into()),
        }
    }
}

impl From<RuleOptions> for Options {
    fn from(options: RuleOptions) -> Self {
        Self {
            diagonals: options.diagonals,
            half_steps: options.half_steps,
            is_free: options.is_free,
            follows_leader: options.follows_leader,
            is_assisted: options.is_assisted,
            aims_herself: options.aims_herself.0,
            speed: options.speed.0,
            assists: Assists { mercy: options.assists.mercy, has_no_hunger: options.assists.has_no_hunger },
        }
    }
}

impl Options {
    pub fn restore(self) -> Checked<RuleOptions> {
        Ok(RuleOptions {
            diagonals: self.diagonals,
            half_steps: self.half_steps,
            is_free: self.is_free,
            follows_leader: self.follows_leader,
            is_assisted: self.is_assisted,
            aims_herself: Trio(self.aims_herself),
            speed: MusicPlaybackRate(within("the speed", self.speed, 1..=100_000)?),
            assists: units::Assists { mercy: self.assists.mercy, has_no_hunger: self.assists.has_no_hunger },
        })
    }
}

impl From<CharmSlot> for Slot {
    fn from(slot: CharmSlot) -> Self {
        match slot {
            CharmSlot::Worn(body, index) => Self::Worn(body.into(), index),
            CharmSlot::Spare(index) => Self::Spare(index),
        }
    }
}

impl From<Slot> for CharmSlot {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Worn(body, index) => Self::Worn(body.into(), index),
            Slot::Spare(index) => Self::Spare(index),
        }
    }
}
