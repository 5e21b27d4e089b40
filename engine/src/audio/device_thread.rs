//! The thread that opens the device, watches it, and opens it again. It alone waits for the driver.
//!
//! It also keeps the scheduler up to date, so a program that never asks for the beat still gets its sound back.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::output::{Output, no_sound};
use super::scheduler::{Event, Scheduler};
use super::watchdog::{TICK, Verdict, Watchdog};
use crate::music::Score;

/// The first buffers are this long. They grow if the machine cannot keep them filled.
const FIRST_BUFFER: Duration = Duration::from_millis(40);
const RETRY: Duration = Duration::from_millis(500);
/// A device that takes longer than this to close is not waited for.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(250);
/// How often the system is asked which device it prefers.
const TICKS_PER_DEVICE_CHECK: u32 = 10;

/// The scheduler, between the game's thread and this one. Neither waits for anything while it holds the lock.
#[derive(Clone)]
pub(super) struct SharedScheduler(Arc<Mutex<Scheduler>>);

impl SharedScheduler {
    pub fn new(scheduler: Scheduler) -> Self {
        Self(Arc::new(Mutex::new(scheduler)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Scheduler> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, event: Event) {
        self.lock().handle(event, Instant::now());
    }
}

/// A handle to the thread. Dropping it ends the thread, and waits a moment for the device to be closed.
pub(super) struct DeviceThread {
    /// Nothing is sent on it. It closes when the thread ends.
    ended: Receiver<()>,
    stop: Sender<()>,
}

impl DeviceThread {
    pub fn start(scheduler: &SharedScheduler) -> Self {
        let (running, ended) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        let worker = Worker { scheduler: scheduler.clone(), stopped, _running: running };
        if let Err(error) = thread::Builder::new().name("sound device".to_owned()).spawn(move || worker.run())
        {
            scheduler.tell(Event::Failed(no_sound(error)));
        }
        Self { ended, stop }
    }
}

impl Drop for DeviceThread {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.ended.recv_timeout(CLOSE_TIMEOUT);
    }
}

/// The thread's own state. Its methods return `None` once the [`DeviceThread`] has been dropped.
struct Worker {
    scheduler: SharedScheduler,
    stopped: Receiver<()>,
    _running: Sender<()>,
}

impl Worker {
    fn run(self) -> Option<()> {
        let mut buffer = FIRST_BUFFER;
        let mut is_failing = false;
        loop {
            silence_alsa();
            let (output, info, link) = match Output::open(Score::silent(4), buffer) {
                Ok(opened) => opened,
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        self.scheduler.tell(Event::Failed(error));
                    }
                    self.sleep(RETRY)?;
                    continue;
                }
            };
            is_failing = false;
            self.scheduler.tell(Event::Opened(info, link));
            match self.watch(&output, buffer)? {
                Verdict::Lost(cause) => self.scheduler.tell(Event::Failed(no_sound(cause))),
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
                self.scheduler.lock().listen(Instant::now());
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
