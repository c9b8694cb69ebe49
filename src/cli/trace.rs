//! `queens trace`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Result, ensure};
use queens::{Algorithm, Control, SearchError, Step, Trace};

use super::input::{BoardOptions, StartOptions};
use super::options::{OutputOptions, RunOptions, With, at_least_one, one_of};
use super::outcome::{explain, status_of};
use super::output::Output;
use super::stats::Stats;
use super::tuning::{AlgorithmName, Tuning};
use super::{Status, stop};
use crate::algorithms::Event;
use crate::engine::MAX_SUCCESSORS_SIZE;
use crate::figure::{Figure, Kind};

/// Print an algorithm's every step, or draw them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens trace 4                                  Wirth's search, as sentences
  queens trace 5 --algorithm dancing-links --all  to the end of the search
  queens trace 8 -a repair --seed 1 --json        a line of JSON for each step
  queens trace 8 --limit 20 --calls               just the beginning, with each recursive call
  queens trace 4 --start a4,b4,c4,d4 --seed 1     a climb from this board, with its successors
  queens trace 6 --all -o tree.svg                the search tree
  queens trace 8 --limit 60 -o run.gif            an animation")]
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

    /// Leave out the steps before step K
    #[arg(long, value_name = "K", default_value = "1", value_parser = at_least_one, allow_negative_numbers = true)]
    from_step: u64,

    /// Show the search's counters, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    running: RunOptions,

    /// Sentences; JSON lines, as with --json; the search tree, as SVG or for Graphviz; a sheet of steps, as SVG; or
    /// an animation [default: by the output file's extension, else text]
    #[arg(short, long, value_name = "F", value_parser = one_of(Format::ALL, Format::name))]
    #[arg(conflicts_with = "json", help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: Tuning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Figure(Kind),
}

impl Format {
    const ALL: &[Self] = &[
        Self::Text,
        Self::Json,
        Self::Figure(Kind::Tree),
        Self::Figure(Kind::Dot),
        Self::Figure(Kind::Sheet),
        Self::Figure(Kind::Gif),
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Figure(kind) => kind.name(),
        }
    }

    /// An SVG is the figure that was given; or else the tree if there is one, and the sheet if not.
    fn chosen(given: Option<Self>, algorithm: &Algorithm, options: &OutputOptions) -> Result<Self> {
        let svg = match given {
            Some(Self::Figure(kind)) if kind.extension() == "svg" => kind,
            _ if Kind::Tree.suits(algorithm) => Kind::Tree,
            _ => Kind::Sheet,
        };
        let by_name = |name: &str| match name {
            "svg" => Some(Self::Figure(svg)),
            _ => Self::ALL.iter().copied().find(|format| format.name() == name),
        };
        Ok(options.format(given, by_name, "and trace writes only text, JSON and figures")?.unwrap_or(Self::Text))
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let algorithm = arguments.tuning.tuned(arguments.start.algorithm(arguments.algorithm.clone()))?;
    let (board, start, options) =
        &arguments.board.begin_from(&arguments.start, &arguments.running, &arguments.output)?;
    let algorithm = algorithm.map_or_else(|| "wirth".parse(), Ok)?;
    let format = Format::chosen(arguments.format, &algorithm, options)?;
    let mut output = Output::open(options.output.as_deref())?;

    let trace = Trace::new(board)
        .all(arguments.all)
        .calls(arguments.calls)
        .successors(arguments.successors || (start.is_some() && board.size() <= MAX_SUCCESSORS_SIZE))
        .with(start.as_ref(), Trace::start)
        .control(Control::new().stop_when(&stop::is_requested))
        .algorithm(algorithm.clone())
        .with(arguments.board.goal.queens, Trace::queens)
        .with(arguments.running.seed, Trace::seed);
    if let Format::Figure(kind) = format {
        ensure!(kind != Kind::Gif || !output.is_terminal(), "a GIF can't be shown here; name a file with --output");
        ensure!(!kind.is_tree() || arguments.from_step == 1, "a tree starts at step 1, so it takes no --from-step");
        return draw(Figure::new(kind, board, &algorithm, arguments.from_step)?, &trace, output, arguments, options);
    }
    let (start, mut written, mut last_step) = (Instant::now(), Ok(()), 0);
    let report = trace.run(|step| {
        last_step = step.number();
        if last_step >= arguments.from_step {
            written = write_step(&mut output, step, format == Format::Json);
        }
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
    // The first step names the seed.
    let known_seed = if arguments.from_step == 1 { report.seed } else { arguments.running.seed };
    Stats::of(&report, start.elapsed()).tell(arguments.stats, known_seed, options);
    match stopped_late {
        _ if is_cut_at_limit => {}
        Some(stop) => drop(stop.report("")),
        None => explain(&report, board, &arguments.board.goal, options),
    }
    Ok(status)
}

/// A whole figure is an answer, even if its search found none.
fn draw(
    mut figure: Figure<'_>,
    trace: &Trace<'_>,
    mut output: Output,
    arguments: &Arguments,
    options: &OutputOptions,
) -> Result<Status> {
    let start = Instant::now();
    let report = trace.run(|step| {
        figure.hear(step)?;
        if Some(step.number()) == arguments.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    // Also before a refusal, whose advice holds only for this seed.
    Stats::of(&report, start.elapsed()).tell(arguments.stats, arguments.running.seed, options);
    match (figure.draw("--limit", Control::new().stop_when(&stop::is_requested)), stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report("")),
        (file, _) => output.write_all(&file?)?,
    }
    output.finish(Status::Answer)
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
