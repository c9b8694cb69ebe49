//! `queens compare`.

mod arguments;
mod plot;
mod records;
mod summary;
mod table;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;
use indicatif::HumanDuration;
use queens::notation::format_of_extension;
use queens::{Algorithm, Compare, Control, Heat, RunStatus, SearchError};

use super::options::{OutputOptions, With};
use super::output::Output;
use super::sizes::length;
use super::{Status, spare, stop};
pub use arguments::Arguments;
use arguments::Format;
use table::Table;

/// For each run, with `--sizes` and without.
const LIMIT_AT_GIVEN_SIZES: Duration = Duration::from_secs(20);
const LIMIT_FOR_LARGEST: Duration = Duration::from_secs(1);

/// Finding an algorithm's largest size takes about this many time limits.
const LIMITS_PER_ALGORITHM: f64 = 4.0;

const MAX_RUNS: u64 = 1_000_000;

pub fn run(arguments: &Arguments) -> Result<Status> {
    SearchError::unless_plain(&arguments.rules.rules(), "compare, which races the classic algorithms,")?;
    let algorithms = arguments.tuned_algorithms()?;
    if arguments.runs > MAX_RUNS {
        bail!("--runs is over the limit of {MAX_RUNS}");
    }
    let options = &arguments.output.with_answer()?;
    stop::watch(None)?;
    let by_name = |name: &str| Format::from_str(name, false).ok();
    let refusal = "which compare can't write; --plot draws an SVG";
    let format = options.format(arguments.format, by_name, refusal)?.unwrap_or(Format::Table);
    let mut output = Output::open(options.output.as_deref())?;
    let plot_file = arguments.open_plot(options)?;

    let default_limit = if arguments.sizes.is_some() { LIMIT_AT_GIVEN_SIZES } else { LIMIT_FOR_LARGEST };
    let limit = arguments.running.time.time_limit.unwrap_or(default_limit);
    let compare = Compare::new(algorithms.clone())
        .runs(arguments.runs as u32)
        .all(arguments.all)
        .time_limit(limit)
        .control(Control::new().stop_when(&stop::is_requested))
        .with(arguments.sizes.clone().map(|sizes| sizes.0), Compare::size_ranges)
        .with(arguments.queens.clone(), Compare::queens)
        .with(arguments.running.seed, Compare::seed);
    compare.check()?;
    options.note(arguments.forecast(algorithms.len(), limit));

    if arguments.running.seed.is_none() && algorithms.iter().any(Algorithm::is_random) {
        options.note_seed(compare.first_seed());
    }

    let mut table = Table::new(arguments, &algorithms, format == Format::Markdown);
    match format {
        Format::Table | Format::Markdown => table.write_heading(&mut output)?,
        Format::Csv => records::write_csv_heading(&mut output)?,
        Format::Json => {}
    }
    let (mut written, mut points, mut refusals) = (output.flush(), Vec::new(), BTreeMap::new());

    let raced = compare.run(|heat: &Heat| {
        if let RunStatus::Refused(why) = &heat.runs[0].status {
            refusals.entry(heat.algorithm.name()).or_insert_with(|| why.to_string());
        }
        points.extend(plot_file.is_some().then(|| plot::Point::of(heat)).flatten());
        written = match format {
            Format::Table | Format::Markdown => table.add(&mut output, heat),
            Format::Csv => records::write_csv(&mut output, heat),
            Format::Json => records::write_json(&mut output, heat),
        }
        .and_then(|()| output.flush());
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    match (raced, stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report("")),
        (raced, _) => raced?,
    }

    table.finish(&mut output)?;
    let status = output.finish(Status::Answer)?;
    refusals.values().for_each(|why| options.note(why));
    let Some(mut plot_file) = plot_file else { return Ok(status) };
    plot_file.write_all(plot::draw(&points, arguments, limit)?.as_bytes())?;
    plot_file.finish(status)
}

impl Arguments {
    fn tuned_algorithms(&self) -> Result<Vec<Algorithm>> {
        let mut algorithms: Vec<Algorithm> = Vec::new();
        let numbered = Algorithm::all().filter(|algorithm| self.algorithms.is_empty() && algorithm.number().is_some());
        for algorithm in self.algorithms.iter().cloned().chain(numbered) {
            if algorithms.contains(&algorithm) {
                bail!("{algorithm} is named twice; --runs repeats a run");
            }
            algorithms.push(algorithm);
        }
        self.tuning.apply(&mut algorithms)?;
        Ok(algorithms)
    }

    fn open_plot(&self, options: &OutputOptions) -> Result<Option<Output>> {
        let Some(plot) = &self.plot else { return Ok(None) };
        let asked = format_of_extension(plot, |name| (name == "svg").then_some(()), None)?;
        if let Some(name) = asked.filter(|&name| name != "svg") {
            bail!("the plot's extension asks for the {name} format, and a plot is always SVG");
        }
        if options.output.as_deref().is_some_and(|output| spare::are_one_file(plot, output)) {
            bail!("--plot and --output name the same file");
        }
        Output::open(Some(plot)).map(Some)
    }

    fn forecast(&self, algorithms: usize, limit: Duration) -> String {
        let shown_limit = humantime::format_duration(limit);
        let runs = algorithms as f64 * self.runs as f64;
        let time =
            |limits: f64| HumanDuration(Duration::from_secs_f64((limits * limit.as_secs_f64()).clamp(1.0, 1e15)));
        match &self.sizes {
            Some(sizes) => {
                let runs = runs * sizes.count() * self.queens.as_ref().map_or(1.0, length);
                format!("each run is stopped after {shown_limit}, so this will take at most {}", time(runs))
            }
            None => format!(
                "doubling and bisecting to the largest n that each solves in {shown_limit}; this will take about {}",
                time(runs * LIMITS_PER_ALGORITHM)
            ),
        }
    }
}
