//! The visualiser's engine: one function, which answers all that its page can ask.
//!
//! It keeps nothing between requests, starts no thread and has no clock of its own, so it can stand
//! behind a server or in a browser. docs/visualiser.md lists the routes and their JSON.

mod about;
mod boards;
mod compare;
mod exchange;
mod figure;
pub(crate) mod limits;
#[cfg(feature = "web")]
pub(crate) mod link;
mod notation;
mod patch;
mod play;
mod replay;
mod solutions;
mod watch;

use serde::de::DeserializeOwned;

pub(crate) use exchange::MAX_BODY;
pub use exchange::{Answer, Caller, Refusal};

use crate::control::Control;
use crate::timer::Timer;

type Route = fn(&[u8], Timer<'_>, &dyn Caller) -> Result<Answer, Refusal>;

pub(crate) const ROUTES: [(&str, Route); 14] = [
    ("about", |_, _, _| Ok(about::about())),
    ("steps", |body, timer, _| watch::steps(parse(body)?, timer.control)),
    ("survey", |body, timer, _| watch::survey(parse(body)?, timer.control)),
    ("find", |body, timer, _| watch::find(parse(body)?, timer.control)),
    ("figure", |body, timer, _| figure::figure(parse(body)?, timer.control)),
    ("check", |body, timer, _| play::check(parse(body)?, timer)),
    ("hint", |body, timer, _| play::hint(parse(body)?, timer.control)),
    ("puzzle", |body, timer, _| play::puzzle(parse(body)?, timer.control)),
    ("remaining", |body, timer, _| play::remaining(parse(body)?, timer)),
    ("read", |body, _, _| notation::read(parse(body)?)),
    ("write", |body, _, _| notation::write(parse(body)?)),
    ("count", |body, timer, _| solutions::count(parse(body)?, timer.control)),
    ("solutions", |body, timer, _| solutions::solutions(parse(body)?, timer.control)),
    ("compare", |body, timer, caller| compare::compare(parse(body)?, timer, caller)),
];

/// Answers a request, which is a route's name and a body of JSON. `control` hears its progress, and can
/// stop it: it then gets as much of an answer as is known, or a refusal.
///
/// ```
/// let start = std::time::Instant::now();
/// let (control, clock) = (queens::Control::new(), || start.elapsed());
/// let answer = queens::page::answer("count", br#"{"board":{"n":8}}"#, control, &clock)?;
/// assert_eq!(answer.body.trim_ascii(), br#"{"solutions":"92"}"#);
/// # Ok::<(), queens::page::Refusal>(())
/// ```
///
/// # Errors
///
/// If the request is malformed, can't be met, or is stopped too soon.
pub fn answer(route: &str, body: &[u8], mut control: Control<'_>, caller: &dyn Caller) -> Result<Answer, Refusal> {
    let (_, route) = exchange::one_of("route", &ROUTES, |(name, _)| name, route)?;
    // A forecast would read the system's clock.
    control.forecast = None;
    route(body, Timer { control, now: &|| caller.now() }, caller)
}

/// As [`answer`], within the limits of the visualiser: 256 KiB for the body, and by the caller's clock 20 s of
/// work, or 10 minutes for a race.
///
/// ```
/// let start = std::time::Instant::now();
/// let (control, clock) = (queens::Control::new(), || start.elapsed());
/// let ask = |body: &[u8]| queens::page::answer_within_limits("about", body, control, &clock);
/// assert!(ask(b"{}").is_ok() && ask(&vec![b' '; 300_000]).is_err());
/// ```
///
/// # Errors
///
/// As [`answer`], and if the request is past those limits.
pub fn answer_within_limits(
    route: &str,
    body: &[u8],
    control: Control<'_>,
    caller: &dyn Caller,
) -> Result<Answer, Refusal> {
    limits::within(body, control, caller, |control, caller| answer(route, body, control, caller))
}

fn parse<Request: DeserializeOwned>(body: &[u8]) -> Result<Request, Refusal> {
    serde_json::from_slice(body).map_err(|error| {
        let what = if error.is_data() { "the request is wrong" } else { "the body is not JSON" };
        Refusal::Malformed(format!("{what}: {error}"))
    })
}
