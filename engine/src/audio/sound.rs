//! The performer as a kira sound. This runs in the audio callback: it neither allocates nor locks.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::music::{Beat, Effect, Performer};

const BLOCK: usize = 128;

pub(super) enum Command {
    Cue { effect: Effect, at: Beat, pan: f32 },
    Muffle(bool),
    Gain(f32),
}

pub(super) struct Performance {
    pub performer: Performer,
    pub commands: rtrb::Consumer<Command>,
    /// The next frame to be played. Below zero it is the silence before beat 0.
    pub position: Arc<AtomicI64>,
}

impl SoundData for Performance {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Performance {
    fn on_start_processing(&mut self) {
        while let Ok(command) = self.commands.pop() {
            match command {
                Command::Cue { effect, at, pan } => self.performer.cue(effect, at, pan),
                Command::Muffle(on) => self.performer.muffle(on),
                Command::Gain(gain) => self.performer.set_gain(gain),
            }
        }
    }

    fn process(&mut self, out: &mut [kira::Frame], _: f64, _: &Info) {
        let position = self.position.fetch_add(out.len() as i64, Ordering::Relaxed);
        let (silence, music) = out.split_at_mut((-position).clamp(0, out.len() as i64) as usize);
        silence.fill(kira::Frame::ZERO);
        for frames in music.chunks_mut(BLOCK) {
            let block = &mut [[0.0; 2]; BLOCK][..frames.len()];
            self.performer.render(block);
            for (frame, &mut [left, right]) in frames.iter_mut().zip(block) {
                *frame = kira::Frame::new(left, right);
            }
        }
    }

    fn finished(&self) -> bool {
        false
    }
}
