//! The `columns` notation: each row's column from 1, with `.` for an empty row, on one line.
//!
//! Its reader takes any bare list of numbers: labelled, wrapped, run together or one to a line.

mod labelled;
mod lone;

use std::io::{self, Write};

use labelled::{Labelled, grouped};
use lone::{lone_entry, read_digits, read_lone_numbers};

use super::format::{Holds, Notation, Parting};
use super::read::data;
use super::read::draft::{Draft, Queens};
use super::read::numbers::{Numbers, entry};
use super::read::scan::{Scan, Taken};
use super::read::source::Source;
use super::read::words::{self, is_prose, quoted};
use super::writer::{Shown, Text};
use super::{Format, ReadError, ReadOptions};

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

/// What the lists so far say about the next.
#[derive(Default)]
pub(super) struct Memory {
    /// The last one's line and length.
    last: (u64, usize),
    /// The last one's own number, where each starts with that.
    serial: Option<i128>,
    count: u64,
    /// Where boards have their digits run together, the label before each.
    digits_label: Option<String>,
    /// The last such line that was no board: its line, its label and its digits.
    stray_digits: Option<(u64, String, String)>,
    /// A wrapped list has been looked for in vain up to this line.
    no_wrap_until: u64,
}

impl Memory {
    /// Whether this line is a list like the one just above it.
    pub fn is_continued_by(&self, source: &mut Source<'_>, at: usize) -> bool {
        let is_next = self.last.0 + 1 == source.number(at) && self.last.1 > 0;
        is_next
            && list_in(source.text(at), 0)
                .is_some_and(|list| list.len() == self.last.1 && !(list.has_zero() && list.largest() == 1))
    }
}

/// A list is doubtful if it is very short, or if most of it is far off the board.
pub(super) fn draft(list: Numbers, options: &ReadOptions) -> Draft {
    let size = options.size.unwrap_or(0).max(list.len() as u64);
    let is_off = |entry: &Option<i128>| entry.is_some_and(|number| !(-1..=size.into()).contains(&number));
    let is_unlikely = list.largest() > size && 2 * list.iter().filter(is_off).count() > list.len();
    let is_blank = list.largest() == 0 && !list.has_zero();
    let is_doubtful = is_unlikely || is_blank || list.len() < 3;
    Draft::new(Format::Columns, list.line_of(0), Queens::List(list)).doubtful_if(is_doubtful)
}

pub(super) fn not_a_column(word: &str, line: u64) -> ReadError {
    ReadError::at(
        line,
        format!("{} is not a column: each entry is a whole number, or . for an empty row", quoted(word)),
    )
}

fn push(scan: &mut Scan<'_>, list: Numbers, note: Option<&str>) {
    scan.lists.last = (list.line_of(list.len().saturating_sub(1)), list.len());
    scan.lists.count += 1;
    let draft = Draft { notes: note.map(str::to_owned).into_iter().collect(), ..draft(list, &scan.options) };
    scan.push(draft);
}

/// A line of just a permutation can be nothing else, unless it counts up or down like a heading.
/// Trying this first makes long lists of solutions quick.
pub(super) fn read_solution(scan: &mut Scan<'_>) -> Taken {
    let Some(line) = scan.source.peek(0).filter(|line| !line.is_cut && scan.lists.serial.is_none()) else {
        return Ok(false);
    };
    let (bytes, is_literal) = match line.text.as_bytes().trim_ascii() {
        [b'[', inner @ .., b']'] | [b'(', inner @ .., b')'] => (inner, true),
        bare => (bare, false),
    };
    let Some(columns) = small_permutation(bytes) else { return Ok(false) };
    if columns[0].abs_diff(columns[1]) == 1 || scan.options.size.is_some_and(|size| size != columns.len() as u64) {
        return Ok(false);
    }
    let list = Numbers::of_small(columns, line.number);
    (scan.lists.last, scan.lists.count) = ((line.number, list.len()), scan.lists.count + 1);
    let draft = Draft { is_literal, ..Draft::new(Format::Columns, line.number, Queens::List(list)) };
    scan.source.skip(1);
    scan.push(draft);
    Ok(true)
}

