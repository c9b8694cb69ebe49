//! A solver's answer.

use super::{Board, Square};

/// Queens of which no two attack each other, the board's own fixed queens among them.
///
/// A solution by formula is worked out as it is read, so it takes no memory at any size.
///
/// ```
/// use queens::{Board, Square};
///
/// let solution = queens::solve(&Board::new(1_000_000_000_000))?.expect("a solution");
/// assert_eq!(solution.queens().next(), Some(Square::new(0, 1)));
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    size: u64,
    queens: Queens,
}

#[derive(Clone, Debug)]
enum Queens {
    /// In reading order.
    Listed(Vec<Square>),
    /// The column of each row's queen: a quarter of the memory, for huge boards.
    Columns(Vec<u32>),
    /// From the size and a row to the column of that row's queen.
    Formula(fn(u64, u64) -> u64),
    /// A row's column is `step * row + offset`, modulo the size.
    Line { step: u64, offset: u64 },
}

impl Solution {
    /// `queens` must be in reading order.
    pub(crate) fn listed(size: u64, queens: Vec<Square>) -> Self {
        debug_assert!(queens.is_sorted());
        Self { size, queens: Queens::Listed(queens) }
    }

    pub(crate) fn from_columns(columns: Vec<u32>) -> Self {
        Self { size: columns.len() as u64, queens: Queens::Columns(columns) }
    }

    /// The board's queens and these others, which fill every row. The size fits 32 bits.
    pub(crate) fn completing(board: &Board, added: impl Iterator<Item = Square>) -> Self {
        let mut columns = vec![0; board.size() as usize];
        board.queens().chain(added).for_each(|queen| columns[queen.row.0 as usize] = queen.column.0 as u32);
        Self::from_columns(columns)
    }

    pub(crate) fn by_formula(size: u64, column: fn(u64, u64) -> u64) -> Self {
        Self { size, queens: Queens::Formula(column) }
    }

    pub(crate) fn on_a_line(size: u64, step: u64, offset: u64) -> Self {
        Self { size, queens: Queens::Line { step, offset } }
    }

    /// The size of the board.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The number of queens: the size, unless fewer were asked for.
    pub fn queen_count(&self) -> u64 {
        match &self.queens {
            Queens::Listed(queens) => queens.len() as u64,
            Queens::Columns(_) | Queens::Formula(_) | Queens::Line { .. } => self.size,
        }
    }

    /// The queens, from the top row down.
    pub fn queens(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + '_ {
        (0..self.queen_count()).map(|index| match &self.queens {
            Queens::Listed(queens) => queens[index as usize],
            Queens::Columns(columns) => Square::new(index, columns[index as usize].into()),
            Queens::Formula(column) => Square::new(index, column(self.size, index)),
            &Queens::Line { step, offset } => {
                let column = (u128::from(step) * u128::from(index) + u128::from(offset)) % u128::from(self.size);
                Square::new(index, column as u64)
            }
        })
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.queens().eq(other.queens())
    }
}

impl Eq for Solution {}
