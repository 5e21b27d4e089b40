// Draws one batch a call, as an instanced strip of four vertices. `one_page.wgsl` or `pages.wgsl` is added to it.
//
// All that can be is worked out for each vertex, and each batch gets the least fragment shader that draws it right.
// No value is passed flat, and the texture coordinate is part of a vector of four. With those and nothing but a
// product in the shader, llvmpipe fills a sprite as one rectangle in 8-bit arithmetic, which is twice as fast.

struct View {
    // The matrix from the world to the target's pixels. It applies after `origin` is taken away, so far places stay exact.
    to_pixels: vec4f,
    origin: vec2f,
    offset: vec2f,
    // From the target's pixels, and from texels.
    to_clip: vec2f,
    to_canvas: vec2f,
    to_texture: vec2f,
}

// In texels, and each `u32` is two halves. A picture has a border that repeats its edge.
struct Frame {
    // The corners of the part that is not clear, within the picture.
    ink: vec2u,
    anchor: vec2f,
    corner: u32,
    size: u32,
    // 0 until the frame has been drawn small. Its levels lie side by side.
    levels_corner: u32,
    // Of the picture, and of its levels.
    pages: u32,
}

struct Instance {
    @location(0) position: vec2f,
    // From the lowest bit: 20 of frame, whether it is sharp, whether it is smooth, 2 of kind and 8 of flash.
    @location(1) look: u32,
    @location(2) tint: vec4f,
    // A picture's scale and rotation, a triangle's other corners, or a capsule's other end and two radii.
    @location(3) shape: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var<storage, read> frames: array<Frame>;
@group(1) @binding(2) var page_sampler: sampler;

// Whether the instances have shapes at all, whether any is a triangle or a capsule, and whether any may need mipmaps.
override IS_SHAPED: bool;
override HAS_UNTEXTURED: bool;
override IS_SHRUNK: bool;

const SHARP_BIT = 1u << 20u;
const LIGHT_KIND = 1u;
const TRIANGLE_KIND = 2u;
const CAPSULE_KIND = 3u;

struct LeanCorner {
    @builtin(position) clip: vec4f,
    // xy: the texture coordinate. z: the page.
    @location(0) place: vec4f,
    @location(1) tint: vec4f,
}

struct Corner {
    @builtin(position) clip: vec4f,
    // xy: the texel. z: the page. w: the white that a flash adds.
    @location(0) place: vec4f,
    // Premultiplied. A light's alpha is 0, so that it covers nothing.
    @location(1) tint: vec4f,
    // xy: pixels that a texel is flat for. zw: from texels to the texture.
    @location(2) scale: vec4f,
}

struct FullCorner {
    @builtin(position) clip: vec4f,
    @location(0) place: vec4f,
    @location(1) tint: vec4f,
    @location(2) scale: vec4f,
    // In pixels. xy: the place along and across a capsule, from its middle. z: half its length. w: its radius.
    @location(3) capsule: vec4f,
    // x: the radius of its hole. y: the opacity, a light's too. zw: the place on the canvas.
    @location(4) more: vec4f,
    // The corner and size of the picture, in texels.
    @location(5) picture: vec4f,
}

fn halves(word: u32) -> vec2f {
    return vec2f(vec2(i32(word & 0xffffu), i32(word >> 16u)));
}

// Returns the logarithm to base 2, rounded down.
fn exponent(value: f32) -> i32 {
    return (bitcast<i32>(value) >> 23u) - 127;
}

fn to_pixels(point: vec2f) -> vec2f {
    return mat2x2(view.to_pixels.xy, view.to_pixels.zw) * (point - view.origin) + view.offset;
}

// Returns the first pixel that an edge at `pixels` covers, so that a snapped sprite meets one that is not.
fn snapped(pixels: vec2f) -> vec2f {
    return ceil(round(pixels * 256.0) / 256.0 - 0.5);
}

fn corner_of(vertex: u32, instance: Instance, is_trimmed: bool) -> FullCorner {
    let unit = vec2(f32(vertex & 1u), f32(vertex >> 1u));
    let kind = (instance.look >> 22u) & 3u;
    let frame = frames[instance.look & 0xfffffu];
    let anchor = to_pixels(instance.position);

    // The steps in pixels for one texel across and one down.
    var axes = view.to_pixels;
    if IS_SHAPED {
        let turns = instance.shape.z / radians(360.0);
        let angle = (turns - round(turns)) * radians(360.0);
        let way = vec2(cos(angle), sin(angle));
        // A GPU's sine is too rough for a quarter turn to land on whole pixels by itself.
        let turned = select(way, round(way), abs(turns * 4.0 - round(turns * 4.0)) < 1e-5);
        axes = vec4(
            (axes.xy * turned.x + axes.zw * turned.y) * instance.shape.x,
            (axes.zw * turned.x - axes.xy * turned.y) * instance.shape.y,
        );
    }
    let density = vec2(length(axes.xy), length(axes.zw));

    let size = halves(frame.size);
    var part = select(vec4(0.0, 0.0, size), vec4(halves(frame.ink.x), halves(frame.ink.y)), is_trimmed);
    var picture = vec4(halves(frame.corner), size);
    var texel = picture.xy + select(part.xy, part.zw, unit > vec2(0.0));
    var page = halves(frame.pages).x;
    // The nearest level is the one at which a texel is most nearly a pixel.
    let level = min(-exponent(max(density.x, density.y) * sqrt(2.0)), exponent(max(size.x, size.y)));
    if IS_SHRUNK && level > 0 && frame.levels_corner != 0u {
        let finer = u32(level - 1);
        let whole = vec2u(size);
        let start = whole.x - (whole.x >> finer) + 3u * finer;
        part = vec4(0.0, 0.0, size);
        picture = vec4(halves(frame.levels_corner + start), vec2f(max(whole >> vec2(finer + 1u), vec2(1u))));
        texel = picture.xy + picture.zw * unit;
        page = halves(frame.pages).y;
    }

    var first = anchor + mat2x2(axes.xy, axes.zw) * (part.xy - frame.anchor);
    var opacity = instance.tint.a;
    // A box that is thinner than a pixel is drawn as wide as one, and fainter, so that it never drops out.
    if IS_SHAPED && (instance.look & 0xfffffu) == 0u && kind < TRIANGLE_KIND {
        let filled = clamp(density, vec2(1e-6), vec2(1.0));
        let widened = axes / filled.xxyy;
        first -= (widened.xy + widened.zw - axes.xy - axes.zw) / 2.0;
        axes = widened;
        opacity *= filled.x * filled.y;
    }
    if (instance.look & SHARP_BIT) != 0u && all(abs(axes - round(axes)) < vec4(2e-5)) {
        axes = round(axes);
        first = snapped(first);
    }
    var point = first + mat2x2(axes.xy, axes.zw) * ((part.zw - part.xy) * unit);

    var capsule = vec4(0.0, 0.0, 0.0, 1.0);
    var hole = -1.0;
    if HAS_UNTEXTURED && kind >= TRIANGLE_KIND {
        let end = to_pixels(instance.shape.xy);
        point = select(select(to_pixels(instance.shape.zw), end, vertex == 1u), anchor, vertex == 0u);
        if kind == CAPSULE_KIND {
            let radii = instance.shape.zw * length(view.to_pixels.xy);
            let half = distance(anchor, end) / 2.0;
            let along = select(vec2(1.0, 0.0), (end - anchor) / (2.0 * half), half > 0.0);
            // A line that is thinner than a pixel is drawn as wide as one, and fainter.
            let radius = max(radii.x, 0.5);
            let local = (unit * 2.0 - 1.0) * (vec2(half, 0.0) + radius + 0.5);
            point = (anchor + end) / 2.0 + along * local.x + vec2(-along.y, along.x) * local.y;
            opacity *= saturate(radii.x / radius);
            capsule = vec4(local, half, radius);
            hole = select(-1.0, radii.y, radii.y > 0.0);
        }
    }

    let flash = f32(instance.look >> 24u) / 255.0;
    let covers = f32(kind != LIGHT_KIND);
    let flatness = select(max(density, vec2(1.0)), vec2(1.0), (instance.look & SHARP_BIT) == 0u);
    return FullCorner(
        vec4(point * view.to_clip + vec2(-1.0, 1.0), 0.0, 1.0),
        vec4(texel, page, flash * opacity),
        vec4(instance.tint.rgb * (1.0 - flash), covers) * opacity,
        vec4(flatness, view.to_texture),
        capsule,
        vec4(hole, opacity, point * view.to_canvas),
        picture,
    );
}

@vertex
fn lean_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> LeanCorner {
    let corner = corner_of(vertex, instance, true);
    // llvmpipe would round the tint down.
    let tint = round(corner.tint * 255.0) / 255.0;
    return LeanCorner(corner.clip, vec4(corner.place.xy * view.to_texture, corner.place.z, 0.0), tint);
}

@vertex
fn sharp_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Corner {
    let corner = corner_of(vertex, instance, true);
    return Corner(corner.clip, corner.place, corner.tint, corner.scale);
}

@vertex
fn full_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> FullCorner {
    return corner_of(vertex, instance, true);
}

@fragment
fn plain_fragment(@location(0) place: vec4f) -> @location(0) vec4f {
    return sample_lean(place);
}

@fragment
fn tinted_fragment(@location(0) place: vec4f, @location(1) tint: vec4f) -> @location(0) vec4f {
    return sample_lean(place) * tint;
}

// Texels are flat, and blend only over the one pixel that an edge between two cuts through.
// So they stay crisp and look equally wide at any scale.
fn sample_sharp(texel: vec2f, page: f32, scale: vec4f) -> vec4f {
    let edge = round(texel);
    return sample_page((edge + clamp((texel - edge) * scale.xy, vec2(-0.5), vec2(0.5))) * scale.zw, page);
}

fn sharp_color(place: vec4f, tint: vec4f, scale: vec4f) -> vec4f {
    let color = sample_sharp(place.xy, place.z, scale);
    return color * tint + vec4(vec3(color.a * place.w), 0.0);
}

// Returns the share of this pixel that a capsule covers. For anything else it is 1.
fn coverage_of(corner: FullCorner) -> f32 {
    let away = length(vec2(max(abs(corner.capsule.x) - corner.capsule.z, 0.0), corner.capsule.y));
    return saturate(corner.capsule.w + 0.5 - away) - saturate(corner.more.x + 0.5 - away);
}

fn cut_out(color: vec4f) -> vec4f {
    if color.a < 0.5 {
        discard;
    }
    return color / color.a;
}

@fragment
fn sharp_fragment(corner: Corner) -> @location(0) vec4f {
    return sharp_color(corner.place, corner.tint, corner.scale);
}

@fragment
fn round_fragment(corner: FullCorner) -> @location(0) vec4f {
    return sharp_color(corner.place, corner.tint, corner.scale) * coverage_of(corner);
}

@fragment
fn cut_out_fragment(corner: FullCorner) -> @location(0) vec4f {
    return cut_out(sharp_color(corner.place, corner.tint, corner.scale) * coverage_of(corner));
}
