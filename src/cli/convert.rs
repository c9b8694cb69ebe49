//! `queens convert`.

use std::ffi::OsString;

use anyhow::Result;
use clap::ValueHint;
use queens::notation::Format;

use super::input::{BOARD_HELP, InputOptions};
use super::options::{OutputOptions, TimeOptions};
use super::printer::{FormatOptions, Printer};
use super::{Status, stop};

/// Write boards in another notation, or as a picture
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens convert board.txt --format columns     whatever notation the file is in
  queens convert '[1, 3, 0, 2]' --format fen    a list from 0, as a chess position
  queens convert '3 2 4 1' --attacks -o a.png   a picture, with the attack drawn
  queens convert 8 --place b4,d5 -o nauck.cnf   the problem, for a SAT solver")]
pub struct Arguments {
    #[arg(value_name = "BOARD", help = BOARD_HELP, default_value = "-", allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    board: OsString,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    time: TimeOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = &arguments.output.begin(std::slice::from_ref(&arguments.board), arguments.time.time_limit)?;
    let mut boards = arguments.input.open_answers(&arguments.board, options)?;
    let first = boards.next().unwrap_or_else(|| Err(boards.no_board()))?.board;
    let printer =
        Printer::open_with_default(&arguments.format, options, first.size(), Format::default_for_puzzle(&first));
    let mut printer = printer?.titled(boards.file_name());
    let mut noted = Vec::new();
    for board in [Ok(first)].into_iter().chain(boards.map(|found| Ok(found?.board))) {
        if let Some(stop) = stop::requested() {
            return Ok(stop.report(""));
        }
        let board: Result<_> = board;
        for lost in printer.print_board(&board?)? {
            if !noted.contains(&lost) {
                noted.push(lost);
                options.note(format_args!(
                    "the {} format leaves out {lost} here; json holds everything",
                    printer.format()
                ));
            }
        }
    }
    printer.into_output()?.finish(Status::Answer)
}
