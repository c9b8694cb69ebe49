//! Every solution, one at a time.

mod classes;
mod exact;
mod mirror;
mod paused;
mod solutions;

use std::fmt::Debug;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::run::{Request, check_complete};
use super::{Algorithm, SearchError};
use crate::algorithms::{Counters, End};
use crate::board::{Board, Solution};
use crate::control::Control;
pub(super) use classes::has_earlier_image;
use classes::is_first_of_class;
pub use solutions::Solutions;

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
#[must_use = "nothing is listed until `run` or `solutions` is called"]
pub struct List<'a> {
    request: Request<'a>,
    algorithm: Option<Algorithm>,
    unique: bool,
    /// The effort to spend on keeping the order, given what it took to find any solution.
    patience: fn(u64) -> u64,
}

/// How a listing went.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::{Board, List, ListEnd};
///
/// let report = List::new(&Board::new(6)).run(|_| ControlFlow::Continue(()))?;
/// assert_eq!((report.visited, report.end, report.has_left_order), (4, ListEnd::Exhausted, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::{Board, List, ListEnd};
///
/// assert_eq!(List::new(&Board::new(8)).run(|_| ControlFlow::Break(()))?.end, ListEnd::Enough);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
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
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queens::{Board, Control, List};
    ///
    /// let board = Board::new(8);
    /// let list = List::new(&board).algorithm("wirth".parse()?).unique(true).seed(1).control(Control::new());
    /// let report = list.run(|_| ControlFlow::Continue(()))?;
    /// assert_eq!((report.visited, report.counters.tests), (12, Some(15_720)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        let Some(algorithm) = &self.algorithm else { return self.run_in_order(visit) };
        check_complete(algorithm)?;
        let symmetries = if self.unique { self.request.board.puzzle_symmetries() } else { Vec::new() };
        let mut visited = 0;
        let ran = self.request.run(algorithm, &mut |solution| {
            if !is_first_of_class(&solution, &symmetries) {
                return ControlFlow::Continue(());
            }
            visited += 1;
            visit(&solution)
        })?;
        let end = match ran.end {
            None => {
                self.request.control.report(1.0);
                ListEnd::Exhausted
            }
            Some(End::Enough) => ListEnd::Enough,
            Some(End::Stopped | End::GaveUp) => ListEnd::Stopped,
        };
        Ok(ListReport { visited, end, has_left_order: false, seed: ran.seed, counters: ran.counters })
    }

    fn run_in_order(&self, mut visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Result<ListReport, SearchError> {
        let (mut solutions, mut visited) = (self.solutions()?, 0);
        let flow = solutions.try_for_each(|found| {
            let Ok(solution) = found else { return ControlFlow::Break(ListEnd::Stopped) };
            visited += 1;
            visit(&solution).map_break(|()| ListEnd::Enough)
        });
        let (end, has_left_order) = (flow.break_value().unwrap_or(ListEnd::Exhausted), solutions.has_left_order());
        Ok(ListReport { visited, end, has_left_order, seed: self.request.seed, counters: Counters::default() })
    }

    /// The same solutions as an iterator, which searches only while it is asked for the next.
    ///
    /// ```
    /// use queens::{Board, List};
    ///
    /// let first = List::new(&Board::new(4)).queens(2).solutions()?.next().transpose()?;
    /// assert_eq!(first, Some("1 3 . .".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run); or if an algorithm is named, since one that recurses can't be paused.
    pub fn solutions(&self) -> Result<Solutions<'a>, SearchError> {
        if let Some(algorithm) = &self.algorithm {
            let reason = format!("{algorithm} can't be paused between solutions; List::run takes it");
            return Err(SearchError::Unsupported { reason });
        }
        let Request { board, queens, control, .. } = self.request;
        Solutions::new(board, queens, self.unique, self.patience, control)
    }
}

/// Every solution, in the order of a [`List`], each found as it is asked for. The iterator borrows nothing.
///
/// ```
/// use queens::{Board, Square};
///
/// assert_eq!(queens::solutions(&Board::new(8))?.count(), 92);
///
/// // The billions that follow it cost nothing.
/// let first = queens::solutions(&Board::new(20))?.next().expect("a solution");
/// assert_eq!(first.queens().nth(1), Some(Square::new(1, 2)));
/// # Ok::<(), queens::SearchError>(())
/// ```
///
/// # Errors
///
/// As [`List::run`].
pub fn solutions(board: &Board) -> Result<impl FusedIterator<Item = Solution> + Debug + Send + use<>, SearchError> {
    let solutions = Solutions::new(board, None, false, |_| u64::MAX, Control::new())?;
    Ok(solutions.map(|found| found.expect("nothing can stop it")))
}
