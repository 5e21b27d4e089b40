//! The real pointer, in a window of the canvas's shape and in one with bars.

use crate::desk::Desk;
use crate::practice::{BRISK_BPM, PracticeMenu};

/// Places on the canvas, as parts of its size.
const PAUSE_BUTTON: [f64; 2] = [0.94, 0.04];
const FIRST_ROW: [f64; 2] = [0.5, 0.18];

/// Moves the pointer to `place` of a canvas whose corner and size in the window are `canvas`.
fn point_at(game: &PracticeMenu, canvas: [f64; 4], place: [f64; 2]) {
    let [x, y] = [0, 1].map(|axis| (canvas[axis] + canvas[axis + 2] * place[axis]).round());
    game.window(&format!("mousemove --window %1 {x} {y}"));
    game.let_beats_pass(1);
}

#[test]
fn the_mouse_pauses_and_resumes_through_any_bars_and_a_notch_is_one_row() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.expect("pointer", false);
    for (size, canvas) in [
        ("400 240", [0.0, 0.0, 400.0, 240.0]),
        ("400 120", [100.0, 0.0, 200.0, 120.0]),
        ("200 240", [0.0, 60.0, 200.0, 120.0]),
    ] {
        game.window(&format!("windowsize --sync %1 {size}"));
        point_at(&game, canvas, [0.2, 0.5]);
        point_at(&game, canvas, PAUSE_BUTTON);
        desk.xdotool("click 1");
        game.expect("showing", "pause");
        point_at(&game, canvas, FIRST_ROW);
        desk.xdotool("click 1");
        game.expect("showing", "play");
    }
    game.expect("pointer", false);

    desk.xdotool("click 3");
    game.expect("showing", "pause");
    game.let_beats_pass(1);
    desk.xdotool("click 5");
    game.let_beats_pass(1);
    desk.xdotool("key Return");
    game.expect("showing", "pack");
}
