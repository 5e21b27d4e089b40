//! Where and from what a run was made.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::process::Command;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// Format 1 has none of these, and reads as empty texts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub version: String,
    pub commit: String,
    /// RFC 3339, in UTC.
    pub date: String,
    /// Its name, and how many threads this process may run at once.
    pub processor: String,
    pub system: String,
    pub compiler: String,
    pub profile: String,
}

impl Origin {
    pub fn here() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let system = field_of("/etc/os-release", "PRETTY_NAME", '=').unwrap_or(OS.to_owned());
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: env!("BENCH_COMMIT").to_owned(),
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            processor: format!("{} × {threads}", processor_name().as_deref().unwrap_or(ARCH)),
            system: format!("{system}, {ARCH}"),
            compiler: env!("BENCH_COMPILER").to_owned(),
            profile: env!("BENCH_PROFILE").to_owned(),
        }
    }

    pub fn is_known(&self) -> bool {
        !self.processor.is_empty()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { version, commit, date, processor, system, compiler, profile } = self;
        if !self.is_known() {
            return write!(out, "format 1, which does not name its build or processor");
        }
        write!(out, "{version} at {commit} ({profile}; {compiler}) on {processor}, {system}, {date}")
    }
}

fn processor_name() -> Option<String> {
    match OS {
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
            Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        }
        _ => field_of("/proc/cpuinfo", "model name", ':'),
    }
}

/// Returns the first value of `name` in a file of names and values.
pub fn field_of(file: &str, name: &str, separator: char) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let (_, value) =
        text.lines().filter_map(|line| line.split_once(separator)).find(|(key, _)| key.trim() == name)?;
    Some(value.trim().trim_matches('"').to_owned())
}
