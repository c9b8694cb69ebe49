//! From an argument to boards, and from a board to its verdict.

use std::ffi::OsStr;

use anyhow::{Result, ensure};
use queens::Board;

use super::arguments::{Arguments, Shape};
use super::verdict::Judged;
use crate::cli::input::{Boards, Entry, InputOptions};
use crate::cli::options::OutputOptions;

/// What every kind of check works with.
pub(super) struct Checker<'a> {
    pub arguments: &'a Arguments,
    pub options: OutputOptions,
    /// For the boards that are judged.
    pub input: InputOptions,
    pub puzzle: Option<Board>,
    pub shape: Shape,
}

impl Checker<'_> {
    /// With `--each`, a name such as `1042` is a student's file, and not a size.
    pub fn open(&self, argument: &OsStr) -> Result<Boards<'_>> {
        match self.arguments.each {
            true => self.input.open_file(argument, &self.options),
            false => self.input.open_answers(argument, &self.options),
        }
    }

    pub fn with_puzzle(&self, mut board: Board) -> Result<Board> {
        if let Some(puzzle) = &self.puzzle {
            puzzle.queens().try_for_each(|queen| board.place(queen))?;
            puzzle.blocked().try_for_each(|square| board.block(square))?;
            puzzle.excluded().try_for_each(|diagonal| board.exclude(diagonal))?;
        }
        Ok(board)
    }

    /// The board that is judged for this answer.
    pub fn answer(&self, board: Board) -> Result<Board> {
        let has_hash_in_each_row = board.queen_count() == 0
            && board.size() > 3
            && board.blocked().map(|square| square.row.0).eq(0..board.size());
        ensure!(
            !has_hash_in_each_row || self.arguments.partial,
            "this has no queen, and a # in each row: each may be a queen (--queen-mark '#'), or a blocked square (--partial)"
        );
        self.with_puzzle(board)
    }

    pub fn judge(&self, Entry { board, line }: Entry) -> Result<Judged> {
        Judged::of(self.answer(board)?, self.arguments.goal.queens, line)
    }
}
