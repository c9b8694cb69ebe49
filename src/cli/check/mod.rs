//! `queens check`.

mod grade;
mod verdict;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use queens::{Board, Verdict};

use super::input::{BOARD_HELP, GoalOptions, InputOptions};
use super::options::{OutputOptions, TimeOptions};
use super::output::Output;
use super::{Status, is_closed_pipe, printable, say, stop};
use verdict::{Judged, counted};

/// Among many boards, only the first that fail are explained in full.
const EXPLAINED: u64 = 10;

/// Judge boards: solved, partial or in conflict
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens check board.txt                        a file in any notation
  queens check '3 . . 2' --partial              an unfinished board may pass
  queens check '2 4 1 3' '3 1 4 2' --all        every solution, each just once
  queens check board.txt --against '2 . . .'    an answer to a puzzle
  ./my_solver 8 | queens check --all            a program's whole output

Exit status: 0 if every board passes, 1 if one fails, 2 if one can't be read.")]
pub struct Arguments {
    #[arg(value_name = "BOARD", help = BOARD_HELP, default_value = "-", allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    boards: Vec<OsString>,

    /// Pass a board that lacks queens, if those that it has break no rule
    #[arg(long, conflicts_with = "all")]
    partial: bool,

    /// Demand every solution exactly once, and say which are missing, repeated or wrong
    #[arg(long)]
    all: bool,

    /// The puzzle that the boards answer: its queens, blocked squares and diagonals are added to each
    #[arg(long, value_name = "BOARD", value_hint = ValueHint::FilePath)]
    against: Option<OsString>,

    #[command(flatten)]
    goal: GoalOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    time: TimeOptions,

    /// Sentences, or JSON lines as with --json [default: by the output file's extension, else text]
    #[arg(short, long, value_name = "F", value_parser = ["text", "json"], conflicts_with = "json", help_heading = "Output")]
    format: Option<String>,

    #[command(flatten)]
    output: OutputOptions,
}

/// What both kinds of check work with.
struct Checker<'a> {
    arguments: &'a Arguments,
    options: OutputOptions,
    /// For the boards that are judged.
    input: InputOptions,
    puzzle: Option<Board>,
    is_json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let inputs: Vec<OsString> = arguments.boards.iter().chain(&arguments.against).cloned().collect();
    ensure!(inputs.iter().filter(|&input| input == "-").count() < 2, "standard input can be read just once");
    let options = arguments.output.begin(&inputs, arguments.time.time_limit)?;
    let by_name = |name: &str| (name == "json").then(|| name.to_owned());
    let format = options.format(arguments.format.clone(), by_name, "and check writes only text or JSON")?;
    let mut output = Output::open(options.output.as_deref())?;

    let (mut input, mut puzzle) = (arguments.input.clone(), None);
    if let Some(against) = &arguments.against {
        let (for_puzzle, for_answers) = input.split();
        puzzle = Some(for_puzzle.open(against, &options)?.only().context("--against")?);
        input = for_answers;
        input.size = puzzle.as_ref().map(Board::size);
        input.is_size_from_puzzle = true;
    }
    let checker = Checker { arguments, options, input, puzzle, is_json: format.as_deref() == Some("json") };
    let mut status = Status::Answer;
    let written = if arguments.all {
        checker.grade(&mut output, &mut status)
    } else {
        checker.judge_each(&mut output, &mut status)
    };
    // A report that a board has failed is a success at writing, and a closed pipe must not hide the failure.
    let delivered = if matches!(status, Status::Answer | Status::NoSolution) { Status::Answer } else { status };
    match written.and_then(|()| output.finish(delivered)) {
        Ok(Status::Interrupted) => Ok(Status::Interrupted),
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(status),
    }
}

#[derive(Default)]
struct Tally {
    solved: u64,
    partial: u64,
    in_conflict: u64,
    unreadable: u64,
    explained: u64,
}

impl Checker<'_> {
    fn with_puzzle(&self, mut board: Board) -> Result<Board> {
        if let Some(puzzle) = &self.puzzle {
            puzzle.queens().try_for_each(|queen| board.place(queen))?;
            puzzle.blocked().try_for_each(|square| board.block(square))?;
            puzzle.excluded().try_for_each(|diagonal| board.exclude(diagonal))?;
        }
        Ok(board)
    }

    fn judge_each(&self, output: &mut Output, status: &mut Status) -> Result<()> {
        let mut tally = Tally::default();
        let mut is_alone = self.arguments.boards.len() == 1;
        for argument in &self.arguments.boards {
            let mut boards = match self.input.open(argument, &self.options) {
                Ok(boards) => boards,
                Err(error) => {
                    tally.refuse(&error, output, status)?;
                    continue;
                }
            };
            let name = printable(&boards.name);
            let mut next = boards.next().or_else(|| Some(Err(boards.no_board())));
            while let Some(found) = next {
                if let Some(stop) = stop::requested() {
                    *status = stop.report("");
                    return Ok(());
                }
                next = boards.next();
                is_alone &= next.is_none();
                let judged = found.and_then(|(board, line)| {
                    let judged = Judged::of(self.with_puzzle(board)?, self.arguments.goal.queens, line);
                    judged.map_err(|error| boards.blame(error.context(format!("line {line}"))))
                });
                match judged {
                    Ok(judged) => {
                        self.report(&judged, (!is_alone).then_some(&name), &boards.name, &mut tally, output, status)?
                    }
                    Err(error) => tally.refuse(&error, output, status)?,
                }
            }
        }
        if !is_alone && !self.is_json {
            let Tally { solved, partial, in_conflict, unreadable, .. } = tally;
            let kinds =
                [(solved, "solved"), (partial, "partial"), (in_conflict, "in conflict"), (unreadable, "unreadable")];
            let present: Vec<String> =
                kinds.iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}")).collect();
            writeln!(
                output,
                "{}: {}",
                counted(solved + partial + in_conflict + unreadable, "board"),
                present.join(", ")
            )?;
        }
        Ok(())
    }

    /// `shown_name` is for a board that is one of several.
    fn report(
        &self,
        judged: &Judged,
        shown_name: Option<&String>,
        source: &str,
        tally: &mut Tally,
        output: &mut Output,
        status: &mut Status,
    ) -> Result<()> {
        let (count, passes) = match judged.report.verdict {
            Verdict::Solved => (&mut tally.solved, true),
            Verdict::Partial => (&mut tally.partial, self.arguments.partial),
            Verdict::Conflict => (&mut tally.in_conflict, false),
        };
        *count += 1;
        if !passes && *status == Status::Answer {
            *status = Status::NoSolution;
        }
        if self.is_json {
            return judged.write_json(output, source);
        }
        match shown_name {
            Some(name) if self.arguments.boards.len() > 1 => write!(output, "{name}, line {}: ", judged.line)?,
            Some(_) => write!(output, "line {}: ", judged.line)?,
            None => {}
        }
        writeln!(output, "{}", judged.summary())?;
        if shown_name.is_none() || judged.report.verdict == Verdict::Conflict && tally.explained < EXPLAINED {
            tally.explained += 1;
            judged.write_details(output)?;
            if shown_name.is_some() {
                writeln!(output)?;
            }
        }
        Ok(())
    }
}

impl Tally {
    fn refuse(&mut self, error: &anyhow::Error, output: &mut Output, status: &mut Status) -> Result<()> {
        (self.unreadable, *status) = (self.unreadable + 1, Status::BadInput);
        // So that the message comes in its place among the verdicts.
        output.flush()?;
        say(format_args!("error: {error:#}"));
        Ok(())
    }
}
