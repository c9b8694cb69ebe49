//! `queens check`.

mod arguments;
mod boards;
mod checker;
mod gradebook;
mod rank;
mod verdict;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use queens::{GradeError, SearchError};

use super::output::Output;
use super::{Status, is_closed_pipe, spare, stop};
pub use arguments::Arguments;
use arguments::Shape;
use checker::Checker;

pub fn run(arguments: &Arguments) -> Result<Status> {
    let inputs: Vec<OsString> = arguments.boards.iter().chain(&arguments.against).cloned().collect();
    ensure!(inputs.iter().filter(|&input| input == "-").count() < 2, "standard input can be read just once");
    let options = arguments.output.begin(&inputs, arguments.time.time_limit)?;
    ensure!(
        arguments.last || !arguments.each || !arguments.partial,
        "--each demands every solution; with --last, it takes --partial"
    );
    ensure!(arguments.each || arguments.format != Some(Shape::Csv), "csv has a row for each file, so it needs --each");
    if arguments.each {
        spare::files(options.output.as_deref(), &arguments.boards)?;
    }
    let by_name = |name: &str| Shape::from_str(name, false).ok().filter(|&shape| arguments.each || shape != Shape::Csv);
    let shape = options.format(arguments.format, by_name, "and check writes only text or JSON, or CSV with --each")?;
    let mut output = Output::open(options.output.as_deref())?;

    let (mut input, mut puzzle) = (arguments.input.clone(), None);
    if let Some(against) = &arguments.against {
        let (board, for_answers) = input.read_puzzle(against, &options).context("--against")?;
        (input, puzzle) = (for_answers, Some(board));
    }
    let checker = Checker { arguments, options, input, puzzle, shape: shape.unwrap_or(Shape::Text) };
    let mut status = Status::Answer;
    let written = match arguments {
        Arguments { each: true, .. } => checker.write_gradebook(&mut output, &mut status),
        Arguments { all: true, .. } => checker.write_grade(&mut output, &mut status),
        _ => checker.judge_each(&mut output, &mut status),
    };
    // A report that a board has failed is a success at writing, and a closed pipe must not hide the failure.
    let is_whole =
        matches!(status, Status::Answer | Status::NoSolution) || arguments.each && status == Status::BadInput;
    match written.and_then(|()| output.finish(if is_whole { Status::Answer } else { status })) {
        Ok(Status::Interrupted) => Ok(Status::Interrupted),
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

impl Checker<'_> {
    fn write_grade(&self, output: &mut Output, status: &mut Status) -> Result<()> {
        let grade = match (self.task().grade(&mut self.answers(&self.arguments.boards)), stop::requested()) {
            (Err(error), Some(stop))
                if matches!(error.downcast_ref(), Some(GradeError::Search(SearchError::Stopped))) =>
            {
                *status = stop.report("");
                return Ok(());
            }
            (graded, _) => graded?,
        };
        *status = if grade.passes() { Status::Answer } else { Status::NoSolution };
        Ok(if self.shape == Shape::Json { output.write_json(&grade) } else { writeln!(output, "{grade}") }?)
    }
}
