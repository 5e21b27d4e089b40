//! The thread that opens the device, watches it, and opens it again. It alone waits for the driver.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::conductor::Event;
use super::output::{Output, no_sound};
use super::watchdog::{TICK, Verdict, Watchdog};
use crate::music::Score;

/// The first buffers are this long. They grow if the machine cannot keep them filled.
const FIRST_BUFFER: Duration = Duration::from_millis(40);
const RETRY: Duration = Duration::from_millis(500);
/// A device that takes longer than this to close is not waited for.
const CLOSING: Duration = Duration::from_millis(250);
/// How often the system is asked which device it prefers.
const TICKS_BETWEEN_ASKING: u32 = 10;

/// Dropping it ends the thread, and waits a moment for the device to be closed.
pub(super) struct Keeper {
    pub events: Receiver<Event>,
    stop: Sender<()>,
}

impl Keeper {
    pub fn start(score: Score) -> Self {
        let ((sender, events), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let errand = Errand { score, events: sender.clone(), stopped };
        if let Err(error) = thread::Builder::new().name("sound keeper".to_owned()).spawn(move || errand.run())
        {
            let _ = sender.send(Event::Failed(no_sound(error)));
        }
        Self { events, stop }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        while self.events.recv_timeout(CLOSING).is_ok() {}
    }
}

/// Its methods return `None` once the keeper has been dropped.
struct Errand {
    score: Score,
    events: Sender<Event>,
    stopped: Receiver<()>,
}

impl Errand {
    fn run(self) -> Option<()> {
        let (mut buffer, mut is_failing) = (FIRST_BUFFER, false);
        loop {
            hush_alsa();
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
            for _ in 0..TICKS_BETWEEN_ASKING {
                self.sleep(TICK)?;
                if let Some(verdict) = watchdog.tick(output.vitals()) {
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
        hush_alsa();
        drop((output, closing));
    });
    let _ = closed.recv_timeout(CLOSING);
}

/// With no sound card ALSA prints a screenful on each try, where our one sentence says more.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
