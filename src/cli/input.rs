//! From the BOARD argument and its options to a board.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueHint;
use queens::notation::{self, Reading};
use queens::{Board, Square};

use super::options::{OutputOptions, RunOptions, whole_number};

#[derive(clap::Args)]
pub struct BoardOptions {
    /// A size (8), a file, - for standard input, or the board itself ("2 4 . .")
    #[arg(value_name = "BOARD", allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    board: OsString,

    /// Fix queens on these squares: d5,b4 as in chess, or 4:4,5:2 as row:column from the top left
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', help_heading = "Board")]
    place: Vec<String>,

    /// Forbid these squares to queens
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', help_heading = "Board")]
    block: Vec<String>,

    /// Ask for K queens in all, the fixed ones included [default: one in each row]
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true, help_heading = "Board")]
    pub queens: Option<u64>,
}

impl BoardOptions {
    /// What every search does first: asks for the output's name, starts the clock, and reads the board.
    pub fn begin(&self, running: &RunOptions, output: &OutputOptions) -> Result<(Board, OutputOptions)> {
        if output.ask_output {
            self.leave_standard_input_to("--ask-output")?;
        }
        let output = output.with_answer()?;
        super::stop::watch(running.time_limit)?;
        Ok((self.load(&output)?, output))
    }

    pub fn leave_standard_input_to(&self, flag: &str) -> Result<()> {
        anyhow::ensure!(
            self.board != "-",
            "{flag} reads its answers from standard input, so the board can't come from there"
        );
        Ok(())
    }

    fn load(&self, output: &OutputOptions) -> Result<Board> {
        let mut board = load(&self.board, output)?;
        for name in &self.place {
            board.place(Square::parse(name, board.size()).context("--place")?)?;
        }
        for name in &self.block {
            board.block(Square::parse(name, board.size()).context("--block")?)?;
        }
        Ok(board)
    }

    /// Why the board has no solution, where that can be seen without a search.
    pub fn plain_obstacle(&self, board: &Board) -> Option<String> {
        let size = board.size();
        let mut conflicts = board.conflicts();
        match (conflicts.next(), self.queens) {
            (Some(first), _) => {
                let others = if conflicts.next().is_some() { ", and that is not the only conflict" } else { "" };
                Some(first.describe(size) + others)
            }
            (None, Some(queens)) if queens > size => {
                Some(format!("{queens} queens need {queens} rows, and the board has {size}"))
            }
            (None, _) => None,
        }
    }
}

fn load(argument: &OsStr, output: &OutputOptions) -> Result<Board> {
    let text = argument.to_string_lossy();
    let digits = text.trim().strip_prefix(['-', '+']).unwrap_or(text.trim());
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(Board::new(
            whole_number(text.trim()).map_err(|why| anyhow!("{text} is not a board's size: {why}"))?,
        ));
    }
    let Reading { board, notes, .. } = if text == "-" {
        if io::stdin().is_terminal() {
            output.note("type or paste the board, then end the input (Ctrl-D; on Windows, Ctrl-Z)");
        }
        notation::read(io::stdin().lock()).context("standard input")?
    } else {
        read_file_or_text(Path::new(argument), &text)?
    };
    notes.iter().for_each(|note| output.note(note));
    Ok(board)
}

fn read_file_or_text(path: &Path, text: &str) -> Result<Reading> {
    let error = match File::open(path) {
        Ok(file) => return notation::read(file).with_context(|| path.display().to_string()),
        Err(error) => error,
    };
    if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename) {
        return Err(error).with_context(|| format!("can't read {}", path.display()));
    }
    // A single word is far more likely a slip than a board of one square.
    if !text.contains(|character: char| character.is_whitespace() || matches!(character, ',' | '{')) {
        bail!("{text:?} is not a size (a whole number, in digits), and no file has that name");
    }
    notation::read(text.as_bytes()).with_context(|| format!("no file is named {text:?}, and it is not a board"))
}
