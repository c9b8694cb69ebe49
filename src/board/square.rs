//! Rows, columns and squares. They are indexed from 0, and shown to people from 1.

use std::fmt;

use super::BoardError;

/// A row, by its index: `Row(0)` is at the top.
///
/// ```
/// assert_eq!(queens::Row(0).to_string(), "row 1");
/// assert_eq!("row 3".parse(), Ok(queens::Square::new(2, 5).row));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub u64);

/// A column, by its index: `Column(0)` is at the left.
///
/// ```
/// assert_eq!(queens::Column(0).to_string(), "column 1");
/// assert_eq!("column 6".parse(), Ok(queens::Square::new(2, 5).column));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub u64);

impl Column {
    /// The column's name in chess notation: `a` to `z`, then `aa`, `ab` and so on.
    ///
    /// ```
    /// use queens::Column;
    ///
    /// assert_eq!(Column(3).letters(), "d");
    /// assert_eq!(Column(26).letters(), "aa");
    /// ```
    pub fn letters(self) -> String {
        std::iter::successors(Some(self.0), |rest| (rest / 26).checked_sub(1))
            .map(|rest| char::from(b'a' + (rest % 26) as u8))
            .collect::<Vec<_>>()
            .iter()
            .rev()
            .collect()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}", u128::from(self.0) + 1)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}", u128::from(self.0) + 1)
    }
}

/// A square. Squares sort in reading order: by row, then by column.
///
/// ```
/// use queens::Square;
///
/// // . . . .
/// // . . . Q
/// // . . . .
/// // . . . .
/// let square = Square::new(1, 3);
/// assert_eq!(square.to_string(), "row 2, column 4");
/// assert_eq!(square.describe(4), "d3 (row 2, column 4)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The square's row.
    pub row: Row,
    /// The square's column.
    pub column: Column,
}

impl Square {
    /// The square with these indices, both from 0.
    pub const fn new(row: u64, column: u64) -> Self {
        Self { row: Row(row), column: Column(column) }
    }

    /// Reads a square as people name it on a board of `size` rows: `d5` as in chess, where a1 is
    /// the bottom left, or `row:column` from 1, where 1:1 is the top left.
    ///
    /// ```
    /// use queens::Square;
    ///
    /// assert_eq!(Square::parse("b4", 8)?, Square::new(4, 1));
    /// assert_eq!(Square::parse("5:2", 8)?, Square::new(4, 1));
    /// assert!(Square::parse("i1", 8).is_err());
    /// # Ok::<(), queens::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is in neither form, or the square is not on the board.
    pub fn parse(text: &str, size: u64) -> Result<Self, BoardError> {
        let text = text.trim();
        let not_a_square = || BoardError::NotASquare { text: text.to_owned() };
        let (row, column) = match text.split_once(':') {
            Some((row, column)) => (number(row), number(column)),
            None => {
                let (letters, rank) = text.split_at(text.find(|c: char| c.is_ascii_digit()).ok_or_else(not_a_square)?);
                let row = number(rank).map(|rank| (u128::from(size) + 1).saturating_sub(rank));
                (row, column_number(letters))
            }
        };
        let (row, column) = row.zip(column).ok_or_else(not_a_square)?;
        let on_board = 1..=u128::from(size);
        if !on_board.contains(&row) || !on_board.contains(&column) {
            return Err(BoardError::OffBoard { name: text.to_owned(), size });
        }
        Ok(Self::new((row - 1) as u64, (column - 1) as u64))
    }

    /// The square's name in chess notation, if it is on a board of `size` rows.
    ///
    /// ```
    /// let square = queens::Square::new(4, 1);
    /// assert_eq!((square.algebraic(8).as_deref(), square.algebraic(4)), (Some("b4"), None));
    /// ```
    pub fn algebraic(self, size: u64) -> Option<String> {
        self.is_on(size).then(|| format!("{}{}", self.column.letters(), size - self.row.0))
    }

    /// Both of the square's names, for a message: `d5 (row 4, column 4)`.
    pub fn describe(self, size: u64) -> String {
        match self.algebraic(size) {
            Some(name) => format!("{name} ({self})"),
            None => self.to_string(),
        }
    }

    /// Those of a board, in reading order.
    pub(crate) fn all(size: u64) -> impl Iterator<Item = Self> + Clone {
        (0..size).flat_map(move |row| (0..size).map(move |column| Self::new(row, column)))
    }

    pub(crate) fn is_on(self, size: u64) -> bool {
        self.row.0 < size && self.column.0 < size
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.row, self.column)
    }
}

/// Saturates, so that a very long number is "off the board" rather than "not a square".
fn number(digits: &str) -> Option<u128> {
    let digits = digits.trim();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(u128::MAX))
}

/// The inverse of [`Column::letters`], from 1.
pub(crate) fn column_number(letters: &str) -> Option<u128> {
    (!letters.is_empty() && letters.bytes().all(|byte| byte.is_ascii_alphabetic())).then(|| {
        letters.bytes().fold(0u128, |number, letter| {
            number.saturating_mul(26).saturating_add(u128::from(letter.to_ascii_lowercase() - b'a' + 1))
        })
    })
}
