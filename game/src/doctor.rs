//! Checks the GPU, the display, the sound and the gamepads.

use hecatia_engine::draw::{Atlas, Canvas};
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::{Error as EngineError, app, audio, input};
use serde_json::{Map, Value, json};

use super::say;
use hecatia_client::Error;
use hecatia_client::input::kind_name;

const NO_PADS: &str = "none is connected. The keyboard will do; to use a gamepad, plug it in at any time";

#[derive(clap::Args)]
pub struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What was found, in words and as fields; or what is missing, and what to do about it.
type Finding = Result<(String, Value), String>;

/// It succeeds whatever it finds, since finding out is its job.
pub fn run(options: &Options) -> Result<(), Error> {
    let findings = [("gpu", gpu()), ("display", display()), ("audio", sound()), ("pads", pads())];
    if options.json {
        return say(Value::Object(Map::from_iter(
            findings.map(|(name, finding)| (name.to_owned(), as_json(finding))),
        )));
    }
    findings.into_iter().try_for_each(|(name, finding)| match finding {
        Ok((words, _)) => say(format_args!("{name:<8} ok       {words}")),
        Err(advice) => say(format_args!("{name:<8} missing  {advice}")),
    })
}

fn as_json(finding: Finding) -> Value {
    let is_ok = finding.is_ok();
    let mut fields = finding.map_or_else(|advice| json!({"advice": advice}), |(_, fields)| fields);
    fields["ok"] = is_ok.into();
    fields
}

fn gpu() -> Finding {
    let renderer =
        Renderer::offscreen(&GpuSettings::default(), Canvas::new(1, 1), &Atlas::new()).map_err(advice)?;
    let adapter = renderer.adapter();
    let caution = if adapter.is_software {
        ". It draws on the CPU; a driver for your graphics card is faster"
    } else {
        ""
    };
    let fields = json!({
        "name": adapter.name, "backend": adapter.backend.name(), "driver": adapter.driver, "software": adapter.is_software,
    });
    Ok((format!("{adapter}{caution}"), fields))
}

fn display() -> Finding {
    app::check_display().map_err(advice)?;
    Ok(("a window can be opened".to_owned(), json!({})))
}

fn sound() -> Finding {
    let output = audio::probe_output().map_err(advice)?;
    let latency_ms = output.latency.as_secs_f64() * 1000.0;
    let words = format!("{} at {} Hz, latency {latency_ms:.0} ms", output.name, output.sample_rate);
    Ok((words, json!({"name": output.name, "sample_rate": output.sample_rate, "latency_ms": latency_ms})))
}

fn pads() -> Finding {
    let pads = input::pads().map_err(advice)?;
    if pads.is_empty() {
        return Err(NO_PADS.to_owned());
    }
    let words: Vec<_> =
        pads.iter().map(|pad| format!("{} ({}, {})", pad.name, kind_name(pad.kind), pad.model)).collect();
    let names: Vec<_> = pads.iter().map(|pad| &pad.name).collect();
    let devices: Vec<_> = pads
        .iter()
        .map(|pad| json!({"name": pad.name, "model": pad.model, "kind": kind_name(pad.kind)}))
        .collect();
    Ok((words.join(", "), json!({"names": names, "devices": devices})))
}

fn advice(error: EngineError) -> String {
    error.to_string()
}
