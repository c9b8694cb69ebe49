//! A finished count, as JSON and as a row of numbers.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use queens::{Board, CountReport, Method, SymmetryReport};
use serde::Serialize;

use super::arguments::Arguments;
use crate::cli::output::Output;

pub enum Counted {
    Total(CountReport),
    BySymmetry(SymmetryReport),
}

#[derive(Serialize)]
struct Total {
    n: u64,
    /// A string, because it outgrows a double.
    solutions: String,
    kernel: &'static str,
    threads: usize,
    seconds: f64,
    method: Option<&'static str>,
    queens: u64,
    unique: bool,
}

#[derive(Serialize)]
struct BySymmetry {
    n: u64,
    solutions: String,
    half_turn: String,
    quarter_turn: String,
    symmetries: usize,
    classes: String,
    classes_by_size: BTreeMap<u8, String>,
    seconds: f64,
    queens: u64,
}

impl Counted {
    /// The names of [`Self::numbers`], in a table and in CSV.
    pub fn headings(arguments: &Arguments) -> &'static [[&'static str; 2]] {
        match arguments {
            Arguments { symmetry: true, .. } => &[
                ["solutions", "solutions"],
                ["half turn", "half_turn"],
                ["quarter turn", "quarter_turn"],
                ["classes", "classes"],
                ["of 1", "classes_of_1"],
                ["of 2", "classes_of_2"],
                ["of 4", "classes_of_4"],
                ["of 8", "classes_of_8"],
            ],
            Arguments { unique: true, .. } => &[["classes", "classes"]],
            _ => &[["solutions", "solutions"]],
        }
    }

    pub fn numbers(&self) -> Vec<u128> {
        match self {
            Self::Total(report) => vec![report.solutions],
            Self::BySymmetry(report) => {
                let totals = [report.solutions, report.half_turn, report.quarter_turn, report.classes];
                [totals, report.classes_by_size.map(|(_, classes)| classes)].concat()
            }
        }
    }

    /// For one board alone.
    pub fn write_text(&self, output: &mut Output) -> io::Result<()> {
        let Self::BySymmetry(report) = self else { return writeln!(output, "{}", self.numbers()[0]) };
        let (symmetries, width) = (report.symmetries.len(), report.solutions.to_string().len());
        let mut line = |name: &str, number: u128| writeln!(output, "{name:31}{number:width$}");
        line("solutions", report.solutions)?;
        line("  unchanged by a half turn", report.half_turn)?;
        line("  unchanged by a quarter turn", report.quarter_turn)?;
        line("symmetries of the puzzle", symmetries as u128)?;
        line("classes", report.classes)?;
        let mut possible = report.classes_by_size.into_iter().filter(|&(size, _)| usize::from(size) <= symmetries);
        possible
            .try_for_each(|(size, classes)| line(&format!("  of {}", crate::words::counted(size, "solution")), classes))
    }

    pub fn write_json(
        &self,
        output: &mut Output,
        board: &Board,
        arguments: &Arguments,
        time: Duration,
    ) -> io::Result<()> {
        let (n, queens, seconds) = (board.size(), arguments.queens(board), time.as_secs_f64());
        match self {
            Self::Total(report) => output.write_json(&Total {
                n,
                solutions: report.solutions.to_string(),
                kernel: report.kernel.name(),
                threads: report.threads,
                seconds,
                method: report.method.map(Method::name),
                queens,
                unique: arguments.unique,
            }),
            Self::BySymmetry(report) => output.write_json(&BySymmetry {
                n,
                solutions: report.solutions.to_string(),
                half_turn: report.half_turn.to_string(),
                quarter_turn: report.quarter_turn.to_string(),
                symmetries: report.symmetries.len(),
                classes: report.classes.to_string(),
                classes_by_size: report.classes_by_size.map(|(size, classes)| (size, classes.to_string())).into(),
                seconds,
                queens,
            }),
        }
    }
}
