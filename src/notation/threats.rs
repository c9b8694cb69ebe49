//! The `threats` notation: a grid with `*` for an attacked square and `-` for a safe one.

use super::grid::{GRID, write_marks};
use super::spec::Notation;
use crate::board::Square;

pub(super) const THREATS: Notation = Notation {
    name: "threats",
    write: |text, shown| {
        let attacked = Attacked::by(shown.queens(), shown.size() as usize);
        write_marks(text, shown, b' ', b'Q', |row, column| if attacked.has(row, column) { b'*' } else { b'-' })
    },
    ..GRID
};

/// The squares that share a line with a queen, on a board small enough to draw.
pub(super) struct Attacked {
    size: usize,
    has_queen: Vec<bool>,
}

impl Attacked {
    pub fn by(queens: impl Iterator<Item = Square>, size: usize) -> Self {
        let mut attacked = Self { size, has_queen: vec![false; 6 * size] };
        for queen in queens {
            for line in attacked.lines(queen.row.0 as usize, queen.column.0 as usize) {
                attacked.has_queen[line] = true;
            }
        }
        attacked
    }

    pub fn has(&self, row: usize, column: usize) -> bool {
        self.lines(row, column).into_iter().any(|line| self.has_queen[line])
    }

    fn lines(&self, row: usize, column: usize) -> [usize; 4] {
        [row, self.size + column, 2 * self.size + row + column, 5 * self.size + row - column]
    }
}
