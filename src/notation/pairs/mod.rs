//! The `pairs` notation: `(row, column)` from 1 for each queen, on one line, or `()` for none.
//!

//! This file reads a square a line, in numbers or in words; brackets on one line are read as data.

pub(super) mod table;

use std::io::{self, Write};

use super::format::{Holds, Notation, Parting};
use super::read::draft::{Draft, Queens};
use super::read::numbers::Numbers;
use super::read::scan::{Scan, Taken};
use super::read::words::{self, integer, is_one_of, quoted};
use super::writer::{Shown, Text};
use super::{Format, ReadError};

pub(super) const PAIRS: Notation = Notation {
    name: "pairs",
    holds: Holds { size: false, ..Holds::QUEENS },
    max_size: u64::MAX,
    parting: Parting::Nothing,
    write,
};

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    // A program that finds no solution prints [], which must not read as a board.
    if shown.queens().next().is_none() {
        return text.write_all(b"()\n");
    }
    text.write_all(b"[")?;
    text.squares(shown.queens(), 1, ["(", ", ", ")"], ", ")?;
    text.write_all(b"]\n")
}

const ROW_WORDS: &[&str] = &["row", "rows", "r", "line"];
const COLUMN_WORDS: &[&str] = &["column", "columns", "col", "cols", "c"];
const OTHER_WORDS: &[&str] = &[
    "queen", "q", "a", "at", "in", "is", "on", "to", "and", "the", "has", "goes", "place", "placed", "position", "pos",
    "square", "board", "x", "y", "i", "j", "point", "cell",
];

#[derive(Clone, Copy)]
struct Written {
    pair: [i128; 2],
    /// Whether words say which is the row.
    is_named: bool,
    is_bare: bool,
    /// Whether they are called x and y.
    has_axes: bool,
}

/// `3 5`, `(3, 5)`, `Queen 1: row 3, column 5`, `q[3] = 5` and the like.
fn square_in(text: &str) -> Option<Written> {
    let text = words::without_remark(text).trim();
    let is_algebraic = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.trim_start_matches(char::is_alphabetic).parse::<u64>().is_ok()
    };
    if text.len() > 100
        || words::words(text)
            .any(|word| is_algebraic(word) && !word.starts_with(['q', 'Q', 'x', 'X']) && !words::is_prose(word))
        || words::words(text).all(is_algebraic)
        || text.contains("[[")
        || text.contains("[(")
        || text.contains('/')
        || text.contains('{') && !text.contains("row") && !text.contains('x')
    {
        return None;
    }
    if text.as_bytes().split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count() > 5 {
        return None;
    }
    let (mut numbers, mut role, mut has_words, mut has_serial) = (Vec::new(), None, false, false);
    let (mut rest, mut is_assigned) = (text, false);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (before, from) = rest.split_at(start);
        let is_number = from.starts_with(char::is_numeric);
        let length = from
            .find(|mark: char| if is_number { !mark.is_numeric() } else { !mark.is_alphabetic() })
            .unwrap_or(from.len());
        let word = &from[..length];
        rest = &from[length..];
        if is_number {
            if before == "." && !numbers.is_empty() {
                word.bytes().all(|digit| digit == b'0').then_some(())?;
                continue;
            }
            has_serial |= numbers.is_empty() && (has_words || rest.starts_with([':', ')']) || rest.starts_with(". "));
            is_assigned = role.is_none() && before.contains(['=', ')', ']']) && !before.contains(['[', '(']);
            let is_negative = before.ends_with('-') && before.len() > 1 && !before.ends_with("--");
            numbers.push((if is_negative { -integer(word)? } else { integer(word)? }, role.take()));
        } else if is_one_of(word, &["true", "false"]) {
            is_assigned = true;
            numbers.push((word.eq_ignore_ascii_case("true").into(), None));
        } else {
            has_words = true;
            role = [ROW_WORDS, COLUMN_WORDS].iter().position(|names| is_one_of(word, names));
            (role.is_some() || is_one_of(word, OTHER_WORDS)).then_some(())?;
        }
    }
    let (first, second) = match numbers[..] {
        [first, second] => (first, second),
        // A solver's variable for one square. Like a row with no queen, a 0 gets column -1.
        [first, second, (value @ (0 | 1), None)] if has_words && is_assigned => {
            (first, (if value == 1 { second.0 } else { -1 }, second.1))
        }
        [(_, None), first, second] if has_serial => (first, second),
        _ => return None,
    };
    let is_swapped = first.1 == Some(1) || second.1 == Some(0);
    let is_dimensions = text.contains(['x', 'X', '×']) && !text.contains(['=', ':', '(', '[']);
    (!is_dimensions && (first.1.is_none() || first.1 != second.1)).then_some(Written {
        pair: if is_swapped { [second.0, first.0] } else { [first.0, second.0] },
        is_named: first.1.or(second.1).is_some(),
        has_axes: text.contains(['x', 'X']) && text.contains(['y', 'Y']),
        is_bare: !has_words && !text.contains('('),
    })
}

