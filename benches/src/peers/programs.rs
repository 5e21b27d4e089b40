//! Builds the engines' programs, and runs them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use hecatia_contest::{HEIGHT, Scene, WIDTH};
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::gpu::{Backend, GpuSettings};
use hecatia_engine::uvec2;
use serde::Deserialize;
use serde_json::Value;

use super::results::Figures;
use super::{Engine, Heat, Peer, adapter};
use crate::options::PeerOptions;
use crate::process::{json_of, this_program};
use crate::report::Report;
use crate::{Error, warn};

pub struct Programs {
    /// Where the peers' programs are.
    pub folder: PathBuf,
    /// What ours draws with.
    pub gpu: GpuSettings,
    /// One frame of ours in a window, which names the adapter.
    pub probe: Report,
    pub peers: BTreeMap<Peer, Setup>,
    /// The library that leaves the drawing out and counts the quads. Only Linux has it.
    nodraw: Option<PathBuf>,
    is_drawing: bool,
}

/// How a peer comes to draw on our adapter.
#[derive(Deserialize)]
pub struct Setup {
    /// The peer's own name for it.
    pub adapter: String,
    #[serde(skip)]
    variables: &'static [(&'static str, &'static str)],
}

impl Programs {
    pub fn build(peers: &[Peer], options: &PeerOptions) -> Result<Self, Error> {
        let is_linux = cfg!(target_os = "linux");
        if options.no_drawing && !is_linux {
            return Err(Error::Process("only Linux can leave the drawing out".to_owned()));
        }
        let mut gpu = GpuSettings::default();
        gpu.adapter = options.adapter.clone();
        gpu.backend = is_linux.then_some(Backend::Vulkan);
        // A missing display is found now, before the long build.
        let (probe, _) = json_of(ours(&gpu, Heat { scene: Scene::Sprites, count: 1 }, 1)?.arg("--window"))?;

        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers");
        if !source.is_dir() {
            return Err(Error::file(
                &source,
                "the other engines are built from the checkout, which is not there",
            ));
        }
        if peers.contains(&Peer::Bevy) {
            warn("Building Bevy for the first time takes about 25 minutes on two cores.");
        }
        build_with(
            Command::new("cargo")
                .args(["build", "--release", "--locked", "--target-dir=target"])
                .args(peers.iter().map(|peer| format!("--package=peer-{}", peer.name())))
                .env("CARGO_BUILD_BUILD_DIR", source.join("target"))
                .current_dir(&source),
        )?;
        let folder = source.join("target/release");
        let nodraw = is_linux.then(|| folder.join("nodraw.so"));
        if let Some(library) = &nodraw {
            build_with(
                Command::new("cc")
                    .args(["-O2", "-shared", "-fPIC", "nodraw.c", "-o"])
                    .arg(library)
                    .current_dir(&source),
            )?;
        }

        let mut programs =
            Self { folder, gpu, probe, peers: BTreeMap::new(), nodraw, is_drawing: !options.no_drawing };
        for &peer in peers {
            programs.peers.insert(peer, programs.find_our_adapter(peer)?);
        }
        Ok(programs)
    }

    fn find_our_adapter(&self, peer: Peer) -> Result<Setup, Error> {
        let mut first_try = None;
        for variables in adapter::GL_CHOICES {
            let mut command = self.peer(peer, Heat { scene: Scene::Sprites, count: 1 });
            command.envs(variables.iter().copied());
            match picture_from(&mut command) {
                Ok((_, name)) if adapter::is_same(&name, &self.probe.adapter) => {
                    return Ok(Setup { adapter: name, variables });
                }
                outcome => first_try = first_try.or(Some(outcome)),
            }
        }
        let theirs = first_try.transpose()?.map(|(_, name)| name).unwrap_or_default();
        Err(Error::Process(format!(
            "{} draws on {theirs} and this engine on {}, so their times cannot be compared. Use a display that \
             gives both the same one, or choose ours with --adapter",
            peer.name(),
            self.probe.adapter,
        )))
    }

    fn peer(&self, peer: Peer, heat: Heat) -> Command {
        let mut command = Command::new(self.folder.join(format!("peer-{}", peer.name())));
        command.args([heat.scene.name(), &heat.count.to_string()]);
        // raylib leaves vsync to the driver, which most have on. Mesa's and NVIDIA's read these.
        command.envs([("vblank_mode", "0"), ("__GL_SYNC_TO_VBLANK", "0")]);
        command.envs(self.peers.get(&peer).iter().flat_map(|setup| setup.variables).copied());
        command
    }

