//! The `json` notation, which holds any board. Squares are `[row, column]` from 1, and a diagonal
//! is the sum or the difference of those.
//!
//! Its reader takes any record of named values, so it also serves Essence and MiniZinc data.

use std::io::{self, Write};

use super::format::{Holds, Notation, Parting};
use super::pairs::table;
use super::read::data::{self, Drafts};
use super::read::draft::{Draft, Limits, Queens};
use super::read::numbers::Numbers;
use super::read::value::{Node, Value};
use super::read::words::{self, integer, is_one_of, quoted};
use super::writer::{Shown, Text};
use super::{Base, Format, ReadError, ReadOptions, Writer, essence};
use crate::board::{Board, Diagonal};

pub(super) const JSON: Notation =
    Notation { name: "json", holds: Holds::EVERYTHING, max_size: u64::MAX, parting: Parting::Nothing, write };

/// Rows and columns count from 1 here and from 0 in a [`Diagonal`].
const SUM_OFFSET: i128 = 2;

/// Written by hand, as a stream: a solution by formula can be larger than memory.
fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    write!(text, "{{\"n\":{},\"queens\":[", shown.size())?;
    text.squares(shown.queens(), 1, ["[", ",", "]"], ",")?;
    text.write_all(b"],\"blocked\":[")?;
    text.squares(shown.blocked(), 1, ["[", ",", "]"], ",")?;
    text.write_all(b"]")?;
    if shown.excluded().next().is_some() {
        let [sums, differences] = diagonal_lists(shown, ",");
        write!(text, ",\"diagonals\":{{\"sum\":[{sums}],\"difference\":[{differences}]}}")?;
    }
    text.write_all(b"}\n")
}

/// The excluded sums and differences, of rows and columns from 1.
pub(super) fn diagonal_lists(shown: Shown<'_>, separator: &str) -> [String; 2] {
    let (mut sums, mut differences) = (Vec::new(), Vec::new());
    for diagonal in shown.excluded() {
        match diagonal {
            Diagonal::Sum(sum) => sums.push((sum + SUM_OFFSET).to_string()),
            Diagonal::Difference(difference) => differences.push(difference.to_string()),
        }
    }
    [sums, differences].map(|numbers| numbers.join(separator))
}

pub(crate) fn to_value(board: &Board) -> serde_json::Value {
    let mut writer = Writer::new(Vec::new(), Format::Json);
    writer.write_board(board).expect("JSON holds any board, and memory takes any write");
    serde_json::from_slice(&writer.into_inner()).expect("the writer makes JSON")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Size,
    Queens,
    Init,
    Blocked,
    Diagonals,
    Diags,
    DiagCount,
}

pub(super) fn field(name: &str) -> Option<Field> {
    const NAMES: &[(Field, &[&str])] = &[
        (Field::Size, &["n", "size", "board_size", "boardsize"]),
        (
            Field::Queens,
            &[
                "queens",
                "queen",
                "q",
                "qs",
                "board",
                "boards",
                "solution",
                "solutions",
                "columns",
                "cols",
                "positions",
                "placement",
                "grid",
                "fen",
                "fixed",
            ],
        ),
        (Field::Init, &["init"]),
        (Field::Blocked, &["blocked", "blocks"]),
        (Field::Diagonals, &["diagonals"]),
        (Field::Diags, &["diags"]),
        (Field::DiagCount, &["numdiags"]),
    ];
    NAMES.iter().find(|(_, names)| is_one_of(name, names)).map(|&(field, _)| field)
}

