//! `queens count --heat`.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use queens::Board;
use serde::Serialize;

use super::arguments::{Arguments, Shape};
use crate::cli::Status;
use crate::cli::options::OutputOptions;
use crate::cli::output::Output;
use crate::cli::watched::watched;
use crate::notation::heat::medium;

/// There is a number for every square.
const MAX_SIZE: u64 = 1024;

/// Counts are strings, as in every report.
#[derive(Serialize)]
struct Report {
    n: u64,
    solutions: String,
    heat: Vec<Vec<String>>,
    seconds: f64,
    queens: u64,
}

pub fn run(arguments: &Arguments, board: &Board, options: &OutputOptions) -> Result<Status> {
    let (shape, size) = (arguments.shape(options)?, board.size());
    ensure!(size <= MAX_SIZE, "--heat takes a size up to {MAX_SIZE}, and this board's is {size}");
    if shape == Shape::BFile {
        bail!("a b-file has one number for each size, and a heat map one for each square; use csv");
    }
    shape.picture().map(|format| medium(format, size)).transpose()?;
    let (mut output, start) = (Output::open(options.output.as_deref())?, Instant::now());
    ensure!(shape != Shape::Png || !output.is_terminal(), "a PNG can't be shown here; name a file with --output");

    let heat = match watched("heat map", options, |control| arguments.count(board).control(control).by_square())? {
        Ok(heat) => heat,
        Err(stopped) => return Ok(stopped),
    };
    arguments.explain_none(heat.solutions(), board, options);
    let mut rows = heat.rows().map(|row| row.map(|count| count.to_string()).collect::<Vec<_>>());
    match (shape, shape.picture()) {
        (_, Some(format)) => heat.draw(&mut output, format)?,
        (Shape::Csv, _) => rows.try_for_each(|row| writeln!(output, "{}", row.join(",")))?,
        (Shape::Json, _) => output.write_json(&Report {
            n: size,
            solutions: heat.solutions().to_string(),
            heat: rows.collect(),
            seconds: start.elapsed().as_secs_f64(),
            queens: arguments.queens(board),
        })?,
        _ => write!(output, "{heat}")?,
    }
    output.finish(Status::Answer)
}
