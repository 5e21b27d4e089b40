//! Matches hops and ducks to the notes of the open beat.
//!
//! A body has one move a beat, her first, so mashing is a coin toss. Everything else leans her way.

use super::hands::DodgeRequest;
use super::{Cue, Dodge, HallwayEvent, Hazard, March, Verdict, place_in_file};
use crate::content::AttackRange;
use crate::party::{HarmSource, Strike};
use crate::units::{Beats, Body, Micros};

/// After a hurt she cannot be hurt again for this long, which is more than any one hazard takes.
const MERCY: Beats = Beats(4);

/// A hop or a duck whose keys are still down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    dodge: Dodge,
    start: Micros,
    first_beat: Beats,
    timing: Verdict,
    /// Whether holding it counts on later beats.
    carries: bool,
}

/// What a body has done on the open beat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Made {
    dodge: Dodge,
    timing: Verdict,
    /// Her key joined an arrow left over from before, so a new arrow may still put it right.
    is_loose: bool,
}

impl March {
    /// Whether the player has to play her notes. An orb floats past everything, but may still lead.
    pub fn is_asked(&self, body: Body) -> bool {
        if self.options.follows_leader { body == Body::Moon } else { self.party.is_standing(body) }
    }

    pub fn is_spared(&self, body: Body) -> bool {
        self.hurt_on[body].is_some_and(|hurt_on| self.beat < hurt_on + MERCY)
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

    /// A key went down at `time`, as part of `moment`.
    pub(super) fn begin_stroke(&mut self, body: Body, wish: DodgeRequest, moment: Micros, time: Micros) {
        let on_beat = self.grid.time_of(self.beat.ticks());
        let is_near = |time: Micros| (time - on_beat).0.abs() <= self.options.moment.0;
        let timing = match moment < on_beat {
            _ if self.options.is_free || is_near(moment) || is_near(time) => Verdict::Perfect,
            true => Verdict::Early,
            false => Verdict::Late,
        };
        let dodge = wish.dodge;
        let is_first = self.is_patient(self.step)
            || self.made[body].is_none_or(|made| made.is_loose && made.dodge != dodge);
        let carries = !wish.once && (is_first || self.made[body].is_some_and(|made| made.dodge == dodge));
        self.strokes[body] = Some(Stroke { dodge, start: moment, first_beat: self.beat, timing, carries });
        if is_first {
            self.make(body, Made { dodge, timing, is_loose: wish.since < moment }, time);
        }
    }

    /// An old key that lifts just after a new one went down was a finger rolling, and no move.
    pub(super) fn end_stroke(&mut self, body: Body, time: Micros, held_since: Micros) {
        if let Some(stroke) = self.strokes[body].take()
            && held_since < stroke.start
            && time - stroke.start <= self.options.moment
            && self.note(self.step, body).is_none_or(|note| note.verdict.is_none())
        {
            self.made[body].take_if(|made| made.dodge == stroke.dodge);
        }
    }

    pub(super) fn stroke_of(&self, body: Body) -> Option<Dodge> {
        self.strokes[body].map(|stroke| stroke.dodge)
    }

    /// Just before the beat, held keys meet their notes and followers copy the leader.
    pub(super) fn carry_over(&mut self) {
        let on_beat = self.grid.time_of(self.beat.ticks());
        for body in Body::ALL {
            let due = self.due(body);
            if let Some(Stroke { dodge, timing, carries: true, .. }) = self.strokes[body]
                && self.made[body].is_none()
                && due.is_some_and(|note| note.dodge == dodge)
            {
                self.make(body, Made { dodge, timing, is_loose: false }, on_beat);
            }
            self.copy_leader(body);
        }
    }

    /// Where the others follow the leader, she passes a hazard that the leader has passed.
    fn copy_leader(&mut self, body: Body) {
        let Some(due) = self.due(body).filter(|_| self.options.follows_leader) else { return };
        let delay = if self.course.hazards[due.hazard].is_sudden { 0 } else { place_in_file(body) };
        let led = self.note(self.step - delay, Body::Moon).and_then(|note| note.verdict);
        if led.is_some_and(|verdict| verdict != Verdict::Missed) {
            let at = self.grid.time_of(self.beat.ticks());
            self.events.push(HallwayEvent::Moved { body, dodge: due.dodge, beat: self.beat, at });
            self.settle(body, Verdict::Copied);
        }
    }

    /// Passes the notes that this beat's moves meet.
    pub(super) fn match_moves(&mut self) {
        for body in Body::ALL {
            let mover = if self.options.follows_leader { Body::Moon } else { body };
            if let (Some(made), Some(note)) = (self.made[mover], self.due(body))
                && self.is_marching
                && made.dodge == note.dodge
            {
                if mover != body {
                    self.events.push(HallwayEvent::Moved {
                        body,
                        dodge: made.dodge,
                        beat: self.beat,
                        at: self.now,
                    });
                }
                self.settle(body, if mover == body { made.timing } else { Verdict::Copied });
            }
        }
    }

    /// Half a beat after it, the step's hazards land on whoever has not met them.
    pub(super) fn land_hazards(&mut self) {
        // The scheme may have changed since the followers' time to copy.
        Body::ALL.into_iter().for_each(|body| self.copy_leader(body));
        let notes = Body::ALL.map(|body| self.note(self.step, body));
        let mut has_strayed = false;
        for (body, note) in Body::ALL.into_iter().zip(notes) {
            let is_held =
                self.strokes[body].is_some_and(|stroke| stroke.carries && stroke.first_beat < self.beat);
            // Only on a sister's beat: dancing in the rests is free.
            if note.is_none()
                && notes.iter().any(Option::is_some)
                && (is_held || self.made[body].is_some())
                && self.party.is_standing(body)
                && !(self.options.follows_leader || self.is_patient(self.step))
            {
                has_strayed = true;
                self.events.push(HallwayEvent::Strayed { body });
            }
            if let Some(note) = self.due(body) {
                self.settle(body, Verdict::Missed);
                self.hurt(body, self.course.hazards[note.hazard]);
            }
        }
        if has_strayed {
            (self.tally.strays, self.tally.streak) = (self.tally.strays + 1, 0);
        }
        self.shoot_foes_down();
    }

    /// She has walked into it, and only luck can save her now.
    fn hurt(&mut self, body: Body, hazard: Hazard) {
        if self.party.is_standing(body) && !self.is_spared(body) {
            self.hurt_on[body] = Some(self.beat);
            let (content, blows) = (&self.party.content, &self.party.content.cast.hazards);
            let blow =
                if hazard.is_foe { &blows.ambush } else { [&blows.low, &blows.high][hazard.dodge as usize] };
            self.party.suffer(body, Strike::new(blow, AttackRange::Melee, content, |_| 0));
            self.party.blame = Some(HarmSource::Hallway);
        }
    }

    /// Each dodge of a foe's attack is answered with a shot. She falls if they outnumber her hits.
    fn shoot_foes_down(&mut self) {
        for (index, hazard) in self.course.hazards.iter().enumerate() {
            if hazard.is_foe && hazard.last_step() == self.step && self.is_shot_down(index) {
                self.events.push(HallwayEvent::FoeFell { hazard: index });
            }
        }
    }

    pub fn is_shot_down(&self, hazard: usize) -> bool {
        let verdicts =
            self.course.hazards[hazard].meetings().filter_map(|(body, step)| self.note(step, body)?.verdict);
        verdicts.map(|verdict| if verdict == Verdict::Missed { -1 } else { 1 }).sum::<i32>() > 0
    }

    fn make(&mut self, body: Body, made: Made, at: Micros) {
        self.made[body] = Some(made);
        let is_copied_now = self.options.follows_leader && !self.is_marching;
        for mover in Body::ALL.into_iter().filter(|&mover| mover == body || is_copied_now) {
            self.events.push(HallwayEvent::Moved { body: mover, dodge: made.dodge, beat: self.beat, at });
        }
        self.match_moves();
    }

    /// Her note on the open beat, if it is still to be met.
    fn due(&self, body: Body) -> Option<Cue> {
        self.note(self.step, body)
            .filter(|note| note.verdict.is_none() && (self.is_asked(body) || self.party.is_standing(body)))
    }

    fn settle(&mut self, body: Body, verdict: Verdict) {
        let Some(note) = &mut self.chart[self.step as usize][body] else { return };
        note.verdict = Some(verdict);
        self.events.push(HallwayEvent::Judged {
            body,
            dodge: note.dodge,
            beat: self.beat,
            hazard: note.hazard,
            verdict,
        });
        let tally = &mut self.tally;
        match verdict {
            Verdict::Missed => (tally.misses, tally.streak) = (tally.misses + 1, 0),
            _ => (tally.passes, tally.streak) = (tally.passes + 1, tally.streak + 1),
        }
    }
}
