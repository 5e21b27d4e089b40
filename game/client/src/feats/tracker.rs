//! Follows a run: fills the bestiary, judges the feats on each beat, and announces those that are earned.
//!
//! The profile is written whenever it changes, so sightings and progress wait until play is at rest.

use hecatia_sim::journey::PlaceChange;
use hecatia_sim::units::{Beats, Micros};

use super::Measure;
use super::tally::FightTally;
use crate::Game;
use crate::bestiary::Sightings;
use crate::outbox::MenuSound;
use crate::profile::Profile;
use crate::words::{HasTitle, phrase};

/// By the wall clock.
const CARD_STAYS: Micros = Micros::from_millis(4500);

#[derive(Debug, Default)]
pub struct FeatTracker {
    /// In the order that they are shown.
    pub cards: Vec<FeatCard>,
    sightings: Sightings,
    tally: FightTally,
    /// The nearest that each feat has come in this run.
    progress: Vec<u32>,
    visit: Option<PlaceChange>,
    /// The beat that was last judged, and whether the run was over.
    judged: Option<(Beats, bool)>,
}

/// The announcement of a feat. Its times are the room's, so it waits while a screen is open.
#[derive(Clone, Copy, Debug)]
pub struct FeatCard {
    /// Its place in the list of feats.
    pub feat: usize,
    pub from: Micros,
    pub until: Micros,
}

impl FeatTracker {
    /// Returns the present value of `measure`, if it has one.
    pub fn read(game: &Game, measure: Measure) -> Option<u32> {
        let profile = &game.profile;
        let params = || profile.saves.active()?.0.source.params();
        if measure == Measure::Seconds {
            // They are counted at the music's own tempo, so that slowing it holds no feat back.
            return Some(
                (i64::from(measure.of_session(&game.run.session)?) * profile.tempo().get() / 100) as u32,
            );
        }
        (profile.feats.tally.read(measure))
            .or_else(|| measure.of_session(&game.run.session))
            .or_else(|| measure.of_params(params()?))
            .or_else(|| measure.of_career(&profile.career, &game.run.session.content))
    }
}

pub fn begin(game: &mut Game) {
    let session = &game.run.session;
    game.profile.feats = FeatTracker {
        sightings: Sightings::new(&session.content),
        progress: vec![0; game.assets.feats.all.len()],
        ..FeatTracker::default()
    };
}

pub fn follow(game: &mut Game) {
    let session = &game.run.session;
    let Profile { feats: tracker, career, .. } = &mut game.profile;
    let visit = session.journey.as_ref().map(|journey| journey.arrival);
    let has_moved_on = std::mem::replace(&mut tracker.visit, visit) != visit;
    if has_moved_on {
        tracker.tally = FightTally::default();
    }
    tracker.sightings.watch(session);
    if let Some(sim) = session.sim() {
        tracker.tally.watch(sim);
    }
    let is_over = session.outcome().is_some();
    let is_at_rest = has_moved_on
        || is_over
        || !game.screens.is_empty()
        || session.sim().is_some_and(|sim| !sim.is_fighting());
    if is_at_rest {
        tracker.sightings.write_to(career, &session.content);
    }
    let moment = (session.tick.beat(), is_over);
    if tracker.judged.replace(moment) != Some(moment) {
        judge(game);
    }
    if is_at_rest {
        write_down(game);
    }
}

/// Puts the sightings and the progress so far in the profile.
pub fn write_down(game: &mut Game) {
    let Profile { feats: tracker, career, .. } = &mut game.profile;
    tracker.sightings.write_to(career, &game.run.session.content);
    for (feat, progress) in game.assets.feats.all.iter().zip(&mut tracker.progress) {
        career.feat_progress.raise(&feat.name, std::mem::take(progress));
    }
}

fn judge(game: &mut Game) {
    let assets = game.assets.clone();
    for (index, feat) in assets.feats.all.iter().enumerate() {
        if feat.is_earned(&game.profile.career) {
            continue;
        }
        let progress = feat.progress(|measure| FeatTracker::read(game, measure)).unwrap_or(0);
        if progress >= feat.reach.1 {
            award(game, index);
        } else if let Some(nearest) = game.profile.feats.progress.get_mut(index) {
            *nearest = progress.max(*nearest);
        }
    }
}

fn award(game: &mut Game, index: usize) {
    let feat = &game.assets.feats.all[index];
    let session = &game.run.session;
    let profile = &mut game.profile;
    profile.career.feats.insert(feat.name.clone(), profile.today);
    profile.earnings.feats.push(feat.name.clone());
    if let Some(trio) = feat.trio() {
        let words = &game.assets.words;
        profile.earnings.opened.push(phrase!(words, "Trio: {trio}", trio = trio.title(words)).to_string());
    }
    let from = profile.feats.cards.last().map_or(session.room_time, |last| last.until.max(session.room_time));
    let until = from + session.options().to_song_time(CARD_STAYS);
    profile.feats.cards.push(FeatCard { feat: index, from, until });
    if !game.outbox.chimes.contains(&MenuSound::Feat) {
        game.outbox.chime(MenuSound::Feat);
    }
}
