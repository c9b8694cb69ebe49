//! Counting by colour split.
//!
//! Backtracking visits every solution, and there are too many. But a diagonal is all one colour,
//! so dark and light queens can meet only in a row or a column. With R and C for the rows and
//! columns that the dark queens take,
//!
//! ```text
//!    solutions = sum over R, C of  Dark(R, C) * Light(the other rows, the other columns)
//! ```
//!
//! and each factor is a problem of half the size. R is split by parity into (Re, Ro), and C into
//! (Ce, Co). There are two ways to work out that sum: [`empty`] needs the regular
//! diagonals and the symmetry of an empty board, and [`constrained`] takes any. Read plain.rs first: it is the
//! same sum with nothing done for speed.
//!
//! A total is at most 32!, which is under 2^118.

use std::sync::Arc;

use crate::count::kernel::Kernel;
use crate::count::plan::{Plan, Subtotals};
use crate::count::sampling::{Mean, Sampling};
mod constrained;
pub(super) mod empty;
#[cfg(test)]
mod plain;

use crate::board::Remainder;
use crate::control::{Control, Stopped};
use crate::count::workers::Workers;
use constrained::ConstrainedBoard;
pub(crate) use constrained::{MAX_OF_ONE_PARITY, MAX_ROWS};
use empty::EmptyBoard;

/// About how much longer it takes with no vectors.
const PORTABLE_SLOWDOWN: f64 = 15.0;

/// A board, ready to be counted by colour split. Any kernel that is named must be available.
#[derive(Clone)]
pub(crate) struct ColourSplit(Way);

#[derive(Clone)]
enum Way {
    Empty(Arc<EmptyBoard>),
    Constrained(Arc<ConstrainedBoard>),
}

impl ColourSplit {
    /// `None` if the board is past [`MAX_ROWS`] or [`MAX_OF_ONE_PARITY`].
    pub fn new(remainder: &Remainder) -> Option<Self> {
        // Under other rules, a queen attacks squares of both colours.
        if !remainder.rules.is_plain() {
            return None;
        }
        Some(Self(if remainder.is_whole_board() && remainder.rows.len() <= MAX_ROWS {
            Way::Empty(Arc::new(EmptyBoard::new(remainder.rows.len())))
        } else {
            Way::Constrained(Arc::new(ConstrainedBoard::new(remainder)?))
        }))
    }

    #[cfg(feature = "gpu")]
    pub(super) fn into_empty(self) -> Option<Arc<EmptyBoard>> {
        if let Way::Empty(board) = self.0 { Some(board) } else { None }
    }

    /// A rough time on one thread, for choosing a method.
    pub fn estimated_seconds(&self, kernel: Kernel) -> f64 {
        let seconds = match &self.0 {
            Way::Empty(board) => board.estimated_seconds(),
            Way::Constrained(board) => board.estimated_seconds(),
        };
        if kernel == Kernel::Portable { seconds * PORTABLE_SLOWDOWN } else { seconds }
    }

    /// About the most that a thread holds, with its part of what the threads share.
    pub fn bytes_per_thread(&self) -> f64 {
        match &self.0 {
            Way::Empty(board) => board.bytes_per_thread(),
            Way::Constrained(board) => board.bytes_per_thread(),
        }
    }

    /// Counts the ways to put a queen in every unfilled row.
    pub fn count(&self, kernel: Kernel, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        match &self.0 {
            Way::Empty(board) => board.count(kernel, workers, control),
            Way::Constrained(board) => board.count(kernel, workers, control),
        }
    }

    pub fn plan(&self) -> Plan {
        match &self.0 {
            Way::Empty(board) => board.units().plan(),
            Way::Constrained(board) => board.units().plan(),
        }
    }

    /// It works on the calling thread.
    pub fn block_counter<'a>(&'a self, kernel: Kernel, control: Control<'a>) -> Box<Subtotals<'a>> {
        match &self.0 {
            Way::Empty(board) => Box::new(board.block_counter(kernel, control)),
            Way::Constrained(board) => board.block_counter(kernel, control),
        }
    }

    /// The seconds that the count would take on one thread, from samples of it.
    pub fn time(&self, kernel: Kernel, sampling: Sampling<'_>) -> Result<Mean, Stopped> {
        match &self.0 {
            Way::Empty(board) => board.time(kernel, sampling),
            Way::Constrained(board) => board.time(kernel, sampling),
        }
    }
}
