//! The solvers that `auto` adds to the classic algorithms. They run as those do, but tell no steps.

use std::ops::ControlFlow::{Break, Continue};

use crate::algorithms::{Cell, Counter, Definition, End, Flow, Limit, Problem, Watcher, for_both_observers};
use crate::board::{Board, ClosedLines, Remainder, Rules, Solution, Square};
use crate::search::exact::{Exact, Work};
use crate::search::local::{self, Local};
use crate::search::{self, linear};

pub(super) static EXACT: Definition = Definition {
    summary: "Completes any board or proves that it can't be done, on every core",
    is_classic: false,
    is_random: true,
    honours: |_| true,
    takes_fewer_queens: true,
    counters: &[Counter::Placements, Counter::Backtracks],
    limit: Limit::ANY_SEARCH,
    bytes: |problem| Exact::BYTES_PER_SQUARE * open_squares(problem.board),
    ..Definition::complete("exact", for_both_observers!(exact))
};

pub(super) static LOCAL: Definition = Definition {
    summary: "Pairs rows with columns at random; completes a huge, loose board",
    is_classic: false,
    honours: |rules| *rules == Rules::Superqueens,
    counters: &[Counter::Placements, Counter::Attempts],
    bytes: |problem| local::BYTES_PER_ROW * problem.size as f64,
    ..Definition::incomplete("local-search", for_both_observers!(local))
};

pub(super) static LINEAR: Definition = Definition {
    summary: "Puts the queens on a line that wraps round; solves a torus of any size, with no search",
    is_classic: false,
    honours: |rules| rules.regions().is_none(),
    counters: &[Counter::Placements],
    limit: Limit::Size(u64::MAX),
    bytes: |_| 0.0,
    ..Definition::incomplete("linear", for_both_observers!(on_a_line))
};

/// About how many there are, from a lattice of samples where there may be very many.
fn open_squares(board: &Board) -> f64 {
    const SAMPLES: u64 = 256;
    let unfilled = board.size() - board.queen_count();
    let most = (unfilled as f64).powi(2);
    // With few queens and diagonals, most squares that are not blocked are open.
    if unfilled <= 4 * SAMPLES || board.queen_count() + (board.excluded().count() as u64) < board.size() / 16 {
        return most - (board.blocked().count() as f64).min(most) * f64::from(board.queen_count() == 0);
    }
    let (closed, step) = (ClosedLines::of(board), (unfilled / SAMPLES) as usize);
    let columns: Vec<u64> = closed.unfilled_columns().step_by(step + 1).collect();
    let squares: Vec<Square> = closed
        .unfilled_rows()
        .step_by(step)
        .flat_map(|row| columns.iter().map(move |&column| Square::new(row, column)))
        .collect();
    let is_open = |square: &&Square| closed.spares(board, **square) && !board.is_blocked(**square);
    most * (squares.iter().filter(is_open).count() + 1) as f64 / squares.len() as f64
}

fn exact<const TRACED: bool>(problem: &Problem<'_>, watcher: &mut Watcher<'_, TRACED>) -> Flow {
    let (board, control) = (problem.board, watcher.control());
    let Ok(remainder) = Remainder::under(board, control) else { return Break(End::Stopped) };
    if remainder.open.len() > Exact::MAX_SQUARES {
        return Break(End::GaveUp);
    }
    if problem.queens_to_place < remainder.rows.len() {
        let mut offer = |added: &[Square]| watcher.offer(problem.solution(added.iter().copied().map(Cell::of)));
        return search::list(&remainder, problem.queens_to_place, control, |added| offer(added).map_break(drop));
    }
    let (exact, mut work) = (Exact::new(&remainder), Work::default());
    let mut offer = |added: &[Square]| watcher.offer(Solution::completing(board, added.iter().copied()));
    let flow = match problem.threads_for_one {
        None => exact.list(|_| u64::MAX, control, &mut work, |added| offer(added).map_break(drop)),
        Some(threads) => match exact.solve(problem.seed, threads, control, &mut work) {
            Ok(Some(added)) => offer(&added),
            Ok(None) => Continue(()),
            Err(_) => Break(End::Stopped),
        },
    };
    watcher.add(Counter::Placements, work.placements);
    watcher.add(Counter::Backtracks, work.dead_ends);
    flow
}

fn on_a_line<const TRACED: bool>(problem: &Problem<'_>, watcher: &mut Watcher<'_, TRACED>) -> Flow {
    match linear::solve(problem.board, problem.seed, watcher.control()) {
        Ok(Some(solution)) => {
            watcher.add(Counter::Placements, solution.size() - problem.board.queen_count());
            watcher.offer(solution)?;
            Break(End::Enough)
        }
        Ok(None) => Break(End::GaveUp),
        Err(_) => Break(End::Stopped),
    }
}

fn local<const TRACED: bool>(problem: &Problem<'_>, watcher: &mut Watcher<'_, TRACED>) -> Flow {
    let mut local = Local::new(problem.board, problem.seed.unwrap_or(0), watcher.control());
    let found = local.search();
    watcher.add(Counter::Placements, local.placements);
    watcher.add(Counter::Attempts, local.attempts);
    drop(local);
    match found {
        Ok(Some(solution)) => {
            watcher.offer(solution)?;
            Break(End::Enough)
        }
        Ok(None) if problem.board.closed_line().is_some() => Continue(()),
        Ok(None) => Break(End::GaveUp),
        Err(_) => Break(End::Stopped),
    }
}
