//! The `asp` notation: facts for an answer-set solver, from 1, with one board a line.

use std::io::{self, Write};

use super::shown::Shown;
use super::spec::{Holds, Notation, Parting};
use super::text::Text;

pub(super) const ASP: Notation = Notation {
    name: "asp",
    holds: Holds { blocked: true, queen_on_blocked: true, ..Holds::QUEENS },
    max_size: u64::MAX,
    parting: Parting::Nothing,
    write,
};

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    write!(text, "board({}).", shown.size())?;
    text.squares(shown.queens(), 1, [" queen(", ",", ")."], "")?;
    text.squares(shown.blocked(), 1, [" block(", ",", ")."], "")?;
    text.write_all(b"\n")
}
