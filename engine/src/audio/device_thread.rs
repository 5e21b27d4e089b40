//! The thread that opens the device, watches it, and opens it again. It alone waits for the driver.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::output::{Output, no_sound};
use super::scheduler::Event;
use super::watchdog::{TICK, Verdict, Watchdog};
use crate::music::Score;

/// The first buffers are this long. They grow if the machine cannot keep them filled.
const FIRST_BUFFER: Duration = Duration::from_millis(40);
const RETRY: Duration = Duration::from_millis(500);
/// A device that takes longer than this to close is not waited for.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(250);
/// How often the system is asked which device it prefers.
const TICKS_PER_DEVICE_CHECK: u32 = 10;

/// A handle to the thread. Dropping it ends the thread, and waits a moment for the device to be closed.
pub(super) struct DeviceThread {
    pub events: Receiver<Event>,
    stop: Sender<()>,
}

impl DeviceThread {
    pub fn start(score: Score) -> Self {
        let (sender, events) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        let worker = Worker { score, events: sender.clone(), stopped };
        if let Err(error) = thread::Builder::new().name("sound device".to_owned()).spawn(move || worker.run())
        {
            let _ = sender.send(Event::Failed(no_sound(error)));
        }
        Self { events, stop }
    }
}

impl Drop for DeviceThread {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        while self.events.recv_timeout(CLOSE_TIMEOUT).is_ok() {}
    }
}

/// The thread's own state. Its methods return `None` once the [`DeviceThread`] has been dropped.
struct Worker {
    score: Score,
    events: Sender<Event>,
    stopped: Receiver<()>,
}

impl Worker {
    fn run(self) -> Option<()> {
        let mut buffer = FIRST_BUFFER;
        let mut is_failing = false;
        loop {
            silence_alsa();
            let (output, info, link) = match Output::open(self.score.clone(), buffer) {
                Ok(opened) => opened,
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        self.events.send(Event::Failed(error)).ok()?;
                    }
                    self.sleep(RETRY)?;
                    continue;
                }
            };
            is_failing = false;
            self.events.send(Event::Opened(info, link)).ok()?;
            match self.watch(&output, buffer)? {
                Verdict::Lost(cause) => self.events.send(Event::Failed(no_sound(cause))).ok()?,
                Verdict::Grow(longer) => buffer = longer,
            }
            close(output);
        }
    }

    fn watch(&self, output: &Output, buffer: Duration) -> Option<Verdict> {
        let mut watchdog = Watchdog::new(buffer);
        loop {
            for _ in 0..TICKS_PER_DEVICE_CHECK {
                self.sleep(TICK)?;
                if let Some(verdict) = watchdog.tick(output.stats()) {
                    return Some(verdict);
                }
            }
            if output.is_superseded() {
                return Some(Verdict::Lost("the system changed its output"));
            }
        }
    }

    fn sleep(&self, time: Duration) -> Option<()> {
        (self.stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then_some(())
    }
}

/// Waits a while for the device to be free again. One that hangs is left to a thread of its own.
fn close(output: Output) {
    let (closing, closed) = mpsc::channel::<()>();
    let _ = thread::Builder::new().name("sound closer".to_owned()).spawn(move || {
        silence_alsa();
        drop((output, closing));
    });
    let _ = closed.recv_timeout(CLOSE_TIMEOUT);
}

/// Silences ALSA, which prints a screenful of errors on each try when there is no sound card.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
