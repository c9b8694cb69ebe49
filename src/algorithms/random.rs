//! Pure chance: queens go on random squares, and the first bad one ends the attempt.
//!
//! An attempt succeeds with probability Q(n) n! / n^2n: about one in 76 million at n = 8.

use super::prelude::*;
use super::taken::Taken;

pseudocode! {
    "repeat:",
    "  pick a square at random",
    TEST: "  if it is free and not attacked:",
    PLACE: "    place a queen",
    REPORT: "    if every queen is placed: report the solution",
    CLEAR: "  else: clear the board" => "one bad square ends an attempt",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(0),
    summary: "Random squares; the first taken or attacked one clears the board",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    counters: &[Counter::Tests, Counter::Placements, Counter::Attempts],
    panels: &[Panel::Attempts],
    ..Definition::incomplete("random", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, mut random) = (problem.size, problem.random());
    let (mut taken, mut queens) = (Taken::new(size), Vec::new());
    while queens.len() < problem.queens_to_place {
        let square = Cell::at(random.random_range(0..size), random.random_range(0..size));
        if observer.test(TEST, square, taken.is_safe(square))? {
            taken.set(square, true);
            queens.push(square);
            observer.place(PLACE, square)?;
        } else {
            observer.attempt(CLEAR, || Verdict::Placed { placed: queens.len() })?;
            queens.drain(..).for_each(|queen| taken.set(queen, false));
            observer.restart(CLEAR)?;
        }
    }
    observer.attempt(REPORT, || Verdict::Placed { placed: queens.len() })?;
    observer.only_solution(REPORT, problem.solution(queens))
}