    /// Returns the peer's picture of [`hecatia_contest::PICTURE_FRAME`].
    pub fn picture(&self, peer: Peer, heat: Heat) -> Result<Image, Error> {
        Ok(picture_from(&mut self.peer(peer, heat))?.0)
    }

    /// Fails if the peer asks the driver for fewer quads than it has sprites. Off Linux there is no way to tell.
    pub fn count_quads(&self, peer: Peer, heat: Heat) -> Result<(), Error> {
        let Some(library) = &self.nodraw else { return Ok(()) };
        let (_, said): (Value, _) = json_of(self.peer(peer, heat).arg("1").env("LD_PRELOAD", library))?;
        let quads = said
            .lines()
            .filter_map(|line| line.strip_prefix("nodraw: ")?.split(' ').next()?.parse().ok())
            .max();
        enough(Engine::Peer(peer), heat, quads.unwrap_or(0))
    }

    pub fn take_turn(&self, engine: Engine, heat: Heat, frames: usize) -> Result<Figures, Error> {
        let mut command = match engine {
            Engine::Ours | Engine::OursOffscreen => ours(&self.gpu, heat, frames)?,
            Engine::Peer(peer) => self.peer(peer, heat),
        };
        match engine {
            Engine::Ours => command.arg("--window"),
            Engine::OursOffscreen => &mut command,
            Engine::Peer(_) => command.arg(frames.to_string()),
        };
        if !self.is_drawing {
            command.envs(self.nodraw.iter().map(|library| ("LD_PRELOAD", library)));
        }
        let (result, _): (Value, _) = json_of(&mut command)?;
        let number = |path| {
            result
                .pointer(path)
                .and_then(Value::as_f64)
                .ok_or_else(|| Error::Process(format!("{} gave no {path}", engine.name())))
        };
        if !matches!(engine, Engine::Peer(_)) {
            enough(engine, heat, number("/instances")? as usize)?;
        }
        Ok(Figures {
            ms: number(if self.is_drawing { "/frame_ms/mean" } else { "/all_threads_ms" })?,
            peak_memory_bytes: number("/peak_memory_bytes")?,
            first_frame_ms: number("/first_frame_ms")?,
        })
    }
}

fn ours(gpu: &GpuSettings, Heat { scene, count }: Heat, frames: usize) -> Result<Command, Error> {
    let mut command = this_program()?;
    command.args([
        format!("--scene={}", scene.name()),
        format!("--count={count}"),
        format!("--frames={frames}"),
    ]);
    command.args(["--no-gpu-time", "--json"]);
    command.args(gpu.backend.map(|backend| format!("--backend={}", backend.name())));
    command.args(gpu.adapter.iter().map(|adapter| format!("--adapter={adapter}")));
    Ok(command)
}

fn enough(engine: Engine, heat: Heat, quads: usize) -> Result<(), Error> {
    // An engine may cull by itself, so in the world only the picture can tell.
    if quads < heat.count && heat.scene != Scene::World {
        return Err(Error::Process(format!("{} asked for only {quads} sprites of {heat}", engine.name())));
    }
    Ok(())
}

/// Returns the picture that a peer's `command` draws, and the adapter's name.
fn picture_from(command: &mut Command) -> Result<(Image, String), Error> {
    let file = tempfile::NamedTempFile::new()
        .map_err(|error| Error::file(&std::env::temp_dir(), error))?
        .into_temp_path();
    let (Setup { adapter, .. }, _) = json_of(command.arg("--picture").arg(&file))?;
    let bytes = std::fs::read(&file).map_err(|error| Error::file(&file, error))?;
    let (pixels, _) = bytes.as_chunks();
    if pixels.len() != (WIDTH * HEIGHT) as usize {
        return Err(Error::file(
            Path::new(command.get_program()),
            format_args!(
                "it drew {} pixels, not {WIDTH} × {HEIGHT}. The display may be too small or scaled",
                pixels.len()
            ),
        ));
    }
    let picture = Image::from_fn(uvec2(WIDTH, HEIGHT), |at| {
        let [r, g, b, _] = pixels[(at.y * WIDTH + at.x) as usize];
        Color::rgba(r, g, b, 255)
    });
    Ok((picture, adapter))
}

fn build_with(command: &mut Command) -> Result<(), Error> {
    match command.stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Error::Process(format!("{command:?} failed ({status})"))),
        Err(error) => Err(Error::Process(format!("cannot run {command:?}: {error}"))),
    }
}
