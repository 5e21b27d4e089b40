//! What the GPU holds of one batch, and whether that is still enough.

use std::time::Instant;

use wgpu::WriteOnly;

use super::FrameStats;
use super::atlas::AtlasTexture;
use super::variant::SHRUNK_BELOW;
use crate::draw::instance::{Instances, Spot};
use crate::draw::shares::for_each_share;
use crate::draw::sort::index_in;
use crate::draw::{Batch, Order, Rect, Sorter, Summary, fresh_stamp};

/// A batch of up to this many is compared with its last contents, since a menu is refilled with the same in every frame.
const COMPARED_UP_TO: usize = 16_384;
/// A batch of this many sends only what is near the view, if that is under half of it.
const CULLED_FROM: usize = 2048;

/// Memory that the slots use in turn.
#[derive(Default)]
pub(super) struct Workspace {
    sorter: Sorter,
    picked: Instances,
}

pub(super) struct Slot {
    pub offset: u64,
    pub capacity: u64,
    pub summary: Summary,
    /// Changes whenever what should be in the buffer does.
    pub version: u64,
    pub is_stale: bool,
    /// How many instances are in the buffer.
    pub count: u32,
    contents: Option<(u64, usize)>,
    copy: (Order, Instances),
    /// The part of the world whose sprites are in the buffer, if not all are.
    within: Option<Rect>,
    /// The density down to which its frames have asked for mipmaps.
    levels_down_to: f32,
}

impl Default for Slot {
    fn default() -> Self {
        Self {
            offset: 0,
            capacity: 0,
            summary: Summary::EMPTY,
            version: 0,
            is_stale: false,
            count: 0,
            contents: None,
            copy: (Order::AsPushed, Instances::default()),
            within: None,
            levels_down_to: f32::INFINITY,
        }
    }
}

impl Slot {
    /// Notes what `batch` holds now. `view` is the world in view, and no frame reaches past `frame_reach` from its anchor.
    pub fn follow(&mut self, batch: &Batch, view: Rect, frame_reach: f32) {
        let former = self.contents.replace(batch.contents_id());
        let is_new = former != self.contents && !self.is_refilled_alike(batch, former);
        if is_new {
            self.summary = Summary::of(&batch.instances);
            self.levels_down_to = f32::INFINITY;
        }
        let needed = view.grown(self.summary.reach(frame_reach));
        // A batch that is kept gets a margin, so that its camera can move a while.
        let wanted = if is_new { needed } else { needed.grown(view.size().max_element() / 4.0) };
        let held = self.within.map_or(1.0, |within| self.share_in(within));
        let wanted = (batch.len() >= CULLED_FROM && self.share_in(wanted) < 0.5).then_some(wanted);
        let holds_too_little = self.within.is_some_and(|within| !within.encloses(needed));
        let holds_too_much = wanted.is_some_and(|wanted| self.share_in(wanted) < held / 3.0);
        if is_new || holds_too_little || holds_too_much {
            self.within = wanted;
            self.version = fresh_stamp();
            self.is_stale = true;
        }
    }

    /// Asks for the mipmaps of each frame that is drawn small, at `density` pixels to one of the world.
    pub fn want_levels(&mut self, instances: &Instances, density: f32, atlas: &mut AtlasTexture) {
        if density >= self.levels_down_to || self.summary.least_scale * density >= SHRUNK_BELOW {
            return;
        }
        // Going a little further spares the search in each frame of a zoom.
        self.levels_down_to = density * 0.8;
        for (index, spot) in instances.spots.iter().enumerate() {
            if instances.shape(index).scale().max_element() * self.levels_down_to < SHRUNK_BELOW {
                atlas.want_levels(spot.frame().index());
            }
        }
    }

    /// Writes the instances in drawing order, and returns how many bytes they took.
    pub fn write(
        &mut self,
        batch: &Batch,
        workspace: &mut Workspace,
        mut out: WriteOnly<[u8]>,
        stats: &mut FrameStats,
    ) -> u64 {
        let mut instances = &batch.instances;
        if let Some(within) = self.within {
            workspace.picked.pick(instances, within);
            instances = &workspace.picked;
        }
        let (count, stride) = (instances.len(), batch.instances.stride());
        let began = Instant::now();
        let order = (batch.order != Order::AsPushed).then(|| workspace.sorter.order(instances));
        stats.sort += began.elapsed();
        let length = instances.share_length();
        let shares = (0..count).step_by(length).map(|first| first..count.min(first + length));
        let shares = shares.filter_map(|share| Some((out.split_off(..share.len() * stride)?, share)));
        for_each_share(shares, |(out, share)| match order {
            Some(order) => gather(instances, order[share].iter().map(index_in), stride, out),
            None => gather(instances, share, stride, out),
        });
        self.is_stale = false;
        self.count = count as u32;
        (count * stride) as u64
    }

    fn is_refilled_alike(&mut self, batch: &Batch, former: Option<(u64, usize)>) -> bool {
        if batch.len() > COMPARED_UP_TO {
            return false;
        }
        let (order, copy) = &mut self.copy;
        if former.is_some_and(|(_, len)| len == batch.len())
            && *order == batch.order
            && copy.is_same(&batch.instances)
        {
            return true;
        }
        *order = batch.order;
        copy.copy_from(&batch.instances);
        false
    }

    /// Returns the share of the batch's bounds that is in `part`.
    fn share_in(&self, part: Rect) -> f32 {
        let bounds = self.summary.bounds.grown(1.0);
        let shared = (bounds.max.min(part.max) - bounds.min.max(part.min)).max(glam::Vec2::ZERO);
        (shared / bounds.size()).element_product()
    }
}

#[inline]
fn gather(instances: &Instances, indices: impl Iterator<Item = usize>, stride: usize, out: WriteOnly<[u8]>) {
    let spots: &[[u8; 16]] = bytemuck::cast_slice(&instances.spots);
    if stride == size_of::<Spot>() {
        for (place, index) in out.into_chunks().0.into_iter().zip(indices) {
            place.write(spots[index]);
        }
    } else {
        for (place, index) in out.into_chunks::<32>().0.into_iter().zip(indices) {
            place.write(bytemuck::cast([spots[index], bytemuck::cast(instances.shape(index))]));
        }
    }
}
