//! Follows a beat that wanders, as a band's does without a click.

use super::envelope::{Envelope, best};
use crate::line::Line;
use crate::{Bpm, Seconds};

/// What it costs for a beat to be longer or shorter than the tempo, against the onsets that it gains.
const STIFFNESS: f64 = 400.0;
/// Each beat is evened out with this many on either side, so that one early drum does not trip the player.
const NEIGHBOURS: usize = 4;

/// Returns the chain of beats, about `bpm` apart, that collects the most onsets. This is Ellis's dynamic programme.
pub fn beats(bpm: Bpm, onsets: &Envelope) -> Vec<Seconds> {
    let period = bpm.period().0 * onsets.rate;
    let gaps = (period * 0.7) as usize..=(period * 1.4) as usize;
    let costs: Vec<_> = gaps.map(|gap| (gap, STIFFNESS * (gap as f64 / period).ln().powi(2))).collect();

    // For each instant, the worth of the best chain that ends there, and the beat before.
    let mut chains: Vec<(f64, Option<usize>)> = Vec::with_capacity(onsets.values.len());
    for (at, &onset) in onsets.values.iter().enumerate() {
        let links = costs.iter().filter_map(|&(gap, cost)| Some((at.checked_sub(gap)?, cost)));
        let link = best(links, |(before, cost)| chains[before].0 - cost).filter(|_| at as f64 >= period);
        chains.push((
            f64::from(onset) + link.map_or(0.0, |(_, worth)| worth),
            link.map(|((before, _), _)| before),
        ));
    }
    let last =
        best(chains.len().saturating_sub(period as usize)..chains.len(), |at| chains[at].0).map(|(at, _)| at);
    let mut times: Vec<f64> =
        std::iter::successors(last, |&at| chains[at].1).map(|at| at as f64 / onsets.rate).collect();
    times.reverse();
    evened_out(&times)
}

fn evened_out(times: &[f64]) -> Vec<Seconds> {
    let evened = |beat: usize| {
        let near = beat.saturating_sub(NEIGHBOURS)..(beat + NEIGHBOURS + 1).min(times.len());
        Seconds(Line::through(near.map(|near| (near as f64, times[near]))).at(beat as f64))
    };
    if times.len() < 2 { Vec::new() } else { (0..times.len()).map(evened).collect() }
}
