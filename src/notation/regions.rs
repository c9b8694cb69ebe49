//! The `regions` notation: a line of marks for each row, and then any queens and blocked squares by name.
//!
//! ```text
//! AABB
//! ACBB
//! CCDB
//! CDDD
//! queens: b4
//! ```

use std::io::{self, Write};

use super::shown::Shown;
use super::spec::{Holds, HoldsRules, Notation, Parting};
use super::text::Text;
use crate::board::{Regions, Square};

pub(super) const REGIONS: Notation = Notation {
    name: "regions",
    holds: Holds { blocked: true, queen_on_blocked: true, rules: HoldsRules::OnlyRegions, ..Holds::QUEENS },
    max_size: Regions::MAX_SIZE,
    parting: Parting::BlankLine,
    write,
};

/// Above a grid that might pass for something else.
pub(super) const HEADING: &str = "regions:";
pub(super) const QUEENS: &str = "queens:";
pub(super) const BLOCKED: &str = "blocked:";

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    let regions = shown.rules.regions().expect("the writer refuses a board with none");
    if !is_evident(regions) {
        writeln!(text, "{HEADING}")?;
    }
    rows(regions).try_for_each(|row| writeln!(text, "{row}"))?;
    let name = |square: Square| format!(" {}{}", square.column.letters(), shown.size() - square.row.0);
    let lists: [String; 2] = [shown.queens().map(name).collect(), shown.blocked().map(name).collect()];
    let mut lines = [QUEENS, BLOCKED].into_iter().zip(lists).filter(|(_, names)| !names.is_empty());
    lines.try_for_each(|(label, names)| writeln!(text, "{label}{names}"))
}

/// Each row's marks: close together if each is one character, and otherwise with spaces between.
pub(crate) fn marked_rows(regions: &Regions) -> impl Iterator<Item = String> + '_ {
    let gap = if regions.marks().iter().all(|mark| mark.chars().count() == 1) { "" } else { " " };
    (0..regions.size()).map(move |row| {
        let marks = (0..regions.size()).map(|column| &*regions.marks()[regions.at(Square::new(row, column))]);
        marks.collect::<Vec<_>>().join(gap)
    })
}

/// As they are written in a board, where a lone mark of several characters would read as several marks.
pub(super) fn rows(regions: &Regions) -> impl Iterator<Item = String> + '_ {
    marked_rows(regions).map(|row| if regions.size() == 1 && row.chars().count() > 1 { "A".to_owned() } else { row })
}

/// Letters, other than those that people use for queens and empty squares, with a run of one in some row.
fn is_evident(regions: &Regions) -> bool {
    let is_letter = |mark: &String| matches!(mark.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z']);
    let is_usual = |mark: &String| regions.size() > 16 || !"QXOqxo".contains(mark);
    let has_run = rows(regions).any(|row| row.as_bytes().windows(2).any(|pair| pair[0] == pair[1]));
    regions.size() >= 4 && regions.marks().iter().all(|mark| is_letter(mark) && is_usual(mark)) && has_run
}
