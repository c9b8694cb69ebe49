//! A logic program that recurses to the end of the list first.
//!
//! The last queen gets its square first. On the way back, each queen is tested at once against all
//! that have squares, so no clash is ever built on. It differs from `head-first` only in the order
//! of its goals.

use super::prelude::*;
use super::shared::{first_attacker, report_once};

pseudocode! {
    ENTER: "queens([Q | Later]) :-",
    RECURSE: "  queens(Later),",
    TEST: "  Q takes each square in turn, and is tested against Later;",
    PLACE: "  if it is safe, it stays while the caller goes on.",
    REPORT: "When the whole list has squares, report it.",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Solves the rest of the list first, then tests each queen at once against it",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    bytes: |problem| problem.bytes_per_square(32.0),
    ..Definition::complete("tail-first", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let whole = problem.queens_to_place;
    for length in (1..=whole).rev() {
        observer.call(call_site(length, whole), || Call::OnList("queens", length))?;
    }
    way_back(problem, &problem.open_squares(), &mut Vec::new(), observer)?;
    (1..=whole).try_for_each(|length| observer.returned(call_site(length, whole).because("it fails")))
}

fn call_site(length: usize, whole: usize) -> CodeLine {
    if length == whole { ENTER } else { RECURSE }
}

/// The descent to the end of the list chooses nothing, so the search begins with the way back.
/// `later` holds the queens after this one in the list, the last first.
fn way_back(problem: &Problem<'_>, squares: &[Cell], later: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    if later.len() == problem.queens_to_place {
        return report_once(problem, later, REPORT, observer);
    }
    for &square in squares {
        if observer.test(TEST, square, first_attacker(square, later).is_none())? {
            later.push(square);
            observer.place(PLACE, square)?;
            // As in Prolog, a goal that has succeeded is entered again when another answer is wanted.
            let (length, site) = (later.len(), call_site(later.len(), problem.queens_to_place));
            observer.returned(site.because("it succeeds"))?;
            way_back(problem, squares, later, observer)?;
            observer.call(site.because("another answer is wanted of it"), || Call::OnList("queens", length))?;
            later.pop();
            observer.remove(TEST, square)?;
        }
    }
    Continue(())
}
