//! What a player should do next, from any position: even one that has gone wrong.

use super::argument::{self, Argument, Refutation};
use super::hint::{pencil, solution};
use super::mistakes::fewest_to_undo;
use super::sentence::dead_end;
use super::{Deduction, Difficulty, Group};
use crate::board::{Board, Conflict, Line, Solution, Square};
use crate::control::Control;
use crate::engine::SearchError;

pub(crate) struct Advice {
    /// `None` if the board is solved, or never can be.
    pub action: Option<Action>,
    pub text: String,
    /// The row or the column that the text turns on.
    pub line: Option<Line>,
    /// The squares that the text turns on, whether of a line or not.
    pub squares: Vec<Square>,
    /// The deductions that lead up to the action.
    pub reasons: Vec<Deduction>,
}

pub(crate) enum Action {
    Place(Square),
    Remove(Square),
    Unblock(Square),
    /// Only among regions, where a player crosses out squares by blocking them.
    Cross(Vec<Square>),
}

impl Advice {
    fn new(action: impl Into<Option<Action>>, text: impl Into<String>) -> Self {
        Self { action: action.into(), text: text.into(), line: None, squares: Vec::new(), reasons: Vec::new() }
    }

    fn turning_on(self, group: &Group, board: &Board) -> Self {
        let squares = Square::all(board.size()).filter(|&square| group.has(square, board)).collect();
        Self { line: group.line(), squares, ..self }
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
    let (size, pencil) = (board.size(), pencil(board)?);
    // A player who keeps crosses can take one step at a time. Any other needs an argument that ends in a queen.
    if let Some(step) = board.rules().regions().and_then(|_| pencil.next_step(Difficulty::Hard)) {
        let action = step.queen().map_or_else(|| Action::Cross(step.ruled_out().to_vec()), Action::Place);
        let line = step.queen().and_then(|_| step.groups().first()?.line());
        return Ok(Advice { line, squares: step.turns_on(board), ..Advice::new(action, step.describe(size)) });
    }
    let forced = in_every_solution(board, solution, control)?;
    if !forced.is_empty() {
        let Argument { reasons, square, group } = argument::for_one_of(&forced, &pencil, control)?;
        let text = Deduction::only_square(square, group.clone()).describe(size);
        return Ok(Advice { reasons, ..Advice::new(Action::Place(square), text) }.turning_on(&group, board));
    }
    let (square, group) = pencil.tightest(solution.queens().filter(|&queen| !board.has_queen(queen)));
    let text = format!(
        "Try {}: no square is forced, and {group} has the fewest left, {}. The board can be completed with a queen \
         there, and also without.",
        square.describe(size),
        pencil.squares_of(&group).count(),
    );
    Ok(Advice::new(Action::Place(square), text).turning_on(&group, board))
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
    let (given, crosses): (Vec<Square>, Vec<Square>) = board.blocked().partition(|&square| clues.is_blocked(square));
    let mut unblocked = board.cleared();
    (board.queens().try_for_each(|queen| unblocked.place(queen)))
        .and_then(|()| given.into_iter().try_for_each(|square| unblocked.block(square)))
        .and_then(|()| board.excluded().try_for_each(|diagonal| unblocked.exclude(diagonal)))
        .expect("they are on the board");
    let without = |board: &Board, queens: &[Square]| {
        let mut kept = board.clone();
        queens.iter().for_each(|&queen| _ = kept.remove(queen));
        kept
    };

    // Among regions, crosses follow from queens: so a wrong queen is named before the crosses that she led to.
    let has_regions = board.rules().regions().is_some();
    let judged = if has_regions { &unblocked } else { board };
    let base = match fewest_to_undo(&without(judged, &own), &own, Board::place, control)? {
        Some(wrong) if wrong.is_empty() => unblocked,
        Some(wrong) => {
            let kept = without(board, &wrong);
            let are_crosses_right = !has_regions || solution(&kept, control)?.is_some();
            let kept = if are_crosses_right { kept } else { without(&unblocked, &wrong) };
            return take_back(&wrong, &kept, clues, are_crosses_right);
        }
        None => without(&unblocked, &own),
    };
    Ok(match fewest_to_undo(&base, &crosses, Board::block, control)?.as_deref() {
        Some(&[square, ..]) => {
            let (verb, what) =
                if has_regions { ("Take the cross off", "crosses") } else { ("Unblock", "blocked squares") };
            let why = format!("the {what} leave no solution, and there is one with a queen there");
            Advice::new(Action::Unblock(square), format!("{verb} {}: {why}.", square.describe(board.size())))
        }
        _ => Advice::new(None, "This board has no solution, whatever queens are played."),
    })
}

/// Of the queens that must go, the one whose fault is the easiest to see. `kept` is the board without them.
fn take_back(wrong: &[Square], kept: &Board, clues: &Board, are_crosses_right: bool) -> Result<Advice, SearchError> {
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
                Some(Refutation { reasons, forced, group }) => {
                    let why = dead_end(&forced, &group.to_string(), size);
                    (1 + forced.len() + reasons.len(), queen, why, Some(group), reasons)
                }
                None => plain(usize::MAX, "a search finds no way to complete the board with it".to_owned()),
            },
        }
    };
    let easiest = wrong.iter().map(fault).min_by_key(|fault| fault.0);
    let (length, queen, why, group, reasons) = easiest.expect("a queen is wrong");
    let rest = match wrong.len() - 1 {
        0 if are_crosses_right => "Without it, the board can be completed.".to_owned(),
        0 => "A cross must go too.".to_owned(),
        more => {
            let setting = if length == 0 { "" } else { ", and this is so even without them" };
            format!("{more} more must go{setting}.")
        }
    };
    let text = format!("Take back the queen on {}: {why}. {rest}", queen.describe(size));
    let advice = Advice { reasons, ..Advice::new(Action::Remove(queen), text) };
    Ok(group.iter().fold(advice, |advice, group| advice.turning_on(group, kept)))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::Generate;
    use super::super::random::Random;
    use super::*;
    use crate::board::Rules;

    /// From random queens and crosses, each piece of advice undoes a mistake or makes a right move.
    #[test]
    fn advice_leads_to_the_solution_under_every_rule() {
        for seed in 0..40 {
            let generate = match seed % 4 {
                0 => Generate::new(7).rules(Rules::Torus).one_solution(true),
                1 => Generate::new(10).rules(Rules::Superqueens).one_solution(true),
                _ => Generate::new(7).regions(true).difficulty(Difficulty::ALL[seed as usize % 3]),
            };
            let (made, mut random) = (generate.seed(seed).run().unwrap(), Random::seed_from_u64(seed));
            let (clues, right) = (made.board, made.solution.unwrap().queens().collect::<Vec<_>>());
            let (mut queens, mut crosses) = (Vec::new(), Vec::new());
            for _ in 0..8 {
                let square = Square::new(random.random_range(0..7), random.random_range(0..7));
                let marks = if random.random_bool(0.3) { &mut queens } else { &mut crosses };
                marks.extend((!clues.has_queen(square) && !clues.is_blocked(square)).then_some(square));
            }
            loop {
                let mut board = clues.clone();
                queens.iter().for_each(|&queen| board.place(queen).unwrap());
                crosses.iter().for_each(|&cross| board.block(cross).unwrap());
                let advice = advise(&board, &clues, Control::new()).unwrap();
                let is_marked = |square| advice.squares.contains(square);
                match &advice.action {
                    None => break assert!(board.queens().eq(right) && advice.text == "The board is solved."),
                    Some(Action::Place(square)) => {
                        assert!(right.contains(square) && !board.has_queen(*square) && is_marked(square));
                        queens.push(*square);
                    }
                    Some(Action::Remove(square)) => {
                        assert!(queens.contains(square) && (!right.contains(square) || crosses.contains(square)));
                        queens.retain(|queen| queen != square);
                    }
                    Some(Action::Unblock(square)) => {
                        assert!(crosses.contains(square) && right.contains(square));
                        crosses.retain(|cross| cross != square);
                    }
                    Some(Action::Cross(squares)) => {
                        assert!(board.rules().regions().is_some() && !advice.squares.is_empty() && !squares.is_empty());
                        assert!(squares.iter().all(|square| !right.contains(square) && !board.is_blocked(*square)));
                        crosses.extend(squares);
                    }
                }
            }
        }
    }
}
