//! Judges a board as it stands. Nothing here searches.

use super::SearchError;
use super::goal::queens_in_all;
use crate::board::Board;

/// Judges a board that should have a queen in every row. [`Board::conflicts`] names its faults.
///
/// ```
/// use queens::Verdict;
///
/// // Q . . .
/// // . Q . .
/// // . . Q .
/// // . . . .
/// let report = queens::check(&"1 2 3 .".parse()?);
/// assert_eq!((report.verdict, report.attacking_pairs), (Verdict::Conflict, 3));
/// assert_eq!(queens::check(&"2 4 1 .".parse()?).verdict, Verdict::Partial);
/// # Ok::<(), queens::notation::ReadError>(())
/// ```
pub fn check(board: &Board) -> CheckReport {
    judge(board, board.size())
}

/// As [`check`], for a board that should have this many queens.
///
/// ```
/// let board = "2 4 1 .".parse()?;
/// assert_eq!(queens::check_for(&board, 3)?.verdict, queens::Verdict::Solved);
/// assert!(queens::check_for(&board, 2).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the board has more queens than that.
pub fn check_for(board: &Board, queens: u64) -> Result<CheckReport, SearchError> {
    Ok(judge(board, queens_in_all(board, Some(queens))?))
}

/// What a board is.
///
/// ```
/// let verdict = queens::check(&"2 4 1 3".parse()?).verdict;
/// assert_eq!((verdict, verdict.name()), (queens::Verdict::Solved, "solved"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It has all its queens, and they break no rule.
    Solved,
    /// It lacks queens, but those that it has break no rule. It may still have no completion.
    Partial,
    /// Two queens attack each other, or one is on a blocked square or an excluded diagonal.
    Conflict,
}

impl Verdict {
    /// `solved`, `partial` or `conflict`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Partial => "partial",
            Self::Conflict => "conflict",
        }
    }
}

/// A verdict, with its grounds.
///
/// ```
/// let report = queens::check(&"1 1 1 .".parse()?);
/// assert_eq!((report.verdict, report.attacking_pairs, report.misplaced), (queens::Verdict::Conflict, 3, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CheckReport {
    /// What the board is.
    pub verdict: Verdict,
    /// Every pair on a line, whether or not a queen stands between them.
    pub attacking_pairs: u64,
    /// The blocked squares and excluded diagonals under queens, counted once for each queen.
    pub misplaced: u64,
}

fn judge(board: &Board, queens: u64) -> CheckReport {
    let (attacking_pairs, misplaced) = (board.attacking_pairs(), board.misplaced().count() as u64);
    let verdict = match attacking_pairs + misplaced {
        0 if board.queen_count() == queens => Verdict::Solved,
        0 => Verdict::Partial,
        _ => Verdict::Conflict,
    };
    CheckReport { verdict, attacking_pairs, misplaced }
}
