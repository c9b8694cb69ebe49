//! What is left of a board once its fixed queens are accounted for. Searches start from this, so
//! their cost depends on the unfilled rows and not on the width of the board.

use std::collections::BTreeSet;

use super::{Board, Diagonal, Square};

/// The unfilled rows and columns of a board that has no conflict, and the open squares among them.
#[derive(Debug)]
pub(crate) struct Remainder {
    pub size: u64,
    pub rows: Vec<u64>,
    pub columns: Vec<u64>,
    /// In reading order: allowed, and attacked by no fixed queen.
    pub open: Vec<Square>,
}

impl Remainder {
    /// Takes time in the square of the unfilled rows, so callers bound those first.
    pub fn of(board: &Board) -> Self {
        let rows = unfilled(board.size(), board.queens().map(|queen| queen.row.0));
        let columns = unfilled(board.size(), board.queens().map(|queen| queen.column.0));
        let attacked: BTreeSet<Diagonal> = board.queens().flat_map(Square::diagonals).collect();
        let open = rows
            .iter()
            .flat_map(|&row| columns.iter().map(move |&column| Square::new(row, column)))
            .filter(|&square| board.allows(square))
            .filter(|square| !square.diagonals().iter().any(|diagonal| attacked.contains(diagonal)))
            .collect();
        Self { size: board.size(), rows, columns, open }
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.open.binary_search(&square).is_ok()
    }

    /// Whether every square of the whole board is open, so that all eight symmetries hold.
    pub fn is_whole_board(&self) -> bool {
        self.open.len() as u128 == u128::from(self.size).pow(2)
    }
}

fn unfilled(size: u64, filled: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut is_filled = vec![false; size as usize];
    filled.for_each(|line| is_filled[line as usize] = true);
    (0..size).filter(|&line| !is_filled[line as usize]).collect()
}
