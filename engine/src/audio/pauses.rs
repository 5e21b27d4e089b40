//! Converts between running time and music time, which stands still in a pause.

use crate::music::Seconds;

/// Music that plays without a pause.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// In music time. Either can be infinite.
    pub from: Seconds,
    pub until: Seconds,
    /// Running time less music time: the length of all the pauses before it.
    pub delay: Seconds,
}

/// Stretches in order, each starting in the music where the last ended. There is always one.
#[derive(Clone, Debug)]
pub(super) struct Pauses(Vec<Stretch>);

impl Pauses {
    pub fn none() -> Self {
        Self(vec![Stretch {
            from: Seconds(f64::NEG_INFINITY),
            until: Seconds(f64::INFINITY),
            delay: Seconds(0.0),
        }])
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.0
    }

    /// Returns whether the music has stopped, or will, with no time set for it to go on.
    pub fn is_paused(&self) -> bool {
        self.last().until.0.is_finite()
    }

    pub fn pause(&mut self, running: Seconds) {
        let last = self.0.len() - 1;
        let last = &mut self.0[last];
        last.until = Seconds((running.0 - last.delay.0).max(last.from.0));
    }

    pub fn resume(&mut self, running: Seconds) {
        self.0.push(self.resumed(running));
    }

    pub fn music_at(&self, running: Seconds) -> Seconds {
        let stretch = self.0[self.index_at(running)];
        Seconds((running.0 - stretch.delay.0).min(stretch.until.0))
    }

    /// Returns when `music` is heard. Beyond a pause with no end yet, it supposes that the end is at `resumed`.
    pub fn running_at(&self, music: Seconds, resumed: Seconds) -> Seconds {
        let stretch = self.0.iter().copied().find(|stretch| music < stretch.until);
        let stretch =
            stretch.unwrap_or_else(|| if self.is_paused() { self.resumed(resumed) } else { self.last() });
        Seconds(music.0 + stretch.delay.0)
    }

    /// Forgets the stretches that another had followed by `running`.
    pub fn forget_before(&mut self, running: Seconds) {
        self.0.drain(..self.index_at(running));
    }

    /// Returns the last stretch that has begun by `running`, or else the first.
    fn index_at(&self, running: Seconds) -> usize {
        self.0.partition_point(|stretch| stretch.from.0 + stretch.delay.0 <= running.0).saturating_sub(1)
    }

    fn resumed(&self, running: Seconds) -> Stretch {
        let last = self.last();
        let delay = Seconds((running.0 - last.until.0).max(last.delay.0));
        Stretch { from: last.until, until: Seconds(f64::INFINITY), delay }
    }

    fn last(&self) -> Stretch {
        self.0[self.0.len() - 1]
    }
}
