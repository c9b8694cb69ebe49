//! `queens solve`.

mod arguments;
mod nth;
mod steps;
mod table;

use std::time::Instant;

use anyhow::Result;
use queens::{Algorithm, Board};
use serde::Serialize;

use super::input::{Boards, Entry};
use super::options::OutputOptions;
use super::outcome::{explain, status_of};
use super::printer::Printer;
use super::progress::Progress;
use super::stats::Stats;
use super::{Status, stop};
use crate::notation::BoardJson;
pub use arguments::Arguments;
use table::Table;

pub fn run(arguments: &Arguments) -> Result<Status> {
    let algorithm = arguments.tuning.tuned(arguments.start.algorithm(arguments.algorithm.clone()))?;
    let options =
        &arguments.output.begin(&arguments.start.after(&arguments.boards), arguments.running.time.time_limit)?;
    let mut table = None;
    for argument in arguments.boards.iter().take_while(|_| !stop::is_requested()) {
        if arguments.boards.len() > 1 && table.is_none() {
            table = Some(Table::open(arguments, algorithm.clone(), options)?);
        }
        let mut boards = match (arguments.input.open_puzzles(argument, options), &mut table) {
            (Err(error), Some(table)) => {
                table.add(&argument.to_string_lossy(), Err(error))?;
                continue;
            }
            (opened, _) => opened?,
        };
        let first = boards.next().unwrap_or_else(|| Err(boards.no_board()));
        let (second, name) = (boards.next(), boards.name.clone());
        match (&mut table, second) {
            (None, None) if arguments.explain => return steps::run(arguments, &first?.board, options),
            (None, None) => {
                return match arguments.nth {
                    Some(rank) => nth::run(arguments, rank, &first?.board, options),
                    None => solve_one(arguments, algorithm, &first?.board, options),
                };
            }
            (Some(table), None) => table.add(&name, first.map(|entry| entry.board))?,
            // One input with a fault is an error, and not a table of its pieces.
            (None, Some(Err(error))) => return first.and(Err(error)),
            (None, Some(_)) if first.is_err() => return first.map(|_| Status::BadInput),
            (None, Some(second)) => {
                add_each(table.insert(Table::open(arguments, algorithm.clone(), options)?), [first, second], boards)?
            }
            (Some(table), Some(second)) => add_each(table, [first, second], boards)?,
        }
    }
    table.map_or_else(|| Ok(stop::requested().map_or(Status::GaveUp, |stop| stop.report(""))), Table::finish)
}

fn add_each(table: &mut Table<'_>, first: [Result<Entry>; 2], rest: Boards<'_>) -> Result<()> {
    let name = rest.name.clone();
    first.into_iter().chain(rest).take_while(|_| !stop::is_requested()).try_for_each(|found| match found {
        Ok(Entry { board, line }) => table.add(&format!("{name}:{line}"), Ok(board)),
        Err(error) => table.add(&name, Err(error)),
    })
}

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    board: Option<BoardJson<'a>>,
    #[serde(flatten)]
    stats: &'a Stats<'a>,
}

fn solve_one(
    arguments: &Arguments,
    algorithm: Option<Algorithm>,
    board: &Board,
    options: &OutputOptions,
) -> Result<Status> {
    let first_board = arguments.start.read(&arguments.input, board.size(), options)?;
    let mut printer = Printer::open(&arguments.format, options, board)?;
    let (start, progress) = (Instant::now(), Progress::start(!options.quiet));
    let report = arguments.solve(board, first_board.as_ref(), algorithm, &stop::is_requested)?;
    let stats = Stats::of(&report, start.elapsed());
    drop(progress);

    let status = status_of(&report.outcome);
    match report.outcome.solution() {
        found if options.json => printer.output().write_json(&Report {
            status: status.in_report(),
            board: found.map(Into::into),
            stats: &stats,
        })?,
        Some(solution) => printer.print(solution)?,
        None => {}
    }
    let status = printer.into_output()?.finish(status)?;
    stats.tell(arguments.stats, arguments.running.seed, options);
    explain(&report, board, &arguments.goal, options);
    Ok(status)
}
