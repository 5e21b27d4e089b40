//! A render target has a texture of its own, which is copied into the atlas whenever it is drawn on.
//! So it mixes with any frame in one call, and can even be drawn on itself.

use glam::UVec2;

use super::atlas::{Placement, Room, texels};
use super::device::Gpu;
use super::painter::Painter;
use super::pipelines::Pipelines;
use super::recorder::{Pass, Recorder, Scratch};
use super::view::Area;

pub(super) struct TargetTexture {
    pub picture: Scratch,
    pub painter: Painter,
    /// The version of its entry in the atlas. Another means that the frame has been removed or replaced.
    pub version: u64,
    levels: Vec<Scratch>,
}

impl TargetTexture {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, size: UVec2, version: u64) -> Self {
        Self {
            picture: Scratch::new(gpu, pipelines, size),
            painter: Painter::new(gpu, pipelines),
            version,
            levels: Vec::new(),
        }
    }

    /// Copies the picture to its place in the atlas, with its mipmaps if it has a place for them.
    pub fn copy_to_atlas(&mut self, recorder: &mut Recorder, placement: Placement) {
        let size = self.picture.size();
        copy(recorder, &self.picture, placement.picture, UVec2::ZERO);
        if placement.levels.is_none() {
            return;
        }
        for nth in 0..texels::level_count(size) as usize {
            let (start, size) = texels::level(size, nth as u32 + 1);
            if self.levels.len() == nth {
                self.levels.push(Scratch::new(recorder.gpu, recorder.pipelines, size));
            }
            let finer = nth.checked_sub(1).map_or(&self.picture, |finer| &self.levels[finer]);
            recorder.blit(finer, "copy", None, Pass::anew(&self.levels[nth].view));
            copy(recorder, &self.levels[nth], placement.levels, start);
        }
    }
}

fn copy(recorder: &mut Recorder, source: &Scratch, room: Option<Room>, start: UVec2) {
    if let Some((room, page)) = room.and_then(|room| Some((room, recorder.atlas.page(room.page)?))) {
        let area = Area { corner: room.corner + start, size: texels::bordered(source.size()) };
        recorder.copy_with_border(source, Pass { area, ..Pass::over(&page) });
    }
}
