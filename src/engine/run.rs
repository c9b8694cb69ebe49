//! Runs one algorithm on one board. Solving, listing, tracing and comparing all come through here.

use std::ops::ControlFlow::{self, Break, Continue};

use super::goal::{is_impossible, queens_in_all};
use super::{Algorithm, SearchError, memory, start};
use crate::algorithms::{Counters, End, Ending, Kind, Limit, Problem, Step, Telling, Watcher, explicit};
use crate::board::{Board, Solution};
use crate::control::Control;
use crate::count::sampling::fresh_seed;
use crate::search::MAX_OPEN_SQUARES;

/// On the two boards that have no solution, a method that can't prove so gives up after this many.
const HOPELESS_ATTEMPTS: u64 = 100;

/// A trace keeps its own copy of the board, and some steps list every queen.
const MAX_TRACED_SIZE: u64 = 1_000_000;

/// The largest board whose successors a trace will list.
pub(crate) const MAX_SUCCESSORS_SIZE: u64 = 64;

/// What every request for a search holds.
#[derive(Clone, Debug)]
pub(crate) struct Request<'a> {
    pub board: &'a Board,
    pub queens: Option<u64>,
    pub seed: Option<u64>,
    /// For a local search.
    pub start: Option<&'a Board>,
    pub control: Control<'a>,
    /// If just one solution is wanted, the threads that may look for it.
    pub threads_for_one: Option<usize>,
}

pub(crate) struct Ran {
    /// `None` if the search tried everything.
    pub end: Option<End>,
    pub solutions: u64,
    pub seed: Option<u64>,
    pub counters: Counters,
}

pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Solution) -> ControlFlow<()>;

impl<'a> Request<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, queens: None, seed: None, start: None, control: Control::new(), threads_for_one: None }
    }

    pub fn run(&self, algorithm: &Algorithm, visit: Visitor<'_>) -> Result<Ran, SearchError> {
        let mut nobody = |_: &Step| Continue(());
        self.run_with(
            algorithm,
            Watcher::new(self.board, self.control, visit, &mut nobody),
            algorithm.definition.search.silent,
        )
    }

    pub fn trace(
        &self,
        algorithm: &Algorithm,
        telling: Telling,
        visit: Visitor<'_>,
        listen: &mut dyn FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Ran, SearchError> {
        if !algorithm.definition.is_classic {
            let reason =
                format!("{algorithm} has no steps to trace; forward-checking and swap are the nearest that do");
            return Err(SearchError::Unsupported { reason });
        }
        if self.board.size() > MAX_TRACED_SIZE {
            let reason =
                format!("trace takes a size up to {MAX_TRACED_SIZE}, and this board's is {}", self.board.size());
            return Err(SearchError::TooLarge { reason });
        }
        if telling.successors && self.board.size() > MAX_SUCCESSORS_SIZE {
            let size = self.board.size();
            let reason = format!("successors are listed up to size {MAX_SUCCESSORS_SIZE}, and this board's is {size}");
            return Err(SearchError::TooLarge { reason });
        }
        let mut watcher = Watcher::new(self.board, self.control, visit, listen);
        watcher.telling = telling;
        self.run_with(algorithm, watcher, algorithm.definition.search.traced)
    }

    fn run_with<const TRACED: bool>(
        &self,
        algorithm: &Algorithm,
        mut watcher: Watcher<'_, TRACED>,
        search: fn(&Problem<'_>, &mut Watcher<'_, TRACED>) -> ControlFlow<End>,
    ) -> Result<Ran, SearchError> {
        let (board, definition) = (self.board, algorithm.definition);
        let queens = queens_in_all(board, self.queens)?;
        check_support(algorithm, board, queens)?;
        let seed = self.seed.or_else(|| (definition.is_random && definition.is_classic).then(fresh_seed));
        let is_impossible = is_impossible(board, queens);
        let start = self.start.map(|start| start::rows(start, board.size(), algorithm)).transpose()?;
        let problem = Problem::new(
            board,
            queens.saturating_sub(board.queen_count()),
            &algorithm.settings,
            seed,
            start.as_deref(),
            self.threads_for_one,
        );
        if !is_impossible && queens > board.queen_count() {
            check_limit(algorithm, board, queens)?;
            let shared = if definition.is_classic { problem.bytes() } else { 0.0 };
            memory::check(definition.name, shared + (definition.bytes)(&problem))?;
        }
        if !algorithm.can_prove_none() && matches!((board.size(), queens), (2, 2) | (3, 3)) {
            watcher.max_attempts = HOPELESS_ATTEMPTS;
        }

        let flow = match watcher.start(
            definition.name,
            definition.pseudocode,
            queens,
            seed.filter(|_| definition.is_random),
        ) {
            Break(end) => Break(end),
            Continue(()) if is_impossible => Continue(()),
            Continue(()) if queens == board.queen_count() => watcher.already_solved(),
            Continue(()) => search(&problem, &mut watcher),
        };
        let ran = Ran {
            end: flow.break_value(),
            solutions: watcher.solutions,
            seed,
            counters: watcher.counters(definition.counters),
        };
        watcher.finish(match ran.end {
            Some(End::Stopped | End::GaveUp) => Ending::GaveUp,
            None if ran.solutions == 0 => Ending::NoSolution,
            None | Some(End::Enough) => Ending::Solved,
        });
        Ok(ran)
    }
}

