//! The next step in a puzzle, and the hardest that it needs.

use super::layout::MAX_SIZE;
use super::pencil::Pencil;
use super::{Deduction, Difficulty};
use crate::board::{Board, Solution};
use crate::control::Control;
use crate::engine::{Outcome, SearchError, Solve};

/// The easiest step towards a queen in every row, under the board's rules. `None` if the board is full, or if each
/// of its open squares is in some solution.
///
/// ```
/// use queens::{Board, Control};
///
/// // . Q . .
/// // . . . .
/// // . . . .
/// // . . . .
/// let mut board: Board = "2 . . .".parse()?;
/// let step = queens::hint(&board, Control::new())?.expect("there is a step");
/// assert_eq!(step.describe(4), "Place a queen on d3 (row 2, column 4): it is the only square left in row 2.");
/// step.apply(&mut board)?;
/// assert_eq!(board, "2 4 . .".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the board is in conflict or its size is over 64, or if `control` stops a search.
pub fn hint(board: &Board, control: Control<'_>) -> Result<Option<Deduction>, SearchError> {
    let pencil = pencil(board)?;
    if let Some(step) = pencil.next_step(Difficulty::Hard) {
        return Ok(Some(step));
    }
    let mut in_a_solution = Board::new(board.size());
    for square in pencil.squares() {
        if in_a_solution.has_queen(square) {
            continue;
        }
        let mut trial = board.clone();
        trial.place(square).expect("an open square is on the board");
        let Some(found) = solution(&trial, control)? else { return Ok(Some(Deduction::Search { square })) };
        found.queens().try_for_each(|queen| in_a_solution.place(queen)).expect("so is a solution");
    }
    Ok(None)
}

/// The hardest step that a puzzle needs. `None` if steps short of a search don't fill the board, as
/// they can't unless it has just one solution.
///
/// ```
/// assert_eq!(queens::difficulty(&"2 . . .".parse()?)?, Some(queens::Difficulty::Easy));
/// assert_eq!(queens::difficulty(&queens::Board::new(8))?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the board is in conflict, or its size is over 64.
pub fn difficulty(board: &Board) -> Result<Option<Difficulty>, SearchError> {
    Ok(pencil(board)?.progress(Difficulty::Hard).ok())
}

/// The board's size, if deductions can take it.
pub(super) fn check_size(board: &Board) -> Result<u64, SearchError> {
    match board.size() {
        size @ ..=MAX_SIZE => Ok(size),
        size => Err(SearchError::TooLarge {
            reason: format!("deductions take a size up to {MAX_SIZE}, and this board's is {size}"),
        }),
    }
}

pub(super) fn pencil(board: &Board) -> Result<Pencil, SearchError> {
    let size = check_size(board)?;
    match board.conflicts().next() {
        Some(conflict) => Err(SearchError::Unsupported { reason: conflict.describe(size) }),
        None => Ok(Pencil::of(board)),
    }
}

pub(super) fn solution(board: &Board, control: Control<'_>) -> Result<Option<Solution>, SearchError> {
    match Solve::new(board).threads(1).control(control).run()?.outcome {
        Outcome::Solved(solution) => Ok(Some(solution)),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp | Outcome::Stopped => Err(SearchError::Stopped),
    }
}
