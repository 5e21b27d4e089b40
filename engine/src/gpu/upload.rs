//! Keeps every batch of a frame in one storage buffer, and sends only those that changed.
//!
//! The buffer is an array of 16-byte words: a header for each batch, then a slot for each. A slot
//! holds the batch's instances and, straight after them, its sorted indices or its depths.

use std::time::Instant;

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{UVec2, vec2};

use super::FrameStats;
use super::device::Gpu;
use super::staging::StagingRing;
use crate::Error;
use crate::draw::{Batch, Canvas, Instance, Order, Sorter};

const WORD: u64 = 16;
const INSTANCE: u64 = size_of::<Instance>() as u64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    to_clip_offset: [f32; 2],
    to_clip_scale: [f32; 2],
    instances_word: u32,
    /// 0 for a batch that has neither indices nor depths.
    extras_word: u32,
    screen_pixels_per_unit: f32,
    padding: u32,
}

struct Slot {
    offset: u64,
    capacity: u64,
    holds: Option<(u64, usize)>,
}

struct Words {
    buffer: wgpu::Buffer,
    binding: wgpu::BindGroup,
}

/// The canvas, and its size in the target's pixels.
pub(super) struct Viewport<'a> {
    pub canvas: &'a Canvas,
    pub size: UVec2,
}

pub(super) struct Uploader {
    pub staging: StagingRing,
    layout: wgpu::BindGroupLayout,
    max_bytes: u64,
    words: Words,
    slots: Vec<Slot>,
    sorter: Sorter,
}

impl Uploader {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let limits = gpu.device.limits();
        Self {
            staging: StagingRing::default(),
            layout: layout.clone(),
            max_bytes: limits
                .max_buffer_size
                .min(limits.max_storage_buffer_binding_size)
                .min(u32::MAX.into())
                / WORD
                * WORD,
            words: Words::new(gpu, layout, 4096),
            slots: Vec::new(),
            sorter: Sorter::default(),
        }
    }

    /// Returns how many y-sorted sprites fit, leaving room for the headers and padding of many batches.
    pub fn max_sprites(&self) -> usize {
        (self.max_bytes.saturating_sub(4096) / (INSTANCE + size_of::<u32>() as u64)) as usize
    }

    pub fn binding(&self) -> &wgpu::BindGroup {
        &self.words.binding
    }

    /// Gives every batch a slot that it fits, growing the buffer if need be.
    pub fn make_room(&mut self, gpu: &Gpu, batches: &[&Batch]) -> Result<(), Error> {
        let fits = |(slot, batch): (&Slot, &&Batch)| bytes_of(batch) <= slot.capacity;
        if batches.len() <= self.slots.len() && self.slots.iter().zip(batches).all(fits) {
            return Ok(());
        }
        let headers = header_bytes(batches.len());
        let needed = headers + batches.iter().map(|batch| bytes_of(batch)).sum::<u64>();
        if needed > self.max_bytes {
            let asked = batches.iter().map(|batch| batch.len() as u64).sum();
            return Err(Error::TooMany { what: "sprites", asked, limit: self.max_sprites() as u64 });
        }
        // No slot shrinks, or two batches that swell in turn would each keep evicting the other.
        let mut spare = self.max_bytes - needed;
        let mut offset = headers;
        self.slots.resize_with(batches.len(), || Slot { offset: 0, capacity: 0, holds: None });
        for (slot, batch) in self.slots.iter_mut().zip(batches) {
            let bytes = bytes_of(batch);
            let wanted = if bytes <= slot.capacity { slot.capacity } else { with_headroom(bytes) };
            let headroom = (wanted - bytes).min(spare);
            spare -= headroom;
            *slot = Slot { offset, capacity: bytes + headroom, holds: None };
            offset += slot.capacity;
        }
        if offset > self.words.buffer.size() {
            self.words = Words::new(gpu, &self.layout, offset);
        }
        gpu.check()
    }

    /// Writes the headers and the changed batches to one staging buffer, and records its copying.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        batches: &[&Batch],
        viewport: &Viewport,
        stats: &mut FrameStats,
    ) -> Result<(), Error> {
        let is_stale =
            |slot: &Slot, batch: &Batch| !batch.is_empty() && slot.holds != Some(batch.contents_id());
        let headers = header_bytes(batches.len());
        let stale = self.slots.iter().zip(batches).filter(|(slot, batch)| is_stale(slot, batch));
        let bytes = headers + stale.map(|(_, batch)| bytes_of(batch)).sum::<u64>();
        stats.uploaded_bytes += bytes;

        let staging = self.staging.buffer(gpu, bytes, with_headroom(bytes).min(self.max_bytes));
        let mut mapped =
            staging.get_mapped_range_mut(..bytes).map_err(|error| Error::Gpu(error.to_string()))?;
        let mut write =
            |at: u64, data: &[u8]| mapped.slice(at as usize..at as usize + data.len()).copy_from_slice(data);
        encoder.copy_buffer_to_buffer(staging, 0, &self.words.buffer, 0, headers);

        let mut cursor = headers;
        for (index, (slot, batch)) in self.slots.iter_mut().zip(batches).enumerate() {
            write(
                (index * size_of::<Header>()) as u64,
                bytemuck::bytes_of(&Header::new(batch, slot, viewport)),
            );
            if !is_stale(slot, batch) {
                continue;
            }
            write(cursor, cast_slice(batch.instances()));
            let sorting = Instant::now();
            let extras: &[u8] = match batch.order() {
                Order::AsPushed => &[],
                Order::ByY => cast_slice(self.sorter.sort(batch)),
                Order::CutOut => cast_slice(batch.depths()),
            };
            stats.sort += sorting.elapsed();
            write(cursor + batch.len() as u64 * INSTANCE, extras);
            encoder.copy_buffer_to_buffer(staging, cursor, &self.words.buffer, slot.offset, bytes_of(batch));
            cursor += bytes_of(batch);
            slot.holds = Some(batch.contents_id());
        }
        drop(mapped);
        staging.unmap();
        Ok(())
    }
}

impl Words {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, bytes: u64) -> Self {
        let buffer = gpu.buffer("batches", bytes, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST);
        let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("batches"),
            layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }],
        });
        Self { buffer, binding }
    }
}

impl Header {
    fn new(batch: &Batch, slot: &Slot, viewport: &Viewport) -> Self {
        let camera = batch.camera();
        let canvas = viewport.canvas.size.as_vec2();
        let scale = vec2(2.0, -2.0) * camera.zoom / canvas;
        let instances_word = (slot.offset / WORD) as u32;
        Self {
            to_clip_offset: ((batch.origin() - camera.position) * scale + vec2(-1.0, 1.0)).into(),
            to_clip_scale: scale.into(),
            instances_word,
            extras_word: if batch.order() == Order::AsPushed {
                0
            } else {
                instances_word + batch.len() as u32
            },
            screen_pixels_per_unit: camera.zoom * viewport.size.x as f32 / canvas.x,
            padding: 0,
        }
    }
}

fn header_bytes(batches: usize) -> u64 {
    (batches.max(1) * size_of::<Header>()) as u64
}

fn bytes_of(batch: &Batch) -> u64 {
    let extra = match batch.order() {
        Order::AsPushed => 0,
        Order::ByY => size_of::<u32>(),
        Order::CutOut => size_of::<u16>(),
    };
    (batch.len() as u64 * (INSTANCE + extra as u64)).next_multiple_of(WORD)
}

/// Adds an eighth to `bytes`, so that a growing batch seldom moves.
fn with_headroom(bytes: u64) -> u64 {
    (bytes + bytes / 8).next_multiple_of(16 << 10)
}
