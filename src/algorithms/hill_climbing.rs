//! Steepest descent on the number of attacking pairs.
//!
//! Of all n (n - 1) moves of a queen within its column, it makes the best. It is often stuck on a
//! plateau, where the best move changes nothing; allowing some such sideways moves gets it across.
//! It is the random-restart form of `textbook_hill_climbing.rs`.

use super::prelude::*;
use super::shared::{Conflicts, best_move, with_restarts};

const SIDEWAYS: AlgorithmOption = AlgorithmOption {
    name: "sideways",
    help: "Allow this many moves in a row that are no better and no worse",
    values: Values::WholeFrom(0),
    default: 0.0,
};

pseudocode! {
    START: "put a queen on a random square of each column, or as given" => "each column's first square is random",
    JUDGE: "while any pair attacks:",
    FIND: "  find the move within a column that leaves the fewest pairs",
    CLIMB: "  if it is better: make it" => "that leaves fewer attacking pairs",
    STEP_ASIDE: "  else if it is as good, and a sideways move is left: make it" => "a sideways move may cross this plateau",
    RESTART: "  else this is a local optimum: restart" => "another start may climb higher",
    REPORT: "report the solution",
}

pub(crate) static DEFINITION: Definition = Definition {
    summary: "Always makes the move that leaves the fewest attacking pairs",
    pseudocode: PSEUDOCODE,
    options: &[SIDEWAYS, RESTARTS],
    ..Definition::local("hill-climbing", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, max_sideways) = (problem.size, problem.settings.at_most(&SIDEWAYS));
    let (mut board, mut random) = (Conflicts::of(problem), problem.random());
    with_restarts(problem, RESTART, observer, |observer| {
        board.start(START, observer, |_| random.random_range(0..size))?;
        let mut sideways = 0;
        loop {
            board.judge([JUDGE, REPORT], observer)?;
            let to = best_move(&board, FIND, &mut random, observer)?;
            let pairs = board.pairs_after(to);
            sideways = if pairs < board.attacking_pairs { 0 } else { sideways + 1 };
            if pairs > board.attacking_pairs || sideways > max_sideways {
                return Continue(Stuck::NoBetterMove);
            }
            board.move_to(to, if sideways == 0 { CLIMB } else { STEP_ASIDE }, observer)?;
        }
    })
}
