//! A new player's first evening.

use crate::desk::{Desk, wait_for};
use crate::practice::PracticeMenu;

/// Nothing here has to be timed.
const HASTY_BPM: u32 = 240;

#[test]
fn from_the_title_to_a_cleared_room_and_after_quitting_back_to_it() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::play(&desk, HASTY_BPM, &["--title"]);
    game.expect("showing", "title");
    desk.xdotool("key Return Return");
    game.expect("showing", "story");
    desk.xdotool("key Escape");
    game.expect("showing", "play");
    desk.xdotool("key Right");
    game.expect("stones", 2);
    desk.xdotool("keydown z key Up keyup z");
    game.expect("stones", 1);
    let moon = || game.traced("step").iter().filter(|step| step["body"] == "moon").count();
    wait_for("Moon to come in range", || {
        desk.xdotool("keydown c key Right keyup c");
        game.let_beats_pass(1);
        (moon() >= 8).then_some(())
    });
    game.expect("stones", 0);
    game.quit_by("Escape Up Return Down Return");

    let game = PracticeMenu::play(&desk, HASTY_BPM, &["--title"]);
    desk.xdotool("key Return Return");
    game.expect_count_in();
    game.expect("stones", 0);
    assert_eq!(game.traced("place")[0]["room"], 1);
    game.quit_by("Escape Up Return Down Return");
}
