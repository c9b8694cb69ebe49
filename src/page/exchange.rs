//! What passes between the engine and its caller.

use std::time::Duration;

use serde::Serialize;

use crate::engine::SearchError;

/// The most bytes that the page may send.
pub(crate) const MAX_BODY: usize = 256 << 10;

/// What the engine needs of its caller. A closure that gives the time will do.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// struct Stopwatch(Instant);
///
/// impl queens::page::Caller for Stopwatch {
///     fn now(&self) -> Duration {
///         self.0.elapsed()
///     }
/// }
///
/// assert!(queens::page::answer("about", b"{}", queens::Control::new(), &Stopwatch(Instant::now())).is_ok());
/// ```
pub trait Caller: Sync {
    /// The time since any fixed moment. Races are timed by it, and so are counts that may give up.
    fn now(&self) -> Duration;

    /// The least that [`Self::now`] moves by. A race repeats a run that is too short for it, and gives the mean.
    fn tick(&self) -> Duration {
        Duration::ZERO
    }

    /// A race is about to start. It may take minutes, and should have a core to itself.
    fn before_race(&self) {}

    /// Takes a line of JSON that comes before the answer: one for each run of a race.
    fn send(&self, _line: Vec<u8>) {}
}

impl<Clock: Fn() -> Duration + Sync> Caller for Clock {
    fn now(&self) -> Duration {
        self()
    }
}

/// A line of JSON, or the file that was asked for.
///
/// ```
/// let answer = queens::page::answer("about", b"{}", queens::Control::new(), &|| std::time::Duration::ZERO)?;
/// assert_eq!((answer.media_type, answer.body[0], answer.left_out), ("application/json", b'{', None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Such as `application/json` or `image/png`.
    pub media_type: &'static str,
    /// The answer itself.
    pub body: Vec<u8>,
    /// For a file, what its format can't hold of the board.
    pub left_out: Option<String>,
}

impl Answer {
    pub(crate) fn json(value: impl Serialize) -> Self {
        let mut body = serde_json::to_vec(&value).expect("every key is a string");
        body.push(b'\n');
        Self { media_type: "application/json", body, left_out: None }
    }
}

/// Why a request gets no answer.
///
/// ```
/// use queens::page::{Refusal, answer};
///
/// let refusal = answer("count", b"eight", queens::Control::new(), &|| std::time::Duration::ZERO);
/// assert!(matches!(refusal, Err(Refusal::Malformed(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The body is not what its route takes.
    #[error("{0}")]
    Malformed(String),
    /// The request can't be met.
    #[error("{0}")]
    Unmet(String),
    /// The control stopped it.
    #[error("{}", SearchError::Stopped)]
    Stopped,
}

impl From<SearchError> for Refusal {
    fn from(error: SearchError) -> Self {
        if error == SearchError::Stopped { Self::Stopped } else { unmet(error) }
    }
}

pub(super) fn unmet(cause: impl ToString) -> Refusal {
    Refusal::Unmet(cause.to_string())
}

pub(super) fn check_range(name: &str, value: u64, most: u64) -> Result<(), Refusal> {
    let refusal = || unmet(format!("{name} must be from 1 to {most}, and not {value}"));
    (1..=most).contains(&value).then_some(()).ok_or_else(refusal)
}

pub(super) fn one_of<T: Copy>(what: &str, all: &[T], name_of: fn(T) -> &'static str, name: &str) -> Result<T, Refusal> {
    all.iter().copied().find(|&item| name_of(item) == name).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name_of).collect();
        unmet(format!("no {what} is called {name:?}; there are {}", names.join(", ")))
    })
}
