//! Draws batches on one target, frame after frame, and knows what has changed since the last.

use wgpu::{FilterMode, TextureUsages};

use super::atlas::AtlasTexture;
use super::device::Gpu;
use super::effects::{Effects, Offsets};
use super::pipelines::Pipelines;
use super::recorder::{Pass, Recorder, Scratch};
use super::slot::Slot;
use super::stage::StagePass;
use super::still::StillPicture;
use super::upload::Uploader;
use super::variant::Variant;
use super::view::{Area, View, Viewport};
use crate::Error;
use crate::draw::instance::stride_of;
use crate::draw::{Batch, Effect, Material, Pictures};

/// One thing that a frame does. Two that are equal give the same pixels.
#[derive(Clone, Debug, PartialEq)]
enum Step {
    Draw(Call),
    Apply(Effect),
}

#[derive(Clone, Debug, PartialEq)]
struct Call {
    slot: usize,
    version: u64,
    variant: Variant,
    filter: FilterMode,
    view: View,
    clip: Area,
    material: Option<Material>,
}

/// A frame as it is planned or was drawn.
#[derive(Default, PartialEq)]
struct Plan {
    /// With the atlas's version.
    setting: Option<(Viewport, u64)>,
    steps: Vec<Step>,
}

/// What a frame is drawn on.
pub(super) struct Destination<'a> {
    pub view: &'a wgpu::TextureView,
    /// The same texture, if the frame goes over what is on it.
    pub kept: Option<&'a Scratch>,
    pub stage: Option<&'a StagePass>,
    /// For the last pass.
    pub timestamps: Option<wgpu::RenderPassTimestampWrites<'a>>,
}

pub(super) struct Painter {
    pub uploader: Uploader,
    planned: Plan,
    drawn: Plan,
    /// For each planned step.
    offsets: Vec<Offsets>,
    still: StillPicture,
    effects: Effects,
}

