//! The squares on which each unfilled row's queen could still stand, and a trail that undoes their loss.

use std::ops::Range;

use crate::algorithms::event::{Along, Index};
use crate::algorithms::prelude::*;

/// A domain is named by its place among the unfilled rows, and a slot is a column's among the unfilled columns.
pub(crate) struct Domains {
    domains: Vec<Domain>,
    columns: Vec<usize>,
    slot_of: Vec<Option<u32>>,
    /// What was struck out, in order: (domain, slot).
    trail: Vec<(usize, usize)>,
}

struct Domain {
    row: usize,
    /// By slot.
    has: Vec<bool>,
    len: usize,
    /// The row has a queen, or has been left empty.
    is_taken: bool,
}

impl Domains {
    pub fn bytes(problem: &Problem<'_>) -> f64 {
        problem.bytes_per_square(33.0) + 16.0 * problem.size as f64
    }

    pub fn of(problem: &Problem<'_>) -> Self {
        let columns: Vec<usize> = problem.unfilled_columns().collect();
        let mut slot_of = vec![None; problem.size];
        (0..).zip(&columns).for_each(|(slot, &column)| slot_of[column] = Some(slot));
        let domains = problem.unfilled_rows().map(|row| {
            let has: Vec<bool> = columns.iter().map(|&column| problem.is_open(Cell::at(row, column))).collect();
            Domain { row, len: has.iter().filter(|&&has| has).count(), has, is_taken: false }
        });
        Self { domains: domains.collect(), columns, slot_of, trail: Vec::new() }
    }

    /// There are as many domains.
    pub fn slots(&self) -> Range<usize> {
        0..self.columns.len()
    }

    pub fn row(&self, domain: usize) -> usize {
        self.domains[domain].row
    }

    pub fn len(&self, domain: usize) -> usize {
        self.domains[domain].len
    }

    pub fn is_taken(&self, domain: usize) -> bool {
        self.domains[domain].is_taken
    }

    #[inline]
    pub fn square(&self, domain: usize, slot: usize) -> Option<Cell> {
        self.domains[domain].has[slot].then(|| Cell::at(self.row(domain), self.columns[slot]))
    }

    pub fn squares(&self, domain: usize) -> Vec<Cell> {
        self.slots().filter_map(|slot| self.square(domain, slot)).collect()
    }

    /// Chooses the row to fill next: the one with the fewest squares, and the top one on a tie.
    #[inline]
    pub fn take_smallest(&mut self, line: CodeLine, observer: &mut impl Observer) -> Flow<usize> {
        observer.worked(4 * self.domains.len())?;
        let left = self.domains.iter_mut().enumerate().filter(|(_, domain)| !domain.is_taken);
        let (chosen, domain) = left.min_by_key(|(_, domain)| domain.len).expect("a row is left for each queen");
        domain.is_taken = true;
        let along = Along::Row(Index(domain.row));
        observer.note(line, || Event::Choose { along, squares: self.squares(chosen) })?;
        Continue(chosen)
    }

    pub fn put_back(&mut self, domain: usize) {
        self.domains[domain].is_taken = false;
    }

    /// How many squares a queen would strike out.
    pub fn count_attacked(&self, queen: Cell) -> usize {
        let attacked_in = |domain: &Domain| {
            let slots = queen.attacked_in(domain.row).into_iter().filter_map(|column| *self.slot_of.get(column)?);
            slots.filter(|&slot| domain.has[slot as usize]).count()
        };
        self.domains.iter().filter(|domain| !domain.is_taken).map(attacked_in).sum()
    }

    /// Forward checking. A queen attacks at most three squares of another row.
    #[inline]
    pub fn strike_attacked(&mut self, queen: Cell, line: CodeLine, observer: &mut impl Observer) -> Flow {
        let mark = self.mark();
        for (index, domain) in self.domains.iter_mut().enumerate().filter(|(_, domain)| !domain.is_taken) {
            for column in queen.attacked_in(domain.row) {
                self.trail.extend(domain.strike(column, &self.slot_of).map(|slot| (index, slot)));
            }
        }
        observer.note(line, || Event::prune(self.struck_since(mark)))
    }

    /// Does nothing if the domain has no such square.
    pub fn strike(&mut self, domain: usize, column: usize) {
        self.trail.extend(self.domains[domain].strike(column, &self.slot_of).map(|slot| (domain, slot)));
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn struck_since(&self, mark: usize) -> Vec<Cell> {
        self.trail[mark..].iter().map(|&(domain, slot)| Cell::at(self.row(domain), self.columns[slot])).collect()
    }

    #[inline]
    pub fn restore(&mut self, mark: usize, line: CodeLine, observer: &mut impl Observer) -> Flow {
        observer.note(line, || Event::Restore { squares: self.struck_since(mark) })?;
        for (domain, slot) in self.trail.drain(mark..) {
            self.domains[domain].has[slot] = true;
            self.domains[domain].len += 1;
        }
        Continue(())
    }
}

impl Domain {
    /// Gives the square's slot, if it was there to strike.
    #[inline(always)]
    fn strike(&mut self, column: usize, slot_of: &[Option<u32>]) -> Option<usize> {
        let slot = (*slot_of.get(column)?)? as usize;
        std::mem::take(&mut self.has[slot]).then(|| {
            self.len -= 1;
            slot
        })
    }
}
