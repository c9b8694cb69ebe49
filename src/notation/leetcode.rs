//! The `leetcode` notation: a JSON list with a string for each row.

use std::io::{self, Write};

use serde::Serializer;

use super::grid;
use super::shown::Shown;
use super::spec::{Holds, Notation, Parting};
use super::text::Text;

pub(super) const LEETCODE: Notation =
    Notation { name: "leetcode", holds: Holds::QUEENS, parting: Parting::Nothing, write, ..grid::GRID };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let mut queens = shown.queens().peekable();
    let rows = (0..shown.size()).map(|row| {
        let mut marks = vec![b'.'; shown.size() as usize];
        while let Some(queen) = queens.next_if(|queen| queen.row.0 == row) {
            marks[queen.column.0 as usize] = b'Q';
        }
        String::from_utf8(marks).expect("the marks are ASCII")
    });
    serde_json::Serializer::new(&mut *text).collect_seq(rows)?;
    text.write_all(b"\n")
}
