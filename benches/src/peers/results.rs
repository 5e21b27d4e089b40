//! The contest's results as a table, as JSON and as a chart.

use serde::Serialize;
use serde_json::{Value, json};

use super::programs::Programs;
use super::{Engine, Heat};
use crate::chart::Chart;
use crate::options::PeerOptions;
use crate::report::{FORMAT, percentile};
use crate::table::{adapter_of, figure, mebibytes, table};
use crate::{Error, say, write};

#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    pub ms: f64,
    pub peak_memory_bytes: f64,
    pub first_frame_ms: f64,
}

pub struct Entry {
    pub engine: Engine,
    /// How far a peer's picture is from ours.
    pub difference: Option<f64>,
    /// The first is a trial, and is not counted.
    pub turns: Vec<Figures>,
}

pub struct Row {
    pub heat: Heat,
    pub entries: Vec<Entry>,
}

pub struct Results<'a> {
    pub options: &'a PeerOptions,
    pub programs: &'a Programs,
    pub engines: &'a [Engine],
    pub rows: Vec<Row>,
}

impl Entry {
    fn median(&self) -> Figures {
        let of = |field: fn(&Figures) -> f64| {
            percentile(&self.turns[1..].iter().map(field).collect::<Vec<_>>(), 50)
        };
        Figures {
            ms: of(|turn| turn.ms),
            peak_memory_bytes: of(|turn| turn.peak_memory_bytes),
            first_frame_ms: of(|turn| turn.first_frame_ms),
        }
    }
}

impl Row {
    fn entry(&self, engine: Engine) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.engine == engine)
    }

    fn ms(&self, engine: Engine) -> f64 {
        self.entry(engine).map_or(f64::NAN, |entry| entry.median().ms)
    }

    fn to_json(&self) -> Value {
        let mut row = json!({"scene": self.heat.scene.name(), "count": self.heat.count});
        for entry in &self.entries {
            let figures = &mut row[entry.engine.name().replace('-', "_")];
            *figures = json!(entry.median());
            if let Some(difference) = entry.difference {
                figures["picture_difference"] = json!(difference);
            }
        }
        row
    }
}

impl Results<'_> {
    pub fn give(&self) -> Result<(), Error> {
        let PeerOptions { no_drawing, rounds, output, .. } = self.options;
        let title = if *no_drawing {
            "CPU milliseconds a frame over all threads, drawing left out"
        } else {
            "Whole-frame milliseconds"
        };
        let probe = &self.programs.probe;
        let adapters = self.programs.peers.iter().map(|(peer, setup)| (peer.name(), &setup.adapter));
        if output.json {
            say(json!({
                "format": FORMAT,
                "origin": probe.origin,
                "adapter": probe.adapter,
                "peer_adapters": adapters.collect::<std::collections::BTreeMap<_, _>>(),
                "whole_frame": !no_drawing,
                "results": self.rows.iter().map(Row::to_json).collect::<Vec<_>>(),
            }))?;
        } else {
            say(format_args!("ours: {}", adapter_of(probe)))?;
            for (name, adapter) in adapters {
                say(format_args!("{name}: {adapter}"))?;
            }
            say(format_args!(
                "\n{title}; the median of {rounds} turns.\n\n{}\n\n{}{}",
                self.times(),
                self.costs(),
                self.growth()
            ))?;
        }

        let bars =
            |row: &Row| (row.heat.to_string(), self.engines.iter().map(|&engine| row.ms(engine)).collect());
        let chart = Chart {
            title: &format!("{title} (logarithmic)"),
            subtitle: &adapter_of(probe),
            series: &self.engines.iter().map(|engine| engine.name()).collect::<Vec<_>>(),
            groups: self.rows.iter().map(bars).collect(),
        };
        output.chart.as_ref().map_or(Ok(()), |path| write(path, chart.to_svg()))
    }

    fn peers(&self) -> impl Iterator<Item = Engine> {
        self.programs.peers.keys().copied().map(Engine::Peer)
    }

    fn times(&self) -> String {
        let mut heading = vec!["scene".to_owned(), "ours".to_owned()];
        heading.extend(self.peers().map(|peer| peer.name().to_owned()));
        heading.extend(self.peers().map(|peer| format!("{} ÷ ours", peer.name())));
        heading.push("ours offscreen".to_owned());
        let cells = |row: &Row| {
            let ours = row.ms(Engine::Ours);
            let theirs = || self.peers().map(|peer| row.entry(peer).map(|entry| entry.median().ms));
            let mut cells = vec![row.heat.to_string(), figure(ours)];
            cells.extend(theirs().map(|ms| ms.map_or("-".to_owned(), figure)));
            cells
                .extend(theirs().map(|ms| ms.map_or("-".to_owned(), |ms| format!("{}×", figure(ms / ours)))));
            cells.push(figure(row.ms(Engine::OursOffscreen)));
            cells
        };
        table(&heading.iter().map(String::as_str).collect::<Vec<_>>(), self.rows.iter().map(cells))
    }

    fn costs(&self) -> String {
        let engines = || [Engine::Ours].into_iter().chain(self.peers());
        let cells = |row: &Row| {
            let each = |cell: fn(&Entry) -> Option<String>| {
                let cells =
                    engines().map(|engine| row.entry(engine).and_then(cell).unwrap_or("-".to_owned()));
                cells.collect::<Vec<_>>().join(" / ")
            };
            vec![
                row.heat.to_string(),
                each(|entry| Some(mebibytes(entry.median().peak_memory_bytes))),
                each(|entry| Some(format!("{:.0}", entry.median().first_frame_ms))),
                each(|entry| Some(format!("{:.1}%", entry.difference? * 100.0))),
            ]
        };
        let names = engines().map(Engine::name).collect::<Vec<_>>().join(" / ");
        table(&[&names, "peak MiB", "first frame ms", "picture's difference"], self.rows.iter().map(cells))
    }

    fn growth(&self) -> String {
        let ours_at = |count| {
            let is_wanted =
                |row: &&Row| row.heat.scene == hecatia_contest::Scene::Sprites && row.heat.count == count;
            self.rows.iter().find(is_wanted).map(|row| row.ms(Engine::Ours))
        };
        ours_at(1_000_000)
            .zip(ours_at(100_000))
            .map(|(large, small)| {
                format!("\n\nA million cost us {:.1} times what 100,000 do.", large / small)
            })
            .unwrap_or_default()
    }
}
