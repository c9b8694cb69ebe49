//! The board in a ledger's header. It has a form of its own, and a strict reader: a ledger must name the same
//! board in every release, however forgiving the reader of people's files becomes.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Diagonal, Square};

/// Rows and columns count from 1.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    n: u64,
    #[serde(default)]
    queens: Vec<[u64; 2]>,
    #[serde(default)]
    blocked: Vec<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonals: Option<Diagonals>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Diagonals {
    sum: Vec<i128>,
    difference: Vec<i128>,
}

pub(super) fn write(board: &Board) -> String {
    let mut diagonals: Option<Diagonals> = None;
    for diagonal in board.excluded() {
        match diagonal {
            Diagonal::Sum(sum) => diagonals.get_or_insert_default().sum.push(sum + 2),
            Diagonal::Difference(difference) => diagonals.get_or_insert_default().difference.push(difference),
        }
    }
    let pair = |square: Square| [square.row.0 + 1, square.column.0 + 1];
    let (queens, blocked) = (board.queens().map(pair).collect(), board.blocked().map(pair).collect());
    serde_json::to_string(&Stored { n: board.size(), queens, blocked, diagonals }).expect("numbers make JSON")
}

pub(super) fn read(text: &str) -> Option<Board> {
    // serde would also take the fields as a list.
    let Stored { n, queens, blocked, diagonals } =
        serde_json::from_str(text).ok().filter(|_| text.contains("\"n\""))?;
    let square = |[row, column]: [u64; 2]| Some(Square::new(row.checked_sub(1)?, column.checked_sub(1)?));
    let mut board = Board::with_queens(n, queens.into_iter().map(square).collect::<Option<Vec<_>>>()?).ok()?;
    blocked.into_iter().try_for_each(|pair| board.block(square(pair)?).ok())?;
    let Diagonals { sum, difference } = diagonals.unwrap_or_default();
    sum.into_iter().try_for_each(|sum| board.exclude(Diagonal::Sum(sum.checked_sub(2)?)).ok())?;
    difference.into_iter().try_for_each(|difference| board.exclude(Diagonal::Difference(difference)).ok())?;
    Some(board)
}
