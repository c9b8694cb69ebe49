//! One solution, all of them, and races.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use queens::{Algorithm, Compare, Control, Heat, List, Outcome, Run, Solve};

use crate::board::Board;
use crate::error::bad_input;
use crate::iterator::Items;
use crate::stream::Stream;
use crate::watch::Watch;
use crate::with::With;

/// In an array of solutions: 2 GB.
const MAX_NUMBERS: usize = 1_000_000_000;

/// A larger empty board has more than that, even if its solutions are taken one to a class.
const MAX_EMPTY_SIZE: u64 = 17;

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
    pub queens: Option<u64>,
    pub seed: Option<u64>,
}

impl Search {
    pub fn algorithm(&self) -> PyResult<Option<Algorithm>> {
        self.algorithm.as_ref().map(Choice::algorithm).transpose()
    }
}

#[derive(IntoPyObject)]
pub struct Solved {
    status: &'static str,
    solution: Option<Board>,
    algorithm: &'static str,
    seed: Option<u64>,
    seconds: f64,
    counters: BTreeMap<&'static str, Option<u64>>,
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    board: &Board,
    search: Search,
    start: Option<&Board>,
    threads: Option<usize>,
    watch: Watch,
) -> PyResult<Solved> {
    let solve = Solve::new(&board.0)
        .with(search.algorithm()?, Solve::algorithm)
        .with(search.queens, Solve::queens)
        .with(search.seed, Solve::seed)
        .with(start.map(|start| &*start.0), Solve::start)
        .with(threads, Solve::threads);
    watch.run_or_stop(py, |control| {
        let began = Instant::now();
        let report = solve.control(control).run().map_err(bad_input)?;
        Ok(Solved {
            seconds: began.elapsed().as_secs_f64(),
            status: match report.outcome {
                Outcome::Solved(_) => "solved",
                Outcome::NoSolution => "none",
                Outcome::Stopped => "did-not-finish",
                _ => "gave-up",
            },
            solution: report.outcome.solution().map(|solution| Board::of(solution, &board.0)).transpose()?,
            algorithm: report.algorithm.name(),
            seed: report.seed,
            counters: report.counters.named().collect(),
        })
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
        let listed = list.run(|solution| match Board::of(solution, &board) {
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

/// How many solutions there are, and each row's column in each: 16-bit numbers, with -1 for an empty row.
#[pyfunction]
pub fn solution_array<'py>(
    py: Python<'py>,
    board: &Board,
    queens: Option<u64>,
    unique: bool,
    limit: Option<usize>,
    watch: Watch,
) -> PyResult<(usize, Bound<'py, PyByteArray>)> {
    let too_many = || bad_input("an array holds up to 10^9 numbers, and these solutions are more; give a limit");
    let board = &*board.0;
    let Ok(size) = i16::try_from(board.size()).map(|size| size as usize) else {
        return Err(bad_input(format_args!("an array takes a size up to {}; solutions takes any", i16::MAX)));
    };
    let (room, limit) = (MAX_NUMBERS / size.max(1), limit.unwrap_or(usize::MAX));
    let is_classic = board.is_empty() && queens.is_none_or(|queens| queens == board.size());
    if is_classic && limit > room && board.size() > MAX_EMPTY_SIZE - u64::from(!unique) {
        return Err(too_many());
    }
    let (count, columns) = watch.run(py, |control| {
        let (mut count, mut columns) = (0, Vec::<[u8; 2]>::new());
        let list = List::new(board).unique(unique).control(control).with(queens, List::queens);
        let listed = list.run(|solution| {
            let start = columns.len();
            columns.resize(start + size, (-1i16).to_ne_bytes());
            let row = &mut columns[start..];
            solution.queens().for_each(|queen| row[queen.row.0 as usize] = (queen.column.0 as i16).to_ne_bytes());
            count += 1;
            if count == limit || count > room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        listed.map_err(bad_input)?;
        if count > room { Err(too_many()) } else { Ok((count, columns)) }
    })?;
    let fill = |bytes: &mut [u8]| {
        bytes.copy_from_slice(columns.as_flattened());
        Ok(())
    };
    Ok((count, PyByteArray::new_with(py, 2 * columns.len(), fill)?))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Race {
    algorithms: Vec<Choice>,
    board: Option<Py<Board>>,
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
pub fn compare(py: Python<'_>, race: Race, watch: Watch) -> PyResult<Vec<Record>> {
    let compare = Compare::new(race.algorithms.iter().map(Choice::algorithm).collect::<PyResult<Vec<_>>>()?)
        .runs(race.runs)
        .all(race.all)
        .seed(race.seed)
        .time_limit(Duration::try_from_secs_f64(race.time_limit).unwrap_or(Duration::MAX))
        .with(race.board.as_ref().map(|board| std::slice::from_ref(&*board.get().0)), Compare::boards)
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
    watch.run(py, |control| {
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
