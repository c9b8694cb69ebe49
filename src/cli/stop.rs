//! Ctrl-C and the time limit.
//!
//! Either one raises a flag that the searches watch, so that they end tidily. A command that can't
//! see the flag, as when it is blocked on a pipe, is ended from here a moment later.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Context;

use super::{Status, say};

const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Interrupt,
    TimeLimit(Duration),
}

/// The state of `--output`, which a forced exit must respect.
pub enum OutputFile {
    None,
    /// With any temporary name to be removed.
    Unfinished(Option<PathBuf>),
    /// It is in place, so the command has succeeded.
    Finished,
}

static REQUESTED: OnceLock<Stop> = OnceLock::new();
static IS_TIME_LIMIT_CANCELLED: AtomicBool = AtomicBool::new(false);
static OUTPUT_FILE: Mutex<OutputFile> = Mutex::new(OutputFile::None);

pub fn watch(time_limit: Option<Duration>) -> anyhow::Result<()> {
    ctrlc::set_handler(|| request(Stop::Interrupt)).context("can't watch for Ctrl-C")?;
    if let Some(limit) = time_limit {
        let timer = move || {
            thread::sleep(limit);
            if !IS_TIME_LIMIT_CANCELLED.load(Ordering::Relaxed) {
                request(Stop::TimeLimit(limit));
            }
        };
        thread::Builder::new().spawn(timer).context("can't start the timer")?;
    }
    Ok(())
}

/// For a command that keeps its own clock.
pub fn cancel_time_limit() {
    IS_TIME_LIMIT_CANCELLED.store(true, Ordering::Relaxed);
}

pub fn requested() -> Option<Stop> {
    REQUESTED.get().copied()
}

pub fn is_requested() -> bool {
    requested().is_some()
}

/// No forced exit happens while this is held.
pub fn output_file() -> MutexGuard<'static, OutputFile> {
    OUTPUT_FILE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn request(stop: Stop) {
    let stop = *REQUESTED.get_or_init(|| stop);
    thread::sleep(GRACE);
    let output_file = output_file();
    match &*output_file {
        OutputFile::Finished => return,
        OutputFile::Unfinished(path) => path.iter().for_each(|path| drop(std::fs::remove_file(path))),
        OutputFile::None => {}
    }
    super::terminal::restore();
    // On another thread, since standard error may be blocked too.
    let message = stop.message(output_file.caveat());
    let _ = thread::Builder::new().spawn(move || say(message));
    thread::sleep(GRACE / 8);
    std::process::exit(stop.status() as i32);
}

impl Stop {
    pub fn status(self) -> Status {
        match self {
            Self::Interrupt => Status::Interrupted,
            Self::TimeLimit(_) => Status::GaveUp,
        }
    }

    /// Tells the user, with `detail` after the cause.
    pub fn report(self, detail: &str) -> Status {
        // Not said under the lock: a forced exit needs it when standard error is blocked.
        let caveat = output_file().caveat();
        say(self.message(&format!("{detail}{caveat}")));
        self.status()
    }

    fn message(self, detail: &str) -> String {
        match self {
            Self::Interrupt => format!("interrupted{detail}"),
            Self::TimeLimit(limit) => {
                format!("gave up at the time limit of {}{detail}", humantime::format_duration(limit))
            }
        }
    }
}

impl OutputFile {
    /// The end of a message about a command that did not succeed.
    pub fn caveat(&self) -> &'static str {
        if matches!(self, Self::Unfinished(_)) { "; the output file was not written" } else { "" }
    }
}
