//! The `grid` notation: a line for each row, with `Q` for a queen, `.` for an empty square and `#`
//! for a blocked one. `numbered` adds a heading such as ` 1:`.

use std::io::{self, Write};

use super::shown::Shown;
use super::spec::{Holds, Notation, Parting};
use super::text::Text;
use crate::board::{Board, Square};

/// A grid of this size is 50 MB.
pub(super) const MAX_SIZE: u64 = 5000;

pub(super) const GRID: Notation = Notation {
    name: "grid",
    holds: Holds { blocked: true, ..Holds::QUEENS },
    max_size: MAX_SIZE,
    parting: Parting::BlankLine,
    write: |text, shown| write_marks(text, shown, b' ', b'Q', |_| b'.'),
};

pub(super) const NUMBERED: Notation = Notation {
    name: "numbered",
    write: |text, shown| {
        writeln!(text, " {}:", shown.number)?;
        (GRID.write)(text, shown)
    },
    ..GRID
};

/// `background` gives the mark for an empty square.
pub(super) fn write_marks(
    text: &mut Text<'_>,
    shown: Shown<'_>,
    separator: u8,
    queen: u8,
    background: impl Fn(Square) -> u8,
) -> io::Result<()> {
    let (mut queens, mut blocked) = (shown.queens().peekable(), shown.blocked().peekable());
    let mut line = vec![separator; 2 * shown.size() as usize];
    if let Some(last) = line.last_mut() {
        *last = b'\n';
    }
    for row in 0..shown.size() {
        (0..).zip(line.iter_mut().step_by(2)).for_each(|(column, mark)| *mark = background(Square::new(row, column)));
        while let Some(square) = blocked.next_if(|square| square.row.0 == row) {
            line[2 * square.column.0 as usize] = b'#';
        }
        while let Some(square) = queens.next_if(|square| square.row.0 == row) {
            line[2 * square.column.0 as usize] = queen;
        }
        text.write_all(&line)?;
    }
    Ok(())
}

/// Whether the grid would have only Q and #, where # reads as an empty square.
pub(super) fn has_no_empty_square(board: &Board) -> bool {
    let blocked = board.blocked().filter(|&square| !board.has_queen(square)).count() as u128;
    let queens = u128::from(board.queen_count());
    queens > 0 && blocked > 0 && queens + blocked == u128::from(board.size()).pow(2)
}
