// Draws a stage as strips of four vertices: the wall's pieces, then the floor, then the figures.
// A `point` is in the viewport's pixels before tilt and shake. Every picture is premultiplied, in one texture.
//
// Only the vertex shaders read `stage`, and they hand on what a pixel needs. A software rasterizer
// fetches a uniform again for every pixel, which cost as much as all the filtering.

struct Stage {
    to_clip: vec4<f32>,
    to_clip_offset: vec2<f32>,
    pixels_per_unit: f32,
    // One over the side of the texture.
    texel: f32,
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

// A lamp's light is passed as three fields of ten bits, in these steps of the brightest.
const LIGHT_STEP = 1.0 / 1023.0;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // xy: the point. zw: a figure's texel, the shares of the wall's piece, or the pixels and the share below the wall.
    @location(0) place: vec4<f32>,
    // The wall's piece, the floor's tile or the figure's look.
    @location(1) @interpolate(flat, either) own: vec4<f32>,
    // A figure's tint, or the light on the distant layers and the depth of the last.
    @location(2) @interpolate(flat, either) tint: vec4<f32>,
    @location(3) @interpolate(flat, either) fog: vec4<f32>,
    // rgb: the ambient light. a: the light of one step in a lamp's fields.
    @location(4) @interpolate(flat, either) ambient: vec4<f32>,
    // xyz: how many tiles of the near, far and backdrop layers lie to the left. w: the size of a texel.
    @location(5) across: vec4<f32>,
    // xyz: those layers' corners in the texture, as two halves; all ones for none. w: the background.
    @location(6) @interpolate(flat, either) layers: vec4<u32>,
    // xy: a lamp's point over its radius. z: one over the radius. w: its light.
    @location(7) @interpolate(flat, either) lamp0: vec4<u32>,
    @location(8) @interpolate(flat, either) lamp1: vec4<u32>,
    @location(9) @interpolate(flat, either) lamp2: vec4<u32>,
    @location(10) @interpolate(flat, either) lamp3: vec4<u32>,
    @location(11) @interpolate(flat, either) lamp4: vec4<u32>,
    @location(12) @interpolate(flat, either) lamp5: vec4<u32>,
    @location(13) @interpolate(flat, either) lamp6: vec4<u32>,
    @location(14) @interpolate(flat, either) lamp7: vec4<u32>,
}

fn light_of(lamp: vec4<u32>) -> vec4<f32> {
    return vec4(unpack2x16float(lamp.z), unpack2x16float(lamp.w));
}

fn passed(lamp: vec4<u32>, brightest: f32) -> vec4<u32> {
    let light = light_of(lamp);
    let fields = vec3<u32>(light.rgb / (brightest * LIGHT_STEP) + 0.5);
    let place = vec3(bitcast<vec2<f32>>(lamp.xy), 1.0) * light.w;
    return vec4(bitcast<vec3<u32>>(place), fields.r | (fields.g << 10u) | (fields.b << 20u));
}

fn corner_of(layer: vec4<f32>) -> u32 {
    return select(u32(layer.x) | (u32(layer.y) << 16u), ~0u, layer.y < 0.0);
}

fn corner_at(place: vec4<f32>, own: vec4<f32>, tint: vec4<f32>) -> Corner {
    let clip = mat2x2(stage.to_clip.xy, stage.to_clip.zw) * place.xy + stage.to_clip_offset;
    let lamps = stage.lamps;
    let lights = max(
        max(max(light_of(lamps[0]), light_of(lamps[1])), max(light_of(lamps[2]), light_of(lamps[3]))),
        max(max(light_of(lamps[4]), light_of(lamps[5])), max(light_of(lamps[6]), light_of(lamps[7]))),
    );
    let brightest = max(max(lights.r, lights.g), max(lights.b, 1.0));
    let across = place.x * vec3(stage.near.w, stage.far.w, stage.backdrop.w) + vec3(stage.near.z, stage.far.z, stage.backdrop.z);
    return Corner(
        vec4(clip, 0.0, 1.0), place, own, tint,
        unpack4x8unorm(stage.colors.z),
        vec4(unpack4x8unorm(stage.colors.x).rgb, brightest * LIGHT_STEP),
        vec4(across, stage.texel),
        vec4(corner_of(stage.near), corner_of(stage.far), corner_of(stage.backdrop), stage.colors.w),
        passed(lamps[0], brightest), passed(lamps[1], brightest), passed(lamps[2], brightest), passed(lamps[3], brightest),
        passed(lamps[4], brightest), passed(lamps[5], brightest), passed(lamps[6], brightest), passed(lamps[7], brightest),
    );
}

fn unit_square(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u));
}

fn sample_at(corner: Corner, texel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(pictures, bilinear, texel * corner.across.w, 0.0);
}

// Past the edges of what was painted lies its mirror image, and then the image of that. Both are shares of its length.
fn mirrored(share: f32) -> f32 {
    return abs(share - 2.0 * round(share * 0.5));
}

// The share of the fog's thickness that lies before the depth of `scale`.
fn haze(scale: f32) -> f32 {
    let away = max(1.0 - scale / EDGE_SCALE, 0.0);
    return away * away;
}

fn fogged(corner: Corner, color: vec4<f32>, share: f32) -> vec4<f32> {
    return vec4(mix(color.rgb, corner.fog.rgb * color.a, corner.fog.a * share), color.a);
}

