//! The screensaver of the private X server, and a mock of a desktop's on a private session bus.

use std::io::{BufRead, BufReader, IoSlice};
use std::process::Stdio;
use std::time::{Duration, Instant};

use dbus::Message;
use dbus::blocking::Connection;
use dbus::channel::Channel;
use x11rb::connection::RequestConnection;
use x11rb::protocol::xproto::{Blanking, ConnectionExt, Exposures};
use x11rb::rust_connection::RustConnection;

use crate::desk::{Desk, start, wait_for};
use crate::practice::{BRISK_BPM, PracticeMenu};

const SERVICE: &str = "org.freedesktop.ScreenSaver";

/// Sends the screensaver extension's QueryInfo by hand, since the game has no use for x11rb's feature.
fn is_saving(server: &RustConnection) -> bool {
    let opcode = server.extension_information("MIT-SCREEN-SAVER").unwrap().unwrap().major_opcode;
    let root = x11rb::connection::Connection::setup(server).roots[0].root;
    let request = [&[opcode, 1][..], &2u16.to_ne_bytes(), &root.to_ne_bytes()].concat();
    let (_, state): (u8, u8) =
        server.send_request_with_reply(&[IoSlice::new(&request)], Vec::new()).unwrap().reply().unwrap();
    state == 1
}

#[test]
fn the_x_servers_screensaver_starts_in_a_pause_but_not_in_play() {
    let desk = Desk::without_sound();
    let (server, _) = RustConnection::connect(Some(&desk.display)).unwrap();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.let_beats_pass(2);
    server.set_screen_saver(3, 0, Blanking::PREFERRED, Exposures::ALLOWED).unwrap().check().unwrap();
    for _ in 0..2 {
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(7) {
            assert!(!is_saving(&server));
            std::thread::sleep(Duration::from_millis(50));
        }
        desk.xdotool("key Escape");
        wait_for("the screensaver", || is_saving(&server).then_some(()));
        game.expect("showing", "pause");
        desk.xdotool("key Escape");
        game.expect_count_in();
    }
}

#[test]
fn the_desktop_is_asked_to_hold_off_during_play_and_may_go_away() {
    let mut desk = Desk::without_sound();
    let address = format!("unix:path={}", desk.path("bus.sock").display());
    // It has no folder of services, so it starts none.
    let config = format!(
        "<busconfig><listen>{address}</listen><policy context='default'>\
         <allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/></policy></busconfig>"
    );
    std::fs::write(desk.path("bus.conf"), config).unwrap();
    let arguments = ["--config-file=bus.conf", "--nofork", "--print-address"];
    let mut daemon = start(desk.command("dbus-daemon").args(arguments).stdout(Stdio::piped()));
    BufReader::new(daemon.0.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let mut channel = Channel::open_private(&address).unwrap();
    channel.register().unwrap();
    let bus = Connection::from(channel);
    bus.request_name(SERVICE, false, false, true).unwrap();
    let expect_call = |method: &str| -> Message {
        let call = wait_for(method, || {
            let message = bus.channel().blocking_pop_message(Duration::from_millis(50)).unwrap()?;
            (message.interface().as_deref() == Some(SERVICE)).then_some(message)
        });
        assert_eq!(
            (call.member().as_deref(), call.path().as_deref()),
            (Some(method), Some("/org/freedesktop/ScreenSaver"))
        );
        call
    };
    let answer = |reply| {
        bus.channel().send(reply).unwrap();
        bus.channel().flush();
    };

    desk.session_bus = Some(address);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    let inhibit = expect_call("Inhibit");
    assert!(inhibit.read2::<&str, &str>().unwrap().0.contains("Hecatia"));
    answer(inhibit.method_return().append1(41u32));
    game.let_beats_pass(2);
    assert!(bus.channel().blocking_pop_message(Duration::from_millis(50)).unwrap().is_none());

    desk.xdotool("key Escape");
    let release = expect_call("UnInhibit");
    assert_eq!(release.read1::<u32>().unwrap(), 41);
    answer(release.method_return());

    desk.xdotool("key Escape");
    answer(expect_call("Inhibit").method_return().append1(42u32));
    drop(daemon);
    game.expect_count_in();
    assert!(!game.quit().contains("panicked"));
}
