//! A user's WGSL, checked without a GPU, and the values of its uniforms.

use std::error::Error as _;
use std::sync::Arc;

use glam::Vec2;
use wgpu::naga::{self, Module, Span, TypeInner};

use super::Color;
use super::batch::fresh_stamp;
use crate::Error;

/// The most floats in a shader's `Uniforms`, with their padding.
pub(crate) const MAX_FLOATS: usize = 64;

/// A value for a field of a shader's `Uniforms`.
pub trait Uniform {
    /// Returns its floats, as WGSL lays them out.
    fn floats(&self) -> impl Iterator<Item = f32>;
}

impl Uniform for f32 {
    fn floats(&self) -> impl Iterator<Item = f32> {
        std::iter::once(*self)
    }
}

impl Uniform for Vec2 {
    fn floats(&self) -> impl Iterator<Item = f32> {
        self.to_array().into_iter()
    }
}

/// A `vec4f`, from 0 to 1.
impl Uniform for Color {
    fn floats(&self) -> impl Iterator<Item = f32> {
        [self.r, self.g, self.b, self.a].into_iter().map(|channel| f32::from(channel) / 255.0)
    }
}

/// A `vec3f`, a `vec4f`, or an array of `vec4f`.
impl<T: Uniform, const N: usize> Uniform for [T; N] {
    fn floats(&self) -> impl Iterator<Item = f32> {
        self.iter().flat_map(T::floats)
    }
}

/// Cloning it allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Shader {
    pub code: Arc<Code>,
    pub values: [f32; MAX_FLOATS],
}

#[derive(Debug)]
pub(crate) struct Code {
    pub id: u64,
    /// The user's text, with the binding of her uniforms.
    pub text: String,
    name: String,
    fields: Vec<Field>,
}

#[derive(Debug)]
struct Field {
    name: String,
    floats: std::ops::Range<usize>,
}

impl Shader {
    /// Checks `text` together with `rest`, the engine's part of the shader. `signature` is what `rest` calls.
    pub fn new(name: &str, text: &str, rest: &str, signature: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        // The user's text comes first, so its lines keep their numbers.
        let fault = |spans: &mut dyn Iterator<Item = Span>, cause: &str| {
            let own = spans.filter(|span| span.to_range().is_some_and(|it| it.start < text.len())).last();
            match own {
                Some(span) => {
                    let line = span.location(text).line_number;
                    let quoted = text.lines().nth(line as usize - 1).unwrap_or_default().trim();
                    Error::in_file(format_args!("{name}:{line}"), format_args!("{cause}, in `{quoted}`"))
                }
                None => Error::in_file(
                    name,
                    format_args!("it needs `{signature}`, and every bracket closed ({cause})"),
                ),
            }
        };
        let has_uniforms = text
            .lines()
            .any(|line| line.split_whitespace().collect::<String>().starts_with("structUniforms"));
        let binding =
            if has_uniforms { "@group(2) @binding(0) var<uniform> uniforms: Uniforms;" } else { "" };
        let bound = format!("{text}\n{binding}\n");
        let whole = format!("{bound}{rest}");
        let module = naga::front::wgsl::parse_str(&whole)
            .map_err(|error| fault(&mut error.labels().map(|(span, _)| span), error.message()))?;
        naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).map_err(
            |error| {
                let cause = std::iter::successors(error.source(), |&cause| cause.source()).last();
                fault(
                    &mut error.spans().map(|(span, _)| *span),
                    &cause.map_or(error.to_string(), ToString::to_string),
                )
            },
        )?;
        let fields = fields(&module).map_err(|cause| Error::in_file(name, cause))?;
        let code = Code { id: fresh_stamp(), text: bound, name: name.to_owned(), fields };
        Ok(Self { code: Arc::new(code), values: [0.0; MAX_FLOATS] })
    }

    pub fn set(&mut self, name: &str, value: impl Uniform) -> Result<(), Error> {
        let Code { name: file, fields, .. } = &*self.code;
        let Some(field) = fields.iter().find(|field| field.name == name) else {
            let names: Vec<_> = fields.iter().map(|field| &field.name).collect();
            return Err(Error::in_file(
                file,
                format_args!("its `Uniforms` have no `{name}`, only {names:?}"),
            ));
        };
        let (wanted, given) = (field.floats.len(), value.floats().count());
        if wanted != given {
            return Err(Error::in_file(file, format_args!("`{name}` takes {wanted} floats, not {given}")));
        }
        for (slot, float) in self.values[field.floats.clone()].iter_mut().zip(value.floats()) {
            *slot = float;
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.code.fields.iter().any(|field| field.name == name)
    }
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        self.code.id == other.code.id && self.values == other.values
    }
}

fn fields(module: &Module) -> Result<Vec<Field>, String> {
    let uniforms = module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Uniforms"));
    let Some(TypeInner::Struct { members, span }) = uniforms.map(|(_, it)| &it.inner) else {
        return Ok(Vec::new());
    };
    if *span as usize > MAX_FLOATS * 4 {
        return Err(format!("its `Uniforms` take {span} bytes: the limit is {}", MAX_FLOATS * 4));
    }
    let field = |member: &naga::StructMember| {
        let name = member.name.clone().unwrap_or_default();
        let inner = &module.types[member.ty].inner;
        let element =
            if let TypeInner::Array { base, .. } = inner { &module.types[*base].inner } else { inner };
        if element.scalar() != Some(naga::Scalar::F32) {
            return Err(format!("the uniform `{name}` is not made of `f32`s"));
        }
        let first = member.offset as usize / 4;
        Ok(Field { name, floats: first..first + inner.size(module.to_ctx()) as usize / 4 })
    };
    members.iter().map(field).collect()
}