// Each field is left where it is in the word, and `light_on` scales the sums.
fn shine(lamp: vec4<u32>, point: vec2<f32>) -> vec3<f32> {
    let place = bitcast<vec3<f32>>(lamp.xyz);
    let away = point * place.z - place.xy;
    let nearness = max(1.0 - dot(away, away), 0.0);
    return vec3<f32>(vec3(i32(lamp.w)) & vec3(0x3ff, 0xffc00, 0x3ff00000)) * (nearness * nearness);
}

fn light_on(corner: Corner) -> vec3<f32> {
    let point = corner.place.xy;
    let fields = shine(corner.lamp0, point) + shine(corner.lamp1, point) + shine(corner.lamp2, point)
        + shine(corner.lamp3, point) + shine(corner.lamp4, point) + shine(corner.lamp5, point)
        + shine(corner.lamp6, point) + shine(corner.lamp7, point);
    return corner.ambient.rgb + fields * corner.ambient.a * (1.0 / vec3(1.0, 1024.0, 1048576.0));
}

@vertex
fn wall_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner {
    let piece = stage.pieces[index];
    let column = stage.joins[index + (vertex & 1u)];
    // It runs on under the floor's soft edge.
    let row = select(-MARGIN, WALL_HEIGHT + 1.0 / stage.pixels_per_unit, vertex > 1u);
    let shares = vec2((column - piece.z) / max(piece.w, 1.0), row / WALL_HEIGHT);
    let deepest = select(select(f32(stage.near.y >= 0.0), 2.0, stage.far.y >= 0.0), 3.0, stage.backdrop.y >= 0.0);
    return corner_at(vec4(column, row, shares), piece, vec4(unpack4x8unorm(stage.colors.y).rgb, deepest));
}

// From the front layer back, until one is opaque. A software rasterizer runs both sides of an `if`, but does leave a loop.
@fragment
fn wall_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let piece = corner.own;
    let down = mirrored(corner.place.w);
    let lit = light_on(corner);
    // Its y is negative where the layer is missing.
    var texel = piece.xy + vec2(mirrored(corner.place.z) * piece.w, select(down * WALL_HEIGHT, 0.0, piece.y < 0.0));
    var color = vec3(0.0);
    var unhidden = 1.0;
    // 0 for the front, then 1 for the near layer, 2 for the far and 3 for the backdrop.
    var depth = 0;
    loop {
        let fog = select(select(haze(FAR_SCALE), haze(0.0), depth == 3), select(haze(NEAR_SCALE), haze(1.0), depth == 0), depth < 2);
        let seen = fogged(corner, sample_at(corner, texel), fog) * select(unhidden, 0.0, texel.y < 0.0);
        color += seen.rgb * select(corner.tint.rgb, lit, depth == 0);
        unhidden -= seen.a;

        let start = i32(select(select(corner.layers.z, corner.layers.y, depth == 1), corner.layers.x, depth == 0));
        let across = select(select(corner.across.z, corner.across.y, depth == 1), corner.across.x, depth == 0);
        let size = select(select(BACKDROP, FAR, depth == 1), NEAR, depth == 0);
        texel = select(vec2<f32>(vec2(start & 0xffff, start >> 16u)) + vec2(fract(across), down) * size, vec2(-1.0), start < 0);
        depth += 1;
        if unhidden < 1.0 - OPAQUE || f32(depth) > corner.tint.a {
            break;
        }
    }
    return vec4(color + unpack4x8unorm(corner.layers.w).rgb * unhidden, 1.0);
}

@vertex
fn floor_vertex(@builtin(vertex_index) vertex: u32) -> Corner {
    let back = vec2(-MARGIN, WALL_HEIGHT - 1.0 / stage.pixels_per_unit);
    let point = mix(back, VIEWPORT + MARGIN, unit_square(vertex));
    let below = point.y - WALL_HEIGHT;
    return corner_at(vec4(point, below * stage.pixels_per_unit, below / FLOOR.y), stage.ground, vec4(1.0));
}

// A row of the floor is one depth. Dividing by its scale finds the place on the wall that a point is
// straight out from, and so its tile; the trapezoid's own row is as wide as that tile is here.
@fragment
fn floor_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let tile = corner.own;
    let scale = (corner.place.y - HORIZON) * (1.0 / (WALL_HEIGHT - HORIZON));
    let across = fract((corner.place.x - VIEWPORT.x / 2.0) / scale * tile.w + tile.z) - 0.5;
    let row = clamp(mirrored(corner.place.w) * FLOOR.y, 0.5, FLOOR.y - 0.5);
    let width = mix(FLOOR_BACK_WIDTH, FLOOR.x, row * (1.0 / FLOOR.y));
    let color = fogged(corner, sample_at(corner, tile.xy + vec2(FLOOR.x / 2.0 + across * width, row)), haze(scale));
    let shown = select(color.rgb * light_on(corner), unpack4x8unorm(corner.layers.w).rgb, tile.y < 0.0);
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
    let color = fogged(corner, sample_at(corner, corner.place.zw) * corner.tint, look.y);
    // Figures are painted brighter than walls, and all of a light above 1 would bleach them.
    let light = mix(vec3(1.0), light_on(corner), look.z);
    let lit = min(color.rgb * min(light, mix(vec3(1.0), light, 0.3)), vec3(color.a));
    return vec4(mix(lit, vec3(color.a), look.x), color.a * look.w);
}
