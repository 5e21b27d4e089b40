//! Poses and draws the fairies who live in the garden, and those who have just come.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::Color;
use hecatia_engine::draw::stage::{Part, Placement, Puppet, Stage};
use hecatia_engine::{Vec2, vec2};

use super::art::GardenArt;
use super::{MIDDLE, View, dice};
use crate::Error;
use crate::garden::{Flock, Pastime};
use crate::views::palette;
use crate::views::stage::puppets::PuppetFiles;

const SIZE: f32 = 0.76;
/// At most this many newcomers are shown flying in. The last sets out this many beats after the first.
const MOST_NEWCOMERS: u32 = 40;
const PROCESSION: f32 = 3.0;
const FLIGHT: f32 = 4.0;
/// The part that each pastime shows.
const TOOLS: [(Pastime, &str); 6] = [
    (Pastime::Water, "can"),
    (Pastime::Drum, "drum"),
    (Pastime::Read, "book"),
    (Pastime::Fish, "rod"),
    (Pastime::Lantern, "lantern"),
    (Pastime::Sleep, "dream"),
];

pub struct GardenFairy {
    puppet: Puppet,
    wings: Part,
    legs: Part,
    head: Part,
    /// The far one and the near one.
    arms: [Part; 2],
    /// Open, and shut.
    eyes: [Part; 2],
    /// In the order of [`TOOLS`].
    tools: Vec<Part>,
}

impl GardenFairy {
    pub fn load(files: PuppetFiles) -> Result<Self, Error> {
        let puppet = files.load()?;
        let part = |name: &str| files.part(&puppet, name);
        Ok(Self {
            wings: part("wings")?,
            legs: part("legs")?,
            head: part("head")?,
            arms: [part("arm-back")?, part("arm-front")?],
            eyes: [part("eyes")?, part("eyes-shut")?],
            tools: TOOLS.iter().map(|tool| part(tool.1)).collect::<Result<_, _>>()?,
            puppet,
        })
    }

    /// Poses her, and returns how far her whole body leans.
    fn pose(&mut self, view: View, pastime: Pastime, phase: f32) -> f32 {
        let throb = view.base.clock.throb();
        let swing = view.wave(2.0, 0.25);
        let (arms, legs, lean) = match pastime {
            Pastime::Fly => ([-0.9, 0.9], 0.4, 0.25),
            Pastime::Lantern => ([0.0, 0.7], 0.3, 0.0),
            Pastime::Dance => ([-0.7 - 0.7 * swing, 1.0 - 0.7 * swing], 0.3 * swing, 0.16 * swing),
            Pastime::Ring => ([-0.6, 0.9], 0.3 * swing, 0.08 * swing),
            Pastime::Water => ([0.12 * view.wave(4.0, phase), 0.2], 0.3, 0.15),
            Pastime::Drum => ([-1.3 * (1.0 - throb), -0.9 - 0.8 * throb], 0.0, 0.06 * throb),
            Pastime::Read | Pastime::Fish => ([0.04 * view.wave(8.0, phase), -0.9], -1.2, 0.0),
            Pastime::Sit => ([0.0, 0.1], -0.5 + 0.4 * swing, 0.05 * swing),
            Pastime::Sleep => ([0.3, -0.5], -1.3, -0.3 + 0.03 * view.wave(8.0, phase)),
        };
        let is_flying = matches!(pastime, Pastime::Fly | Pastime::Lantern | Pastime::Water);
        let is_blinking = (view.base.clock.cycle(7.0) + phase).fract() < 0.04;
        let is_shut = is_blinking || matches!(pastime, Pastime::Sleep | Pastime::Dance | Pastime::Drum);
        let puppet = &mut self.puppet;
        puppet[self.wings].scale.x = 0.82 + 0.18 * view.wave(if is_flying { 0.5 } else { 4.0 }, phase);
        puppet[self.legs].rotation = legs;
        puppet[self.head].rotation = if pastime == Pastime::Sleep { 0.35 } else { 0.1 * throb };
        for (arm, turn) in self.arms.into_iter().zip(arms) {
            puppet[arm].rotation = turn;
        }
        puppet[self.eyes[0]].is_visible = !is_shut;
        puppet[self.eyes[1]].is_visible = is_shut;
        for (&tool, (wanted_by, _)) in self.tools.iter().zip(TOOLS) {
            puppet[tool].is_visible = pastime == wanted_by;
        }
        lean
    }
}

