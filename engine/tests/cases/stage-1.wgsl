// Draws a stage as strips of four vertices: the wall's pieces, then the floor, then the figures.
// A `point` is in the viewport's pixels before tilt and shake. Every picture is premultiplied, in one texture.
//
// Only the vertex shaders read `stage`, and they hand on what a pixel needs. A software rasterizer
// fetches a uniform again for every pixel, which cost as much as all the filtering.

struct Stage {
    to_clip: vec4<f32>,
    to_clip_offset: vec2<f32>,
    pixels_per_unit: f32,
    // The ambient light, the distant light, the fog with its thickness as alpha, and the background.
    colors: vec4<u32>,
    // xy: the tile's corner in the texture, negative if there is none. z: the scroll, in tiles. w: tiles to a pixel.
    backdrop: vec4<f32>,
    far: vec4<f32>,
    near: vec4<f32>,
    ground: vec4<f32>,
    // The front's pieces. xy: the corner in the texture, as above. z: the column where it starts. w: its width.
    pieces: array<vec4<f32>, 3>,
    // The columns between which each piece is drawn.
    joins: vec4<f32>,
    // xy: the point, as floats. zw: red, green, blue and one over the radius, as half floats.
    lamps: array<vec4<u32>, 8>,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var pictures: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

const VIEWPORT = vec2(1200.0, 580.0);
// Further outside the viewport than tilt and shake can see.
const MARGIN = 120.0;
const HORIZON = 253.0;
const WALL_HEIGHT = 480.0;
const BACKDROP = vec2(562.0, 192.0);
const FAR = vec2(362.0, 240.0);
const NEAR = vec2(408.0, 320.0);
const FLOOR = vec2(400.0, 100.0);
const FLOOR_BACK_WIDTH = 278.0;
const FAR_SCALE = 0.3;
const NEAR_SCALE = 0.65;
const EDGE_SCALE = 1.44;
// What is behind a layer this opaque would not change a byte.
const OPAQUE = 0.998;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // xy: the point. zw: a figure's texel; for the floor, z is screen pixels below the wall.
    @location(0) place: vec4<f32>,
    // The wall's piece, the floor's tile or the figure's look.
    @location(1) @interpolate(flat, either) own: vec4<f32>,
    @location(2) @interpolate(flat, either) tint: vec4<f32>,
    @location(3) @interpolate(flat, either) colors: vec4<u32>,
    @location(4) @interpolate(flat, either) backdrop: vec4<f32>,
    @location(5) @interpolate(flat, either) far: vec4<f32>,
    @location(6) @interpolate(flat, either) near: vec4<f32>,
    @location(7) @interpolate(flat, either) lamp0: vec4<u32>,
    @location(8) @interpolate(flat, either) lamp1: vec4<u32>,
    @location(9) @interpolate(flat, either) lamp2: vec4<u32>,
    @location(10) @interpolate(flat, either) lamp3: vec4<u32>,
    @location(11) @interpolate(flat, either) lamp4: vec4<u32>,
    @location(12) @interpolate(flat, either) lamp5: vec4<u32>,
    @location(13) @interpolate(flat, either) lamp6: vec4<u32>,
    @location(14) @interpolate(flat, either) lamp7: vec4<u32>,
}

fn corner_at(place: vec4<f32>, own: vec4<f32>, tint: vec4<f32>) -> Corner {
    let clip = mat2x2(stage.to_clip.xy, stage.to_clip.zw) * place.xy + stage.to_clip_offset;
    let lamps = stage.lamps;
    return Corner(
        vec4(clip, 0.0, 1.0), place, own, tint, stage.colors, stage.backdrop, stage.far, stage.near,
        lamps[0], lamps[1], lamps[2], lamps[3], lamps[4], lamps[5], lamps[6], lamps[7],
    );
}

fn unit_square(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}

fn sample_at(texel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(pictures, bilinear, texel / vec2<f32>(textureDimensions(pictures)), 0.0);
}

// Past the edges of what was painted lies its mirror image, and then the image of that.
fn mirrored(value: f32, end: f32) -> f32 {
    return min(abs(value - 2.0 * end * round(value / (2.0 * end))), end);
}

// The share of the fog's thickness that lies before the depth of `scale`.
fn haze(scale: f32) -> f32 {
    let away = max(1.0 - scale / EDGE_SCALE, 0.0);
    return away * away;
}

fn fogged(corner: Corner, color: vec4<f32>, share: f32) -> vec4<f32> {
    let fog = unpack4x8unorm(corner.colors.z);
    return vec4(mix(color.rgb, fog.rgb * color.a, fog.a * share), color.a);
}

fn shine(lamp: vec4<u32>, point: vec2<f32>) -> vec3<f32> {
    let light = vec4(unpack2x16float(lamp.z), unpack2x16float(lamp.w));
    let away = (point - bitcast<vec2<f32>>(lamp.xy)) * light.w;
    let nearness = max(1.0 - dot(away, away), 0.0);
    return light.rgb * (nearness * nearness);
}

