// A ring that bends the picture as a lens would.

struct Uniforms {
    centre: vec2f,
    radius: f32,
    width: f32,
    strength: f32,
}

fn shade(position: vec2f) -> vec4f {
    let outward = position - uniforms.centre;
    let away = max(length(outward), 0.001);
    let across = clamp((away - uniforms.radius) / max(uniforms.width / 2.0, 0.001), -1.0, 1.0);
    let fade = 1.0 - across * across;
    // The factor makes the greatest bend 1.
    let bend = across * fade * fade * 3.494;
    return scene(position - outward / away * bend * uniforms.strength);
}