/// A record that has a size or a constraint is a board. Any other is searched for boards.
pub(super) fn boards_in_record(
    fields: Vec<(String, Node)>,
    line: u64,
    is_json: bool,
    options: &ReadOptions,
    found: &mut Drafts,
) -> Result<(), ReadError> {
    if let Some(pairs) = table::in_record(&fields) {
        found.push(pairs);
        return Ok(());
    }
    let describes_board = |(name, node): &(String, Node)| {
        field(name).is_some_and(|field| field != Field::Queens && (field == Field::Size || !node.is_scalar()))
    };
    if fields.iter().any(describes_board) {
        match Record::of(fields, is_json, options) {
            Ok(record) => record.into_drafts(line, is_json, options, found)?,
            Err(error) => found.push(Err(error)),
        }
        return Ok(());
    }
    // MiniZinc gives its output under several names at once.
    let mut has_output = false;
    for (name, node) in fields {
        match &node.value {
            Value::Word(text)
                if field(&name).is_some()
                    || is_one_of(&name, &["dzn", "default", "raw"]) && !std::mem::replace(&mut has_output, true) =>
            {
                data::boards_in_text(text, node.line, false, options, found);
            }
            _ => {
                let first_new = found.len();
                data::boards_in(node, options, found)?;
                data::set_aside(&mut found[first_new..], field(&name).is_none() && words::is_aside(&name));
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Record {
    size: Option<u64>,
    /// With the field's name.
    queens: Option<(String, Node)>,
    limits: Option<Box<Limits>>,
    /// Whether it is a report that has no board in it.
    is_empty_report: bool,
    is_essence: bool,
}

impl Record {
    fn of(fields: Vec<(String, Node)>, is_json: bool, options: &ReadOptions) -> Result<Self, ReadError> {
        let mut record = Self::default();
        let (mut seen, mut unknown, mut diags, mut diag_count) = (Vec::new(), Vec::new(), None, None);
        for (name, node) in fields {
            let (line, kind) = (node.line, field(&name));
            let is_null = matches!(node.value, Value::Entry(None));
            match kind {
                None if holds_squares(&node) => unknown.push((name, node)),
                None => continue,
                Some(Field::Queens) if is_report_field(&name, &node) => {
                    record.is_empty_report |= !is_one_of(&name, &["queens"])
                }
                Some(kind) if seen.contains(&kind) => {
                    return Err(ReadError::at(line, format!("{} is given twice, or beside its like", quoted(&name))));
                }
                Some(kind) if is_null && kind != Field::Size => {}
                Some(Field::Size) => record.size = Some(whole_number(&name, &node)?),
                Some(Field::Queens | Field::Init) if record.queens.is_some() => {
                    return Err(ReadError::at(line, "the queens are given twice, under two names"));
                }
                Some(Field::Queens | Field::Init) => record.queens = Some((name, node)),
                Some(Field::Blocked) => {
                    let limits = record.limits.get_or_insert_default();
                    (limits.blocked, limits.blocked_base) = (squares(&name, node)?, Some(Base::One));
                }
                Some(Field::Diagonals) => record.limits.get_or_insert_default().diagonals.extend(diagonals(node)?),
                Some(Field::Diags) => diags = Some(node),
                Some(Field::DiagCount) => diag_count = Some((whole_number(&name, &node)?, line)),
            }
            seen.extend(kind.filter(|&kind| kind != Field::Queens));
        }
        record.is_essence = !is_json || seen.iter().any(|kind| matches!(kind, Field::Init | Field::Diags));
        let excluded = essence::diagonals(diags, diag_count, record.size.or(options.size))?;
        if !excluded.is_empty() {
            record.limits.get_or_insert_default().diagonals.extend(excluded);
        }
        // A misspelt "blocked" would change the answer unseen. A list of columns can only be queens.
        let is_columns = |node: &Node| {
            matches!(&node.value, Value::Numbers(_)) || matches!(&node.value, Value::List(rows) if !rows.is_empty())
        };
        match unknown.pop() {
            Some(only) if unknown.is_empty() && record.queens.is_none() && is_columns(&only.1) => {
                record.queens = Some(only)
            }
            Some((name, node)) => {
                let known = if is_json { "n, queens, blocked and diagonals" } else { "n, init, blocks, diags and q" };
                return Err(ReadError::at(
                    node.line,
                    format!("unknown field {}, which may be part of the board; a board has {known}", quoted(&name)),
                ));
            }
            None => {}
        }
        Ok(record)
    }

    fn into_drafts(self, line: u64, is_json: bool, options: &ReadOptions, found: &mut Drafts) -> Result<(), ReadError> {
        let format = if self.is_essence { Format::Essence } else { Format::Json };
        let start = found.len();
        let of_pairs = |pairs, base| Draft { base, ..Draft::new(format, line, Queens::Pairs(pairs)) };
        match self.queens {
            None if self.is_empty_report && self.limits.is_none() => {}
            None => found.push(Ok(of_pairs(Numbers::default(), None).doubtful_if(!is_json && self.limits.is_none()))),
            Some((name, node)) if field(&name) == Some(Field::Init) => {
                found.push(squares(&name, node).map(|pairs| of_pairs(pairs, Some(Base::Zero))))
            }
            Some((name, node)) if is_one_of(&name, &["queens", "fixed"]) && is_squares(&node) => {
                found.push(squares(&name, node).map(|pairs| of_pairs(pairs, is_json.then_some(Base::One))));
            }
            Some((name, node)) => {
                let (its_line, is_empty) = (node.line, matches!(&node.value, Value::List(items) if items.is_empty()));
                match &node.value {
                    Value::Word(text) => data::boards_in_text(text, its_line, true, options, found),
                    _ => data::boards_in(node, options, found)?,
                }
                if found.len() == start && !is_empty {
                    found.push(Err(ReadError::at(
                        its_line,
                        format!("{} is not a list of squares, a list of columns or a grid", quoted(&name)),
                    )));
                }
            }
        }
        for draft in found[start..].iter_mut().flatten() {
            draft.size = draft.size.or(self.size);
            draft.is_doubtful &= draft.format == format;
            draft.limits = draft.limits.take().or_else(|| self.limits.clone());
        }
        Ok(())
    }
}

/// Such as `"solutions": "92"`, or `"board": null`.
fn is_report_field(name: &str, node: &Node) -> bool {
    match &node.value {
        Value::Entry(entry) => entry.is_none() || !is_one_of(name, &["board", "columns"]),
        Value::Word(word) => is_one_of(name, &["solutions"]) && integer(word).is_some(),
        _ => false,
    }
}

fn holds_squares(node: &Node) -> bool {
    match &node.value {
        Value::Entry(_) | Value::Word(_) => false,
        Value::Record(fields) => fields.iter().any(|(_, node)| holds_squares(node)),
        Value::List(items) => {
            let is_square = |word: &str| {
                word.len() < 8 && word.contains(char::is_numeric) && word.starts_with(char::is_alphabetic)
                    || word.contains("Q.")
                    || word.contains(".Q")
            };
            items.is_empty()
                || items
                    .iter()
                    .any(|item| holds_squares(item) || matches!(&item.value, Value::Word(word) if is_square(word)))
        }
        Value::Pair { .. } | Value::Numbers(_) | Value::Pairs { .. } => true,
    }
}

fn is_squares(node: &Node) -> bool {
    matches!(&node.value, Value::Pairs { .. }) || matches!(&node.value, Value::List(items) if items.is_empty())
}

pub(super) fn squares(name: &str, node: Node) -> Result<Numbers, ReadError> {
    let line = match node.value {
        Value::Pairs { pairs, .. } => return Ok(*pairs),
        Value::List(items) => match items.iter().find(|item| !matches!(item.value, Value::Pair { .. })) {
            None => return Ok(Numbers::default()),
            Some(odd) => odd.line,
        },
        _ => node.line,
    };
    Err(ReadError::at(line, format!("{} is not a list of pairs of whole numbers, such as [[1,2],[3,4]]", quoted(name))))
}

fn whole_number(name: &str, node: &Node) -> Result<u64, ReadError> {
    let number = match &node.value {
        Value::Entry(entry) => *entry,
        Value::Word(word) => integer(word.trim()),
        _ => None,
    };
    let reason = || format!("{} is not a size: expected a whole number, up to the limit of {}", quoted(name), u64::MAX);
    number.and_then(|number| u64::try_from(number).ok()).ok_or_else(|| ReadError::at(node.line, reason()))
}

fn diagonals(node: Node) -> Result<Vec<(Diagonal, u64)>, ReadError> {
    let refuse =
        |line| ReadError::at(line, r#"diagonals: expected {"sum":[...],"difference":[...]}, of whole numbers"#);
    let kinds = match node.value {
        Value::Record(kinds) => kinds,
        Value::List(none) if none.is_empty() => Vec::new(),
        _ => return Err(refuse(node.line)),
    };
    let mut all = Vec::new();
    for (name, numbers) in kinds {
        for Node { line, value } in numbers.into_items() {
            all.push(match (&*name, value) {
                ("sum", Value::Entry(Some(sum))) => (Diagonal::Sum(sum.saturating_sub(SUM_OFFSET)), line),
                ("difference", Value::Entry(Some(difference))) => (Diagonal::Difference(difference), line),
                _ => return Err(refuse(line)),
            });
        }
    }
    Ok(all)
}
