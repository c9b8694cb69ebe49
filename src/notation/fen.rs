//! The `fen` notation of chess: the rows from the top, with a number for each run of empty squares.

use std::io::{self, Write};

use super::leetcode::LEETCODE;
use super::shown::Shown;
use super::spec::Notation;
use super::text::Text;

pub(super) const FEN: Notation = Notation { name: "fen", write, ..LEETCODE };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let mut queens = shown.queens().peekable();
    let gap = |text: &mut Text<'_>, squares| if squares > 0 { text.number(squares) } else { Ok(()) };
    for row in 0..shown.size() {
        text.write_all(if row > 0 { b"/" } else { b"" })?;
        let mut column = 0;
        while let Some(queen) = queens.next_if(|queen| queen.row.0 == row) {
            gap(text, queen.column.0 - column)?;
            text.write_all(b"Q")?;
            column = queen.column.0 + 1;
        }
        gap(text, shown.size() - column)?;
    }
    // A bare 1 would be the board with a queen in column 1.
    let is_bare_one = shown.size() == 1 && shown.queens().next().is_none();
    text.write_all(if is_bare_one { b" w - - 0 1\n" } else { b"\n" })
}
