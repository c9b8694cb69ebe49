//! `queens count 1..12`: a row for each size, as its count ends.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use queens::Board;

use super::arguments::{Arguments, Shape};
use super::report::Counted;
use crate::cli::Status;
use crate::cli::options::OutputOptions;
use crate::cli::output::Output;
use crate::cli::sizes::Sizes;
use crate::cli::watched::watched;
use crate::count::colour_split::MAX_ROWS;

const MAX_SIZES: f64 = 1000.0;

/// Every size is judged before the first is counted.
pub fn of_sizes(arguments: &Arguments, sizes: &Sizes) -> Result<Status> {
    let for_one =
        [("--heat", arguments.heat), ("--estimate", arguments.estimate), ("--ledger", arguments.ledger.is_some())];
    for (flag, is_given) in for_one {
        ensure!(!is_given, "{flag} takes one board, and not a range of sizes");
    }
    let options = &arguments.output.begin(&[], arguments.running.time.time_limit)?;
    let board_of = |size: u64| {
        let board = arguments.board.of_size(size, options)?;
        if size > MAX_ROWS as u64 {
            arguments.count(&board).seconds_for(&board)?;
        }
        anyhow::Ok(board)
    };
    let board_of = |size| board_of(size).with_context(|| format!("size {size}"));
    board_of(sizes.largest())?;
    ensure!(sizes.count() <= MAX_SIZES, "a table has up to {MAX_SIZES} sizes");
    let boards: Vec<Board> = sizes.0.iter().cloned().flatten().map(board_of).collect::<Result<_>>()?;
    run(arguments, &boards, true, options)
}

/// In text, boards that are no range have a report of their own, and not a row.
pub fn run(arguments: &Arguments, boards: &[Board], is_range: bool, options: &OutputOptions) -> Result<Status> {
    let shape = arguments.shape(options)?;
    if shape == Shape::BFile {
        ensure!(!arguments.symmetry, "a b-file holds one sequence, and --symmetry gives several; use csv");
        let follows = |pair: &[Board]| pair[0].size().checked_add(1) == Some(pair[1].size());
        ensure!(boards.windows(2).all(follows), "a b-file's sizes go up by one, as in 1..12; use csv for others");
    }
    let mut output = Output::open(options.output.as_deref())?;
    let (headings, widths) = (Counted::headings(arguments), widths(arguments, boards));
    for (index, board) in boards.iter().enumerate() {
        let answer = if is_range { format!("count of size {}", board.size()) } else { "count".to_owned() };
        let start = Instant::now();
        let counted = watched(&answer, options, |control| {
            let count = arguments.count(board).control(control);
            if arguments.symmetry {
                count.by_symmetry().map(Counted::BySymmetry)
            } else {
                count.run().map(Counted::Total)
            }
        })?;
        let counted = match counted {
            Ok(counted) => counted,
            Err(stopped) => return Ok(stopped),
        };
        if !is_range {
            arguments.explain_none(counted.numbers()[0], board, options);
        }
        match shape {
            Shape::Json => counted.write_json(&mut output, board, arguments, start.elapsed())?,
            Shape::Text if !is_range => counted.write_text(&mut output)?,
            _ => {
                // Not before now, so that a request which is refused prints nothing.
                if index == 0 && shape != Shape::BFile {
                    let names = headings.iter().map(|names| names[usize::from(shape == Shape::Csv)]);
                    write_row(&mut output, shape, &widths, ["n"].into_iter().chain(names))?;
                }
                write_row(&mut output, shape, &widths, [board.size().into()].into_iter().chain(counted.numbers()))?;
            }
        }
        output.flush()?;
    }
    output.finish(Status::Answer)
}

fn write_row(
    output: &mut Output,
    shape: Shape,
    widths: &[usize],
    cells: impl Iterator<Item: ToString>,
) -> io::Result<()> {
    let padded = |(cell, &width): (String, &usize)| if shape == Shape::Text { format!("{cell:>width$}") } else { cell };
    let cells: Vec<String> = cells.map(|cell| cell.to_string()).zip(widths).map(padded).collect();
    let between = match shape {
        Shape::Csv => ",",
        Shape::BFile => " ",
        _ => "  ",
    };
    writeln!(output, "{}", cells.join(between))
}

/// Of the size and of each number. Rows are printed before the longest number is known, so that is guessed, from above.
fn widths(arguments: &Arguments, boards: &[Board]) -> Vec<usize> {
    let digits = |board: &Board| {
        let (size, queens) = (board.size() as f64, arguments.queens(board).min(board.size()).min(128));
        // The ways to place rooks, of which each diagonal that is taken rules out a share.
        let factors = (0..queens).map(|placed| placed as f64).map(|placed| (size - placed).powi(2) / (placed + 1.0));
        factors.map(|factor| factor.log10() - 0.25 * queens as f64 / size).sum::<f64>()
    };
    let (most, largest) = (boards.iter().map(digits).fold(0.0, f64::max), boards.iter().map(Board::size).max());
    // A solution that a symmetry keeps has half as many queens to choose, or a quarter.
    let shares = [1.0, 0.5, 0.25, 1.0, 0.25, 0.25, 0.5, 1.0];
    let numbers = Counted::headings(arguments).iter().zip(shares);
    let numbers = numbers.map(|([name, _], share)| name.len().max((most * share) as usize + 1));
    [largest.unwrap_or(0).to_string().len()].into_iter().chain(numbers).collect()
}
