//! From the start room into a hallway.

use crate::desk::{Desk, wait_for};
use crate::practice::{BRISK_BPM, PracticeMenu};

#[test]
fn right_leads_into_a_hallway_on_a_bar_line_and_its_first_hazard_is_a_round() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::play(&desk, BRISK_BPM, &[]);
    desk.xdotool("key Right");
    let hallway = wait_for("the hallway", || game.traced("place").get(1).cloned());
    assert!(hallway["kind"] == "hallway" && hallway["beat"].as_u64().unwrap() % 4 == 0, "{hallway}");

    // This hazard waits to be played, so a busy machine cannot be late for it.
    for (played, (key, body)) in [("c", "moon"), ("x", "earth"), ("z", "hell")].into_iter().enumerate() {
        let cue = wait_for("her cue to be met", || {
            desk.xdotool(&format!("keydown {key} key Up key Down keyup {key}"));
            game.let_beats_pass(1);
            game.traced("cue").get(played).cloned()
        });
        assert!(cue["body"] == body && cue["verdict"] != "missed", "{cue}");
    }
    game.quit_by("Escape Up Return Down Return");
}
