//! The `columns` notation: each row's column from 1, with `.` for an empty row, on one line.

use std::io::{self, Write};

use super::shown::Shown;
use super::spec::{Holds, Notation, Parting};
use super::text::Text;

pub(super) const COLUMNS: Notation = Notation {
    name: "columns",
    holds: Holds { shared_rows: false, ..Holds::QUEENS },
    max_size: u64::MAX,
    parting: Parting::Nothing,
    write,
};

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let mut written = 0;
    let start_entry = |text: &mut Text<'_>, written: &mut u64| {
        *written += 1;
        if *written > 1 { text.write_all(b" ") } else { Ok(()) }
    };
    let skip_to = |text: &mut Text<'_>, written: &mut u64, row: u64| {
        (*written..row).try_for_each(|_| start_entry(text, written).and_then(|()| text.write_all(b".")))
    };
    for queen in shown.queens() {
        skip_to(text, &mut written, queen.row.0)?;
        start_entry(text, &mut written)?;
        text.number(queen.column.0 + 1)?;
    }
    skip_to(text, &mut written, shown.size())?;
    text.write_all(b"\n")
}
