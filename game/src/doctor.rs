//! Checks the GPU, the display, the sound and the gamepads.

use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Order, Rect};
use hecatia_engine::gpu::{self, AdapterInfo, GpuSettings, Renderer};
use hecatia_engine::{Error as EngineError, UVec2, Vec2, app, audio, input};
use serde_json::{Map, Value, json};

use super::say;
use hecatia_client::Error;
use hecatia_client::input::kind_name;
use hecatia_client::profile::home;
use hecatia_client::profile::settings::Settings;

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

/// Draws on each adapter in the order that the game would try them, the player's choice first.
fn gpu() -> Finding {
    let mut settings = GpuSettings::default();
    settings.preferred = saved_settings().preferred_adapter();
    let adapter = draw_with(&settings)?;
    let mut words = adapter.to_string();
    if adapter.is_software {
        words += ". It draws on the CPU; a driver for your graphics card is faster";
    }
    let mut others = Vec::new();
    for other in gpu::adapters().into_iter().filter(|other| other.id() != adapter.id()) {
        settings.backend = Some(other.backend);
        settings.adapter = Some(other.name.clone());
        let fault = draw_with(&settings).err();
        let verdict = if fault.is_some() { "cannot draw, and is passed over" } else { "works too" };
        words += &format!(". {} {verdict}", other.id());
        others.push(json!({"name": other.name, "backend": other.backend.name(), "ok": fault.is_none(), "cause": fault}));
    }
    let fields = json!({
        "name": adapter.name, "backend": adapter.backend.name(), "driver": adapter.driver, "software": adapter.is_software,
        "others": others,
    });
    Ok((words, fields))
}

/// Draws a box, and reads it back.
fn draw_with(settings: &GpuSettings) -> Result<AdapterInfo, String> {
    const INK: Color = Color::hex(0x3080e0);
    let mut renderer = Renderer::offscreen(settings, Canvas::new(8, 8), &Atlas::new()).map_err(advice)?;
    let mut batch = Batch::new(Order::AsPushed);
    batch.rect(Rect::new(Vec2::ZERO, Vec2::splat(4.0)), INK);
    renderer.draw(&[&batch]).map_err(advice)?;
    let picture = renderer.picture().map_err(advice)?;
    if picture.pixel(UVec2::splat(2)) != INK || picture.pixel(UVec2::splat(6)) == INK {
        return Err(format!(
            "{} draws a wrong picture. Update its driver, or choose another adapter",
            renderer.adapter()
        ));
    }
    Ok(renderer.adapter().clone())
}

fn saved_settings() -> Settings {
    let path = home::config_folder().unwrap_or_default().join("settings.toml");
    Settings::read(&path).unwrap_or_default()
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
