//! The symmetries by which a puzzle's solutions fall into classes.
//!
//! A puzzle is its fixed queens and the squares that stay open to the others. How a square came to be
//! closed doesn't matter: blocking one that is already attacked makes the same puzzle.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Board, ClosedLines, Diagonal, Square, Symmetry};

/// With more rows than this for each queen, a tree of their lines is smaller than a bit for every line.
const ROWS_PER_QUEEN: u64 = 256;

/// The squares that are closed without being blocked one by one, or some of them.
enum Closed {
    Lines(ClosedLines),
    /// By kind and number.
    ByQueens(BTreeSet<(usize, u128)>),
}

impl Closed {
    fn of(board: &Board) -> Self {
        if board.size() / ROWS_PER_QUEEN <= board.queen_count() {
            Self::Lines(ClosedLines::of(board))
        } else {
            Self::ByQueens(board.queens().flat_map(|queen| lines_of(board, queen)).collect())
        }
    }

    fn has(&self, board: &Board, square: Square) -> bool {
        match self {
            Self::Lines(lines) => {
                lines.has_row(square.row.0) || lines.has_column(square.column.0) || !lines.spares(board, square)
            }
            Self::ByQueens(lines) => {
                lines_of(board, square).any(|line| lines.contains(&line)) || board.has_queen_a_leap_from(square)
            }
        }
    }

    fn has_all_of(&self, board: &Board, diagonal: Diagonal) -> bool {
        match self {
            Self::Lines(lines) => !lines.is_free(diagonal),
            Self::ByQueens(lines) => {
                let kind = diagonal.parts().0 as usize;
                let line = |top| (kind, board.rules().line(kind, top, board.size()));
                diagonal.top_square(board.size()).is_some_and(|top| lines.contains(&line(top)))
            }
        }
    }
}

fn lines_of(board: &Board, square: Square) -> impl Iterator<Item = (usize, u128)> + use<> {
    board.rules().lines(square, board.size()).into_iter().enumerate()
}

impl Board {
    /// Those that take the queens to queens and the open squares to open squares, the identity first. They
    /// include the board's own [symmetries](Self::symmetries).
    pub(crate) fn puzzle_symmetries(&self) -> Vec<Symmetry> {
        let closed = LazyCell::new(|| Closed::of(self));
        let is_closed = |square| !self.allows(square) || closed.has(self, square);
        // The walk along a diagonal ends at its first open square, so it is no longer than the constraints.
        let is_all_closed = |diagonal: Diagonal| {
            self.extras().excluded.contains(&diagonal)
                || closed.has_all_of(self, diagonal)
                || diagonal.squares(self.size).all(is_closed)
        };
        let keeps_all = |symmetry: &Symmetry| {
            self.keeps_queens_and_rules(*symmetry)
                && self.blocked().all(|square| is_closed(symmetry.image(square, self.size)))
                && self.excluded().all(|diagonal| is_all_closed(symmetry.diagonal_image(diagonal, self.size)))
        };
        Symmetry::ALL.into_iter().filter(keeps_all).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_board_is_judged_by_what_is_on_it() {
        let middle = 1 << 40;
        let mut board = Board::with_queens(2 * middle + 1, [Square::new(middle, middle)]).unwrap();
        board.block(Square::new(middle, 0)).unwrap();
        board.exclude(Diagonal::Difference(0)).unwrap();
        board.exclude(Diagonal::Sum(0)).unwrap();
        assert_eq!(board.puzzle_symmetries(), Symmetry::ALL);
        board.exclude(Diagonal::Sum(middle.into())).unwrap();
        assert_eq!(board.puzzle_symmetries(), [Symmetry::Identity, Symmetry::Transpose]);
    }
}
