// How `sprite.wgsl` samples an atlas of several pages.

@group(1) @binding(1) var pages: texture_2d_array<f32>;

fn sample_lean(place: vec4f) -> vec4f {
    return sample_page(place.xy, place.z);
}

fn sample_page(uv: vec2f, index: f32) -> vec4f {
    return textureSampleLevel(pages, page_sampler, uv, i32(index + 0.5), 0.0);
}
