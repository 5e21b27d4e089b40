//! Plans ahead through a spell card's volleys, several of which are in the air at once.

use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, Ticks, Tile, TileSet, Trio};

use super::chord::Chord;
use super::floor;

/// The beats that are looked ahead.
const HORIZON: usize = 8;
/// The beats for which a volley's tiles are filled in.
const IMMINENT: usize = 4;
/// The cost of a tile by the beats that she may stay on it. Three bodies may need three beats to move.
const BY_SLACK: [i32; 4] = [220, 140, 75, 45];
/// The cost of a tile from which she will be hit, and of one that is hit on this beat.
const DOOMED: i32 = 400;
const STRUCK: i32 = 700;

/// The tiles that are hit during each beat, from the one that is being played.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Landings([TileSet; HORIZON]);

pub struct DanceScorer {
    landings: Landings,
    /// For each standing body and each beat, the tiles from which she can dodge all that follows.
    safe: Trio<Option<[TileSet; HORIZON]>>,
    is_wary: bool,
}

impl Landings {
    pub fn seen(sim: &RoomSim, playing: Ticks) -> Self {
        let mut landings = Self::default();
        for volley in sim.volleys().filter(|volley| volley.lands >= playing) {
            if let Some(zone) = landings.0.get_mut((volley.lands - playing).beat().0 as usize) {
                *zone = *zone | volley.zone;
            }
        }
        landings
    }

    /// Returns those that catch the eye, which are all that a person plans by.
    fn imminent(mut self) -> Self {
        self.0[IMMINENT..].fill(TileSet::default());
        self
    }

    /// Whether `tile` is hit in the next so many beats.
    pub fn hits_within(&self, beats: usize, tile: Tile) -> bool {
        self.0.iter().take(beats).any(|zone| zone.contains(tile))
    }
}

impl DanceScorer {
    pub fn new(sim: &RoomSim, landings: Landings, open: &Trio<TileSet>, is_wary: bool) -> Self {
        let landings = if is_wary { landings.imminent() } else { landings };
        let plan = |body: Body| {
            let open = open[body] - floor::sisters(sim, body);
            let mut safe = [open - landings.0[HORIZON - 1]; HORIZON];
            for beat in (0..HORIZON - 1).rev() {
                safe[beat] = (safe[beat + 1].beside() & open) - landings.0[beat];
            }
            // On this beat she may step to a tile that a sister is leaving.
            safe[0] = safe[1].beside() - landings.0[0];
            safe
        };
        let is_at_risk = |body| sim.party.is_standing(body) && landings != Landings::default();
        Self { safe: Trio::from_fn(|body| is_at_risk(body).then(|| plan(body))), landings, is_wary }
    }

    /// Returns the cost of being on `tile` after this beat's step.
    pub fn cost(&self, body: Body, tile: Tile) -> i32 {
        let Some(safe) = &self.safe[body] else { return 0 };
        let Some(due) = self.landings.0.iter().position(|zone| zone.contains(tile)) else { return 0 };
        let heeded = BY_SLACK.len() - usize::from(!self.is_wary);
        match safe[..due].iter().rposition(|safe| safe.contains(tile)) {
            Some(slack) => BY_SLACK[..heeded].get(slack).copied().unwrap_or(0),
            None if due == 0 => STRUCK,
            None => DOOMED,
        }
    }
}

/// Yields what is worth weighing against a card. A dodge spoils her aim, so turns are among them.
///
/// A player who has a `focus` moves one body at a time: her, or one who is about to be hit.
pub fn chords(sim: &RoomSim, landings: Landings, focus: Option<Body>) -> impl Iterator<Item = Chord> {
    let is_noticed = move |body: Body| {
        focus.is_none_or(|focus| focus == body) || landings.hits_within(IMMINENT, sim.bodies[body].tile)
    };
    let is_played = move |chord: &Chord| match chord.bodies.0.iter().filter(|&&is_in| is_in).count() {
        1 => Body::ALL.into_iter().any(|body| chord.bodies[body] && is_noticed(body)),
        _ => focus.is_none(),
    };
    Chord::every().filter(is_played).flat_map(|chord| [chord, Chord { only_turns: true, ..chord }])
}
