//! Mock gamepads and mats, which the game finds and reads as it would real ones.

use std::cell::RefCell;
use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::desk::{Desk, Running, start};

/// The code, least value and greatest value of each.
pub type Axes = &'static [(u16, i32, i32)];

pub const TWO_AXES: Axes = &[(0, 0, 255), (1, 0, 255)];

pub struct Mocks {
    server: RefCell<(Running, Lines<BufReader<ChildStdout>>)>,
}

impl Mocks {
    /// What `desk` starts from now on sees these pads, and no real ones.
    pub fn on(desk: &mut Desk) -> Self {
        Self::serve(desk, &[])
    }

    /// The pads can rumble too, which `mock_motor.c` writes down.
    pub fn with_motors(desk: &mut Desk) -> Self {
        fs::write(desk.path("motor.c"), include_str!("mock_motor.c")).unwrap();
        fs::write(desk.path("rumble"), "").unwrap();
        desk.run("cc", "-shared -fPIC motor.c -o motor.so -ldl");
        desk.preloads.push("./motor.so");
        Self::serve(desk, &["--motors"])
    }

    fn serve(desk: &mut Desk, options: &[&str]) -> Self {
        desk.preloads.push("libumockdev-preload.so.0");
        let mut command = desk.command("umockdev-wrapper");
        command.args(["python3", "-B", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/serve_mocks.py")]);
        command.args(options);
        let mut server =
            start(command.env("TMPDIR", desk.path("")).stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut answers = BufReader::new(server.0.stdout.take().unwrap()).lines();
        desk.mock_devices = Some(answers.next().expect("the mocks did not start").unwrap());
        Self { server: RefCell::new((server, answers)) }
    }

    pub fn plug(&self, name: &'static str, id: (u16, u16), buttons: &[u16], axes: Axes) -> Pad<'_> {
        self.ask(json!(["plug", name, id.0, id.1, buttons, axes]));
        Pad { mocks: self, name }
    }

    /// `id` is the vendor, the product and the firmware's version.
    pub fn plug_over_bluetooth(
        &self,
        name: &'static str,
        id: (u16, u16, u16),
        buttons: &[u16],
        axes: &[(u16, i32, i32)],
    ) -> Pad<'_> {
        const BLUETOOTH: u16 = 5;
        self.ask(json!(["plug", name, id.0, id.1, buttons, axes, BLUETOOTH, id.2]));
        Pad { mocks: self, name }
    }

    /// With the buttons of a generic joystick.
    pub fn plug_mat(&self, name: &'static str, id: (u16, u16), buttons: u16, axes: Axes) -> Pad<'_> {
        self.plug(name, id, &(1..=buttons).map(numbered).collect::<Vec<_>>(), axes)
    }

    fn ask(&self, request: Value) {
        let (server, answers) = &mut *self.server.borrow_mut();
        writeln!(server.0.stdin.as_ref().unwrap(), "{request}").unwrap();
        assert!(answers.next().is_some(), "the mocks refused {request}");
    }
}

/// The kernel's code for a joystick's button, counted from 1.
pub fn numbered(number: u16) -> u16 {
    if number <= 16 { 0x120 + number - 1 } else { 0x2c0 + number - 17 }
}

pub struct Pad<'a> {
    mocks: &'a Mocks,
    name: &'static str,
}

impl Pad<'_> {
    pub fn button(&self, code: u16, is_down: bool) {
        self.mocks.ask(json!(["button", self.name, code, is_down]));
    }

    pub fn axis(&self, code: u16, value: i32) {
        self.mocks.ask(json!(["axis", self.name, code, value]));
    }

    /// Reports what a button has just done: how many milliseconds ago, and whether it went down.
    pub fn changes(&self, code: u16, changes: &[(u32, bool)]) {
        self.mocks.ask(json!(["changes", self.name, code, changes]));
    }

    /// Reports that buttons went down, or up, at this time since the epoch.
    pub fn stamped(&self, codes: &[u16], is_down: bool, time: std::time::Duration) {
        self.mocks.ask(json!(["buttons", self.name, codes, is_down, time.as_micros() as u64]));
    }

    pub fn tap(&self, code: u16) {
        self.button(code, true);
        self.button(code, false);
        pause();
    }

    /// Lands on two buttons in one report, and leaves them.
    pub fn jump(&self, codes: [u16; 2]) {
        for is_down in [true, false] {
            self.mocks.ask(json!(["buttons", self.name, codes, is_down]));
            pause();
        }
    }

    /// Moves an axis to `value` and back to `rest`.
    pub fn flick(&self, code: u16, value: i32, rest: i32) {
        self.axis(code, value);
        pause();
        self.axis(code, rest);
        pause();
    }

    /// Takes away udev's word that it is a joystick.
    pub fn unmark(&self) {
        self.mocks.ask(json!(["unmarked", self.name]));
    }

    pub fn unplug(&self) {
        self.mocks.ask(json!(["unplug", self.name]));
    }

    pub fn replug(&self) {
        self.mocks.ask(json!(["replug", self.name]));
    }
}

/// Longer than a bounce, and than the moment in which presses make a chord.
pub fn pause() {
    std::thread::sleep(std::time::Duration::from_millis(100));
}
