//! `queens generate`.

use anyhow::Result;
use queens::notation::Format;
use queens::{Control, Difficulty, Generate, SearchError};

use super::options::{OutputOptions, RunOptions, With, one_of, whole_number};
use super::printer::{FormatOptions, Printer};
use super::progress::Progress;
use super::{Status, say, stop};

/// Make a random instance, or a puzzle with one solution
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("kind").multiple(true).required(true))]
#[command(after_help = "\
Examples:
  queens generate 8 --one-solution                    a puzzle with no clue to spare
  queens generate 8 --difficulty easy -o puzzle.svg   one for a beginner, to print
  queens generate 60 --fixed 42 --seed 1              completion: about half have a solution
  queens generate 21 --excluded 19 -o hard.param      excluded diagonals
  queens generate 100 --blocked 8000 --solvable       blocked squares, around a hidden solution")]
pub struct Arguments {
    /// The board's size
    #[arg(value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    size: u64,

    /// Place K queens that don't attack each other
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true, group = "kind")]
    fixed: Option<u64>,

    /// Block K squares
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true, group = "kind")]
    blocked: Option<u64>,

    /// Exclude D diagonals
    #[arg(long, value_name = "D", value_parser = whole_number, allow_negative_numbers = true, group = "kind")]
    excluded: Option<u64>,

    /// Plant a solution, so that the instance has at least one
    #[arg(long)]
    solvable: bool,

    /// Make a puzzle: exactly one solution, and no clue to spare
    #[arg(long, group = "kind", conflicts_with_all = ["fixed", "blocked", "excluded"])]
    one_solution: bool,

    /// Make a puzzle whose hardest step is this
    #[arg(long, value_name = "D", value_parser = one_of(Difficulty::ALL, Difficulty::name), group = "kind")]
    #[arg(conflicts_with_all = ["fixed", "blocked", "excluded"])]
    difficulty: Option<Difficulty>,

    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    /// Its own fields stay at the top, so that the report reads as a board.
    #[serde(flatten)]
    board: crate::notation::BoardJson<'a>,
    seed: u64,
    difficulty: Option<&'static str>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = &arguments.output.begin(&[], arguments.running.time.time_limit)?;
    let (size, has) = (arguments.size, |count: Option<u64>| count > Some(0));
    // The usual default would lose what was asked for.
    let is_crammed = arguments
        .fixed
        .zip(arguments.blocked)
        .is_some_and(|(queens, blocked)| u128::from(queens) + u128::from(blocked) == u128::from(size).pow(2));
    let needs_json =
        has(arguments.excluded) || has(arguments.blocked) && Format::default_for(size) != Format::Grid || is_crammed;
    let default = if needs_json { Format::Json } else { Format::default_for(size) };
    let mut printer = Printer::open_with_default(&arguments.format, options, size, default)?;

    let generate = Generate::new(size)
        .solvable(arguments.solvable)
        .one_solution(arguments.one_solution)
        .control(Control::new().stop_when(&stop::is_requested))
        .with(arguments.fixed, Generate::fixed)
        .with(arguments.blocked, Generate::blocked)
        .with(arguments.excluded, Generate::excluded)
        .with(arguments.difficulty, Generate::difficulty)
        .with(arguments.running.seed, Generate::seed);
    let progress = Progress::start(!options.quiet);
    let made = generate.run();
    drop(progress);
    let report = match (made, stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report("")),
        (Err(SearchError::Stopped), None) => {
            say(format_args!(
                "gave up: no such puzzle was found; try another seed or a smaller board{}",
                stop::output_file().caveat()
            ));
            return Ok(Status::GaveUp);
        }
        (made, _) => made?,
    };

    if options.json {
        let difficulty = report.difficulty.map(Difficulty::name);
        printer.output().write_json(&Report { board: (&report.board).into(), seed: report.seed, difficulty })?;
    } else {
        printer.print_whole_board(&report.board)?;
        if let Some(difficulty) = report.difficulty.filter(|_| arguments.difficulty.is_none()) {
            options.note(format_args!("this puzzle is {difficulty}"));
        }
        if arguments.running.seed.is_none() {
            options.note_seed(report.seed);
        }
    }
    printer.into_output()?.finish(Status::Answer)
}
