//! The squares of one colour on an empty board, as the diagonals that pass through them.

use super::sets::Set;
use crate::board::Direction;
use crate::count::kernel::Node;

/// Each colour fills its even columns first, with *seeds*, and then *searches* its odd columns.
///
/// ```text
///                even columns    odd columns
///    even rows   dark seeds      light search
///    odd rows    light seeds     dark search
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Colour {
    size: usize,
    /// The parity of the seeds' rows.
    parity: usize,
}

impl Colour {
    /// Dark, then light.
    pub fn both(size: usize) -> [Self; 2] {
        [0, 1].map(|parity| Self { size, parity })
    }

    pub fn odd_columns(self) -> usize {
        self.size / 2
    }

    pub fn seed_rows(self) -> usize {
        self.size - self.search_rows()
    }

    pub fn search_rows(self) -> usize {
        (self.size + self.parity) / 2
    }

    pub fn seed_queen(self, row: usize, column: usize) -> Node {
        queen(self.diagonals(2 * row + self.parity, 2 * column))
    }

    pub fn search_queen(self, row: usize, column: usize) -> Node {
        queen(self.search_diagonals(row, column))
    }

    /// Odd columns are numbered from the right: the sets that symmetry spares are then a range.
    pub fn search_diagonals(self, row: usize, column: usize) -> [u8; 2] {
        self.diagonals(2 * row + 1 - self.parity, 2 * (self.odd_columns() - column) - 1)
    }

    /// A colour has every other diagonal, so at most 32 in each direction.
    fn diagonals(self, row: usize, column: usize) -> [u8; 2] {
        Direction::DIAGONAL.map(|direction| (direction.line(row as u64, column as u64, self.size as u64) / 2) as u8)
    }
}

fn queen([sum, difference]: [u8; 2]) -> Node {
    1 << sum | 1 << (32 + difference)
}

/// The rows of a set, from the middle out: those attack the most, so they keep the early levels small.
pub(crate) fn middle_first(set: Set, rows: usize) -> impl Iterator<Item = usize> {
    let middle = rows / 2;
    let nth = move |turn: usize| if turn.is_multiple_of(2) { middle + turn / 2 } else { middle - turn.div_ceil(2) };
    (0..rows).map(nth).filter(move |row| set >> row & 1 == 1)
}
