//! The `essence` notation: the parameter files of CSPLib's problems 79 and 80, which between them
//! hold any board. Its reader takes any run of `name = value` statements, so MiniZinc data too.
//!
//! | name | holds | from |
//! | --- | --- | --- |
//! | `init` | queens, as `[row, column]` | 0 |
//! | `blocks` | blocked squares | 1 |
//! | `diags` | `[k, 1]` for row + column = k, and `[k, 0]` for row - column + n - 1 = k | 0 |

use std::io::{self, Write};

use super::ReadError;
use super::format::{Notation, Parting};
use super::json::{self, Field, JSON};
use super::read::data;
use super::read::literal::{Fault, Parser};
use super::read::numbers::Entry;
use super::read::scan::{Scan, Taken};
use super::read::value::{Node, Value};
use super::read::words;
use super::writer::{Shown, Text};
use crate::board::Diagonal;

pub(super) const ESSENCE: Notation = Notation { name: "essence", parting: Parting::BlankLine, write, ..JSON };

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    writeln!(text, "letting n = {}", shown.size())?;
    let (has_blocked, has_excluded) = (shown.blocked().next().is_some(), shown.excluded().next().is_some());
    // Each of the three models refuses the others' parameters.
    if shown.queens().next().is_some() || !has_blocked && !has_excluded {
        text.write_all(b"letting init = [")?;
        text.squares(shown.queens(), 0, ["[", ",", "]"], ",")?;
        text.write_all(b"]\n")?;
    }
    if has_blocked {
        text.write_all(b"letting blocks = [")?;
        text.squares(shown.blocked(), 1, ["[", ",", "]"], ",")?;
        text.write_all(b"]\n")?;
    }
    if has_excluded {
        let pair = |diagonal| match diagonal {
            Diagonal::Sum(sum) => format!("[{sum},1]"),
            Diagonal::Difference(difference) => format!("[{},0]", difference + i128::from(shown.size()) - 1),
        };
        let pairs: Vec<String> = shown.excluded().map(pair).collect();
        writeln!(text, "letting numdiags = {}\nletting diags = [{}]", pairs.len(), pairs.join(","))?;
    }
    Ok(())
}

/// The diagonals in `diags`, each with its line. `count` is `numdiags`, with its own.
pub(super) fn diagonals(
    diags: Option<Node>,
    count: Option<(u64, u64)>,
    size: Option<u64>,
) -> Result<Vec<(Diagonal, u64)>, ReadError> {
    let pairs = diags.map(|node| json::squares("diags", node)).transpose()?.unwrap_or_default();
    if let Some((count, line)) = count.filter(|&(count, _)| count != pairs.len() as u64 / 2) {
        return Err(ReadError::at(line, format!("numdiags is {count}, and diags has {}", pairs.len() / 2)));
    }
    let diagonal = |(index, pair): (usize, [Entry; 2])| {
        let line = pairs.line_of(2 * index);
        let size = i128::from(size.ok_or_else(|| ReadError::at(line, "diags needs the board's size: n, or --size"))?);
        match pair {
            [Some(k), Some(kind @ (0 | 1))] if (0..2 * size - 1).contains(&k) => {
                Ok((if kind == 1 { Diagonal::Sum(k) } else { Diagonal::Difference(k - size + 1) }, line))
            }
            _ => {
                let reason =
                    format!("diagonal {} is not [k, 0] or [k, 1] with k from 0 to {}", index + 1, 2 * size - 2);
                Err(ReadError::at(line, reason))
            }
        }
    };
    pairs.pairs().enumerate().map(diagonal).collect()
}

/// The name that a statement at the start of `text` sets, and where its value starts.
fn statement(text: &str) -> Option<(&str, usize)> {
    let keyword = |text: &'_ str, word: &str| {
        text.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
            .then(|| text.len() - text[word.len()..].trim_start().len())
    };
    let start = ["letting ", "int:", "board "]
        .iter()
        .find_map(|word| keyword(text, word).filter(|&end| !text[end..].starts_with(['=', ':'])))
        .unwrap_or(0);
    let rest = &text[start..];
    let (name, after) = rest.split_at(rest.find(|mark: char| !mark.is_ascii_alphanumeric() && mark != '_')?);
    let sign = after.trim_start();
    let length = ["=", ":", "be "].iter().find_map(|word| keyword(sign, word))?;
    name.starts_with(char::is_alphabetic).then_some((name, text.len() - sign.len() + length))
}

