//! `queens check --all`: grades some inputs together, as a list of every solution.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result};
use queens::notation::{Format, Writer};
use queens::{Board, Control, GradeReport, Grader, SearchError, Solution};
use serde::Serialize;

use super::Checker;
use super::verdict::{Judged, counted};
use crate::cli::input::{Boards, Entry};
use crate::cli::output::Output;
use crate::cli::{printable, stop};

/// Of each kind of fault: more than the 92 solutions of the classic board.
const EXAMPLES: usize = 100;

/// A label is a line number, with the index of its input above these bits.
const LINE_BITS: u32 = 44;

/// So many answers vote on the size, so that a short first one does not set it.
const VOTERS: usize = 9;

pub struct Grade {
    pub size: u64,
    pub report: GradeReport,
    pub answers: Answers,
    is_unique: bool,
}

#[derive(Default)]
pub struct Answers {
    given: u64,
    pub wrong: u64,
    first_wrong: Vec<String>,
    pub first_unreadable: Option<anyhow::Error>,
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

    fn reject_unreadable(&mut self, error: anyhow::Error) {
        self.reject(
            |answers| if answers.names.len() == 1 { error.root_cause().to_string() } else { format!("{error:#}") },
        );
        self.first_unreadable.get_or_insert(error);
    }
}

/// The answers in some inputs, each with its label. The outer error ends the grading.
struct Stream<'a> {
    checker: &'a Checker<'a>,
    arguments: std::slice::Iter<'a, OsString>,
    open: Option<Boards<'a>>,
    index: u64,
}

impl Stream<'_> {
    fn next(&mut self) -> Result<Option<Result<Entry>>> {
        loop {
            anyhow::ensure!(!stop::is_requested(), SearchError::Stopped);
            match self.open.as_mut().and_then(|boards| Some((boards.next()?, boards.has_given_up()))) {
                Some((Err(error), true)) => return Err(error),
                Some((found, _)) => {
                    return Ok(Some(found.map(|entry| Entry { line: self.index << LINE_BITS | entry.line, ..entry })));
                }
                None => {
                    let Some(argument) = self.arguments.next() else { return Ok(None) };
                    self.index += u64::from(self.open.is_some());
                    self.open = Some(self.checker.open(argument)?);
                }
            }
        }
    }

    /// The first few, up to enough boards for a vote.
    fn first_few(&mut self) -> Result<Vec<Result<Entry>>> {
        let (mut first, mut boards) = (Vec::new(), 0);
        while boards < VOTERS
            && (boards == 0 || first.len() < EXAMPLES)
            && let Some(next) = self.next()?
        {
            boards += usize::from(next.is_ok());
            first.push(next);
        }
        Ok(first)
    }
}

/// The first of the commonest.
fn usual_size(first: &[Result<Entry>]) -> Option<u64> {
    let sizes = || first.iter().flatten().map(|entry| entry.board.size());
    sizes().rev().max_by_key(|&size| sizes().filter(|&other| other == size).count())
}

impl Checker<'_> {
    pub(super) fn grade(&self, arguments: &[OsString]) -> Result<Grade> {
        let (queens, is_unique) = (self.arguments.goal.queens, self.arguments.unique);
        let mut answers = Answers {
            names: arguments.iter().map(|name| printable(&name.to_string_lossy())).collect(),
            ..Answers::default()
        };
        let puzzle = OnceCell::new();
        let grader_for = |size| {
            let mut board = self.with_puzzle(Board::new(size).with_rules(self.input.rules())?)?;
            self.input.add_to(&mut board)?;
            anyhow::Ok(Grader::new(puzzle.get_or_init(|| board), queens)?.unique(is_unique))
        };
        // A size past the limit is refused before any reading.
        let given = self.input.size.map(grader_for).transpose()?;
        let mut stream = Stream { checker: self, arguments: arguments.iter(), open: None, index: 0 };
        let mut first = stream.first_few()?;
        let size = self.input.size.or(usual_size(&first));
        if first.iter().all(Result::is_err)
            && let Some(Err(error)) = first.drain(..).next()
        {
            return Err(error);
        }
        let size = size.context("no board found; where there should be none, --size gives the board's size")?;
        let mut grader = given.map_or_else(|| grader_for(size), Ok)?;
        let mut first = first.into_iter();
        while let Some(found) = first.next().map_or_else(|| stream.next(), |found| Ok(Some(found)))? {
            answers.given += 1;
            match found {
                Ok(Entry { board, line: label }) => {
                    let board = self.answer(board)?;
                    if !grader.add(&board, label) {
                        answers.reject(|answers| format!("{}: {}", answers.place(label), fault(board, size, queens)));
                    }
                }
                Err(error) => answers.reject_unreadable(error),
            }
        }
        let report = grader.finish(EXAMPLES, Control::new().stop_when(&stop::is_requested))?;
        Ok(Grade { size, report, answers, is_unique })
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
    Ok(String::from_utf8(writer.into_inner()).context("columns are text")?.trim_end().to_owned())
}

