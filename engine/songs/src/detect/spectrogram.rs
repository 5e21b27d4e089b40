//! Sums a stream's spectrum into a few bands, many times a second, so that no song is held in memory.

use std::f32::consts::TAU;
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use crate::{Frame, Seconds};

/// How to cut up time and frequency. The rate and the window are met as nearly as is cheap.
pub struct Resolution {
    pub sample_rate: f64,
    pub window: Seconds,
    pub hops_per_window: usize,
    /// The band that a frequency in hertz belongs to, if any.
    pub band_of: fn(f64) -> Option<usize>,
}

pub struct Spectrogram<const BANDS: usize> {
    /// The amplitude of each band. Column `i` is centred on `i / rate` seconds.
    pub columns: Vec<[f32; BANDS]>,
    pub rate: f64,
    /// How many frames are averaged into one sample. The aliasing that so plain a filter lets by has the same rhythm.
    thinning: usize,
    partial_sample: (f32, usize),
    samples: Vec<f32>,
    hop: usize,
    window: Vec<f32>,
    band_of_bin: Vec<Option<usize>>,
    transform: Arc<dyn RealToComplex<f32>>,
    windowed: Vec<f32>,
    spectrum: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

impl<const BANDS: usize> Spectrogram<BANDS> {
    pub fn new(sample_rate: u32, resolution: &Resolution) -> Self {
        let thinning = (f64::from(sample_rate) / resolution.sample_rate).round().max(1.0);
        let sample_rate = f64::from(sample_rate) / thinning;
        let size = 1 << (resolution.window.0 * sample_rate).log2().round() as u32;
        let hop = size / resolution.hops_per_window;
        let transform = RealFftPlanner::new().plan_fft_forward(size);
        Self {
            columns: Vec::new(),
            rate: sample_rate / hop as f64,
            thinning: thinning as usize,
            partial_sample: (0.0, 0),
            samples: vec![0.0; size / 2],
            hop,
            window: (0..size).map(|at| 1.0 - (TAU * at as f32 / size as f32).cos()).collect(),
            band_of_bin: (0..=size / 2)
                .map(|bin| (resolution.band_of)(bin as f64 * sample_rate / size as f64))
                .collect(),
            windowed: transform.make_input_vec(),
            spectrum: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            transform,
        }
    }

    pub fn feed(&mut self, frames: &[Frame]) {
        let (mut sum, mut count) = self.partial_sample;
        for [left, right] in frames {
            sum = sum + left + right;
            count += 1;
            if count == self.thinning {
                self.samples.push(sum / count as f32);
                sum = 0.0;
                count = 0;
            }
        }
        self.partial_sample = (sum, count);

        let mut start = 0;
        while start + self.window.len() <= self.samples.len() {
            self.add_column(start);
            start += self.hop;
        }
        self.samples.drain(..start);
    }

    fn add_column(&mut self, start: usize) {
        for ((windowed, sample), weight) in
            self.windowed.iter_mut().zip(&self.samples[start..]).zip(&self.window)
        {
            *windowed = sample * weight;
        }
        self.transform
            .process_with_scratch(&mut self.windowed, &mut self.spectrum, &mut self.scratch)
            .expect("the transform made its own buffers");
        let mut powers = [0.0; BANDS];
        for (bin, band) in self.spectrum.iter().zip(&self.band_of_bin) {
            if let Some(power) = band.and_then(|band| powers.get_mut(band)) {
                *power += bin.norm_sqr();
            }
        }
        self.columns.push(powers.map(f32::sqrt));
    }

    /// Returns the mean amplitude of a band, by which the rest is made independent of the volume.
    pub fn level(&self) -> f32 {
        let amplitudes = self.columns.as_flattened();
        (amplitudes.iter().map(|&amplitude| f64::from(amplitude)).sum::<f64>()
            / amplitudes.len().max(1) as f64) as f32
    }
}
