//! Whether a list of numbers, however it was written, is plausibly a board.

use super::draft::{Draft, Form, LEAST_SURE_SIZE, Queens};
use super::found::{Alone, Found, Like};
use super::numbers::Numbers;
use super::options::ReadOptions;
use super::text::words::quoted;
use crate::board::{Board, Square};
use crate::notation::{Format, ReadError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setoff {
    Brackets,
    OwnLine,
    /// With words before or after it.
    Sentence,
}

/// A list is in doubt if it is very short, or if most of it is far off the board.
pub fn found(list: Numbers, setoff: Setoff, known_size: Option<u64>, options: &ReadOptions) -> Found {
    let (line, length) = (list.line_of(0), list.len() as u64);
    let is_said_to_be_columns = options.format == Some(Format::Columns) || known_size == Some(length);
    if !is_said_to_be_columns && let Some(other) = other_reading(&list, setoff) {
        return other;
    }
    let size = known_size.unwrap_or(0).max(length);
    let is_off = list.largest() > size && list.median() > size;
    let least = if setoff == Setoff::Sentence { LEAST_SURE_SIZE } else { 3 };
    let is_short = list.len() < least && (known_size != Some(length) || setoff == Setoff::Sentence);
    let is_blank = list.span() == 0 && setoff != Setoff::Brackets;
    let counts_up = setoff == Setoff::OwnLine
        && list.len() >= LEAST_SURE_SIZE
        && list.iter().eq((0..length).map(|row| Some(i128::from(row) + i128::from(!list.has_zero()))));
    let may_be_board = list.largest() <= 1 && !list.has_blank();
    let like = (is_off || is_short || is_blank).then(|| Like::List { length, median: list.median() });
    let draft =
        Draft { is_literal: setoff == Setoff::Brackets, ..Draft::new(Format::Columns, line, Queens::List(list)) };
    if counts_up && !options.is_puzzle() {
        return Found::doubt(line, "this just counts up, as a heading does", Like::Stub, Alone::Board(draft));
    }
    let Some(like) = like else { return Found::Board(draft) };
    let complaint = match is_short {
        true => format!("this list has just {length} {}", if length == 1 { "entry" } else { "entries" }),
        false => format!("this list has {length} entries, and most are no column of such a board"),
    };
    match setoff {
        Setoff::Brackets if !is_short => Found::suspect(line, complaint, like),
        Setoff::Brackets if length == 2 => Found::doubt(line, complaint, Like::Stub, Alone::Board(draft)),
        Setoff::Brackets => Found::doubt(
            line,
            complaint,
            Like::Bracketed,
            if may_be_board { Alone::Board(draft) } else { Alone::Prose },
        ),
        Setoff::OwnLine if is_blank && !is_short => {
            Found::doubt(line, "this row has nothing in it", Like::Stub, Alone::Board(draft))
        }
        Setoff::Sentence if is_off || length < 3 || is_blank => Found::doubt(line, complaint, like, Alone::Prose),
        _ if is_off && !is_short => Found::doubt(line, complaint, like, Alone::Suspect),
        _ => Found::doubt(line, complaint, like, Alone::Board(draft)),
    }
}

/// Nobody means 49 zeros and ones as a board of 49, nor `0 1 1 3 2 0 3 2` as one of 8.
fn other_reading(list: &Numbers, setoff: Setoff) -> Option<Found> {
    let (line, length) = (list.line_of(0), list.len());
    if list.largest() == 1 && list.has_zero() && length >= LEAST_SURE_SIZE.pow(2) {
        let (size, ones) = (length.isqrt(), list.iter().filter(|&entry| entry == Some(1)).count());
        if size * size != length || ones < 2 || list.has_blank() {
            let reason = format!(
                "{length} zeros and ones are no whole matrix on one line; --from columns reads them as a list of columns"
            );
            return Some(Found::fault(line, reason));
        }
        let squares = (0..).zip(list.iter()).filter(|&(_, entry)| entry == Some(1));
        let squares = squares.map(|(index, _)| Square::new(index / size as u64, index % size as u64));
        let board = Board::with_queens(size as u64, squares).expect("the entries are the board's squares");
        let notes =
            vec![format!("{length} zeros and ones are read as a matrix of {size} rows; --from columns overrides that")];
        let draft = Draft::new(Format::Matrix, line, Queens::Drawn(board));
        return Some(Found::Board(Draft { notes, form: Form::List, is_literal: setoff == Setoff::Brackets, ..draft }));
    }
    let first = list.pairs().next()?[0]?;
    let are_pairs = length >= 2 * LEAST_SURE_SIZE
        && length.is_multiple_of(2)
        && list.largest() <= length as u64 / 2
        && list.pairs().zip(first..).all(|(pair, row)| pair[0] == Some(row))
        && list.starts_of_permutations().is_some();
    let reason =
        "this may be rows and columns in turn (write each pair in brackets), or a list of columns (--from columns)";
    are_pairs.then(|| Found::fault(line, reason))
}

pub fn not_a_column(word: &str, line: u64) -> ReadError {
    ReadError::at(
        line,
        format!("{} is not a column: each entry is a whole number, or . for an empty row", quoted(word)),
    )
}

pub fn not_pairs(name: &str, line: u64) -> ReadError {
    ReadError::at(line, format!("{} is not a list of pairs of whole numbers, such as [[1,2],[3,4]]", quoted(name)))
}
