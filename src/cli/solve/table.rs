//! `queens solve` on several boards: a row for each, and a total.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use queens::notation::Format;
use queens::{Algorithm, Board};
use serde::Serialize;

use super::arguments::Arguments;
use crate::cli::options::OutputOptions;
use crate::cli::outcome::status_of;
use crate::cli::output::Output;
use crate::cli::stats::Stats;
use crate::cli::{Status, printable, say, stop};
use crate::notation::BoardJson;
use crate::words::csv_text;

const STATUSES: [Status; 4] = [Status::Answer, Status::NoSolution, Status::GaveUp, Status::BadInput];

pub struct Table<'a> {
    arguments: &'a Arguments,
    algorithm: Option<Algorithm>,
    options: &'a OutputOptions,
    output: Output,
    /// CSV, JSON, or none for text.
    format: Option<Format>,
    name_width: usize,
    /// By [`STATUSES`].
    counts: [u64; 4],
    elapsed: Duration,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    status: &'static str,
    seconds: f64,
    board: Option<BoardJson<'a>>,
    #[serde(flatten)]
    stats: Option<Stats<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn name_of(status: Status) -> &'static str {
    if status == Status::BadInput { "unreadable" } else { status.in_report() }
}

impl<'a> Table<'a> {
    pub fn open(arguments: &'a Arguments, algorithm: Option<Algorithm>, options: &'a OutputOptions) -> Result<Self> {
        anyhow::ensure!(!arguments.start.is_given(), "--start goes with one board to solve, and here are several");
        anyhow::ensure!(!arguments.explain, "--explain goes with one board, and here are several");
        anyhow::ensure!(arguments.nth.is_none(), "--nth goes with one board, and here are several");
        // Each board gets the whole time limit, so that one hard board does not cost the others their turn.
        stop::cancel_time_limit();
        let format = arguments.format.chosen(options)?;
        if let Some(other) = format.filter(|format| !matches!(format, Format::Csv | Format::Json)) {
            bail!("several boards get a row each, as text, csv or json, and not as {other}; json has their solutions");
        }
        let mut output = Output::open(options.output.as_deref())?;
        if format == Some(Format::Csv) {
            writeln!(output, "name,status,seconds")?;
        }
        let widest = arguments.boards.iter().map(|name| name.to_string_lossy().chars().count()).max().unwrap_or(0);
        let name_width =
            if arguments.boards.len() == 1 { widest.max("standard input".len()) + 4 } else { widest }.min(60);
        Ok(Self { arguments, algorithm, options, output, format, name_width, counts: [0; 4], elapsed: Duration::ZERO })
    }

    pub fn add(&mut self, name: &str, board: Result<Board>) -> Result<()> {
        let (start, limit) = (Instant::now(), self.arguments.running.time.time_limit);
        let must_stop = || stop::is_requested() || limit.is_some_and(|limit| start.elapsed() >= limit);
        let solved = board.and_then(|board| {
            let report = self.arguments.solve(&board, None, self.algorithm.clone(), &must_stop);
            report.map_err(|error| anyhow::Error::from(error).context(printable(name)))
        });
        if stop::is_requested() {
            return Ok(());
        }
        let (elapsed, status) =
            (start.elapsed(), solved.as_ref().map_or(Status::BadInput, |report| status_of(&report.outcome)));
        self.counts[STATUSES.iter().position(|&known| known == status).unwrap_or(2)] += 1;
        self.elapsed += elapsed;
        let (status, seconds) = (name_of(status), elapsed.as_secs_f64());
        match self.format {
            Some(Format::Json) => self.output.write_json(&Row {
                name,
                status,
                seconds,
                board: solved.as_ref().ok().and_then(|report| report.outcome.solution()).map(Into::into),
                stats: solved.as_ref().ok().map(|report| Stats::of(report, elapsed)),
                error: solved.as_ref().err().map(|error| format!("{error:#}")),
            })?,
            Some(_) => writeln!(self.output, "{},{status},{seconds:.6}", csv_text(name))?,
            None => writeln!(self.output, "{:1$}  {status:10}  {seconds:8.3}", printable(name), self.name_width)?,
        }
        self.output.flush()?;
        match &solved {
            Ok(report) => {
                Stats::of(report, elapsed).tell(self.arguments.stats, self.arguments.running.seed, self.options)
            }
            Err(error) => say(format_args!("error: {error:#}")),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Status> {
        if let Some(stop) = stop::requested() {
            return Ok(stop.report(""));
        }
        let present = STATUSES.iter().zip(self.counts).filter(|&(_, count)| count > 0);
        let parts: Vec<String> = present.map(|(&status, count)| format!("{count} {}", name_of(status))).collect();
        let total = format!(
            "total: {} boards in {:.3} s: {}",
            self.counts.iter().sum::<u64>(),
            self.elapsed.as_secs_f64(),
            parts.join(", ")
        );
        match self.format {
            Some(_) => self.options.note(total),
            None => writeln!(self.output, "{total}")?,
        }
        // A whole table is worth keeping, whatever its rows say.
        Ok(match (self.output.finish(Status::Answer)?, self.counts) {
            (Status::Answer, [_, _, _, 1..=u64::MAX]) => Status::BadInput,
            (Status::Answer, [_, _, 1..=u64::MAX, _]) => Status::GaveUp,
            (status, _) => status,
        })
    }
}
