//! Users' WGSL: materials, and changed copies of the engine's shaders.

use super::*;

const OUTLINE: &str = "struct Uniforms { width: f32, color: vec4f }
fn shade(pixel: Pixel) -> vec4f {
    let beside = frame_color(pixel, pixel.uv + vec2(uniforms.width / pixel.size.x, 0.0));
    return select(uniforms.color * beside.a, pixel.color, pixel.color.a > 0.0);
}";

#[test]
fn a_material_draws_where_the_frame_is_clear_with_each_batchs_own_uniforms() {
    let mut atlas = Atlas::new();
    let right_half =
        Image::from_fn(UVec2::splat(16), |at| if at.x >= 8 { Color::WHITE } else { Color::CLEAR });
    let frame = atlas.add(&right_half, Vec2::ZERO).unwrap();
    let outline = Material::new("outline.wgsl", OUTLINE).unwrap();
    let batches = [(0.0, 1.0, RED), (20.0, 4.0, BLUE)].map(|(y, width, color)| {
        let mut outlined = batch(Order::ByY, [Sprite::new(frame, vec2(0.0, y)).tint(Color::hex(0x00ff00))]);
        outlined.set_material(Some(outline.clone()));
        outlined.material_mut().unwrap().set("width", width).unwrap();
        outlined.material_mut().unwrap().set("color", color).unwrap();
        outlined
    });
    let plain = batch(Order::ByY, [Sprite::new(frame, vec2(0.0, 40.0))]);
    for backend in backends() {
        let drawn = picture(&mut renderer_on(backend, canvas(), &atlas), &[&batches[0], &batches[1], &plain]);
        let (none, green) = (Color::BLACK, Color::hex(0x00ff00));
        let expected =
            [[none, none, RED, green], [none, BLUE, BLUE, green], [none, none, none, Color::WHITE]];
        assert_eq!([5, 25, 45].map(|y| [3, 4, 7, 8].map(|x| drawn.pixel(uvec2(x, y)))), expected);
    }
}

#[test]
fn a_mistake_in_a_material_names_its_line_and_cause() {
    let message = |wgsl: &str| Material::new("mine.wgsl", wgsl).unwrap_err().to_string();
    for (wgsl, expected) in [
        (
            OUTLINE.replace("beside.a", "besides.a"),
            "mine.wgsl:4: no definition in scope for identifier: `besides`",
        ),
        (OUTLINE.replace("f32,", "f32"), "mine.wgsl:1: "),
        ("\nfn shade(pixel: Pixel) -> vec4f {\n return pixel.uv;\n}".to_owned(), "mine.wgsl:3: "),
        (format!("{OUTLINE}\nconst view = 1.0;"), "mine.wgsl:6: redefinition of `view`"),
        (String::new(), "it needs `fn shade(pixel: Pixel) -> vec4f`"),
        (OUTLINE.replace("width: f32", "width: f32, count: u32"), "`count` is not made of `f32`s"),
        (OUTLINE.replace("width: f32", "width: f32, many: array<vec4f, 16>"), "the limit is 256"),
    ] {
        assert!(message(&wgsl).contains(expected), "{}", message(&wgsl));
    }
    let mut saved_on_windows =
        Material::new("mine.wgsl", &format!("\u{feff}{}", OUTLINE.replace('\n', "\r\n"))).unwrap();
    assert!(
        saved_on_windows.set("widht", 1.0).unwrap_err().to_string().contains("only [\"width\", \"color\"]")
    );
    assert!(saved_on_windows.set("color", 1.0).unwrap_err().to_string().contains("takes 4 floats, not 1"));
}

fn with_sprite_shader(wgsl: String, backend: Option<Backend>, atlas: &Atlas) -> Result<Renderer, Error> {
    let mut settings = GpuSettings::default();
    settings.backend = backend;
    settings.shaders.sprite = Some(wgsl);
    Renderer::offscreen(&settings, canvas(), atlas)
}

#[test]
fn a_changed_copy_of_release_1s_sprite_shader_draws_with_its_changes() {
    let mut atlas = Atlas::new();
    let art = Image::from_fn(uvec2(9, 7), |at| Color::rgba(at.x as u8 * 28, at.y as u8 * 36, 50, 255));
    let frame = atlas.add(&art, vec2(4.0, 2.0)).unwrap();
    let scene = |order, shift: Vec2| {
        let at = |x, y| Sprite::new(frame, vec2(x, y) + shift);
        let turned = at(24.0, 24.0).rotation(std::f32::consts::FRAC_PI_2).flash(0.5);
        let mut sprites =
            batch(order, [at(10.0, 12.0).tint(RED), at(12.0, 10.0).scale(vec2(-2.0, 1.0)), turned]);
        sprites.set_camera(Camera::at(vec2(-3.0, 1.0)).zoom(2.0));
        sprites
    };
    let changed = include_str!("../cases/sprite-1.wgsl")
        .replace("/ SUBPIXELS + arm;", "/ SUBPIXELS + arm + vec2(5.0, 0.0);")
        .replace("return vec4(mix(tinted.rgb,", "return vec4(mix(tinted.bgr,");
    for (backend, order) in backends().into_iter().flat_map(|it| [(it, Order::ByY), (it, Order::CutOut)]) {
        let moved = picture(&mut renderer(&atlas), &[&scene(order, vec2(5.0, 0.0))]);
        let expected = Image::from_fn(moved.size(), |at| Color {
            r: moved.pixel(at).b,
            b: moved.pixel(at).r,
            ..moved.pixel(at)
        });
        let mut renderer = with_sprite_shader(changed.replace('\n', "\r\n"), backend, &atlas).unwrap();
        assert_alike(
            &picture(&mut renderer, &[&scene(order, Vec2::ZERO)]),
            &expected,
            2,
            "release 1's shader",
        );
    }
}

#[test]
fn a_changed_copy_of_todays_sprite_shader_is_used_or_refused_at_once() {
    let todays = include_str!("../../../shaders/sprite.wgsl");
    let atlas = Atlas::new();
    let mut renderer =
        with_sprite_shader(todays.replace("instance.tint.rgb", "instance.tint.bgr"), None, &atlas).unwrap();
    assert_eq!(
        picture(&mut renderer, &[&batch(Order::ByY, [block(Vec2::ZERO, 4.0, 0xff0000)])]).pixel(UVec2::ZERO),
        BLUE
    );
    assert!(with_sprite_shader(todays.replace("fn round_fragment", "fn other"), None, &atlas).is_err());
}
