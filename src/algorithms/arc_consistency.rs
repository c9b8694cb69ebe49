//! Backtracking that maintains arc consistency, by Mackworth's AC-3.
//!
//! An arc from one row to another is consistent if each square of the first leaves the second some square.
//! Forward checking revises only the arcs into the row just filled. Here each row that loses a square has
//! its arcs revised in turn, so a dead end shows some queens sooner.

use std::collections::VecDeque;

use super::event::{Index, Revision};
use super::prelude::*;
use super::shared::Domains;

/// A queen attacks no more squares of another row, so every arc into a larger domain is consistent.
const MOST_ATTACKED: usize = 3;

pseudocode! {
    BEGIN: "if propagate(every arc): search()",
    "search():",
    REPORT: "  if every queen is placed: report a solution, and return",
    CHOOSE: "  row = the unfilled row with the smallest domain" => "no row has fewer",
    PLACE: "  for each square in its domain: place a queen" => "it is the next square in the row's domain",
    RECURSE: "    if propagate(the arcs into row): search()",
    UNDO: "    bring the struck squares back, and remove the queen",
    "propagate(queue): for each arc from row a to row b in the queue:",
    REVISE: "  strike each square of a that attacks all that b has left",
    FAIL: "  if a is now empty: fail; else if it shrank: queue the arcs into a",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "After each queen, AC-3 strikes out every square that would leave another row none",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Placements, Counter::Backtracks],
    bytes: |problem| Domains::bytes(problem) + problem.bytes_per_square(16.0),
    panels: &[Panel::CallStack, Panel::Domains, Panel::Tree],
    ..Definition::complete("arc-consistency", for_both_observers!(begin))
};

struct Search<'a, O> {
    problem: &'a Problem<'a>,
    domains: Domains,
    queens: Vec<Cell>,
    observer: &'a mut O,
}

fn begin(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let mut search = Search { problem, domains: Domains::of(problem), queens: Vec::new(), observer };
    if search.propagate(search.domains.slots().collect())? {
        search.call(BEGIN)?;
    }
    if search.domains.mark() > 0 {
        search.domains.restore(0, BEGIN.because("the search is finished with them"), search.observer)?;
    }
    Continue(())
}

impl<O: Observer> Search<'_, O> {
    fn call(&mut self, line: CodeLine) -> Flow {
        self.observer.call(line, || Call::Plain("search"))?;
        self.search()?;
        self.observer.returned(line)
    }

    fn search(&mut self) -> Flow {
        if self.queens.len() == self.problem.queens_to_place {
            return self.observer.solution(REPORT, self.problem.solution(self.queens.iter().copied()));
        }
        let row = self.domains.take_smallest(CHOOSE, self.observer)?;
        for queen in self.domains.squares(row) {
            self.queens.push(queen);
            self.observer.place(PLACE, queen)?;
            let (mark, mut queue) = (self.domains.mark(), VecDeque::new());
            if self.revise_arcs_into(row, &[queen], &mut queue)? && self.propagate(queue)? {
                self.call(RECURSE)?;
            }
            self.domains.restore(mark, UNDO, self.observer)?;
            self.queens.pop();
            self.observer.remove(UNDO, queen)?;
        }
        self.domains.put_back(row);
        Continue(())
    }

    /// A row in the queue stands for all the arcs into it. Says whether every row still has a square.
    fn propagate(&mut self, mut queue: VecDeque<usize>) -> Flow<bool> {
        while let Some(row) = queue.pop_front() {
            let is_alive = match self.domains.len(row) {
                0 => self.fail(row)?,
                1..=MOST_ATTACKED => self.revise_arcs_into(row, &self.domains.squares(row), &mut queue)?,
                _ => true,
            };
            if !is_alive {
                return Continue(false);
            }
        }
        Continue(true)
    }

    /// `left` is what row `b` has left, which is not nothing.
    fn revise_arcs_into(&mut self, b: usize, left: &[Cell], queue: &mut VecDeque<usize>) -> Flow<bool> {
        self.observer.worked(8 * self.domains.slots().len())?;
        for a in self.domains.slots().filter(|&a| a != b) {
            if self.domains.is_taken(a) || !self.revise(a, left)? {
                continue;
            }
            match self.domains.len(a) {
                0 => return self.fail(a),
                1..=MOST_ATTACKED if !queue.contains(&a) => queue.push_back(a),
                _ => {}
            }
        }
        Continue(true)
    }

    /// Says whether the domain shrank.
    fn revise(&mut self, a: usize, left: &[Cell]) -> Flow<bool> {
        let (row, mark) = (self.domains.row(a), self.domains.mark());
        for column in left[0].attacked_in(row) {
            if left.iter().all(|square| square.attacked_in(row).contains(&column)) {
                self.domains.strike(a, column);
            }
        }
        let (has_shrunk, arc) = (self.domains.mark() > mark, Revision { row: Index(row), against: Index(left[0].row) });
        if has_shrunk {
            self.observer.note(REVISE, || Event::Prune { squares: self.domains.struck_since(mark), arc: Some(arc) })?;
        }
        Continue(has_shrunk)
    }

    fn fail(&mut self, empty: usize) -> Flow<bool> {
        self.observer.note(FAIL, || Event::WipeOut { row: Index(self.domains.row(empty)) }).map_continue(|()| false)
    }
}
