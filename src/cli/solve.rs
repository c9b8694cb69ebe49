//! `queens solve`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use queens::{Algorithm, Board, Control, Outcome, Solve, SolveReport};

use super::input::BoardOptions;
use super::options::{Auto, OutputOptions, RunOptions, With};
use super::printer::{FormatOptions, Printer};
use super::progress::Progress;
use super::stats::Stats;
use super::tuning::{AutoOrAlgorithmName, Tuning};
use super::{Status, say, stop};

/// Print one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens solve 8                                by formula
  queens solve 1000000 --seed 1 -o big.txt      a random solution, with a million queens
  queens solve 8 --place b4,d5                  complete a board
  queens solve 8 --algorithm wirth --stats      by backtracking, with its counters
  queens solve 8 -a tail-first --format prolog  as a logic program would")]
pub struct Arguments {
    /// A name or number from `queens algorithms`. auto is the formula on an empty board, swap given
    /// a seed, and forward-checking on any other board
    #[arg(short, long, value_name = "A", default_value = "auto", value_parser = AutoOrAlgorithmName, hide_possible_values = true)]
    algorithm: Auto<Algorithm>,

    /// Show the search's counters, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: Tuning,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let algorithm = arguments.tuning.tuned(arguments.algorithm.clone())?;
    let (board, options) = &arguments.board.begin(&arguments.running, &arguments.output)?;
    let mut printer = Printer::open(&arguments.format, options, board.size(), Some(r#"{"status":"solved","board":"#))?;

    let solve = Solve::new(board)
        .control(Control::new().stop_when(&stop::is_requested))
        .with(algorithm, Solve::algorithm)
        .with(arguments.board.goal.queens, Solve::queens)
        .with(arguments.running.seed, Solve::seed);
    let (start, progress) = (Instant::now(), Progress::start(!options.quiet));
    let report = solve.run()?;
    let stats = Stats::of(&report, start.elapsed());
    drop(progress);

    let status = status_of(&report.outcome);
    if let Some(solution) = report.outcome.solution() {
        printer.print(solution)?;
    }
    let mut output = printer.into_output()?;
    if options.json {
        if status != Status::Answer {
            write!(output, r#"{{"status":"{}","board":null"#, status.in_report())?;
        }
        writeln!(output, "{}}}", stats.json_fields())?;
    }
    let status = output.finish(status)?;
    stats.tell(arguments.stats, arguments.running.seed, options);
    explain(&report, board, &arguments.board, options);
    Ok(status)
}

pub fn status_of(outcome: &Outcome) -> Status {
    match outcome {
        Outcome::Solved(_) => Status::Answer,
        Outcome::NoSolution => Status::NoSolution,
        Outcome::Stopped => stop::requested().map_or(Status::GaveUp, stop::Stop::status),
        _ => Status::GaveUp,
    }
}

/// Says why a search gave no solution.
pub fn explain(report: &SolveReport, board: &Board, board_options: &BoardOptions, options: &OutputOptions) {
    match (&report.outcome, stop::requested()) {
        (Outcome::Solved(_), _) => {}
        (Outcome::NoSolution, _) => options.no_solution(board_options.goal.plain_obstacle(board)),
        (Outcome::Stopped, Some(stop)) => drop(stop.report("")),
        _ => {
            let caveat = stop::output_file().caveat();
            say(format_args!("{} gave up, which does not prove that there is no solution{caveat}", report.algorithm));
        }
    }
}
