//! One board's verdict, in words, as a drawing, and as JSON.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use queens::{Board, CheckReport, Conflict, Diagonal, Line, Square, Verdict};
use serde::Serialize;

use crate::cli::chessboard::Chessboard;
use crate::cli::output::Output;

/// Up to this size every conflict of a full board is named, and above it the first few.
const SMALL_SIZE: u64 = 16;
const FIRST_FEW: usize = 10;

pub struct Judged {
    board: Board,
    wanted: u64,
    pub report: CheckReport,
    pub line: u64,
}

pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Judged {
    pub fn of(board: Board, queens: Option<u64>, line: u64) -> Result<Self> {
        let report = queens.map_or_else(|| Ok(queens::check(&board)), |queens| queens::check_for(&board, queens))?;
        Ok(Self { wanted: queens.unwrap_or(board.size()), board, report, line })
    }

    pub fn summary(&self) -> String {
        let (size, queens) = (self.board.size(), self.board.queen_count());
        let CheckReport { verdict, attacking_pairs, misplaced, .. } = self.report;
        match verdict {
            Verdict::Solved => format!("solved: {} on the {size} x {size} board", counted(queens, "queen")),
            Verdict::Partial => {
                format!("partial: {queens} of {} on the {size} x {size} board, all safe", counted(self.wanted, "queen"))
            }
            Verdict::Conflict => {
                let faults = [(attacking_pairs, "attacking pair"), (misplaced, "forbidden placement")];
                let faults: Vec<String> =
                    faults.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
                format!("in conflict: {} on the {size} x {size} board", faults.join(" and "))
            }
        }
    }

    /// The first conflict, or else the summary.
    pub fn chief_fault(&self) -> String {
        self.board.conflicts().next().map_or_else(|| self.summary(), |conflict| self.describe(conflict))
    }

    fn named_conflicts(&self) -> impl Iterator<Item = Conflict> {
        let most =
            if self.board.size() <= SMALL_SIZE { (SMALL_SIZE * (SMALL_SIZE - 1) / 2) as usize } else { FIRST_FEW };
        // Taking no more than there are saves a last pass over a huge board.
        self.board.conflicts().take(most.min((self.report.attacking_pairs + self.report.misplaced) as usize))
    }

    fn describe(&self, conflict: Conflict) -> String {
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
            other => other.describe(size),
        }
    }

    pub fn write_details(&self, output: &mut Output) -> Result<()> {
        let mut unnamed = self.report.attacking_pairs + self.report.misplaced;
        for conflict in self.named_conflicts() {
            writeln!(output, "  {}", self.describe(conflict))?;
            unnamed -= 1;
        }
        if unnamed > 0 {
            writeln!(output, "  and {unnamed} more")?;
        }
        if let Some(chessboard) = Chessboard::for_output(output, self.board.size()).filter(|_| self.board.size() > 0) {
            let marked: BTreeSet<Square> = self.board.conflicts().flat_map(|conflict| conflict.queens()).collect();
            writeln!(output)?;
            chessboard.draw(output, &self.board, &marked)?;
        }
        Ok(())
    }

    pub fn write_json(&self, output: &mut Output, source: &str) -> Result<()> {
        Ok(output.write_json(&Report {
            verdict: self.report.verdict.name(),
            n: self.board.size(),
            attacking_pairs: self.report.attacking_pairs,
            misplaced: self.report.misplaced,
            queen_count: self.board.queen_count(),
            conflicts: self.named_conflicts().map(conflict_json).collect(),
            source,
            line: self.line,
        })?)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    verdict: &'static str,
    n: u64,
    attacking_pairs: u64,
    misplaced: u64,
    queen_count: u64,
    conflicts: Vec<ConflictJson>,
    source: &'a str,
    line: u64,
}

#[derive(Serialize)]
struct ConflictJson {
    kind: &'static str,
    squares: Vec<[u64; 2]>,
}

fn conflict_json(conflict: Conflict) -> ConflictJson {
    let squares: Vec<[u64; 2]> = conflict.queens().iter().map(|queen| [queen.row.0 + 1, queen.column.0 + 1]).collect();
    ConflictJson { kind: conflict.kind(), squares }
}
