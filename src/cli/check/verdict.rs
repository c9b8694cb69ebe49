//! One board's verdict, with its conflicts and a drawing, and as JSON.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use queens::{Board, Conflict, Rules, Square};
use serde::Serialize;

use crate::cli::chessboard::Chessboard;
use crate::cli::output::Output;
use crate::grade::Judged;

/// Up to this size every conflict of a full board is named, and above it the first few.
const SMALL_SIZE: u64 = 16;
const FIRST_FEW: usize = 10;

impl Judged {
    fn named_conflicts(&self) -> impl Iterator<Item = Conflict> {
        let most =
            if self.board.size() <= SMALL_SIZE { (SMALL_SIZE * (SMALL_SIZE - 1) / 2) as usize } else { FIRST_FEW };
        // Taking no more than there are saves a last pass over a huge board.
        self.board.conflicts().take(most.min((self.report.attacking_pairs + self.report.misplaced) as usize))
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
        let (size, has_regions) = (self.board.size(), self.board.rules().regions().is_some());
        if let Some(chessboard) = Chessboard::for_output(output, size, has_regions).filter(|_| size > 0) {
            let marked: BTreeSet<Square> = self.board.conflicts().flat_map(|conflict| conflict.queens()).collect();
            writeln!(output)?;
            chessboard.draw(output, &self.board, &marked)?;
        }
        Ok(())
    }

    pub fn write_json(&self, output: &mut Output, source: &str, line: u64, rank: Option<u128>) -> Result<()> {
        Ok(output.write_json(&Report {
            verdict: self.report.verdict.name(),
            n: self.board.size(),
            attacking_pairs: self.report.attacking_pairs,
            misplaced: self.report.misplaced,
            queen_count: self.board.queen_count(),
            conflicts: self.named_conflicts().map(|conflict| conflict_json(conflict, &self.board)).collect(),
            source,
            line,
            rank: rank.map(|rank| rank.to_string()),
            rules: rule_names(self.board.rules()),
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
    conflicts: Vec<ConflictJson<'a>>,
    source: &'a str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<&'static str>,
}

#[derive(Serialize)]
struct ConflictJson<'a> {
    kind: &'static str,
    squares: Vec<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<&'a str>,
}

fn rule_names(rules: &Rules) -> Vec<&'static str> {
    let all =
        [("torus", rules.is_torus()), ("superqueens", rules.is_superqueens()), ("regions", rules.regions().is_some())];
    all.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
}

fn conflict_json(conflict: Conflict, board: &Board) -> ConflictJson<'_> {
    let squares: Vec<[u64; 2]> = conflict.queens().iter().map(|queen| [queen.row.0 + 1, queen.column.0 + 1]).collect();
    ConflictJson { kind: conflict.kind(), squares, region: board.mark_of(conflict) }
}
