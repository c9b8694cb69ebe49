//! Data in brackets, which may stand anywhere in a line of text and run on over many.

use crate::notation::read::data::literal::{Fault, Parser};
use crate::notation::read::data::value::{ListBuilder, Node, Value};
use crate::notation::read::data::{Finder, Shared};
use crate::notation::read::found::{Alone, Found, Like};
use crate::notation::read::label::{self, Meaning};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Label;
use crate::notation::read::text::words;

const LONGEST_LABEL: usize = 200;

/// How our own formats start. No other kind could take these, so none need be asked.
pub fn read_ours(scan: &mut Scan<'_>) -> Taken {
    match scan.source.text(0).as_bytes() {
        [b'{', b'"', b'n', b'"', ..] | [b'[', b'(', ..] | [b'[', b'"', b'Q' | b'.', b'Q' | b'.', ..] => read(scan),
        _ => Ok(false),
    }
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    if memchr::memchr3(b'[', b'(', b'{', text.as_bytes()).is_none() {
        return Ok(false);
    }
    let size = scan.setting.known_size(&scan.options);
    let mut finder = Finder::new(&scan.options, size, &mut scan.memory.queen_mark, scan.in_text);
    let mut parser = Parser::new(&mut scan.source);
    // The text around the boards, and how much of the line that is known for.
    let (mut rest, mut done, mut pairs) = (String::new(), 0, ListBuilder::default());
    while let Some(start) = next_bracket(&mut parser, &mut done) {
        let text = parser.source.text(0);
        let before = &text[text.floor_char_boundary(start.saturating_sub(LONGEST_LABEL).max(done))..start];
        let own = before.to_owned();
        let is_call =
            before.ends_with(|mark: char| mark.is_alphanumeric() || mark == '_') && text[start..].starts_with('(');
        let is_alone = before.trim_matches([' ', '\t', '-', '*']).is_empty() && done == 0
            || before.trim_end().ends_with(['=', ':']);
        let is_parenthesis = text[start..].starts_with('(');
        if rest.len() < LONGEST_LABEL || text[done..start].contains(char::is_alphanumeric) {
            rest += &text[done..start];
        }
        done = start;
        let node = match parser.value() {
            Ok(node) => node,
            Err(Fault::NotData) => {
                parser.at = parser.at.max(start + 1);
                continue;
            }
            Err(Fault::Error(error)) => return Err(error),
        };
        let is_last = words::words(parser.rest()).all(|word| word == ".");
        let (count, is_small) = (finder.found.len(), label::size_in(&own).or(scan.setting.likely_size(&scan.options)));
        // With only a remark after it, a short list is still an answer.
        let is_only = is_alone && (is_last || !is_parenthesis && !parser.rest().contains(['[', '(', '{']));
        match &node.value {
            Value::Pair { entries, .. } if entries[0] == entries[1] && label::speaks_of_size(&own) => {}
            Value::Pair { .. } if !(is_only && pairs.is_empty()) => {
                pairs.push(node)?;
                rest.extend((rest.len() < LONGEST_LABEL).then_some(' '));
                done = parser.at;
                continue;
            }
            // Such as the [1] before R's output, a footnote, or a call in a traceback.
            Value::Numbers(one) if one.len() == 1 && (!is_last || is_call) => {}
            Value::Numbers(few) if is_call && few.len() < 4 => {}
            Value::Record(fields)
                if is_parenthesis && fields.len() < 4 && fields.iter().all(|(_, node)| node.is_scalar()) => {}
            Value::List(items) if items.is_empty() && parser.unclosed.is_none() => {
                if (is_last || is_only || parser.rest().trim_start_matches([' ', ',']).starts_with(['[', '(']))
                    && !is_call
                    && !matches!(is_small, Some(2 | 3))
                    && label::meaning(&own) != Meaning::Blocked
                {
                    finder.found.push(Found::doubt(node.line, "this list is empty", Like::Stub, Alone::Prose));
                }
            }
            _ => {
                finder.known_size = size.or(is_small.filter(|&size| size < 4));
                let remark = Some(parser.rest())
                    .filter(|remark| remark.len() < LONGEST_LABEL && !remark.contains(['[', '(', '{']));
                let own = format!("{own} {}", words::without_remark(remark.unwrap_or_default()));
                finder.boards_in(
                    node,
                    if own.trim().is_empty() { scan.setting.label("") } else { scan.setting.label(&own) },
                )?;
            }
        }
        if finder.found.len() > count || parser.is_committed {
            (rest, done) = (rest + " ; ", parser.at);
        }
        if parser.unclosed.is_some() {
            break;
        }
    }
    let (is_committed, unclosed) = (parser.is_committed, parser.unclosed.take());
    if unclosed.is_none() {
        rest += parser.source.text(0).get(done..).unwrap_or_default();
    }
    if !pairs.is_empty()
        && (is_committed
            || pairs.packed_len() > 2
            || !finder.found.is_empty() && (scan.options.is_puzzle() || !words::has_prose(&rest)))
    {
        let label =
            Some(Label::of(&rest)).filter(|label| label.meaning != Meaning::Silent).unwrap_or(scan.setting.label(""));
        finder.boards_in(pairs.finish(line, false), label)?;
    }
    let (found, shared) = (finder.found, finder.shared);
    if found.is_empty() && !is_committed && unclosed.is_none() {
        return Ok(false);
    }
    scan.setting.hear_label(line, &rest[..rest.floor_char_boundary(LONGEST_LABEL)]);
    found.into_iter().for_each(|found| scan.push(found));
    scan.judge_rest(line, &rest);
    match unclosed {
        Some(unclosed) => scan.memory.unclosed = Some((unclosed, shared)),
        None => {
            scan.setting.continue_label(line, &rest[..rest.floor_char_boundary(LONGEST_LABEL)]);
            scan.source.skip(1);
        }
    }
    Ok(true)
}

