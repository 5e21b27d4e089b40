//! Starts motors on time, from a thread that sleeps until then, since a frame could be late.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const MAX_WAITING: usize = 64;

/// Shakes a pad at a strength from 0 to 1, for a time.
pub type Motor = Arc<Mutex<dyn FnMut(f32, Duration) + Send>>;

struct Pulse {
    motor: Motor,
    at: Instant,
    strength: f32,
    length: Duration,
}

/// A handle to the rumble thread, which ends when the handle is dropped.
pub struct Rumbler(SyncSender<Pulse>);

impl Rumbler {
    pub fn start() -> Self {
        let (sender, pulses) = mpsc::sync_channel(MAX_WAITING);
        // With no thread there is no rumble, and the game plays on.
        let _ = std::thread::Builder::new().name("rumble".to_owned()).spawn(move || serve(&pulses));
        Self(sender)
    }

    pub fn schedule(&self, motor: Motor, at: Instant, strength: f32, length: Duration) {
        // To the kernel, a length of no milliseconds is for ever.
        if strength > 0.0 && length.as_millis() > 0 {
            let _ = self.0.try_send(Pulse { motor, at, strength: strength.min(1.0), length });
        }
    }
}

fn serve(pulses: &Receiver<Pulse>) {
    let mut waiting: Vec<Pulse> = Vec::with_capacity(MAX_WAITING);
    loop {
        let now = Instant::now();
        for Pulse { motor, strength, length, .. } in waiting.extract_if(.., |pulse| pulse.at <= now) {
            if let Ok(mut shake) = motor.lock() {
                shake(strength, length);
            }
        }
        let next = match waiting.iter().map(|pulse| pulse.at).min() {
            Some(at) => pulses.recv_timeout(at.saturating_duration_since(Instant::now())),
            None => pulses.recv().map_err(RecvTimeoutError::from),
        };
        match next {
            Ok(pulse) if waiting.len() < MAX_WAITING => waiting.push(pulse),
            Err(RecvTimeoutError::Disconnected) => return,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pulses_start_in_order_of_time_and_never_early_and_empty_ones_not_at_all() {
        let (felt, feelings) = mpsc::channel();
        let motor: Motor =
            Arc::new(Mutex::new(move |strength, _| felt.send((strength, Instant::now())).unwrap()));
        let rumbler = Rumbler::start();
        let now = Instant::now();
        let short = Duration::from_millis(30);
        rumbler.schedule(motor.clone(), now + Duration::from_secs(3600), 0.2, short);
        rumbler.schedule(motor.clone(), now, f32::NAN, short);
        rumbler.schedule(motor.clone(), now, 0.5, Duration::from_micros(900));
        rumbler.schedule(motor, now + short, 7.0, short);
        let (strength, at) = feelings.recv().unwrap();
        assert!(strength == 1.0 && at >= now + short);
        drop(rumbler);
        assert!(feelings.recv().is_err());
    }
}
