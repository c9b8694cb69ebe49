//! Tells which notation some text is in, and reads it.

use std::io::Read;
use std::str::FromStr;

use super::{ReadError, columns, grid, json, text};
use crate::board::Board;

/// A board that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Anything that the reader had to assume, in words for the user.
    pub notes: Vec<String>,
}

/// Reads one board as a grid, as columns or as JSON, from UTF-8 or UTF-16 with any line ends.
///
/// ```
/// let reading = queens::notation::read("Q..\r\n..#\r\n...\r\n".as_bytes())?;
/// assert_eq!(reading.board.size(), 3);
/// assert_eq!(reading.board.blocked().count(), 1);
/// # Ok::<(), queens::notation::ReadError>(())
/// ```
///
/// # Errors
///
/// If the input can't be read, is over 256 MiB, or is not exactly one board.
pub fn read(input: impl Read) -> Result<Reading, ReadError> {
    read_text(&text::decode(input)?)
}

impl FromStr for Board {
    type Err = ReadError;

    /// As [`notation::read`](read), less its notes.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read_text(text)?.board)
    }
}

fn read_text(text: &str) -> Result<Reading, ReadError> {
    let text = text::normalise(text);
    let (_, first) = text::filled_lines(&text).next().ok_or(ReadError::NoBoard)?;
    let board = if first.starts_with('{') {
        json::read(&text)?
    } else if columns::is_columns(&text) {
        columns::read(&text)?
    } else {
        return grid::read(&text);
    };
    Ok(Reading { board, notes: Vec::new() })
}
