//! Steepest descent on the number of attacking pairs.
//!
//! Of all n (n - 1) moves of a queen within its column, it makes the best. It is often stuck on a
//! plateau, where the best move changes nothing; allowing some such sideways moves gets it across.

use super::prelude::*;
use super::shared::{Conflicts, pick, with_restarts};

const SIDEWAYS: AlgorithmOption = AlgorithmOption {
    name: "sideways",
    help: "Allow this many moves in a row that are no better and no worse",
    values: Values::WholeFrom(0),
    default: 0.0,
};

pub(super) static DEFINITION: Definition = Definition {
    summary: "Always makes the move that leaves the fewest attacking pairs",
    pseudocode: &[
        "put a queen on a random square of each column",
        "while any pair attacks:",
        "  find the move within a column that leaves the fewest pairs",
        "  if it is better, or is as good and a sideways move is left: make it",
        "  else this is a local optimum: restart",
    ],
    options: &[SIDEWAYS, RESTARTS],

    ..Definition::incomplete("hill-climbing", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, max_sideways) = (problem.size, problem.settings.at_most(&SIDEWAYS));
    let (mut board, mut random) = (Conflicts::new(size), problem.random());
    with_restarts(problem, 5, observer, |observer| {
        board.fill(1, observer, |_| random.random_range(0..size))?;
        let mut sideways = 0;
        loop {
            board.judge(2, observer)?;
            let to = best_move(&board, &mut random, observer)?;
            let pairs = board.pairs_after(to);
            sideways = if pairs < board.attacking_pairs { 0 } else { sideways + 1 };
            if pairs > board.attacking_pairs || sideways > max_sideways {
                return Continue(Stuck::NoBetterMove);
            }
            board.move_to(to, 4, observer)?;
        }
    })
}

/// Where a queen goes in the move that leaves the fewest pairs, with ties broken at random.
fn best_move(board: &Conflicts, random: &mut Random, observer: &mut impl Observer) -> Flow<Cell> {
    let attacks_elsewhere = |column| {
        let own_row = board.queen(column).row;
        board
            .attacks_down(column)
            .enumerate()
            .map(move |(row, attacks)| if row == own_row { u32::MAX } else { attacks })
    };
    let (mut best_change, mut ties, mut chosen) = (i64::MAX, 0, (0, 0));
    for column in 0..board.rows.len() {
        observer.worked(board.rows.len())?;
        let least = attacks_elsewhere(column).min().unwrap_or(u32::MAX);
        let change = i64::from(least) - i64::from(board.attacks_on_queen(column));
        if change <= best_change {
            let ties_here = attacks_elsewhere(column).filter(|&attacks| attacks == least).count() as u64;
            (best_change, ties) = (change, ties_here + if change == best_change { ties } else { 0 });
            // This column takes over in proportion to its share of the best moves so far.
            if random.random_range(0..ties) < ties_here {
                chosen = (column, least);
            }
        }
    }
    let (column, least) = chosen;
    let row = pick(attacks_elsewhere(column).map(|attacks| attacks == least), random);
    Continue(Cell::at(row.expect("the least is on some square"), column))
}