/// Of 4 to 63 numbers, with commas between all of them or none.
fn small_permutation(bytes: &[u8]) -> Option<Vec<u32>> {
    bytes.first().filter(|first| first.is_ascii_digit())?;
    let (mut columns, mut number, mut commas, mut seen) = (Vec::with_capacity(16), None, 0, 0u64);
    for &byte in bytes.iter().chain(b" ") {
        match byte {
            b'0'..=b'9' => {
                number = Some(Some(10 * number.unwrap_or(0) + u32::from(byte - b'0')).filter(|&number| number < 64)?)
            }
            b' ' | b',' => {
                commas += usize::from(byte == b',');
                if let Some(column) = number.take() {
                    seen |= 1 << column;
                    columns.push(column);
                }
            }
            _ => return None,
        }
    }
    let is_permutation = (seen >> (!seen & 1)).trailing_ones() as usize == columns.len();
    (is_permutation && columns.len() > 3 && (commas == 0 || commas + 1 == columns.len())).then_some(columns)
}

pub(super) fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, is_cut) = (scan.source.number(0), scan.source.is_cut(0));
    let text = scan.source.text(0);
    if lone_entry(text).is_some() && !is_cut {
        return read_lone_numbers(scan);
    }
    let found = if is_cut { Ok(Some(Labelled::of(text))) } else { Labelled::checked(text, line) };
    let Labelled { numbers, label, remark } = match found {
        Ok(Some(found)) if !found.numbers.is_empty() => found,
        Ok(_) => return Ok(false),
        Err(error) => {
            scan.found.push_back(Err(error));
            scan.source.skip(1);
            return Ok(true);
        }
    };
    let has_label = !label.is_empty();
    let is_in_sentence = has_label
        && !label.ends_with([':', '='])
        && remark.split_whitespace().filter(|word| is_prose(word)).count() > 2;
    let is_aside = is_in_sentence || words::is_aside(label);
    if let Some(digits) = lone_entry(numbers).filter(|_| !is_cut) {
        let (digits, label) =
            (digits.to_owned(), label.trim_end_matches(|mark: char| !mark.is_alphabetic()).to_owned());
        return Ok(!is_aside && read_digits(scan, &digits, label));
    }
    if !is_cut && let Some(groups) = grouped(numbers) {
        let mut found = Vec::new();
        data::boards_in_text(&groups, line, true, &scan.options, &mut found);
        scan.source.skip(1);
        data::push_all(scan, found);
        return Ok(true);
    }

    let mut list = Numbers::default();
    let mut fault = append(&mut list, numbers, line).err();
    while fault.is_none() && (scan.source.is_cut(0) || is_unfinished(&mut scan.source, &list)) {
        scan.source.skip(1);
        let line = scan.source.number(0);
        fault = append(&mut list, scan.source.text(0), line).err();
    }
    scan.skip_line();
    match fault {
        Some(error @ ReadError::TooLarge { .. }) => return Err(error),
        Some(error) => scan.found.push_back(Err(error)),
        None if list.is_empty() || has_label && (list.len() < 3 || list.largest() == 0) => {}
        None => {
            finish(scan, list)?;
            let last = scan.found.len() - 1;
            data::set_aside(&mut scan.found.make_contiguous()[last..], is_aside);
        }
    }
    Ok(true)
}

