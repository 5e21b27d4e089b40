use std::sync::LazyLock;

use glam::Vec2;

use super::Uniform;
use super::shader::Shader;
use crate::Error;

/// One step of a post-process, which changes all that has been drawn up to a [batch](super::Batch::set_effects).
///
/// One of your own is WGSL with a `fn shade(position: vec2f) -> vec4f`, and perhaps a `struct Uniforms`, which it
/// reads as `uniforms`. `position` is on the canvas, `scene(position)` is the colour there, and `canvas_size()` is
/// the canvas's size. Colours are from 0 to 1, and multiplied by their alpha.
///
/// ```
/// # use hecatia_engine::draw::*;
/// let vignette = Effect::new("vignette.wgsl", "
///     fn shade(position: vec2f) -> vec4f {
///         let away = length(position / canvas_size() - 0.5);
///         return scene(position) * vec4(vec3(1.0 - away * away), 1.0);
///     }")?;
/// Batch::new(Order::ByY).set_effects([Effect::bloom(0.7, 1.0), vignette]);
/// # Ok::<(), hecatia_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub(crate) shader: Shader,
    /// Whether what the shader gives is blurred and added to the scene, and does not replace it.
    pub(crate) is_glow: bool,
}

impl Effect {
    /// Checks `wgsl`, with no GPU. An error gives `name` and the line. The uniforms start at zero.
    pub fn new(name: &str, wgsl: &str) -> Result<Self, Error> {
        let shader = Shader::new(name, wgsl, hecatia_shaders::EFFECT, "fn shade(position: vec2f) -> vec4f")?;
        Ok(Self { shader, is_glow: false })
    }

    /// Spreads a glow from whatever is brighter than `threshold`, from 0 to 1. A `strength` of 1 is a clear glow.
    pub fn bloom(threshold: f32, strength: f32) -> Self {
        static BLOOM: LazyLock<Effect> = LazyLock::new(|| Effect::built_in(hecatia_shaders::BLOOM));
        Self { is_glow: true, ..BLOOM.with(&[threshold, strength]) }
    }

    /// Bends the picture in a ring about `centre`. The ring is `width` wide, and moves what is under it by up
    /// to `strength`. All are in the canvas's pixels.
    pub fn shock_wave(centre: Vec2, radius: f32, width: f32, strength: f32) -> Self {
        static WAVE: LazyLock<Effect> = LazyLock::new(|| Effect::built_in(hecatia_shaders::SHOCK_WAVE));
        WAVE.with(&[centre.x, centre.y, radius, width, strength])
    }

    /// Sets a field of its `Uniforms`.
    pub fn set(&mut self, name: &str, value: impl Uniform) -> Result<(), Error> {
        self.shader.set(name, value)
    }

    /// Returns whether its `Uniforms` have a field called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.shader.has(name)
    }

    fn built_in(wgsl: &str) -> Self {
        Self::new("effect", wgsl).expect("the tests draw with each built-in effect")
    }

    fn with(&self, values: &[f32]) -> Self {
        let mut effect = self.clone();
        effect.shader.values[..values.len()].copy_from_slice(values);
        effect
    }
}
