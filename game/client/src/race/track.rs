//! Where a ghost was on each quarter of a beat. Its replay is played once, so a race needs no second simulation.

use std::sync::Arc;

use hecatia_sim::hallway::{Dodge, HallwayEvent};
use hecatia_sim::journey::Place;
use hecatia_sim::session::{ActivePlace, Playback, Recording, Session};
use hecatia_sim::units::{Beats, Direction, HalfTile, Ticks, Trio};

use super::{Finish, RaceProgress};

const SAMPLES_A_BEAT: usize = (Ticks::BEAT.0 / Ticks::QUARTER_BEAT.0) as usize;
/// About seven hours. A ghost that took longer stops there.
const MOST_SAMPLES: usize = 200_000;

/// Its times are counted from when it left the start.
pub struct GhostTrack {
    samples: Vec<Sample>,
    /// The hops and ducks of each beat.
    dodges: Vec<Trio<Option<Dodge>>>,
    /// When it broke its first stone, its second, and so on.
    splits: Vec<Beats>,
    pub finish: Finish,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub place: Place,
    pub is_standing: Trio<bool>,
    pub stance: Stance,
}

#[derive(Clone, Copy)]
pub enum Stance {
    /// Where each stands, and faces.
    Room(Trio<(HalfTile, Direction)>),
    /// The leader's step, counted the way that they walk.
    March { step: i32, heading: Direction },
}

impl GhostTrack {
    pub fn of(recording: Arc<Recording>) -> Self {
        let (mut playback, mut session) = Playback::begin(recording);
        let mut progress = RaceProgress::default();
        let (mut samples, mut dodges, mut splits) = (Vec::new(), Vec::new(), Vec::new());
        let mut tick = session.tick.beat().ticks();
        while !playback.is_over() && session.outcome().is_none() && samples.len() < MOST_SAMPLES {
            tick = tick + Ticks::QUARTER_BEAT;
            let time = session.grid.time_of(tick);
            playback.advance(&mut session, time);
            progress.follow(&session);
            if let Some(began) = progress.began {
                samples.extend(Sample::of(&session));
                splits.resize(progress.stones, progress.last_stone);
                for event in session.march().iter().flat_map(|march| &march.events) {
                    if let HallwayEvent::Moved { body, dodge, beat, .. } = *event
                        && let Ok(index) = usize::try_from((beat - began.beat()).0)
                    {
                        dodges.resize(dodges.len().max(index + 1), Trio([None; 3]));
                        dodges[index][body] = Some(dodge);
                    }
                }
            }
            session.clear_events();
        }
        Self { samples, dodges, splits, finish: progress.finish(&session) }
    }

    /// Returns when it had broken so many `stones`, if it ever did.
    pub fn split(&self, stones: usize) -> Option<Beats> {
        stones.checked_sub(1).map_or(Some(Beats(0)), |index| self.splits.get(index).copied())
    }

    /// Returns it as it was at `beat`, if that was in `place`.
    pub fn sample(&self, beat: f64, place: Place) -> Option<Sample> {
        let index = (beat >= 0.0).then_some((beat * SAMPLES_A_BEAT as f64) as usize)?;
        self.samples.get(index).copied().filter(|sample| sample.place == place)
    }

    /// Returns the samples of the beat that is centred on `beat`, with weights that add up to 1. A step is one jump in
    /// the samples, so their mean glides at a tile a beat. `present` stands in for those of other places.
    pub fn around(&self, beat: f64, present: Sample) -> impl Iterator<Item = (Stance, f32)> + Clone {
        let each = 1.0 / SAMPLES_A_BEAT as f64;
        let from = beat - 0.5;
        let past = (from / each).rem_euclid(1.0);
        (0..=SAMPLES_A_BEAT).map(move |index| {
            let share = match index {
                0 => 1.0 - past,
                SAMPLES_A_BEAT => past,
                _ => 1.0,
            };
            let sample = self.sample(from + index as f64 * each, present.place).unwrap_or(present);
            (sample.stance, (share * each) as f32)
        })
    }

    pub fn dodges(&self, beat: f64) -> Trio<Option<Dodge>> {
        self.dodges.get(beat as usize).copied().unwrap_or(Trio([None; 3]))
    }
}

impl Sample {
    fn of(session: &Session) -> Option<Self> {
        Some(Self {
            place: session.journey.as_ref()?.at,
            is_standing: Trio::from_fn(|body| session.party().is_standing(body)),
            stance: match &session.place {
                ActivePlace::Room(active) => Stance::Room(Trio::from_fn(|body| {
                    let her = &active.sim.bodies[body];
                    (her.spot(), her.facing)
                })),
                ActivePlace::SideView(march) => Stance::March { step: march.step, heading: march.heading },
            },
        })
    }
}
