//! The real game in a practice room, watched through its trace.

use std::collections::HashMap;
use std::fs::{self, File};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::Value;

use crate::desk::{Desk, Running, start, wait_for};

/// The bodies start in column 2, on rows 2, 3 and 4, with room to step every way.
const ROOM: &str = "\
#########################
#.......................#
#.1.....................#
#.2.....................#
#.3.....................#
#.......................#
#########################
";
const START: [(&str, [i64; 2]); 3] = [("hell", [2, 2]), ("earth", [2, 3]), ("moon", [2, 4])];

/// Slow, so that a busy machine still presses each key on the beat that it means to.
pub const SLOW_BPM: u32 = 80;
/// For tests that only tap, and wait for the answer.
pub const BRISK_BPM: u32 = 120;

pub struct PracticeMenu<'a> {
    desk: &'a Desk,
    game: Running,
    pub beat_ms: f64,
}

impl<'a> PracticeMenu<'a> {
    pub fn begin(desk: &'a Desk, bpm: u32) -> Self {
        fs::write(desk.path("room"), ROOM).unwrap();
        Self::play(desk, bpm, &["--room", "room"])
    }

    /// Without `--room` it is the whole route.
    pub fn play(desk: &'a Desk, bpm: u32, arguments: &[&str]) -> Self {
        let mut practice = Self::start(desk, &[&["--bpm", &bpm.to_string()], arguments].concat());
        practice.beat_ms = 60_000.0 / f64::from(bpm);
        practice
    }

    /// At the music's own tempo.
    pub fn start(desk: &'a Desk, arguments: &[&str]) -> Self {
        fs::write(desk.path("trace"), "").unwrap();
        let mut command = desk.hecatia();
        command.args(["play", "--trace", "trace"]).args(arguments);
        let game = start(command.stderr(File::create(desk.path("stderr")).unwrap()));
        let practice = Self { desk, game, beat_ms: f64::NAN };
        practice.heard_at(0);
        practice.window("windowfocus --sync");
        practice
    }

    /// Has xdotool do something to the window.
    pub fn window(&self, action: &str) {
        self.desk.xdotool(&format!("search --name Hecatia {action}"));
    }

