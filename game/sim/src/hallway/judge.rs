//! Matches hops and ducks to the cues of the open beat.
//!
//! A body has one move a beat, her first, so mashing is a coin toss. Everything else leans her way.

use super::held::DodgeRequest;
use super::{Cue, CueVerdict, Dodge, HallwayEvent, March, place_in_file};
use crate::content::AttackRange;
use crate::party::{HarmSource, Strike};
use crate::units::{Beats, Body, Micros};

/// A hop or a duck whose keys are still down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    dodge: Dodge,
    start: Micros,
    first_beat: Beats,
    timing: CueVerdict,
    /// Whether holding it counts on later beats.
    carries: bool,
    /// The last beat on which it was begun, or met a cue.
    last_used: Beats,
}

/// What a body has done on the open beat.
#[derive(Clone, Copy, Debug)]
pub(super) struct BeatMove {
    dodge: Dodge,
    timing: CueVerdict,
    /// Whether her key joined an arrow that was already down, so that a new arrow may still correct it.
    is_loose: bool,
}

impl March {
    /// Whether the player has to play her cues. A fallen body floats past everything, but may still lead.
    pub fn is_asked(&self, body: Body) -> bool {
        if self.options.follows_leader { body == Body::Moon } else { self.party.is_standing(body) }
    }

    pub fn is_spared(&self, body: Body) -> bool {
        self.hurt_on[body].is_some_and(|hurt_on| self.beat < hurt_on + self.party.content.rules.hallway.mercy)
    }

    /// Whether the march will wait on `step` for the right move, rather than walk into the hazard.
    pub fn is_patient(&self, step: i32) -> bool {
        self.options.is_free
            || self.course.teaches
                && [Dodge::Hop, Dodge::Duck].into_iter().any(|dodge| {
                    let first = self.course.hazards.iter().find(|hazard| hazard.dodge == dodge);
                    first.is_some_and(|first| (first.step..=first.last_step()).contains(&step))
                })
    }

    pub fn is_waiting(&self) -> bool {
        self.is_patient(self.step)
            && Body::ALL.into_iter().any(|body| self.is_asked(body) && self.due(body).is_some())
    }

    /// Begins a hop or a duck for a key that went down at `time`, as part of `moment`.
    pub(super) fn begin_stroke(&mut self, body: Body, request: DodgeRequest, moment: Micros, time: Micros) {
        let on_beat = self.grid.time_of(self.beat.ticks());
        let is_near = |time: Micros| (time - on_beat).0.abs() <= self.options.moment.0;
        let timing = match moment < on_beat {
            _ if self.options.is_free || is_near(moment) || is_near(time) => CueVerdict::Perfect,
            true => CueVerdict::Early,
            false => CueVerdict::Late,
        };
        let dodge = request.dodge;
        let is_first = self.is_patient(self.step)
            || self.moved[body].is_none_or(|moved| moved.is_loose && moved.dodge != dodge);
        let carries =
            !request.once && (is_first || self.moved[body].is_some_and(|moved| moved.dodge == dodge));
        self.strokes[body] = Some(Stroke {
            dodge,
            start: moment,
            first_beat: self.beat,
            timing,
            carries,
            last_used: self.beat,
        });
        if is_first {
            self.make(body, BeatMove { dodge, timing, is_loose: request.since < moment }, time);
        }
    }

    /// Ends her stroke. If an old key lifts just after a new one went down, a finger was rolling, and the move is undone.
    pub(super) fn end_stroke(&mut self, body: Body, time: Micros, held_since: Micros) {
        if let Some(stroke) = self.strokes[body].take()
            && held_since < stroke.start
            && time - stroke.start <= self.options.moment
            && self.cue(self.step, body).is_none_or(|cue| cue.verdict.is_none())
        {
            self.moved[body].take_if(|moved| moved.dodge == stroke.dodge);
        }
    }

    pub(super) fn stroke_of(&self, body: Body) -> Option<Dodge> {
        self.strokes[body].map(|stroke| stroke.dodge)
    }

    /// Just before the beat, plays cues with the keys that are held, and lets followers copy the leader.
    pub(super) fn carry_over(&mut self) {
        let on_beat = self.grid.time_of(self.beat.ticks());
        for body in Body::ALL {
            self.age_stroke(body);
            let due = self.due(body);
            if let Some(Stroke { dodge, timing, carries: true, .. }) = self.strokes[body]
                && self.moved[body].is_none()
                && due.is_some_and(|cue| cue.dodge == dodge)
            {
                self.make(body, BeatMove { dodge, timing, is_loose: false }, on_beat);
            }
            self.copy_leader(body);
        }
    }

    /// Ends a hold that has gone a beat without a cue, so that one press cannot pass every hop in a hallway.
    fn age_stroke(&mut self, body: Body) {
        let cue = self.cue(self.step, body);
        if let Some(stroke) = &mut self.strokes[body]
            && self.party.content.rules.hallway.holds_lapse
        {
            stroke.carries &= self.beat <= stroke.last_used + Beats::ONE;
            if cue.is_some_and(|cue| cue.dodge == stroke.dodge) {
                stroke.last_used = self.beat;
            }
        }
    }

