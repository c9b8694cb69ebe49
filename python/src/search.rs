//! One solution, all of them, an algorithm's steps, and races.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use queens::{Algorithm, Compare, Control, Heat, List, Outcome, Run, Solve, Trace};

use crate::board::Board;
use crate::error::{GaveUpError, bad_input};
use crate::iterator::Items;
use crate::stream::Stream;
use crate::watch::Watch;
use crate::with::With;

/// An algorithm's name or number, and its options as they are written on the command line.
#[derive(FromPyObject)]
pub struct Choice(String, Vec<(String, String)>);

impl Choice {
    fn algorithm(&self) -> PyResult<Algorithm> {
        let Self(name, options) = self;
        let set = |algorithm: Algorithm, (name, value): &(String, String)| algorithm.with_option(name, value);
        name.parse().and_then(|algorithm| options.iter().try_fold(algorithm, set)).map_err(bad_input)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Search {
    algorithm: Option<Choice>,
    queens: Option<u64>,
    seed: Option<u64>,
}

impl Search {
    fn algorithm(&self) -> PyResult<Option<Algorithm>> {
        self.algorithm.as_ref().map(Choice::algorithm).transpose()
    }
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    board: &Board,
    search: Search,
    threads: Option<usize>,
    watch: Watch,
) -> PyResult<Option<Board>> {
    let solve = Solve::new(&board.0)
        .with(search.algorithm()?, Solve::algorithm)
        .with(search.queens, Solve::queens)
        .with(search.seed, Solve::seed)
        .with(threads, Solve::threads);
    watch.run(py, |control| {
        let report = solve.control(control).run().map_err(bad_input)?;
        match report.outcome {
            Outcome::Solved(solution) => Board::of(&solution).map(Some),
            Outcome::NoSolution => Ok(None),
            _ => Err(GaveUpError::new_err(format!("{} gave up; there may still be a solution", report.algorithm))),
        }
    })
}

#[pyfunction]
pub fn solutions(board: &Board, search: Search, unique: bool, convert: Py<PyAny>) -> PyResult<Items> {
    let (board, algorithm) = (Arc::clone(&board.0), search.algorithm()?);
    let stream = Stream::start(board.size(), move |outlet| {
        let (stop, mut failure) = (|| outlet.must_stop(), Ok(()));
        let list = List::new(&board)
            .unique(unique)
            .control(Control::new().stop_when(&stop))
            .with(algorithm, List::algorithm)
            .with(search.queens, List::queens)
            .with(search.seed, List::seed);
        let listed = list.run(|solution| match Board::of(solution) {
            Ok(board) => outlet.give(board),
            Err(error) => {
                failure = Err(error);
                ControlFlow::Break(())
            }
        });
        listed.map_err(bad_input).and(failure)
    });
    Ok(Items::new(stream?, convert))
}

/// Each as JSON, and as a sentence.
#[pyfunction]
pub fn steps(board: &Board, search: Search, all: bool, convert: Py<PyAny>) -> PyResult<Items> {
    let (board, algorithm) = (Arc::clone(&board.0), search.algorithm()?);
    let stream = Stream::start(board.size(), move |outlet| {
        let stop = || outlet.must_stop();
        let trace = Trace::new(&board)
            .all(all)
            .control(Control::new().stop_when(&stop))
            .with(algorithm, Trace::algorithm)
            .with(search.queens, Trace::queens)
            .with(search.seed, Trace::seed);
        let json = |step: &_| serde_json::to_string(step).expect("a step is plain data");
        trace.run(|step| outlet.give((json(step), step.to_string()))).map(drop).map_err(bad_input)
    });
    Ok(Items::new(stream?, convert))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Race {
    algorithms: Vec<Choice>,
    size: Option<u64>,
    queens: Option<u64>,
    runs: u32,
    all: bool,
    time_limit: f64,
    seed: u64,
}

#[derive(IntoPyObject)]
pub struct Record {
    algorithm: &'static str,
    n: u64,
    queens: u64,
    seed: Option<u64>,
    status: &'static str,
    solutions: Option<u128>,
    seconds: f64,
    counters: BTreeMap<&'static str, Option<u64>>,
}

#[pyfunction]
pub fn compare(py: Python<'_>, race: Race) -> PyResult<Vec<Record>> {
    let compare = Compare::new(race.algorithms.iter().map(Choice::algorithm).collect::<PyResult<Vec<_>>>()?)
        .runs(race.runs)
        .all(race.all)
        .seed(race.seed)
        .time_limit(Duration::try_from_secs_f64(race.time_limit).unwrap_or(Duration::MAX))
        .with(race.size.map(|size| size..=size), Compare::sizes)
        .with(race.queens.map(|queens| queens..=queens), Compare::queens);
    let record = |heat: &Heat, run: &Run| Record {
        algorithm: heat.algorithm.name(),
        n: heat.size,
        queens: heat.queens,
        seed: run.seed,
        status: run.status.name(),
        solutions: run.solutions,
        seconds: run.seconds,
        counters: run.counters.named().collect(),
    };
    Watch::default().run(py, |control| {
        let mut records = Vec::new();
        let raced = compare.control(control).run(|heat| {
            records.extend(heat.runs.iter().map(|run| record(heat, run)));
            ControlFlow::Continue(())
        });
        raced.map(|()| records).map_err(bad_input)
    })
}

#[derive(IntoPyObject)]
pub struct Description {
    name: &'static str,
    number: Option<u8>,
    summary: &'static str,
    is_complete: bool,
    is_random: bool,
    pseudocode: Vec<&'static str>,
    options: BTreeMap<&'static str, String>,
}

/// Of one algorithm, or of every classic one.
#[pyfunction]
pub fn algorithms(name: Option<&str>) -> PyResult<Vec<Description>> {
    let describe = |algorithm: Algorithm| Description {
        name: algorithm.name(),
        number: algorithm.number(),
        summary: algorithm.summary(),
        is_complete: algorithm.is_complete(),
        is_random: algorithm.is_random(),
        pseudocode: algorithm.pseudocode().to_vec(),
        options: algorithm.options().iter().map(|option| (option.name(), option.help())).collect(),
    };
    match name {
        Some(name) => Ok(vec![describe(name.parse().map_err(bad_input)?)]),
        None => Ok(Algorithm::all().map(describe).collect()),
    }
}
