//! The shared echo.

use super::delay::Delay;
use super::filter::OnePole;
use super::{ROOM_FADE, Room, SampleRate, Seconds, Smoothed, Tempo};

/// Repeats are duller than the note, so that they sit behind it.
const DAMPING_HERTZ: f32 = 2800.0;
const LONGEST: Seconds = Seconds(Room::LONGEST_ECHO.0 * 60.0 / *Tempo::BPM_RANGE.start());

/// An echo that bounces between left and right.
pub struct Echo {
    rate: SampleRate,
    lines: [Delay; 2],
    damping: OnePole,
    feedback: Smoothed,
    /// In frames. A delay that glided would bend the pitch, so one is faded into the next.
    delay: usize,
    old_delay: usize,
    next_delay: usize,
    /// How much of the old delay is still heard, from 1 down to 0.
    old_share: f32,
    fade_step: f32,
    /// Until its first sound an echo is silent, and costs nothing.
    pub is_used: bool,
}

impl Echo {
    /// Creates an echo whose repeats are `delay` apart, each `feedback` times the one before.
    pub fn new(delay: Seconds, feedback: f32, rate: SampleRate) -> Self {
        let delay = frames(delay, rate);
        Self {
            rate,
            lines: [(); 2].map(|()| Delay::new(LONGEST, rate)),
            damping: OnePole::new(rate.cycles(DAMPING_HERTZ)),
            feedback: Smoothed::new(feedback, ROOM_FADE, rate),
            delay,
            old_delay: delay,
            next_delay: delay,
            old_share: 0.0,
            fade_step: (rate.frames(ROOM_FADE) as f32).recip(),
            is_used: false,
        }
    }

    /// Fades to another `delay` and `feedback`.
    pub fn aim_at(&mut self, delay: Seconds, feedback: f32) {
        self.next_delay = frames(delay, self.rate);
        self.feedback.aim_at(feedback);
    }

    /// Takes a sample and returns a frame of repeats alone.
    pub fn process(&mut self, input: f32) -> [f32; 2] {
        self.is_used |= input != 0.0;
        if !self.is_used {
            return [0.0; 2];
        }
        if self.old_share == 0.0 && self.next_delay != self.delay {
            self.old_delay = self.delay;
            self.delay = self.next_delay;
            self.old_share = 1.0;
        }
        let left = self.read(&self.lines[0]);
        let right = self.read(&self.lines[1]);
        self.old_share = (self.old_share - self.fade_step).max(0.0);
        let feedback = self.feedback.advance();
        self.lines[0].push(self.damping.process(input + right * feedback));
        self.lines[1].push(left * feedback);
        [left, right]
    }

    fn read(&self, line: &Delay) -> f32 {
        let new = line.ago(self.delay);
        new + self.old_share * (line.ago(self.old_delay) - new)
    }
}

fn frames(delay: Seconds, rate: SampleRate) -> usize {
    rate.frames(delay).clamp(1, rate.frames(LONGEST)) as usize
}
