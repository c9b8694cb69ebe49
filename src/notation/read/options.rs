//! What a caller may tell the reader, in place of what it would detect.

use regex_lite::{Regex, RegexBuilder};

use crate::board::Rules;
use crate::notation::{Format, ReadError};

/// Of a compiled pattern. Matching takes this times the input's length, at worst.
const PATTERN_BYTES: usize = 1 << 15;

/// The number of the first row and the first column.
///
/// ```
/// use queens::notation::{Base, ReadOptions};
///
/// let read = |base| ReadOptions::new().base(base).read("1 3 . .".as_bytes());
/// assert_eq!(read(Base::Zero)?.board, "2 4 . .".parse()?);
/// assert_eq!(read(Base::One)?.board, "1 3 . .".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// As most programs count.
    Zero,
    /// As people count.
    One,
}

/// Which comes first in a list or a pair of numbers.
///
/// ```
/// use queens::notation::{By, ReadOptions};
///
/// let reading = ReadOptions::new().by(By::Column).read("2 4 1 3".as_bytes())?;
/// assert_eq!(reading.board, "3 1 4 2".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub(super) format: Option<Format>,
    pub(super) size: Option<u64>,
    pub(super) base: Option<Base>,
    pub(super) by: Option<By>,
    pub(super) diagonals: Option<u64>,
    pub(super) queen_mark: Option<char>,
    pub(super) blocked_mark: Option<char>,
    pub(super) ignored: Vec<Regex>,
    pub(super) puzzle: Option<bool>,
    pub(super) rules: Rules,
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
    ///
    /// ```
    /// use queens::notation::{By, Format, ReadOptions};
    ///
    /// let options = ReadOptions::new().format(Format::Columns).by(By::Row).size(4);
    /// assert_eq!(options.read("2 4".as_bytes())?.board, "2 4 . .".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// let text = r#"{"n": 4, "diagonals": {"sum": [3, 4, 5]}}"#;
    /// let reading = queens::notation::ReadOptions::new().diagonals(2).read(text.as_bytes())?;
    /// assert_eq!(reading.board.excluded().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn diagonals(self, diagonals: u64) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// Puts every board under these rules, as well as any of its own. One whose own don't combine with them is an
    /// error.
    ///
    /// ```
    /// use queens::Rules;
    /// use queens::notation::ReadOptions;
    ///
    /// let reading = ReadOptions::new().rules(Rules::Torus).read("On a torus\n1 3 . . .".as_bytes())?;
    /// assert_eq!(queens::count(&reading.board)?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The mark that stands for a queen in a grid.
    ///
    /// ```
    /// let options = queens::notation::ReadOptions::new().queen_mark('#').blocked_mark('x');
    /// let board = options.read(". # . .\n. . . .\nx . . .\n. . . .".as_bytes())?.board;
    /// assert_eq!((board.queen_count(), board.blocked().count()), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queen_mark(self, mark: char) -> Self {
        Self { queen_mark: Some(mark), ..self }
    }

    /// The mark that stands for a blocked square in a grid.
    pub fn blocked_mark(self, mark: char) -> Self {
        Self { blocked_mark: Some(mark), ..self }
    }

    /// Takes each line in which this regular expression matches as prose, whatever its shape. It adds
    /// to any given before.
    ///
    /// ```
    /// let output = "history: [3, 2, 1]\n2 4 1 3\n";
    /// let options = queens::notation::ReadOptions::new().ignore("^history")?;
    /// assert_eq!(options.read(output.as_bytes())?.line, 2);
    /// # Ok::<(), queens::notation::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pattern is not a regular expression.
    pub fn ignore(mut self, pattern: &str) -> Result<Self, ReadError> {
        let refuse =
            |error: regex_lite::Error| ReadError::Pattern { pattern: pattern.to_owned(), reason: error.to_string() };
        self.ignored.push(RegexBuilder::new(pattern).size_limit(PATTERN_BYTES).build().map_err(refuse)?);
        Ok(self)
    }

    /// Whether the boards are puzzles to be completed, or answers to be judged. In a puzzle, whatever may
    /// be a constraint is honoured or refused; beside answers, an unknown key is prose. By default
    /// [`read`](Self::read) takes a puzzle, and [`read_all`](Self::read_all) answers.
    ///
    /// ```
    /// use queens::notation::ReadOptions;
    ///
    /// let text = "2 . . .\nlimit: 3\n".as_bytes();
    /// assert!(ReadOptions::new().read(text).is_err());
    /// assert!(ReadOptions::new().puzzle(false).read(text).is_ok());
    /// ```
    pub fn puzzle(self, is_puzzle: bool) -> Self {
        Self { puzzle: Some(is_puzzle), ..self }
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.puzzle == Some(true)
    }
}
