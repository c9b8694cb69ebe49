//! Counts of other boards under one request's options, for the questions that take many counts.

use super::count::Prepared;
use super::goal::Goal;
use super::{Count, SearchError};
use crate::board::{Board, Square};
use crate::control::Control;
use crate::count::kernel::Kernel;

impl Count<'_> {
    /// All the solutions of a board that is this one with more on it.
    pub(super) fn solutions_of(&self, board: &Board, mut control: Control<'_>) -> Result<u128, SearchError> {
        // One count's time would be taken for that of the whole.
        control.forecast = None;
        if self.is_overfull(board) {
            return Ok(0);
        }
        Ok(Count { board, ..self.clone() }.unique(false).control(control).run()?.solutions)
    }

    /// Whether a board has more queens than were asked for.
    pub(super) fn is_overfull(&self, board: &Board) -> bool {
        board.queen_count() > self.queens.unwrap_or(board.size())
    }

    /// About how long [`Self::solutions_of`] would take on one thread. It refuses whatever [`Self::run`] would.
    pub(crate) fn seconds_for(&self, board: &Board) -> Result<f64, SearchError> {
        let count = Count { board, ..self.clone() }.unique(false);
        let Prepared { goal, .. } = count.prepare()?;
        match goal {
            Goal::Impossible | Goal::Reached => Ok(0.0),
            Goal::TooLarge => Err(count.too_many_rows()),
            Goal::Search { remainder, queens_to_place } => Ok(count.choose(&remainder, queens_to_place)?.seconds()),
        }
    }

    /// Refuses a request that can't be answered by counts of boards with queens on them, and else gives about how
    /// long the count of the whole would take. `what` names the answer.
    pub(super) fn check_for_parts(&self, what: &str) -> Result<f64, SearchError> {
        if self.kernel == Some(Kernel::Gpu) {
            let reason =
                format!("the gpu kernel counts only an empty board, and {what} needs others; the CPU's take any");
            return Err(SearchError::Unsupported { reason });
        }
        self.seconds_for(self.board).map_err(|error| match error {
            SearchError::TooLarge { reason } => {
                SearchError::TooLarge { reason: format!("{what} needs the solutions counted: {reason}") }
            }
            other => other,
        })
    }
}

pub(super) fn with_queen(board: &Board, square: Square) -> Board {
    let mut board = board.clone();
    board.place(square).expect("the square is on the board");
    board
}

pub(super) fn block(board: &mut Board, square: Square) {
    board.block(square).expect("the square is on the board");
}
