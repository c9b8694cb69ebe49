//! Every solution, one at a time.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::SearchError;
use super::goal::Goal;
use crate::board::{Board, Solution, Square, Symmetry};
use crate::complete::{self, End, MAX_OPEN_SQUARES, MAX_ROWS};
use crate::control::Control;

/// A request for a board's solutions, in lexicographic order of their columns. A row with no queen
/// sorts after every column.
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
    board: &'a Board,
    queens: Option<u64>,
    unique: bool,
    control: Control<'a>,
}

/// How a listing went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListReport {
    /// The number of solutions that were visited.
    pub visited: u128,
    /// Whether those were all.
    pub end: ListEnd,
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
        Self { board, queens: None, unique: false, control: Control::new() }
    }

    /// Asks for this many queens in all, the fixed ones included.
    pub fn queens(self, queens: u64) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Gives only the first solution of each class under the board's [symmetries](Board::symmetries).
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Reports progress to `control`, and stops when it says so.
    pub fn control(self, control: Control<'a>) -> Self {
        Self { control, ..self }
    }

    /// Calls `visit` with each solution, on this thread, until it breaks.
    ///
    /// # Errors
    ///
    /// If the board has over 1,024 unfilled rows or 16,384 open squares, or has more fixed queens
    /// than were asked for.
    pub fn run(&self, mut visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Result<ListReport, SearchError> {
        let size = self.board.size();
        let fixed: Vec<Square> = self.board.queens().collect();
        let symmetries = if self.unique { self.board.symmetries() } else { Vec::new() };
        let mut visited = 0;
        let mut offer = |added: &[Square]| {
            let mut queens = [added, &fixed].concat();
            if !fixed.is_empty() {
                queens.sort();
            }
            if symmetries.iter().skip(1).any(|&symmetry| has_earlier_image(&queens, size, symmetry)) {
                return ControlFlow::Continue(());
            }
            visited += 1;
            visit(&Solution::listed(size, queens))
        };

        let flow = match Goal::of(self.board, self.queens)? {
            Goal::Impossible => ControlFlow::Continue(()),
            Goal::Reached => offer(&[]).map_break(|()| End::VisitorLeft),
            Goal::Search { remainder, queens_to_place } => {
                complete::list(&remainder, queens_to_place, self.control, offer)
            }
            Goal::TooLarge => {
                let reason = format!(
                    "list takes up to {MAX_ROWS} unfilled rows and {MAX_OPEN_SQUARES} open squares (an empty board \
                     of size {}), and this board of size {size} has more",
                    MAX_OPEN_SQUARES.isqrt()
                );
                return Err(SearchError::TooLarge { reason });
            }
        };
        let end = match flow {
            ControlFlow::Continue(()) => {
                self.control.report(1.0);
                ListEnd::Exhausted
            }
            ControlFlow::Break(End::VisitorLeft) => ListEnd::Enough,
            ControlFlow::Break(End::Stopped) => ListEnd::Stopped,
        };
        Ok(ListReport { visited, end })
    }
}

fn has_earlier_image(queens: &[Square], size: u64, symmetry: Symmetry) -> bool {
    let image = queens.iter().map(|&queen| symmetry.image(queen, size));
    // The first queens nearly always decide, which saves the sort.
    let by_first = image.clone().min().as_ref().cmp(&queens.first());
    let order = by_first.then_with(|| {
        let mut image: Vec<Square> = image.collect();
        image.sort_unstable();
        image.as_slice().cmp(queens)
    });
    order == Ordering::Less
}
