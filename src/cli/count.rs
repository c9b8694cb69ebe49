//! `queens count`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use clap::ValueHint;
use queens::ledger::{Ledger, LedgerError, Shard};
use queens::{Control, Count, Estimate, Kernel, Method, SearchError};

use super::input::BoardOptions;
use super::options::{Auto, OutputOptions, RunOptions, With, auto_or_one_of, whole_number};
use super::output::Output;
use super::progress::Progress;
use super::{Status, estimate, spare, stop};

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 19                        every solution, on every core
  queens count 8 --unique                up to rotation and reflection
  queens count 12 --place a1 --block c2  with a fixed queen and a blocked square
  queens count 16 --estimate             about how many, and what the count would cost
  queens count 16 --ledger 16.ledger     keeps its work; the same command resumes it
  queens count 8 --queens 5              5 queens on an 8 x 8 board
  queens count board.txt --json          a grid of Q . # and the whole report")]
pub struct Arguments {
    /// Count a solution and its rotations and reflections as one (those that keep the puzzle)
    #[arg(long)]
    unique: bool,

    /// What the colour split runs on; auto is the CPU's best instruction set, and gpu takes an empty board
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of(Kernel::CHOICES, Kernel::name))]
    kernel: Auto<Kernel>,

    /// The GPUs to use, by their numbers in `queens devices` or parts of their names, with commas between;
    /// it implies --kernel gpu [default: $QUEENS_DEVICE, or else all real ones]
    #[arg(long, value_name = "D")]
    device: Option<String>,

    /// How to count; all give the same answer, so one can check another
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of(Method::ALL, Method::name))]
    method: Auto<Method>,

    /// Don't count: sample for about ten seconds, and estimate the answer and the time
    #[arg(long)]
    estimate: bool,

    /// Take exactly K samples for the estimate; with --seed, its solutions are then repeatable
    #[arg(long, value_name = "K", requires = "estimate", value_parser = whole_number, allow_negative_numbers = true)]
    samples: Option<u64>,

    /// Record finished work in FILE, and skip what is already there
    #[arg(long, value_name = "FILE", conflicts_with = "estimate", value_hint = ValueHint::FilePath)]
    ledger: Option<PathBuf>,

    /// Count just part I of M, from 1, and print nothing; merge adds up the parts
    #[arg(long, value_name = "I/M", requires = "ledger", allow_hyphen_values = true)]
    shard: Option<Shard>,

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
    let is_json = is_json(options, "count")?;
    let mut output = Output::open(options.output.as_deref())?;

    let start = Instant::now();
    let count = Count::new(board)
        .unique(arguments.unique)
        .with(arguments.board.goal.queens, Count::queens)
        .with(arguments.kernel, Count::kernel)
        .with(arguments.device.as_deref(), Count::device)
        .with(arguments.method, Count::method)
        .with(arguments.running.threads, Count::threads);
    let ledger = arguments.ledger.as_deref().map(|path| open_ledger(path, arguments, &count, options)).transpose()?;

    let progress = Progress::resume(!options.quiet, ledger.as_ref().map_or(0.0, Ledger::share_done));
    let advance = |done| progress.advance_to(done);
    let advice = match ledger {
        Some(_) => "",
        None => "; --estimate gives a closer figure, and --ledger FILE lets it be resumed",
    };
    let forecast = |seconds| estimate::warn_if_long(seconds, "count", advice, &progress, options);
    let count =
        count.control(Control::new().stop_when(&stop::is_requested).on_progress(&advance).on_forecast(&forecast));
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

    let result = ledger.as_ref().map_or_else(|| Ok(Some(count.run()?)), |ledger| ledger.run(&count));
    let how_far = progress.finish();
    let counted = match (result, stop::requested()) {
        (Err(LedgerError::Search(SearchError::Stopped)), Some(stop)) => {
            let way_on = if ledger.is_some() { "; the same command resumes it" } else { "" };
            return Ok(stop.report(&format!(", with no count ({how_far}){way_on}")));
        }
        (Err(error @ (LedgerError::Io { .. } | LedgerError::Search(SearchError::Device { .. }))), _)
            if ledger.is_some() =>
        {
            bail!("{error}; its work is kept, and the same command resumes it")
        }
        (result, _) => result?,
    };
    let Some(counted) = counted.filter(|_| arguments.shard.is_none()) else { return Ok(Status::Answer) };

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
        output.write_json(&report)?;
    } else {
        writeln!(output, "{}", counted.solutions)?;
    }
    // The count may have taken days: a full disk must not lose it.
    output.finish(Status::Answer).map_err(|error| error.context(format!("the count is {}", counted.solutions)))
}

/// For a command whose answer is a number.
pub fn is_json(options: &OutputOptions, command: &str) -> Result<bool> {
    let refusal = format!("and {command} writes only digits or JSON");
    Ok(options.format(None, |name| (name == "json").then_some(()), &refusal)?.is_some())
}

fn open_ledger(path: &Path, arguments: &Arguments, count: &Count<'_>, options: &OutputOptions) -> Result<Ledger> {
    ensure!(path != "-", "a ledger is read back, so it must be a file; write ./- for one of that name");
    if options.output.as_deref().is_some_and(|output| spare::are_one_file(output, path)) {
        bail!("--output would replace the ledger {}; give it another name", path.display());
    }
    let for_merge = [("--unique", arguments.unique), ("--output", options.output.is_some())];
    if let Some((flag, _)) = for_merge.into_iter().find(|&(_, is_given)| is_given && arguments.shard.is_some()) {
        bail!("a shard has no answer of its own: give {flag} to merge instead");
    }

    let mut ledger = Ledger::open(path, count)?;
    if let Some(shard) = arguments.shard {
        ledger = ledger.shard(shard)?;
    }
    if let Some(damage) = ledger.damage() {
        options.note(format_args!("{damage}; any work that is lost is done again"));
    }
    let (all, left) = (ledger.block_count(), ledger.blocks_left().len());
    if left < all {
        options.note(format_args!("{} already has {} of the {all} blocks to count", path.display(), all - left));
    }
    Ok(ledger)
}
