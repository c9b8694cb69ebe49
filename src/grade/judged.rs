//! One board's verdict, in words.

use crate::board::{Board, Conflict, Diagonal, Line, Rules};
use crate::engine::{CheckReport, SearchError, Verdict, check, check_for};
use crate::words::counted;

pub(crate) struct Judged {
    pub board: Board,
    wanted: u64,
    pub report: CheckReport,
}

/// "the 8 x 8 board", with any rules.
pub(super) fn named(size: u64, rules: &Rules) -> String {
    let kind = if rules.is_torus() { "torus" } else { "board" };
    let with = match rules.regions() {
        Some(_) => " with regions",
        None if rules.is_superqueens() => " with superqueens",
        None => "",
    };
    format!("the {size} x {size} {kind}{with}")
}

impl Judged {
    pub fn of(board: Board, queens: Option<u64>) -> Result<Self, SearchError> {
        let report = queens.map_or_else(|| Ok(check(&board)), |queens| check_for(&board, queens))?;
        Ok(Self { wanted: queens.unwrap_or(board.size()), board, report })
    }

    pub fn summary(&self) -> String {
        let (board, queens) = (named(self.board.size(), self.board.rules()), self.board.queen_count());
        let CheckReport { verdict, attacking_pairs, misplaced, .. } = self.report;
        match verdict {
            Verdict::Solved => format!("solved: {} on {board}", counted(queens, "queen")),
            Verdict::Partial => {
                format!("partial: {queens} of {} on {board}, all safe", counted(self.wanted, "queen"))
            }
            Verdict::Conflict => {
                let faults = [(attacking_pairs, "attacking pair"), (misplaced, "forbidden placement")];
                let faults: Vec<String> =
                    faults.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
                format!("in conflict: {} on {board}", faults.join(" and "))
            }
        }
    }

    /// The first conflict, or else the summary.
    pub fn chief_fault(&self) -> String {
        self.board.conflicts().next().map_or_else(|| self.summary(), |conflict| self.describe(conflict))
    }

    pub fn describe(&self, conflict: Conflict) -> String {
        let size = self.board.size();
        match conflict {
            Conflict::Attack(first, second, line) => {
                let along = match line {
                    Line::Diagonal(Diagonal::Sum(_)) => "a rising diagonal".to_owned(),
                    Line::Diagonal(Diagonal::Difference(_)) => "a falling diagonal".to_owned(),
                    straight => straight.to_string(),
                };
                format!("{} and {} attack each other along {along}", first.describe(size), second.describe(size))
            }
            other => self.board.describe(other),
        }
    }
}
