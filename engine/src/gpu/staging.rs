//! A ring of mapped buffers that uploads go through. `Queue::write_buffer` would allocate each time.

use super::device::Gpu;
use crate::Error;

/// One frame is filled while the GPU works on the one before.
const FRAMES_IN_FLIGHT: usize = 2;

#[derive(Default)]
pub(super) struct StagingRing {
    slots: [Slot; FRAMES_IN_FLIGHT],
    current: usize,
    is_taken: bool,
}

#[derive(Default)]
struct Slot {
    buffer: Option<wgpu::Buffer>,
    in_use_by: Option<wgpu::SubmissionIndex>,
}

impl StagingRing {
    /// Blocks until the GPU has finished with this frame's buffer.
    pub fn wait(&mut self, gpu: &Gpu) -> Result<(), Error> {
        self.slots[self.current].in_use_by.take().map_or(Ok(()), |submission| gpu.wait(Some(submission)))
    }

    /// Returns this frame's buffer, mapped, and of at least `bytes`. The caller unmaps it.
    pub fn buffer(&mut self, gpu: &Gpu, bytes: u64) -> &wgpu::Buffer {
        self.is_taken = true;
        let buffer = &mut self.slots[self.current].buffer;
        buffer.take_if(|buffer| buffer.size() < bytes);
        let usage = wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC;
        buffer.get_or_insert_with(|| gpu.buffer("staging", bytes, usage))
    }

    /// Asks for this frame's buffer back once `submission` has read it, and moves on to the next.
    pub fn recall(&mut self, submission: Option<wgpu::SubmissionIndex>) {
        let slot = &mut self.slots[self.current];
        if std::mem::take(&mut self.is_taken)
            && let Some(buffer) = &slot.buffer
        {
            // A failure shows when the buffer is next written.
            buffer.map_async(wgpu::MapMode::Write, .., |_| {});
        }
        slot.in_use_by = submission;
        self.current = (self.current + 1) % FRAMES_IN_FLIGHT;
    }
}
