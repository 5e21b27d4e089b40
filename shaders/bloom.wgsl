// Picks out what is bright. It is drawn at a quarter of the size, then blurred and added to the scene.

struct Uniforms {
    threshold: f32,
    strength: f32,
}

fn bright(position: vec2f) -> vec3f {
    let color = scene(position).rgb;
    let brightness = max(color.r, max(color.g, color.b));
    return color * saturate((brightness - uniforms.threshold) / max(1.0 - uniforms.threshold, 0.01));
}

fn shade(position: vec2f) -> vec4f {
    let step = screen.pixel;
    let sum = bright(position - step) + bright(position + step)
        + bright(position + vec2(step.x, -step.y)) + bright(position + vec2(-step.x, step.y));
    return vec4(sum * (uniforms.strength / 4.0), 0.0);
}
