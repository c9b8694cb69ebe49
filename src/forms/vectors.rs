//! Conversions between a solution, a board, and a vector of each row's column from 0.

use super::error::{ConversionError, because};
use crate::board::{Board, Solution, Square};
use crate::memory;
use crate::notation::MAX_ENTRIES;

/// A solution by formula may have far more queens than memory holds.
fn check_room(queens: u64, bytes_each: usize) -> Result<(), ConversionError> {
    if queens > MAX_ENTRIES {
        return Err(because(format_args!("up to {MAX_ENTRIES} queens can be held at once, and this has {queens}")));
    }
    let shortage = memory::shortage(queens as f64 * bytes_each as f64);
    shortage.map_or(Ok(()), |_| Err(because(format_args!("the free memory can't hold {queens} queens"))))
}

/// However few its queens are.
pub(super) fn without_conflict(board: &Board) -> Result<Solution, ConversionError> {
    if let Some(conflict) = board.conflicts().next() {
        return Err(because(format_args!("this is no solution: {}", conflict.describe(board.size()))));
    }
    let solution = match board.queen_count() == board.size() {
        true => Solution::completing(board, std::iter::empty()),
        false => Solution::listed(board.size(), board.queens().collect()),
    };
    Ok(solution.under(board.rules()))
}

/// `queens` are in reading order.
fn columns(size: u64, count: u64, queens: impl Iterator<Item = Square> + Clone) -> Result<Vec<u64>, ConversionError> {
    check_room(count, size_of::<u64>())?;
    let misfit = (0..).zip(queens.clone()).find(|(row, queen)| queen.row.0 != *row);
    let fault = match misfit {
        Some((row, queen)) if queen.row.0 < row => format!("row {row} has more"),
        Some((row, _)) => format!("row {} has none", row + 1),
        None if count < size => format!("row {} has none", count + 1),
        None => return Ok(queens.map(|queen| queen.column.0).collect()),
    };
    Err(because(format_args!("a vector of columns needs one queen in each row, and {fault}")))
}

/// Fails unless the board is solved, under its own rules.
impl TryFrom<&Board> for Solution {
    type Error = ConversionError;

    fn try_from(board: &Board) -> Result<Self, ConversionError> {
        let (solution, size) = (without_conflict(board)?, board.size());
        match solution.queen_count() {
            count if count == size => Ok(solution),
            count => Err(because(format_args!("this is no solution: it has {count} of its {size} queens"))),
        }
    }
}

/// Its queens, under the rules of the board that it solves. Fails if they are over 2 x 10^8, or too many for the
/// free memory.
impl TryFrom<&Solution> for Board {
    type Error = ConversionError;

    fn try_from(solution: &Solution) -> Result<Self, ConversionError> {
        check_room(solution.queen_count(), size_of::<u32>())?;
        let board = Self::with_queens(solution.size(), solution.queens());
        board.and_then(|board| board.with_rules(solution.rules().clone())).map_err(because)
    }
}

/// The plain board with a queen in each of these columns, from 0. They may attack each other. Fails if one is off
/// the board.
impl TryFrom<&[u64]> for Board {
    type Error = ConversionError;

    fn try_from(columns: &[u64]) -> Result<Self, ConversionError> {
        let size = columns.len() as u64;
        let queens = columns.iter().enumerate().map(|(row, &column)| Square::new(row as u64, column));
        Self::with_queens(size, queens).map_err(|error| because(format_args!("{error}; a vector's columns are from 0")))
    }
}

/// Fails unless these columns, from 0, solve the plain board.
impl TryFrom<&[u64]> for Solution {
    type Error = ConversionError;

    fn try_from(columns: &[u64]) -> Result<Self, ConversionError> {
        Self::try_from(&Board::try_from(columns)?)
    }
}

/// Each row's column, from 0. Fails unless each row has one queen.
impl TryFrom<&Board> for Vec<u64> {
    type Error = ConversionError;

    fn try_from(board: &Board) -> Result<Self, ConversionError> {
        columns(board.size(), board.queen_count(), board.queens())
    }
}

/// Each row's column, from 0. Fails if a row is empty, or as making a [`Board`] of it would.
impl TryFrom<&Solution> for Vec<u64> {
    type Error = ConversionError;

    fn try_from(solution: &Solution) -> Result<Self, ConversionError> {
        columns(solution.size(), solution.queen_count(), solution.queens())
    }
}

macro_rules! also_by_value {
    ($($from:ty as $borrowed:ty => $to:ty,)*) => {$(
        /// As from a reference.
        impl TryFrom<$from> for $to {
            type Error = ConversionError;

            fn try_from(value: $from) -> Result<Self, ConversionError> {
                let borrowed: $borrowed = &value;
                borrowed.try_into()
            }
        }
    )*};
}

also_by_value! {
    Board as &Board => Solution,
    Board as &Board => Vec<u64>,
    Solution as &Solution => Board,
    Solution as &Solution => Vec<u64>,
    Vec<u64> as &[u64] => Board,
    Vec<u64> as &[u64] => Solution,
}
