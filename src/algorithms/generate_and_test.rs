//! Generate and test, the plainest logic program: give every queen a square, then see if it worked.
//!
//! A clash between the first two queens is found only after all the others have squares, and is
//! found again for every way to arrange those.

use super::prelude::*;
use super::shared::{all_safe, report_once};

pseudocode! {
    "queens(Qs) :-",
    GENERATE: "  each Q in Qs takes each square in turn," => "it is the next square for this queen, and nothing is tested yet",
    TEST: "  each Q is tested against the queens after it,",
    REPORT: "  report Qs.",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Gives every queen a square, and only then tests the pairs",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    bytes: |problem| problem.bytes_per_square(32.0),
    panels: &[Panel::Choices, Panel::Tree],
    ..Definition::complete("generate-and-test", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    generate(problem, &problem.open_squares(), &mut Vec::new(), observer)
}

fn generate(problem: &Problem<'_>, squares: &[Cell], queens: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    for &square in squares {
        queens.push(square);
        observer.place(GENERATE, square)?;
        if queens.len() < problem.queens_to_place {
            generate(problem, squares, queens, observer)?;
        } else if all_safe(queens, TEST, observer)? {
            report_once(problem, queens, REPORT, observer)?;
        }
        queens.pop();
        observer.remove(GENERATE, square)?;
    }
    Continue(())
}
