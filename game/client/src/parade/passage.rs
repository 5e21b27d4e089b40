//! Gives a hallway the steps that the player's chart has while it is walked.

use hecatia_engine::music::Beat;
use hecatia_sim::hallway::{Dodge, Passage};
use hecatia_sim::units::{Direction, Micros};
use hecatia_songs::Seconds;

use super::{ChartChoice, DanceChart, DanceStyle, Panel, micros};
use crate::Game;

/// A note this near one of the hallway's beats is on it. A sixteenth at 240 BPM is not.
const ON_THE_BEAT: Micros = Micros::from_millis(30);

/// Lays out the hallway that has just been entered, if a song with a chart is playing.
pub fn follow_song_in_hallway(game: &mut Game) {
    let session = &mut game.run.session;
    let Some(march) = session.march().filter(|march| march.awaits_passage()) else { return };
    let Some(playing) = game.profile.songs.playing.as_ref().filter(|it| !it.request.is_preview) else {
        return;
    };
    let choice = ChartChoice { style: DanceStyle::Single, ..game.profile.parade.choice() };
    let Some(chart) = choice.chart_of(0, &playing.track) else { return };
    // A pause would move the hallway to another bar.
    if game.screens.is_empty() {
        let first = (march.beat + session.lag - playing.began).0;
        session.follow_passage(Passage::from_fn(|step| {
            let time = playing.recording.time_of(Beat((first + i64::from(step)) as f64));
            dodge_at(micros(Seconds(time.0)), &playing.track.charts[chart])
        }));
    }
}

/// Left and Right halt and resume a march, so their notes become ducks and hops. A jump is a hop.
fn dodge_at(time: Micros, chart: &DanceChart) -> Option<Dodge> {
    let near = &chart.notes[chart.notes.partition_point(|note| note.at < time - ON_THE_BEAT)..];
    let mut arrows =
        near.iter().take_while(|note| note.at <= time + ON_THE_BEAT).filter(|note| note.is_arrow());
    Some(match Panel::ARROWS[arrows.next()?.lane % Panel::ARROWS.len()] {
        Direction::Left | Direction::Down if arrows.next().is_none() => Dodge::Duck,
        _ => Dodge::Hop,
    })
}
