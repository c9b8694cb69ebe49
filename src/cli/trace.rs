//! `queens trace`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use queens::{Algorithm, Control, Step, Trace};

use super::input::{BoardOptions, StartOptions};
use super::options::{OutputOptions, RunOptions, With, at_least_one};
use super::outcome::{explain, status_of};
use super::output::Output;
use super::stats::Stats;
use super::tuning::{AlgorithmName, Tuning};
use super::{Status, stop};
use crate::algorithms::Event;
use crate::engine::MAX_SUCCESSORS_SIZE;

/// Print an algorithm's every step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens trace 4                                  Wirth's search, as sentences
  queens trace 5 --algorithm dancing-links --all  to the end of the search
  queens trace 8 -a repair --seed 1 --json        a line of JSON for each step
  queens trace 8 --limit 20 --calls               just the beginning, with each recursive call
  queens trace 4 --start a4,b4,c4,d4 --seed 1     a climb from this board, with its successors")]
pub struct Arguments {
    /// A name or number from `queens algorithms` [default: wirth]
    #[arg(short, long, value_name = "A", value_parser = AlgorithmName, hide_possible_values = true)]
    algorithm: Option<Algorithm>,

    /// Go on past the first solution
    #[arg(long)]
    all: bool,

    /// Make a step of each recursive call, and of each return
    #[arg(long)]
    calls: bool,

    /// In a local search, show the attacking pairs after every move that could be made [default: with --start]
    #[arg(long)]
    successors: bool,

    /// Stop after K steps
    #[arg(long, value_name = "K", value_parser = at_least_one, allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Show the search's counters, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    running: RunOptions,

    /// Sentences, or JSON lines as with --json [default: by the output file's extension, else text]
    #[arg(short, long, value_name = "F", conflicts_with = "json", help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: Tuning,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let algorithm = arguments.tuning.tuned(arguments.start.algorithm(arguments.algorithm.clone()))?;
    let (board, start, options) =
        &arguments.board.begin_from(&arguments.start, &arguments.running, &arguments.output)?;
    let by_name = |name: &str| Format::from_str(name, false).ok();
    let is_json =
        options.format(arguments.format, by_name, "and trace writes only text or JSON")? == Some(Format::Json);
    let mut output = Output::open(options.output.as_deref())?;

    let trace = Trace::new(board)
        .all(arguments.all)
        .calls(arguments.calls)
        .successors(arguments.successors || (start.is_some() && board.size() <= MAX_SUCCESSORS_SIZE))
        .with(start.as_ref(), Trace::start)
        .control(Control::new().stop_when(&stop::is_requested))
        .with(algorithm, Trace::algorithm)
        .with(arguments.board.goal.queens, Trace::queens)
        .with(arguments.running.seed, Trace::seed);
    let (start, mut written, mut last_step) = (Instant::now(), Ok(()), 0);
    let report = trace.run(|step| {
        (written, last_step) = (write_step(&mut output, step, is_json), step.number());
        if written.is_err() || Some(last_step) == arguments.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    written?;

    // Reaching the limit is an answer, but a search that was stopped after a solution is not whole.
    let is_cut_at_limit = Some(last_step) == arguments.limit && report.outcome == queens::Outcome::Stopped;
    let stopped_late = stop::requested().filter(|_| arguments.all && report.outcome.solution().is_some());
    let status = if is_cut_at_limit {
        Status::Answer
    } else {
        stopped_late.map_or(status_of(&report.outcome), stop::Stop::status)
    };
    let status = output.finish(status)?;
    // The first step has already named the seed.
    Stats::of(&report, start.elapsed()).tell(arguments.stats, report.seed, options);
    match stopped_late {
        _ if is_cut_at_limit => {}
        Some(stop) => drop(stop.report("")),
        None => explain(&report, board, &arguments.board.goal, options),
    }
    Ok(status)
}

fn write_step(output: &mut Output, step: &Step, is_json: bool) -> io::Result<()> {
    if is_json {
        serde_json::to_writer(&mut *output, step)?;
        return writeln!(output);
    }
    writeln!(output, "{:>4}  {step}", step.number())?;
    let Event::Successors { pairs } = &step.event else { return Ok(()) };
    let width = pairs.iter().flatten().flatten().max().map_or(1, |most| most.to_string().len());
    pairs.iter().try_for_each(|row| {
        let cell = |pairs: &Option<u64>| format!(" {:>width$}", pairs.map_or("Q".to_owned(), |it| it.to_string()));
        writeln!(output, "     {}", row.iter().map(cell).collect::<String>())
    })
}
