//! Blind search over every set of n distinct squares: 4.4 billion sets at n = 8.

use super::prelude::*;
use super::shared::judge;

pseudocode! {
    NEXT: "for each set of n squares, in reading order:",
    PLACE: "  put the queens on them" => "it is the next square in reading order",
    TEST: "  if no two attack each other: report a solution",
}

pub(super) static DEFINITION: Definition = Definition {
    number: Some(2),
    summary: "Tries every set of n distinct squares",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    counters: &[Counter::Attempts],
    bytes: |problem| problem.bytes_per_square(32.0),
    panels: &[Panel::Choices, Panel::Tree],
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
        observer.place(PLACE, square)?;
        if others > 0 {
            choose(problem, &squares[index + 1..], queens, observer)?;
        } else {
            judge(problem, queens, TEST, observer)?;
        }
        queens.pop();
        observer.remove(NEXT, square)?;
    }
    Continue(())
}
