//! A solver's answer.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::{Board, Rules, Square};

/// Queens of which no two attack each other, the board's own fixed queens among them.
///
/// A solution by formula is worked out as it is read, so it takes no memory at any size. Solutions compare by their
/// size and their queens, and those of one board sort as a [`List`](crate::List) gives them.
///
/// ```
/// use queens::{Board, Solution, Square};
///
/// let solution = queens::solve(&Board::new(1_000_000_000_000))?.expect("a solution");
/// assert_eq!(solution.queens().next(), Some(Square::new(0, 1)));
///
/// // A vector's columns are from 0, and those in text from 1.
/// let solution = Solution::try_from(vec![1, 3, 0, 2])?;
/// assert_eq!((solution.size(), solution.queen_count()), (4, 4));
/// assert_eq!(solution.to_string(), "2 4 1 3");
/// assert_eq!(Board::try_from(solution)?, "2 4 1 3".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    size: u64,
    queens: Queens,
    /// Of the board that it solves, for when it becomes a board itself.
    rules: Rules,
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
    fn new(size: u64, queens: Queens) -> Self {
        Self { size, queens, rules: Rules::Plain }
    }

    /// Every solution that leaves the library has been given its board's rules.
    pub(crate) fn under(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// `queens` must be in reading order.
    pub(crate) fn listed(size: u64, queens: Vec<Square>) -> Self {
        debug_assert!(queens.is_sorted());
        Self::new(size, Queens::Listed(queens))
    }

    pub(crate) fn from_columns(columns: Vec<u32>) -> Self {
        Self::new(columns.len() as u64, Queens::Columns(columns))
    }

    /// The board's queens and these others, which fill every row. The size fits 32 bits.
    pub(crate) fn completing(board: &Board, added: impl Iterator<Item = Square>) -> Self {
        let mut columns = vec![0; board.size() as usize];
        board.queens().chain(added).for_each(|queen| columns[queen.row.0 as usize] = queen.column.0 as u32);
        Self::from_columns(columns)
    }

    pub(crate) fn by_formula(size: u64, column: fn(u64, u64) -> u64) -> Self {
        Self::new(size, Queens::Formula(column))
    }

    pub(crate) fn on_a_line(size: u64, step: u64, offset: u64) -> Self {
        Self::new(size, Queens::Line { step, offset })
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

impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        self.size.cmp(&other.size).then_with(|| self.queens().cmp(other.queens()))
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.queen_count()).hash(state);
        self.queens().for_each(|queen| queen.hash(state));
    }
}
