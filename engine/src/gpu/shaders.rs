//! The WGSL that a renderer draws with.

use wgpu::naga::{self, Binding, BuiltIn, Module};

use crate::Error;

/// The built-in shaders, or changed copies of them with the same entry points and bindings.
///
/// A [`Material`](crate::draw::Material) or an [`Effect`](crate::draw::Effect) is a shorter way to most changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shaders {
    /// In place of `sprite.wgsl`, today's or release 1's.
    pub sprite: Option<String>,
    /// In place of `stage.wgsl`.
    pub stage: Option<String>,
}

#[derive(Clone)]
pub(super) enum SpriteShader {
    BuiltIn,
    Changed(String),
    /// One of release 1, migrated. It draws every batch that holds nothing but sprites.
    Format1(String),
}

impl SpriteShader {
    pub fn text(&self) -> &str {
        match self {
            Self::BuiltIn => hecatia_shaders::SPRITE,
            Self::Changed(text) | Self::Format1(text) => text,
        }
    }

    /// Returns a shader with today's entry points.
    pub fn current(&self) -> &str {
        if let Self::Changed(text) = self { text } else { hecatia_shaders::SPRITE }
    }
}

impl Shaders {
    pub(super) fn stage(&self) -> &str {
        self.stage.as_deref().unwrap_or(hecatia_shaders::STAGE)
    }

    /// Checks the syntax of any changed shader. The device would find the same faults, but with a page-long message.
    pub(super) fn read(&self) -> Result<SpriteShader, Error> {
        if let Some(stage) = &self.stage {
            parse("stage.wgsl", stage, "")?;
        }
        let Some(text) = &self.sprite else { return Ok(SpriteShader::BuiltIn) };
        if text.contains("lean_vertex") {
            parse("sprite.wgsl", text, hecatia_shaders::ONE_PAGE)?;
            return Ok(SpriteShader::Changed(text.clone()));
        }
        let module = parse("sprite.wgsl", text, "")?;
        if module.entry_points.iter().all(|entry| entry.name != "blended_vertex") {
            return Err(Error::in_file(
                "sprite.wgsl",
                "it has neither `lean_vertex` nor release 1's `blended_vertex`",
            ));
        }
        Ok(SpriteShader::Format1(migrate(text, &module)))
    }
}

/// `rest` is the engine's part of the shader.
fn parse(name: &str, text: &str, rest: &str) -> Result<Module, Error> {
    let whole = [text, rest].join("\n");
    naga::front::wgsl::parse_str(&whole).map_err(|error| {
        let line =
            error.location(&whole).map_or(1, |place| place.line_number as usize).min(text.lines().count());
        Error::in_file(format_args!("{name}:{line}"), error.message())
    })
}

/// Turns release 1's buffers into private arrays, and its vertex shaders into functions that today's call.
fn migrate(text: &str, module: &Module) -> String {
    let type_name = |handle| module.types[handle].name.as_deref().unwrap_or_default();
    let mut feeder = hecatia_shaders::SPRITE_FORMAT_1.to_owned();
    let mut text = text.to_owned();
    let mut buffers: Vec<_> = module
        .global_variables
        .iter()
        .filter(|(_, it)| it.binding.is_some_and(|it| it.binding == 0))
        .collect();
    buffers.sort_by_key(|(handle, _)| {
        std::cmp::Reverse(module.global_variables.get_span(*handle).to_range().map(|it| it.start))
    });
    for (handle, buffer) in buffers {
        let (Some(name), Some(span)) = (&buffer.name, module.global_variables.get_span(handle).to_range())
        else {
            continue;
        };
        let naga::TypeInner::Array { base, .. } = module.types[buffer.ty].inner else { continue };
        let is_words = buffer.binding.is_some_and(|it| it.group == 0);
        let (usual_name, element) =
            if is_words { ("    words[", "vec4u") } else { ("    frames[", type_name(base)) };
        feeder = feeder.replace(usual_name, &format!("    {name}["));
        let start = text[..span.start]
            .rfind("@group")
            .min(text[..span.start].rfind("@binding"))
            .unwrap_or(span.start);
        let end = text[span.start..].find(';').map_or(span.end, |end| span.start + end);
        text.replace_range(start..end, &format!("var<private> {name}: array<{element}, 3>"));
    }
    for attribute in ["@vertex", "@builtin(vertex_index)", "@builtin(instance_index)"] {
        text = text.replace(attribute, "");
    }
    for entry in module.entry_points.iter().filter(|it| it.stage == naga::ShaderStage::Vertex) {
        let is_vertex =
            |it: &naga::FunctionArgument| it.binding == Some(Binding::BuiltIn(BuiltIn::VertexIndex));
        let arguments: Vec<_> =
            entry.function.arguments.iter().map(|it| if is_vertex(it) { "vertex" } else { "nth" }).collect();
        let (name, arguments) = (&entry.name, arguments.join(", "));
        let result = entry.function.result.as_ref().map_or("", |result| type_name(result.ty));
        feeder += &format!(
            "@vertex fn todays_{name}(@builtin(vertex_index) vertex: u32, @builtin(instance_index) nth: u32, \
             instance: TodaysInstance) -> {result} {{ fill_format_1(instance, nth); return {name}({arguments}); }}\n"
        );
    }
    format!("{text}\n{feeder}")
}
