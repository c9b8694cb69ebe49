//! The recursion that most people write first.
//!
//! Its only state is the array of positions, so a square is tested by looking at every earlier
//! queen. It makes the same tests as Wirth's, but each takes time in step with the row.

use super::prelude::*;
use super::shared::first_attacker;

pub(super) static DEFINITION: Definition = Definition {
    summary: "Recursion over an array of positions; a test scans the earlier queens",
    pseudocode: &[
        "solve(row):",
        "  if row is past the last: report a solution, and return",
        "  for each column:",
        "    if no earlier queen shares its column or a diagonal:",
        "      position[row] = column",
        "      solve(row + 1)",
        "      clear position[row]",
    ],
    ..Definition::complete("recursive", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    solve(problem, &mut Vec::new(), observer)
}

fn solve(problem: &Problem<'_>, positions: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    if positions.len() == problem.queens_to_place {
        return observer.solution(2, problem.solution(positions.iter().copied()));
    }
    let row = problem.unfilled_row(positions.len());
    for square in (0..problem.size).map(|column| Cell::at(row, column)) {
        if observer.test(4, square, first_attacker(square, positions).is_none() && problem.is_open(square))? {
            positions.push(square);
            observer.place(5, square)?;
            solve(problem, positions, observer)?;
            positions.pop();
            observer.remove(7, square)?;
        }
    }
    Continue(())
}