    /// Passes `body`'s cue if she follows the leader and the leader has passed that hazard.
    fn copy_leader(&mut self, body: Body) {
        let Some(due) = self.due(body).filter(|_| self.options.follows_leader) else { return };
        let delay = if self.course.hazards[due.hazard].is_sudden { 0 } else { place_in_file(body) };
        let led = self.cue(self.step - delay, Body::Moon).and_then(|cue| cue.verdict);
        if led.is_some_and(|verdict| verdict != CueVerdict::Missed) {
            let at = self.grid.time_of(self.beat.ticks());
            self.events.push(HallwayEvent::Moved { body, dodge: due.dodge, beat: self.beat, at });
            self.settle(body, CueVerdict::Copied);
        }
    }

    /// Passes the cues that this beat's moves match.
    pub(super) fn match_moves(&mut self) {
        for body in Body::ALL {
            let mover = if self.options.follows_leader { Body::Moon } else { body };
            if let (Some(moved), Some(cue)) = (self.moved[mover], self.due(body))
                && self.is_marching
                && moved.dodge == cue.dodge
            {
                if mover != body {
                    self.events.push(HallwayEvent::Moved {
                        body,
                        dodge: moved.dodge,
                        beat: self.beat,
                        at: self.now,
                    });
                }
                self.settle(body, if mover == body { moved.timing } else { CueVerdict::Copied });
            }
        }
    }

    /// Lands the step's hazards on whoever has not dodged them. This comes half a beat after the cue.
    pub(super) fn land_hazards(&mut self) {
        // The scheme may have changed since the followers' time to copy.
        for body in Body::ALL {
            self.copy_leader(body);
        }
        let cues = Body::ALL.map(|body| self.cue(self.step, body));
        let mut has_strayed = false;
        for (body, cue) in Body::ALL.into_iter().zip(cues) {
            let is_held =
                self.strokes[body].is_some_and(|stroke| stroke.carries && stroke.first_beat < self.beat);
            // A move is a stray only on a sister's beat. Dancing in the rests is free.
            if cue.is_none()
                && cues.iter().any(Option::is_some)
                && (is_held || self.moved[body].is_some())
                && self.party.is_standing(body)
                && !(self.options.follows_leader || self.is_patient(self.step))
            {
                has_strayed = true;
                self.events.push(HallwayEvent::Strayed { body });
            }
            if let Some(cue) = self.due(body) {
                self.settle(body, CueVerdict::Missed);
                self.hurt(body, cue.hazard);
            }
        }
        if has_strayed {
            self.tally.strays += 1;
            self.tally.streak = 0;
        }
        self.fight_back();
        self.shoot_foes_down();
    }

    /// Rolls the hazard's blow against a body who has walked into it.
    fn hurt(&mut self, body: Body, index: usize) {
        let hazard = self.course.hazards[index];
        let content = &self.party.content;
        let blows = &content.cast.hazards;
        let blow =
            if hazard.is_foe { &blows.ambush } else { [&blows.low, &blows.high][hazard.dodge as usize] };
        let strike = match self.attacker(index) {
            Some(foe) => self.strike_of(foe),
            None => Some(Strike::new(blow, AttackRange::Melee, content, |_| 0)),
        };
        if let Some(strike) = strike.filter(|_| self.party.is_standing(body) && !self.is_spared(body)) {
            self.hurt_on[body] = Some(self.beat);
            self.party.suffer(body, strike);
            self.party.blame = Some(HarmSource::Hallway);
        }
    }

    /// Fells each ambusher without a class whose attack has ended and was dodged more often than not.
    fn shoot_foes_down(&mut self) {
        for (index, hazard) in self.course.hazards.iter().enumerate() {
            let has_no_class = hazard.is_foe && self.attacker(index).is_none();
            if has_no_class && hazard.last_step() == self.step && self.is_shot_down(index) {
                self.events.push(HallwayEvent::FoeFell { hazard: index });
            }
        }
    }

    pub fn is_shot_down(&self, hazard: usize) -> bool {
        if let Some(foe) = self.attacker(hazard) {
            return foe.is_beaten();
        }
        let verdicts =
            self.course.hazards[hazard].meetings().filter_map(|(body, step)| self.cue(step, body)?.verdict);
        verdicts.map(|verdict| if verdict == CueVerdict::Missed { -1 } else { 1 }).sum::<i32>() > 0
    }

    fn make(&mut self, body: Body, moved: BeatMove, at: Micros) {
        self.moved[body] = Some(moved);
        let is_copied_now = self.options.follows_leader && !self.is_marching;
        for mover in Body::ALL.into_iter().filter(|&mover| mover == body || is_copied_now) {
            self.events.push(HallwayEvent::Moved { body: mover, dodge: moved.dodge, beat: self.beat, at });
        }
        self.match_moves();
    }

    /// Returns her cue on the open beat, if it is still to be played.
    fn due(&self, body: Body) -> Option<Cue> {
        self.cue(self.step, body)
            .filter(|cue| cue.verdict.is_none() && (self.is_asked(body) || self.party.is_standing(body)))
    }

    fn settle(&mut self, body: Body, verdict: CueVerdict) {
        let Some(cue) = &mut self.chart[self.step as usize][body] else { return };
        cue.verdict = Some(verdict);
        self.events.push(HallwayEvent::Judged {
            body,
            dodge: cue.dodge,
            beat: self.beat,
            hazard: cue.hazard,
            verdict,
        });
        if verdict == CueVerdict::Missed {
            self.tally.misses += 1;
            self.tally.streak = 0;
        } else {
            self.tally.passes += 1;
            self.tally.streak += 1;
        }
    }
}
