//! The hazards of a parade. Each comes with one of the chart's arrows, and breaks if that is hit.

use hecatia_engine::draw::stage::{Depth, Placement, Puppet, Stage};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::parade::DanceEvent;
use hecatia_sim::units::Direction;

use super::sparks::Sparks;
use super::{Moment, leading_chart};
use crate::parade::{DanceChart, Panel, ParadePhase};
use crate::views::palette;
use crate::views::stage::context::STEP;
use crate::views::stage::puppets::StageProps;
use crate::views::stage::theme::ThemeArt;

/// Hazards are at least this many strides apart, so that a stream of arrows is no wall of them.
const SPACING: f64 = 1.4;
/// A hazard is this many pixels before Moon when its arrow is due.
const REACH: f32 = 125.0;
/// Hazards are drawn while they are within this many strides.
const IN_VIEW: f64 = 7.0;

/// In order, the note of each hazard and its kind.
#[derive(Default)]
pub struct ParadeHazards(Vec<(usize, HazardKind)>);

#[derive(Clone, Copy, PartialEq)]
pub enum HazardKind {
    Thorns,
    Drum,
    Briar,
    Censer,
    Shot,
}

impl HazardKind {
    pub fn puppet(self, props: &StageProps) -> &Puppet {
        match self {
            Self::Thorns => &props.thorns,
            Self::Drum => &props.drum,
            Self::Briar => &props.briar,
            Self::Censer => &props.censer,
            Self::Shot => &props.foe_shot,
        }
    }

    /// Returns how far above the floor its anchor is, and its middle.
    fn heights(self) -> (f32, f32) {
        match self {
            Self::Thorns | Self::Drum | Self::Briar => (0.0, 40.0),
            Self::Censer => (30.0, 290.0),
            Self::Shot => (165.0, 165.0),
        }
    }
}

impl ParadeHazards {
    pub fn new(chart: &DanceChart, pace: f64) -> Self {
        let mut hazards: Vec<(usize, HazardKind)> = Vec::new();
        for (index, note) in chart.notes.iter().enumerate().filter(|(_, note)| note.is_arrow()) {
            if hazards
                .last()
                .is_some_and(|last| (chart.beats[index].0 - chart.beats[last.0].0) * pace < SPACING)
            {
                continue;
            }
            let is_jump =
                chart.notes.get(index + 1).is_some_and(|next| next.at == note.at && next.is_arrow());
            hazards.push((
                index,
                match Panel::ARROWS[note.lane % Panel::ARROWS.len()] {
                    _ if is_jump => HazardKind::Briar,
                    Direction::Left => HazardKind::Shot,
                    Direction::Down => HazardKind::Thorns,
                    Direction::Up => HazardKind::Censer,
                    Direction::Right => HazardKind::Drum,
                },
            ));
        }
        Self(hazards)
    }

    pub fn follow(&self, moment: Moment, sparks: &mut Sparks) {
        let Some(dancer) = moment.frame.parade.dancers.last() else { return };
        for event in &dancer.judge.events {
            if let DanceEvent::Stepped(note) = *event
                && let Ok(index) = self.0.binary_search_by_key(&note, |hazard| hazard.0)
            {
                let kind = self.0[index].1;
                sparks.shatter(moment, moment.above(column(moment, note), kind.heights().1), kind);
            }
        }
    }

    pub fn draw(&self, moment: Moment, theme: &ThemeArt, stage: &mut Stage) {
        let parade = moment.frame.parade;
        let Some(dancer) =
            parade.dancers.last().filter(|_| parade.phase != ParadePhase::Over && parade.failed_at.is_none())
        else {
            return;
        };
        let first = self.0.partition_point(|hazard| strides_to(moment, hazard.0) < -IN_VIEW);
        let near = self.0[first..].iter().take_while(|hazard| strides_to(moment, hazard.0) < IN_VIEW);
        for &(note, kind) in near.filter(|hazard| dancer.judge.states[hazard.0].offset.is_none()) {
            let x = column(moment, note);
            let (anchor, middle) = kind.heights();
            let glow = Placement::at(moment.above(x, middle));
            stage.push(&theme.glow, glow.scale(Vec2::splat(2.4)).tint(palette::INK.faded(0.8)));
            stage.push(&theme.glow, glow.scale(Vec2::splat(1.6)).tint(palette::CHERRY.faded(0.5)).additive());
            let swell = if kind == HazardKind::Censer { 0.0 } else { 0.08 * moment.throb() };
            stage.push_puppet(
                kind.puppet(&theme.props),
                Placement::at(moment.above(x, anchor)).scale(vec2(1.0, 1.0 + swell)).unlit(),
            );
        }
    }
}

fn strides_to(moment: Moment, note: usize) -> f64 {
    leading_chart(moment.frame.parade).beats[note].0 * moment.pace - moment.stride
}

fn column(moment: Moment, note: usize) -> f32 {
    moment.frame.places[2] + REACH + strides_to(moment, note) as f32 * STEP * Depth::AVATARS.scale()
}
