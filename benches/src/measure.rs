//! Runs one scene in this process.

use std::time::{Duration, Instant};

use hecatia_contest::WARM_UP_FRAMES;
use hecatia_engine::app::{self, Window, WindowSettings};
use hecatia_engine::draw::stage::Stage;
use hecatia_engine::draw::{Batch, Color, Font, Image, RenderTarget};
use hecatia_engine::gpu::{FrameStats, FrameTarget, GpuSettings, Renderer};

use crate::options::Options;
use crate::report::Report;
use crate::samples::Samples;
use crate::scenes::{Kind, Scene, canvas};
use crate::{Error, interactive};

const SIXTY_A_SECOND_MS: f64 = 1000.0 / 60.0;
const SEARCH_FRAMES: usize = 20;

/// A window, or a picture that nobody looks at.
pub trait Target {
    fn draw(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error>;
    fn draw_to(&mut self, target: RenderTarget, batch: &Batch) -> Result<FrameStats, Error>;
    fn renderer(&self) -> &Renderer;
}

impl Target for Renderer {
    fn draw(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        let mut stats = self.draw_frame(stage, batches)?;
        // A software rasterizer finishes queued frames in pairs, which would make the median frame
        // look several times shorter than the mean.
        if self.adapter().is_software {
            wait_for(self, &mut stats)?;
        }
        Ok(stats)
    }

    fn draw_to(&mut self, target: RenderTarget, batch: &Batch) -> Result<FrameStats, Error> {
        Ok(Renderer::draw_to(self, target, Some(Color::BLACK), &[batch])?)
    }

    fn renderer(&self) -> &Renderer {
        self
    }
}

impl Target for Window {
    fn draw(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        if !self.is_open() {
            return Err(Error::Closed);
        }
        Ok(self.draw_frame(stage, batches)?)
    }

    fn draw_to(&mut self, target: RenderTarget, batch: &Batch) -> Result<FrameStats, Error> {
        Ok(Window::draw_to(self, target, Some(Color::BLACK), &[batch])?)
    }

    fn renderer(&self) -> &Renderer {
        Window::renderer(self)
    }
}

/// Blocks until every frame so far is drawn, and charges the wait to `stats`.
fn wait_for(renderer: &Renderer, stats: &mut FrameStats) -> Result<(), Error> {
    let waiting = Instant::now();
    renderer.finish()?;
    stats.wait += waiting.elapsed();
    Ok(())
}

/// A scene being run.
pub struct Run {
    pub kind: Kind,
    pub count: usize,
    scene: Box<dyn Scene>,
    /// How many batches the last frame had.
    batches: usize,
    began: Instant,
    first_frame: Option<Duration>,
}

/// `began` is when the process started.
pub fn measure(kind: Kind, options: &Options, began: Instant) -> Result<Report, Error> {
    let (mut scene, mut atlas) = kind.prepare()?;
    if let Some(threads) = options.threads {
        // The engine sorts and uploads on the global pool too.
        let pool = hecatia_engine::rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        pool.map_err(|error| Error::Process(format!("cannot start {threads} threads: {error}")))?;
        scene.fill_in_parallel();
    }
    let count = options.count.unwrap_or(kind.usual_count());
    let mut run = Run { kind, count, scene, batches: 0, began, first_frame: None };
    if !options.window {
        return run.unattended(&mut Renderer::offscreen(&options.gpu(), canvas(), &atlas)?, options);
    }
    let font = options.is_interactive().then(|| Font::builtin(&mut atlas)).transpose()?;
    let mut settings = WindowSettings::new(format!("Hecatia bench: {}", kind.name()), canvas());
    settings.vsync = false;
    settings.gpu = options.gpu();
    app::run(settings, &atlas, |window| match &font {
        Some(font) => interactive::watch(&mut run, window, font),
        None => run.unattended(window, options),
    })
}

/// Returns the picture of the scene's `nth` frame, counted from 1. It draws no other.
pub fn picture(kind: Kind, count: usize, nth: usize, gpu: &GpuSettings) -> Result<Image, Error> {
    let (scene, atlas) = kind.prepare()?;
    let mut renderer = Renderer::offscreen(gpu, canvas(), &atlas)?;
    let mut run = Run { kind, count, scene, batches: 0, began: Instant::now(), first_frame: None };
    run.populate(count, &renderer)?;
    for _ in 1..nth {
        run.scene.advance();
    }
    run.frame(&mut renderer, None)?;
    Ok(renderer.picture()?)
}

impl Run {
    pub fn limit(&self, target: &impl Target) -> usize {
        self.kind.limit(target.renderer().max_sprites())
    }

