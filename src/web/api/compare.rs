//! A race, with a line for each run as it ends.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Job, Refusal, Reply};
use crate::algorithms::Counters;
use crate::compare::{Compare, Run, RunStatus};
use crate::control::Control;
use crate::engine::{Algorithm, SearchError};

pub(super) const MAX_SIZE: u64 = 100_000;
pub(super) const MAX_SIZES: u64 = 64;

/// The complete methods' memory grows with the square or the cube of the size.
const MAX_SIZE_IF_COMPLETE: u64 = 256;

const MAX_RUN_SECONDS: f64 = 10.0;
const MAX_RACE: Duration = Duration::from_secs(600);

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

pub(super) fn compare(RaceRequest { algorithms, sizes, seconds, all, seed }: RaceRequest, job: &Job) -> Answer {
    let classic = |name: &String| match name.parse::<Algorithm>().map_err(Refusal::because)? {
        algorithm if algorithm.definition.is_classic => Ok(algorithm),
        other => Err(Refusal::because(format!("{other} is not one of the classic algorithms"))),
    };
    Refusal::unless_within("the number of algorithms", algorithms.len() as u64, Algorithm::all().count() as u64)?;
    let algorithms = algorithms.iter().map(classic).collect::<Result<Vec<_>, _>>()?;
    Refusal::unless_within("the number of sizes", sizes.len() as u64, MAX_SIZES)?;
    sizes.iter().try_for_each(|&size| Refusal::unless_within("a size", size, MAX_SIZE))?;
    if !(seconds > 0.0 && seconds <= MAX_RUN_SECONDS) {
        return Err(Refusal::because(format!(
            "seconds must be over 0 and at most {MAX_RUN_SECONDS}, and not {seconds}"
        )));
    }
    Compare::new(algorithms.clone()).all(all).check()?;

    let _lane = job.take_lane().ok_or(SearchError::Stopped)?;
    let deadline = Instant::now() + MAX_RACE;
    let stop = || job.is_abandoned() || Instant::now() >= deadline;
    for (size, algorithm) in sizes.iter().flat_map(|&size| algorithms.iter().map(move |algorithm| (size, algorithm))) {
        if algorithm.is_complete() && size > MAX_SIZE_IF_COMPLETE {
            let reason = format!("the visualiser races {algorithm} up to size {MAX_SIZE_IF_COMPLETE}");
            let status = RunStatus::Refused(SearchError::TooLarge { reason });
            let run = Run { status, seed: None, solutions: None, counters: Counters::default(), seconds: 0.0 };
            job.send(&record(algorithm, size, &run));
            continue;
        }
        let race = Compare::new([algorithm.clone()]).sizes(size..=size).all(all).seed(seed);
        let race = race.time_limit(Duration::from_secs_f64(seconds)).control(Control::new().stop_when(&stop));
        race.run(|heat| {
            job.send(&record(algorithm, size, &heat.runs[0]));
            ControlFlow::Continue(())
        })
        .map_err(|_| Refusal::because(format!("a race is stopped after {} minutes", MAX_RACE.as_secs() / 60)))?;
    }
    Ok(Reply::json(&json!({ "runs": sizes.len() * algorithms.len() })))
}

/// The fields of `queens compare --json`, and the reason for a refusal.
fn record(algorithm: &Algorithm, size: u64, run: &Run) -> Value {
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
    record
}
