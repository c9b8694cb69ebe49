//! Squares whose rows and columns stand apart: in two columns of a table, or in two lists.

use super::{COLUMN_WORDS, ROW_WORDS, Run};
use crate::notation::read::draft::{Draft, Queens};
use crate::notation::read::numbers::{Entry, Numbers, entry};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::value::{Node, Value};
use crate::notation::read::words::{integer, is_one_of, words};
use crate::notation::{Format, ReadError};

pub(super) const AXES_NOTE: &str = "x is read as the row and y as the column; --by column swaps them";

/// A heading is short, and so most lines need no closer look.
const LONGEST_HEADING: usize = 60;

pub(in crate::notation) fn read(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim_start_matches([' ', '|', '"', '(']);
    if !text.starts_with(char::is_alphabetic) || scan.is_from(Format::Columns) {
        return Ok(false);
    }
    Ok(read_two_lists(scan)? || read_table(scan)?)
}

fn named(pairs: Numbers, line: u64) -> Draft {
    Draft { names_its_rows: true, ..Draft::new(Format::Pairs, line, Queens::Pairs(pairs)) }
}

fn read_table(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0);
    let heading: Vec<&str> = if text.len() < LONGEST_HEADING { words(text).collect() } else { Vec::new() };
    let place = |names| heading.iter().position(|word| is_one_of(word, names));
    let (by_name, by_axis) = (place(ROW_WORDS).zip(place(COLUMN_WORDS)), place(&["x"]).zip(place(&["y"])));
    let Some((row, column)) = by_name.or(by_axis) else { return Ok(false) };
    let width = heading.len();
    let square = |text: &str| {
        let cells: Vec<&str> = words(text).collect();
        Some([integer(cells.get(row)?)?, integer(cells.get(column)?)?]).filter(|_| cells.len() == width)
    };
    let start = 1 + usize::from(scan.source.text(1).contains("--"));
    if square(scan.source.text(start)).is_none() {
        return Ok(false);
    }
    scan.source.skip(start);
    let (line, mut run) = (scan.source.number(0), Run::default());
    while let Some(pair) = square(scan.source.text(0)) {
        if !run.add(pair, scan)? {
            break;
        }
        scan.source.skip(1);
    }
    match run
        .into_draft(Format::Pairs, line, scan, |text| text.trim_start_matches([' ', '|']).starts_with(char::is_numeric))
    {
        Ok(draft) => {
            let notes =
                (by_name.is_none() && scan.options.by.is_none()).then(|| AXES_NOTE.to_owned()).into_iter().collect();
            scan.push(Draft { names_its_rows: by_name.is_some(), notes, ..draft.doubtful_if(false) });
        }
        Err(error) => scan.found.push_back(Err(error)),
    }
    Ok(true)
}

/// `Row: 1 2 3 4` above or below `Column: 2 4 1 3`.
fn read_two_lists(scan: &mut Scan<'_>) -> Taken {
    let list = |text: &str| {
        let mut parts = words(text).flat_map(|word| word.split([':', '='])).filter(|part| !part.is_empty());
        let name = parts.next()?;
        let is_rows = Some(is_one_of(name, ROW_WORDS))
            .filter(|&is_rows| name.len() > 1 && (is_rows || is_one_of(name, COLUMN_WORDS)))?;
        Some((is_rows, parts.map(entry).collect::<Option<Vec<Entry>>>().filter(|entries| entries.len() > 2)?))
    };
    let Some(first) = list(scan.source.text(0)) else { return Ok(false) };
    let Some(second) = list(scan.source.text(1)).filter(|second| second.0 != first.0) else { return Ok(false) };
    let (rows, columns) = if first.0 { (first.1, second.1) } else { (second.1, first.1) };
    match zip_entries(&rows, &columns, scan.source.number(0)) {
        Ok(draft) => scan.push(draft),
        Err(error) => scan.found.push_back(Err(error)),
    }
    scan.source.skip(2);
    Ok(true)
}

fn zip_entries(rows: &[Entry], columns: &[Entry], line: u64) -> Result<Draft, ReadError> {
    if rows.len() != columns.len() {
        return Err(ReadError::at(line, format!("{} rows are listed, and {} columns", rows.len(), columns.len())));
    }
    let mut pairs = Numbers::default();
    rows.iter().zip(columns).try_for_each(|(&row, &column)| pairs.push_pair([row, column], line))?;
    Ok(named(pairs, line))
}

fn entries(node: &Node) -> Vec<Entry> {
    if let Value::Numbers(numbers) = &node.value { numbers.iter().collect() } else { Vec::new() }
}

pub(in crate::notation) fn zip(rows: &Node, columns: &Node) -> Result<Draft, ReadError> {
    zip_entries(&entries(rows), &entries(columns), rows.line)
}

/// Whether these are the rows 0, 1, 2 and so on, and their columns, as NumPy's `where` gives them.
pub(in crate::notation) fn is_from_where(items: &[Node]) -> bool {
    let [rows, columns] = items else { return false };
    let rows = entries(rows);
    rows.len() > 3 && rows.len() == entries(columns).len() && (0..).zip(rows).all(|(index, row)| row == Some(index))
}

pub(in crate::notation) fn in_record(fields: &[(String, Node)]) -> Option<Result<Draft, ReadError>> {
    let list =
        |names| fields.iter().find(|(name, node)| is_one_of(name, names) && matches!(node.value, Value::Numbers(_)));
    (fields.len() == 2).then(|| Some(zip(&list(ROW_WORDS)?.1, &list(COLUMN_WORDS)?.1)))?
}
