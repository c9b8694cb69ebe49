//! Backtracking as one loop.
//!
//! A pointer walks over the array of positions: forward when its row gets a queen, and back when
//! its row runs out of columns. The search is over when the pointer leaves the top of the board.

use super::prelude::*;
use super::shared::first_attacker;

pseudocode! {
    "row = the first; position[row] = the first column",
    "while row is on the board:",
    "  if position[row] is past the last column:",
    GO_BACK: "    row -= 1; lift that row's queen; position[row] += 1",
    TEST: "  else if an earlier queen attacks it: position[row] += 1",
    PLACE: "  else: leave a queen there; row += 1; position[row] = the first",
    REPORT: "    if row is past the last: report a solution,",
    GO_ON: "      then row -= 1; lift that row's queen; position[row] += 1",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Backtracks in one loop, with a row pointer that moves forward and back",
    pseudocode: PSEUDOCODE,
    limit: Limit::ANY_SEARCH,
    panels: &[Panel::Positions, Panel::Tree],
    ..Definition::complete("iterative", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    // The pointer is at the last entry: those before it are queens, and it is the square in hand.
    let mut positions = vec![Cell::at(problem.unfilled_row(0), 0)];
    while let Some((&square, earlier)) = positions.split_last() {
        let pointer = earlier.len();
        observer.worked(pointer)?;
        if square.column == problem.size {
            positions.pop();
            if let Some(queen) = positions.last_mut() {
                observer.remove(GO_BACK, *queen)?;
                queen.column += 1;
            }
        } else if !observer.test(TEST, square, first_attacker(square, earlier).is_none() && problem.is_open(square))? {
            positions[pointer].column += 1;
        } else {
            observer.place(PLACE, square)?;
            if pointer + 1 < problem.queens_to_place {
                positions.push(Cell::at(problem.unfilled_row(pointer + 1), 0));
            } else {
                observer.solution(REPORT, problem.solution(positions.iter().copied()))?;
                observer.remove(GO_ON, square)?;
                positions[pointer].column += 1;
            }
        }
    }
    Continue(())
}