/// An error unless the algorithm finds every solution.
pub(crate) fn check_complete(algorithm: &Algorithm) -> Result<(), SearchError> {
    if algorithm.is_complete() {
        return Ok(());
    }
    let reason =
        format!("{algorithm}{} finds one solution at most, not all of them; wirth finds them all", as_set(algorithm));
    Err(SearchError::Unsupported { reason })
}

fn as_set(algorithm: &Algorithm) -> &'static str {
    if matches!(algorithm.definition.kind, Kind::CompleteByDefault(_)) { ", with this option," } else { "" }
}

fn check_support(algorithm: &Algorithm, board: &Board, queens: u64) -> Result<(), SearchError> {
    let lack = if !board.rules().is_plain() && !(algorithm.definition.honours)(board.rules()) {
        format!(" can't honour the rules of {}; solve and list take them if no algorithm is named", board.rules())
    } else if !board.is_empty() && !algorithm.is_complete() && algorithm.definition.is_classic {
        format!(
            "{} takes only an empty board; forward-checking takes fixed queens, blocked squares and excluded diagonals",
            as_set(algorithm)
        )
    } else if queens < board.size() && !algorithm.definition.takes_fewer_queens {
        " puts a queen in every row; forward-checking and tail-first can place fewer".to_owned()
    } else {
        return Ok(());
    };
    Err(SearchError::Unsupported { reason: format!("{algorithm}{lack}") })
}

fn check_limit(algorithm: &Algorithm, board: &Board, queens: u64) -> Result<(), SearchError> {
    const MAX_WIDTH: u64 = Limit::MAX_SEARCHED_SIZE;
    let (size, unfilled) = (board.size(), board.size() - board.queen_count());
    let excess = match algorithm.definition.limit {
        Limit::Size(most) if size > most => {
            let most = if most == explicit::MAX_SIZE { format!("10^{}", most.ilog10()) } else { most.to_string() };
            format!("a size up to {most}, and this board's is {size}")
        }
        Limit::UnfilledRows(most) if unfilled > most || size > MAX_WIDTH => {
            format!("up to {most} unfilled rows, and this board has {unfilled}")
        }
        _ if queens < size && !algorithm.definition.is_classic && unfilled.pow(2) > MAX_OPEN_SQUARES as u64 => {
            format!(
                "up to {} unfilled rows if some are to stay empty, and this board has {unfilled}",
                MAX_OPEN_SQUARES.isqrt()
            )
        }
        _ => return Ok(()),
    };
    let instead = match (board.is_empty(), size) {
        _ if queens < size || !board.rules().is_plain() => "",
        (true, ..=MAX_WIDTH) => "; swap and explicit take larger boards",
        (true, ..=explicit::MAX_SIZE) => "; explicit takes larger boards",
        (false, ..=MAX_WIDTH) => "; auto takes larger boards",
        _ => "",
    };
    Err(SearchError::TooLarge { reason: format!("{algorithm} takes {excess}{instead}") })
}
