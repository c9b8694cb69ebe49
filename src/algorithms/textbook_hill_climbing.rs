//! Hill climbing as Russell and Norvig give it: one climb, with no sideways move and no restart.
//!
//! From a random board of 8 it solves about one time in seven, in about four moves.

use super::prelude::*;
use super::shared::{Conflicts, best_move};

pseudocode! {
    START: "current = a random board, or the given one" => "each column's first square is random",
    JUDGE: "loop, with h = the attacking pairs:",
    FIND: "  neighbour = a successor of current with the lowest h",
    RETURN: "  if h(neighbour) >= h(current): return current",
    CLIMB: "  current = neighbour" => "that leaves fewer attacking pairs",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Russell and Norvig's hill climbing: the best move each time, until none is better",
    pseudocode: PSEUDOCODE,
    ..Definition::local("textbook-hill-climbing", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (mut current, mut random) = (Conflicts::of(problem), problem.random());
    current.start(START, observer, |_| random.random_range(0..problem.size))?;
    loop {
        // No neighbour of a solution is better, so it is returned without a look at them.
        current.judge([JUDGE, RETURN], observer)?;
        let neighbour = best_move(&current, FIND, &mut random, observer)?;
        if current.pairs_after(neighbour) >= current.attacking_pairs {
            observer.local_optimum(RETURN, Stuck::NoBetterMove)?;
            return Break(End::GaveUp);
        }
        current.move_to(neighbour, CLIMB, observer)?;
    }
}
