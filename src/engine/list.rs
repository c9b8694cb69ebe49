//! Every solution, one at a time.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::goal::Goal;
use super::run::{Request, Visitor, check_complete};
use super::{Algorithm, SearchError, check_memory};
use crate::algorithms::{Counters, End};
use crate::board::{Board, Remainder, Solution, Square, Symmetry};
use crate::control::Control;
use crate::search::exact::{Exact, Work};
use crate::search::{self, MAX_OPEN_SQUARES, MAX_ROWS};

/// With more, plain forward checking loses to the exact solver's propagation.
const MAX_ROWS_IN_BATCHES: usize = 20;

/// The effort of about a second.
const LEAST_PATIENCE: u64 = 25_000_000;

/// From here on, that effort is not enough for the first solution of an empty board, so it is not spent.
const HOPELESS_SIZE: u64 = 38;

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
    /// The effort to spend on keeping the order, given what it took to find any solution.
    patience: fn(u64) -> u64,
}

/// How a listing went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListReport {
    /// The number of solutions that were visited.
    pub visited: u128,
    /// Whether those were all.
    pub end: ListEnd,
    /// Whether a [prompt](List::promptly) list gave up the lexicographic order.
    pub has_left_order: bool,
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
        Self { request: Request::new(board), algorithm: None, unique: false, patience: |_| u64::MAX }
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

    /// Gives up the order where keeping it would be slow, and lists the rest as they are found. Proving that no
    /// solution comes earlier takes over a second on some empty boards from size 34, and the first of size 62 is
    /// an open problem. Every solution still comes once, and in the same order on every machine.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::{Board, List};
    ///
    /// let report = List::new(&Board::new(40)).promptly(true).run(|_| ControlFlow::Break(()))?;
    /// assert!(report.visited == 1 && report.has_left_order);
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    pub fn promptly(self, promptly: bool) -> Self {
        let board = self.request.board;
        let patience: fn(u64) -> u64 = match promptly {
            false => |_| u64::MAX,
            true if board.is_empty() && board.size() >= HOPELESS_SIZE => |_| 0,
            true => |first| LEAST_PATIENCE.max(8 * first),
        };
        Self { patience, ..self }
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
        let (mut visited, mut has_left_order) = (0, false);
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
            None => (
                self.in_order(&mut offer, &symmetries, &mut has_left_order)?.break_value(),
                self.request.seed,
                Counters::default(),
            ),
        };
        let end = match end {
            None => {
                self.request.control.report(1.0);
                ListEnd::Exhausted
            }
            Some(End::Enough) => ListEnd::Enough,
            Some(End::Stopped | End::GaveUp) => ListEnd::Stopped,
        };
        Ok(ListReport { visited, end, has_left_order, seed, counters })
    }

    fn in_order(
        &self,
        visit: Visitor<'_>,
        symmetries: &[Symmetry],
        has_left_order: &mut bool,
    ) -> Result<ControlFlow<End>, SearchError> {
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
                Ok(self.by_exact_solver(&remainder, symmetries, has_left_order, offer))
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

    fn by_exact_solver(
        &self,
        remainder: &Remainder,
        symmetries: &[Symmetry],
        has_left_order: &mut bool,
        mut offer: impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<End> {
        let (exact, control, mut last) = (Exact::new(remainder), self.request.control, Vec::new());
        let flow = exact.list(self.patience, control, &mut Work::default(), |added| {
            added.clone_into(&mut last);
            offer(added)
        });
        if !matches!(flow, ControlFlow::Break(End::GaveUp)) {
            return flow;
        }
        *has_left_order = true;
        // The search might take very long to come to the first solution of a class, so any other stands in for it.
        let mut classes = BTreeSet::new();
        exact.list_as_found(control, |added| {
            let images =
                symmetries.iter().map(|&symmetry| sorted_image(added.iter().copied(), symmetry, remainder.size));
            let first = images.min().unwrap_or_else(|| added.to_vec());
            let is_new = first > last && (symmetries.len() < 2 || classes.insert(first.clone()));
            if is_new { offer(&first) } else { ControlFlow::Continue(()) }
        })
    }
}

fn sorted_image(queens: impl Iterator<Item = Square>, symmetry: Symmetry, size: u64) -> Vec<Square> {
    let mut image: Vec<Square> = queens.map(|queen| symmetry.image(queen, size)).collect();
    image.sort_unstable();
    image
}

pub(super) fn has_earlier_image(solution: &Solution, symmetry: Symmetry) -> bool {
    let image = solution.queens().map(|queen| symmetry.image(queen, solution.size()));
    // The first queens nearly always decide, which saves the sort.
    let by_first = image.min().cmp(&solution.queens().next());
    let order = by_first
        .then_with(|| sorted_image(solution.queens(), symmetry, solution.size()).into_iter().cmp(solution.queens()));
    order == Ordering::Less
}

#[test]
fn a_list_that_gives_up_its_order_still_has_each_solution_once() {
    let (board, mut left_after) = (Board::new(11), BTreeSet::new());
    let patiences: [fn(u64) -> u64; 4] = [|_| u64::MAX, |_| 0, |_| 4000, |_| 12_000];
    for symmetries in [Vec::new(), board.puzzle_symmetries()] {
        let [whole, others @ ..] = patiences.map(|patience| {
            let (list, mut found) = (List { patience, ..List::new(&board) }, Vec::new());
            let flow = list.by_exact_solver(&Remainder::of(&board), &symmetries, &mut false, |added| {
                let solution = Solution::listed(board.size(), added.to_vec());
                found.extend(symmetries.iter().all(|&it| !has_earlier_image(&solution, it)).then(|| added.to_vec()));
                ControlFlow::Continue(())
            });
            assert!(flow.is_continue());
            found
        });
        assert_eq!(whole.len(), if symmetries.is_empty() { 2680 } else { 341 });
        for mut found in others {
            left_after.extend(found.iter().zip(&whole).position(|(a, b)| a != b));
            found.sort();
            assert_eq!(found, whole);
        }
    }
    assert!(left_after.first() == Some(&0) && left_after.last() > Some(&1), "{left_after:?}");
}
