//! Where the window opens.

use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, PropMode};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{connect, connection::Connection};

use crate::desk::Desk;
use crate::practice::{BRISK_BPM, PracticeMenu};

/// Returns the window's left, top, width and height.
fn geometry(desk: &Desk) -> Vec<u32> {
    let arguments = ["search", "--name", "Hecatia", "getwindowgeometry", "--shell"];
    let text = String::from_utf8(desk.command("xdotool").args(arguments).output().unwrap().stdout).unwrap();
    text.lines().skip(1).take(4).map(|line| line.split_once('=').unwrap().1.parse().unwrap()).collect()
}

#[test]
fn the_window_clears_the_panels_and_opens_again_where_it_was_left() {
    let desk = Desk::without_sound();
    // A window manager would say this of panels at the top and the bottom.
    let (server, screen) = connect(Some(&desk.display)).unwrap();
    let name = server.intern_atom(false, b"_NET_WORKAREA").unwrap().reply().unwrap().atom;
    let root = server.setup().roots[screen].root;
    server.change_property32(PropMode::REPLACE, root, name, AtomEnum::CARDINAL, &[0, 20, 400, 198]).unwrap();
    server.sync().unwrap();

    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    assert_eq!(geometry(&desk), [67, 20, 250, 150]);
    // With no window manager nothing tells of a move, so the place is read at the change of size.
    game.window("windowmove --sync 30 40 windowsize --sync 200 120");
    game.let_beats_pass(1);
    game.quit();

    let _game = PracticeMenu::begin(&desk, BRISK_BPM);
    assert_eq!(geometry(&desk), [30, 40, 200, 120]);
}
