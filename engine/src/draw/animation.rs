use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use super::{Frame, Strip};
use crate::Error;

/// Frames with a length each. It holds no state: ask it for the frame at a time. Clones share their frames.
///
/// ```
/// # use hecatia_engine::draw::*;
/// # use std::time::Duration;
/// # let strip = Strip::from(Frame::PIXEL);
/// let blink = Animation::from_strip(strip, Duration::from_millis(100)).times(3);
/// let frame = blink.frame_at(Duration::from_millis(250));
/// assert!(blink.is_over_at(Duration::from_millis(300)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// Each frame of one cycle, with the time at which it ends. There is at least one.
    steps: Arc<[(Frame, Duration)]>,
    /// How many steps are shown, going round the cycle, before the last of them is held.
    limit: Option<u64>,
}

impl Animation {
    /// Loops through `frames`, each shown for its own time. There must be at least one.
    pub fn new(frames: impl IntoIterator<Item = (Frame, Duration)>) -> Result<Self, Error> {
        let animation = Self::looping(frames);
        if animation.steps.is_empty() {
            return Err(Error::Picture("an animation needs a frame".to_owned()));
        }
        Ok(animation)
    }

    /// Loops through `strip`, showing each frame for `each`.
    pub fn from_strip(strip: Strip, each: Duration) -> Self {
        Self::looping((0..strip.count()).map(|index| (strip.frame(index), each)))
    }

    fn looping(frames: impl IntoIterator<Item = (Frame, Duration)>) -> Self {
        let steps = frames.into_iter().scan(Duration::ZERO, |end, (frame, length)| {
            *end = end.saturating_add(length);
            Some((frame, *end))
        });
        Self { steps: steps.collect(), limit: None }
    }

    /// Plays it `count` times and then holds the last frame. As in Aseprite, 0 is for ever.
    pub fn times(self, count: u32) -> Self {
        let limit = NonZeroU32::new(count).map(|count| u64::from(count.get()) * self.steps.len() as u64);
        Self { limit, ..self }
    }

    /// Stops after `count` frames have been shown, which can be partway through a cycle.
    pub(super) fn stop_after(self, count: u64) -> Self {
        Self { limit: Some(count.max(1)), ..self }
    }

    /// Returns the frame that is shown `time` after the start.
    #[inline]
    pub fn frame_at(&self, time: Duration) -> Frame {
        self.steps[self.index_at(time)].0
    }

    /// Returns which of the cycle's [`frames`](Self::frames) is shown at `time`: for a footstep, or a blow that lands.
    pub fn index_at(&self, time: Duration) -> usize {
        if let Some(limit) = self.limit.filter(|_| self.is_over_at(time)) {
            return ((limit - 1) % self.steps.len() as u64) as usize;
        }
        let Some(within) = time.as_nanos().checked_rem(self.cycle().as_nanos()) else { return 0 };
        self.steps.partition_point(|(_, end)| end.as_nanos() <= within)
    }

    /// Returns the frames of one cycle, in the order that they are shown.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame> {
        self.steps.iter().map(|step| step.0)
    }

    /// Returns how long one cycle takes. A ping-pong's cycle is there and back.
    pub fn cycle(&self) -> Duration {
        self.steps[self.steps.len() - 1].1
    }

    /// Returns how long it plays, with its repeats; none if it loops for ever.
    pub fn length(&self) -> Option<Duration> {
        let (last, count) = (self.limit? - 1, self.steps.len() as u64);
        let cycles = self.cycle().saturating_mul(u32::try_from(last / count).unwrap_or(u32::MAX));
        Some(cycles.saturating_add(self.steps[(last % count) as usize].1))
    }

    /// Returns whether it has played to its end by `time`.
    pub fn is_over_at(&self, time: Duration) -> bool {
        self.length().is_some_and(|length| time >= length)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn it_shows_what_a_list_of_every_millisecond_shows(
            lengths in prop::collection::vec(0..6u64, 1..6).prop_filter("it takes time", |all| all.iter().any(|&ms| ms > 0)),
            times in 0..4u32,
        ) {
            let frames = lengths.iter().map(|&ms| (Frame::PIXEL, Duration::from_millis(ms)));
            let animation = Animation::new(frames).unwrap().times(times);
            let cycle: Vec<_> = lengths.iter().enumerate().flat_map(|(index, &ms)| vec![index; ms as usize]).collect();
            for ms in 0..cycle.len() * 5 {
                let is_over = times > 0 && ms >= cycle.len() * times as usize;
                let expected = if is_over { lengths.len() - 1 } else { cycle[ms % cycle.len()] };
                let time = Duration::from_millis(ms as u64);
                prop_assert_eq!((animation.index_at(time), animation.is_over_at(time)), (expected, is_over));
            }
        }
    }

    #[test]
    fn no_frames_are_refused_and_no_time_is_a_still() {
        assert!(Animation::new([]).is_err());
        assert_eq!(Animation::from_strip(Frame::PIXEL.into(), Duration::ZERO).index_at(Duration::MAX), 0);
    }
}
