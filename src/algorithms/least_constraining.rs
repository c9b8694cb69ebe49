//! Forward checking, with the least constraining value first.
//!
//! The row is chosen to fail early, since every row must be filled. Its square is chosen to fail late,
//! since one square that works is enough. That helps to find one solution, and saves nothing in finding all.

use super::prelude::*;
use super::shared::Domains;

pseudocode! {
    ENTER: "search():",
    REPORT: "  if every queen is placed: report a solution, and return",
    CHOOSE: "  row = the unfilled row with the smallest domain" => "no row has fewer",
    ORDER: "  order its squares by how many others they would strike out",
    PLACE: "  for each, fewest first: place a queen" => "no square still to be tried strikes out fewer",
    STRIKE: "    strike the squares that it attacks from the other domains" => "the new queen attacks each",
    RECURSE: "    search()",
    UNDO: "    bring those squares back, and remove the queen",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Forward checking that first tries the square that rules out the fewest others",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Placements, Counter::Backtracks],
    bytes: |problem| Domains::bytes(problem) + problem.bytes_per_square(24.0),
    panels: &[Panel::CallStack, Panel::Domains, Panel::Tree],
    ..Definition::complete("least-constraining", for_both_observers!(begin))
};

fn begin(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    observer.call(ENTER, || Call::Plain("search"))?;
    search(problem, &mut Domains::of(problem), &mut Vec::new(), observer)?;
    observer.returned(ENTER)
}

fn search(problem: &Problem<'_>, domains: &mut Domains, queens: &mut Vec<Cell>, observer: &mut impl Observer) -> Flow {
    if queens.len() == problem.queens_to_place {
        return observer.solution(REPORT, problem.solution(queens.iter().copied()));
    }
    let row = domains.take_smallest(CHOOSE, observer)?;
    for (_, queen) in least_constraining_first(domains, row, observer)? {
        queens.push(queen);
        observer.place(PLACE, queen)?;
        let mark = domains.mark();
        domains.strike_attacked(queen, STRIKE, observer)?;

        observer.call(RECURSE, || Call::Plain("search"))?;
        search(problem, domains, queens, observer)?;
        observer.returned(RECURSE)?;

        domains.restore(mark, UNDO, observer)?;
        queens.pop();
        observer.remove(UNDO, queen)?;
    }
    domains.put_back(row);
    Continue(())
}

/// Each square with the number that it would strike out. On a tie, the leftmost comes first.
fn least_constraining_first(domains: &Domains, row: usize, observer: &mut impl Observer) -> Flow<Vec<(usize, Cell)>> {
    observer.worked(4 * domains.len(row) * domains.slots().len())?;
    let mut order: Vec<_> = domains.squares(row).into_iter().map(|it| (domains.count_attacked(it), it)).collect();
    order.sort_unstable();
    if order.len() > 1 {
        observer.note(ORDER, || {
            let (strikes, squares) = order.iter().copied().unzip();
            Event::Order { squares, strikes }
        })?;
    }
    Continue(order)
}
