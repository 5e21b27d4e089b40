//! The contest's scenes in macroquad: one texture, so that its draws batch, and a sort by y.

use std::ffi::CStr;

use hecatia_contest::{self as contest, Crowd, Peer, SHEET_COLUMNS, Scene};
use macroquad::conf::Conf;
use macroquad::miniquad::{conf as window, gl};
use macroquad::prelude::*;

/// Near the most that its 16-bit indices allow, which is faster than the default of 833.
const QUADS_A_CALL: usize = 16_000;
const GL_RENDERER: u32 = 0x1f01;

fn main() {
    let peer = Peer::from_arguments();
    let miniquad_conf = window::Conf {
        window_title: "macroquad".to_owned(),
        window_width: contest::WIDTH as i32,
        window_height: contest::HEIGHT as i32,
        platform: window::Platform { swap_interval: Some(0), ..Default::default() },
        ..Default::default()
    };
    let conf = Conf {
        miniquad_conf,
        draw_call_vertex_capacity: QUADS_A_CALL * 4,
        draw_call_index_capacity: QUADS_A_CALL * 6,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, run(peer));
}

async fn run(mut peer: Peer) {
    let scene = peer.scene;
    let sheet_side = (scene.frame_side() * SHEET_COLUMNS) as u16;
    let sheet = Texture2D::from_rgba8(sheet_side, sheet_side, &contest::flowers(scene.frame_side()));
    sheet.set_filter(if scene == Scene::Rotated { FilterMode::Linear } else { FilterMode::Nearest });
    let mut crowd = Crowd::new(scene, peer.count);
    loop {
        // macroquad has cleared the window to black already.
        crowd.advance();
        draw(scene, &crowd, &sheet);
        if peer.wants_picture() {
            let screen = get_screen_data();
            let rows: Vec<_> = screen.bytes.chunks(screen.width() * 4).rev().collect();
            // SAFETY: this thread has a GL context, so the name is a C string that lives as long.
            let adapter = unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) };
            return peer.save_picture(&rows.concat(), &adapter.to_string_lossy());
        }
        next_frame().await;
        // SAFETY: this thread has a GL context.
        if peer.frame_done(|| unsafe { gl::glFinish() }) {
            return;
        }
    }
}

fn draw(scene: Scene, crowd: &Crowd, sheet: &Texture2D) {
    let side = scene.frame_side() as f32;
    let camera = Vec2::from(scene.camera(crowd.tick));
    for (mover, look) in &crowd.sprites {
        let [left, top] = crowd.corner_of(look);
        let mut params =
            DrawTextureParams { source: Some(Rect::new(left, top, side, side)), ..Default::default() };
        let mut corner = Vec2::from(mover.position) - camera;
        if scene == Scene::Rotated {
            let pose = look.pose(crowd.tick);
            params.dest_size = Some(Vec2::splat(side * pose.scale));
            params.rotation = pose.radians;
            corner -= side * pose.scale / 2.0;
        }
        draw_texture_ex(sheet, corner.x, corner.y, look.tint.into(), params);
    }
}
