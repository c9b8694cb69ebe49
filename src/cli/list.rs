//! `queens list`.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use queens::{Algorithm, Board, Control, Count, Counters, List, ListEnd, ListReport, SearchError, Solution};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

use super::input::BoardOptions;
use super::keyboard::Keyboard;
use super::options::{Auto, OutputOptions, RunOptions, With, at_least_one};
use super::printer::{FormatOptions, Printer};
use super::progress::Progress;
use super::stats::Stats;
use super::tuning::{AutoOrAlgorithmName, Tuning};
use super::{Status, say, stop};
use crate::notation::BoardJson;

/// How long a solution may wait in the buffer while the search goes on.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Print every solution, in lexicographic order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens list 6                                     all four, as chessboards
  queens list 8 --unique --format columns           the twelve distinct ones
  queens list 8 --place b4,d5                       those with queens on b4 and d5
  queens list 12 --sample 5 --seed 1                five at random, each as likely as any other
  queens list 8 -a tail-first -f prolog -i          one at a time, as Prolog does
  queens list 15 --format columns --output all.txt  2,279,184 lines")]
pub struct Arguments {
    /// A complete algorithm from `queens algorithms`, which lists in its own order; auto is faster
    #[arg(short, long, value_name = "A", default_value = "auto", value_parser = AutoOrAlgorithmName, hide_possible_values = true)]
    algorithm: Auto<Algorithm>,

    /// Wait after each solution: ; or space for the next, . or Enter to stop
    #[arg(short, long, conflicts_with_all = ["output", "ask_output", "json"])]
    interactive: bool,

    /// Show the search's counters, on standard error
    #[arg(long)]
    stats: bool,

    /// Print just the first of a solution's rotations and reflections (those that keep the puzzle)
    #[arg(long)]
    unique: bool,

    /// Stop after K solutions. Where keeping the order would be slow, the rest come as they are found
    #[arg(long, value_name = "K", value_parser = at_least_one, allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Draw K solutions at random, exactly uniformly, as solve does not; one may come twice
    #[arg(long, value_name = "K", value_parser = at_least_one, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["algorithm", "interactive", "limit"])]
    sample: Option<u64>,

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

/// Boards may be too many to hold, so they are written as they come, into the gap that `boards` leaves.
#[derive(Serialize)]
struct Report<'a> {
    n: u64,
    boards: [(); 0],
    #[serde(flatten)]
    ending: Option<Ending<'a>>,
}

#[derive(Serialize)]
struct Ending<'a> {
    status: &'static str,
    listed: String,
    solutions: Option<String>,
    seconds: f64,
    #[serde(flatten)]
    stats: &'a Stats<'a>,
}

