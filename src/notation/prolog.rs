//! The `prolog` notation: a binding for each queen, as a logic program would print them. Squares
//! are `[row, column]` from 1, and Q1 is the queen in the last row.

use std::io::{self, Write};

use super::pairs::PAIRS;
use super::shown::Shown;
use super::spec::{Notation, Parting};
use super::text::Text;

pub(super) const PROLOG: Notation = Notation { name: "prolog", parting: Parting::BlankLine, write, ..PAIRS };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let mut is_empty = true;
    for (label, queen) in (1u64..).zip(shown.queens().rev()) {
        let separator = if std::mem::take(&mut is_empty) { "" } else { ",\n" };
        write!(text, "{separator}Q{label} = [{}, {}]", queen.row.0 + 1, queen.column.0 + 1)?;
    }
    // With no variable to bind, Prolog just agrees.
    text.write_all(if is_empty { b"true\n" } else { b"\n" })
}
