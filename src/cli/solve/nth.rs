//! `queens solve --nth`.

use std::time::Instant;

use anyhow::Result;
use queens::{Board, Count};
use serde::Serialize;

use super::arguments::Arguments;
use crate::cli::Status;
use crate::cli::options::{OutputOptions, With};
use crate::cli::printer::Printer;
use crate::cli::watched::watched;
use crate::notation::BoardJson;

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    board: Option<BoardJson<'a>>,
    /// A string, as every count is.
    rank: String,
    seconds: f64,
}

pub fn run(arguments: &Arguments, rank: u128, board: &Board, options: &OutputOptions) -> Result<Status> {
    let (mut printer, start) = (Printer::open(&arguments.format, options, board)?, Instant::now());
    let count = Count::new(board)
        .unique(arguments.unique)
        .with(arguments.goal.queens, Count::queens)
        .with(arguments.running.threads, Count::threads);
    // Where there is no such solution, the error is how many there are.
    let found = watched("solution", options, |control| match count.clone().control(control).unrank(rank)? {
        Some(solution) => Ok(Ok(solution)),
        None => Ok(Err(count.control(control).run()?.solutions)),
    })?;
    let found = match found {
        Ok(found) => found,
        Err(stopped) => return Ok(stopped),
    };
    let status = if found.is_ok() { Status::Answer } else { Status::NoSolution };
    match &found {
        _ if options.json => printer.output().write_json(&Report {
            status: status.in_report(),
            board: found.as_ref().ok().map(Into::into),
            rank: rank.to_string(),
            seconds: start.elapsed().as_secs_f64(),
        })?,
        Ok(solution) => printer.print(solution)?,
        Err(_) => {}
    }
    let status = printer.into_output()?.finish(status)?;
    match found {
        Ok(_) => {}
        Err(0) => options.no_solution(arguments.goal.plain_obstacle(board)),
        Err(last) => options.no_solution(Some(format!("--nth asks for number {rank}, and the last is number {last}"))),
    }
    Ok(status)
}