fn light_on(corner: Corner) -> vec3<f32> {
    let point = corner.place.xy;
    return unpack4x8unorm(corner.colors.x).rgb
        + shine(corner.lamp0, point) + shine(corner.lamp1, point) + shine(corner.lamp2, point)
        + shine(corner.lamp3, point) + shine(corner.lamp4, point) + shine(corner.lamp5, point)
        + shine(corner.lamp6, point) + shine(corner.lamp7, point);
}

@vertex
fn wall_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) piece: u32) -> Corner {
    // It runs on under the floor's soft edge.
    let row = select(-MARGIN, WALL_HEIGHT + 1.0 / stage.pixels_per_unit, vertex > 1u);
    return corner_at(vec4(stage.joins[piece + (vertex & 1u)], row, 0.0, 0.0), stage.pieces[piece], vec4(1.0));
}

// `nearer`, with a repeating layer behind it. What is hidden or missing is never read.
fn over(corner: Corner, nearer: vec4<f32>, layer: vec4<f32>, size: vec2<f32>, scale: f32) -> vec4<f32> {
    if layer.y < 0.0 || nearer.a > OPAQUE {
        return nearer;
    }
    let across = fract(corner.place.x * layer.w + layer.z);
    let down = mirrored(corner.place.y, WALL_HEIGHT) / WALL_HEIGHT;
    let color = fogged(corner, sample_at(layer.xy + vec2(across, down) * size), haze(scale));
    return nearer + color * unpack4x8unorm(corner.colors.y) * (1.0 - nearer.a);
}

@fragment
fn wall_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let piece = corner.own;
    var color = vec4(0.0);
    if piece.y >= 0.0 {
        let within = vec2(mirrored(corner.place.x - piece.z, piece.w), mirrored(corner.place.y, WALL_HEIGHT));
        color = fogged(corner, sample_at(piece.xy + within), haze(1.0)) * vec4(light_on(corner), 1.0);
    }
    color = over(corner, color, corner.near, NEAR, NEAR_SCALE);
    color = over(corner, color, corner.far, FAR, FAR_SCALE);
    color = over(corner, color, corner.backdrop, BACKDROP, 0.0);
    return vec4(color.rgb + unpack4x8unorm(corner.colors.w).rgb * (1.0 - color.a), 1.0);
}

@vertex
fn floor_vertex(@builtin(vertex_index) vertex: u32) -> Corner {
    let back = vec2(-MARGIN, WALL_HEIGHT - 1.0 / stage.pixels_per_unit);
    let point = mix(back, VIEWPORT + MARGIN, unit_square(vertex));
    return corner_at(vec4(point, (point.y - WALL_HEIGHT) * stage.pixels_per_unit, 0.0), stage.ground, vec4(1.0));
}

// A row of the floor is one depth. Dividing by its scale finds the place on the wall that a point is
// straight out from, and so its tile; the trapezoid's own row is as wide as that tile is here.
@fragment
fn floor_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let tile = corner.own;
    let scale = (corner.place.y - HORIZON) / (WALL_HEIGHT - HORIZON);
    let across = fract((corner.place.x - VIEWPORT.x / 2.0) / scale * tile.w + tile.z) - 0.5;
    let row = clamp(mirrored(corner.place.y - WALL_HEIGHT, FLOOR.y), 0.5, FLOOR.y - 0.5);
    let width = mix(FLOOR_BACK_WIDTH, FLOOR.x, row / FLOOR.y);
    let color = fogged(corner, sample_at(tile.xy + vec2(FLOOR.x / 2.0 + across * width, row)), haze(scale));
    let shown = select(color.rgb * light_on(corner), unpack4x8unorm(corner.colors.w).rgb, tile.y < 0.0);
    // The share of this pixel that is floor, which keeps a tilted join smooth.
    return vec4(saturate(shown), 1.0) * saturate(corner.place.z + 0.5);
}

struct Figure {
    @location(0) axes: vec4<f32>,
    @location(1) origin: vec2<f32>,
    // Its corner in the texture, and its size.
    @location(2) texels: vec4<u32>,
    @location(3) tint: vec4<f32>,
    // Flash, its depth as a share of the edge's scale, whether it is lit and whether it covers what is behind it.
    @location(4) look: vec4<f32>,
}

@vertex
fn figure_vertex(@builtin(vertex_index) vertex: u32, figure: Figure) -> Corner {
    // Reaching half a texel into the clear border lets the filter smooth the outline.
    let within = unit_square(vertex) * (vec2<f32>(figure.texels.zw) + 1.0) - 0.5;
    let point = mat2x2(figure.axes.xy, figure.axes.zw) * within + figure.origin;
    let look = vec4(figure.look.x, haze(figure.look.y * EDGE_SCALE) * figure.look.z, figure.look.zw);
    let tint = vec4(figure.tint.rgb * figure.tint.a, figure.tint.a);
    return corner_at(vec4(point, vec2<f32>(figure.texels.xy) + within), look, tint);
}

@fragment
fn figure_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let look = corner.own;
    let color = fogged(corner, sample_at(corner.place.zw) * corner.tint, look.y);
    // Figures are painted brighter than walls, and all of a light above 1 would bleach them.
    let light = mix(vec3(1.0), light_on(corner), look.z);
    let lit = min(color.rgb * min(light, mix(vec3(1.0), light, 0.3)), vec3(color.a));
    return vec4(mix(lit, vec3(color.a), look.x), color.a * look.w);
}
