//! Times frames on the GPU with timestamp queries, one frame at a time and without waiting for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wgpu::BufferUsages;

use super::device::Gpu;

const BYTES: u64 = size_of::<[u64; 2]>() as u64;

pub(super) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
    is_awaiting: bool,
    has_arrived: Arc<AtomicBool>,
}

impl GpuTimer {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("frame time"),
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: gpu.buffer("timestamps", BYTES, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readback: gpu.buffer(
                "timestamp readback",
                BYTES,
                BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            ),
            is_awaiting: false,
            has_arrived: Arc::default(),
        })
    }

    /// Returns the time of the frame last measured, once it has come back.
    pub fn collect(&mut self, gpu: &Gpu) -> Option<Duration> {
        if !self.has_arrived.swap(false, Ordering::Acquire) {
            return None;
        }
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&self.readback.get_mapped_range(..).ok()?);
        self.readback.unmap();
        self.is_awaiting = false;
        let nanoseconds = end.checked_sub(start)? as f64 * f64::from(gpu.queue.get_timestamp_period());
        Some(Duration::from_nanos(nanoseconds as u64))
    }

    /// Marks the start of a frame, if it is to be measured, and returns what its last pass should write.
    pub fn start(&self, encoder: &mut wgpu::CommandEncoder) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        if self.is_awaiting {
            return None;
        }
        let query_set = &self.queries;
        // A pass of its own, since a frame may open with a copy.
        let start = wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: None,
        };
        encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes: Some(start) });
        Some(wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(1),
        })
    }

    /// Requests the timestamps, after the frame's last pass.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if std::mem::replace(&mut self.is_awaiting, true) {
            return;
        }
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, BYTES);
        let has_arrived = self.has_arrived.clone();
        encoder.map_buffer_on_submit(&self.readback, wgpu::MapMode::Read, .., move |mapped| {
            has_arrived.store(mapped.is_ok(), Ordering::Release);
        });
    }
}
