// Draws one batch a call, as an instanced four-vertex strip with no vertex buffer.
// `words` starts with a two-word header for each batch; the draw's first vertex says which.

struct Frame {
    // In texels, as two 16-bit halves.
    origin: u32,
    size: u32,
    anchor: vec2<f32>,
    page: u32,
}

@group(0) @binding(0) var<storage, read> words: array<vec4<u32>>;
@group(1) @binding(0) var<storage, read> frames: array<Frame>;
@group(1) @binding(1) var pages: texture_2d_array<f32>;
@group(1) @binding(2) var bilinear: sampler;

const SUBPIXELS = 8.0;
const TURN = 6.283185307;
const AS_PUSHED = 0u;

struct Header {
    to_clip_offset: vec2<f32>,
    to_clip_scale: vec2<f32>,
    instances: u32,
    // Where the sorted indices or the depth keys are.
    extras: u32,
    screen_pixels_per_unit: f32,
}

// Packed into two vectors, since small sprites cost more for each value passed than for each pixel.
struct Corner {
    @builtin(position) clip: vec4<f32>,
    // xy: the texel within the frame. zw: screen pixels to a texel.
    @location(0) texel: vec4<f32>,
    // The frame's origin, its size, the tint, and the flash in the byte above the page.
    @location(1) @interpolate(flat, either) look: vec4<u32>,
}

fn halves(word: u32) -> vec2<f32> {
    return vec2<f32>(vec2(word & 0xffffu, word >> 16u));
}

fn header_of(vertex: u32) -> Header {
    let view = bitcast<vec4<f32>>(words[vertex / 4u * 2u]);
    let rest = words[vertex / 4u * 2u + 1u];
    return Header(view.xy, view.zw, rest.x, rest.y, bitcast<f32>(rest.z));
}

fn corner_of(header: Header, vertex: u32, index: u32, depth: f32) -> Corner {
    // Position; frame, rotation and flash; tint; scale.
    let instance = words[header.instances + index];
    let subpixels = halves(instance.x);
    let frame = frames[instance.y & 0xffffu];
    let angle = f32((instance.y >> 16u) & 0xffu) * (TURN / 256.0);
    let scale = unpack2x16float(instance.w);

    let within = vec2(f32(vertex & 1u), f32((vertex >> 1u) & 1u)) * halves(frame.size);
    var arm = (within - frame.anchor) * scale;
    if angle != 0.0 {
        arm = mat2x2(cos(angle), sin(angle), -sin(angle), cos(angle)) * arm;
    }
    // A position that ran into the end of its range is out of reach, and collapses to nothing.
    if any(subpixels == vec2(0.0)) || any(subpixels == vec2(65535.0)) {
        arm = vec2(0.0);
    }
    let position = (subpixels - 32768.0) / SUBPIXELS + arm;

    return Corner(
        vec4(position * header.to_clip_scale + header.to_clip_offset, depth, 1.0),
        vec4(within, max(abs(scale) * header.screen_pixels_per_unit, vec2(1.0))),
        vec4(frame.origin, frame.size, instance.z, (instance.y & 0xff000000u) | frame.page),
    );
}

@vertex
fn blended_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) nth: u32) -> Corner {
    let header = header_of(vertex);
    var index = nth;
    if header.extras != AS_PUSHED {
        index = words[header.extras + nth / 4u][nth % 4u];
    }
    return corner_of(header, vertex, index, 0.0);
}

@vertex
fn cut_out_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) nth: u32) -> Corner {
    let header = header_of(vertex);
    let key = halves(words[header.extras + nth / 8u][nth / 2u % 4u])[nth % 2u];
    return corner_of(header, vertex, nth, key / 65536.0);
}

// Texels are flat, and blend only over the one screen pixel that an edge between two cuts through.
// So they stay crisp and look equally wide at any scale.
fn sharp_sample(corner: Corner) -> vec4<f32> {
    let edge = round(corner.texel.xy);
    let across = clamp((corner.texel.xy - edge) * corner.texel.zw, vec2(-0.5), vec2(0.5));
    // Staying half a texel inside the frame spares the atlas any padding.
    let texel = halves(corner.look.x) + clamp(edge + across, vec2(0.5), halves(corner.look.y) - 0.5);
    let page_size = vec2<f32>(textureDimensions(pages));
    return textureSampleLevel(pages, bilinear, texel / page_size, corner.look.w & 0xffffu, 0.0);
}

fn shade(corner: Corner) -> vec4<f32> {
    let tint = unpack4x8unorm(corner.look.z);
    let tinted = sharp_sample(corner) * vec4(tint.rgb * tint.a, tint.a);
    return vec4(mix(tinted.rgb, vec3(tinted.a), f32(corner.look.w >> 24u) / 255.0), tinted.a);
}

@fragment
fn blended_fragment(corner: Corner) -> @location(0) vec4<f32> {
    return shade(corner);
}

@fragment
fn cut_out_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let color = shade(corner);
    if color.a < 0.5 {
        discard;
    }
    return color / color.a;
}
