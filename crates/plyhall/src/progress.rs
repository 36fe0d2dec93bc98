//! Shows on standard error that long work is going on.

use std::{
    io::{IsTerminal, stderr},
    sync::{Arc, Weak},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use crate::output::note;

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const LOOK: Duration = Duration::from_millis(200);

struct Task {
    describe: Box<dyn Fn() -> String + Send>,
    started: Instant,
    next_line: Duration,
    spinner: Option<ProgressBar>,
}

/// A watcher for one task after another. Quick tasks show nothing; a slow one gets a spinner on a
/// terminal, and in a log a line at ever longer intervals.
pub(crate) struct Progress(Arc<Mutex<Option<Task>>>);

impl Progress {
    pub(crate) fn new() -> Self {
        let task = Arc::new(Mutex::new(None));
        let watched = Arc::downgrade(&task);
        thread::spawn(move || watch(&watched));
        Self(task)
    }

    /// Runs `work`, showing what `describe` says meanwhile.
    pub(crate) fn during<T>(
        &self,
        describe: impl Fn() -> String + Send + 'static,
        work: impl FnOnce() -> T,
    ) -> T {
        *self.0.lock() = Some(Task {
            describe: Box::new(describe),
            started: Instant::now(),
            next_line: QUIET_AT_FIRST,
            spinner: None,
        });
        let result = work();
        if let Some(spinner) = self.0.lock().take().and_then(|task| task.spinner) {
            spinner.finish_and_clear();
        }
        result
    }
}

fn watch(watched: &Weak<Mutex<Option<Task>>>) {
    while let Some(shared) = watched.upgrade() {
        if let Some(task) = shared.lock().as_mut().filter(|task| task.started.elapsed() >= task.next_line) {
            let line = format!("{} s: {}", task.started.elapsed().as_secs(), (task.describe)());
            if stderr().is_terminal() {
                task.spinner.get_or_insert_with(ProgressBar::new_spinner).set_message(line);
            } else {
                note(&line);
                task.next_line += task.next_line.min(Duration::from_secs(60));
            }
        }
        thread::sleep(LOOK);
    }
}

/// Runs `work`, which counts finished `things` on a bar. A log gets a line now and then instead.
pub(crate) fn counting<T>(things: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left {msg}")
        .expect("the template is part of the program");
    let bar = ProgressBar::new(0).with_style(style).with_prefix(things);
    let watched = bar.clone();
    let describe = move || {
        format!("{} of {} {things} {}", watched.position(), watched.length().unwrap_or(0), watched.message())
    };
    let result = if bar.is_hidden() { Progress::new().during(describe, || work(&bar)) } else { work(&bar) };
    bar.finish_and_clear();
    result
}
