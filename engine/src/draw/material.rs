use super::Uniform;
use super::shader::Shader;
use crate::Error;

/// WGSL of your own that colours each pixel of a [batch](super::Batch::set_material).
///
/// It has a `fn shade(pixel: Pixel) -> vec4f`, and may have a `struct Uniforms`, which it reads as `uniforms`.
/// Colours are from 0 to 1, with straight alpha.
///
/// | It can use | Which is |
/// |---|---|
/// | `pixel.color` | What would be drawn without the material |
/// | `pixel.uv` | The place in the sprite's frame, from 0 to 1 |
/// | `pixel.size` | The frame's width and height |
/// | `pixel.position` | The place on the canvas |
/// | `frame_color(pixel, uv)` | The frame's untinted colour at another place; clear outside it |
///
/// ```
/// # use hecatia_engine::draw::*;
/// let mut grey = Material::new("grey.wgsl", "
///     struct Uniforms { amount: f32 }
///     fn shade(pixel: Pixel) -> vec4f {
///         let grey = vec3(dot(pixel.color.rgb, vec3(0.3, 0.6, 0.1)));
///         return vec4(mix(pixel.color.rgb, grey, uniforms.amount), pixel.color.a);
///     }")?;
/// grey.set("amount", 0.8)?;
/// # Ok::<(), hecatia_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Material(pub(crate) Shader);

impl Material {
    /// Checks `wgsl`, with no GPU. An error gives `name` and the line. The uniforms start at zero.
    pub fn new(name: &str, wgsl: &str) -> Result<Self, Error> {
        use hecatia_shaders::{MATERIAL, ONE_PAGE, SPRITE};
        Shader::new(name, wgsl, &[SPRITE, ONE_PAGE, MATERIAL].concat(), "fn shade(pixel: Pixel) -> vec4f")
            .map(Self)
    }

    /// Sets a field of its `Uniforms`.
    pub fn set(&mut self, name: &str, value: impl Uniform) -> Result<(), Error> {
        self.0.set(name, value)
    }

    /// Returns whether its `Uniforms` have a field called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.0.has(name)
    }
}
