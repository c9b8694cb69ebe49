//! Finds the boards in bracketed data, which may stand anywhere in a line of text.

use super::draft::{Draft, Queens};
use super::literal::{Fault, Parser};
use super::numbers::{self, Numbers};
use super::scan::{Scan, Taken};
use super::value::{ListBuilder, Node, Value};
use super::{ReadOptions, words};
use crate::notation::{Format, ReadError, columns, json, leetcode, pairs::table};

pub(in crate::notation) type Drafts = Vec<Result<Draft, ReadError>>;

const LONGEST_LABEL: usize = 100;
const CONTAINERS: &[&str] =
    &["list", "vector", "seq", "array", "arraybuffer", "c", "of", "solution", "board", "queens"];

pub(super) fn read(scan: &mut Scan<'_>) -> Taken {
    let mut parser = Parser::new(&mut scan.source);
    let (mut found, mut pairs, mut is_bound) = (Drafts::new(), ListBuilder::default(), false);
    let first_line = parser.source.number(0);
    while let Some(is_alone) = next_bracket(&mut parser) {
        let start = parser.at;
        let is_parenthesis = parser.rest().starts_with('(');
        let before = &parser.source.text(0)[..start];
        let label = &before[before.floor_char_boundary(start.saturating_sub(LONGEST_LABEL))..];
        let name = label.rsplit(|mark: char| !mark.is_alphanumeric()).next().unwrap_or_default();
        let is_call = is_parenthesis && !name.is_empty() && !words::is_one_of(name, CONTAINERS);
        let (is_aside, first_new) = (words::is_aside(label), found.len());
        match parser.value() {
            Ok(node @ Node { value: Value::Pair { .. }, .. }) => {
                is_bound = is_alone;
                pairs.push(node)?;
            }
            // Such as the [1] before R's output, or a footnote.
            Ok(Node { value: Value::Numbers(one), .. })
                if one.len() == 1 && !(is_alone && words::words(parser.rest()).all(|word| word == ".")) => {}
            // A call in a listing or a traceback, or a remark such as "(N=5)".
            Ok(Node { value: Value::Numbers(_), .. }) if is_call => {}
            Ok(Node { value: Value::Record(fields), .. })
                if is_parenthesis && fields.iter().all(|(_, node)| node.is_scalar()) => {}
            Ok(node) => {
                boards_in(node, &scan.options, &mut found)?;
                set_aside(&mut found[first_new..], is_aside);
            }
            Err(Fault::NotData) => parser.at = parser.at.max(start + 1),
            Err(Fault::Error(error)) => return Err(error),
        }
    }
    let is_committed = parser.is_committed;
    match pairs.finish(first_line, false) {
        Node { value: Value::Pairs { pairs, .. }, line } if pairs.len() > 2 && found.is_empty() => {
            found.push(Ok(Draft::new(Format::Pairs, line, Queens::Pairs(*pairs))));
        }
        one @ Node { value: Value::Pairs { .. }, .. } if is_bound && found.is_empty() => {
            one.into_items().into_iter().try_for_each(|pair| boards_in(pair, &scan.options, &mut found))?;
        }
        _ => {}
    }
    if found.is_empty() && !is_committed {
        return Ok(false);
    }
    scan.skip_line();
    push_all(scan, found);
    Ok(true)
}

/// Only a list or a few pairs could be anything but a board.
pub(in crate::notation) fn set_aside(drafts: &mut [Result<Draft, ReadError>], is_aside: bool) {
    for draft in drafts.iter_mut().flatten().filter(|draft| matches!(draft.format, Format::Columns | Format::Pairs)) {
        draft.is_aside |= is_aside;
    }
}

pub(in crate::notation) fn push_all(scan: &mut Scan<'_>, drafts: Drafts) {
    for found in drafts {
        match found {
            Ok(draft) => scan.push(Draft { is_literal: true, ..draft }),
            Err(error) => scan.found.push_back(Err(error)),
        }
    }
}

/// Moves to the next opening bracket on the line, and says whether only a label is before it.
fn next_bracket(parser: &mut Parser<'_, '_>) -> Option<bool> {
    loop {
        let (is_at_start, rest) = (parser.at == 0, parser.rest());
        if let Some(offset) = memchr::memchr3(b'[', b'(', b'{', rest.as_bytes()) {
            let before = rest[..offset].trim_end();
            let is_alone = is_at_start && before.is_empty() || before.ends_with(['=', ':']);
            // The name of a call belongs to its value.
            let name = if rest[offset..].starts_with('(') {
                rest[..offset].bytes().rev().take_while(u8::is_ascii_alphanumeric).count()
            } else {
                0
            };
            parser.at += if rest[offset - name..].starts_with("array") { offset - name } else { offset };
            return Some(is_alone);
        }
        if !parser.is_committed || !parser.source.is_cut(0) {
            return None;
        }
        parser.next_line();
    }
}

