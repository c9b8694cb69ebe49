//! `queens merge`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::ValueHint;
use queens::ledger::{LedgerError, Merge, RecheckReport};
use queens::{Control, Count, Kernel, SearchError};

use super::options::{Auto, OutputOptions, RunOptions, With, auto_or_one_of};
use super::output::Output;
use super::progress::Progress;
use super::{Status, count, estimate, spare, stop};

/// Add up the ledgers of a count's shards
#[derive(clap::Args)]
#[command(after_help = "\
The total is printed only if the ledgers cover every block, and agree. Otherwise the status is 2,
and the error names the shards or the lines at fault. The ledgers are never changed.

Examples:
  queens count 16 --ledger a.ledger --shard 1/2  one half, on one machine
  queens count 16 --ledger b.ledger --shard 2/2  the other half, on another
  queens merge a.ledger b.ledger                 the total
  queens merge a.ledger b.ledger --recheck 1%    and count a part of it again")]
pub struct Arguments {
    /// Ledgers of one board, from count --ledger; they may overlap
    #[arg(value_name = "LEDGER", required = true, value_hint = ValueHint::FilePath)]
    ledgers: Vec<PathBuf>,

    /// First count a random part of the blocks again, such as 1%, with another kernel
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_hyphen_values = true)]
    recheck: Option<f64>,

    /// The kernel for --recheck; auto is the fastest of the CPU's that has not counted the block
    #[arg(long, default_value = "auto", requires = "recheck", value_parser = auto_or_one_of(Kernel::CHOICES, Kernel::name))]
    kernel: Auto<Kernel>,

    /// The GPUs to use, by their numbers in `queens devices` or parts of their names, with commas between;
    /// it implies --kernel gpu [default: $QUEENS_DEVICE, or else all real ones]
    #[arg(long, value_name = "D", requires = "recheck")]
    device: Option<String>,

    /// Count a solution and its rotations and reflections as one (those that keep the puzzle)
    #[arg(long)]
    unique: bool,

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
    unique: bool,
    blocks: usize,
    repeats: usize,
    damaged_lines: usize,
    recheck: Option<Recheck>,
    seconds: f64,
}

#[derive(serde::Serialize)]
struct Recheck {
    blocks: Vec<usize>,
    kernels: Vec<&'static str>,
    by_same_kernel: usize,
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = &arguments.output.begin(&[], arguments.running.time.time_limit)?;
    let is_json = count::is_json(options, "merge")?;
    let mut output = Output::open(options.output.as_deref())?;
    spare::files(options.output.as_deref(), &arguments.ledgers)?;

    let (start, merge) = (Instant::now(), Merge::read(&arguments.ledgers)?);
    merge.damage().iter().for_each(|damage| options.note(damage));

    let progress = Progress::start(!options.quiet);
    let advance = |done| progress.advance_to(done);
    let forecast = |seconds| estimate::warn_if_long(seconds, "recheck", "", &progress, options);
    let count = Count::new(merge.board())
        .unique(arguments.unique)
        .control(Control::new().stop_when(&stop::is_requested).on_progress(&advance).on_forecast(&forecast))
        .with(arguments.kernel, Count::kernel)
        .with(arguments.device.as_deref(), Count::device)
        .with(arguments.running.threads, Count::threads);
    let rechecked = arguments.recheck.map(|share| merge.recheck(share, arguments.running.seed, &count)).transpose();
    let result = rechecked.and_then(|rechecked| Ok((rechecked, merge.run(&count)?.solutions)));
    let how_far = progress.finish();
    let (rechecked, solutions) = match (result, stop::requested()) {
        (Err(LedgerError::Search(SearchError::Stopped)), Some(stop)) => {
            return Ok(stop.report(&format!(", with no total ({how_far})")));
        }
        (result, _) => result?,
    };

    if let Some(rechecked) = rechecked.as_ref().filter(|rechecked| !is_json && !rechecked.blocks.is_empty()) {
        options.note(describe(rechecked, merge.block_count()));
    }
    if is_json {
        let report = Report {
            n: merge.board().size(),
            solutions: solutions.to_string(),
            unique: arguments.unique,
            blocks: merge.block_count(),
            repeats: merge.repeats(),
            damaged_lines: merge.damage().iter().map(|damage| damage.lines.len()).sum(),
            recheck: rechecked.map(|RecheckReport { blocks, kernels, by_same_kernel, seed, .. }| Recheck {
                blocks,
                kernels: kernels.into_iter().map(Kernel::name).collect(),
                by_same_kernel,
                seed,
            }),
            seconds: start.elapsed().as_secs_f64(),
        };
        output.write_json(&report)?;
    } else {
        writeln!(output, "{solutions}")?;
    }
    output.finish(Status::Answer)
}

fn describe(RecheckReport { blocks, kernels, by_same_kernel, seed, .. }: &RecheckReport, all: usize) -> String {
    let kernels = kernels.iter().map(|kernel| kernel.name()).collect::<Vec<_>>().join(" and ");
    let caveat = match by_same_kernel {
        0 => String::new(),
        count => format!("; that kernel had counted {count} of them before, so the check is weaker"),
    };
    format!("the recheck agrees: {} of {all} blocks, by the {kernels} kernel, with --seed {seed}{caveat}", blocks.len())
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').and_then(|number| number.parse::<f64>().ok());
    let share = percent.map(|percent| percent / 100.0).filter(|&share| share > 0.0 && share <= 1.0);
    share.ok_or("it must be a percentage above 0 and at most 100, with its sign: 1%")
}
