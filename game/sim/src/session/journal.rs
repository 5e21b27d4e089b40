//! The journal records every input to a session.
//!
//! A checkpoint and the entries after it give back the game as it was at any moment. That is a save, and with
//! the entries of many places it is a replay.

use super::{ActivePlace, MOST_HELD, Session};
use crate::content::ItemId;
use crate::hallway::Passage;
use crate::journey::Journey;
use crate::party::{Character, CharmSlot, Party, Refusal};
use crate::rhythm::{BeatGrid, Control};
use crate::room::Bomb;
use crate::units::{Assists, Beats, Body, Checksum, Door, Micros, RuleOptions};
use crate::world::RoomId;

/// The room kept for entries, which is enough for a long fight without allocating.
const USUAL_ENTRIES: usize = 4096;

/// The state of a journey on entering a place.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub journey: Journey,
    pub party: Party,
    pub grid: BeatGrid,
    /// The room's time, and how long it has all taken by the wall clock.
    pub time: Micros,
    pub played: Micros,
    pub options: RuleOptions,
    pub held: Vec<Control>,
}

#[derive(Debug)]
pub struct Journal {
    /// The last checkpoint. `entries` holds what has been done since.
    pub checkpoint: Checkpoint,
    pub entries: Vec<JournalEntry>,
    /// The entries since the events were last cleared, across any checkpoints. A replay is written from them.
    pub fresh: Vec<JournalEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JournalEntry {
    /// The room's time at the input.
    pub at: Micros,
    pub input: SessionInput,
}

/// One input to a session. Format 1 files hold a variant by its position, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionInput {
    Down(Control),
    Up(Control),
    /// A control that went down during a pause, and is not a press.
    Resting(Control),
    /// How a stroke began.
    OnTheBeat,
    OffTheBeat,
    Style(RuleOptions),
    Command(MenuCommand),
    /// The game's checksum, which the session itself adds.
    Check(u32),
    /// The game's checksum where a recording stops.
    End(u32),
    /// The steps of the player's chart, for the hallway that has just been entered.
    Passage(Passage),
}

/// What is done from a menu, or in one press. New ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    Give(ItemId, Body),
    /// Takes off her second trinket if true, and her first if false.
    TakeOff(Body, bool),
    Buy(ItemId),
    Sell(ItemId),
    Bomb(Bomb),
    /// Takes a boon, by its index among those on offer.
    Boon(usize, Body),
    Travel(RoomId),
    SkipGarden,
    /// Takes a charm, by its index among those on offer.
    TakeCharm(usize, CharmSlot),
    SkipCharm,
    SwapCharms(CharmSlot, CharmSlot),
    Dash(Door),
    /// Goes to a cleared room by the map.
    Retrace(RoomId),
    /// Answers an encounter, by the index of the choice and the body whom it falls on.
    Choose(usize, Body),
}

impl JournalEntry {
    /// The time between checksums.
    pub const CHECKED_EVERY: Beats = Beats(16);
}

impl Journal {
    pub(super) fn new(checkpoint: Checkpoint) -> Self {
        Self {
            checkpoint,
            entries: Vec::with_capacity(USUAL_ENTRIES),
            fresh: Vec::with_capacity(4 * MOST_HELD),
        }
    }

    pub(super) fn begin_again(&mut self, checkpoint: Checkpoint) {
        self.checkpoint = checkpoint;
        self.entries.clear();
    }
}

impl Session {
    pub fn run(&mut self, command: MenuCommand) -> Result<(), Refusal> {
        if self.is_replayed { Err(Refusal::NoUse) } else { self.take(SessionInput::Command(command)) }
    }

    /// Lays out the hallway by `passage`, if it [awaits one](crate::hallway::March::awaits_passage).
    pub fn follow_passage(&mut self, passage: Passage) {
        if !self.is_replayed {
            self.apply(SessionInput::Passage(passage));
        }
    }

    /// Feeds `body` the next meal in the pack.
    pub fn feed(&mut self, body: Body) -> Result<(), Refusal> {
        self.run(MenuCommand::Give(self.party().next_meal()?, body))
    }

    /// Whether there is anything to lose: they have left the start, or been to its shop.
    pub fn has_begun(&self) -> bool {
        let mut entries = self.journal.iter().flat_map(|journal| &journal.entries);
        self.journey.as_ref().is_some_and(|journey| journey.has_begun())
            || entries.any(|entry| matches!(entry.input, SessionInput::Command(_)))
    }

    /// Returns the entry that ends a recording that stops now.
    pub fn last_entry(&self) -> JournalEntry {
        JournalEntry { at: self.room_time, input: SessionInput::End(self.checksum()) }
    }

    pub(super) fn apply(&mut self, input: SessionInput) {
        // Only a menu command can be refused, and its replay is refused in the same way.
        let _ = self.take(input);
    }

    pub(super) fn check(&mut self) {
        if self.journal.is_some() && self.tick.0 % JournalEntry::CHECKED_EVERY.ticks().0 == 0 {
            self.checked = Some(self.write(SessionInput::Check(self.checksum())));
        }
    }

