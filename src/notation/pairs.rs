//! The `pairs` notation: `(row, column)` from 1 for each queen, on one line, or `()` for none.

use std::io::{self, Write};

use super::shown::Shown;
use super::spec::{Holds, Notation, Parting};
use super::text::Text;

pub(super) const PAIRS: Notation = Notation {
    name: "pairs",
    holds: Holds { size: false, ..Holds::QUEENS },
    max_size: u64::MAX,
    parting: Parting::Nothing,
    write,
};

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    // A program that finds no solution prints [], which must not read as a board.
    if shown.queens().next().is_none() {
        return text.write_all(b"()\n");
    }
    text.write_all(b"[")?;
    text.squares(shown.queens(), 1, ["(", ", ", ")"], ", ")?;
    text.write_all(b"]\n")
}
