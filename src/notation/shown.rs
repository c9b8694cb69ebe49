//! What a notation is given to write.

use either::Either::{self, Left, Right};

use crate::board::{Board, Diagonal, Rules, Solution, Square};

#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    content: Either<&'a Board, &'a Solution>,
    pub rules: &'a Rules,
    /// Whether the blocked squares are to be written.
    pub has_blocked: bool,
    /// Its place among the boards written, from 1.
    pub number: u64,
}

impl<'a> Shown<'a> {
    pub fn board(board: &'a Board) -> Self {
        Self { content: Left(board), rules: board.rules(), has_blocked: true, number: 1 }
    }

    /// Its queens and rules, with no constraint.
    pub fn solution(solution: &'a Solution) -> Self {
        Self { content: Right(solution), rules: solution.rules(), has_blocked: false, number: 1 }
    }

    pub fn size(self) -> u64 {
        self.content.either(Board::size, Solution::size)
    }

    pub fn queen_count(self) -> u64 {
        self.content.either(Board::queen_count, Solution::queen_count)
    }

    pub fn queens(self) -> impl DoubleEndedIterator<Item = Square> + Clone + 'a {
        self.content.map_either(Board::queens, Solution::queens)
    }

    pub fn blocked(self) -> impl Iterator<Item = Square> + 'a {
        self.content.left().filter(|_| self.has_blocked).into_iter().flat_map(Board::blocked)
    }

    pub fn excluded(self) -> impl Iterator<Item = Diagonal> + 'a {
        self.content.left().into_iter().flat_map(Board::excluded)
    }

    pub fn allows(self, square: Square) -> bool {
        self.content.left().is_none_or(|board| board.allows(square))
    }

    pub fn to_board(self) -> Board {
        self.content.either(Board::clone, |solution| {
            let board = Board::with_queens(solution.size(), solution.queens());
            board.and_then(|board| board.with_rules(self.rules.clone())).expect("a solution is on its board")
        })
    }
}
