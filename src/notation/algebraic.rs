//! The `algebraic` notation: each queen's square as in chess, on one line, or `-` for no queens.

use std::io::{self, Write};

use super::pairs::PAIRS;
use super::shown::Shown;
use super::spec::{Notation, Parting};
use super::text::Text;

pub(super) const ALGEBRAIC: Notation =
    Notation { name: "algebraic", parting: Parting::BlankLineBesideOneQueen, write, ..PAIRS };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let mut separator = "";
    for queen in shown.queens() {
        write!(
            text,
            "{}{}{}",
            std::mem::replace(&mut separator, " "),
            queen.column.letters(),
            shown.size() - queen.row.0
        )?;
    }
    text.write_all(if separator.is_empty() { b"-\n" } else { b"\n" })
}
