//! Boards as text and as pictures.

use std::path::PathBuf;

use pyo3::prelude::*;
use queens::notation::{Format, WriteError, Writer};
use queens::{Rules, Verdict};

use crate::board::Board;
use crate::error::{bad_input, named};

/// With what the format had to leave out. The first board picks the default format.
#[pyfunction]
pub fn write(
    py: Python<'_>,
    boards: Vec<Py<Board>>,
    format: Option<&str>,
    attacks: bool,
) -> PyResult<(Vec<u8>, Vec<&'static str>)> {
    let mut boards = boards.iter().map(|board| &*board.get().0).peekable();
    let usual = boards.peek().map_or(Format::Grid, |first| Format::default_for_puzzle(first));
    let format = format.map(format_named).transpose()?.unwrap_or(usual);
    py.detach(|| {
        let (mut writer, mut lost) = (Writer::new(Vec::new(), format).with_attacks(attacks), Vec::new());
        for board in boards {
            lost.extend(
                match writer.write_what_fits(board) {
                    // A solution's queens may be written alone, though a puzzle may not lose its rules.
                    Err(WriteError::CannotHold { .. }) if is_solved_under_rules(board) => {
                        writer.write_what_fits(&board.clone().with_rules(Rules::Plain).map_err(bad_input)?)
                    }
                    written => written,
                }
                .map_err(bad_input)?,
            );
        }
        lost.sort_unstable();
        lost.dedup();
        Ok((writer.finish().map_err(bad_input)?, lost))
    })
}

fn is_solved_under_rules(board: &queens::Board) -> bool {
    !board.rules().is_plain() && queens::check(board).verdict == Verdict::Solved
}

pub fn format_named(name: &str) -> PyResult<Format> {
    named("format", Format::ALL, Format::name, name)
}

/// Refuses a name that would misdescribe the file, whether or not a format is `given`.
#[pyfunction]
pub fn format_of_extension(path: PathBuf, given: Option<&str>) -> PyResult<Option<&'static str>> {
    let by_name = |name: &str| Format::ALL.iter().map(|format| format.name()).find(|&known| known == name);
    queens::notation::format_of_extension(path, by_name, given).map_err(bad_input)
}
