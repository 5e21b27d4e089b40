//! What the screen and every render target draw with, and the render targets themselves.

use std::collections::BTreeMap;

use super::FrameStats;
use super::atlas::AtlasTexture;
use super::device::Gpu;
use super::painter::Destination;
use super::pipelines::Pipelines;
use super::recorder::Recorder;
use super::render_target::TargetTexture;
use super::stats::Laps;
use super::view::Viewport;
use crate::Error;
use crate::draw::{Batch, Color, Pictures, RenderTarget};

pub(super) struct Shared {
    /// By the index of their frames.
    targets: BTreeMap<usize, TargetTexture>,
    pub atlas: AtlasTexture,
    /// The atlas's count of moves when the render targets were last put into it.
    moves: u64,
    pub pipelines: Pipelines,
    pub gpu: Gpu,
}

impl Shared {
    pub fn new(gpu: Gpu, pipelines: Pipelines, atlas: AtlasTexture) -> Self {
        Self { targets: BTreeMap::new(), atlas, moves: 0, pipelines, gpu }
    }

    pub fn recorder<'a>(
        &'a mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        stats: &'a mut FrameStats,
    ) -> Recorder<'a> {
        Recorder { gpu: &self.gpu, pipelines: &mut self.pipelines, atlas: &self.atlas, encoder, stats }
    }

    /// Brings the atlas's texture up to `pictures`, and puts back any render target that has moved in it.
    pub fn update_atlas(&mut self, pictures: &Pictures, stats: &mut FrameStats) -> Result<(), Error> {
        let Self { targets, atlas, moves, pipelines, gpu } = self;
        stats.uploaded_bytes += atlas.update(gpu, &pipelines.bindings, pictures)?;
        targets.retain(|&index, target| pictures.entries[index].version == target.version);
        if std::mem::replace(moves, atlas.moves) != atlas.moves && !targets.is_empty() {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let mut recorder = Recorder { gpu, pipelines, atlas, encoder: &mut encoder, stats };
            for (&index, target) in targets {
                target.copy_to_atlas(&mut recorder, atlas.placements[index]);
            }
            gpu.queue.submit([encoder.finish()]);
        }
        Ok(())
    }

    pub fn draw_to(
        &mut self,
        pictures: &Pictures,
        target: RenderTarget,
        background: Option<Color>,
        batches: &[&Batch],
    ) -> Result<FrameStats, Error> {
        let mut stats = FrameStats::default();
        let mut laps = Laps::start();
        for batch in batches {
            batch.text.note_drawn_on_target();
        }
        let index = target.frame().index();
        let Some(picture) = pictures.get(target.frame()).filter(|picture| picture.image.is_none()) else {
            return Err(Error::Picture("this render target is no longer in the atlas".to_owned()));
        };
        // This comes first too, since it refuses a target that is too large and drops one that has been replaced.
        self.update_atlas(pictures, &mut stats)?;
        let viewport =
            Viewport::new(target.canvas().background(background.unwrap_or(Color::CLEAR)), picture.size);
        let new =
            || TargetTexture::new(&self.gpu, &self.pipelines, picture.size, pictures.entries[index].version);
        let texture = self.targets.entry(index).or_insert_with(new);
        texture.painter.follow(batches, &viewport, pictures, &mut self.atlas)?;
        self.update_atlas(pictures, &mut stats)?;

        let Self { targets, atlas, pipelines, gpu, .. } = self;
        let Some(texture) = targets.get_mut(&index) else { return Ok(stats) };
        texture.painter.plan(batches, &viewport, atlas);
        texture.painter.uploader.staging.wait(gpu)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut recorder = Recorder { gpu, pipelines, atlas, encoder: &mut encoder, stats: &mut stats };
        texture.painter.upload(&mut recorder, batches, &viewport)?;
        recorder.stats.upload = laps.next().saturating_sub(recorder.stats.sort);

        let kept = background.is_none().then_some(&texture.picture);
        let to = Destination { view: &texture.picture.view, kept, stage: None, timestamps: None };
        texture.painter.record(&mut recorder, &viewport, to);
        texture.copy_to_atlas(&mut recorder, atlas.placements[index]);
        texture.painter.uploader.staging.recall(gpu.queue.submit([encoder.finish()]));
        atlas.version += 1;
        stats.submit = laps.next();
        gpu.check().map(|()| stats)
    }
}
