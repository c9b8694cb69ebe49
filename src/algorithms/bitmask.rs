//! Backtracking with three bit masks.
//!
//! Bit c of a mask says that column c of the row in hand is attacked. Going down a row moves the
//! diagonal attacks one column sideways, which is a shift. The free squares of a row are then found
//! all at once, so an attacked square is never tested, and there is nothing to undo.

use super::event::{Along, Index};
use super::prelude::*;
use crate::bits;

/// A row must fit in a word.
const MAX_SIZE: usize = 64;

pseudocode! {
    ENTER: "fill(row, columns, rising, falling):",
    REPORT: "  if row is past the last: report a solution, and return",
    FREE: "  free = not (columns or rising or falling)" => "no mask has their bits",
    PLACE: "  for each bit of free, lowest first: place a queen" => "it is the lowest bit left in free",
    RECURSE: "    fill(row + 1, columns or bit, (rising or bit) >> 1, (falling or bit) << 1)",
    REMOVE: "    remove the queen",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Backtracks with three bit masks, which give a row's free squares at once",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Placements, Counter::Backtracks],
    limit: Limit::Size(MAX_SIZE as u64),
    panels: &[Panel::CallStack, Panel::Masks, Panel::Tree],
    ..Definition::complete("bitmask", for_both_observers!(search))
};

/// A row of the board, or the one past the last.
#[derive(Clone, Copy)]
struct Row {
    needs_queen: bool,
    open: u64,
    queen: usize,
}

struct Search<'a, O> {
    problem: &'a Problem<'a>,
    rows: [Row; MAX_SIZE + 1],
    observer: &'a mut O,
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let mut rows = [Row { needs_queen: false, open: 0, queen: 0 }; MAX_SIZE + 1];
    for row in problem.unfilled_rows() {
        let open = bits::set_of((0..problem.size).map(|column| problem.is_open(Cell::at(row, column))));
        rows[row] = Row { needs_queen: true, open, queen: 0 };
    }
    observer.call(ENTER, || Call::OnRow("fill", problem.unfilled_row_from(0)))?;
    Search { problem, rows, observer }.enter(0, 0, 0, 0)?;
    observer.returned(ENTER)
}

impl<O: Observer> Search<'_, O> {
    /// Inlined, so that a row with no free square, which is the commonest kind, costs no call.
    #[inline(always)]
    fn enter(&mut self, row: usize, columns: u64, rising: u64, falling: u64) -> Flow {
        if !self.rows[row].needs_queen {
            return self.pass_over(row, columns, rising, falling);
        }
        let free = self.rows[row].open & !(columns | rising | falling);
        self.observer.note(FREE, || Event::Choose {
            along: Along::Row(Index(row)),
            squares: bits::ones(free).map(|column| Cell::at(row, column)).collect(),
        })?;
        if free == 0 { Continue(()) } else { self.fill(row, free, columns, rising, falling) }
    }

    fn fill(&mut self, row: usize, mut free: u64, columns: u64, rising: u64, falling: u64) -> Flow {
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            let square = Cell::at(row, bit.trailing_zeros() as usize);
            self.rows[row].queen = square.column;
            self.observer.place(PLACE, square)?;
            self.observer.call(RECURSE, || Call::OnRow("fill", self.problem.unfilled_row_from(row + 1)))?;
            self.enter(row + 1, columns | bit, (rising | bit) >> 1, (falling | bit) << 1)?;
            self.observer.returned(RECURSE)?;
            self.observer.remove(REMOVE, square)?;
        }
        Continue(())
    }

    /// For a row that a fixed queen fills, or the one past the last.
    #[cold]
    #[inline(never)]
    fn pass_over(&mut self, row: usize, columns: u64, rising: u64, falling: u64) -> Flow {
        if row < self.problem.size {
            return self.enter(row + 1, columns, rising >> 1, falling << 1);
        }
        let queens = self.problem.unfilled_rows().map(|row| Cell::at(row, self.rows[row].queen));
        self.observer.solution(REPORT, self.problem.solution(queens))
    }
}
