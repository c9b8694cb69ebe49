//! Why a square is rejected, and how a trace ends.

use serde::Serialize;

use super::cell::Cell;

/// Why a square fails a safety test.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::trace::{Event, Rejection};
/// use queens::{Board, Trace};
///
/// let mut reasons = Vec::new();
/// Trace::new(&Board::new(4)).run(|step| {
///     if let Event::Reject { reason, .. } = step.event() {
///         reasons.push(reason);
///     }
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(reasons[..2], [Rejection::Column, Rejection::Diagonal]);
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rejection {
    /// A queen is on it.
    Taken,
    /// A queen is in its row.
    Row,
    /// A queen is in its column.
    Column,
    /// A queen is on one of its diagonals.
    Diagonal,
    /// It is blocked.
    Blocked,
    /// It is on an excluded diagonal.
    Excluded,
}

impl Rejection {
    pub(super) fn of_clash(square: Cell, by: Cell) -> Self {
        match (square.row == by.row, square.column == by.column) {
            (true, true) => Self::Taken,
            (true, false) => Self::Row,
            (false, true) => Self::Column,
            (false, false) => Self::Diagonal,
        }
    }
}

/// What a traced search came to.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::trace::{Ending, Event};
/// use queens::{Board, Trace};
///
/// let mut last = None;
/// Trace::new(&Board::new(3)).run(|step| {
///     last = Some(step.event());
///     ControlFlow::Continue(())
/// })?;
/// assert!(matches!(last, Some(Event::End { status: Ending::NoSolution, .. })));
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// It found a solution.
    Solved,
    /// It showed that there is none.
    #[serde(rename = "none")]
    NoSolution,
    /// It gave up, or was stopped.
    GaveUp,
}
