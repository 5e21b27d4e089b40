use std::time::{Duration, Instant};

use kira::AudioManager;

use super::clock::Clock;
use super::output::{LEAD_IN, Output, no_sound};
use super::sound::{Command, Performance};
use crate::Error;
use crate::music::{Beat, Effect, Performer, Score, Seconds, Tempo};

/// A device that has asked for nothing for this long is gone.
const PATIENCE: Duration = Duration::from_secs(3);
const COMMANDS: usize = 256;

/// Plays a score from half a second after it is made until it is dropped, and keeps its time.
///
/// With no sound device, or once the device has gone, it keeps time in silence.
pub struct Player {
    tempo: Tempo,
    clock: Clock,
    device: Option<Device>,
    problem: Option<Error>,
}

struct Device {
    manager: AudioManager<Output>,
    commands: rtrb::Producer<Command>,
    last_heard_from: Instant,
}

impl Player {
    /// Starts `score` on the default device.
    pub fn start(score: Score) -> Self {
        let tempo = score.tempo();
        let (device, problem) = match Device::open(score) {
            Ok(device) => (Some(device), None),
            Err(problem) => (None, Some(problem)),
        };
        Self { tempo, clock: Clock::new(Instant::now(), Seconds(-LEAD_IN.0)), device, problem }
    }

    /// The position in the music that is leaving the speaker now. It is smooth, and never falls.
    pub fn now(&mut self) -> Seconds {
        let now = Instant::now();
        if let Some(device) = &mut self.device {
            if let Some(heard) = device.manager.backend_mut().take_report() {
                device.last_heard_from = now;
                self.clock.report(heard.report);
            } else if now - device.last_heard_from > PATIENCE {
                self.device = None;
                self.problem = Some(no_sound("the device stopped playing"));
            }
        }
        self.clock.advance(now)
    }

    /// The beat that is leaving the speaker now.
    pub fn beat(&mut self) -> Beat {
        let now = self.now();
        self.tempo.beat_at(now)
    }

    /// The position in the music that was heard at `instant`, to judge an input by.
    pub fn position_at(&self, instant: Instant) -> Seconds {
        self.clock.position_at(instant)
    }

    /// Sounds `effect` on beat `at`, or on the grid soon after if that is too late. `pan` runs
    /// from −1 on the left to 1.
    pub fn cue(&mut self, effect: Effect, at: Beat, pan: f32) {
        self.send(Command::Cue { effect, at, pan });
    }

    /// Dulls the music as if behind a door, or opens the door again.
    pub fn muffle(&mut self, on: bool) {
        self.send(Command::Muffle(on));
    }

    /// Sets the volume, where 1 is as composed.
    pub fn set_gain(&mut self, gain: f32) {
        self.send(Command::Gain(gain));
    }

    /// Why there is no sound. Each problem is given once.
    pub fn take_problem(&mut self) -> Option<Error> {
        self.problem.take()
    }

    fn send(&mut self, command: Command) {
        if let Some(device) = &mut self.device {
            // The queue fills only when the device has stopped, and then nothing would be heard.
            let _ = device.commands.push(command);
        }
    }
}

impl Device {
    fn open(score: Score) -> Result<Self, Error> {
        let mut manager = Output::open()?;
        let output = manager.backend_mut();
        let (rate, position) = (output.sample_rate(), output.position.clone());
        let (commands, received) = rtrb::RingBuffer::new(COMMANDS);
        let performer = Performer::new(score, rate);
        manager
            .play(Performance { performer, commands: received, position })
            .map_err(|_| no_sound("the mixer is full"))?;
        Ok(Self { manager, commands, last_heard_from: Instant::now() })
    }
}
