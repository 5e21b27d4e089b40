//! Passes what is played on the beat to the groove and to the room.

use super::{ActivePlace, Session};
use crate::party::GrooveEvent;
use crate::rhythm::{BeatPlay, Control};
use crate::units::{Beats, Body, Ticks, Trio};

impl Session {
    /// Whether a body's key that went down now would be drumming, and so not adding to a latched selection.
    pub fn is_drumming(&self) -> bool {
        self.content.rules.rhythm.is_some_and(|rules| {
            self.beat_reader.is_drumming(self.beat_reader.time(self.room_time, &rules, self.options))
        })
    }

    /// Whether `body`'s key is down for what may be an accent. A tap is certain only when it ends, which is too late for its note.
    pub fn is_about_to_accent(&self, body: Body) -> bool {
        self.beat_reader.is_about_to_accent(body)
    }

    /// Judges a press or a release against the beat.
    pub(super) fn play_on_beat(&mut self, control: Control, is_down: bool) {
        let Some(rules) = self.content.rules.rhythm else { return };
        // An arrow begins at most three strokes, and a Trinity.
        let mut plays = [None; 4];
        let mut count = 0;
        let report = &mut |play| {
            plays[count] = Some(play);
            count += 1;
        };
        if is_down {
            let press = self.beat_reader.time(self.room_time, &rules, self.options);
            self.beat_reader.press(press, control, &self.applied, self.options, report);
        } else {
            self.beat_reader.release(self.room_time, control, report);
        }
        self.update_groove();
        for play in plays.into_iter().flatten() {
            self.apply_play(play);
        }
    }

    /// Runs the groove for the tick that has just been played.
    pub(super) fn tick_groove(&mut self) {
        if self.content.rules.rhythm.is_some() {
            self.update_groove();
            if self.party().groove.is_live && self.tick.within_beat() == Ticks(0) {
                // A hallway may ask for nothing for two bars, and that must not cost a clean run its groove.
                let can_lapse = self.sim().is_some();
                self.place.party_mut().age_groove(can_lapse);
            }
        }
    }

    fn update_groove(&mut self) {
        let is_live = match &self.place {
            ActivePlace::Room(active) => active.sim.is_fighting(),
            ActivePlace::SideView(march) => !march.is_safe() && !march.is_over() && march.is_under_way(),
        };
        let round = self.beat_reader.round(self.room_time);
        let groove = &mut self.place.party_mut().groove;
        groove.is_live = is_live;
        groove.set_round(round);
    }

    fn apply_play(&mut self, play: BeatPlay) {
        match (play, &mut self.place) {
            (BeatPlay::Stroke { body, direction, beat }, ActivePlace::Room(active)) => {
                active.sim.begin_stroke(body, beat.is_some());
                if let Some(beat) = beat {
                    active.sim.answer_call(body, beat);
                }

                if beat.is_some()
                    && self.options.is_danced(body)
                    && active.sim.is_aiming_at_a_target(body, direction)
                {
                    let sharing = self.beat_reader.accent_stroke(body);
                    self.accent(body, sharing);
                }
                self.count(beat);
            }
            (BeatPlay::Stroke { beat, .. }, ActivePlace::SideView(_)) => self.count(beat),
            (BeatPlay::Accent { body, sharing, beat }, place) => {
                if let ActivePlace::Room(active) = place {
                    active.sim.answer_call(body, beat);
                }
                self.count(Some(beat));
                self.accent(body, sharing);
            }
            (BeatPlay::OffBeat { body, is_late }, place) => {
                let party = place.party_mut();
                if party.groove.is_live {
                    party.groove_events.push(GrooveEvent::OffBeat { body, is_late });
                }
            }
            (BeatPlay::Trinity, ActivePlace::Room(active)) => active.sim.call_trinity(),
            (BeatPlay::Trinity, ActivePlace::SideView(_)) => {}
        }
    }

    /// Counts a beat that was played. In free mode no press is on a beat, and a room counts hits instead.
    fn count(&mut self, beat: Option<Beats>) {
        match (beat, &mut self.place) {
            (None, _) => {}
            (Some(_), ActivePlace::Room(_)) if self.options.is_free => {}
            (Some(beat), ActivePlace::Room(active)) => active.sim.count_beat(beat),
            (Some(_), ActivePlace::SideView(march)) => _ = march.party.count_beat(march.beat),
        }
    }

    fn accent(&mut self, body: Body, sharing: Trio<bool>) {
        let party = self.place.party_mut();
        party.groove_events.push(GrooveEvent::Accented { body });
        party.groove.tally.accents += u32::from(party.groove.is_live);
        if let ActivePlace::Room(active) = &mut self.place {
            active.sim.accent(body, sharing);
        }
    }
}
