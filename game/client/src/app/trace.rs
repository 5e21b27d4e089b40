//! Writes beats, steps and changes of state as JSON lines while they happen.

use std::fs::File;
use std::io;
use std::io::{LineWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use hecatia_sim::hallway::{HallwayEvent, March};
use hecatia_sim::parade::DanceEvent;
use hecatia_sim::party::{Character, EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::room::RoomEvent;
use hecatia_sim::session::SessionPhase;
use hecatia_sim::units::{Beats, Body, Ticks};
use serde_json::{Value, json};

use crate::input::{DeviceButton, Pad, kind_name};
use crate::parade::{ParadePhase, seconds};
use crate::screens::options::controls::mat_setup::MatSetupScreen;
use crate::{Error, Game};

pub struct Trace {
    path: PathBuf,
    out: LineWriter<File>,
    has_begun: bool,
    next_beat: Beats,
    state: Value,
    /// The attempt and the arrival that were written last.
    place: Option<(u64, Ticks)>,
    /// The phase of the parade that was written last.
    parade: Option<ParadePhase>,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            out: LineWriter::new(file),
            has_begun: false,
            next_beat: Beats(0),
            state: Value::Null,
            place: None,
            parade: None,
        })
    }

    /// Writes whatever is new in `game`.
    pub fn record(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> Result<(), Error> {
        self.write(game, heard_at).map_err(|error| Error::writing(&self.path, error))
    }

    fn write_parade(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> io::Result<()> {
        let phase = game.run.parade.as_ref().map(|parade| parade.phase);
        let is_new = std::mem::replace(&mut self.parade, phase) != phase;
        let Some(parade) = &game.run.parade else { return Ok(()) };
        if let Some(ParadePhase::Dancing { began, origin }) = phase.filter(|_| is_new) {
            // Its first bar was joined part way, so the second is the first whose time is true.
            let second_bar = origin + BeatGrid::USUAL.time_of(Beats::BAR.ticks());
            let unix_ms = unix_ms(heard_at(began + Beats::BAR)) - 1e3 * seconds(second_bar).0;
            writeln!(
                self.out,
                "{}",
                json!({"event": "parade", "title": parade.track.title, "unix_ms": unix_ms})
            )?;
        }
        for (player, dancer) in parade.dancers.iter().enumerate() {
            for event in &dancer.judge.events {
                let DanceEvent::Judged(row) = event else { continue };
                let line = json!({
                 "event": "judged", "player": player, "at": seconds(dancer.judge.notes[row.note].at),
                 "judgement": <&str>::from(row.judgement), "late_ms": row.offset.map(|offset| 1e3 * seconds(offset).0),
                });
                writeln!(self.out, "{line}")?;
            }
            if is_new && parade.phase == ParadePhase::Over {
                let percent = f64::from(dancer.judge.score.percentage().0) / 100.0;
                writeln!(
                    self.out,
                    "{}",
                    json!({"event": "score", "player": player, "percent": percent, "failed": dancer.has_failed()})
                )?;
            }
        }
        Ok(())
    }

    fn write(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_begun, true) {
            writeln!(self.out, r#"{{"event": "ready", "unix_ms": {:.3}}}"#, unix_ms(Instant::now()))?;
        }
        let session = &game.run.session;
        let now = game.run.session.grid.tick_at(game.run.session.now).beat();
        while self.next_beat <= now {
            let beat = self.next_beat.0;
            let unix_ms = unix_ms(heard_at(self.next_beat));
            writeln!(self.out, r#"{{"event": "beat", "beat": {beat}, "unix_ms": {unix_ms:.3}}}"#)?;
            self.next_beat = self.next_beat + Beats::ONE;
        }
        for event in session.sim().iter().flat_map(|sim| &sim.events) {
            if let RoomEvent::Stepped { body, to, beat, .. } = *event {
                let beat = (beat + session.lag).0;
                let body = body.name();
                let x = to.x;
                let y = to.y;
                writeln!(
                    self.out,
                    r#"{{"event": "step", "beat": {beat}, "body": "{body}", "x": {x}, "y": {y}}}"#
                )?;
            }
        }
        if let Some(journey) = session.journey.as_ref().filter(|_| !game.run.is_at_title)
            && self.place.replace((game.run.attempt, journey.arrival.at))
                != Some((game.run.attempt, journey.arrival.at))
        {
            let line = json!({
                "event": "place",
                "beat": (journey.arrival.at.beat() + session.lag).0,
                "room": journey.room,
                "kind": match journey.world_room() {
                    None => "hallway",
                    Some(world_room) if world_room.role.is_side_view() => world_room.role.name(),
                    Some(_) => "room",
                },
                "hp": session.party().members.0.each_ref().map(Character::hp),
                "hunger": session.party().members.0.each_ref().map(|her| her.hunger.percent()),
                "stress": session.party().members.0.each_ref().map(|her| her.stress),
                "segments": journey.segments,
            });
            writeln!(self.out, "{line}")?;
        }
        for &PartyEvent { subject: who, kind } in &session.party().events {
            let (EventSubject::Body(body), Some(what)) = (who, milestone(kind)) else { continue };
            let segments = session.journey.as_ref().map_or(0, |journey| journey.segments)
                + session.march().map_or(0, |march| march.tally.segments);
            writeln!(
                self.out,
                "{}",
                json!({"event": "fate", "beat": now.0, "body": body.name(), "what": what, "segments": segments})
            )?;
        }
        if let Some(march) = session.march() {
            for line in march.events.iter().filter_map(|&event| describe(event, march, session.lag)) {
                writeln!(self.out, "{line}")?;
            }
        }
        self.write_parade(game, heard_at)?;
        let mut state = state_of(game);
        if now >= Beats(0) && state != self.state {
            self.state = state.clone();
            state["beat"] = now.0.into();
            writeln!(self.out, "{state}")?;
        }
        Ok(())
    }
}

fn describe(event: HallwayEvent, march: &March, lag: Beats) -> Option<Value> {
    Some(match event {
        HallwayEvent::Moved { body, dodge, beat, .. } => {
            json!({"event": dodge.name(), "beat": (beat + lag).0, "body": body.name()})
        }
        HallwayEvent::Judged { body, dodge, beat, verdict, .. } => {
            json!({"event": "cue", "beat": (beat + lag).0, "body": body.name(), "move": dodge.name(), "verdict": verdict.name()})
        }
        HallwayEvent::Halted => json!({"event": "halt", "beat": (march.beat + lag).0, "step": march.step}),
        HallwayEvent::Resumed => json!({"event": "resume", "beat": (march.beat + lag).0, "step": march.step}),
        HallwayEvent::Cleared { is_clean } => {
            json!({"event": "cleared", "beat": (march.beat + lag).0, "clean": is_clean})
        }
        _ => return None,
    })
}

fn milestone(kind: PartyEventKind) -> Option<&'static str> {
    Some(match kind {
        PartyEventKind::Hungered(level) => level.name(),
        PartyEventKind::Ate => "ate",
        PartyEventKind::AtDeathsDoor => "at death's door",
        PartyEventKind::Fell => "fell",
        PartyEventKind::Revived => "raised",
        _ => return None,
    })
}

fn unix_ms(instant: Instant) -> f64 {
    let (now, clock) = (Instant::now(), SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default());
    (clock + instant.saturating_duration_since(now))
        .saturating_sub(now.saturating_duration_since(instant))
        .as_secs_f64()
        * 1e3
}

fn state_of(game: &Game) -> Value {
    let showing = match (game.screens.top_info(), game.run.session.phase) {
        (Some(info), _) => info.trace_name,
        (None, SessionPhase::CountingIn(_)) => "count-in",
        (None, _) => "play",
    };
    let describe = |pad: &Pad| json!({"name": pad.info.name, "kind": kind_name(pad.kind)});
    json!({
        "event": "state",
        "showing": showing,
        "asks": game.screens.top().and_then(MatSetupScreen::asks).map(|panel| panel.to_string().to_lowercase()),
        "scheme": game.state().scheme(),
        "keys": Body::ALL.map(|body| game.state().body_key(body).to_string()),
        "pads": game.input.devices.connected_pads().map(describe).collect::<Value>(),
        "song": game.profile.songs.playing.as_ref().map(|playing| playing.song.title()),
        "sound": game.input.has_sound,
        "pointer": game.shows_pointer(),
        "hidden": game.input.is_hidden,
        "stones": game.run.session.sim().map(|sim| sim.stones_left()),
        "bombs": game.run.session.party().pack.bombs(),
        "down": game.input.down.iter().filter_map(|&button| Some(DeviceButton::of(button)?.name())).collect::<Value>(),
    })
}