pub(super) fn read(scan: &mut Scan<'_>) -> Taken {
    let line = scan.source.number(0);
    let text = scan.source.text(0).trim_start();
    let is_letting = text.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("letting "));
    if !statement(text).is_some_and(|(name, _)| is_letting || json::field(name).is_some()) {
        return Ok(false);
    }
    let mut fields: Vec<(String, Node)> = Vec::new();
    let mut has_taken = false;
    while let Some(more) = statements_on_line(scan, &fields, is_letting)? {
        fields.extend(more);
        has_taken = true;
        while scan.source.text(0).trim_start().starts_with(['%', '$', '/']) && scan.skip_comment() {}
    }
    let size = fields.iter().find(|(name, _)| json::field(name) == Some(Field::Size));
    if let Some((_, Node { value: Value::Entry(Some(size)), .. })) = size {
        scan.declared_size = u64::try_from(*size).ok();
    }
    let has_lists = fields.iter().any(|(_, node)| !node.is_scalar());
    let mut found = Vec::new();
    json::boards_in_record(fields, line, false, &scan.options, &mut found)?;
    // A size that came with a board's lists is that board's alone.
    let declared = scan.declared_size.filter(|_| !has_lists || !is_letting);
    data::push_all(scan, found);
    scan.declared_size = declared;
    Ok(has_taken)
}

/// Takes the next line, if it is all statements and sets nothing that is set already.
fn statements_on_line(
    scan: &mut Scan<'_>,
    earlier: &[(String, Node)],
    is_strict: bool,
) -> Result<Option<Vec<(String, Node)>>, ReadError> {
    const MAX_FIELDS: usize = 64;
    let mut parser = Parser::new(&mut scan.source);
    let mut fields: Vec<(String, Node)> = Vec::new();
    loop {
        while parser.eat(&[";", ",", "."]) {}
        if parser.peek().is_none() || !fields.is_empty() && words::is_comment(parser.rest()) {
            break;
        }
        let is_new = |name: &str| {
            earlier.len() + fields.len() < MAX_FIELDS
                && !earlier.iter().chain(&fields).any(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        let next =
            statement(parser.rest()).filter(|(name, _)| is_new(name)).map(|(name, length)| (name.to_owned(), length));
        let Some((name, length)) = next else {
            let is_damaged = is_strict && !fields.is_empty()
                || parser.is_committed && parser.rest().contains(char::is_numeric) && !parser.rest().contains('=');
            if is_damaged {
                let rest = words::quoted(parser.rest());
                return Err(ReadError::at(parser.source.number(0), format!("{rest} is not a statement such as n = 8")));
            }
            if parser.is_committed {
                break;
            }
            return Ok(None);
        };
        parser.at += length;
        let is_on_next_line = parser.peek().is_none();
        if is_on_next_line
            && (is_strict
                || parser.source.text(1).trim_start().starts_with("[|")
                || parser.source.text(1).trim() == "[")
        {
            parser.next_line();
        }
        match parser.value() {
            Ok(node)
                if matches!(node.value, Value::Word(_))
                    && json::field(&name).is_some()
                    && !is_strict
                    && !parser.is_committed =>
            {
                return Ok(None);
            }
            Ok(node) => fields.push((name, node)),
            Err(Fault::Error(error)) => return Err(error),
            Err(Fault::NotData) if is_strict => {
                return Err(ReadError::at(parser.source.number(0), format!("{name} has no value that can be read")));
            }
            Err(Fault::NotData) => return Ok(None),
        }
    }
    // A log's "Solution: 2413" is no part of a parameter file.
    let is_label = |(name, node): &(String, Node)| json::field(name) == Some(Field::Queens) && node.is_scalar();
    if fields.iter().all(is_label) && !parser.is_committed {
        return Ok(None);
    }
    scan.skip_line();
    Ok(Some(fields))
}
