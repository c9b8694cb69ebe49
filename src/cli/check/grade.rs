//! `queens check --all`.

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use queens::notation::{Format, Writer};
use queens::{Board, Control, GradeReport, Grader, SearchError, Solution};
use serde_json::json;

use super::Checker;
use super::verdict::{Judged, counted};
use crate::cli::output::Output;
use crate::cli::{Status, printable, stop};

/// Of each kind of fault: more than the 92 solutions of the classic board.
const EXAMPLES: usize = 100;

/// A label is a line number, with the index of its input above these bits.
const LINE_BITS: u32 = 44;

#[derive(Default)]
struct Answers {
    given: u64,
    wrong: u64,
    first_wrong: Vec<String>,
    /// Of the inputs.
    names: Vec<String>,
}

impl Answers {
    fn place(&self, label: u64) -> String {
        let line = label & ((1 << LINE_BITS) - 1);
        match self.names.len() {
            1 => format!("line {line}"),
            _ => format!("{}, line {line}", self.names[(label >> LINE_BITS) as usize]),
        }
    }

    fn reject(&mut self, describe: impl FnOnce(&Self) -> String) {
        self.wrong += 1;
        if self.first_wrong.len() < EXAMPLES {
            self.first_wrong.push(describe(self));
        }
    }
}

impl Checker<'_> {
    pub(super) fn grade(&self, output: &mut Output, status: &mut Status) -> Result<()> {
        let queens = self.arguments.goal.queens;
        let shown_name = |argument: &std::ffi::OsString| printable(&argument.to_string_lossy());
        let mut answers =
            Answers { names: self.arguments.boards.iter().map(shown_name).collect(), ..Answers::default() };
        // The first board gives the size, if nothing else has.
        let puzzle = std::cell::OnceCell::new();
        let puzzle_of = |size| {
            let mut board = self.with_puzzle(Board::new(size))?;
            self.input.add_to(&mut board)?;
            anyhow::Ok(puzzle.get_or_init(|| board))
        };
        let mut grader = self.input.size.map(|size| anyhow::Ok(Grader::new(puzzle_of(size)?, queens)?)).transpose()?;
        let (mut first_error, mut read) = (None, 0);

        for (index, argument) in (0u64..).zip(&self.arguments.boards) {
            let mut boards = self.input.open(argument, &self.options)?;
            while let Some(found) = boards.next() {
                answers.given += 1;
                let (board, line) = match (found, stop::requested()) {
                    (_, Some(stop)) => {
                        *status = stop.report("");
                        return Ok(());
                    }
                    (Ok(found), _) => found,
                    (Err(error), _) if boards.has_given_up() => return Err(error),
                    (Err(error), _) => {
                        answers.reject(|answers| {
                            if answers.names.len() == 1 { error.root_cause().to_string() } else { format!("{error:#}") }
                        });
                        first_error.get_or_insert(error);
                        continue;
                    }
                };
                read += 1;
                let grader = match &mut grader {
                    Some(grader) => grader,
                    None => grader.insert(Grader::new(puzzle_of(board.size())?, queens)?),
                };
                let (board, label) = (self.with_puzzle(board)?, index << LINE_BITS | line);
                if !grader.add(&board, label) {
                    let size = puzzle.get().map_or(0, Board::size);
                    answers.reject(|answers| format!("{}: {}", answers.place(label), fault(board, size, queens)));
                }
            }
            if grader.is_none() && first_error.is_none() && index + 1 == answers.names.len() as u64 {
                return Err(anyhow!(
                    "{:#}; where there should be none, --size gives the board's size",
                    boards.no_board()
                ));
            }
        }
        if let Some(error) = first_error.filter(|_| read == 0) {
            return Err(error);
        }
        let graded = grader.context("no board found")?.finish(EXAMPLES, Control::new().stop_when(&stop::is_requested));
        let report = match (graded, stop::requested()) {
            (Err(SearchError::Stopped), Some(stop)) => {
                *status = stop.report("");
                return Ok(());
            }
            (graded, _) => graded?,
        };
        let passes = report.found == report.solutions && report.repeated == 0 && answers.wrong == 0;
        *status = if passes { Status::Answer } else { Status::NoSolution };
        let size = puzzle.get().map_or(0, Board::size);
        if self.is_json {
            write_json(output, passes, size, &report, &answers)
        } else {
            write_text(output, passes, size, &report, &answers)
        }
    }
}

fn fault(board: Board, size: u64, queens: Option<u64>) -> String {
    if board.size() != size {
        return format!("its size is {}, not {size}", board.size());
    }
    Judged::of(board, queens, 0).map_or_else(|error| error.to_string(), |judged| judged.chief_fault())
}

fn columns(solution: &Solution) -> Result<String> {
    let mut writer = Writer::new(Vec::new(), Format::Columns);
    writer.write_solution(solution)?;
    Ok(String::from_utf8(writer.into_inner())?.trim_end().to_owned())
}

fn examples(report: &GradeReport, answers: &Answers) -> Result<[Vec<String>; 3]> {
    let repeat = |&(again, first): &(u64, u64)| format!("{} repeats {}", answers.place(again), answers.place(first));
    let missing = report.first_missing.iter().map(columns).collect::<Result<_>>()?;
    Ok([missing, report.first_repeats.iter().map(repeat).collect(), answers.first_wrong.clone()])
}

fn write_text(output: &mut Output, passes: bool, size: u64, report: &GradeReport, answers: &Answers) -> Result<()> {
    let solutions = counted(report.solutions, "solution");
    if passes {
        return Ok(writeln!(output, "correct: all {solutions} of the {size} x {size} board, each once")?);
    }
    writeln!(
        output,
        "failed: {} of the {solutions} of the {size} x {size} board, in {}",
        report.found,
        counted(answers.given, "answer")
    )?;
    let counts =
        [(report.solutions - report.found, "missing"), (report.repeated, "repeated"), (answers.wrong.into(), "wrong")];
    for ((count, kind), examples) in
        counts.into_iter().zip(examples(report, answers)?).filter(|((count, _), _)| *count > 0)
    {
        writeln!(output, "{count} {kind}{}:", if kind == "missing" { ", as each row's column from 1" } else { "" })?;
        // A few at a time are enough to find a bug, and keep all three kinds on one screen.
        let shown = examples.len().min(10);
        examples[..shown].iter().try_for_each(|example| writeln!(output, "  {example}"))?;
        if count > shown as u128 {
            writeln!(output, "  and {} more", count - shown as u128)?;
        }
    }
    Ok(())
}

fn write_json(output: &mut Output, passes: bool, size: u64, report: &GradeReport, answers: &Answers) -> Result<()> {
    let [missing, repeated, wrong] = examples(report, answers)?;
    writeln!(
        output,
        r#"{{"verdict":"{}","n":{size},"solutions":"{}","answers":"{}","found":"{}","missing":"{}","repeated":"{}","wrong":"{}","examples":{}}}"#,
        if passes { "correct" } else { "failed" },
        report.solutions,
        answers.given,
        report.found,
        report.solutions - report.found,
        report.repeated,
        answers.wrong,
        json!({"missing": missing, "repeated": repeated, "wrong": wrong})
    )?;
    Ok(())
}
