//! A private X display and, if asked for, a sound server that plays in real time.

use std::cell::Cell;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The game draws in software on every core, so tests take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Desk {
    /// The folder of the mock devices that the game is to see.
    pub mock_devices: Option<String>,
    /// The libraries that let it see them.
    pub preloads: Vec<&'static str>,
    /// The manifest of the only Vulkan driver that it is to see.
    pub vulkan_driver: Option<PathBuf>,
    /// The game is told of a Wayland display too, which it could not open.
    pub claims_wayland: bool,
    /// The address of a private session bus.
    pub session_bus: Option<String>,
    /// More of the game's environment.
    pub variables: Vec<(&'static str, &'static str)>,
    sound_server: Cell<Option<Running>>,
    _display_server: Running,
    pub display: String,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub fn without_sound() -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        // The window shrinks to fit a small screen, and is then quick to draw.
        let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "400x240x24"];
        let mut server =
            start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let desk = Self {
            mock_devices: None,
            preloads: Vec::new(),
            vulkan_driver: None,
            claims_wayland: false,
            session_bus: None,
            variables: Vec::new(),
            sound_server: Cell::new(None),
            _display_server: server,
            display: format!(":{}", number.trim()),
            home: TempDir::new().unwrap(),
            _turn: turn,
        };
        fs::write(desk.path("asound.conf"), "").unwrap();
        desk
    }

    /// `parec -d out.monitor` records what is played.
    pub fn with_sound() -> Self {
        let desk = Self::without_sound();
        let socket = desk.path("pulse.sock").display().to_string();
        fs::write(desk.path("asound.conf"), format!("pcm.default {{ type pulse server \"unix:{socket}\" }}"))
            .unwrap();
        fs::write(desk.path("client.conf"), "autospawn = no").unwrap();
        desk.start_sound_server();
        desk
    }

    pub fn start_sound_server(&self) {
        let socket = self.path("pulse.sock").display().to_string();
        self.sound_server.set(Some(start(
            self.command("pulseaudio")
                .args("-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes".split(' '))
                .args(["-L", "module-null-sink sink_name=out rate=48000 format=s16le channels=2 norewinds=1"])
                .args(["-L", &format!("module-native-protocol-unix socket={socket} auth-anonymous=1")])
                .stderr(Stdio::null()),
        )));
        wait_for("the sound server", || {
            self.command("pactl").arg("info").output().unwrap().status.success().then_some(())
        });
    }

    pub fn kill_sound_server(&self) {
        self.sound_server.set(None);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let nowhere = format!("unix:path={}", self.path("none").display());
        command
            .current_dir(&self.home)
            .env_remove("WAYLAND_DISPLAY")
            .env("DISPLAY", &self.display)
            .envs(["HOME", "XDG_RUNTIME_DIR", "HECATIA_HOME"].map(|name| (name, self.home.path())))
            .envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|name| (name, &nowhere)))
            .env("ALSA_CONFIG_PATH", self.path("asound.conf"))
            .env("PULSE_CLIENTCONFIG", self.path("client.conf"))
            .env("PULSE_SERVER", format!("unix:{}", self.path("pulse.sock").display()));
        command
    }

    pub fn hecatia(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_hecatia"));
        command.envs(self.vulkan_driver.iter().map(|path| ("VK_ICD_FILENAMES", path)));
        command.envs(self.variables.iter().copied());
        command.envs(self.claims_wayland.then_some(("WAYLAND_DISPLAY", "none")));
        command.envs(self.session_bus.iter().map(|address| ("DBUS_SESSION_BUS_ADDRESS", address)));
        if let Some(folder) = &self.mock_devices {
            command.env("LD_PRELOAD", self.preloads.join(":")).env("UMOCKDEV_DIR", folder);
        }
        command
    }

    pub fn run(&self, program: &str, arguments: &str) {
        let output = self.command(program).args(arguments.split(' ')).output();
        let output = output.unwrap_or_else(|error| panic!("{program} must be installed: {error}"));
        assert!(output.status.success(), "{program} {arguments}: {output:?}");
    }

    pub fn xdotool(&self, arguments: &str) {
        self.run("xdotool", arguments);
    }
}

pub fn start(command: &mut Command) -> Running {
    Running(
        command
            .spawn()
            .unwrap_or_else(|error| panic!("{:?} must be installed: {error}", command.get_program())),
    )
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
