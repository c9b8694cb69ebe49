//! What a caller may tell the reader, in place of what it would detect.

use std::io::Read;
use std::str::FromStr;

use super::{Reading, Readings};
use crate::board::Board;
use crate::notation::{Format, ReadError};

/// Reads one board in any notation, from UTF-8 or UTF-16 with any line ends. [`ReadOptions`] can
/// read several, and overrides what is detected.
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
/// If the input can't be read, is past a limit, or is not exactly one board.
pub fn read(input: impl Read) -> Result<Reading, ReadError> {
    ReadOptions::new().read(input)
}

impl FromStr for Board {
    type Err = ReadError;

    /// As [`notation::read`](read), less its notes.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes())?.board)
    }
}

/// The number of the first row and the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// As most programs count.
    Zero,
    /// As people count.
    One,
}

/// Which comes first in a list or a pair of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum By {
    /// A list is each row's column, and a pair is a row and a column.
    Row,
    /// A list is each column's row, and a pair is a column and a row.
    Column,
}

/// How to read boards. Whatever is not set is detected.
///
/// ```
/// use queens::notation::{Base, ReadOptions};
///
/// let output = "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\nDone in 0.1 s\n";
/// let mut readings = ReadOptions::new().base(Base::Zero).read_all(output.as_bytes());
/// assert_eq!(readings.next().expect("a board")?.board, "2 4 1 3".parse()?);
/// assert_eq!(readings.next().expect("another")?.line, 2);
/// assert!(readings.next().is_none());
/// # Ok::<(), queens::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is read until `read` or `read_all` is called"]
pub struct ReadOptions {
    pub(in crate::notation) format: Option<Format>,
    pub(in crate::notation) size: Option<u64>,
    pub(in crate::notation) base: Option<Base>,
    pub(in crate::notation) by: Option<By>,
    pub(in crate::notation) diagonals: Option<u64>,
    pub(in crate::notation) queen_mark: Option<char>,
}

impl ReadOptions {
    /// Detects everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only boards in this notation, and settles any doubt in its favour.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The board's size. A shorter list fills the first rows; any other mismatch is an error.
    pub fn size(self, size: u64) -> Self {
        Self { size: Some(size), ..self }
    }

    /// How lists and pairs of numbers count. With [`Base::One`], a 0 in a list is an empty row.
    pub fn base(self, base: Base) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Which comes first in lists and pairs of numbers: the row, unless this says otherwise.
    pub fn by(self, by: By) -> Self {
        Self { by: Some(by), ..self }
    }

    /// Keeps only this many of a board's excluded diagonals: the first, as they are written.
    pub fn diagonals(self, diagonals: u64) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// The mark that stands for a queen in a grid.
    pub fn queen_mark(self, mark: char) -> Self {
        Self { queen_mark: Some(mark), ..self }
    }

    /// Reads one board.
    ///
    /// # Errors
    ///
    /// If the input can't be read, is past a limit, or is not exactly one board.
    pub fn read(&self, input: impl Read) -> Result<Reading, ReadError> {
        let mut readings = self.read_all(input);
        let first = readings.next().ok_or(ReadError::NoBoard)??;
        match readings.next().transpose()? {
            Some(second) => Err(ReadError::at(second.line, "a second board starts here, and just one is wanted")),
            None => Ok(first),
        }
    }

    /// Reads each board as it is asked for, so an input may be of any length. One that has no board
    /// gives no item.
    pub fn read_all<'a>(&self, input: impl Read + 'a) -> Readings<'a> {
        Readings::new(self.clone(), input)
    }
}
