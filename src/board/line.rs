//! The lines along which queens attack.

use std::fmt;

use super::{Column, Direction, Row, Square};

/// A diagonal, by what the indices of its squares have in common.
///
/// ```text
///   Sum(1)    Difference(1)
///   . x .        . . .
///   x . .        x . .
///   . . .        . x .
/// ```
///
/// The numbers are wide enough for every 64-bit size. When shown, rows and columns are numbered
/// from 1, so a sum is shown larger by 2.
///
/// ```
/// assert_eq!(queens::Diagonal::Sum(1).to_string(), "the diagonal row + column = 3");
/// assert_eq!("row - column = 1".parse(), Ok(queens::Diagonal::Difference(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Diagonal {
    /// The squares whose row + column is this: it rises to the right.
    Sum(i128),
    /// The squares whose row - column is this: it falls to the right.
    Difference(i128),
}

impl Diagonal {
    /// Its direction, and its [key](Direction::key).
    pub(crate) fn parts(self) -> (Direction, i128) {
        match self {
            Self::Sum(sum) => (Direction::Rising, sum),
            Self::Difference(difference) => (Direction::Falling, difference),
        }
    }

    /// The diagonal's top square, if it crosses a board of `size` rows.
    pub(crate) fn top_square(self, size: u64) -> Option<Square> {
        let (row, column) = match self {
            Self::Sum(sum) => {
                let column = sum.min(i128::from(size) - 1);
                (sum.checked_sub(column)?, column)
            }
            Self::Difference(difference) => (difference.max(0), difference.min(0).checked_neg()?),
        };
        Some(Square::new(row.try_into().ok()?, column.try_into().ok()?)).filter(|square| square.is_on(size))
    }

    /// Its squares on a board of `size` rows, from the top.
    pub(super) fn squares(self, size: u64) -> impl Iterator<Item = Square> {
        std::iter::successors(self.top_square(size), move |&Square { row: Row(row), column: Column(column) }| {
            Some(Square::new(row + 1, self.parts().0.crossing(row, column, row + 1))).filter(|next| next.is_on(size))
        })
    }
}

impl fmt::Display for Diagonal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(sum) => write!(f, "the diagonal row + column = {}", sum.saturating_add(2)),
            Self::Difference(difference) => write!(f, "the diagonal row - column = {difference}"),
        }
    }
}

/// A row, a column or a diagonal.
///
/// ```
/// use queens::{Board, Column, Line, Square};
///
/// let board = Board::with_queens(4, [Square::new(0, 1), Square::new(3, 1)])?;
/// let line = Line::Column(Column(1));
/// assert!(board.queens().all(|queen| queen.lines().contains(&line)));
/// assert_eq!(line.to_string(), "column 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Line {
    /// A row.
    Row(Row),
    /// A column.
    Column(Column),
    /// A diagonal.
    Diagonal(Diagonal),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => row.fmt(f),
            Self::Column(column) => column.fmt(f),
            Self::Diagonal(diagonal) => diagonal.fmt(f),
        }
    }
}

impl Square {
    /// Whether queens on these two squares attack each other on the plain board. A square does not attack itself.
    /// [`Board::attacks`](crate::Board::attacks) goes by a board's own rules.
    ///
    /// ```
    /// use queens::Square;
    ///
    /// // Q . .
    /// // . . a
    /// // . . b
    /// let queen = Square::new(0, 0);
    /// assert!(!queen.attacks(Square::new(1, 2)));
    /// assert!(queen.attacks(Square::new(2, 2)));
    /// ```
    pub fn attacks(self, other: Self) -> bool {
        self != other && self.keys().into_iter().zip(other.keys()).any(|(own, other)| own == other)
    }

    /// The two diagonals through this square: its sum, then its difference.
    pub fn diagonals(self) -> [Diagonal; 2] {
        let [_, _, sum, difference] = self.keys();
        [Diagonal::Sum(sum), Diagonal::Difference(difference)]
    }

    /// The four lines along which a queen on this square attacks: its row, column and diagonals.
    ///
    /// ```
    /// use queens::{Diagonal, Line, Row, Square};
    ///
    /// let square = Square::new(1, 3);
    /// assert_eq!(square.lines()[0], Line::Row(Row(1)));
    /// assert_eq!(square.diagonals(), [Diagonal::Sum(4), Diagonal::Difference(-2)]);
    /// ```
    pub fn lines(self) -> [Line; 4] {
        let [sum, difference] = self.diagonals().map(Line::Diagonal);
        [Line::Row(self.row), Line::Column(self.column), sum, difference]
    }

    #[inline]
    fn keys(self) -> [i128; 4] {
        Direction::ALL.map(|direction| direction.key(self.row.0, self.column.0))
    }
}
