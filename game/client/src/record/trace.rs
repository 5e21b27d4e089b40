//! Writes beats, steps and changes of state as JSON lines while they happen.

use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::Error;
use crate::controls::{Input, Pad, kind_name};
use crate::screens::{Dialog, Game, Page, Screen};
use hecatia_sim::hallway::{HallwayEvent, March};
use hecatia_sim::party::{Character, EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::session::Phase;
use hecatia_sim::units::{Beats, Body, Ticks};

pub struct Trace {
    path: PathBuf,
    out: LineWriter<File>,
    next_beat: Beats,
    state: Value,
    /// The try, and the tick when they came to the last place that was noted.
    place: Option<(u64, Ticks)>,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::writing(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            out: LineWriter::new(file),
            next_beat: Beats(0),
            state: Value::Null,
            place: None,
        })
    }

    /// Notes what is new in `game`.
    pub fn record(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> Result<(), Error> {
        self.write(game, heard_at).map_err(|error| Error::writing(&self.path, error))
    }

    fn write(&mut self, game: &Game, heard_at: impl Fn(Beats) -> Instant) -> io::Result<()> {
        let (session, now) = (&game.session, game.session.grid.tick_at(game.session.now).beat());
        while self.next_beat <= now {
            let (beat, unix_ms) = (self.next_beat.0, unix_ms(heard_at(self.next_beat)));
            writeln!(self.out, r#"{{"event": "beat", "beat": {beat}, "unix_ms": {unix_ms:.3}}}"#)?;
            self.next_beat = self.next_beat + Beats::ONE;
        }
        for happening in session.sim().iter().flat_map(|sim| &sim.events) {
            if let RoomEvent::Stepped { body, to, beat, .. } = *happening {
                let (beat, body, x, y) = ((beat + session.lag).0, body.name(), to.x, to.y);
                writeln!(
                    self.out,
                    r#"{{"event": "step", "beat": {beat}, "body": "{body}", "x": {x}, "y": {y}}}"#
                )?;
            }
        }
        if let Some(journey) = session.journey.as_ref().filter(|_| game.screen != Screen::Title)
            && self.place.replace((game.attempt, journey.arrival.at))
                != Some((game.attempt, journey.arrival.at))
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
        for &PartyEvent { subject: who, kind: fate } in &session.party().events {
            let (EventSubject::Body(body), Some(what)) = (who, milestone(fate)) else { continue };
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

fn milestone(fate: PartyEventKind) -> Option<&'static str> {
    Some(match fate {
        PartyEventKind::Hungered(pang) => pang.name(),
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
    let showing = match (game.dialogs.last(), game.session.phase) {
        (None, Phase::CountingIn(_)) => "count-in",
        (None, _) => "play",
        (Some(Dialog::Menu(menu)), _) => match menu.page {
            Page::Title => "title",
            Page::Pause => "pause",
            Page::SoundLost => "sound-lost",
            Page::Results(_) => "results",
            _ => "menu",
        },
        (Some(Dialog::Learning(_)), _) => "learning",
        (Some(Dialog::Calibration(_)), _) => "calibration",
        (Some(Dialog::Bomb(_)), _) => "bomb",
        (Some(Dialog::Talk(_)), _) => "story",
        (Some(Dialog::Rummage(_)), _) => "pack",
        (Some(_), _) => "menu",
    };
    let describe = |pad: &Pad| json!({"name": pad.info.name, "kind": kind_name(pad.kind)});
    json!({
        "event": "state",
        "showing": showing,
        "scheme": game.scheme(),
        "keys": Body::ALL.map(|body| game.body_key(body).to_string()),
        "pads": game.devices.connected_pads().map(describe).collect::<Value>(),
        "sound": game.has_sound,
        "hidden": game.is_hidden,
        "stones": game.session.sim().map(|sim| sim.stones_left()),
        "bombs": game.session.party().pack.bombs(),
        "down": game.down.iter().filter_map(|&button| Some(Input::of(button)?.name())).collect::<Value>(),
    })
}
