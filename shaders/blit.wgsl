// Draws a whole texture over the viewport: as it is, or blurred.

@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    // xy: the texture coordinate. zw: the size of a texel.
    @location(0) place: vec4f,
}

// Instance 1 reaches a texel past each edge, which gives a frame its border.
@vertex
fn blit_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) border: u32) -> Corner {
    let unit = vec2(f32(vertex & 1u), f32(vertex >> 1u));
    let texel = 1.0 / vec2f(textureDimensions(source));
    let uv = unit + (unit * 2.0 - 1.0) * texel * f32(border);
    return Corner(vec4(unit * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), vec4(uv, texel));
}

@fragment
fn copy_fragment(@location(0) place: vec4f) -> @location(0) vec4f {
    return textureSample(source, bilinear, place.xy);
}

fn around(place: vec4f, texels: f32) -> vec4f {
    let step = place.zw * texels;
    return (textureSample(source, bilinear, place.xy - step) + textureSample(source, bilinear, place.xy + step)
        + textureSample(source, bilinear, place.xy + vec2(step.x, -step.y))
        + textureSample(source, bilinear, place.xy + vec2(-step.x, step.y))) / 4.0;
}

@fragment
fn shrink_fragment(@location(0) place: vec4f) -> @location(0) vec4f {
    return around(place, 0.75);
}

// It covers a share of the finer level that it is drawn on, so a glow has a bright core and a wide skirt.
@fragment
fn spread_fragment(@location(0) place: vec4f) -> @location(0) vec4f {
    return vec4(around(place, 0.5).rgb * 1.2, 0.6);
}
