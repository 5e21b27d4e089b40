// Added to `sprite.wgsl` and to a material's own text, whose `shade` it calls. A material sees straight alpha.

struct Pixel {
    color: vec4f,
    uv: vec2f,
    size: vec2f,
    position: vec2f,
    // For `frame_color`.
    corner: vec2f,
    page: f32,
    scale: vec4f,
}

override IS_CUT_OUT: bool;

fn with_straight_alpha(color: vec4f) -> vec4f {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

fn frame_color(pixel: Pixel, uv: vec2f) -> vec4f {
    let color = sample_sharp(pixel.corner + saturate(uv) * pixel.size, pixel.page, pixel.scale);
    return select(vec4(0.0), with_straight_alpha(color), all(uv == saturate(uv)));
}

// A material may draw where the frame is clear, so nothing is trimmed.
@vertex
fn material_vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> FullCorner {
    return corner_of(vertex, instance, false);
}

@fragment
fn material_fragment(corner: FullCorner) -> @location(0) vec4f {
    let color = with_straight_alpha(sharp_color(corner.place, vec4(corner.tint.rgb, corner.more.y), corner.scale));
    let uv = (corner.place.xy - corner.picture.xy) / corner.picture.zw;
    let pixel = Pixel(color, uv, corner.picture.zw, corner.more.zw, corner.picture.xy, corner.place.z, corner.scale);
    let shaded = saturate(shade(pixel));
    let is_light = corner.tint.a < corner.more.y / 2.0;
    let shown = vec4(shaded.rgb, f32(!is_light)) * shaded.a * coverage_of(corner);
    if IS_CUT_OUT {
        return cut_out(shown);
    }
    return shown;
}
