//! A thread for work on the disk, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

type Job<State, Report> = Box<dyn FnOnce(&mut State) -> Report + Send>;

/// Owns some state on its own thread, and runs jobs on it in order. Dropping it waits for them.
pub struct DiskThread<State, Report> {
    jobs: Sender<Job<State, Report>>,
    reports: Receiver<Report>,
    unreported: usize,
}

impl<State: Send + 'static, Report: Send + 'static> DiskThread<State, Report> {
    pub fn start(mut state: State) -> Self {
        let (jobs, queue) = mpsc::channel::<Job<State, Report>>();
        let (report, reports) = mpsc::channel();
        thread::spawn(move || {
            queue.into_iter().try_for_each(|job| report.send(job(&mut state)).map_err(drop))
        });
        Self { jobs, reports, unreported: 0 }
    }

    pub fn send(&mut self, job: impl FnOnce(&mut State) -> Report + Send + 'static) {
        self.unreported += usize::from(self.jobs.send(Box::new(job)).is_ok());
    }
}

impl<State, Report> DiskThread<State, Report> {
    /// Whether every job's report has been taken.
    pub fn is_idle(&self) -> bool {
        self.unreported == 0
    }

    /// Returns the report of the next job, if it is done.
    pub fn poll(&mut self) -> Option<Report> {
        self.reports.try_recv().ok().inspect(|_| self.unreported -= 1)
    }

    /// Waits for the next job. Returns None when there is none.
    pub fn wait(&mut self) -> Option<Report> {
        self.unreported = self.unreported.checked_sub(1)?;
        self.reports.recv().ok()
    }
}

impl<State, Report> Drop for DiskThread<State, Report> {
    fn drop(&mut self) {
        while self.wait().is_some() {}
    }
}