    pub fn populate(&mut self, count: usize, target: &impl Target) -> Result<(), Error> {
        let limit = self.limit(target);
        if count > limit {
            return Err(Error::TooMany {
                scene: self.kind.name(),
                count,
                limit,
                adapter: target.renderer().adapter().name.clone(),
            });
        }
        self.count = if matches!(self.kind, Kind::Room | Kind::Build | Kind::SpellCard) { 1 } else { count };
        self.scene.populate(count)
    }

    /// Returns the time spent filling, and the renderer's counters.
    pub fn frame(
        &mut self,
        target: &mut impl Target,
        overlay: Option<&Batch>,
    ) -> Result<(Duration, FrameStats), Error> {
        let began = Instant::now();
        self.scene.advance();
        let fill = began.elapsed();
        let mut batches = Vec::with_capacity(self.batches);
        self.scene.batches(&mut |batch| batches.push(batch));
        batches.extend(overlay);
        self.batches = batches.len();
        let offscreen =
            self.scene.offscreen().map(|(picture, batch)| target.draw_to(picture, batch)).transpose()?;
        let mut stats = target.draw(self.scene.stage(), &batches)?;
        stats += offscreen.unwrap_or_default();
        self.first_frame.get_or_insert_with(|| self.began.elapsed());
        Ok((fill, stats))
    }

    pub fn report(&self, samples: &Samples, target: &impl Target, window: bool) -> Report {
        samples.report(
            self.kind,
            self.count,
            window,
            target.renderer().adapter(),
            self.first_frame.unwrap_or_default(),
        )
    }

    fn unattended(&mut self, target: &mut impl Target, options: &Options) -> Result<Report, Error> {
        let limit = self.limit(target);
        let mut sample = |run: &mut Self, count: usize, frames: usize| {
            run.populate(count, target)?;
            for _ in 0..WARM_UP_FRAMES {
                run.frame(target, None)?;
            }
            target.renderer().finish()?;
            let mut samples = Samples::start(frames);
            for nth in 1..=frames {
                let (fill, mut stats) = run.frame(target, None)?;
                // Two frames can be in flight, and a run that ended before they did would not pay for them.
                if nth == frames {
                    wait_for(target.renderer(), &mut stats)?;
                }
                samples.add((fill, stats));
            }
            Ok::<_, Error>(run.report(&samples, target, options.window))
        };
        let mut count = self.count;
        if options.find_60fps {
            count = largest(self.kind.usual_count().min(1000), limit, |count| {
                Ok(sample(self, count, SEARCH_FRAMES)?.frame_ms.p50 <= SIXTY_A_SECOND_MS)
            })?;
        }
        let report = sample(self, count, options.frames())?;
        Ok(Report { counts_at_60fps: options.find_60fps.then_some([count; 2]), ..report })
    }
}

/// Returns the largest count up to `limit` that `holds`, to within 3%; 0 if none does. It starts at `first`.
fn largest(
    first: usize,
    limit: usize,
    mut holds: impl FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let mut good = 0;
    let mut bad = limit + 1;
    while bad - good > (good / 32).max(1) {
        let count = if bad > limit { (good * 2).max(first).min(limit) } else { good.midpoint(bad) };
        if holds(count)? {
            good = count;
        } else {
            bad = count;
        }
    }
    Ok(good)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_just_under_the_true_answer_and_never_past_the_limit() {
        for (answer, limit) in [(0, 5000), (7, 5000), (123_456, 1_000_000), (9_000_000, 1_000_000), (5, 3)] {
            let found =
                largest(
                    1000,
                    limit,
                    |count| if count <= limit { Ok(count <= answer) } else { Err(Error::Closed) },
                )
                .unwrap();
            let best = answer.min(limit);
            assert!(found <= best && found >= best - best / 32, "{found} for {answer}");
        }
    }
}