/// The printer, shared between the search's visitor and its progress reports.
struct Stream {
    printer: Printer,
    /// With `--json`, the report up to its first board.
    opening: Option<Vec<u8>>,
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
        self.failure = self.failure.take().or_else(|| self.write(solution).err());
    }

    fn write(&mut self, solution: &Solution) -> Result<()> {
        let Some(opening) = &self.opening else { return self.printer.print(solution) };
        let (output, is_first) = (self.printer.output(), self.listed == 1);
        output.write_all(if is_first { opening } else { &[] })?;
        CompactFormatter.begin_array_value(output, is_first)?;
        Ok(serde_json::to_writer(output, &BoardJson::from(solution)).map_err(std::io::Error::from)?)
    }

    fn flush_if_due(&mut self) {
        if self.failure.is_none() && self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flushed = Instant::now();
            self.failure = self.printer.output().flush().err().map(Into::into);
        }
    }

    /// Shows what has been printed, and waits for a key.
    fn wants_another(&mut self, keyboard: &mut Keyboard) -> bool {
        let answer = self.printer.output().flush().and_then(|()| keyboard.wants_another());
        answer.map_err(|error| self.failure = Some(error.into())).unwrap_or(false)
    }

    fn must_end(&self) -> bool {
        self.failure.is_some() || stop::is_requested()
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let algorithm = arguments.tuning.tuned(arguments.algorithm.clone())?;
    if arguments.interactive {
        arguments.board.leave_standard_input_to("--interactive")?;
    }
    let (board, options) = &arguments.board.begin(&arguments.running, &arguments.output)?;
    let mut printer = Printer::open(&arguments.format, options, board)?;

    let has_screen_to_itself = printer.output().is_file() || printer.output().is_terminal();
    let (start, progress) = (Instant::now(), Some(Progress::start(!options.quiet && has_screen_to_itself)));
    let frame = serde_json::to_vec(&Report { n: board.size(), boards: [], ending: None })?;
    let gap = frame.len() - "]}".len();
    let opening = options.json.then(|| frame[..gap].to_vec());
    let shared = Mutex::new(Stream { printer, opening, progress, listed: 0, flushed: start, failure: None });
    let stream = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let must_end = || stream().must_end();
    let advance = |done: f64| {
        let mut stream = stream();
        stream.flush_if_due();
        if let Some(progress) = &stream.progress {
            progress.advance_to(arguments.limit.map_or(done, |limit| done.max(stream.listed as f64 / limit as f64)));
        }
    };
    let control = Control::new().stop_when(&must_end).on_progress(&advance);
    let list = List::new(board)
        .unique(arguments.unique)
        .promptly(arguments.limit.is_some())
        .control(control)
        .with(algorithm.clone(), List::algorithm)
        .with(arguments.board.goal.queens, List::queens)
        .with(arguments.running.seed, List::seed);
    let mut keyboard = arguments.interactive.then(Keyboard::open).transpose()?;
    if keyboard.is_some() {
        options.note(Keyboard::HELP);
    }
    let visit = |solution: &Solution| {
        let mut stream = stream();
        stream.print(solution);
        let is_over = stream.must_end() || Some(stream.listed) == arguments.limit;
        if is_over || keyboard.as_mut().is_some_and(|keyboard| !stream.wants_another(keyboard)) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let report = match arguments.sample {
        Some(samples) => sample(arguments, samples, board, control, visit),
        None => list.run(visit),
    }?;
    drop(keyboard);
    let stats =
        Stats { algorithm: algorithm.as_ref(), seed: report.seed, counters: report.counters, elapsed: start.elapsed() };

    let Stream { printer, progress, listed, failure, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    drop(progress);
    failure.map_or(Ok(()), Err)?;
    let is_complete = report.end == ListEnd::Exhausted;
    let stopped = stop::requested().filter(|_| !is_complete && Some(listed) != arguments.limit);
    let status = stopped.map_or(if listed == 0 { Status::NoSolution } else { Status::Answer }, stop::Stop::status);

    let mut output = printer.into_output()?;
    if options.json {
        let (solutions, seconds) = (is_complete.then(|| report.visited.to_string()), stats.elapsed.as_secs_f64());
        let ending =
            Ending { status: status.in_report(), listed: listed.to_string(), solutions, seconds, stats: &stats };
        let report = serde_json::to_string(&Report { n: board.size(), boards: [], ending: Some(ending) })?;
        writeln!(output, "{}", &report[if listed == 0 { 0 } else { gap }..])?;
    }
    let status = output.finish(status)?;
    stats.tell(arguments.stats, arguments.running.seed, options);
    if report.has_left_order {
        options.note(
            "proving which solutions come first was slow, so these are not all in lexicographic order; \
             --algorithm exact keeps it, however long that takes",
        );
    }
    if let Some(stop) = stopped {
        stop.report(&format!(", with the list unfinished ({listed} found)"));
    } else if status == Status::NoSolution {
        options.no_solution(arguments.board.goal.plain_obstacle(board));
    } else if is_complete && arguments.interactive && !options.quiet {
        say("no more solutions");
    }
    Ok(status)
}

/// As a list would report it, if that had visited all the solutions that the sample is drawn from.
fn sample(
    arguments: &Arguments,
    samples: u64,
    board: &Board,
    control: Control<'_>,
    visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> Result<ListReport, SearchError> {
    let count = Count::new(board)
        .unique(arguments.unique)
        .control(control)
        .with(arguments.board.goal.queens, Count::queens)
        .with(arguments.running.threads, Count::threads);
    let (visited, end, seed) = match count.sample(samples, arguments.running.seed) {
        Ok(sample) => {
            let is_whole = sample.solutions.iter().try_for_each(visit).is_continue();
            let seed = arguments.running.seed.or((sample.total > 0).then_some(sample.seed));
            (sample.total, if is_whole { ListEnd::Exhausted } else { ListEnd::Stopped }, seed)
        }
        Err(SearchError::Stopped) => (0, ListEnd::Stopped, arguments.running.seed),
        Err(error) => return Err(error),
    };
    Ok(ListReport { visited, end, has_left_order: false, seed, counters: Counters::default() })
}
