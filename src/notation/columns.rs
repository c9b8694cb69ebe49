//! The `columns` notation: each row's column from 1, with `.` for an empty row, on one line.

use std::io::{self, Write};

use super::{ReadError, grid, text};
use crate::board::{Board, Square};

/// `queens` has at most one in each row.
pub(super) fn write(output: &mut impl Write, size: u64, queens: impl Iterator<Item = Square>) -> io::Result<()> {
    let (mut queens, mut digits) = (queens.peekable(), itoa::Buffer::new());
    for row in 0..size {
        if row > 0 {
            output.write_all(b" ")?;
        }
        let queen = queens.next_if(|queen| queen.row.0 == row);
        output.write_all(queen.map_or(".", |queen| digits.format(queen.column.0 + 1)).as_bytes())?;
    }
    output.write_all(b"\n")
}

pub(super) fn would_lose(board: &Board) -> Option<&'static str> {
    if board.queens().zip(board.queens().skip(1)).any(|(queen, next)| queen.row == next.row) {
        Some("two queens in one row")
    } else {
        board.blocked().next().map(|_| "blocked squares")
    }
}

/// Whether the first line is numbers and dots. Dots alone are a grid's row, unless they are all.
pub(super) fn is_columns(text: &str) -> bool {
    let mut lines = text::filled_lines(text).map(|(_, line)| line);
    let Some(first) = lines.next() else { return false };
    let starts_with_number =
        entries(first).find(|&entry| entry != ".").map(|entry| entry.starts_with(char::is_numeric));
    !grid::is_heading(first) && starts_with_number.unwrap_or_else(|| lines.next().is_none())
}

pub(super) fn read(text: &str) -> Result<Board, ReadError> {
    let mut lines = text::filled_lines(text);
    let (number, line) = lines.next().ok_or(ReadError::NoBoard)?;
    let size = entries(line).count() as u64;
    let mut queens = Vec::new();
    for (row, entry) in (0..).zip(entries(line)).filter(|&(_, entry)| entry != ".") {
        let shown = || text::quoted(entry);
        let fault = match entry.parse::<u64>() {
            Ok(column @ 1..) if column <= size => {
                queens.push(Square::new(row, column - 1));
                continue;
            }
            Ok(_) if size == 1 => format!(
                "{} is a lone number: as a board it needs spaces between its columns, and a size can't be in a file",
                shown()
            ),
            Ok(0) => format!("{} is not a column: they are numbered from 1, with . for an empty row", shown()),
            Ok(column) => format!("column {column} is off a board of {size}: there is one entry for each row"),
            Err(_) => {
                format!("{} is not a column: each entry is a number from 1 to {size}, or . for an empty row", shown())
            }
        };
        return Err(ReadError::at(number, fault));
    }
    match lines.next() {
        Some((number, _)) => Err(ReadError::at(number, "there is more here, after the one board that is wanted")),
        None => Ok(Board::with_queens(size, queens).expect("the columns were checked")),
    }
}

/// Separated by spaces, or by commas. A missing entry between commas stays, to be refused.
fn entries(line: &str) -> impl Iterator<Item = &str> {
    line.split(',').flat_map(|field| field.split_whitespace().chain(field.trim().is_empty().then_some("")))
}
