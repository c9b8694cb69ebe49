//! `queens count`.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use queens::{Control, Count, Estimate, Kernel, Method, SearchError};

use super::input::BoardOptions;
use super::options::{Auto, OutputOptions, RunOptions, With, auto_or_one_of, whole_number};
use super::output::Output;
use super::progress::Progress;
use super::{Status, estimate, stop};

/// A note comes before a count that will take longer.
const LONG_SECONDS: f64 = 3600.0;

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 19                        every solution, on every core
  queens count 8 --unique                up to rotation and reflection
  queens count 12 --place a1 --block c2  with a fixed queen and a blocked square
  queens count 16 --estimate             about how many, and what the count would cost
  queens count 8 --queens 5              5 queens on an 8 x 8 board
  queens count board.txt --json          a grid of Q . # and the whole report")]
pub struct Arguments {
    /// Count a solution and its rotations and reflections as one (those that keep the board)
    #[arg(long)]
    unique: bool,

    /// The instruction set for the colour split
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of(Kernel::ALL, Kernel::name))]
    kernel: Auto<Kernel>,

    /// How to count; all give the same answer, so one can check another
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of(Method::ALL, Method::name))]
    method: Auto<Method>,

    /// Don't count: sample for about ten seconds, and estimate the answer and the CPU time
    #[arg(long)]
    estimate: bool,

    /// Take exactly K samples for the estimate; with --seed, its solutions are then repeatable
    #[arg(long, value_name = "K", requires = "estimate", value_parser = whole_number, allow_negative_numbers = true)]
    samples: Option<u64>,

    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(serde::Serialize)]
struct Report {
    n: u64,
    /// A string, because it outgrows a double.
    solutions: String,
    kernel: &'static str,
    threads: usize,
    seconds: f64,
    method: Option<&'static str>,
    queens: u64,
    unique: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (board, options) = &arguments.board.begin(&arguments.running, &arguments.output)?;
    let is_json =
        options.format(None, |name| (name == "json").then_some(()), "and count writes only digits or JSON")?.is_some();
    let mut output = Output::open(options.output.as_deref())?;

    let (start, progress) = (Instant::now(), Progress::start(!options.quiet));
    let advance = |done| progress.advance_to(done);
    let forecast = |seconds| {
        if seconds > LONG_SECONDS {
            progress.above(|| options.note(estimate::warning(seconds)));
        }
    };
    let count = Count::new(board)
        .unique(arguments.unique)
        .control(Control::new().stop_when(&stop::is_requested).on_progress(&advance).on_forecast(&forecast))
        .with(arguments.board.goal.queens, Count::queens)
        .with(arguments.kernel, Count::kernel)
        .with(arguments.method, Count::method)
        .with(arguments.running.threads, Count::threads);
    if arguments.estimate {
        let result = Estimate::of(count)
            .with(arguments.samples, Estimate::samples)
            .with(arguments.running.seed, Estimate::seed)
            .run();
        drop(progress);
        match (result, stop::requested()) {
            (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report(", with no estimate")),
            (result, _) if is_json => estimate::write_json(&mut output, board.size(), &result?)?,
            (result, _) => {
                let report = result?;
                estimate::write_text(&mut output, &report)?;
                if arguments.samples.is_some() && arguments.running.seed.is_none() {
                    options.note_seed(report.seed);
                }
            }
        }
        return output.finish(Status::Answer);
    }

    let result = count.run();
    let how_far = progress.finish();
    let counted = match (result, stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report(&format!(", with no count ({how_far})"))),
        (result, _) => result?,
    };

    if counted.solutions == 0
        && let Some(obstacle) = arguments.board.goal.plain_obstacle(board)
    {
        options.note(obstacle);
    }
    if let (Some(kernel), Some(method)) = (arguments.kernel.filter(|&kernel| kernel != counted.kernel), counted.method)
    {
        options.note(format_args!(
            "the {kernel} kernel was not used: it belongs to the colour split, and this count was by {method}"
        ));
    }
    if is_json {
        let report = Report {
            n: board.size(),
            solutions: counted.solutions.to_string(),
            kernel: counted.kernel.name(),
            threads: counted.threads,
            seconds: start.elapsed().as_secs_f64(),
            method: counted.method.map(Method::name),
            queens: arguments.board.goal.queens.unwrap_or(board.size()),
            unique: arguments.unique,
        };
        writeln!(output, "{}", serde_json::to_string(&report)?)?;
    } else {
        writeln!(output, "{}", counted.solutions)?;
    }
    // The count may have taken days: a full disk must not lose it.
    output.finish(Status::Answer).map_err(|error| error.context(format!("the count is {}", counted.solutions)))
}
