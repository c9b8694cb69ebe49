//! Boards, as they come in requests and go out in replies.

use serde::Deserialize;
use serde_json::Value;

use crate::algorithms::Cell;
use crate::board::{Board, Square};
use crate::engine::SearchError;
use crate::notation::{Base, Format, ReadOptions};

pub(super) const MAX_SIZE: u64 = 64;

/// A board in the `json` notation, of a size that the page can show.
#[derive(Deserialize)]
#[serde(try_from = "serde_json::Map<String, Value>")]
pub(super) struct GivenBoard(pub Board);

impl TryFrom<serde_json::Map<String, Value>> for GivenBoard {
    type Error = String;

    fn try_from(fields: serde_json::Map<String, Value>) -> Result<Self, String> {
        let text = Value::Object(fields).to_string();
        let reading = ReadOptions::new().format(Format::Json).base(Base::One).read(text.as_bytes());
        let board = reading.map_err(|error| format!("the board can't be read: {error}"))?.board;
        check_size(board.size()).map_err(|error| error.to_string())?;
        Ok(Self(board))
    }
}

pub(super) fn check_size(size: u64) -> Result<(), SearchError> {
    if (1..=MAX_SIZE).contains(&size) {
        return Ok(());
    }
    let reason = format!("the visualiser takes a size from 1 to {MAX_SIZE}, and this board's is {size}");
    Err(SearchError::TooLarge { reason })
}

/// Each serialises as `[row, column]`, from 1.
pub(super) fn cells(squares: impl IntoIterator<Item = Square>) -> Vec<Cell> {
    squares.into_iter().map(Cell::of).collect()
}
