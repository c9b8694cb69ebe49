//! Blind search over every set of n distinct squares: 4.4 billion sets at n = 8.

use super::prelude::*;
use super::shared::judge;

pub(super) static DEFINITION: Definition = Definition {
    number: Some(2),
    summary: "Tries every set of n distinct squares",
    pseudocode: &[
        "for each set of n squares, in reading order:",
        "  put the queens on them",
        "  if no two attack each other: report a solution",
    ],
    takes_fewer_queens: true,
    counters: &[Counter::Attempts],
    bytes: |problem| problem.bytes_per_square(32.0),
    ..Definition::complete("naive-blind", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    choose(problem, &problem.open_squares(), &mut Vec::new(), observer)
}

/// Takes the next queen's square from `squares`, leaving enough after it for the other queens.
fn choose(problem: &Problem<'_>, squares: &[Cell], queens: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    let others = problem.queens_to_place - queens.len() - 1;
    for (index, &square) in squares[..squares.len().saturating_sub(others)].iter().enumerate() {
        queens.push(square);
        observer.place(2, square)?;
        if others > 0 {
            choose(problem, &squares[index + 1..], queens, observer)?;
        } else {
            judge(problem, queens, 3, observer)?;
        }
        queens.pop();
        observer.remove(1, square)?;
    }
    Continue(())
}
