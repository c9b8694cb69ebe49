//! Every solution, one at a time.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::goal::Goal;
use super::run::{Request, Visitor, check_complete};
use super::{Algorithm, SearchError, check_memory};
use crate::algorithms::{Counters, End};
use crate::board::{Board, Solution, Square, Symmetry};
use crate::control::Control;
use crate::search::exact::{Exact, Work};
use crate::search::{self, MAX_OPEN_SQUARES, MAX_ROWS};

/// With more, plain forward checking loses to the exact solver's propagation.
const MAX_ROWS_IN_BATCHES: usize = 20;

/// A request for a board's solutions, in lexicographic order of their columns. A row with no queen
/// sorts after every column. A named algorithm gives them in its own order.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::{Board, List, ListEnd};
///
/// let mut found = Vec::new();
/// let report = List::new(&Board::new(4)).run(|solution| {
///     found.push(solution.queens().map(|queen| queen.column.0).collect::<Vec<_>>());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(found, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// assert_eq!(report.end, ListEnd::Exhausted);
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is listed until `run` is called"]
pub struct List<'a> {
    request: Request<'a>,
    algorithm: Option<Algorithm>,
    unique: bool,
}

/// How a listing went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListReport {
    /// The number of solutions that were visited.
    pub visited: u128,
    /// Whether those were all.
    pub end: ListEnd,
    /// The seed that was given, or that a random algorithm drew.
    pub seed: Option<u64>,
    /// The work done by the algorithm, if one was named.
    pub counters: Counters,
}

/// Why a listing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListEnd {
    /// Every solution was visited.
    Exhausted,
    /// The visitor wanted no more.
    Enough,
    /// The [`Control`] stopped the search.
    Stopped,
}

impl<'a> List<'a> {
    /// The ways to complete `board` with a queen in every row.
    pub fn new(board: &'a Board) -> Self {
        Self { request: Request::new(board), algorithm: None, unique: false }
    }

    /// Asks for this many queens in all, the fixed ones included.
    pub fn queens(mut self, queens: u64) -> Self {
        self.request.queens = Some(queens);
        self
    }

    /// Gives only the lexicographically first solution of each class that
    /// [`Count::unique`](crate::Count::unique) counts.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Uses this algorithm, which must be [complete](Algorithm::is_complete).
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Fixes the order in which a random algorithm finds the solutions.
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = Some(seed);
        self
    }

    /// Reports progress to `control`, and stops when it says so. A named algorithm can't tell how
    /// far it has got, and reports 0 until it ends.
    pub fn control(mut self, control: Control<'a>) -> Self {
        self.request.control = control;
        self
    }

    /// Calls `visit` with each solution, on this thread, until it breaks.
    ///
    /// # Errors
    ///
    /// If the board has over 1,024 unfilled rows or 16,384 open squares, or has more fixed queens
    /// than were asked for. With a named algorithm, if that can't take the board instead.
    pub fn run(&self, mut visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Result<ListReport, SearchError> {
        let symmetries = if self.unique { self.request.board.puzzle_symmetries() } else { Vec::new() };
        let mut visited = 0;
        let mut offer = |solution: Solution| {
            if symmetries.iter().skip(1).any(|&symmetry| has_earlier_image(&solution, symmetry)) {
                return ControlFlow::Continue(());
            }
            visited += 1;
            visit(&solution)
        };
        let (end, seed, counters) = match &self.algorithm {
            Some(algorithm) => {
                check_complete(algorithm)?;
                let ran = self.request.run(algorithm, &mut offer)?;
                (ran.end, ran.seed, ran.counters)
            }
            None => (self.in_order(&mut offer)?.break_value(), self.request.seed, Counters::default()),
        };
        let end = match end {
            None => {
                self.request.control.report(1.0);
                ListEnd::Exhausted
            }
            Some(End::Enough) => ListEnd::Enough,
            Some(End::Stopped | End::GaveUp) => ListEnd::Stopped,
        };
        Ok(ListReport { visited, end, seed, counters })
    }

    fn in_order(&self, visit: Visitor<'_>) -> Result<ControlFlow<End>, SearchError> {
        let Request { board, queens, control, .. } = self.request;
        let (size, fixed): (_, Vec<Square>) = (board.size(), board.queens().collect());
        let mut offer = |added: &[Square]| {
            let mut queens = [added, &fixed].concat();
            if !fixed.is_empty() {
                queens.sort();
            }
            visit(Solution::listed(size, queens))
        };
        match Goal::of(board, queens)? {
            Goal::Impossible => Ok(ControlFlow::Continue(())),
            Goal::Reached => Ok(offer(&[]).map_break(|()| End::Enough)),
            Goal::Search { remainder, queens_to_place }
                if queens_to_place == remainder.rows.len() && queens_to_place > MAX_ROWS_IN_BATCHES =>
            {
                Ok(Exact::new(&remainder).list(control, &mut Work::default(), offer))
            }
            Goal::Search { remainder, queens_to_place } => {
                check_memory("list", search::table_bytes(&remainder))?;
                Ok(search::list(&remainder, queens_to_place, control, offer))
            }
            Goal::TooLarge => {
                let reason = format!(
                    "list takes up to {MAX_ROWS} unfilled rows and {MAX_OPEN_SQUARES} open squares (an empty board \
                     of size {}), and this board of size {size} has more",
                    MAX_OPEN_SQUARES.isqrt()
                );
                Err(SearchError::TooLarge { reason })
            }
        }
    }
}

pub(super) fn has_earlier_image(solution: &Solution, symmetry: Symmetry) -> bool {
    let image = solution.queens().map(|queen| symmetry.image(queen, solution.size()));
    // The first queens nearly always decide, which saves the sort.
    let by_first = image.clone().min().cmp(&solution.queens().next());
    let order = by_first.then_with(|| {
        let mut image: Vec<Square> = image.collect();
        image.sort_unstable();
        image.into_iter().cmp(solution.queens())
    });
    order == Ordering::Less
}
