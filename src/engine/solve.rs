//! One solution.

use super::SearchError;
use crate::algorithms::explicit;
use crate::board::{Board, Solution};

const MAX_FORMULA_SIZE: u64 = 10u64.pow(12);

/// One solution of an empty board, by formula; `None` if there is none.
///
/// ```
/// use queens::Board;
///
/// // . Q . .
/// // . . . Q
/// // Q . . .
/// // . . Q .
/// let solution = queens::solve(&Board::new(4))?.expect("4 queens fit");
/// let columns: Vec<u64> = solution.queens().map(|queen| queen.column.0).collect();
/// assert_eq!(columns, [1, 3, 0, 2]);
///
/// assert_eq!(queens::solve(&Board::new(3))?, None);
/// # Ok::<(), queens::SearchError>(())
/// ```
///
/// # Errors
///
/// If the size is over 10^12, or the board is not empty: [`List`](crate::List) completes those.
pub fn solve(board: &Board) -> Result<Option<Solution>, SearchError> {
    if !board.is_empty() {
        let reason = "solve takes only an empty board; `list --limit 1` completes one with fixed queens, \
                      blocked squares or excluded diagonals";
        return Err(SearchError::Unsupported { reason: reason.to_owned() });
    }
    if board.size() > MAX_FORMULA_SIZE {
        return Err(SearchError::TooLarge {
            reason: format!("solve takes a size up to 10^12, and this board's is {}", board.size()),
        });
    }
    Ok(explicit::solve(board.size()))
}
