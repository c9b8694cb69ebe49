//! Boards made to order, and the reasoning that solves them.

use pyo3::prelude::*;
use queens::{Deduction, Difficulty, Generate, Rules, SearchError};

use crate::board::{Board, Pair, pair};
use crate::error::{GaveUpError, bad_input, named};
use crate::watch::Watch;
use crate::with::With;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    size: u64,
    fixed: u64,
    blocked: u64,
    excluded: u64,
    solvable: bool,
    one_solution: bool,
    regions: bool,
    torus: bool,
    superqueens: bool,
    difficulty: Option<String>,
    seed: Option<u64>,
}

#[pyfunction]
pub fn generate(py: Python<'_>, order: Order, count: usize, watch: Watch) -> PyResult<Vec<Board>> {
    let difficulty =
        order.difficulty.as_deref().map(|name| named("difficulty", Difficulty::ALL, Difficulty::name, name));
    let generate = Generate::new(order.size)
        .fixed(order.fixed)
        .blocked(order.blocked)
        .excluded(order.excluded)
        .solvable(order.solvable)
        .one_solution(order.one_solution)
        .regions(order.regions)
        .rules(Rules::new(order.torus, order.superqueens))
        .with(difficulty.transpose()?, Generate::difficulty)
        .with(order.seed, Generate::seed);
    watch.run(py, |control| match generate.control(control).run_set(count) {
        Ok(set) => Ok(set.into_iter().map(|made| made.board.into()).collect()),
        Err(SearchError::Stopped) => {
            Err(GaveUpError::new_err("no such puzzle was found; try another seed or a smaller board"))
        }
        Err(error) => Err(bad_input(error)),
    })
}

#[derive(IntoPyObject)]
pub struct Reasoning {
    kind: &'static str,
    difficulty: &'static str,
    queen: Option<Pair>,
    ruled_out: Vec<Pair>,
    turns_on: Vec<Pair>,
    text: String,
    board: Board,
}

impl Reasoning {
    /// Takes the step on the board.
    fn of(step: &Deduction, board: &mut queens::Board) -> PyResult<Self> {
        let turns_on = step.turns_on(board).into_iter().map(pair).collect();
        step.apply(board).map_err(bad_input)?;
        Ok(Self {
            kind: step.kind(),
            difficulty: step.difficulty().name(),
            queen: step.queen().map(pair),
            ruled_out: step.ruled_out().iter().copied().map(pair).collect(),
            turns_on,
            text: step.describe(board.size()),
            board: board.clone().into(),
        })
    }
}

#[pyfunction]
pub fn hint(py: Python<'_>, board: &Board, watch: Watch) -> PyResult<Option<Reasoning>> {
    watch.run(py, |control| {
        let step = queens::hint(&board.0, control).map_err(bad_input)?;
        step.map(|step| Reasoning::of(&step, &mut (*board.0).clone())).transpose()
    })
}

#[derive(IntoPyObject)]
pub struct Explained {
    steps: Vec<Reasoning>,
    solution: Option<Board>,
    is_unique: bool,
    difficulty: Option<&'static str>,
    obstacle: Option<String>,
}

#[pyfunction]
pub fn explain(py: Python<'_>, board: &Board, watch: Watch) -> PyResult<Explained> {
    watch.run(py, |control| {
        let (told, mut position) = (queens::explain(&board.0, control).map_err(bad_input)?, (*board.0).clone());
        Ok(Explained {
            steps: told.steps.iter().map(|step| Reasoning::of(step, &mut position)).collect::<PyResult<_>>()?,
            solution: told.solution.map(|solution| Board::of(&solution, &board.0)).transpose()?,
            is_unique: told.is_unique,
            difficulty: told.difficulty.map(Difficulty::name),
            obstacle: told.obstacle,
        })
    })
}

#[pyfunction]
pub fn difficulty(py: Python<'_>, board: &Board) -> PyResult<Option<&'static str>> {
    Ok(py.detach(|| queens::difficulty(&board.0)).map_err(bad_input)?.map(Difficulty::name))
}
