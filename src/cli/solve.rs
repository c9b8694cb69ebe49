//! `queens solve`.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, bail};

use super::input::BoardOptions;
use super::options::{OutputOptions, RunOptions};
use super::printer::{FormatOptions, Printer};
use super::{Status, stop};

/// Print one solution of an empty board, at any size
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens solve 8                         a chessboard
  queens solve 8 --format columns        each row's column, on one line
  queens solve 1000000 --output big.txt  a million queens")]
pub struct Arguments {
    /// How to find it: auto is the explicit formula
    #[arg(long, value_name = "A", value_enum, default_value = "auto")]
    algorithm: Algorithm,

    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Algorithm {
    Auto,
    #[value(alias = "7")]
    Explicit,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = &arguments.output;
    stop::watch(arguments.running.time_limit)?;
    let board = arguments.board.load(options)?;
    if arguments.running.seed.is_some() && arguments.algorithm == Algorithm::Auto {
        bail!("--seed asks for a random solution, and solve has only the formula");
    }
    if arguments.board.queens.is_some_and(|queens| queens != board.size()) {
        bail!("solve puts a queen in every row; `list --limit 1` takes --queens");
    }
    let mut printer =
        Printer::open(&arguments.format, options, board.size(), r#"{"status":"solved","board":"#.to_owned())?;

    let start = Instant::now();
    let status = match queens::solve(&board)? {
        Some(solution) => printer.print(&solution).map(|()| Status::Answer)?,
        None => Status::NoSolution,
    };
    let mut output = printer.into_output();
    if options.json {
        if status == Status::NoSolution {
            write!(output, r#"{{"status":"none","board":null"#)?;
        }
        let seed = serde_json::to_string(&arguments.running.seed)?;
        writeln!(output, r#","seed":{seed},"stats":{{"seconds":{}}}}}"#, start.elapsed().as_secs_f64())?;
    }
    if status == Status::NoSolution {
        options.no_solution(None);
    }
    output.finish(status)
}
