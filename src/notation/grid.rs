//! The `grid` notation: a line for each row, with `Q` for a queen, `.` for an empty square and `#`
//! for a blocked one. Spaces are optional, and `numbered` adds a heading such as ` 1:`.

use std::io::{self, Write};

use super::{ReadError, Reading, text};
use crate::board::{Board, Square};

/// A grid of this size is 50 MB.
pub(super) const MAX_SIZE: u64 = 5000;

pub(super) fn write(output: &mut impl Write, board: &Board, queens: impl Iterator<Item = Square>) -> io::Result<()> {
    write_on(output, board, queens, |_, _| b'.')
}

/// `background` gives the mark for an empty square, from its row and column.
pub(super) fn write_on(
    output: &mut impl Write,
    board: &Board,
    queens: impl Iterator<Item = Square>,
    background: impl Fn(usize, usize) -> u8,
) -> io::Result<()> {
    let (mut queens, mut blocked) = (queens.peekable(), board.blocked().peekable());
    let mut line = vec![b' '; 2 * board.size() as usize];
    if let Some(last) = line.last_mut() {
        *last = b'\n';
    }
    for row in 0..board.size() {
        line.iter_mut().step_by(2).enumerate().for_each(|(column, mark)| *mark = background(row as usize, column));
        while let Some(square) = blocked.next_if(|square| square.row.0 == row) {
            line[2 * square.column.0 as usize] = b'#';
        }
        while let Some(square) = queens.next_if(|square| square.row.0 == row) {
            line[2 * square.column.0 as usize] = b'Q';
        }
        output.write_all(&line)?;
    }
    Ok(())
}

pub(super) fn would_lose(board: &Board) -> Option<&'static str> {
    let (queens, blocked) = (u128::from(board.queen_count()), board.blocked().count() as u128);
    if board.queens().any(|queen| board.is_blocked(queen)) {
        Some("a queen on a blocked square")
    } else if queens > 0 && blocked > 0 && queens + blocked == u128::from(board.size()).pow(2) {
        Some("queens with every other square blocked, where # would read as empty")
    } else {
        None
    }
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut lines = text::filled_lines(text).peekable();
    lines.next_if(|(_, line)| is_heading(line));
    let &(first_number, first) = lines.peek().ok_or(ReadError::NoBoard)?;
    let size = marks(first).count();

    let (mut queens, mut hashes, mut has_dot) = (Vec::new(), Vec::new(), false);
    let (mut rows, mut last_number) = (0, first_number);
    for (number, line) in lines {
        if rows == size && is_heading(line) {
            return Err(ReadError::second_board(number));
        }
        if let Some(mark) = marks(line).find(|mark| !matches!(mark, 'Q' | 'q' | '.' | '#')) {
            let (mark, line) = (mark.escape_debug(), text::quoted(line));
            return Err(ReadError::at(number, format!("'{mark}' in {line} is not a square: a grid has Q, . and #")));
        }
        if size as u64 > MAX_SIZE {
            let reason = format!("line {number} has {size} squares, over a grid's limit of {MAX_SIZE}");
            return Err(ReadError::TooLarge { reason });
        }
        let width = marks(line).count();
        if width != size {
            return Err(ReadError::at(
                number,
                format!("this row has {width} squares, and line {first_number} has {size}"),
            ));
        }
        if rows == size {
            return Err(if number > last_number + 1 {
                ReadError::second_board(number)
            } else {
                ReadError::at(number, format!("the grid is {size} wide, so it has no row {}", size + 1))
            });
        }
        for (column, mark) in marks(line).enumerate() {
            let square = Square::new(rows as u64, column as u64);
            match mark {
                '.' => has_dot = true,
                '#' => hashes.push(square),
                _ => queens.push(square),
            }
        }
        (rows, last_number) = (rows + 1, number);
    }
    if rows < size {
        return Err(ReadError::at(last_number, format!("the grid is {size} wide, but ends after row {rows}")));
    }

    const ON_BOARD: &str = "the grid is square";
    let mut board = Board::with_queens(size as u64, queens).expect(ON_BOARD);
    let mut notes = Vec::new();
    // Many programs print # for the empty squares around their queens.
    if has_dot || board.queen_count() == 0 {
        hashes.into_iter().for_each(|square| board.block(square).expect(ON_BOARD));
    } else if !hashes.is_empty() {
        notes.push(
            "the grid has only Q and #, so # is read as an empty square; it is a blocked one beside .".to_owned(),
        );
    }
    Ok(Reading { board, notes })
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|mark| !mark.is_whitespace())
}

pub(super) fn is_heading(line: &str) -> bool {
    line.strip_suffix(':').is_some_and(|number| number.trim().parse::<u64>().is_ok())
}
