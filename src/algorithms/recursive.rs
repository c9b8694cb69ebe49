//! The recursion that most people write first.
//!
//! Its only state is the array of positions, so a square is tested by looking at every earlier
//! queen. It makes the same tests as Wirth's, but each takes time in step with the row.

use super::prelude::*;
use super::shared::first_attacker;

pseudocode! {
    ENTER: "solve(row):",
    REPORT: "  if row is past the last: report a solution, and return",
    "  for each column:",
    TEST: "    if no earlier queen shares its column or a diagonal:",
    PLACE: "      position[row] = column",
    RECURSE: "      solve(row + 1)",
    REMOVE: "      clear position[row]",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Backtracks by recursion, and tests a square against each earlier queen",
    pseudocode: PSEUDOCODE,
    ..Definition::complete("recursive", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    observer.call(ENTER, || Call::OnRow("solve", problem.unfilled_row_from(0)))?;
    solve(problem, &mut Vec::new(), observer)?;
    observer.returned(ENTER)
}

fn solve(problem: &Problem<'_>, positions: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    if positions.len() == problem.queens_to_place {
        return observer.solution(REPORT, problem.solution(positions.iter().copied()));
    }
    let row = problem.unfilled_row(positions.len());
    for square in (0..problem.size).map(|column| Cell::at(row, column)) {
        if observer.test(TEST, square, first_attacker(square, positions).is_none() && problem.is_open(square))? {
            positions.push(square);
            observer.place(PLACE, square)?;
            observer.call(RECURSE, || Call::OnRow("solve", problem.unfilled_row_from(row + 1)))?;
            solve(problem, positions, observer)?;
            observer.returned(RECURSE)?;
            positions.pop();
            observer.remove(REMOVE, square)?;
        }
    }
    Continue(())
}
