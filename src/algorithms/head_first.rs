//! A logic program that recurses from the front of the list.
//!
//! Testing the head against the later queens is what gives those queens their squares. So a clash
//! with the head is found at once, but any other only when every queen has a square.

use super::prelude::*;
use super::shared::{all_safe, first_attacker, report_once};

pub(super) static DEFINITION: Definition = Definition {
    summary: "Tests each queen against the first as it is placed, and the others only at the end",
    pseudocode: &[
        "queens([Head | Later]) :-",
        "  Head takes each square in turn,",
        "  each Q in Later takes each square in turn,",
        "    and is tested against Head,",
        "  the queens in Later are tested among themselves,",
        "  report them all.",
    ],
    takes_fewer_queens: true,
    bytes: |problem| problem.bytes_per_square(32.0),
    ..Definition::complete("head-first", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    give_square(problem, &problem.open_squares(), &mut Vec::new(), observer)
}

fn give_square(problem: &Problem<'_>, squares: &[Cell], queens: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    let is_head = queens.is_empty();
    let line = if is_head { 2 } else { 3 };
    for &square in squares {
        queens.push(square);
        observer.place(line, square)?;
        if is_head || observer.test_queen(4, square, first_attacker(square, &queens[..1]))? {
            if queens.len() < problem.queens_to_place {
                give_square(problem, squares, queens, observer)?;
            } else if all_safe(&queens[1..], 5, observer)? {
                report_once(problem, queens, 6, observer)?;
            }
        }
        queens.pop();
        observer.remove(line, square)?;
    }
    Continue(())
}
