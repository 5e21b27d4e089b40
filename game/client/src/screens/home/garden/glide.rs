//! A move along the garden. It is a function of the beat, so it goes on behind a menu.

#[derive(Clone, Copy, Debug)]
pub struct Glide {
    from: f32,
    to: f32,
    began: f64,
    beats: f64,
}

impl Glide {
    pub fn at(x: f32) -> Self {
        Self { from: x, to: x, began: f64::MIN, beats: 1.0 }
    }

    /// Sets off from wherever it is at `now`.
    pub fn toward(self, to: f32, now: f64, beats: f64) -> Self {
        if to == self.to { self } else { Self { from: self.place(now), to, began: now, beats } }
    }

    /// It starts at full speed, so that a press is answered at once, and slows to a stop.
    pub fn place(self, now: f64) -> f32 {
        self.to + (self.from - self.to) * self.left(now).powi(2)
    }

    /// Returns the share of its time that is left, from 1 down to 0.
    pub fn left(self, now: f64) -> f32 {
        (1.0 - (now - self.began) / self.beats).clamp(0.0, 1.0) as f32
    }

    pub fn is_leftward(self) -> bool {
        self.to < self.from
    }

    /// Returns the beats since it stopped.
    pub fn rested(self, now: f64) -> f64 {
        now - self.began - self.beats
    }
}
