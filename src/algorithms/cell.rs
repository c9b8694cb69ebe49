//! A square, with indices that fit an array.

use rand::{RngExt, SeedableRng};

use crate::board::{Direction, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    #[inline]
    pub fn at(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Whether the two share a line. Two queens on one square do.
    #[inline]
    pub fn clashes(self, other: Self) -> bool {
        Direction::ALL.into_iter().fold(false, |clash, it| clash | (self.line(it, 0) == other.line(it, 0)))
    }

    /// The columns of another row that it attacks, from left to right. Some may be off the board.
    #[inline]
    pub fn attacked_in(self, row: usize) -> [usize; 3] {
        let [a, b, c] =
            Direction::CROSSING.map(|it| it.crossing(self.row as u64, self.column as u64, row as u64) as usize);
        if row > self.row { [a, b, c] } else { [c, b, a] }
    }

    #[inline(always)]
    fn line(self, direction: Direction, size: usize) -> usize {
        direction.line(self.row as u64, self.column as u64, size as u64) as usize
    }

    /// The number of the diagonal that rises to the right, from 0 to 2n - 2.
    #[inline]
    pub fn rising(self) -> usize {
        self.line(Direction::Rising, 0)
    }

    /// The number of the diagonal that falls to the right, from 0 to 2n - 2.
    #[inline]
    pub fn falling(self, size: usize) -> usize {
        self.line(Direction::Falling, size)
    }

    /// A fixed random number for each square. A board's hash is those of its queens, combined by xor.
    pub fn hash(self, salt: u64) -> u64 {
        rand_xoshiro::SplitMix64::seed_from_u64(((self.row as u64) << 32 | self.column as u64) ^ salt).random()
    }

    pub fn of(square: Square) -> Self {
        Self::at(square.row.0 as usize, square.column.0 as usize)
    }

    pub fn square(self) -> Square {
        Square::new(self.row as u64, self.column as u64)
    }
}
