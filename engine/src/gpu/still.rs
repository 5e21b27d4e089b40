//! Keeps the picture of the first batches for as long as they stay the same, as a room's ground does.

use super::recorder::Scratch;

/// Fewer instances than this are drawn about as fast as their picture is copied.
const MIN_INSTANCES: u32 = 128;
/// A picture that is still good takes in more calls only when they have stood for this many frames.
const FRAMES_TO_JOIN: u32 = 30;

#[derive(Default)]
pub(super) struct StillPicture {
    pub picture: Option<Scratch>,
    /// For each of the first calls, the frames since it or an earlier one changed.
    ages: Vec<u32>,
    /// How many calls the picture holds.
    calls: usize,
}

/// What a frame should do with the picture.
pub(super) struct Plan {
    /// How many of the first calls it stands for.
    pub calls: usize,
    /// Whether they must first be drawn on it.
    pub is_new: bool,
}

impl StillPicture {
    /// `unchanged` has the number of instances in each of the first calls that are as they were in the last frame.
    pub fn plan(&mut self, unchanged: impl Iterator<Item = u32> + Clone) -> Plan {
        self.ages.resize(unchanged.clone().count(), 0);
        for age in &mut self.ages {
            *age = age.saturating_add(1);
        }
        if self.calls > self.ages.len() {
            self.calls = 0;
        }
        let min_age = if self.calls == 0 { 1 } else { FRAMES_TO_JOIN };
        let calls = self.ages.partition_point(|&age| age >= min_age);
        let is_new = calls > self.calls && unchanged.take(calls).sum::<u32>() >= MIN_INSTANCES;
        if is_new {
            self.calls = calls;
        }
        Plan { calls: self.calls, is_new }
    }
}
