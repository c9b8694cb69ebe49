//! What a request leaves to be searched for.

use std::collections::BTreeSet;

use super::SearchError;
use crate::board::{Board, Remainder};
use crate::search::{MAX_OPEN_SQUARES, MAX_ROWS};

pub(super) enum Goal {
    /// The fixed queens are in conflict, the rules bar this size, or more queens are wanted than there are open columns.
    Impossible,
    /// The fixed queens are the one solution.
    Reached,
    Search {
        remainder: Remainder,
        queens_to_place: usize,
    },
    /// Too many unfilled rows or open squares for any search.
    TooLarge,
}

impl Goal {
    pub fn of(board: &Board, queens: Option<u64>) -> Result<Self, SearchError> {
        let (fixed, queens) = (board.queen_count(), queens_in_all(board, queens)?);
        if is_impossible(board, queens) {
            return Ok(Self::Impossible);
        }
        if queens == fixed {
            return Ok(Self::Reached);
        }
        if board.size() - fixed > MAX_ROWS {
            return Ok(Self::TooLarge);
        }
        let remainder = Remainder::of(board);
        let queens_to_place = (queens - fixed) as usize;
        // The searches go by rows, and would take far too long to find that a column is closed.
        if remainder.open.iter().map(|square| square.column).collect::<BTreeSet<_>>().len() < queens_to_place {
            return Ok(Self::Impossible);
        }
        if remainder.open.len() > MAX_OPEN_SQUARES {
            return Ok(Self::TooLarge);
        }
        Ok(Self::Search { remainder, queens_to_place })
    }
}

/// The queens asked for, the fixed ones included: one a row unless given.
pub(super) fn queens_in_all(board: &Board, asked: Option<u64>) -> Result<u64, SearchError> {
    match (asked, board.queen_count()) {
        (Some(asked), fixed) if asked < fixed => Err(SearchError::TooFewQueens { asked, fixed }),
        _ => Ok(asked.unwrap_or(board.size())),
    }
}

pub(super) fn is_impossible(board: &Board, queens: u64) -> bool {
    let is_barred = queens == board.size() && board.rules().obstacle(queens).is_some();
    queens > board.size() || is_barred || board.conflicts().next().is_some()
}
