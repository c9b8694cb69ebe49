//! A run of statements, as in Essence, MiniZinc data and YAML: `letting n = 8`, `q = [1, 3];`, `size: 8`.

use crate::notation::ReadError;
use crate::notation::read::data::field::{Field, Syntax, field};
use crate::notation::read::data::literal::{Fault, Parser};
use crate::notation::read::data::value::{Node, Value};
use crate::notation::read::data::{Finder, rules};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Label;
use crate::notation::read::text::words;

/// The name that a statement at the start of `text` sets, and where its value starts.
fn statement(text: &str) -> Option<(&str, usize)> {
    let keyword = |text: &'_ str, word: &str| {
        text.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
            .then(|| text.len() - text[word.len()..].trim_start().len())
    };
    let start = ["letting ", "int:", "board ", "grid "]
        .iter()
        .find_map(|word| keyword(text, word).filter(|&end| !text[end..].starts_with(['=', ':'])))
        .unwrap_or(0);
    let rest = &text[start..];
    let (name, after) = rest.split_at(rest.find(|mark: char| !mark.is_ascii_alphanumeric() && mark != '_')?);
    let sign = after.trim_start();
    let length = ["=", ":", "be "].iter().find_map(|word| keyword(sign, word))?;
    name.starts_with(char::is_alphabetic).then_some((name, text.len() - sign.len() + length))
}

fn is_letting(text: &str) -> bool {
    text.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("letting "))
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let line = scan.source.number(0);
    let text = scan.source.text(0).trim_start();
    let is_letting = is_letting(text);
    if !statement(text).is_some_and(|(name, _)| is_letting || field(name).is_some() || rules::is_name(name)) {
        return Ok(false);
    }
    let mut fields: Vec<(String, Node)> = Vec::new();
    while let Some(more) = statements_on_line(scan, &fields)? {
        fields.extend(more);
        scan.setting.end_heading();
        if scan.memory.unclosed.is_some() {
            break;
        }
        while scan.source.text(0).trim_start().starts_with(['%', '$', '/']) && super::comment::skip(scan)? {}
    }
    if fields.is_empty() {
        return Ok(false);
    }
    if fields.iter().any(|(name, _)| rules::is_name(name)) {
        scan.setting.rules_above = None;
    }
    let size = fields.iter().find(|(name, _)| field(name) == Some(Field::Size));
    if let Some((_, Node { value: Value::Entry(Some(size)), .. })) = size {
        scan.setting.declared_size = u64::try_from(*size).ok();
    }
    let has_lists = fields.iter().any(|(_, node)| !node.is_scalar());
    let mut finder =
        Finder::new(&scan.options, scan.setting.known_size(&scan.options), &mut scan.memory.queen_mark, scan.in_text);
    finder.record(fields, line, Syntax::Statements, Label::QUEENS)?;
    let (found, shared) = (finder.found, finder.shared);
    found.into_iter().for_each(|found| scan.push(found));
    if let Some((_, for_batches)) = &mut scan.memory.unclosed {
        *for_batches = shared;
    }
    // A size that came with a board's lists is that board's alone.
    scan.setting.declared_size = scan.setting.declared_size.filter(|_| !has_lists || !is_letting);
    Ok(true)
}

/// Takes the next line, if it is all statements and sets nothing that is set already.
fn statements_on_line(
    scan: &mut Scan<'_>,
    earlier: &[(String, Node)],
) -> Result<Option<Vec<(String, Node)>>, ReadError> {
    const MAX_FIELDS: usize = 64;
    let is_strict = is_letting(scan.source.text(0).trim_start());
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
                    && field(&name).is_some()
                    && !is_strict
                    && !parser.is_committed =>
            {
                return Ok(None);
            }
            // The size as a shape: (8, 8).
            Ok(Node { value: Value::Pair { .. }, .. }) if field(&name) == Some(Field::Size) && !parser.is_committed => {
                return Ok(None);
            }
            Ok(node) if parser.unclosed.is_some() => {
                fields.push((name, node));
                scan.memory.unclosed = parser.unclosed.map(|unclosed| (unclosed, None));
                return Ok(Some(fields));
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
    let is_label = |(name, node): &(String, Node)| field(name) == Some(Field::Queens) && node.is_scalar();
    // Nor is a line whose names are all unknown, which may be a remark or a board under any label.
    let is_foreign =
        !is_strict && fields.iter().all(|(name, node)| field(name).is_none() && !rules::is_field(name, node));
    if (is_foreign || fields.iter().all(is_label)) && !parser.is_committed {
        return Ok(None);
    }
    scan.source.skip_line();
    Ok(Some(fields))
}