/// Reads the next batch of a list that is too long to hold.
pub fn resume(scan: &mut Scan<'_>) -> Taken {
    let Some((unclosed, shared)) = scan.memory.unclosed.take() else { return Ok(false) };
    let size = scan.setting.known_size(&scan.options);
    let mut finder = Finder::new(&scan.options, size, &mut scan.memory.queen_mark, scan.in_text);
    let mut parser = Parser::new(&mut scan.source);
    let depth = unclosed.depth();
    let node: Node = match parser.resume(unclosed) {
        Ok(node) => node,
        Err(Fault::Error(error)) => return Err(error),
        Err(Fault::NotData) => unreachable!("a parser that has taken lines gives only errors"),
    };
    finder.batch(node, shared.as_ref())?;
    let (found, unclosed, at) = (finder.found, parser.unclosed.take(), parser.at);
    found.into_iter().for_each(|found| scan.push(found));
    match unclosed {
        Some(unclosed) => {
            let shared: Option<Shared> = shared.filter(|_| unclosed.depth() >= depth);
            scan.memory.unclosed = Some((unclosed, shared));
        }
        None => scan.source.drop_start(at),
    }
    Ok(true)
}

/// Moves to the next opening bracket on the line. `done` starts again on each piece of a long line.
fn next_bracket(parser: &mut Parser<'_, '_>, done: &mut usize) -> Option<usize> {
    loop {
        let rest = parser.rest();
        if let Some(offset) = memchr::memchr3(b'[', b'(', b'{', rest.as_bytes()) {
            // The name of a call belongs to its value.
            let name = rest[..offset]
                .bytes()
                .rev()
                .take_while(|byte| byte.is_ascii_alphanumeric() && rest[offset..].starts_with('('))
                .count();
            parser.at += if rest[offset - name..].starts_with("array") { offset - name } else { offset };
            *done = (*done).min(parser.at);
            return Some(parser.at);
        }
        if !parser.source.is_cut(0) || !parser.is_committed && *done == 0 {
            return None;
        }
        parser.next_line();
        *done = 0;
    }
}
