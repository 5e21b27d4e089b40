//! Keeps a frame's uniforms and batches in one buffer, and sends only the parts that changed.
//!
//! The staging buffers have the same layout, so neighbouring parts go in one copy.

use std::ops::Range;

use wgpu::BufferUsages;

use super::FrameStats;
use super::bindings::Bindings;
use super::device::Gpu;
use super::slot::{Slot, Workspace};
use super::staging::StagingRing;
use super::view::View;
use crate::Error;
use crate::draw::Batch;
use crate::draw::instance::stride_of;
use crate::draw::shader::MAX_FLOATS;

const VALUES_BYTES: usize = MAX_FLOATS * 4;
/// Copying a gap of this many bytes costs less than another command.
const MAX_GAP: u64 = 8192;
/// Left for the uniforms and padding of many batches.
const RESERVED_BYTES: u64 = 1 << 20;

/// A frame's uniforms, each at an offset that can be bound.
#[derive(Default)]
pub(super) struct Uniforms {
    bytes: Vec<u8>,
    sent: Vec<u8>,
    alignment: usize,
    capacity: u64,
}

pub(super) struct Buffer {
    pub whole: wgpu::Buffer,
    pub view: wgpu::BindGroup,
    pub values: wgpu::BindGroup,
}

pub(super) struct Uploader {
    pub staging: StagingRing,
    pub uniforms: Uniforms,
    pub slots: Vec<Slot>,
    pub buffer: Buffer,
    max_bytes: u64,
    workspace: Workspace,
}

impl Uniforms {
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// Returns the offset that `value` is at.
    pub fn push(&mut self, value: &[u8]) -> u32 {
        let offset = self.bytes.len().next_multiple_of(self.alignment);
        self.bytes.resize(offset, 0);
        self.bytes.extend_from_slice(value);
        offset as u32
    }
}

impl Uploader {
    pub fn new(gpu: &Gpu, bindings: &Bindings) -> Self {
        let limits = gpu.device.limits();
        let alignment = limits.min_uniform_buffer_offset_alignment as usize;
        Self {
            staging: StagingRing::default(),
            uniforms: Uniforms { alignment, ..Default::default() },
            slots: Vec::new(),
            buffer: Buffer::new(gpu, bindings, 4096),
            max_bytes: limits.max_buffer_size.min(i32::MAX as u64) / 256 * 256,
            workspace: Workspace::default(),
        }
    }

    /// Returns how many sprites fit, even if all are scaled.
    pub fn max_sprites(&self) -> usize {
        (self.max_bytes.saturating_sub(RESERVED_BYTES) / stride_of(true) as u64) as usize
    }

    /// Gives the uniforms and every batch a place that they fit, growing the buffer if need be.
    pub fn make_room(&mut self, gpu: &Gpu, bindings: &Bindings, batches: &[&Batch]) -> Result<(), Error> {
        let uniform_bytes = (self.uniforms.bytes.len() + VALUES_BYTES) as u64;
        let fits = |(slot, batch): (&Slot, &&Batch)| bytes_of(batch) <= slot.capacity;
        if uniform_bytes <= self.uniforms.capacity && self.slots.iter().zip(batches).all(fits) {
            return Ok(());
        }
        self.slots.truncate(batches.len());
        self.uniforms.capacity = self.uniforms.capacity.max(with_headroom(uniform_bytes));
        self.uniforms.sent.clear();
        let needed = self.uniforms.capacity + batches.iter().map(|batch| bytes_of(batch)).sum::<u64>();
        Error::unless_within("bytes of batches", needed, self.max_bytes)?;
        // No slot shrinks, or two batches that swell in turn would each keep evicting the other.
        let mut spare = self.max_bytes - needed;
        let mut offset = self.uniforms.capacity;
        for (slot, batch) in self.slots.iter_mut().zip(batches) {
            let bytes = bytes_of(batch);
            let wanted = if bytes <= slot.capacity { slot.capacity } else { with_headroom(bytes) };
            let headroom = (wanted - bytes).min(spare);
            spare -= headroom;
            slot.is_stale |= slot.offset != offset;
            slot.offset = offset;
            slot.capacity = bytes + headroom;
            offset += slot.capacity;
        }
        if offset > self.buffer.whole.size() {
            self.buffer = Buffer::new(gpu, bindings, with_headroom(offset).min(self.max_bytes));
            for slot in &mut self.slots {
                slot.is_stale = true;
            }
        }
        gpu.check()
    }

    /// Writes what has changed to a staging buffer, and records its copying.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        batches: &[&Batch],
        stats: &mut FrameStats,
    ) -> Result<(), Error> {
        let Uniforms { bytes: uniforms, sent, .. } = &mut self.uniforms;
        if uniforms == sent
            && !self.slots.iter().zip(batches).any(|(slot, _)| slot.is_stale && slot.capacity > 0)
        {
            return Ok(());
        }
        let whole = &self.buffer.whole;
        let staging = self.staging.buffer(gpu, whole.size());
        let mut mapped = staging.get_mapped_range_mut(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let mut copy = |run: Range<u64>| {
            if !run.is_empty() {
                encoder.copy_buffer_to_buffer(staging, run.start, whole, run.start, run.end - run.start);
            }
        };
        // The bytes that are yet to be copied. A gap in them is the unused end of a part.
        let mut run = 0..0;
        if uniforms != sent {
            mapped.slice(..uniforms.len()).copy_from_slice(uniforms);
            sent.clone_from(uniforms);
            run.end = uniforms.len() as u64;
            stats.uploaded_bytes += run.end;
        }
        // An empty batch may never have been given a place.
        for (slot, batch) in self.slots.iter_mut().zip(batches).filter(|(slot, _)| slot.capacity > 0) {
            if run.is_empty() || !slot.is_stale || slot.offset - run.end > MAX_GAP {
                copy(std::mem::replace(&mut run, slot.offset..slot.offset));
            }
            if slot.is_stale {
                let place = mapped.slice(slot.offset as usize..(slot.offset + slot.capacity) as usize);
                let bytes = slot.write(batch, &mut self.workspace, place, stats);
                stats.uploaded_bytes += bytes;
                run.end = slot.offset + bytes;
            }
        }
        copy(run);
        drop(mapped);
        staging.unmap();
        Ok(())
    }
}

impl Buffer {
    fn new(gpu: &Gpu, bindings: &Bindings, bytes: u64) -> Self {
        let whole = gpu.buffer(
            "batches",
            bytes,
            BufferUsages::UNIFORM | BufferUsages::VERTEX | BufferUsages::COPY_DST,
        );
        Self {
            view: bindings.bind_window(&bindings.view, &whole, size_of::<View>()),
            values: bindings.bind_window(&bindings.values, &whole, VALUES_BYTES),
            whole,
        }
    }
}

fn bytes_of(batch: &Batch) -> u64 {
    (batch.len() * batch.instances.stride()) as u64
}

/// Adds an eighth and a little to `bytes`, so that a growing batch seldom moves.
fn with_headroom(bytes: u64) -> u64 {
    (bytes + bytes / 8 + 1024).next_multiple_of(256)
}
