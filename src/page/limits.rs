//! The size and the time that a request is allowed, which are the same behind a server and in a browser.

use std::sync::OnceLock;
use std::time::Duration;

use super::exchange::{Answer, Caller, MAX_BODY, Refusal, unmet};
use crate::control::Control;

const MAX_TIME: Duration = Duration::from_secs(20);
const MAX_RACE: Duration = Duration::from_secs(600);

pub(crate) fn body_too_large() -> String {
    format!("the body is over {} KiB", MAX_BODY >> 10)
}

/// Stands in for the caller, to learn when a race starts.
struct Deadline<'a> {
    caller: &'a dyn Caller,
    usual: Duration,
    race: OnceLock<Duration>,
}

impl Caller for Deadline<'_> {
    fn now(&self) -> Duration {
        self.caller.now()
    }

    fn tick(&self) -> Duration {
        self.caller.tick()
    }

    fn before_race(&self) {
        self.caller.before_race();
        self.race.get_or_init(|| self.now().saturating_add(MAX_RACE));
    }

    fn send(&self, line: Vec<u8>) {
        self.caller.send(line);
    }
}

pub(super) fn within(
    body: &[u8],
    control: Control<'_>,
    caller: &dyn Caller,
    answer: impl FnOnce(Control<'_>, &dyn Caller) -> Result<Answer, Refusal>,
) -> Result<Answer, Refusal> {
    if body.len() > MAX_BODY {
        return Err(Refusal::Malformed(body_too_large()));
    }
    let deadline = Deadline { caller, usual: caller.now().saturating_add(MAX_TIME), race: OnceLock::new() };
    let is_late = || caller.now() >= *deadline.race.get().unwrap_or(&deadline.usual);
    match answer(control.stop_when(&|| control.check().is_err() || is_late()), &deadline) {
        Err(Refusal::Stopped) if is_late() => Err(unmet(match deadline.race.get() {
            Some(_) => format!("a race is stopped after {} minutes", MAX_RACE.as_secs() / 60),
            None => format!(
                "that takes longer than the {} s that the visualiser allows; the command line has no such limit",
                MAX_TIME.as_secs()
            ),
        })),
        other => other,
    }
}
