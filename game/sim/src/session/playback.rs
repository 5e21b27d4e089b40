//! Plays a recording through a session, and holds the session to the recording's checksums.

use std::sync::Arc;

use super::{Checkpoint, JournalEntry, Session, SessionInput};
use crate::units::{Beats, Micros};

/// A checkpoint and the entries after it, in order of time. The last is a [`SessionInput::End`].
#[derive(Debug)]
pub struct Recording {
    pub start: Checkpoint,
    pub entries: Vec<JournalEntry>,
}

#[derive(Debug)]
pub struct Playback {
    pub recording: Arc<Recording>,
    /// The first beat on which the game was found to differ from the recording. It plays no further.
    pub desync: Option<Beats>,
    next: usize,
    /// Each place that has been played into, and its first entry, so that going back is quick.
    marks: Vec<(usize, Checkpoint)>,
}

impl Recording {
    /// Records `session` from its last checkpoint up to now.
    pub fn of(session: &Session) -> Option<Self> {
        let journal = session.journal.as_ref()?;
        let entries = journal.entries.iter().copied().chain([session.last_entry()]).collect();
        Some(Self { start: journal.checkpoint.clone(), entries })
    }

    pub fn end(&self) -> Micros {
        self.entries.last().map_or(self.start.time, |entry| entry.at)
    }

    /// Plays to the end and returns the session, for a player to go on with. Fails with the beat of a desync.
    pub fn play_out(self: &Arc<Self>) -> Result<Session, Beats> {
        let (mut playback, mut session) = Playback::begin(self.clone());
        playback.seek(&mut session, self.end());
        session.is_replayed = false;
        playback.desync.map_or(Ok(session), Err)
    }
}

impl Playback {
    pub fn begin(recording: Arc<Recording>) -> (Self, Session) {
        let marks = vec![(0, recording.start.clone())];
        let session = replayed(recording.start.clone());
        (Self { recording, desync: None, next: 0, marks }, session)
    }

    pub fn is_over(&self) -> bool {
        self.desync.is_some() || self.next == self.recording.entries.len()
    }

    /// Plays the recording up to `now`, in place of [`Session::advance`].
    pub fn advance(&mut self, session: &mut Session, now: Micros) {
        if let Some(until) = session.keep_time(now) {
            self.play_until(session, until, |_| ());
        }
    }

    /// Jumps to the room's `time`, and drops the events on the way.
    pub fn seek(&mut self, session: &mut Session, time: Micros) {
        let time = time.max(self.recording.start.time);
        let mark = self.marks.iter().rfind(|(_, checkpoint)| checkpoint.time <= time);
        if let Some((next, checkpoint)) =
            mark.filter(|(next, _)| time < session.room_time || *next > self.next)
        {
            self.next = *next;
            self.desync = None;
            *session = replayed(checkpoint.clone());
        }
        self.play_until(session, time, Session::clear_events);
        session.clear_events();
    }

    fn play_until(&mut self, session: &mut Session, until: Micros, after_each: fn(&mut Session)) {
        while let Some(&entry) =
            self.recording.entries.get(self.next).filter(|it| it.at <= until && self.desync.is_none())
        {
            session.run_until(entry.at);
            let agrees = match entry.input {
                SessionInput::Check(_) => session.checked == Some(entry),
                SessionInput::End(_) => session.last_entry() == entry,
                input => {
                    session.apply(input);
                    true
                }
            };
            self.next += 1;
            self.desync = (!agrees).then(|| session.tick.beat());
            self.mark(session);
            after_each(session);
        }
        if !self.is_over() {
            session.run_until(until.max(session.room_time));
        }
    }

    fn mark(&mut self, session: &Session) {
        let is_new = |time: Micros| self.marks.last().is_some_and(|(_, last)| last.time < time);
        if let Some(journal) =
            session.journal.as_ref().filter(|it| is_new(it.checkpoint.time) && !self.is_over())
        {
            self.marks.push((self.next.saturating_sub(journal.entries.len()), journal.checkpoint.clone()));
        }
    }
}

fn replayed(checkpoint: Checkpoint) -> Session {
    Session { is_replayed: true, ..Session::restore(checkpoint) }
}
