//! The `threats` notation: a grid with `*` for an attacked square and `-` for a safe one.

use std::io::{self, Write};

use crate::board::{Board, Square};

/// The board is no larger than a grid may be.
pub(super) fn write(
    output: &mut impl Write,
    board: &Board,
    queens: impl Iterator<Item = Square> + Clone,
) -> io::Result<()> {
    let size = board.size() as usize;
    let lines = |row: usize, column: usize| [row, size + column, 2 * size + row + column, 5 * size + row - column];
    let mut has_queen = vec![false; 6 * size];
    for queen in queens.clone() {
        lines(queen.row.0 as usize, queen.column.0 as usize).into_iter().for_each(|line| has_queen[line] = true);
    }
    let is_attacked = |row, column| lines(row, column).into_iter().any(|line| has_queen[line]);
    super::grid::write_on(output, board, queens, |row, column| if is_attacked(row, column) { b'*' } else { b'-' })
}
