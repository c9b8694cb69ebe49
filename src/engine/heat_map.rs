//! The answer to [`Count::by_square`](super::Count::by_square), as numbers and as a picture.

use std::fmt;
use std::io::Write;

use crate::board::{Board, Square};
use crate::notation::heat::medium;
use crate::notation::picture::heat;
use crate::notation::{Format, WriteError};

/// How many of a board's solutions have a queen on each square. It prints as rows of numbers.
///
/// ```
/// use queens::{Board, Count};
///
/// let heat = Count::new(&Board::new(4)).by_square()?;
/// assert_eq!(heat.to_string(), "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n");
/// assert!(heat.rows().all(|row| row.sum::<u128>() == heat.solutions()));
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMap {
    pub(super) board: Board,
    pub(super) solutions: u128,
    /// In reading order.
    pub(super) open: Vec<(Square, u128)>,
}

impl HeatMap {
    /// The size of the board.
    pub fn size(&self) -> u64 {
        self.board.size()
    }

    /// The number of all the solutions.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// The number that have a queen on this square: all of them, for a fixed queen's.
    ///
    /// ```
    /// use queens::{Board, Count, Square};
    ///
    /// let heat = Count::new(&Board::new(8)).by_square()?;
    /// assert_eq!((heat.size(), heat.at(Square::new(0, 0))), (8, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(&self, square: Square) -> u128 {
        match self.open.binary_search_by_key(&square, |&(open, _)| open) {
            Ok(index) => self.open[index].1,
            Err(_) if square.is_on(self.size()) && self.board.has_queen(square) => self.solutions,
            Err(_) => 0,
        }
    }

    /// Those numbers, from the top row down and from the left.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = u128> + Clone> + Clone {
        (0..self.size()).map(move |row| (0..self.size()).map(move |column| self.at(Square::new(row, column))))
    }

    /// Draws the board, with each square darker the more solutions use it.
    ///
    /// ```
    /// use queens::notation::Format;
    /// use queens::{Board, Count};
    ///
    /// let mut picture = Vec::new();
    /// Count::new(&Board::new(8)).by_square()?.draw(&mut picture, Format::Svg)?;
    /// assert!(String::from_utf8(picture)?.contains(">18</text>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the format is [`Format::Svg`] or [`Format::Png`], for a size up to 100, or [`Format::Tikz`], for one up
    /// to 32; or if the output can't be written.
    pub fn draw(&self, mut output: impl Write, format: Format) -> Result<(), WriteError> {
        let medium = medium(format, self.size())?;
        Ok(heat::write(&mut output, medium, &self.board, self.solutions, &|square| self.at(square))?)
    }
}

impl fmt::Display for HeatMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fixed = (self.board.queen_count() > 0).then_some(self.solutions);
        let width = self.open.iter().map(|&(_, count)| count).chain(fixed).max().unwrap_or(0).to_string().len();
        for row in self.rows() {
            for (column, count) in row.enumerate() {
                write!(f, "{count:>0$}", width + usize::from(column > 0))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
