//! The WGSL that a renderer draws with.

use std::borrow::Cow;

use crate::Error;

/// The built-in shaders, or changed copies of them with the same entry points and bindings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shaders {
    /// In place of `sprite.wgsl`.
    pub sprite: Option<String>,
    /// In place of `stage.wgsl`.
    pub stage: Option<String>,
}

impl Shaders {
    pub(super) fn sprite(&self) -> wgpu::ShaderSource<'_> {
        wgpu::ShaderSource::Wgsl(Cow::Borrowed(self.sprite.as_deref().unwrap_or(hecatia_shaders::SPRITE)))
    }

    pub(super) fn stage(&self) -> wgpu::ShaderSource<'_> {
        wgpu::ShaderSource::Wgsl(Cow::Borrowed(self.stage.as_deref().unwrap_or(hecatia_shaders::STAGE)))
    }

    /// Checks the syntax of any changed shader. The device would find the same faults, but with a page-long message.
    pub(super) fn parse(&self) -> Result<(), Error> {
        for (name, text) in [("sprite.wgsl", &self.sprite), ("stage.wgsl", &self.stage)] {
            if let Some((text, Err(error))) =
                text.as_ref().map(|it| (it, wgpu::naga::front::wgsl::parse_str(it)))
            {
                let line = error.location(text).map_or(1, |place| place.line_number);
                return Err(Error::in_file(format_args!("{name}:{line}"), error.message()));
            }
        }
        Ok(())
    }
}
