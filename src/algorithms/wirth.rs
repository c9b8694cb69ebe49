//! Wirth's recursion of 1976.
//!
//! Each row gets one queen, so rows need no test. Three arrays say which columns and diagonals are
//! taken, which makes the safety test three look-ups, however many queens are on the board.

use super::prelude::*;

pseudocode! {
    ENTER: "try(row):",
    "  for each column:",
    TEST: "    if its column and both diagonals are free:",
    PLACE: "      place a queen, and mark all three as taken",
    REPORT: "      if this is the last row: report a solution",
    RECURSE: "      else: try(row + 1)",
    REMOVE: "      remove the queen, and mark all three as free",
}

pub(crate) static DEFINITION: Definition = Definition {
    summary: "Fills a row at a time, and takes a queen back at a dead end; three arrays say which lines are taken",
    pseudocode: PSEUDOCODE,
    panels: &[Panel::CallStack, Panel::Arrays, Panel::Tree],
    ..Definition::complete("wirth", for_both_observers!(search))
};

/// Wirth's three arrays.
pub(super) struct Arrays {
    columns: Vec<bool>,
    rising: Vec<bool>,
    falling: Vec<bool>,
}

impl Arrays {
    pub fn new(size: usize) -> Self {
        Self { columns: vec![false; size], rising: vec![false; 2 * size], falling: vec![false; 2 * size] }
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        !(self.columns[cell.column] | self.rising[cell.rising()] | self.falling[cell.falling(self.columns.len())])
    }

    #[inline]
    pub fn mark(&mut self, queen: Cell, is_taken: bool) {
        self.columns[queen.column] = is_taken;
        self.rising[queen.rising()] = is_taken;
        self.falling[queen.falling(self.columns.len())] = is_taken;
    }
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let rows: Vec<usize> = problem.unfilled_rows().collect();
    observer.call(ENTER, || Call::OnRow("try", rows[0]))?;
    try_row(problem, &rows, &mut Arrays::new(problem.size), &mut Vec::new(), observer)?;
    observer.returned(ENTER)
}

/// Fills the first of `rows`, and then the rest.
fn try_row(
    problem: &Problem<'_>,
    rows: &[usize],
    taken: &mut Arrays,
    queens: &mut Vec<Cell>,
    observer: &mut impl Observer,
) -> Flow {
    let (row, below) = (rows[0], &rows[1..]);
    for column in 0..problem.size {
        let square = Cell::at(row, column);
        if observer.test(TEST, square, taken.is_free(square) && problem.is_open(square))? {
            taken.mark(square, true);
            queens.push(square);
            observer.place(PLACE, square)?;

            if below.is_empty() {
                observer.solution(REPORT, problem.solution(queens.iter().copied()))?;
            } else {
                observer.call(RECURSE, || Call::OnRow("try", below[0]))?;
                try_row(problem, below, taken, queens, observer)?;
                observer.returned(RECURSE)?;
            }

            taken.mark(square, false);
            queens.pop();
            observer.remove(REMOVE, square)?;
        }
    }
    Continue(())
}
