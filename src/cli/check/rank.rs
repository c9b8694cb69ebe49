//! `queens check --rank`.

use anyhow::Result;
use queens::{Board, Count, Verdict};

use super::checker::Checker;
use crate::cli::Status;
use crate::cli::options::With;
use crate::cli::watched::watched;
use crate::grade::Judged;

impl Checker<'_> {
    /// The rank, if one is wanted and the board is solved. The inner error is the status of a search that was stopped.
    pub(super) fn rank(&self, Judged { board, report, .. }: &Judged) -> Result<Result<Option<u128>, Status>> {
        if !self.arguments.rank || report.verdict != Verdict::Solved {
            return Ok(Ok(None));
        }
        let puzzle = self.puzzle_of(board)?;
        let count = Count::new(&puzzle).unique(self.arguments.unique).with(self.arguments.goal.queens, Count::queens);
        watched("rank", &self.options, |control| count.control(control).rank(board.queens()))
    }

    /// With no puzzle given, it is the answer's board, with no queens but those of `--place`.
    fn puzzle_of(&self, answer: &Board) -> Result<Board> {
        if let Some(puzzle) = &self.puzzle {
            return Ok(puzzle.clone().with_rules(answer.rules().clone())?);
        }
        let mut puzzle = answer.cleared();
        answer.blocked().try_for_each(|square| puzzle.block(square))?;
        answer.excluded().try_for_each(|diagonal| puzzle.exclude(diagonal))?;
        self.input.add_to(&mut puzzle)?;
        Ok(puzzle)
    }
}