    fn write(&mut self, input: SessionInput) -> JournalEntry {
        let entry = JournalEntry { at: self.room_time, input };
        if let Some(Journal { entries, fresh, .. }) = &mut self.journal {
            for list in [entries, fresh] {
                list.push(entry);
            }
        }
        entry
    }

    fn take(&mut self, input: SessionInput) -> Result<(), Refusal> {
        self.read_until(self.room_time);
        self.write(input);
        match input {
            SessionInput::Down(control) | SessionInput::Resting(control)
                if self.applied.contains(&control) => {}
            SessionInput::Down(control) => {
                self.applied.push(control);
                self.play_on_beat(control, true);
                self.place.key(self.room_time, control, true);
            }
            SessionInput::Up(control) => {
                self.applied.retain(|&applied| applied != control);
                self.play_on_beat(control, false);
                self.place.key(self.room_time, control, false);
            }
            SessionInput::Resting(control) => self.applied.push(control),
            SessionInput::OnTheBeat | SessionInput::OffTheBeat => {
                if let ActivePlace::Room(active) = &mut self.place {
                    active.sim.time_stroke(input == SessionInput::OnTheBeat);
                }
            }
            SessionInput::Style(options) => {
                self.options = options;
                self.place.set_options(options);
                if let Some(it) = &mut self.journey {
                    it.was_assisted |= options.assists != Assists::default();
                }
            }
            SessionInput::Command(command) => return self.apply_command(command),
            SessionInput::Passage(passage) => {
                if let ActivePlace::SideView(march) = &mut self.place {
                    march.follow_passage(passage);
                }
            }
            SessionInput::Check(_) | SessionInput::End(_) => {}
        }
        Ok(())
    }

    fn apply_command(&mut self, command: MenuCommand) -> Result<(), Refusal> {
        match (command, &mut self.place, &mut self.journey) {
            (MenuCommand::Give(item, body), place, _) => place.party_mut().give(item, body)?,
            (MenuCommand::TakeOff(body, is_second), place, _) => {
                place.party_mut().take_off(body, is_second.into())
            }
            (MenuCommand::Buy(item), place, _) => place.party_mut().buy(item)?,
            (MenuCommand::Sell(item), place, _) => place.party_mut().sell(item)?,
            (MenuCommand::Bomb(bomb), ActivePlace::Room(active), _) => active.sim.light(bomb),
            (MenuCommand::Boon(offer, body), place, Some(journey)) => {
                place.party_mut().take_boon(journey.world.seed, offer, body)
            }
            (MenuCommand::TakeCharm(offer, slot), place, Some(journey)) => {
                place.party_mut().take_charm(journey.world.seed, offer, slot)?
            }
            (MenuCommand::Choose(choice, body), ActivePlace::Room(active), Some(journey)) => {
                journey.choose(choice, body, &mut active.sim)?
            }
            (MenuCommand::SkipCharm, place, _) => place.party_mut().skip_charm()?,
            (MenuCommand::SwapCharms(one, other), place, Some(journey)) if journey.has_shop() => {
                place.party_mut().swap_charms(one, other)?
            }
            (MenuCommand::Travel(room), _, Some(journey)) => {
                journey.travel_to(room, self.tick, &self.content.rules.travel)
            }
            (MenuCommand::SkipGarden, _, Some(journey)) => {
                journey.skip_garden(self.tick, &self.content.rules.travel)
            }
            (MenuCommand::Dash(door), ActivePlace::Room(active), Some(_)) => {
                return active.sim.dash_to(door).then_some(()).ok_or(Refusal::NoUse);
            }
            (MenuCommand::Retrace(room), place, Some(journey)) => {
                let (retrace, _) = journey.plan_retrace(room, place.party())?;
                if let ActivePlace::Room(active) = place
                    && !journey.first_door(retrace).is_some_and(|door| active.sim.dash_to(door))
                {
                    return Err(Refusal::NoUse);
                }
                journey.retrace = Some(retrace);
            }
            _ => return Err(Refusal::NoUse),
        }
        Ok(())
    }

    /// Hashes enough of the state that any desync soon shows.
    fn checksum(&self) -> u32 {
        let mut checksum = Checksum::default();
        let party = self.party();
        let vitals = |her: &Character| [her.hp(), her.stress, her.hunger.percent()];
        checksum.add(party.members.0.iter().flat_map(vitals).chain([party.pack.obols, party.next_roll()]));
        checksum.add(self.journey.iter().flat_map(|it| [it.room as i32, it.segments as i32]));
        match &self.place {
            ActivePlace::Room(active) => {
                checksum
                    .add(active.sim.bodies.0.iter().flat_map(|it| [it.tile.x, it.tile.y, it.facing as i32]));
                checksum.add(active.sim.foes.iter().flat_map(|it| [it.tile.x, it.tile.y, it.character.hp()]));
                checksum.add(active.sim.stones.iter().map(|stone| stone.hp));
            }
            ActivePlace::SideView(march) => {
                checksum.add([march.step, march.tally.passes as i32, march.tally.misses as i32])
            }
        }
        checksum.value()
    }
}
