//! Applies effects to a scene, which is drawn on a texture for them to read.

use glam::UVec2;

use super::recorder::{Pass, Recorder, Scratch};
use super::upload::Buffer;
use super::view::Viewport;
use crate::draw::{Blend, Effect};

/// A glow is halved until it is about this many rows high, so it looks as wide at any resolution.
const COARSEST_ROWS: u32 = 32;

/// Where an effect's uniforms are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offsets {
    pub view: u32,
    pub values: u32,
}

/// The textures are made when an effect first needs them.
#[derive(Default)]
pub(super) struct Effects {
    scene: Option<Scratch>,
    spare: Option<Scratch>,
    /// From a quarter of the scene's size down.
    glow: Vec<Option<Scratch>>,
}

impl Effects {
    /// Returns the texture that the scene is on now.
    pub fn scene(&mut self, recorder: &Recorder, size: UVec2) -> Scratch {
        recorder.fit(&mut self.scene, size).clone()
    }

    pub fn apply(
        &mut self,
        recorder: &mut Recorder,
        effect: &Effect,
        buffer: &Buffer,
        offsets: Offsets,
        viewport: &Viewport,
    ) {
        let scene = self.scene(recorder, viewport.size);
        let shade = |recorder: &mut Recorder, to: Pass| {
            let mut pass = recorder.begin(to);
            pass.set_pipeline(recorder.pipelines.effect(&effect.shader.code));
            pass.set_bind_group(0, &buffer.view, &[offsets.view]);
            pass.set_bind_group(1, &scene.source, &[]);
            pass.set_bind_group(2, &buffer.values, &[offsets.values]);
            pass.draw(0..4, 0..1);
            recorder.stats.draw_calls += 1;
        };
        if !effect.is_glow {
            let spare = recorder.fit(&mut self.spare, viewport.size);
            shade(
                recorder,
                Pass {
                    area: viewport.area,
                    background: Some(viewport.canvas.background),
                    ..Pass::over(&spare.view)
                },
            );
            return std::mem::swap(&mut self.scene, &mut self.spare);
        }

        let finest = viewport.area.size / 4;
        self.glow.resize((finest.y / COARSEST_ROWS).max(1).ilog2() as usize + 2, None);
        for (halvings, level) in self.glow.iter_mut().enumerate() {
            recorder.fit(level, (finest >> halvings as u32).max(UVec2::ONE));
        }
        let levels = || self.glow.iter().flatten();
        let Some(finest) = levels().next() else { return };
        shade(recorder, Pass::anew(&finest.view));
        for (finer, coarser) in levels().zip(levels().skip(1)) {
            recorder.blit(finer, "shrink", None, Pass::anew(&coarser.view));
        }
        for (coarser, finer) in levels().rev().zip(levels().rev().skip(1)) {
            recorder.blit(coarser, "spread", Some(Blend::Alpha), Pass::over(&finer.view));
        }
        recorder.blit(
            finest,
            "copy",
            Some(Blend::Screen),
            Pass { area: viewport.area, ..Pass::over(&scene.view) },
        );
    }
}