pub fn draw_flocks(view: View, art: &mut GardenArt, is_wanted: fn(Pastime) -> bool, stage: &mut Stage) {
    let growth = &view.screen.growth;
    for flock in view.plan.flocks.iter().filter(|flock| is_wanted(flock.pastime)) {
        let middle = view.project(flock.at.0, flock.at.1, 1.0);
        if !view.shows(middle, flock.spread + 360.0) {
            continue;
        }
        // The far side of a ring is drawn first.
        for is_near in [false, true] {
            for (index, &number) in flock.from.iter().enumerate() {
                let landed = view.grown(growth.age_at(number), flock.at.0, 1.0 + 3.0 * dice(number, 20));
                let (away, faces_left, nearness) = place_in(view, flock, index);
                if landed == 0.0 || (nearness >= 0.0) != is_near {
                    continue;
                }
                let at = middle + away + vec2(260.0, -flock.at.1 - 40.0) * (1.0 - landed).powi(2);
                let pastime = if landed < 1.0 { Pastime::Fly } else { flock.pastime };
                draw_one(view, art, number, pastime, at, (faces_left, 1.0 + 0.07 * nearness), stage);
            }
        }
    }
}

/// Returns where a fairy is from the middle of her flock, whether she faces left, and how near she is, from −1 to 1.
fn place_in(view: View, flock: &Flock, index: usize) -> (Vec2, bool, f32) {
    let clock = view.base.clock;
    let share = (index as f32 + 0.5) / flock.from.len() as f32;
    let in_line = flock.spread * (2.0 * share - 1.0);
    let phase = dice(flock.from[index], 21);
    let hop = (clock.cycle(1.0) * PI).sin();
    match flock.pastime {
        Pastime::Fly | Pastime::Lantern => {
            let turn = (clock.cycle(32.0) + share + 0.1 * phase) * TAU;
            let away = vec2(flock.spread * turn.sin(), 34.0 * (2.0 * turn + 6.0 * phase).sin() - 5.0 * hop);
            (away, turn.cos() < 0.0, 0.0)
        }
        Pastime::Ring => {
            let turn = (clock.cycle(16.0) + share) * TAU;
            (vec2(flock.spread * turn.sin(), 11.0 * turn.cos() - 10.0 * hop), turn.cos() < 0.0, turn.cos())
        }
        Pastime::Dance => {
            (vec2(in_line + 7.0 * view.wave(2.0, 0.25), -14.0 * hop), clock.cycle(8.0) < 0.5, 0.0)
        }
        Pastime::Water => (vec2(in_line + 14.0 * view.wave(16.0, phase), -4.0 * hop), in_line > 0.0, 0.0),
        _ => (Vec2::X * in_line, in_line > 0.0, 0.0),
    }
}

/// The fairies of the last run stream in from the gates, and wind up into Junko's tree.
pub fn draw_newcomers(view: View, art: &mut GardenArt, stage: &mut Stage) {
    let count = view.screen.growth.newcomers().min(MOST_NEWCOMERS);
    for index in 0..count {
        let along = (view.since_arrival() - PROCESSION * index as f32 / count as f32) / FLIGHT;
        if !(0.0..1.0).contains(&along) {
            continue;
        }
        let turn = along * 1.25 * TAU;
        let stray = vec2(dice(index, 22), dice(index, 23)) * 70.0 - 35.0;
        let at = vec2(
            MIDDLE + 680.0 * (1.0 - along).powf(1.3) * turn.cos(),
            440.0 - 330.0 * along + 40.0 * turn.sin(),
        );
        let size = ((1.0 - along) * 5.0).min(1.0);
        let halo = Placement::at(at + stray - Vec2::Y * 30.0).scale(Vec2::splat(size));
        stage.push(&art.glow, halo.tint(palette::GOLD.faded(0.6)).additive());
        draw_one(view, art, index, Pastime::Fly, at + stray, (turn.sin() > 0.0, size), stage);
    }
}

fn draw_one(
    view: View,
    art: &mut GardenArt,
    number: u32,
    pastime: Pastime,
    at: Vec2,
    (faces_left, size): (bool, f32),
    stage: &mut Stage,
) {
    if !view.shows(at, 80.0) {
        return;
    }
    let kinds = art.fairies.len();
    let fairy = &mut art.fairies[(dice(number, 24) * kinds as f32) as usize];
    let lean = fairy.pose(view, pastime, dice(number, 25));
    let placement = Placement::at(at).scale(Vec2::splat(SIZE * size)).rotation(lean).mirrored(faces_left);
    stage.push_puppet(&fairy.puppet, placement.unlit());
    if pastime == Pastime::Lantern {
        let light =
            fairy.puppet.pivot(fairy.arms[0], placement) + vec2(if faces_left { -20.0 } else { 20.0 }, 12.0);
        let glow = Placement::at(light).scale(Vec2::splat(0.6)).tint(Color::hex(0xffb060).faded(0.7));
        stage.push(&art.glow, glow.additive());
    }
}
