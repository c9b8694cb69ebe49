//! `queens count`.

mod arguments;
mod heat;
mod report;
mod table;

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use queens::ledger::{Ledger, LedgerError};
use queens::{Board, Control, Count, Estimate, SearchError};

use super::options::{OutputOptions, With};
use super::output::Output;
use super::progress::Progress;
use super::{Status, estimate, spare, stop};
pub use arguments::Arguments;
use arguments::Shape;
use report::Counted;

pub fn run(arguments: &Arguments) -> Result<Status> {
    if let Some(sizes) = arguments.board.sizes()? {
        return table::of_sizes(arguments, &sizes);
    }
    let (board, options) = &arguments.board.begin(&arguments.running, &arguments.output)?;
    let is_csv = !arguments.estimate && arguments.ledger.is_none() && arguments.shape(options)? == Shape::Csv;
    if arguments.heat {
        heat::run(arguments, board, options)
    } else if arguments.symmetry || arguments.format.is_some() || is_csv {
        table::run(arguments, std::slice::from_ref(board), false, options)
    } else {
        one_number(arguments, board, options)
    }
}

fn one_number(arguments: &Arguments, board: &Board, options: &OutputOptions) -> Result<Status> {
    let is_json = is_json(options, "count")?;
    let mut output = Output::open(options.output.as_deref())?;

    let start = Instant::now();
    let count = arguments.count(board);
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

    arguments.explain_none(counted.solutions, board, options);
    if let (Some(kernel), Some(method)) = (arguments.kernel.filter(|&kernel| kernel != counted.kernel), counted.method)
    {
        options.note(format_args!(
            "the {kernel} kernel was not used: it belongs to the colour split, and this count was by {method}"
        ));
    }
    let (solutions, counted) = (counted.solutions, Counted::Total(counted));
    if is_json {
        counted.write_json(&mut output, board, arguments, start.elapsed())?;
    } else {
        counted.write_text(&mut output)?;
    }
    // The count may have taken days: a full disk must not lose it.
    output.finish(Status::Answer).map_err(|error| error.context(format!("the count is {solutions}")))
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
