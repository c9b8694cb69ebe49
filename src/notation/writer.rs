//! Writes a run of boards in one format.

use std::io::Write;

use super::{Format, WriteError, columns, grid, json, prolog, threats};
use crate::board::{Board, Solution, Square};

/// Writes boards one after another, in constant memory. It makes many small writes, so give it a
/// buffered output.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    written: u64,
}

impl<W: Write> Writer<W> {
    /// A writer that has written no board yet.
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, written: 0 }
    }

    /// Writes a solution's queens.
    ///
    /// # Errors
    ///
    /// If the output fails, or the format is a grid and the size is over 5,000.
    pub fn write_solution(&mut self, solution: &Solution) -> Result<(), WriteError> {
        self.write(&Board::new(solution.size()), solution.queens())
    }

    /// Writes all that is on a board.
    ///
    /// # Errors
    ///
    /// If the output fails, or the format would lose anything. [`Format::Json`] loses nothing.
    pub fn write_board(&mut self, board: &Board) -> Result<(), WriteError> {
        let lost = match self.format {
            Format::Json => None,
            _ if board.excluded().next().is_some() => Some("excluded diagonals"),
            Format::Grid | Format::Numbered | Format::Threats => grid::would_lose(board),
            Format::Prolog => board.blocked().next().map(|_| "blocked squares"),
            Format::Columns => columns::would_lose(board),
        };
        match lost {
            Some(what) => {
                Err(WriteError::CannotHold { format: self.format, what: what.to_owned(), instead: Format::Json })
            }
            None => self.write(board, board.queens()),
        }
    }

    /// The output, to flush it or to write between boards.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.output
    }

    /// Gives the output back.
    pub fn into_inner(self) -> W {
        self.output
    }

    /// Writes `board`, with `queens` in place of its own.
    fn write(
        &mut self,
        board: &Board,
        queens: impl DoubleEndedIterator<Item = Square> + Clone,
    ) -> Result<(), WriteError> {
        let (output, format) = (&mut self.output, self.format);
        if matches!(format, Format::Grid | Format::Numbered | Format::Threats) && board.size() > grid::MAX_SIZE {
            let what = format!("a board of size over {}", grid::MAX_SIZE);
            return Err(WriteError::CannotHold { format, what, instead: Format::Json });
        }
        if self.written > 0 && !matches!(format, Format::Columns | Format::Json) {
            writeln!(output)?;
        }
        match format {
            Format::Grid => grid::write(output, board, queens)?,
            Format::Numbered => {
                writeln!(output, " {}:", self.written + 1)?;
                grid::write(output, board, queens)?;
            }
            Format::Threats => threats::write(output, board, queens)?,
            Format::Prolog => prolog::write(output, queens)?,
            Format::Columns => columns::write(output, board.size(), queens)?,
            Format::Json => json::write(output, board, queens)?,
        }
        self.written += 1;
        Ok(())
    }
}
