//! The party's charms and its groove, as they are stored.

use hecatia_sim::party::{self as sim, CharmPouch, GrooveTally, HeldCharm};
use hecatia_sim::units::{Beats, Body};
use serde::{Deserialize, Serialize};

use super::{Checked, Names, require, within};

/// The limit on a stored count, which is far more than any run reaches.
const MOST_COUNTED: u32 = 100_000_000;

/// A charm's name and rank.
type Held = (String, i32);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charms {
    /// Hell's, Earth's and Moon's.
    worn: [[Option<Held>; 3]; 3],
    spare: Vec<Held>,
    duets: Vec<String>,
    due: i32,
    progress: i32,
    picks: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Groove {
    count: u32,
    chain: u32,
    idle: u16,
    beats: u32,
    counts: u32,
    accents: u32,
    trinities: u32,
    hits: u32,
    best_chain: u32,
}

impl Charms {
    pub fn of(party: &sim::Party) -> Self {
        let name = |id| party.content.charm(id).name.clone();
        let held = |held: HeldCharm| (name(held.id), held.rank);
        let CharmPouch { due, progress, picks, ref spare, ref duets } = party.charms;
        Self {
            worn: Body::ALL.map(|body| party[body].charms.map(|slot| slot.map(held))),
            spare: spare.iter().copied().map(held).collect(),
            duets: duets.iter().copied().map(name).collect(),
            due,
            progress,
            picks,
        }
    }

    pub fn restore(&self, party: &mut sim::Party, names: &Names) -> Checked<()> {
        let top_rank = names.content.rules.charms.top_rank;
        let held = |(name, rank): &Held| {
            Some(HeldCharm { id: names.charm(name)?, rank: (*rank).min(top_rank).max(1) })
        };
        require(self.spare.len().max(self.duets.len()) <= 256, "there are too many charms")?;
        for body in Body::ALL {
            party[body].charms = self.worn[body as usize].each_ref().map(|slot| held(slot.as_ref()?));
        }
        party.charms = CharmPouch {
            due: within("charms due", self.due, 0..=9999)?,
            progress: within("the progress to a charm", self.progress, -100..=99)?,
            picks: within("charms picked", self.picks, 0..=MOST_COUNTED)?,
            spare: self.spare.iter().filter_map(held).collect(),
            duets: self.duets.iter().filter_map(|name| names.charm(name)).collect(),
        };
        Ok(())
    }
}

impl Groove {
    pub fn of(groove: &sim::Groove) -> Self {
        let GrooveTally { beats, counts, accents, trinities, hits, best_chain } = groove.tally;
        Self {
            count: groove.count,
            chain: groove.chain,
            idle: groove.idle.0 as u16,
            beats,
            counts,
            accents,
            trinities,
            hits,
            best_chain,
        }
    }

    pub fn restore(self, party: &mut sim::Party) -> Checked<()> {
        let Self { count, chain, idle, beats, counts, accents, trinities, hits, best_chain } = self;
        for number in [chain, beats, counts, accents, trinities, hits, best_chain] {
            within("a count of the groove", number, 0..=MOST_COUNTED)?;
        }
        let top = party.content.rules.rhythm.map_or(0, |rules| rules.thresholds()[sim::Groove::TOP_LEVEL]);
        party.groove.count = count.min(top);
        party.groove.chain = chain;
        party.groove.idle = Beats(idle.into());
        party.groove.tally = GrooveTally { beats, counts, accents, trinities, hits, best_chain };
        Ok(())
    }
}
