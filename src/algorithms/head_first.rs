//! A logic program that recurses from the front of the list.
//!
//! Testing the head against the later queens is what gives those queens their squares. So a clash
//! with the head is found at once, but any other only when every queen has a square.

use super::prelude::*;
use super::shared::{all_safe, first_attacker, report_once};

pseudocode! {
    "queens([Head | Later]) :-",
    HEAD: "  Head takes each square in turn," => "it is the next square for Head",
    LATER: "  each Q in Later takes each square in turn," => "it is the next square for this queen",
    TEST_HEAD: "    and is tested against Head,",
    TEST_LATER: "  the queens in Later are tested among themselves,",
    REPORT: "  report them all.",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Tests each queen against the first as it is placed, and the others only at the end",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    bytes: |problem| problem.bytes_per_square(32.0),
    panels: &[Panel::Choices, Panel::Tree],
    ..Definition::complete("head-first", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    give_square(problem, &problem.open_squares(), &mut Vec::new(), observer)
}

fn give_square(problem: &Problem<'_>, squares: &[Cell], queens: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    let is_head = queens.is_empty();
    let line = if is_head { HEAD } else { LATER };
    for &square in squares {
        queens.push(square);
        observer.place(line, square)?;
        if is_head || observer.test_queen(TEST_HEAD, square, first_attacker(square, &queens[..1]))? {
            if queens.len() < problem.queens_to_place {
                give_square(problem, squares, queens, observer)?;
            } else if all_safe(&queens[1..], TEST_LATER, observer)? {
                report_once(problem, queens, REPORT, observer)?;
            }
        }
        queens.pop();
        observer.remove(line, square)?;
    }
    Continue(())
}
