// How `sprite.wgsl` samples an atlas of one page.

@group(1) @binding(1) var only_page: texture_2d<f32>;

fn sample_lean(place: vec4f) -> vec4f {
    return textureSample(only_page, page_sampler, place.xy);
}

fn sample_page(uv: vec2f, index: f32) -> vec4f {
    return textureSampleLevel(only_page, page_sampler, uv, 0.0);
}
