//! Forward checking, with the most constrained row first.
//!
//! Each unfilled row has a domain: the squares on which a queen could still stand. A new queen
//! strikes what it attacks from them all. The row with the smallest domain is filled next, so a row
//! that has been wiped out is met at once, and a forced move costs no branching.

use super::event::{Along, Index};
use super::prelude::*;

pub(crate) static DEFINITION: Definition = Definition {
    summary: "Keeps each row's domain, and fills the row with the fewest squares first",
    pseudocode: &[
        "search():",
        "  if every queen is placed: report a solution, and return",
        "  row = the unfilled row with the smallest domain",
        "  for each square in its domain: place a queen",
        "    strike the squares that it attacks from the other domains",
        "    search()",
        "    bring those squares back, and remove the queen",
        "  if there are more rows than queens left: leave the row empty, and search()",
    ],
    takes_fewer_queens: true,
    counters: &[Counter::Placements, Counter::Backtracks],
    bytes: |problem| problem.bytes_per_square(33.0) + 16.0 * problem.size as f64,
    panels: &[Panel::CallStack, Panel::Domains, Panel::Tree],
    ..Definition::complete("forward-checking", for_both_observers!(search))
};

struct Domain {
    row: usize,
    /// For each unfilled column.
    has: Vec<bool>,
    len: usize,
    /// The row has a queen, or has been left empty.
    is_settled: bool,
}

struct Search<'a, O> {
    problem: &'a Problem<'a>,
    domains: Vec<Domain>,
    /// The unfilled columns, and for every column its place among them.
    columns: Vec<usize>,
    slot_of: Vec<Option<u32>>,
    /// What was struck out, in order, so that it can be brought back: (domain, column's slot).
    trail: Vec<(usize, usize)>,
    queens: Vec<Cell>,
    observer: &'a mut O,
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let columns: Vec<usize> = problem.unfilled_columns().collect();
    let mut slot_of = vec![None; problem.size];
    (0..).zip(&columns).for_each(|(slot, &column)| slot_of[column] = Some(slot));
    let domains = problem.unfilled_rows().map(|row| {
        let has: Vec<bool> = columns.iter().map(|&column| problem.is_open(Cell::at(row, column))).collect();
        Domain { row, len: has.iter().filter(|&&has| has).count(), has, is_settled: false }
    });
    let (domains, spare_rows) = (domains.collect(), problem.unfilled() - problem.queens_to_place);
    Search { problem, domains, columns, slot_of, trail: Vec::new(), queens: Vec::new(), observer }.search(spare_rows)
}

impl<O: Observer> Search<'_, O> {
    fn search(&mut self, spare_rows: usize) -> Flow {
        if self.queens.len() == self.problem.queens_to_place {
            return self.observer.solution(2, self.problem.solution(self.queens.iter().copied()));
        }
        self.observer.worked(4 * self.domains.len())?;
        let unsettled = self.domains.iter().enumerate().filter(|(_, domain)| !domain.is_settled);
        let (chosen, &Domain { row, .. }) =
            unsettled.min_by_key(|(_, domain)| domain.len).expect("a row is left for each queen");
        let squares = self
            .columns
            .iter()
            .zip(&self.domains[chosen].has)
            .filter(|&(_, &has)| has)
            .map(|(&column, _)| Cell::at(row, column));
        self.observer.note(3, || Event::Choose { along: Along::Row(Index(row)), squares: squares.collect() })?;

        self.domains[chosen].is_settled = true;
        for slot in 0..self.columns.len() {
            if self.domains[chosen].has[slot] {
                self.try_square(Cell::at(row, self.columns[slot]), spare_rows)?;
            }
        }
        if spare_rows > 0 {
            self.observer.note(8, || Event::Skip { row: Index(row) })?;
            self.search(spare_rows - 1)?;
        }
        self.domains[chosen].is_settled = false;
        Continue(())
    }

    fn try_square(&mut self, queen: Cell, spare_rows: usize) -> Flow {
        self.queens.push(queen);
        self.observer.place(4, queen)?;
        let mark = self.trail.len();
        self.strike(queen);
        let struck = if O::IS_TRACED { self.struck_since(mark) } else { Vec::new() };
        self.observer.note(5, || Event::Prune { squares: struck.clone() })?;

        self.search(spare_rows)?;

        for (domain, slot) in self.trail.drain(mark..) {
            self.domains[domain].has[slot] = true;
            self.domains[domain].len += 1;
        }
        self.observer.note(7, || Event::Restore { squares: struck })?;
        self.queens.pop();
        self.observer.remove(7, queen)
    }

    /// A queen attacks at most three squares of another row.
    fn strike(&mut self, queen: Cell) {
        for (index, domain) in self.domains.iter_mut().enumerate().filter(|(_, domain)| !domain.is_settled) {
            for column in queen.attacked_in(domain.row) {
                if let Some(&Some(slot)) = self.slot_of.get(column)
                    && std::mem::take(&mut domain.has[slot as usize])
                {
                    domain.len -= 1;
                    self.trail.push((index, slot as usize));
                }
            }
        }
    }

    fn struck_since(&self, mark: usize) -> Vec<Cell> {
        self.trail[mark..]
            .iter()
            .map(|&(domain, slot)| Cell::at(self.domains[domain].row, self.columns[slot]))
            .collect()
    }
}
