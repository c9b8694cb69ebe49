//! `queens list`.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use queens::{Control, List, ListEnd, Solution};

use super::input::BoardOptions;
use super::options::{OutputOptions, RunOptions, whole_number};
use super::printer::{FormatOptions, Printer};
use super::progress::Progress;
use super::{Status, stop};

/// How long a solution may wait in the buffer while the search goes on.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Print every solution, in lexicographic order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens list 6                                     all four, as chessboards
  queens list 8 --unique --format columns           the twelve distinct ones
  queens list 8 --place b4,d5                       those with queens on b4 and d5
  queens list board.txt --limit 1                   the first way to complete a board
  queens list 15 --format columns --output all.txt  2,279,184 lines")]
pub struct Arguments {
    /// Print just the first of a solution's rotations and reflections (those that keep the board)
    #[arg(long)]
    unique: bool,

    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = limit, allow_negative_numbers = true)]
    limit: Option<u64>,

    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
}

fn limit(text: &str) -> Result<u64, String> {
    Some(whole_number(text)?).filter(|&limit| limit > 0).ok_or_else(|| "it must be at least 1".to_owned())
}

/// The printer, shared between the search's visitor and its progress reports.
struct Stream {
    printer: Printer,
    progress: Option<Progress>,
    listed: u64,
    flushed: Instant,
    failure: Option<anyhow::Error>,
}

impl Stream {
    fn print(&mut self, solution: &Solution) {
        self.listed += 1;
        if !self.printer.output().is_file() {
            // The boards may be on the screen that the bar is drawn on.
            self.progress = None;
        }
        self.failure = self.failure.take().or_else(|| self.printer.print(solution).err());
    }

    fn flush_if_due(&mut self) {
        if self.failure.is_none() && self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flushed = Instant::now();
            self.failure = self.printer.output().flush().err().map(Into::into);
        }
    }

    fn must_end(&self) -> bool {
        self.failure.is_some() || stop::is_requested()
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = &arguments.output;
    stop::watch(arguments.running.time_limit)?;
    let board = arguments.board.load(options)?;
    let opening = format!(r#"{{"n":{},"boards":["#, board.size());
    let mut printer = Printer::open(&arguments.format, options, board.size(), opening.clone())?;

    let has_screen_to_itself = printer.output().is_file() || printer.output().is_terminal();
    let (start, progress) = (Instant::now(), Some(Progress::start(!options.quiet && has_screen_to_itself)));
    let shared = Mutex::new(Stream { printer, progress, listed: 0, flushed: start, failure: None });
    let stream = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let must_end = || stream().must_end();
    let advance = |done: f64| {
        let mut stream = stream();
        stream.flush_if_due();
        if let Some(progress) = &stream.progress {
            progress.advance_to(arguments.limit.map_or(done, |limit| done.max(stream.listed as f64 / limit as f64)));
        }
    };
    let mut list =
        List::new(&board).unique(arguments.unique).control(Control::new().stop_when(&must_end).on_progress(&advance));
    if let Some(queens) = arguments.board.queens {
        list = list.queens(queens);
    }
    let report = list.run(|solution| {
        let mut stream = stream();
        stream.print(solution);
        if stream.must_end() || Some(stream.listed) == arguments.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;

    let Stream { printer, progress, listed, failure, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    drop(progress);
    failure.map_or(Ok(()), Err)?;
    let is_complete = report.end == ListEnd::Exhausted;
    let stopped = stop::requested().filter(|_| !is_complete && Some(listed) != arguments.limit);
    let status = stopped.map_or(if listed == 0 { Status::NoSolution } else { Status::Answer }, stop::Stop::status);

    let mut output = printer.into_output();
    if options.json {
        let opening = if listed == 0 { &opening } else { "" };
        let solutions = serde_json::to_string(&is_complete.then(|| listed.to_string()))?;
        let (status, seconds) = (status.in_report(), start.elapsed().as_secs_f64());
        writeln!(
            output,
            r#"{opening}],"status":"{status}","listed":"{listed}","solutions":{solutions},"seconds":{seconds}}}"#
        )?;
    }
    let status = output.finish(status)?;
    if let Some(stop) = stopped {
        stop.report(&format!(", with the list unfinished after {listed} solutions"));
    } else if status == Status::NoSolution {
        options.no_solution(arguments.board.plain_obstacle(&board));
    }
    Ok(status)
}