impl Painter {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        Self {
            uploader: Uploader::new(gpu, &pipelines.bindings),
            planned: Plan::default(),
            drawn: Plan::default(),
            offsets: Vec::new(),
            still: StillPicture::default(),
            effects: Effects::default(),
        }
    }

    /// Notes what is in the batches, and asks `atlas` for the mipmaps that they need.
    pub fn follow(
        &mut self,
        batches: &[&Batch],
        viewport: &Viewport,
        pictures: &Pictures,
        atlas: &mut AtlasTexture,
    ) -> Result<(), Error> {
        let sprites = batches.iter().map(|batch| batch.len() as u64).sum();
        Error::unless_within("sprites", sprites, self.uploader.max_sprites() as u64)?;
        let slots = &mut self.uploader.slots;
        if slots.len() < batches.len() {
            slots.resize_with(batches.len(), Slot::default);
        }
        for (slot, batch) in slots.iter_mut().zip(batches) {
            slot.follow(batch, batch.camera().view(&viewport.canvas), pictures.reach);
            slot.want_levels(
                &batch.instances,
                viewport.density(batch.camera().zoom).abs().min_element(),
                atlas,
            );
        }
        Ok(())
    }

    /// Plans the frame, and returns whether it differs from the last that was recorded.
    pub fn plan(&mut self, batches: &[&Batch], viewport: &Viewport, atlas: &AtlasTexture) -> bool {
        self.planned.setting = Some((*viewport, atlas.version));
        let steps = &mut self.planned.steps;
        steps.clear();
        for (index, (batch, slot)) in batches.iter().zip(&self.uploader.slots).enumerate() {
            let clip = viewport.clipped(batch.clip);
            if !batch.is_empty() && clip.size.min_element() > 0 {
                let (variant, filter) =
                    Variant::of(batch, &slot.summary, viewport.density(batch.camera().zoom).abs());
                let view = viewport.view(batch.camera(), atlas.side());
                let material = batch.material.clone();
                steps.push(Step::Draw(Call {
                    slot: index,
                    version: slot.version,
                    variant,
                    filter,
                    view,
                    clip,
                    material,
                }));
            }
            steps.extend(batch.effects.iter().cloned().map(Step::Apply));
        }
        self.planned != self.drawn
    }

    /// Sends what the planned frame needs.
    pub fn upload(
        &mut self,
        recorder: &mut Recorder,
        batches: &[&Batch],
        viewport: &Viewport,
    ) -> Result<(), Error> {
        let uniforms = &mut self.uploader.uniforms;
        uniforms.clear();
        self.offsets.clear();
        let mut last_view = None;
        for step in &self.planned.steps {
            let (view, shader) = match step {
                Step::Draw(Call { view, material, .. }) => {
                    last_view.take_if(|(last, _)| last != view);
                    let (_, offset) =
                        last_view.get_or_insert_with(|| (*view, uniforms.push(bytemuck::bytes_of(view))));
                    (*offset, material.as_ref().map(|material| &material.0))
                }
                Step::Apply(effect) => {
                    (uniforms.push(bytemuck::bytes_of(&viewport.screen())), Some(&effect.shader))
                }
            };
            let values = shader.map_or(0, |shader| uniforms.push(bytemuck::cast_slice(&shader.values)));
            self.offsets.push(Offsets { view, values });
        }
        self.uploader.make_room(recorder.gpu, &recorder.pipelines.bindings, batches)?;
        self.uploader.upload(recorder.gpu, recorder.encoder, batches, recorder.stats)
    }

    /// Records the planned frame. With effects, it is drawn on a texture of its own and then copied.
    pub fn record(&mut self, recorder: &mut Recorder, viewport: &Viewport, mut to: Destination) {
        let count = self.planned.steps.len();
        let has_effects = self.planned.steps.iter().any(|step| matches!(step, Step::Apply(_)));
        let mut scene = has_effects.then(|| self.effects.scene(recorder, viewport.size));
        if let Some((kept, scene)) = to.kept.zip(scene.as_ref()) {
            recorder.blit(kept, "copy", None, Pass::anew(&scene.view));
        }
        let first = scene.as_ref().map_or(to.view, |scene| &scene.view);
        let can_keep = to.stage.is_none()
            && to.kept.is_none()
            && first.texture().usage().contains(TextureUsages::COPY_DST);
        let mut done = self.copy_still(recorder, viewport, can_keep.then_some(first));
        let mut background = (done == 0 && to.kept.is_none()).then_some(viewport.canvas.background);
        let mut stage = to.stage;
        loop {
            let end =
                (done..count).find(|&at| matches!(self.planned.steps[at], Step::Apply(_))).unwrap_or(count);
            if done < end || background.is_some() || !has_effects {
                let view = scene.as_ref().map_or(to.view, |scene| &scene.view);
                let timestamps = if has_effects { None } else { to.timestamps.take() };
                let mut pass = recorder.begin(Pass {
                    view,
                    area: viewport.area,
                    background: background.take(),
                    timestamps,
                });
                if let Some(stage) = stage.take() {
                    stage.record(&mut pass, viewport.area, recorder.stats);
                }
                self.draw(recorder, &mut pass, done..end);
            }
            let Some(Step::Apply(effect)) = self.planned.steps.get(end) else { break };
            self.effects.apply(recorder, effect, &self.uploader.buffer, self.offsets[end], viewport);
            scene = Some(self.effects.scene(recorder, viewport.size));
            done = end + 1;
        }
        if let Some(scene) = scene {
            recorder.blit(&scene, "copy", None, Pass { timestamps: to.timestamps, ..Pass::anew(to.view) });
        }
        std::mem::swap(&mut self.planned, &mut self.drawn);
    }

    /// Copies the picture of the first calls onto `target`, if they stand still, and returns how many they are.
    fn copy_still(
        &mut self,
        recorder: &mut Recorder,
        viewport: &Viewport,
        target: Option<&wgpu::TextureView>,
    ) -> usize {
        let is_alike = target.is_some() && self.planned.setting == self.drawn.setting;
        let slots = &self.uploader.slots;
        let counts = self.planned.steps.iter().zip(&self.drawn.steps).map_while(|(step, last)| match step {
            Step::Draw(call) if is_alike && step == last => Some(slots[call.slot].count),
            _ => None,
        });
        let plan = self.still.plan(counts.clone());
        let Some(target) = target.filter(|_| plan.calls > 0) else { return 0 };
        let picture = recorder.fit(&mut self.still.picture, viewport.size).view.clone();
        if plan.is_new {
            let background = Some(viewport.canvas.background);
            let mut pass = recorder.begin(Pass { area: viewport.area, background, ..Pass::over(&picture) });
            self.draw(recorder, &mut pass, 0..plan.calls);
        } else {
            recorder.stats.instances += counts.take(plan.calls).map(u64::from).sum::<u64>();
        }
        let (from, to) = (picture.texture(), target.texture());
        recorder.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        plan.calls
    }

    fn draw(&self, recorder: &mut Recorder, pass: &mut wgpu::RenderPass, steps: std::ops::Range<usize>) {
        let buffer = &self.uploader.buffer;
        pass.set_vertex_buffer(0, buffer.whole.slice(..));
        let mut last: Option<(&Call, Offsets)> = None;
        for (step, &offsets) in self.planned.steps[steps.clone()].iter().zip(&self.offsets[steps]) {
            let Step::Draw(call) = step else { continue };
            let slot = &self.uploader.slots[call.slot];
            let code = call.material.as_ref().map(|material| &material.0.code);
            let former = last.replace((call, offsets));
            if former
                .is_none_or(|(it, _)| it.variant != call.variant || it.material.is_some() || code.is_some())
            {
                pass.set_pipeline(recorder.pipelines.batch(call.variant, code, recorder.atlas.is_array()));
            }
            if former.is_none_or(|(_, it)| it.view != offsets.view) {
                pass.set_bind_group(0, &buffer.view, &[offsets.view]);
            }
            if former.is_none_or(|(it, _)| it.filter != call.filter) {
                pass.set_bind_group(1, recorder.atlas.group(call.filter), &[]);
            }
            if code.is_some() {
                pass.set_bind_group(2, &buffer.values, &[offsets.values]);
            }
            if former.is_none_or(|(it, _)| it.clip != call.clip) {
                call.clip.clip(pass);
            }
            let first = slot.offset / stride_of(call.variant.is_shaped) as u64;
            pass.draw(0..4, first as u32..first as u32 + slot.count);
            recorder.stats.draw_calls += 1;
            recorder.stats.instances += u64::from(slot.count);
        }
    }
}
