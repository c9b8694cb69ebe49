//! Forward checking, with the most constrained row first.
//!
//! Each unfilled row has a domain: the squares on which a queen could still stand. A new queen
//! strikes what it attacks from them all. The row with the smallest domain is filled next, so a row
//! that has been wiped out is met at once, and a forced move costs no branching.

use super::event::Index;
use super::prelude::*;
use super::shared::Domains;

pseudocode! {
    ENTER: "search():",
    REPORT: "  if every queen is placed: report a solution, and return",
    CHOOSE: "  row = the unfilled row with the smallest domain" => "no row has fewer",
    PLACE: "  for each square in its domain: place a queen" => "it is the next square in the row's domain",
    STRIKE: "    strike the squares that it attacks from the other domains" => "the new queen attacks each",
    RECURSE: "    search()",
    UNDO: "    bring those squares back, and remove the queen",
    SKIP: "  if rows outnumber the queens left: leave it empty," => "its squares have all been tried",
    SKIP_ON: "    and search()",
}

pub(crate) static DEFINITION: Definition = Definition {
    summary: "Keeps the squares that each row has left, its domain, and fills the row with the fewest first",
    pseudocode: PSEUDOCODE,
    takes_fewer_queens: true,
    counters: &[Counter::Placements, Counter::Backtracks],
    bytes: Domains::bytes,
    panels: &[Panel::CallStack, Panel::Domains, Panel::Tree],
    ..Definition::complete("forward-checking", for_both_observers!(search))
};

struct Search<'a, O> {
    problem: &'a Problem<'a>,
    domains: Domains,
    queens: Vec<Cell>,
    observer: &'a mut O,
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let spare_rows = problem.unfilled() - problem.queens_to_place;
    Search { problem, domains: Domains::of(problem), queens: Vec::new(), observer }.call(ENTER, spare_rows)
}

impl<O: Observer> Search<'_, O> {
    #[inline(always)]
    fn call(&mut self, line: CodeLine, spare_rows: usize) -> Flow {
        self.observer.call(line, || Call::Plain("search"))?;
        self.search(spare_rows)?;
        self.observer.returned(line)
    }

    fn search(&mut self, spare_rows: usize) -> Flow {
        if self.queens.len() == self.problem.queens_to_place {
            return self.observer.solution(REPORT, self.problem.solution(self.queens.iter().copied()));
        }
        let chosen = self.domains.take_smallest(CHOOSE, self.observer)?;
        for slot in self.domains.slots() {
            if let Some(square) = self.domains.square(chosen, slot) {
                self.try_square(square, spare_rows)?;
            }
        }
        if spare_rows > 0 {
            self.observer.note(SKIP, || Event::Skip { row: Index(self.domains.row(chosen)) })?;
            self.call(SKIP_ON, spare_rows - 1)?;
        }
        self.domains.put_back(chosen);
        Continue(())
    }

    fn try_square(&mut self, queen: Cell, spare_rows: usize) -> Flow {
        self.queens.push(queen);
        self.observer.place(PLACE, queen)?;
        let mark = self.domains.mark();
        self.domains.strike_attacked(queen, STRIKE, self.observer)?;

        self.call(RECURSE, spare_rows)?;

        self.domains.restore(mark, UNDO, self.observer)?;
        self.queens.pop();
        self.observer.remove(UNDO, queen)
    }
}
