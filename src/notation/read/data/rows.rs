//! A grid that is written as a list of rows, whether those are strings, or lists of marks, numbers or booleans.

use super::value::{Node, Spelling, Value};
use crate::notation::read::draft::Draft;
use crate::notation::read::drawing::marks::Marks;
use crate::notation::read::drawing::numbered::numbered;
use crate::notation::read::drawing::row::{BLANK, QUEEN, canonical, mark_of};
use crate::notation::read::numbers::Entry;
use crate::notation::{Format, ReadError, ReadOptions, grid};

/// `None` if the value was not meant as a grid.
pub fn grid_in(node: &Node, options: &ReadOptions, queen_mark: &mut Option<char>) -> Option<Result<Draft, ReadError>> {
    let any_number = matches!(options.format, Some(Format::Matrix));
    if !any_number && let Some(matrix) = numbered_in(node, options) {
        return Some(matrix);
    }
    let rows: Vec<(u64, Option<Vec<char>>)> = match &node.value {
        Value::List(items) if !items.is_empty() => {
            // Most lists are not grids, and their first items show it.
            items.iter().take(2).find_map(|item| row(item, items.len(), any_number))?;
            items.iter().map(|item| (item.line, row(item, items.len(), any_number))).collect()
        }
        Value::Pairs { pairs, spelling: Spelling::List }
            if pairs.len() == 4 && pairs.largest() <= 1 && options.format != Some(Format::Pairs) =>
        {
            pairs.pairs().map(|pair| (node.line, pair.into_iter().map(|entry| digit(entry, false)).collect())).collect()
        }
        _ => return None,
    };
    let size = rows.len();
    let marks = || rows.iter().filter_map(|(_, marks)| marks.as_ref());
    let is_square = marks().filter(|marks| marks.len() == size).count() == size;
    let is_meant = 2 * marks().count() > size
        && marks().any(|marks| {
            marks.len() > 1 && (marks.contains(&QUEEN) || marks.contains(&'1') && marks.contains(&'0') && size > 1)
        });
    if !is_square && !is_meant || size == 1 && !marks().flatten().all(|mark| "Q.#".contains(*mark)) {
        return None;
    }
    if size as u64 > grid::MAX_SIZE {
        return Some(Err(ReadError::too_large(
            node.line,
            format!("{size} rows, over a grid's limit of {}", grid::MAX_SIZE),
        )));
    }
    let checked = (1..).zip(rows).map(|(number, (line, marks))| match marks {
        Some(marks) if marks.len() == size => Ok((line, marks)),
        Some(marks) => {
            Err(ReadError::at(line, format!("row {number} has {} squares, in a grid of {size} rows", marks.len())))
        }
        None => Err(ReadError::at(
            line,
            format!("row {number} of this grid is not a row of squares; --from columns reads each row as a board"),
        )),
    });
    let draft = checked.collect::<Result<_, _>>().and_then(|rows| Marks { rows }.into_draft(options, queen_mark));
    Some(draft.map(|draft| Draft {
        format: if draft.format == Format::Matrix { draft.format } else { Format::Leetcode },
        ..draft
    }))
}

/// A matrix with other numbers than 0 and 1.
fn numbered_in(node: &Node, options: &ReadOptions) -> Option<Result<Draft, ReadError>> {
    let Value::List(items) = &node.value else { return None };
    let row = |item: &Node| match &item.value {
        Value::Numbers(row) if row.len() == items.len() && row.median() == 0 && row.has_zero() => {
            Some(row.iter().map(|entry| entry.unwrap_or(-1).to_string()).collect())
        }
        _ => None,
    };
    let rows: Vec<Vec<String>> = items.iter().map(row).collect::<Option<_>>().filter(|_| items.len() > 3)?;
    numbered(&rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect::<Vec<_>>(), node.line, options)
}

fn row(node: &Node, size: usize, any_number: bool) -> Option<Vec<char>> {
    let word = |word: &str| if word.trim().is_empty() { Some(BLANK) } else { mark_of(word.trim()) };
    match &node.value {
        Value::Word(marks) => {
            let is_spaced = marks.chars().count() > size && marks.contains(' ');
            let marks: Vec<char> = marks.chars().filter(|&mark| !is_spaced || mark != ' ').map(canonical).collect();
            let letters = marks.iter().filter(|mark| mark.is_alphanumeric() && !"QXO01".contains(**mark));
            (letters.count() == 0 && !marks.iter().any(|mark| "\n/(".contains(*mark))).then_some(marks)
        }
        Value::Pair { entries, spelling: Spelling::List } => {
            entries.iter().map(|&entry| digit(entry, any_number)).collect()
        }
        Value::Numbers(numbers) => numbers.iter().map(|entry| digit(entry, any_number)).collect(),
        Value::List(cells)
            if cells.len() > 1
                || size > 1 && cells.len() == 1 && !matches!(&cells[0].value, Value::Word(mark) if mark == "Q") =>
        {
            cells
                .iter()
                .map(|cell| match &cell.value {
                    Value::Word(mark) => word(mark).filter(|_| {
                        mark.chars().count() != cells.len()
                            || mark.chars().all(char::is_alphabetic) && !mark.contains('Q')
                            || cells.len() == 1
                    }),
                    &Value::Entry(entry) => digit(entry, any_number),
                    _ => None,
                })
                .collect()
        }
        _ => None,
    }
}

fn digit(entry: Entry, any_number: bool) -> Option<char> {
    match entry {
        None => Some('.'),
        Some(0) => Some('0'),
        Some(number) => (number == 1 || any_number && number > 1).then_some('1'),
    }
}
