//! The contest's scene in macroquad: one texture, so that its draws batch, and a sort by y.

use hecatia_contest::{self as contest, FRAME_SIDE, Peer, SHEET_COLUMNS, SHEET_SIDE};
use macroquad::conf::Conf;
use macroquad::miniquad::conf as window;
use macroquad::prelude::*;

/// Near the most that its 16-bit indices allow, which is faster than the default of 833.
const QUADS_A_CALL: usize = 16_000;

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
    let sheet = Texture2D::from_rgba8(SHEET_SIDE as u16, SHEET_SIDE as u16, &contest::sheet());
    let mut sprites: Vec<_> = contest::sprites(peer.count).collect();
    loop {
        sprites.iter_mut().for_each(|(mover, _)| mover.step());
        sprites.sort_by(|(a, _), (b, _)| a.position[1].total_cmp(&b.position[1]));
        for (mover, look) in &sprites {
            let frame = u32::from(look.frame);
            let [left, top, side] =
                [frame % SHEET_COLUMNS, frame / SHEET_COLUMNS, 1].map(|cells| (cells * FRAME_SIDE) as f32);
            let source = Some(Rect::new(left, top, side, side));
            let [x, y] = mover.position;
            draw_texture_ex(
                &sheet,
                x,
                y,
                look.tint.into(),
                DrawTextureParams { source, ..Default::default() },
            );
        }
        next_frame().await;
        if peer.frame_done() {
            return;
        }
    }
}
