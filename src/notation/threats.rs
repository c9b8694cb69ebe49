//! The `threats` notation: a grid with `*` for an attacked square and `-` for a safe one.

use super::grid::{GRID, write_marks};
use super::spec::Notation;
use crate::board::Square;
use crate::board::direction::{all_lines, lines_through};

pub(super) const THREATS: Notation = Notation {
    name: "threats",
    write: |text, shown| {
        let attacked = Attacked::by(shown.queens(), shown.size());
        write_marks(text, shown, b' ', b'Q', |square| if attacked.has(square) { b'*' } else { b'-' })
    },
    ..GRID
};

/// The squares that share a line with a queen, on a board small enough to draw.
pub(super) struct Attacked {
    size: u64,
    has_queen: Vec<bool>,
}

impl Attacked {
    pub fn by(queens: impl Iterator<Item = Square>, size: u64) -> Self {
        let mut has_queen = vec![false; all_lines(size) as usize];
        let lines = queens.flat_map(|queen| lines_through(queen.row.0, queen.column.0, size));
        lines.for_each(|line| has_queen[line as usize] = true);
        Self { size, has_queen }
    }

    pub fn has(&self, square: Square) -> bool {
        lines_through(square.row.0, square.column.0, self.size).into_iter().any(|line| self.has_queen[line as usize])
    }
}
