use std::io;
use std::path::Path;

/// Whatever the engine can fail at. Each message gives the cause and, where there is one, the cure.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No graphics adapter can draw.
    #[error("no GPU was found ({0}). {GPU_ADVICE}")]
    NoGpu(String),
    /// The adapter or back end that was asked for is not there.
    #[error("no adapter matches what was asked for; there are: {0}")]
    NoSuchAdapter(String),
    /// No window can be opened.
    #[error("no display was found ({0}). {DISPLAY_ADVICE}")]
    NoDisplay(String),
    /// No sound can be played.
    #[error("no sound device was found ({0}). {SOUND_ADVICE}")]
    NoSound(String),
    /// Gamepads cannot be read.
    #[error("gamepads cannot be read ({0})")]
    NoPads(String),
    /// The graphics driver refused something, or went away.
    #[error("the GPU failed: {0}")]
    Gpu(String),
    /// A picture cannot be decoded, encoded or cut as asked.
    #[error("bad picture: {0}")]
    Picture(String),
    /// A font cannot be read, or not at that size.
    #[error("bad font: {0}")]
    Font(String),
    /// A recording cannot be played.
    #[error("bad recording: {0}")]
    Recording(String),
    /// A file cannot be used.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    File {
        /// Its name, with the line if it is text.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// More was asked for than the engine or the adapter can hold.
    #[error("{asked} {what} will not fit: the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many were asked for.
        asked: u64,
        /// How many would fit.
        limit: u64,
    },
}

/// It is the message, since that is what `main` prints of an error that it returns.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}

impl Error {
    /// Says where a relative path that was not found led, since that depends on how the program was started.
    pub(crate) fn unreadable(path: &Path, error: io::Error) -> Self {
        match std::env::current_dir() {
            Ok(folder) if error.kind() == io::ErrorKind::NotFound && path.is_relative() => Self::in_file(
                path.display(),
                format_args!("there is no such file under {}", folder.display()),
            ),
            _ => Self::in_file(path.display(), error),
        }
    }

    pub(crate) fn in_file(file: impl ToString, cause: impl ToString) -> Self {
        Self::File { file: file.to_string(), cause: cause.to_string() }
    }

    /// Says that `file` has no `kind` of thing called `name`, and lists the first few that it has.
    pub(crate) fn missing<'a>(
        file: impl ToString,
        kind: &str,
        name: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let names: std::collections::BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
        let mut listed: Vec<_> = names.iter().take(20).map(|name| format!("`{name}`")).collect();
        if names.len() > listed.len() {
            listed.push("more".to_owned());
        }
        let listed = if listed.is_empty() { "none with a name".to_owned() } else { listed.join(", ") };
        Self::in_file(file, format_args!("there is no {kind} `{name}`; it has {listed}"))
    }

    pub(crate) fn unless_within(what: &'static str, asked: u64, limit: u64) -> Result<(), Self> {
        if asked <= limit { Ok(()) } else { Err(Self::TooMany { what, asked, limit }) }
    }
}

const GPU_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install a Vulkan driver; on Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers"
} else {
    "Install the current driver for your graphics card"
};

const DISPLAY_ADVICE: &str = if cfg!(target_os = "linux") {
    "Start this from an X11 or Wayland desktop, or install xvfb and start it with xvfb-run. \
     X11 needs libxkbcommon-x11-0, libxcursor1, libxi6 and libx11-xcb1"
} else {
    "Start this from a desktop"
};

const SOUND_ADVICE: &str = if cfg!(target_os = "linux") {
    "Plug one in, or install pipewire-alsa or libasound2-plugins to reach the sound server"
} else {
    "Plug one in, or choose one in the system's sound settings"
};
