//! Files for the tests to read.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use hecatia_songs::{Chart, Problem, Seconds, Song};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A folder that is removed afterwards.
pub struct Disk(TempDir);

impl Disk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Two seconds of Ogg Vorbis.
    pub fn audio(&self, name: impl AsRef<Path>) -> PathBuf {
        self.write(name, fs::read(sample("pings.ogg")).unwrap())
    }

    pub fn wav(&self, name: &str, sample_rate: u32, channels: u16, samples: &[f32]) -> PathBuf {
        let format = hound::WavSpec {
            channels,
            sample_rate,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut file = hound::WavWriter::create(self.path(name), format).unwrap();
        for &sample in samples.iter() {
            file.write_sample(sample).unwrap();
        }
        file.finalize().unwrap();
        self.path(name)
    }
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

pub fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Song, Problem> {
    Song::read(&Disk::new().write(name, bytes), &[])
}

/// A chart with a note on each beat.
pub fn notes(measures: usize) -> String {
    format!("#NOTES:dance-single::Easy:1::\n{};\n", vec!["1000\n0100\n0010\n0001\n"; measures].join(",\n"))
}

#[track_caller]
pub fn assert_near(found: &[Seconds], expected: &[f64], tolerance: f64) {
    assert!(found.len() >= expected.len(), "{found:?} is shorter than {expected:?}");
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found.0 - expected).abs() <= tolerance, "{index} is at {found:?}, not {expected}");
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Returns a chart's notes, each as `SECOND LANE KIND` with any `-END` after the second.
pub fn written(chart: &Chart) -> Vec<String> {
    let round = |time: Seconds| (time.0 * 1000.0).round() / 1000.0;
    let end = |until: Option<Seconds>| until.map(|until| format!("-{}", round(until))).unwrap_or_default();
    chart
        .notes
        .iter()
        .map(|note| format!("{}{} {} {:?}", round(note.at), end(note.until), note.lane, note.kind))
        .collect()
}

/// Returns a song's warnings as `LINE: CAUSE`, without the one about its missing audio.
pub fn mistakes(song: &Song) -> Vec<String> {
    let others = song.warnings.iter().filter(|warning| !warning.cause.contains(" audio"));
    others.map(|warning| format!("{}: {}", warning.line.unwrap_or(0), warning.cause)).collect()
}

pub fn zipped(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Replaces each `old` in `bytes` with `new`, which is as long.
pub fn patch(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(old)).collect();
    assert!(!places.is_empty());
    for at in places {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
}
