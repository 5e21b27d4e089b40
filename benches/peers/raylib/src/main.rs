//! The contest's scenes in raylib: one texture, so that its draws batch, and a sort by y.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;

use hecatia_contest::{self as contest, Crowd, HEIGHT, Peer, SHEET_COLUMNS, Scene, WIDTH};
use raylib::ffi;
use raylib::prelude::*;

const GL_RENDERER: u32 = 0x1f01;

fn main() {
    let mut peer = Peer::from_arguments();
    let scene = peer.scene;
    // With no flag for it and no target rate, raylib neither waits for vsync nor sleeps.
    let (mut window, thread) = raylib::init()
        .size(WIDTH as i32, HEIGHT as i32)
        .title("raylib")
        .log_level(TraceLogLevel::LOG_NONE)
        .build();
    // Its batch stays at 8,192 quads. Others up to 16,384 are no faster, and larger ones lose sprites on llvmpipe.

    let sheet_side = (scene.frame_side() * SHEET_COLUMNS) as i32;
    let blank = Image::gen_image_color(sheet_side, sheet_side, Color::BLANK);
    let mut sheet = window.load_texture_from_image(&thread, &blank).expect("the sheet is small");
    drop(blank);
    sheet.update_texture(&contest::flowers(scene.frame_side())).expect("the sizes match");
    if scene == Scene::Rotated {
        sheet.set_texture_filter(&thread, TextureFilter::TEXTURE_FILTER_BILINEAR);
    }

    let mut crowd = Crowd::new(scene, peer.count);
    loop {
        crowd.advance();
        let mut frame = window.begin_drawing(&thread);
        frame.clear_background(Color::BLACK);
        let [x, y] = scene.camera(crowd.tick);
        let camera =
            Camera2D { target: Vector2::new(x, y), offset: Vector2::new(0.0, 0.0), rotation: 0.0, zoom: 1.0 };
        draw(&mut frame.begin_mode2D(camera), scene, &crowd, &sheet);
        if peer.wants_picture() {
            return peer
                .save_picture(&frame.load_image_from_screen(&thread).get_image_data_u8(false), &adapter());
        }
        drop(frame);
        if peer.frame_done(finish) {
            return;
        }
    }
}

fn draw(frame: &mut impl RaylibDraw, scene: Scene, crowd: &Crowd, sheet: &Texture2D) {
    let side = scene.frame_side() as f32;
    for (mover, look) in &crowd.sprites {
        let [left, top] = crowd.corner_of(look);
        let source = Rectangle::new(left, top, side, side);
        let [x, y] = mover.position;
        let [r, g, b, a] = look.tint;
        let tint = Color::new(r, g, b, a);
        if scene == Scene::Rotated {
            let pose = look.pose(crowd.tick);
            let size = side * pose.scale;
            let centre = Vector2::new(size / 2.0, size / 2.0);
            frame.draw_texture_pro(
                sheet,
                source,
                Rectangle::new(x, y, size, size),
                centre,
                pose.radians.to_degrees(),
                tint,
            );
        } else {
            frame.draw_texture_rec(sheet, source, Vector2::new(x, y), tint);
        }
    }
}

/// raylib wraps neither of the two GL calls that the measurement needs.
fn gl(name: &CStr) -> *mut c_void {
    // SAFETY: the window is open.
    let function = unsafe { ffi::rlGetProcAddress(name.as_ptr()) };
    assert!(!function.is_null(), "every version of GL has {name:?}");
    function
}

fn finish() {
    // SAFETY: this is `glFinish`'s signature, and this thread has a GL context.
    unsafe { transmute::<*mut c_void, extern "system" fn()>(gl(c"glFinish"))() }
}

fn adapter() -> String {
    // SAFETY: this is `glGetString`'s signature. This thread has a GL context, so it gives a C string.
    let name =
        unsafe {
            CStr::from_ptr(transmute::<*mut c_void, extern "system" fn(u32) -> *const c_char>(gl(
                c"glGetString",
            ))(GL_RENDERER))
        };
    name.to_string_lossy().into_owned()
}