/// Counts are strings, as in every report.
#[derive(Serialize)]
struct Report {
    verdict: &'static str,
    n: u64,
    solutions: String,
    answers: String,
    found: String,
    missing: String,
    repeated: String,
    wrong: String,
    examples: Examples,
}

#[derive(Serialize)]
struct Examples {
    missing: Vec<String>,
    repeated: Vec<String>,
    wrong: Vec<String>,
}

impl Grade {
    pub fn passes(&self) -> bool {
        self.missing() == 0 && self.report.repeated == 0 && self.answers.wrong == 0
    }

    pub fn verdict(&self) -> &'static str {
        if self.passes() { "correct" } else { "failed" }
    }

    pub fn missing(&self) -> u128 {
        self.report.solutions - self.report.found
    }

    fn examples(&self) -> Result<Examples> {
        let Self { report, answers, .. } = self;
        let verb = if self.is_unique { "is in the class of" } else { "repeats" };
        let repeat = |&(again, first): &(u64, u64)| format!("{} {verb} {}", answers.place(again), answers.place(first));
        let missing = report.first_missing.iter().map(columns).collect::<Result<_>>()?;
        Ok(Examples {
            missing,
            repeated: report.first_repeats.iter().map(repeat).collect(),
            wrong: answers.first_wrong.clone(),
        })
    }

    pub fn write_text(&self, output: &mut Output) -> Result<()> {
        let Self { size, report, answers, .. } = self;
        let solutions = counted(report.solutions, if self.is_unique { "distinct solution" } else { "solution" });
        if self.passes() {
            return Ok(writeln!(output, "correct: all {solutions} of the {size} x {size} board, each once")?);
        }
        let given = counted(answers.given, "answer");
        writeln!(output, "failed: {} of the {solutions} of the {size} x {size} board, in {given}", report.found)?;
        let Examples { missing, repeated, wrong } = self.examples()?;
        let kinds = [
            (self.missing(), "missing, as each row's column from 1", missing),
            (report.repeated, "repeated", repeated),
            (answers.wrong.into(), "wrong", wrong),
        ];
        for (count, kind, examples) in kinds.into_iter().filter(|(count, ..)| *count > 0) {
            writeln!(output, "{count} {kind}:")?;
            // A few at a time are enough to find a bug, and keep all three kinds on one screen.
            let shown = examples.len().min(10);
            examples[..shown].iter().try_for_each(|example| writeln!(output, "  {example}"))?;
            if count > shown as u128 {
                writeln!(output, "  and {} more", count - shown as u128)?;
            }
        }
        Ok(())
    }

    pub fn write_json(&self, output: &mut Output) -> Result<()> {
        let report = Report {
            verdict: self.verdict(),
            n: self.size,
            solutions: self.report.solutions.to_string(),
            answers: self.answers.given.to_string(),
            found: self.report.found.to_string(),
            missing: self.missing().to_string(),
            repeated: self.report.repeated.to_string(),
            wrong: self.answers.wrong.to_string(),
            examples: self.examples()?,
        };
        Ok(output.write_json(&report)?)
    }
}
