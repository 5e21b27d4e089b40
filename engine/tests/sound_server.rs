//! The player on a real PulseAudio server, which each test starts for itself and then ill-treats.
#![cfg(target_os = "linux")]

use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use cpu_time::ProcessTime;
use hecatia_engine::audio::{Notice, Player, Sound, probe_output};
use hecatia_engine::music::{Beat, Score};

const HOME: &str = "SOUND_TEST_HOME";
const PATIENCE: Duration = Duration::from_secs(60);
const CLICKS: &str = "
format 1
tempo 120
beats-per-bar 1
instrument click
  sine
  envelope attack=0 decay=0.1 sustain=0
pattern once steps=1
  x
section bar
  chords A
  click once
play bar
";

/// ALSA takes its settings from the environment, so the calling test runs again in a process of its own.
fn in_private(variables: &[(&str, &str)], test: impl FnOnce()) {
    if env::var_os(HOME).is_some() {
        return test();
    }
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().display();
    fs::write(
        format!("{home}/asound.conf"),
        format!("pcm.default {{ type pulse server \"unix:{home}/socket\" }}"),
    )
    .unwrap();
    fs::write(format!("{home}/client.conf"), "autospawn = no").unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
        .envs([HOME, "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())))
        .envs(
            ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"]
                .map(|name| (name, format!("unix:path={home}/none"))),
        )
        .env("ALSA_CONFIG_PATH", format!("{home}/asound.conf"))
        .env("PULSE_CLIENTCONFIG", format!("{home}/client.conf"))
        .env("PULSE_SERVER", format!("unix:{home}/socket"))
        .env_remove("DISPLAY")
        .env_remove("HECATIA_SAMPLE_RATE")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let [said, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    print!("{said}");
    assert!(output.status.success() && said.contains("1 passed"), "{errors}");
    assert!(!errors.contains("ALSA lib"), "{errors}");
}

/// Killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn start_server() -> Process {
    let socket = PathBuf::from(env::var(HOME).unwrap()).join("socket");
    let server = Command::new("pulseaudio")
        .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"])
        .args([
            "--realtime=no",
            "--high-priority=no",
            "-L",
            "module-null-sink sink_name=out norewinds=1",
            "-L",
        ])
        .arg(format!("module-native-protocol-unix socket={} auth-anonymous=1", socket.display()))
        .stderr(Stdio::null())
        .spawn();
    let server = Process(server.expect("pulseaudio is installed"));
    let began = Instant::now();
    while !Command::new("pactl").arg("info").output().expect("pactl is installed").status.success() {
        assert!(began.elapsed() < PATIENCE, "the server did not start");
        thread::sleep(Duration::from_millis(50));
    }
    server
}

fn shell(line: String) {
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// Plays frames until `is_done`. The beat must keep to the system's time all along.
fn play_until(player: &mut Player, mut is_done: impl FnMut(&mut Player) -> bool) {
    let mut last = player.beat();
    let began = Instant::now();
    let first = player.beat_at(began);
    while !is_done(player) {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(10));
        let beat = player.beat();
        let now = Instant::now();
        assert!(beat >= std::mem::replace(&mut last, beat));
        let Beat(reached) = player.beat_at(now);
        let expected = (now - began).as_secs_f64() * 2.0;
        assert!((reached - first.0 - expected).abs() <= expected * 0.03 + 0.05);
    }
}

fn wait_for_loss(player: &mut Player) {
    let began = Instant::now();
    play_until(player, |player| matches!(player.take_notice(), Some(Notice::Lost(_))));
    println!("lost after {:?}", began.elapsed());
}

fn wait_for_device(player: &mut Player) {
    let began = Instant::now();
    play_until(player, |player| matches!(player.take_notice(), Some(Notice::Found(_))));
    println!("found after {:?}", began.elapsed());
}

fn wait_for_a_click(player: &mut Player) {
    let arguments = ["-d", "out.monitor", "--raw", "--format=s16le", "--latency-msec=30"];
    let mut recorder = Process(Command::new("parec").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
    let mut sound = recorder.0.stdout.take().unwrap();
    let mut block = [0; 8192];
    play_until(player, |_| {
        sound.read_exact(&mut block).unwrap();
        block.iter().any(|&byte| byte != 0)
    });
    while player.take_notice().is_some() {}
}

fn assert_no_core_spins(player: &mut Player) {
    let cpu = ProcessTime::now();
    let began = Instant::now();
    play_until(player, |_| began.elapsed() > Duration::from_secs(2));
    let share = cpu.elapsed().as_secs_f64() / began.elapsed().as_secs_f64();
    println!("{:.1}% of a core without a device", share * 100.0);
    assert!(share < 0.2);
}

fn start_player() -> Player {
    Player::start(Score::parse(CLICKS).unwrap())
}

#[test]
fn a_killed_server_is_missed_and_a_new_one_is_found() {
    in_private(&[], || {
        let server = start_server();
        let mut player = start_player();
        wait_for_a_click(&mut player);
        drop(server);
        wait_for_loss(&mut player);
        assert_no_core_spins(&mut player);
        let _server = start_server();
        wait_for_device(&mut player);
        wait_for_a_click(&mut player);
    });
}

#[test]
fn a_frozen_server_is_missed_and_found_when_it_thaws() {
    in_private(&[], || {
        let server = start_server();
        let mut player = start_player();
        wait_for_a_click(&mut player);
        shell(format!("kill -STOP {}", server.0.id()));
        wait_for_loss(&mut player);
        assert_no_core_spins(&mut player);
        shell(format!("kill -CONT {}", server.0.id()));
        wait_for_device(&mut player);
        wait_for_a_click(&mut player);
    });
}

#[test]
fn headphones_that_are_pulled_out_are_missed_and_the_speakers_found() {
    in_private(&[], || {
        let _server = start_server();
        shell(
            "pactl load-module module-null-sink sink_name=headphones norewinds=1 > \"$HOME/module\""
                .to_owned(),
        );
        shell("pactl set-default-sink headphones".to_owned());
        let mut player = start_player();
        let began = Instant::now();
        play_until(&mut player, |_| began.elapsed() > Duration::from_secs(3));
        while player.take_notice().is_some() {}
        shell("pactl unload-module $(cat \"$HOME/module\")".to_owned());
        wait_for_loss(&mut player);
        wait_for_device(&mut player);
        wait_for_a_click(&mut player);
    });
}

#[test]
fn a_server_that_starts_after_the_player_is_found() {
    in_private(&[("HECATIA_SAMPLE_RATE", "96000")], || {
        let mut player = start_player();
        assert!(matches!(player.take_notice(), Some(Notice::NoDevice(_))));
        assert_no_core_spins(&mut player);
        assert!(player.take_notice().is_none());
        let _server = start_server();
        play_until(
            &mut player,
            |player| matches!(player.take_notice(), Some(Notice::Found(output)) if output.sample_rate == 96_000),
        );
        wait_for_a_click(&mut player);
    });
}

#[test]
fn a_server_that_is_frozen_from_the_start_holds_nothing_up() {
    in_private(&[], || {
        let server = start_server();
        shell(format!("kill -STOP {}", server.0.id()));
        let mut player = start_player();
        assert!(matches!(player.take_notice(), Some(Notice::NoDevice(_))));
        shell(format!("kill -CONT {}", server.0.id()));
        wait_for_device(&mut player);
    });
}

#[test]
fn a_stall_of_the_whole_process_is_no_loss() {
    in_private(&[], || {
        let _server = start_server();
        let mut player = start_player();
        wait_for_a_click(&mut player);
        shell(format!("kill -STOP {0}; sleep 1; kill -CONT {0}", std::process::id()));
        let began = Instant::now();
        play_until(&mut player, |_| began.elapsed() > Duration::from_millis(500));
        assert!(player.take_notice().is_none());
        wait_for_a_click(&mut player);
    });
}

#[test]
fn the_buffer_grows_when_the_stream_keeps_running_dry() {
    in_private(&[], || {
        let _server = start_server();
        let mut player = start_player();
        wait_for_a_click(&mut player);
        let mut next_stall = Instant::now();
        // The first buffers are mixed a fifth of a beat ahead, and the longest over three times as far.
        play_until(&mut player, |player| {
            if Instant::now() > next_stall {
                shell(format!("kill -STOP {0}; sleep 0.4; kill -CONT {0}", std::process::id()));
                next_stall = Instant::now() + Duration::from_secs(1);
            }
            let now = Instant::now();
            let ahead = player.earliest_cue().0 - player.beat_at(now).0;
            ahead > 0.45 && now.elapsed() < Duration::from_millis(10)
        });
        wait_for_a_click(&mut player);
    });
}

#[test]
fn a_bad_sample_rate_is_named() {
    in_private(&[("HECATIA_SAMPLE_RATE", "fast")], || {
        let error = probe_output().unwrap_err().to_string();
        assert!(error.contains("HECATIA_SAMPLE_RATE is \"fast\""), "{error}");
    });
}

#[test]
fn a_looped_sound_comes_back_with_the_server_though_the_player_is_left_alone() {
    in_private(&[], || {
        let server = start_server();
        let mut player = Player::new();
        player.play_sound(&Sound::from_frames(8000, &[[0.3; 2], [0.1; 2]]).unwrap().looped());
        drop(server);
        let _server = start_server();
        let arguments = ["-d", "out.monitor", "--raw", "--format=s16le", "--latency-msec=30"];
        let mut recorder =
            Process(Command::new("parec").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let began = Instant::now();
        let mut block = [0; 8192];
        while block.iter().all(|&byte| byte == 0) {
            assert!(began.elapsed() < PATIENCE, "it never came back");
            recorder.0.stdout.as_mut().unwrap().read_exact(&mut block).unwrap();
        }
    });
}
