//! The `prolog` notation: a binding for each queen, as a logic program would print them. Squares
//! are `[row, column]` from 1, and Q1 is the queen in the last row.

use std::io::{self, Write};

use crate::board::Square;

/// `queens` is in reading order.
pub(super) fn write(output: &mut impl Write, queens: impl DoubleEndedIterator<Item = Square>) -> io::Result<()> {
    let mut is_empty = true;
    for (label, queen) in (1u64..).zip(queens.rev()) {
        let separator = if std::mem::take(&mut is_empty) { "" } else { ",\n" };
        write!(output, "{separator}Q{label} = [{}, {}]", queen.row.0 + 1, queen.column.0 + 1)?;
    }
    // With no variable to bind, Prolog just agrees.
    output.write_all(if is_empty { b"true\n" } else { b"\n" })
}
