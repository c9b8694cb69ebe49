//! Which of a player's moves have to go, so that as many as possible can stay.

use super::hint::solution;
use crate::board::{Board, BoardError, Square};
use crate::control::Control;
use crate::engine::SearchError;

/// Enough to try every choice of eight moves. After that, the best choice so far stands.
const MAX_SEARCHES: usize = 300;

type Move = fn(&mut Board, Square) -> Result<(), BoardError>;

/// The fewest of `moves` without which the rest, made on `base`, leave a solution. None of them could be kept
/// as well. `None` if `base` itself has no solution.
pub(super) fn fewest_to_undo(
    base: &Board,
    moves: &[Square],
    make: Move,
    control: Control<'_>,
) -> Result<Option<Vec<Square>>, SearchError> {
    if solution(base, control)?.is_none() {
        return Ok(None);
    }
    // Depth first, keeping before dropping: so the first choice reached is the greedy one.
    let (mut unexplored, mut searches) = (vec![(base.clone(), moves, Vec::new())], 0);
    let mut fewest: Option<Vec<Square>> = None;
    while let Some((board, undecided, dropped)) = unexplored.pop() {
        if fewest.as_ref().is_some_and(|fewest| dropped.len() >= fewest.len() || searches > MAX_SEARCHES + moves.len())
        {
            continue;
        }
        let Some((&next, rest)) = undecided.split_first() else {
            fewest = Some(still_wrong(board, dropped, make, control)?);
            continue;
        };
        let with = if_solvable(&board, next, make, control)?;
        searches += 1;
        unexplored.push((board, rest, [&dropped[..], &[next]].concat()));
        unexplored.extend(with.map(|board| (board, rest, dropped)));
    }
    Ok(fewest)
}

/// A move that was dropped to make way for others may fit after all.
fn still_wrong(
    mut board: Board,
    dropped: Vec<Square>,
    make: Move,
    control: Control<'_>,
) -> Result<Vec<Square>, SearchError> {
    let mut wrong = Vec::new();
    for square in dropped {
        match if_solvable(&board, square, make, control)? {
            Some(with) => board = with,
            None => wrong.push(square),
        }
    }
    Ok(wrong)
}

fn if_solvable(board: &Board, square: Square, make: Move, control: Control<'_>) -> Result<Option<Board>, SearchError> {
    let mut with = board.clone();
    make(&mut with, square).expect("the move was made on this board");
    Ok(solution(&with, control)?.map(|_| with))
}
