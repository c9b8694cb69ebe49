//! A race, with a line for each run as it ends.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::exchange::{Answer, Caller, Refusal, check_range, unmet};
use crate::algorithms::Counters;
use crate::compare::{Compare, Run, RunStatus};
use crate::engine::{Algorithm, SearchError};
use crate::timer::Timer;

pub(super) const MAX_SIZE: u64 = 100_000;
pub(super) const MAX_SIZES: u64 = 64;

/// The complete methods' memory grows with the square or the cube of the size.
const MAX_SIZE_IF_COMPLETE: u64 = 256;

const MAX_RUN_SECONDS: f64 = 10.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RaceRequest {
    algorithms: Vec<String>,
    sizes: Vec<u64>,
    /// For each run.
    seconds: f64,
    #[serde(default)]
    all: bool,
    #[serde(default)]
    seed: u64,
}

pub(super) fn compare(request: RaceRequest, timer: Timer<'_>, caller: &dyn Caller) -> Result<Answer, Refusal> {
    let RaceRequest { algorithms, sizes, seconds, all, seed } = request;
    let classic = |name: &String| match name.parse::<Algorithm>().map_err(unmet)? {
        algorithm if algorithm.definition.is_classic => Ok(algorithm),
        other => Err(unmet(format!("{other} is not one of the classic algorithms"))),
    };
    check_range("the number of algorithms", algorithms.len() as u64, Algorithm::all().count() as u64)?;
    let algorithms = algorithms.iter().map(classic).collect::<Result<Vec<_>, _>>()?;
    check_range("the number of sizes", sizes.len() as u64, MAX_SIZES)?;
    sizes.iter().try_for_each(|&size| check_range("a size", size, MAX_SIZE))?;
    if !(seconds > 0.0 && seconds <= MAX_RUN_SECONDS) {
        return Err(unmet(format!("seconds must be over 0 and at most {MAX_RUN_SECONDS}, and not {seconds}")));
    }
    Compare::new(algorithms.clone()).all(all).check()?;

    caller.before_race();
    for (size, algorithm) in sizes.iter().flat_map(|&size| algorithms.iter().map(move |algorithm| (size, algorithm))) {
        if algorithm.is_complete() && size > MAX_SIZE_IF_COMPLETE {
            let reason = format!("the visualiser races {algorithm} up to size {MAX_SIZE_IF_COMPLETE}");
            let status = RunStatus::Refused(SearchError::TooLarge { reason });
            let run = Run { status, seed: None, solutions: None, counters: Counters::default(), seconds: 0.0 };
            caller.send(record(algorithm, size, &run).body);
            continue;
        }
        let race = Compare::new([algorithm.clone()]).sizes(size..=size).all(all).seed(seed);
        race.time_limit(Duration::from_secs_f64(seconds)).timer(timer, caller.tick()).run(|heat| {
            caller.send(record(algorithm, size, &heat.runs[0]).body);
            ControlFlow::Continue(())
        })?;
    }
    Ok(Answer::json(json!({ "runs": sizes.len() * algorithms.len() })))
}

/// The fields of `queens compare --json`, and the reason for a refusal.
fn record(algorithm: &Algorithm, size: u64, run: &Run) -> Answer {
    let mut record = json!({
        "algorithm": algorithm.name(),
        "n": size,
        "queens": size,
        "seed": run.seed,
        "status": run.status.name(),
        "solutions": run.solutions.map(|solutions| solutions.to_string()),
        "seconds": run.seconds,
    });
    for (name, count) in run.counters.named().filter_map(|(name, count)| Some((name, count?))) {
        record[name] = count.into();
    }
    if let RunStatus::Refused(error) = &run.status {
        record["reason"] = error.to_string().into();
    }
    Answer::json(record)
}