/// `4:4,5:2`, as `--place` takes squares. Times of day have no commas between them.
fn as_for_place(text: &str) -> Option<Vec<Option<i128>>> {
    let square =
        |word: &str| word.split_once(':').and_then(|(row, column)| Some([Some(integer(row)?), Some(integer(column)?)]));
    let squares: Vec<_> = text.split(',').map(|word| square(word.trim())).collect::<Option<_>>()?;
    (squares.len() > 1).then(|| squares.concat())
}

pub(super) fn read(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim();
    if text == "()" && scan.options.size.is_some() {
        let line = scan.source.number(0);
        scan.push(Draft::new(Format::Pairs, line, Queens::Pairs(Numbers::default())));
        scan.source.skip(1);
        return Ok(true);
    }
    if let Some(pairs) = as_for_place(text) {
        let line = scan.source.number(0);
        scan.push(Draft::new(Format::Pairs, line, Queens::Pairs(Numbers::of(pairs, line)?)));
        scan.source.skip(1);
        return Ok(true);
    }
    let Some(first) = square_in(text).filter(|_| scan.options.format != Some(Format::Columns)) else {
        return Ok(false);
    };
    if first.is_bare && !scan.is_from(Format::Pairs) {
        // Two numbers alone are a board of 2, unless their neighbours show otherwise.
        let run: Vec<Written> = (0..4).map_while(|at| square_in(scan.source.text(at))).collect();
        let may_be_two = scan.options.size.or(scan.declared_size).is_none_or(|size| size == 2);
        let is_under_size = scan.lone_number.is_some_and(|(_, line)| line + 1 == scan.source.number(0));
        if run.len() < 2 && !is_under_size
            || may_be_two && run.iter().flat_map(|written| written.pair).all(|number| number <= 2)
        {
            return Ok(false);
        }
    }
    let line = scan.source.number(0);
    let style = scan.source.text(0).trim_start().chars().next().filter(|first| !first.is_numeric());
    let mut run = Run::default();
    while let Some(Written { pair, .. }) = square_in(scan.source.text(0)) {
        if pair[1] != -1 && !run.add(pair, scan)? {
            break;
        }
        scan.source.skip(1);
        while !run.pairs.fills_its_board() && scan.skip_comment() {}
    }
    let is_like_a_square = |text: &str| {
        let starts_alike =
            text.trim_start().starts_with(|first: char| style.map_or(first.is_numeric(), |style| style == first));
        starts_alike
            && text.contains(char::is_numeric)
            && square_in(text).is_none()
            && (style.is_some() || !words::words(text).any(|word| word.len() > 3))
    };
    let mut draft = run.into_draft(Format::Pairs, line, scan, is_like_a_square);
    if let Ok(draft) = &mut draft {
        draft.names_its_rows = first.is_named;
        draft.notes.extend((first.has_axes && scan.options.by.is_none()).then(|| table::AXES_NOTE.to_owned()));
    }
    match draft {
        Ok(draft) => scan.push(draft),
        Err(error) => scan.found.push_back(Err(error)),
    }
    Ok(true)
}

/// Squares that come one to a line, up to where the next board starts.
#[derive(Default)]
pub(super) struct Run {
    pub pairs: Numbers,
    is_single_spaced: bool,
}

impl Run {
    /// Adds the square on the next line, unless it starts another board.
    pub fn add(&mut self, pair: [i128; 2], scan: &mut Scan<'_>) -> Result<bool, ReadError> {
        let is_adjacent = scan.source.is_adjacent(0);
        let starts_again = self.pairs.iter().next() == Some(Some(pair[0]));
        let is_whole = self.pairs.len() >= 8
            && self.pairs.fills_its_board()
            && pair.iter().all(|&number| number <= self.pairs.largest().into());
        let is_after_gap = self.is_single_spaced && !is_adjacent;
        if is_whole && starts_again || is_after_gap && (is_whole || starts_again) {
            return Ok(false);
        }
        self.is_single_spaced |= is_adjacent && !self.pairs.is_empty();
        self.pairs.push_pair(pair.map(Some), scan.source.number(0))?;
        Ok(true)
    }

    /// Only a full board shows that no line was missed, so any other needs clean lines around it.
    pub fn into_draft(
        self,
        format: Format,
        line: u64,
        scan: &mut Scan<'_>,
        is_like_a_square: impl Fn(&str) -> bool,
    ) -> Result<Draft, ReadError> {
        let is_full = self.pairs.fills_its_board();
        let refuse = |line, text: &str| {
            Err(ReadError::at(line, format!("{} is not a square like the lines beside it", quoted(text))))
        };
        if self.pairs.len() > 2 {
            if let Some(above) = scan.text_above(line).filter(|&text| !is_full && is_like_a_square(text)) {
                return refuse(line - 1, above);
            }
            if !is_full && scan.source.is_adjacent(0) && is_like_a_square(scan.source.text(0)) {
                let error = refuse(scan.source.number(0), scan.source.text(0));
                scan.skip_line();
                return error;
            }
        }
        let is_doubtful = !is_full || self.pairs.len() < 8;
        let queens =
            if format == Format::Algebraic { Queens::Algebraic(self.pairs) } else { Queens::Pairs(self.pairs) };
        Ok(Draft::new(format, line, queens).doubtful_if(is_doubtful))
    }
}