/// Adds each board in a value. One that holds none, such as a list of times, adds nothing.
pub(in crate::notation) fn boards_in(node: Node, options: &ReadOptions, found: &mut Drafts) -> Result<(), ReadError> {
    let (line, wants_lists) = (node.line, options.format == Some(Format::Columns));
    if !wants_lists && let Some(grid) = leetcode::grid_in(&node, options) {
        found.push(grid);
        return Ok(());
    }
    match node.value {
        Value::Entry(_) | Value::Word(_) => {}
        Value::Pair { entries, .. } => found.push(Ok(columns::draft(Numbers::of(*entries, line)?, options))),
        Value::Numbers(list) => found.push(Ok(columns::draft(*list, options))),
        Value::Pairs { pairs, .. } if !wants_lists => {
            found.push(Ok(Draft::new(Format::Pairs, line, Queens::Pairs(*pairs))))
        }
        Value::Record(fields) => json::boards_in_record(fields, line, true, options, found)?,
        Value::List(items) if !wants_lists && table::is_from_where(&items) => {
            found.push(table::zip(&items[0], &items[1]))
        }
        Value::List(items) if items.iter().all(Node::is_scalar) => boards_in_words(&items, line, options, found),
        value => {
            let items = Node { line, value }.into_items();
            let pairs = items.iter().filter(|item| matches!(item.value, Value::Pair { .. })).count();
            let odd_one = items.iter().find(|item| !matches!(item.value, Value::Pair { .. }));
            match odd_one.filter(|_| 2 * pairs >= items.len()) {
                Some(item) => found
                    .push(Err(ReadError::at(item.line, "a list of squares has an item that is not two whole numbers"))),
                None => items.into_iter().try_for_each(|item| boards_in(item, options, found))?,
            }
        }
    }
    Ok(())
}

/// Strings may hold squares, facts or whole boards. Words among numbers are a fault.
fn boards_in_words(items: &[Node], line: u64, options: &ReadOptions, found: &mut Drafts) {
    let strings: Vec<&str> = items
        .iter()
        .filter_map(|item| if let Value::Word(word) = &item.value { Some(word.as_str()) } else { None })
        .collect();
    if strings.len() == items.len() {
        let is_whole = |string: &&str| {
            string.contains(['\n', ' ', '/']) || string.len() > 3 && string.bytes().all(|byte| byte.is_ascii_digit())
        };
        let are_boards = strings.iter().all(is_whole)
            && strings.iter().all(|string| string.len() == strings[0].len() || numbers::entry(string).is_none());
        return boards_in_text(&strings.join(if are_boards { "\n\n" } else { " " }), line, false, options, found);
    }
    let plausible = items.iter().filter(
        |item| matches!(item.value, Value::Entry(entry) if entry.is_none_or(|number| number <= items.len() as i128)),
    );
    if plausible.count() > strings.len() {
        let line = items.iter().find(|item| matches!(item.value, Value::Word(_))).map_or(line, |item| item.line);
        found.push(Err(columns::not_a_column(strings[0], line)));
    }
}

/// Reads a string as an input of its own. Unless it is `named` as a board, it has to be a sure one.
pub(in crate::notation) fn boards_in_text(
    text: &str,
    line: u64,
    is_named: bool,
    options: &ReadOptions,
    found: &mut Drafts,
) {
    // Each level of strings within strings doubles its escapes, so this can't nest deeply.
    let mut scan = Scan::new(ReadOptions { format: None, ..options.clone() }, text.as_bytes());
    let fault = std::iter::repeat_with(|| scan.step()).find(|step| !matches!(step, Ok(true))).and_then(Result::err);
    for inner in scan.found.into_iter().chain(fault.map(Err)) {
        match inner {
            Ok(draft) if draft.is_doubtful && !is_named => {}
            Ok(draft) => found.push(Ok(draft.moved_to(line))),
            Err(ReadError::Invalid { reason, .. }) => found.push(Err(ReadError::at(line, reason))),
            Err(other) => found.push(Err(other)),
        }
    }
}
