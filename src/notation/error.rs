//! What can go wrong in reading and writing boards.

use std::io;

use super::Format;

/// Input that is not one board.
///
/// ```
/// use queens::Board;
/// use queens::notation::ReadError;
///
/// assert!(matches!("Hello".parse::<Board>(), Err(ReadError::NoBoard)));
/// assert!(matches!("My board\n2 4 9 3".parse::<Board>(), Err(ReadError::Invalid { line: 2, .. })));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is blank, or only text.
    #[error("no board found")]
    NoBoard,
    /// The input is past a limit.
    #[error("{reason}")]
    #[non_exhaustive]
    TooLarge {
        /// Which limit.
        reason: String,
    },
    /// The input has a fault, or more than one board.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The line of the fault, from 1.
        line: u64,
        /// What is wrong there.
        reason: String,
    },
    /// The pattern for lines to ignore is not a regular expression.
    #[error("{pattern:?} is not a regular expression: {reason}")]
    #[non_exhaustive]
    Pattern {
        /// The pattern.
        pattern: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl ReadError {
    pub(super) fn at(line: u64, reason: impl ToString) -> Self {
        Self::Invalid { line, reason: reason.to_string() }
    }

    pub(super) fn too_large(line: u64, what: impl std::fmt::Display) -> Self {
        Self::TooLarge { reason: format!("line {line}: this has {what}") }
    }
}

/// A board that could not be written.
///
/// ```
/// use queens::notation::{Format, WriteError, Writer};
///
/// let written = Writer::new(Vec::new(), Format::Columns).write_board(&"Q..\n..#\n...".parse()?);
/// assert!(matches!(written, Err(WriteError::CannotHold { instead: Format::Json, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The format can't hold the board. None of it was written.
    #[error("the {format} format can't hold {what}; {instead} can")]
    #[non_exhaustive]
    CannotHold {
        /// The format asked for.
        format: Format,
        /// What it can't hold.
        what: String,
        /// A format that can.
        instead: Format,
    },
}
