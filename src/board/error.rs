//! What can go wrong in building a board.

/// A square, a diagonal or regions that a board can't take.
///
/// ```
/// use queens::{Board, BoardError, Square};
///
/// let error = Board::new(8).place(Square::new(8, 0)).unwrap_err();
/// assert!(matches!(error, BoardError::OffBoard { size: 8, .. }));
/// assert_eq!(error.to_string(), "row 9, column 1 is off the 8 x 8 board");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A square or a diagonal lies outside the board.
    #[error("{name} is off the {size} x {size} board")]
    #[non_exhaustive]
    OffBoard {
        /// The square or diagonal, as people name it.
        name: String,
        /// The board's size.
        size: u64,
    },
    /// Text that should name a square does not.
    #[error("{text:?} is not a square: write it as in chess (d5) or as row:column (4:4)")]
    #[non_exhaustive]
    NotASquare {
        /// The text.
        text: String,
    },
    /// A grid does not divide the board into regions.
    #[error("{reason}")]
    #[non_exhaustive]
    NotRegions {
        /// What is wrong with it.
        reason: String,
    },
}
