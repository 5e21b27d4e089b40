//! The pipelines that draw batches and effects. Each is compiled when it is first drawn with.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use hecatia_shaders::{BLIT, EFFECT, MATERIAL, ONE_PAGE, PAGES, SPRITE};

use super::bindings::Bindings;
use super::device::Gpu;
use super::program::{PipelineSettings, Program};
use super::shaders::SpriteShader;
use super::variant::{Shading, Variant};
use crate::draw::Blend;
use crate::draw::instance::stride_of;
use crate::draw::shader::Code;

/// A migrated shader has only the first, and only a material has the last.
const OVERRIDES: [&str; 4] = ["IS_SHAPED", "HAS_UNTEXTURED", "IS_SHRUNK", "IS_CUT_OUT"];

/// Which shader a pipeline is of. Users' shaders go by their ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Sprite { is_array: bool },
    Format1,
    Material { id: u64, is_array: bool },
    Effect { id: u64 },
    Blit,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    vertex: &'static str,
    fragment: &'static str,
    blend: Option<Blend>,
    /// For a batch, the values of [`OVERRIDES`].
    overrides: Option<[bool; 4]>,
}

struct Compiled {
    program: Program,
    pipelines: HashMap<Key, wgpu::RenderPipeline>,
    /// A user's shader, which is dropped here once she has dropped it.
    owner: Option<Weak<Code>>,
}

pub(super) struct Pipelines {
    pub bindings: Bindings,
    pub format: wgpu::TextureFormat,
    sprite: SpriteShader,
    compiled: HashMap<Source, Compiled>,
    device: wgpu::Device,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, sprite: SpriteShader, format: wgpu::TextureFormat) -> Self {
        Self {
            bindings: Bindings::new(&gpu.device),
            format,
            sprite,
            compiled: HashMap::new(),
            device: gpu.device.clone(),
        }
    }

    pub fn batch(
        &mut self,
        variant: Variant,
        material: Option<&Arc<Code>>,
        is_array: bool,
    ) -> &wgpu::RenderPipeline {
        let is_cut_out = variant.shading == Shading::CutOut;
        let is_format_1 = matches!(self.sprite, SpriteShader::Format1(_)) && !variant.has_untextured;
        let sprite = Source::Sprite { is_array };
        let (source, vertex, fragment) = match (material, variant.shading) {
            (Some(code), _) => (Source::Material { id: code.id, is_array }, "material", "material"),
            (None, Shading::CutOut) if is_format_1 => (Source::Format1, "todays_cut_out", "cut_out"),
            (None, _) if is_format_1 => (Source::Format1, "todays_blended", "blended"),
            (None, Shading::Plain) => (sprite, "lean", "plain"),
            (None, Shading::Tinted) => (sprite, "lean", "tinted"),
            (None, Shading::Sharp) => (sprite, "sharp", "sharp"),
            (None, Shading::Round) => (sprite, "full", "round"),
            (None, Shading::CutOut) => (sprite, "full", "cut_out"),
        };
        let overrides = Some([variant.is_shaped, variant.has_untextured, variant.is_shrunk, is_cut_out]);
        self.get(source, material, Key { vertex, fragment, blend: Some(variant.blend), overrides })
    }

    pub fn effect(&mut self, code: &Arc<Code>) -> &wgpu::RenderPipeline {
        let key = Key { vertex: "effect", fragment: "effect", blend: None, overrides: None };
        self.get(Source::Effect { id: code.id }, Some(code), key)
    }

    pub fn blit(&mut self, fragment: &'static str, blend: Option<Blend>) -> &wgpu::RenderPipeline {
        self.get(Source::Blit, None, Key { vertex: "blit", fragment, blend, overrides: None })
    }

    fn get(&mut self, source: Source, code: Option<&Arc<Code>>, key: Key) -> &wgpu::RenderPipeline {
        if !self.compiled.contains_key(&source) {
            self.compiled.retain(|_, it| it.owner.as_ref().is_none_or(|owner| owner.strong_count() > 0));
        }
        let Self { bindings, format, sprite, compiled, device } = self;
        let Compiled { program, pipelines, .. } = compiled.entry(source).or_insert_with(|| {
            let own = code.map_or("", |code| &code.text);
            let pages = |is_array| if is_array { PAGES } else { ONE_PAGE };
            let Bindings { view, values, source: texture, .. } = &*bindings;
            let (parts, groups): (&[_], &[_]) = match source {
                Source::Sprite { is_array } => {
                    (&[sprite.current(), pages(is_array)], &[view, bindings.atlas(is_array)])
                }
                Source::Format1 => (&[sprite.text()], &[view, &bindings.pages]),
                Source::Material { is_array, .. } => {
                    (&[own, SPRITE, pages(is_array), MATERIAL], &[view, bindings.atlas(is_array), values])
                }
                Source::Effect { .. } => (&[own, EFFECT], &[view, texture, values]),
                Source::Blit => (&[BLIT], &[texture]),
            };
            let program = Program::new(device, &parts.join("\n"), groups, *format);
            Compiled { program, pipelines: HashMap::new(), owner: code.map(Arc::downgrade) }
        });
        pipelines.entry(key).or_insert_with(|| compile(program, source, key))
    }
}

fn compile(
    program: &Program,
    source: Source,
    Key { vertex, fragment, blend, overrides }: Key,
) -> wgpu::RenderPipeline {
    let Some(overrides @ [is_shaped, ..]) = overrides else {
        return program.compile(vertex, fragment, PipelineSettings { blend, ..Default::default() });
    };
    let mut attributes = wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32, 2 => Unorm8x4, 3 => Float32x4];
    if !is_shaped {
        // The shader ignores the shape, but it must be read from somewhere.
        attributes[3].offset = 0;
    }
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: stride_of(is_shaped) as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &attributes,
    })];
    let constants: [_; 4] = std::array::from_fn(|nth| (OVERRIDES[nth], f64::from(u8::from(overrides[nth]))));
    let declared = match source {
        Source::Format1 => 1,
        Source::Material { .. } => 4,
        _ => 3,
    };
    program.compile(vertex, fragment, PipelineSettings { blend, buffers, constants: &constants[..declared] })
}
