//! Squares and lines, from the words in which they display themselves. Those number from 1.

use std::str::FromStr;

use super::error::{ConversionError, because};
use crate::board::{Column, Diagonal, Line, Row, Square};

/// Letter case and spaces don't matter.
fn read<T>(text: &str, what: &str, example: &str, parse: fn(&str) -> Option<T>) -> Result<T, ConversionError> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_digit = |mark: char| mark.is_ascii_digit();
    let joins_numbers = words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit));
    let value = parse(&words.concat().to_lowercase()).filter(|_| !joins_numbers);
    value.ok_or_else(|| because(format_args!("{text:?} is not {what}: write it as {example}")))
}

/// The noun may be left out.
fn index(text: &str, noun: &str) -> Option<u64> {
    text.strip_prefix(noun).unwrap_or(text).parse::<u128>().ok()?.checked_sub(1)?.try_into().ok()
}

fn diagonal(text: &str) -> Option<Diagonal> {
    match text.strip_prefix("thediagonal").unwrap_or(text).split_once('=')? {
        ("row+column", sum) => Some(Diagonal::Sum(sum.parse::<i128>().ok()?.checked_sub(2)?)),
        ("row-column", difference) => difference.parse().ok().map(Diagonal::Difference),
        _ => None,
    }
}

/// From `row 2`, or just `2`, for `Row(1)`.
impl FromStr for Row {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        read(text, "a row", "row 2, from 1", |text| index(text, "row").map(Self))
    }
}

/// From `column 4`, or just `4`, for `Column(3)`.
impl FromStr for Column {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        read(text, "a column", "column 4, from 1", |text| index(text, "column").map(Self))
    }
}

/// From `row 2, column 4` or `2:4`. A name in chess depends on the board's size, which [`Square::parse`] takes.
impl FromStr for Square {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        read(text, "a square", "row:column, from 1; Square::parse takes a name in chess, with the size", |text| {
            let (row, column) = text.split_once([':', ','])?;
            Some(Self::new(index(row, "row")?, index(column, "column")?))
        })
    }
}

/// From `row + column = 5` or `row - column = -1`, with or without `the diagonal` before it.
impl FromStr for Diagonal {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        read(text, "a diagonal", "row + column = 5 or row - column = -1", diagonal)
    }
}

/// From `row 2`, `column 4`, or a [`Diagonal`]'s text.
impl FromStr for Line {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        read(text, "a line", "row 2, column 4 or row + column = 5", |text| {
            let straight = |noun| index(text, noun).filter(|_| text.starts_with(noun));
            let row = straight("row").map(|row| Self::Row(Row(row)));
            let column = straight("column").map(|column| Self::Column(Column(column)));
            row.or(column).or_else(|| diagonal(text).map(Self::Diagonal))
        })
    }
}
