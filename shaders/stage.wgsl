// Draws a stage. One triangle covers the viewport with the whole set, and an instanced strip adds the figures.
// A `point` is in the viewport's pixels before tilt and shake. Every picture is premultiplied, in one texture.

struct Lamp {
    // xy: its point. z: one over its radius squared.
    place: vec4<f32>,
    color: vec4<f32>,
}

struct Stage {
    to_clip: vec4<f32>,
    to_clip_offset: vec2<f32>,
    // One over the texture's side.
    texel: f32,
    pixels_per_unit: f32,
    // xy: the tile's corner in the texture; y is negative if there is none. z: the scroll, in tiles.
    // w: tiles to a pixel. The front has instead, in zw, the columns where its pieces start and end.
    backdrop: vec4<f32>,
    far: vec4<f32>,
    near: vec4<f32>,
    front: vec4<f32>,
    ground: vec4<f32>,
    // The front's pieces in view. xy: from a point to its texel. z: the column where the piece starts.
    wall: array<vec4<f32>, 3>,
    // a: how much of the horizon it hides.
    fog: vec4<f32>,
    fog_by_layer: vec4<f32>,
    background: vec4<f32>,
    distant: vec4<f32>,
    ambient: vec3<f32>,
    lamp_count: u32,
    lamps: array<Lamp, 8>,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var pictures: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

const MIDDLE = 600.0;
const HORIZON = 253.0;
const WALL_HEIGHT = 480.0;
const EDGE_SCALE = 1.44;
const BACKDROP = vec2(562.0, 192.0);
const FAR = vec2(362.0, 240.0);
const NEAR = vec2(408.0, 320.0);
const FLOOR = vec2(400.0, 100.0);
const FLOOR_BACK_WIDTH = 278.0;
// What is left behind a layer this opaque would not change a byte.
const OPAQUE = 0.998;

fn sample_at(texel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(pictures, bilinear, texel * stage.texel, 0.0);
}

fn fogged(color: vec4<f32>, amount: f32) -> vec4<f32> {
    return vec4(mix(color.rgb, stage.fog.rgb * color.a, amount), color.a);
}

fn light_at(point: vec2<f32>) -> vec3<f32> {
    var light = stage.ambient;
    for (var index = 0u; index < stage.lamp_count; index++) {
        let lamp = stage.lamps[index];
        let away = point - lamp.place.xy;
        let nearness = max(1.0 - dot(away, away) * lamp.place.z, 0.0);
        light += lamp.color.rgb * (nearness * nearness);
    }
    return light;
}

// Tilt and shake look past the edges of what was painted, and find its mirror image there.
fn mirrored(value: f32, low: f32, high: f32) -> f32 {
    let inside = clamp(value, low, high);
    return clamp(2.0 * inside - value, low, high);
}

fn front_at(point: vec2<f32>) -> vec4<f32> {
    let x = mirrored(point.x, stage.front.z, stage.front.w);
    let later = select(stage.wall[1].xy, stage.wall[2].xy, x >= stage.wall[2].z);
    let piece = select(stage.wall[0].xy, later, x >= stage.wall[1].z);
    return fogged(sample_at(piece + vec2(x, point.y)), stage.fog_by_layer.w);
}

fn wrapped(layer: vec4<f32>, size: vec2<f32>, point: vec2<f32>) -> vec4<f32> {
    return sample_at(layer.xy + vec2(fract(point.x * layer.w + layer.z), point.y / WALL_HEIGHT) * size);
}

// From the front to the back, so that whatever is hidden is never read.
fn behind_the_wall(point: vec2<f32>) -> vec3<f32> {
    var color = vec4(0.0);
    if stage.near.y >= 0.0 {
        color = fogged(wrapped(stage.near, NEAR, point), stage.fog_by_layer.z);
    }
    if stage.far.y >= 0.0 && color.a < OPAQUE {
        color += fogged(wrapped(stage.far, FAR, point), stage.fog_by_layer.y) * (1.0 - color.a);
    }
    if stage.backdrop.y >= 0.0 && color.a < OPAQUE {
        color += fogged(wrapped(stage.backdrop, BACKDROP, point), stage.fog_by_layer.x) * (1.0 - color.a);
    }
    return color.rgb * stage.distant.rgb + stage.background.rgb * (1.0 - color.a);
}

// A row of the floor is one depth. Dividing by its scale finds the place on the wall that a point is
// straight out from, and so its tile; the trapezoid's own row is as wide as that tile is here.
fn floor_at(point: vec2<f32>) -> vec4<f32> {
    let scale = (point.y - HORIZON) / (WALL_HEIGHT - HORIZON);
    let across = fract((point.x - MIDDLE) / scale * stage.ground.w + stage.ground.z) - 0.5;
    let row = mirrored(point.y - WALL_HEIGHT, 0.5, FLOOR.y - 0.5);
    let width = mix(FLOOR_BACK_WIDTH, FLOOR.x, row / FLOOR.y);
    let color = sample_at(stage.ground.xy + vec2(FLOOR.x / 2.0 + across * width, row));
    let away = max(1.0 - scale / EDGE_SCALE, 0.0);
    return fogged(color, stage.fog.a * away * away);
}

struct SetCorner {
    @builtin(position) clip: vec4<f32>,
    @location(0) point: vec2<f32>,
}

@vertex
fn set_vertex(@builtin(vertex_index) vertex: u32) -> SetCorner {
    let clip = vec2(f32(vertex & 1u), f32(vertex >> 1u)) * 4.0 - 1.0;
    let m = stage.to_clip;
    let from_clip = mat2x2(m.w, -m.y, -m.z, m.x) * (1.0 / (m.x * m.w - m.y * m.z));
    return SetCorner(vec4(clip, 0.0, 1.0), from_clip * (clip - stage.to_clip_offset));
}

@fragment
fn set_fragment(corner: SetCorner) -> @location(0) vec4<f32> {
    let point = corner.point;
    // The share of this pixel that is floor, which keeps a tilted join smooth.
    let below = saturate((point.y - WALL_HEIGHT) * stage.pixels_per_unit + 0.5);
    let on_wall = vec2(point.x, min(abs(point.y), WALL_HEIGHT));
    var lit = vec3(0.0);
    var unlit = vec3(0.0);
    if below < 1.0 {
        var front = vec4(0.0);
        if stage.front.y >= 0.0 {
            front = front_at(on_wall);
        }
        if front.a < OPAQUE {
            unlit = behind_the_wall(on_wall) * ((1.0 - front.a) * (1.0 - below));
        }
        lit = front.rgb * (1.0 - below);
    }
    if below > 0.0 {
        if stage.ground.y >= 0.0 {
            lit += floor_at(point).rgb * below;
        } else {
            unlit += stage.background.rgb * below;
        }
    }
    return vec4(lit * light_at(point) + unlit, 1.0);
}

struct Figure {
    @location(0) axes: vec4<f32>,
    @location(1) origin: vec2<f32>,
    // Its corner in the texture, and its size.
    @location(2) texels: vec4<u32>,
    @location(3) tint: vec4<f32>,
    // Flash, fog, whether it is lit and whether it covers what is behind it.
    @location(4) look: vec4<f32>,
}

struct FigureCorner {
    @builtin(position) clip: vec4<f32>,
    // xy: the texel. zw: the point.
    @location(0) place: vec4<f32>,
    @location(1) @interpolate(flat, either) tint: vec4<f32>,
    @location(2) @interpolate(flat, either) look: vec4<f32>,
}

@vertex
fn figure_vertex(@builtin(vertex_index) vertex: u32, figure: Figure) -> FigureCorner {
    // Reaching half a texel into the clear border lets the filter smooth the outline.
    let within = vec2(f32(vertex & 1u), f32(vertex >> 1u)) * (vec2<f32>(figure.texels.zw) + 1.0) - 0.5;
    let point = mat2x2(figure.axes.xy, figure.axes.zw) * within + figure.origin;
    let clip = mat2x2(stage.to_clip.xy, stage.to_clip.zw) * point + stage.to_clip_offset;
    let tint = vec4(figure.tint.rgb * figure.tint.a, figure.tint.a);
    return FigureCorner(vec4(clip, 0.0, 1.0), vec4(vec2<f32>(figure.texels.xy) + within, point), tint, figure.look);
}

@fragment
fn figure_fragment(corner: FigureCorner) -> @location(0) vec4<f32> {
    var color = fogged(sample_at(corner.place.xy) * corner.tint, corner.look.y);
    if corner.look.z * color.a > 0.0 {
        color = vec4(min(color.rgb * light_at(corner.place.zw), vec3(color.a)), color.a);
    }
    return vec4(mix(color.rgb, vec3(color.a), corner.look.x), color.a * corner.look.w);
}
