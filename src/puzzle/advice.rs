//! What a player should do next, from any position: even one that has gone wrong.

use super::hint::{hint, pencil, solution};
use super::{Deduction, Difficulty};
use crate::board::{Board, Conflict, Remainder, Solution, Square};
use crate::control::Control;
use crate::engine::SearchError;
use crate::search::exact::Exact;

pub(crate) struct Advice {
    /// `None` if the board is solved, or never can be.
    pub action: Option<Action>,
    pub text: String,
    /// The deductions that lead up to the action.
    pub reasons: Vec<Deduction>,
}

pub(crate) enum Action {
    Place(Square),
    Remove(Square),
    Unblock(Square),
}

impl Advice {
    fn new(action: impl Into<Option<Action>>, text: impl Into<String>) -> Self {
        Self { action: action.into(), text: text.into(), reasons: Vec::new() }
    }
}

/// `clues` is the part of the board that the player can't take back.
pub(crate) fn advise(board: &Board, clues: &Board, control: Control<'_>) -> Result<Advice, SearchError> {
    match solution(board, control)? {
        Some(_) if board.queen_count() == board.size() => Ok(Advice::new(None, "The board is solved.")),
        Some(solution) => way_on(board, &solution, control),
        None => way_back(board, clues, control),
    }
}

fn way_on(board: &Board, solution: &Solution, control: Control<'_>) -> Result<Advice, SearchError> {
    let (size, is_only) = (board.size(), Exact::new(&Remainder::of(board)).first_two(control)?.len() == 1);
    let (mut pencilled, mut reasons) = (board.clone(), Vec::new());
    // With several solutions, a long argument may end in no move at all.
    while let Some(step) = if is_only { hint(&pencilled, control)? } else { pencil(board)?.next_step(Difficulty::Easy) }
    {
        if let Deduction::OnlySquare { square, .. } = step {
            return Ok(Advice { reasons, ..Advice::new(Action::Place(square), step.describe(size)) });
        }
        step.apply(&mut pencilled).expect("the step is about this board");
        reasons.push(step);
    }
    let square = solution.queens().find(|&queen| !board.has_queen(queen)).expect("the board is not full");
    let text = format!(
        "Try {}: the board can still be completed with a queen there. It has more than one solution, so this is not \
         the only way.",
        square.describe(size)
    );
    Ok(Advice::new(Action::Place(square), text))
}

/// For a board that has no solution.
fn way_back(board: &Board, clues: &Board, control: Control<'_>) -> Result<Advice, SearchError> {
    let size = board.size();
    let take_back = |queen: Square, why: &str| {
        Ok(Advice::new(Action::Remove(queen), format!("Take back the queen on {}: {why}.", queen.describe(size))))
    };
    let own: Vec<Square> = board.queens().filter(|&queen| !clues.has_queen(queen)).collect();
    for conflict in board.conflicts() {
        let culprit = match conflict {
            Conflict::Attack(first, second, _) => [second, first].into_iter().find(|queen| own.contains(queen)),
            Conflict::Blocked(queen) | Conflict::Excluded(queen, _) => Some(queen).filter(|queen| own.contains(queen)),
        };
        if let Some(queen) = culprit {
            return take_back(queen, &conflict.describe(size));
        }
    }

    let without = |queens: &[Square]| {
        let mut fewer = board.clone();
        queens.iter().for_each(|&queen| _ = fewer.remove(queen));
        solution(&fewer, control)
    };
    if let Some(goal) = without(&own)? {
        for &queen in own.iter().rev() {
            if without(&[queen])?.is_some() {
                return take_back(queen, "the board can't be completed with it, and can without it");
            }
        }
        let stray = own.iter().find(|&&queen| goal.queens().all(|kept| kept != queen));
        let stray = *stray.expect("a solution with all of the queens would complete the board");
        return take_back(stray, "the board can't be completed, and more than one queen has to go");
    }
    let needed = solution(clues, control)?.and_then(|goal| goal.queens().find(|&queen| board.is_blocked(queen)));
    Ok(match needed {
        Some(square) => {
            let why = "the blocked squares leave no solution, and there is one with a queen there";
            Advice::new(Action::Unblock(square), format!("Unblock {}: {why}.", square.describe(size)))
        }
        None => Advice::new(None, "This board has no solution, whatever queens are played."),
    })
}
