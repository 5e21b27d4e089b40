// Added to a changed copy of release 1's `sprite.wgsl`, whose two buffers have been made private arrays.
// It fills them with one batch of one sprite, as that shader reads them.

struct TodaysView {
    to_pixels: vec4f,
    origin: vec2f,
    offset: vec2f,
    to_clip: vec2f,
}

struct TodaysFrame {
    ink: vec2u,
    anchor: vec2f,
    corner: u32,
    size: u32,
    levels_corner: u32,
    pages: u32,
}

struct TodaysInstance {
    @location(0) position: vec2f,
    @location(1) look: u32,
    @location(2) tint: vec4f,
    @location(3) shape: vec4f,
}

@group(0) @binding(0) var<uniform> todays_view: TodaysView;
@group(1) @binding(0) var<storage, read> todays_frames: array<TodaysFrame>;

override IS_SHAPED: bool;

fn fill_format_1(instance: TodaysInstance, nth: u32) {
    let camera = mat2x2(todays_view.to_pixels.xy, todays_view.to_pixels.zw);
    let zoom = vec2(length(camera[0]), length(camera[1]));
    let anchor = camera * (instance.position - todays_view.origin) + todays_view.offset;
    let shape = select(vec4(1.0, 1.0, 0.0, 0.0), instance.shape, IS_SHAPED);
    let turn = u32(i32(round((shape.z + atan2(camera[0].y, camera[0].x)) * 256.0 / radians(360.0)))) & 0xffu;
    words[0] = bitcast<vec4u>(vec4(anchor * todays_view.to_clip + vec2(-1.0, 1.0), zoom * todays_view.to_clip));
    words[1] = vec4(2u - nth, 0u, bitcast<u32>(zoom.x), 0u);
    words[2] = vec4(0x80008000u, (turn << 16u) | (instance.look & 0xff000000u), pack4x8unorm(instance.tint), pack2x16float(shape.xy));

    let frame = todays_frames[instance.look & 0xfffffu];
    frames[0].origin = frame.corner;
    frames[0].size = frame.size;
    frames[0].anchor = frame.anchor;
    frames[0].page = frame.pages & 0xffffu;
}
