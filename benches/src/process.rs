//! Runs measurements in other processes, so that each has its own memory and its own first frame.

use std::io::IsTerminal;
use std::process::Command;

use indicatif::{ProgressBar, ProgressStyle};
use serde::de::DeserializeOwned;

use crate::Error;

pub fn this_program() -> Result<Command, Error> {
    std::env::current_exe()
        .map(Command::new)
        .map_err(|error| Error::Process(format!("cannot find this program: {error}")))
}

/// Runs `command`, and returns the JSON that it printed and what it wrote to standard error.
pub fn json_of<T: DeserializeOwned>(command: &mut Command) -> Result<(T, String), Error> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.output().map_err(|error| Error::Process(format!("cannot run {program}: {error}")))?;
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    match serde_json::from_slice(&output.stdout) {
        Ok(result) if output.status.success() => Ok((result, said)),
        _ => Err(Error::Process(
            match said.lines().rev().find_map(|line| line.strip_prefix("hecatia-bench: ")) {
                Some(cause) => cause.to_owned(),
                None => format!("{program} failed ({}): {}", output.status, said.trim()),
            },
        )),
    }
}

/// A bar in a terminal, and a line a step in a log.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(steps: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(
            ProgressBar::new(steps as u64).with_style(style).with_finish(indicatif::ProgressFinish::AndClear),
        )
    }

    pub fn step(&self, doing: String) {
        self.0.inc(1);
        if !std::io::stderr().is_terminal() {
            crate::warn(format_args!("{}/{} {doing}", self.0.position(), self.0.length().unwrap_or(0)));
        }
        self.0.set_message(doing);
    }
}