/// Takes a serial number off the front, or the rest of a wrapped list from the lines below.
fn finish(scan: &mut Scan<'_>, mut list: Numbers) -> Result<(), ReadError> {
    let (line, first) = (list.line_of(0), list.iter().next().flatten());
    let is_short = |list: &Numbers| {
        list.largest() > list.len() as u64 || scan.options.size.is_some_and(|size| size > list.len() as u64)
    };
    let follows = |last: Option<i128>, next: Option<i128>| {
        last.zip(next).is_some_and(|(last, next)| last.checked_add(1) == Some(next))
    };
    let is_serial = scan.options.size != Some(list.len() as u64)
        && (follows(scan.lists.serial, first) && list.len() == scan.lists.last.1 + 1
            || matches!(first, Some(0 | 1))
                && list.len() > 4
                && list.is_permutation_from(1)
                && scan.lists.last.1 != list.len()
                && {
                    let next = list_in(Labelled::of(scan.source.text(0)).numbers, line);
                    next.is_some_and(|next| {
                        follows(first, next.iter().next().flatten())
                            && next.len() == list.len()
                            && next.is_permutation_from(1)
                    })
                });
    scan.lists.serial = first.filter(|_| is_serial);
    if is_serial {
        let note = "the first number on each line is read as the board's own number; --size overrides that";
        push(scan, Numbers::of(list.iter().skip(1), line)?, Some(note));
        return Ok(());
    }
    if list.len() > 3 && list.has_zero() && list.largest() > 1 && is_matrix_row(&list) && !scan.is_from(Format::Columns)
    {
        let next = list_in(scan.source.text(0), line);
        if next.is_some_and(|next| next.len() == list.len() && is_matrix_row(&next)) {
            let reason = "this may be a row of a matrix whose queens are numbered (--from matrix), or a list of columns (--from columns)";
            return Err(ReadError::at(line, reason));
        }
    }
    if is_short(&list) && list.len() < WRAPPED_ENTRIES && scan.source.is_adjacent(0) && line > scan.lists.no_wrap_until
    {
        let (mut whole, mut lines) = (list.clone(), 0);
        while is_short(&whole)
            && whole.len() < WRAPPED_ENTRIES
            && scan.source.is_adjacent(lines)
            && !scan.source.is_cut(lines)
        {
            let number = scan.source.number(lines);
            if append(&mut whole, Labelled::of(scan.source.text(lines)).numbers, number).is_err() {
                break;
            }
            lines += 1;
        }
        if lines > 0 && whole.is_permutation_from(0) {
            scan.source.skip(lines);
            list = whole;
        } else {
            scan.lists.no_wrap_until = scan.source.number(lines.saturating_sub(2)) - 1;
        }
    }
    push(scan, list, None);
    Ok(())
}

/// The longest list that is put together from lines with nothing to show that they are one.
const WRAPPED_ENTRIES: usize = 20_000_000;

fn is_matrix_row(list: &Numbers) -> bool {
    list.iter().filter(|&entry| entry != Some(0)).count() <= 1
}

/// A comma at the end goes on to the next line, unless the list is whole without it.
fn is_unfinished(source: &mut Source<'_>, list: &Numbers) -> bool {
    source.text(0).trim_end().ends_with(',')
        && (list.largest() > list.len() as u64 || list.len() < 3)
        && source.is_adjacent(1)
        && list_in(source.text(1), 0).is_some()
}

fn entries(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', ',', ';', '|'])
        .map(|word| word.trim_matches(['"', '\'', '`']))
        .filter(|word| !word.is_empty() && *word != "and")
}

fn append(list: &mut Numbers, text: &str, line: u64) -> Result<(), ReadError> {
    if let Some(gap) = [",,", ";;", ", ,"].iter().find(|gap| text.trim_end_matches([',', ';', ' ']).contains(**gap)) {
        let reason = format!("\"\" is not a column: an entry is missing at {gap:?}; write . for an empty row");
        return Err(ReadError::at(line, reason));
    }
    entries(text).try_for_each(|word| list.push(entry(word).ok_or_else(|| not_a_column(word, line))?, line))
}

fn list_in(text: &str, line: u64) -> Option<Numbers> {
    let mut list = Numbers::default();
    append(&mut list, text, line).ok().filter(|()| !list.is_empty()).map(|()| list)
}
