//! Why a text got no grade. A wrong answer is part of a grade, never an error.

use crate::board::BoardError;
use crate::engine::SearchError;
use crate::notation::ReadError;

/// A text that can't be graded.
///
/// ```
/// use queens::{GradeError, Grading};
///
/// let error = Grading::new().run("Segmentation fault".as_bytes()).unwrap_err();
/// assert!(matches!(error, GradeError::NoAnswer));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GradeError {
    /// None of its answers can be read, or the reader could not go on.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// An answer does not fit on the puzzle.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The puzzle is past a limit, or the work was stopped.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// It has no board, and no puzzle gives the size.
    #[error("no board found; where there should be none, --size gives the board's size")]
    NoAnswer,
    /// An answer may mean more than one thing.
    #[error("{reason}")]
    #[non_exhaustive]
    Unclear {
        /// What, and how to settle it.
        reason: String,
    },
}
