//! The squares that a line ahead names, in whichever way.

use super::chess;
use super::mention::{self, Mention};
use crate::notation::read::label;
use crate::notation::read::scan::Scan;
use crate::notation::read::text::figures::{Figures, Value};
use crate::notation::read::text::words::{quoted, without_remark};
use crate::notation::{Format, ReadError};

pub fn mention_at(scan: &mut Scan<'_>, at: usize) -> Option<Result<Mention, ReadError>> {
    let (size, is_wanted) = (scan.known_size(), scan.is_from(Format::Algebraic));
    let line = scan.source.peek(at)?;
    // A remark may say that the squares are blocked.
    let text = Some(without_remark(&line.text))
        .filter(|kept| {
            kept.len() == line.text.len() || !label::bars(&line.text[line.text.ceil_char_boundary(kept.len())..])
        })
        .unwrap_or(&line.text);
    // What is nested, or goes on to another line, is data.
    let depths = text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        Some(*depth)
    });
    let (deepest, last) = depths.fold((0, 0), |(deepest, _), depth| (deepest.max(depth), depth));
    if deepest > 1 || last > 0 || text.contains("{\"") || !text.contains(char::is_numeric) {
        return None;
    }
    match chess::mention(text, size, is_wanted) {
        Some(named) => Some(
            named.map_err(|slip| ReadError::at(line.number, format!("{} is not a square such as d5", quoted(slip)))),
        ),
        None if line.is_cut || scan.options.format == Some(Format::Columns) => None,
        // Numbers with empty rows among them are a list.
        None if deepest == 0
            && text.contains(['.', '_', '?', 'n', 'N'])
            && Figures::with_blanks(text).all.iter().any(|figure| figure.value == Value::Blank) =>
        {
            None
        }
        None => mention::several(text).or_else(|| mention::one(text)).map(Ok),
    }
}
