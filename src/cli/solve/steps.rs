//! `queens solve --explain`.

use std::io::Write;

use anyhow::{Result, ensure};
use queens::notation::Format;
use queens::{Board, Control, Deduction, Difficulty, Explanation, SearchError, Square};
use serde::Serialize;

use super::arguments::Arguments;
use crate::cli::options::OutputOptions;
use crate::cli::output::Output;
use crate::cli::printer::Printer;
use crate::cli::progress::Progress;
use crate::cli::{Status, stop};
use crate::notation::BoardJson;

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    board: Option<BoardJson<'a>>,
    unique: bool,
    difficulty: Option<&'static str>,
    obstacle: Option<&'a str>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    kind: &'static str,
    text: String,
    queen: Option<[u64; 2]>,
    ruled_out: Vec<[u64; 2]>,
    turns_on: Vec<[u64; 2]>,
}

pub fn run(arguments: &Arguments, board: &Board, options: &OutputOptions) -> Result<Status> {
    let (chosen, mut printer) = (arguments.format.chosen(options)?, Printer::open(&arguments.format, options, board)?);
    // Words would spoil a file that is in some format.
    let is_apart = chosen.is_some() && options.output.as_ref().is_some_and(|path| path.as_os_str() != "-");
    ensure!(
        is_apart || !matches!(chosen, Some(Format::Svg | Format::Png | Format::Tikz)),
        "--explain prints its steps here, so a picture needs a file of its own; name one with --output"
    );
    let progress = Progress::start(!options.quiet);
    let told = queens::explain(board, Control::new().stop_when(&stop::is_requested));
    drop(progress);
    let told = match (told, stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report("")),
        (told, _) => told?,
    };

    let status = if told.solution.is_some() { Status::Answer } else { Status::NoSolution };
    if chosen == Some(Format::Json) {
        printer.output().write_json(&report(&told, board, status)?)?;
    } else {
        if is_apart {
            let mut screen = Output::open(None)?;
            write_steps(&mut screen, &told, board.size())?;
            screen.finish(Status::Answer)?;
        } else {
            write_steps(printer.output(), &told, board.size())?;
            told.solution.iter().try_for_each(|_| writeln!(printer.output()))?;
        }
        told.solution.iter().try_for_each(|solution| printer.print(solution))?;
    }
    let status = printer.into_output()?.finish(status)?;
    if told.solution.is_none() {
        options.no_solution(told.obstacle);
    }
    Ok(status)
}

fn write_steps(output: &mut Output, told: &Explanation, size: u64) -> Result<()> {
    let width = told.steps.len().to_string().len();
    for (number, step) in (1..).zip(&told.steps) {
        writeln!(output, "{number:width$}. {}", step.describe(size))?;
    }
    let guesses = match told.steps.iter().filter(|step| matches!(step, Deduction::Guess { .. })).count() {
        1 => "1 guess".to_owned(),
        count => format!("{count} guesses"),
    };
    match told.difficulty {
        _ if told.solution.is_none() => {}
        _ if told.steps.is_empty() => writeln!(output, "The board is solved already.")?,
        Some(difficulty) => writeln!(output, "This is the only solution, and the puzzle is {difficulty}.")?,
        None if told.is_unique => {
            writeln!(output, "That took {guesses}. A search shows that this is the only solution.")?
        }
        None => writeln!(output, "That took {guesses}. The board has other solutions too.")?,
    }
    Ok(())
}

fn report<'a>(told: &'a Explanation, board: &'a Board, status: Status) -> Result<Report<'a>> {
    let pair = |square: &Square| [square.row.0 + 1, square.column.0 + 1];
    let (mut position, mut steps) = (board.clone(), Vec::new());
    for step in &told.steps {
        steps.push(Step {
            kind: step.kind(),
            text: step.describe(board.size()),
            queen: step.queen().as_ref().map(pair),
            ruled_out: step.ruled_out().iter().map(pair).collect(),
            turns_on: step.turns_on(&position).iter().map(pair).collect(),
        });
        step.apply(&mut position)?;
    }
    Ok(Report {
        status: status.in_report(),
        board: told.solution.as_ref().map(Into::into),
        unique: told.is_unique,
        difficulty: told.difficulty.map(Difficulty::name),
        obstacle: told.obstacle.as_deref(),
        steps,
    })
}