    /// Stops the whole process for a while, as a closed lid does.
    pub fn freeze_for(&self, seconds: u32) {
        let script = format!("kill -STOP {0}; sleep {seconds}; kill -CONT {0}", self.game.0.id());
        assert!(self.desk.command("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub fn traced(&self, event: &str) -> Vec<Value> {
        let text = fs::read_to_string(self.desk.path("trace")).unwrap();
        let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let lines = whole_lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter(|line| line["event"] == event).collect()
    }

    /// Waits for the trace to reach `beat`, and gives its time.
    pub fn heard_at(&self, beat: usize) -> f64 {
        wait_for("a beat", || self.traced("beat").get(beat)?["unix_ms"].as_f64())
    }

    pub fn sleep_until_beat(&self, beat: usize) {
        let due = UNIX_EPOCH + Duration::from_secs_f64((self.heard_at(beat - 1) + self.beat_ms) / 1000.0);
        std::thread::sleep(due.duration_since(SystemTime::now()).unwrap_or_default());
    }

    pub fn let_beats_pass(&self, count: usize) {
        self.heard_at(self.traced("beat").len() + count - 1);
    }

    /// Waits until the game's latest state has `wanted` for `field`.
    pub fn expect(&self, field: &str, wanted: impl Into<Value>) {
        let wanted = wanted.into();
        wait_for(&format!("{field} to be {wanted}"), || {
            (self.traced("state").last()?[field] == wanted).then_some(())
        });
    }

    /// Waits for the count-in to end, having checked that there was one.
    pub fn expect_count_in(&self) {
        self.expect("showing", "play");
        let mut shown: Vec<_> = self.traced("state").iter().map(|state| state["showing"].clone()).collect();
        shown.dedup();
        assert_eq!(shown[shown.len() - 2], "count-in");
    }

    /// Every step of each body, as arrows.
    pub fn paths(&self) -> [String; 3] {
        let steps = self.traced("step");
        START.map(|(body, mut from)| {
            let arrow = |step: &Value| {
                let to = ["x", "y"].map(|field| step[field].as_i64().unwrap());
                let [x, y] = std::mem::replace(&mut from, to);
                match [to[0] - x, to[1] - y] {
                    [-1, 0] => '←',
                    [1, 0] => '→',
                    [0, -1] => '↑',
                    [0, 1] => '↓',
                    _ => '?',
                }
            };
            steps.iter().filter(|step| step["body"] == body).map(arrow).collect()
        })
    }

    /// Waits until each body has taken as many steps as in `wanted`, and checks that they are those.
    pub fn expect_paths(&self, wanted: [&str; 3]) {
        let has_enough =
            |paths: &[String; 3]| paths.iter().zip(wanted).all(|(is, wanted)| is.len() >= wanted.len());
        assert_eq!(
            wait_for(&format!("the steps {wanted:?}"), || Some(self.paths()).filter(has_enough)),
            wanted
        );
    }

    pub fn wait_for_steps(&self, count: usize) {
        wait_for("steps", || (self.traced("step").len() >= count).then_some(()));
    }

    pub fn expect_stillness(&self) {
        let before = self.paths();
        self.let_beats_pass(3);
        assert_eq!(self.paths(), before);
    }

    /// How much of one core the threads whose names pass `is_counted` use, over two seconds.
    pub fn cores_used(&self, is_counted: impl Fn(&str) -> bool) -> f64 {
        // The kernel counts in hundredths of a second.
        let ticks = || -> HashMap<_, f64> {
            let threads = fs::read_dir(format!("/proc/{}/task", self.game.0.id())).unwrap();
            let of_thread = |thread: fs::DirEntry| {
                let stat = fs::read_to_string(thread.path().join("stat")).ok()?;
                let (name, fields) = stat.split_once('(')?.1.rsplit_once(") ")?;
                let used =
                    fields.split(' ').skip(11).take(2).map(|field| field.parse::<f64>().unwrap()).sum();
                is_counted(name).then_some((thread.file_name(), used))
            };
            threads.flatten().filter_map(of_thread).collect()
        };
        let (before, began) = (ticks(), Instant::now());
        std::thread::sleep(Duration::from_secs(2));
        let after = ticks();
        assert!(!after.is_empty(), "no thread was counted");
        let used: f64 = after.iter().map(|(thread, used)| used - before.get(thread).unwrap_or(&0.0)).sum();
        used / 100.0 / began.elapsed().as_secs_f64()
    }

    /// Leaves through the pause menu, and gives what the game printed.
    pub fn quit(self) -> String {
        self.quit_by("Escape Up Return")
    }

    /// Sends the game a signal, and returns whether it then ended well.
    pub fn end_by_signal(mut self, signal: &str) -> bool {
        let script = format!("kill -{signal} {}", self.game.0.id());
        assert!(self.desk.command("sh").args(["-c", &script]).status().unwrap().success());
        wait_for("the game to end", || self.game.0.try_wait().unwrap()).success()
    }

    pub fn quit_by(self, keys: &str) -> String {
        self.desk.xdotool(&format!("key {keys}"));
        self.expect_end()
    }

    /// Waits for the game to end well, and gives what it printed.
    pub fn expect_end(mut self) -> String {
        assert!(wait_for("the game to quit", || self.game.0.try_wait().unwrap()).success());
        fs::read_to_string(self.desk.path("stderr")).unwrap()
    }
}

impl Drop for PracticeMenu<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            for name in ["stderr", "trace"] {
                let text = fs::read_to_string(self.desk.path(name)).unwrap_or_default();
                text.lines()
                    .filter(|line| !line.contains("unix_ms"))
                    .for_each(|line| eprintln!("{name}: {line}"));
            }
        }
    }
}
