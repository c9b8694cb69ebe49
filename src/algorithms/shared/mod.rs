//! Data structures that several algorithms use.

mod conflicts;
mod domains;
mod moves;
mod pick;

pub(super) use conflicts::{AS_GIVEN, Conflicts};
pub(super) use domains::Domains;
pub(super) use moves::{best_move, random_move};
pub(super) use pick::{pick, random_rows};

use super::prelude::*;

/// The first of `others` that clashes with `queen`.
#[inline]
pub(super) fn first_attacker(queen: Cell, others: &[Cell]) -> Option<Cell> {
    others.iter().copied().find(|other| other.clashes(queen))
}

/// Tests a finished board pair by pair, and reports it if it is a solution.
#[inline]
pub(super) fn judge(problem: &Problem<'_>, queens: &[Cell], line: CodeLine, observer: &mut impl Observer) -> Flow {
    let clash =
        (1..queens.len()).find_map(|later| Some([first_attacker(queens[later], &queens[..later])?, queens[later]]));
    observer.attempt(line, || Verdict::FirstClash { clash })?;
    if clash.is_none() {
        observer.solution(line, problem.solution(queens.iter().copied()))?;
    }
    Continue(())
}

/// Tests each queen against those after it, up to the first failure.
#[inline]
pub(super) fn all_safe(mut queens: &[Cell], line: CodeLine, observer: &mut impl Observer) -> Flow<bool> {
    while let [head, later @ ..] = queens
        && !later.is_empty()
    {
        if !observer.test_queen(line, *head, first_attacker(*head, later))? {
            return Continue(false);
        }
        queens = later;
    }
    Continue(true)
}

/// A search over labelled queens meets each arrangement once for every order of its queens. The
/// first time, they were chosen in reading order: so it is reported then, and nothing is stored.
pub(super) fn report_once(
    problem: &Problem<'_>,
    as_chosen: &[Cell],
    line: CodeLine,
    observer: &mut impl Observer,
) -> Flow {
    if as_chosen.is_sorted() {
        observer.solution(line, problem.solution(as_chosen.iter().copied()))
    } else {
        observer.note(line, || Event::Duplicate)
    }
}

/// Runs `climb` from one fresh start after another, as often as `--restarts` allows. A climb that
/// returns has ended on a local optimum.
pub(super) fn with_restarts<O: Observer>(
    problem: &Problem<'_>,
    line: CodeLine,
    observer: &mut O,
    mut climb: impl FnMut(&mut O) -> Flow<Stuck>,
) -> Flow {
    for start in 0..=problem.settings.at_most(&RESTARTS) {
        if start > 0 {
            observer.restart(line)?;
        }
        let reason = climb(observer)?;
        observer.local_optimum(line, reason)?;
    }
    Break(End::GaveUp)
}

/// 0, 1, 2 and so on. At the largest sizes this takes seconds, so it can be stopped.
pub(super) fn numbers_below(size: usize, observer: &mut impl Observer) -> Flow<Vec<u32>> {
    const PIECE: usize = 1 << 16;
    let mut numbers = Vec::with_capacity(size);
    for start in (0..size).step_by(PIECE) {
        numbers.extend(start as u32..size.min(start + PIECE) as u32);
        observer.worked(numbers.len() - start)?;
    }
    Continue(numbers)
}
