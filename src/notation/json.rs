//! The `json` notation, which holds any board. Squares are `[row, column]` from 1, and a diagonal
//! is the sum or the difference of those.

use std::io::{self, Write};

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::ReadError;
use crate::board::{Board, Diagonal, Square};

/// Rows and columns count from 1 here and from 0 in a [`Diagonal`].
const SUM_OFFSET: i128 = 2;

/// An unknown field is refused, since a misspelt `blocked` would change the answer unseen.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonBoard {
    n: u64,
    #[serde(default)]
    queens: Vec<[u64; 2]>,
    #[serde(default)]
    blocked: Vec<[u64; 2]>,
    #[serde(default, deserialize_with = "object_only")]
    diagonals: JsonDiagonals,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct JsonDiagonals {
    sum: Vec<i128>,
    difference: Vec<i128>,
}

/// Serde would also take a list, and guess which of its entries are the sums.
fn object_only<'de, D: Deserializer<'de>>(deserializer: D) -> Result<JsonDiagonals, D::Error> {
    struct Object;
    impl<'de> Visitor<'de> for Object {
        type Value = JsonDiagonals;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str(r#"{"sum":[...],"difference":[...]}"#)
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<JsonDiagonals, A::Error> {
            JsonDiagonals::deserialize(MapAccessDeserializer::new(map))
        }
    }
    deserializer.deserialize_map(Object)
}

/// Written by hand, as a stream: a solution by formula can be larger than memory.
pub(super) fn write(output: &mut impl Write, board: &Board, queens: impl Iterator<Item = Square>) -> io::Result<()> {
    write!(output, "{{\"n\":{},\"queens\":", board.size())?;
    write_squares(output, queens)?;
    output.write_all(b",\"blocked\":")?;
    write_squares(output, board.blocked())?;

    let (mut sums, mut differences) = (Vec::new(), Vec::new());
    for diagonal in board.excluded() {
        match diagonal {
            Diagonal::Sum(sum) => sums.push((sum + SUM_OFFSET).to_string()),
            Diagonal::Difference(difference) => differences.push(difference.to_string()),
        }
    }
    if !sums.is_empty() || !differences.is_empty() {
        write!(output, ",\"diagonals\":{{\"sum\":[{}],\"difference\":[{}]}}", sums.join(","), differences.join(","))?;
    }
    output.write_all(b"}\n")
}

pub(crate) fn to_value(board: &Board) -> serde_json::Value {
    let mut text = Vec::new();
    write(&mut text, board, board.queens()).expect("memory takes any write");
    serde_json::from_slice(&text).expect("the writer makes JSON")
}

fn write_squares(output: &mut impl Write, squares: impl Iterator<Item = Square>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    output.write_all(b"[")?;
    for (index, square) in squares.enumerate() {
        output.write_all(if index == 0 { b"[" } else { b",[" })?;
        output.write_all(digits.format(square.row.0 + 1).as_bytes())?;
        output.write_all(b",")?;
        output.write_all(digits.format(square.column.0 + 1).as_bytes())?;
        output.write_all(b"]")?;
    }
    output.write_all(b"]")
}

pub(super) fn read(text: &str) -> Result<Board, ReadError> {
    let line_at = |offset: usize| 1 + text[..text.len() - text[offset..].trim_start().len()].matches('\n').count();
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<JsonBoard>();
    let json = values.next().ok_or(ReadError::NoBoard)?.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = cause.replace(char::is_control, "?").replace("expected u64", "expected a whole number");
        ReadError::at(error.line(), format!("bad JSON at column {}: {cause}", error.column()))
    })?;
    let after = values.byte_offset();
    match values.next() {
        None => json.into_board().map_err(|reason| ReadError::at(line_at(0), reason)),
        Some(Ok(_)) => Err(ReadError::second_board(line_at(after))),
        Some(Err(_)) => Err(ReadError::at(line_at(after), "there is more here, after the board's closing brace")),
    }
}

impl JsonBoard {
    fn into_board(self) -> Result<Board, Box<dyn std::error::Error>> {
        let square = |[row, column]: [u64; 2]| match row.checked_sub(1).zip(column.checked_sub(1)) {
            Some((row, column)) => Ok(Square::new(row, column)),
            None => Err(format!("[{row},{column}] is not a square: rows and columns are numbered from 1")),
        };
        let mut board = Board::new(self.n);
        for pair in self.queens {
            let queen = square(pair)?;
            if board.has_queen(queen) {
                return Err(format!("two queens on {}", queen.describe(self.n)).into());
            }
            board.place(queen)?;
        }
        for pair in self.blocked {
            board.block(square(pair)?)?;
        }
        let sums = self.diagonals.sum.into_iter().map(|sum| Diagonal::Sum(sum.saturating_sub(SUM_OFFSET)));
        for diagonal in sums.chain(self.diagonals.difference.into_iter().map(Diagonal::Difference)) {
            board.exclude(diagonal)?;
        }
        Ok(board)
    }
}
