// Added to an effect's own text, whose `shade` it calls for each pixel of the canvas.

struct Screen {
    // The canvas's corner in the scene's texture, and the size there of one of its pixels.
    area: vec4f,
    canvas: vec2f,
    // The size on the canvas of one of the scene's pixels.
    pixel: vec2f,
}

struct EffectCorner {
    @builtin(position) clip: vec4f,
    @location(0) position: vec2f,
    @location(1) area: vec4f,
    @location(2) sizes: vec4f,
}

@group(0) @binding(0) var<uniform> screen_view: Screen;
@group(1) @binding(1) var scene_texture: texture_2d<f32>;
@group(1) @binding(2) var scene_sampler: sampler;

var<private> screen: Screen;

fn canvas_size() -> vec2f {
    return screen.canvas;
}

// Past the canvas's edge it repeats the edge, and never reads the bars.
fn scene(position: vec2f) -> vec4f {
    let within = clamp(position, screen.pixel / 2.0, screen.canvas - screen.pixel / 2.0);
    return textureSampleLevel(scene_texture, scene_sampler, screen.area.xy + within * screen.area.zw, 0.0);
}

@vertex
fn effect_vertex(@builtin(vertex_index) vertex: u32) -> EffectCorner {
    let unit = vec2(f32(vertex & 1u), f32(vertex >> 1u));
    let clip = vec4(unit * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    return EffectCorner(clip, unit * screen_view.canvas, screen_view.area, vec4(screen_view.canvas, screen_view.pixel));
}

@fragment
fn effect_fragment(corner: EffectCorner) -> @location(0) vec4f {
    screen = Screen(corner.area, corner.sizes.xy, corner.sizes.zw);
    return shade(corner.position);
}
