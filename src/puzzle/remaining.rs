//! The solutions that a position has left, in all and for each square, as far as a player would wait.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::hint::solution;
use super::pencil::Pencil;
use crate::board::{Board, Square};
use crate::control::Control;
use crate::engine::{Count, List, ListEnd, SearchError};
use crate::timer::Timer;

const SOLVING_TIME: Duration = Duration::from_secs(10);
const COUNTING_TIME: Duration = Duration::from_secs(2);
const LISTING_TIME: Duration = Duration::from_millis(200);

/// Visiting this many solutions is quicker than a count for each square.
const MAX_VISITED: u32 = 20_000;

/// If one square takes longer, the board as a whole is out of reach.
const TIME_FOR_A_SQUARE: Duration = Duration::from_secs(1);

pub(crate) enum Remaining {
    Exactly(u128),
    AtLeast(u128),
    Unknown,
}

pub(crate) fn in_all(board: &Board, timer: Timer<'_>) -> Result<Remaining, SearchError> {
    match timer.within(SOLVING_TIME, |control| solution(board, control)) {
        Err(SearchError::Stopped) => return Ok(Remaining::Unknown),
        Ok(None) => return Ok(Remaining::Exactly(0)),
        solved => solved?,
    };
    if let Some(count) = timer.within(COUNTING_TIME, |control| count_here(board, control))? {
        return Ok(Remaining::Exactly(count));
    }
    let listed = timer.within(LISTING_TIME, |control| List::new(board).control(control).run(|_| Continue(())))?;
    Ok(Remaining::AtLeast(listed.visited.max(1)))
}

/// Each free square, with the solutions that have a queen there if there was time to count them.
/// The size is at most 64.
pub(crate) fn by_square(board: &Board, timer: Timer<'_>) -> Result<Vec<(Square, Option<u128>)>, SearchError> {
    let free: Vec<Square> = Pencil::of(board).squares().collect();
    let counts = by_visiting(board, &free, timer)?.map_or_else(|| by_counting(board, &free, timer), Ok)?;
    Ok(free.into_iter().map(|square| (square, counts.get(&square).copied())).collect())
}

/// `None` if the count was stopped, or the board is too large.
pub(crate) fn if_in_reach(count: Result<u128, SearchError>) -> Result<Option<u128>, SearchError> {
    match count {
        Err(SearchError::Stopped | SearchError::TooLarge { .. }) => Ok(None),
        other => other.map(Some),
    }
}

fn count_here(board: &Board, control: Control<'_>) -> Result<Option<u128>, SearchError> {
    if_in_reach(Count::new(board).threads(1).control(control).run().map(|report| report.solutions))
}

fn by_visiting(
    board: &Board,
    free: &[Square],
    timer: Timer<'_>,
) -> Result<Option<BTreeMap<Square, u128>>, SearchError> {
    let index = |square: Square| (square.row.0 * board.size() + square.column.0) as usize;
    let (mut tally, mut visited) = (vec![0; board.size().pow(2) as usize], 0);
    let report = timer.within(COUNTING_TIME, |control| {
        List::new(board).control(control.portion(0.0, 0.0)).run(|solution| {
            solution.queens().for_each(|queen| tally[index(queen)] += 1);
            visited += 1;
            if visited == MAX_VISITED { Break(()) } else { Continue(()) }
        })
    })?;
    Ok((report.end == ListEnd::Exhausted).then(|| free.iter().map(|&square| (square, tally[index(square)])).collect()))
}

/// As many of the squares as there is time for.
fn by_counting(board: &Board, free: &[Square], timer: Timer<'_>) -> Result<BTreeMap<Square, u128>, SearchError> {
    let (symmetries, mut counts) = (board.puzzle_symmetries(), BTreeMap::new());
    for &square in free {
        if counts.contains_key(&square) {
            continue;
        }
        let (mut trial, done) = (board.clone(), counts.len() as f64 / free.len() as f64);
        trial.place(square).expect("a free square is on the board");
        let counting = |control: Control<'_>| count_here(&trial, control.portion(done, 0.0));
        let Some(count) = timer.within(TIME_FOR_A_SQUARE, counting)? else { break };
        counts.extend(symmetries.iter().map(|symmetry| (symmetry.image(square, board.size()), count)));
        if timer.control.check().is_err() {
            break;
        }
    }
    Ok(counts)
}
