//! A logic program that recurses to the end of the list first.
//!
//! The last queen gets its square first. On the way back, each queen is tested at once against all
//! that have squares, so no clash is ever built on. It differs from `head-first` only in the order
//! of its goals.

use super::prelude::*;
use super::shared::{first_attacker, report_once};

pub(super) static DEFINITION: Definition = Definition {
    summary: "Solves the rest of the list first, then tests each queen at once against it",
    pseudocode: &[
        "queens([Q | Later]) :-",
        "  queens(Later),",
        "  Q takes each square in turn, and is tested against Later;",
        "  if it is safe, it stays while the caller goes on.",
        "When the whole list has squares, report it.",
    ],
    takes_fewer_queens: true,
    bytes: |problem| problem.bytes_per_square(32.0),
    ..Definition::complete("tail-first", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    way_back(problem, &problem.open_squares(), &mut Vec::new(), observer)
}

/// The descent to the end of the list chooses nothing, so the search begins with the way back.
/// `later` holds the queens after this one in the list, the last first.
fn way_back(problem: &Problem<'_>, squares: &[Cell], later: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    if later.len() == problem.queens_to_place {
        return report_once(problem, later, 5, observer);
    }
    for &square in squares {
        if observer.test(3, square, first_attacker(square, later).is_none())? {
            later.push(square);
            observer.place(4, square)?;
            way_back(problem, squares, later, observer)?;
            later.pop();
            observer.remove(3, square)?;
        }
    }
    Continue(())
}
