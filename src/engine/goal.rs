//! What a request leaves to be searched for.

use super::SearchError;
use crate::board::{Board, Remainder};
use crate::complete::{MAX_OPEN_SQUARES, MAX_ROWS};

pub(super) enum Goal {
    /// The fixed queens are in conflict, or more queens are wanted than there are rows.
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
    /// `queens` includes the fixed ones, and is one a row unless given.
    pub fn of(board: &Board, queens: Option<u64>) -> Result<Self, SearchError> {
        let fixed = board.queen_count();
        if let Some(asked) = queens.filter(|&asked| asked < fixed) {
            return Err(SearchError::TooFewQueens { asked, fixed });
        }
        let queens = queens.unwrap_or(board.size());
        if queens > board.size() || board.conflicts().next().is_some() {
            return Ok(Self::Impossible);
        }
        if queens == fixed {
            return Ok(Self::Reached);
        }
        if board.size() - fixed > MAX_ROWS {
            return Ok(Self::TooLarge);
        }
        let remainder = Remainder::of(board);
        if remainder.open.len() > MAX_OPEN_SQUARES {
            return Ok(Self::TooLarge);
        }
        Ok(Self::Search { remainder, queens_to_place: (queens - fixed) as usize })
    }
}
