//! What a player should do next, from any position: even one that has gone wrong.

use super::Deduction;
use super::argument::{self, Argument, Refutation};
use super::deduction::dead_end;
use super::hint::{pencil, solution};
use super::mistakes::fewest_to_undo;
use crate::board::{Board, Conflict, Line, Solution, Square};
use crate::control::Control;
use crate::engine::SearchError;

pub(crate) struct Advice {
    /// `None` if the board is solved, or never can be.
    pub action: Option<Action>,
    pub text: String,
    /// The row or the column that the text turns on.
    pub line: Option<Line>,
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
        Self { action: action.into(), text: text.into(), line: None, reasons: Vec::new() }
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
    let (size, pencil, forced) = (board.size(), pencil(board)?, in_every_solution(board, solution, control)?);
    if !forced.is_empty() {
        let Argument { reasons, square, line } = argument::for_one_of(&forced, &pencil, control)?;
        let text = Deduction::OnlySquare { square, line }.describe(size);
        return Ok(Advice { reasons, line: Some(line), ..Advice::new(Action::Place(square), text) });
    }
    let (square, line) = pencil.tightest(solution.queens().filter(|&queen| !board.has_queen(queen)));
    let text = format!(
        "Try {}: no square is forced, and {line} has the fewest left, {}. The board can be completed with a queen \
         there, and also without.",
        square.describe(size),
        pencil.squares_on(line).count(),
    );
    Ok(Advice { line: Some(line), ..Advice::new(Action::Place(square), text) })
}

/// The queens that the board lacks and can't do without. Each other solution that is found clears many at once.
fn in_every_solution(board: &Board, one: &Solution, control: Control<'_>) -> Result<Vec<Square>, SearchError> {
    let (mut doubtful, mut forced): (Vec<_>, _) =
        (one.queens().filter(|&it| !board.has_queen(it)).collect(), Vec::new());
    while let Some(queen) = doubtful.pop() {
        let mut without = board.clone();
        without.block(queen).expect("a solution is on its board");
        match solution(&without, control)? {
            Some(other) => doubtful.retain(|&square| other.queens().any(|kept| kept == square)),
            None => forced.push(queen),
        }
    }
    Ok(forced)
}

/// For a board that has no solution.
fn way_back(board: &Board, clues: &Board, control: Control<'_>) -> Result<Advice, SearchError> {
    let own: Vec<Square> = board.queens().filter(|&queen| !clues.has_queen(queen)).collect();
    let (mut kept, size) = (board.clone(), board.size());
    own.iter().for_each(|&queen| _ = kept.remove(queen));
    if let Some(wrong) = fewest_to_undo(&kept, &own, Board::place, control)? {
        kept = board.clone();
        wrong.iter().for_each(|&queen| _ = kept.remove(queen));
        return take_back(&wrong, &kept, clues);
    }

    let own: Vec<Square> = board.blocked().filter(|&square| !clues.is_blocked(square)).collect();
    let mut unblocked = Board::with_queens(size, kept.queens()).expect("the queens are on the board");
    let rest =
        (board.blocked().filter(|&square| clues.is_blocked(square)).try_for_each(|square| unblocked.block(square)))
            .and_then(|()| board.excluded().try_for_each(|diagonal| unblocked.exclude(diagonal)));
    rest.expect("so are the constraints");
    Ok(match fewest_to_undo(&unblocked, &own, Board::block, control)?.as_deref() {
        Some(&[square, ..]) => {
            let why = "the blocked squares leave no solution, and there is one with a queen there";
            Advice::new(Action::Unblock(square), format!("Unblock {}: {why}.", square.describe(size)))
        }
        _ => Advice::new(None, "This board has no solution, whatever queens are played."),
    })
}

/// Of the queens that must go, the one whose fault is the easiest to see. `kept` is the board without them.
fn take_back(wrong: &[Square], kept: &Board, clues: &Board) -> Result<Advice, SearchError> {
    let (size, pencil) = (kept.size(), pencil(kept)?);
    let fault = |&queen: &Square| {
        let mut with = kept.clone();
        with.place(queen).expect("the queen was on the board");
        let plain = |length, why| (length, queen, why, None, Vec::new());
        match with.conflicts().next() {
            Some(Conflict::Attack(first, second, _)) => {
                let other = if first == queen { second } else { first };
                let standing = if clues.has_queen(other) { "is a clue" } else { "can stay" };
                plain(0, format!("it attacks the queen on {}, which {standing}", other.describe(size)))
            }
            Some(conflict) => plain(0, conflict.describe(size)),
            None => match argument::against(queen, &pencil) {
                Some(Refutation { reasons, forced, line }) => {
                    (1 + forced.len() + reasons.len(), queen, dead_end(&forced, line, size), Some(line), reasons)
                }
                None => plain(usize::MAX, "a search finds no way to complete the board with it".to_owned()),
            },
        }
    };
    let easiest = wrong.iter().map(fault).min_by_key(|fault| fault.0);
    let (length, queen, why, line, reasons) = easiest.expect("a queen is wrong");
    let rest = match wrong.len() - 1 {
        0 => "Without it, the board can be completed.".to_owned(),
        more => {
            let setting = if length == 0 { "" } else { ", and this is so even without them" };
            format!("{more} more must go{setting}.")
        }
    };
    let text = format!("Take back the queen on {}: {why}. {rest}", queen.describe(size));
    Ok(Advice { line, reasons, ..Advice::new(Action::Remove(queen), text) })
}
