//! Sosič and Gu's search over permutations, in its linear-time form.
//!
//! With the columns a permutation, only diagonals can clash. Nearly every queen finds a safe column
//! in about three random tries. Each of the last few then swaps columns with a random earlier queen,
//! when that leaves both safe. No step looks along a line, so the time grows in step with n.

use super::prelude::*;
use super::shared::{AS_GIVEN, numbers_below, with_restarts};
use crate::board::Solution;

/// The tries allowed for each queen in the first phase, which is enough to place nearly all of them.
const TRIES_PER_QUEEN: f64 = 3.08;

/// The swaps tried for one queen before a restart, on a large board.
const MAX_SWAPS: usize = 7000;

pseudocode! {
    "for each row, while tries last: pick an unused column at random",
    TEST: "  if both diagonals are free: place a queen; else try again",
    PLACE: "for each other row: place a queen in an unused column, or as given" => "the tries are used up, so any unused column will do",
    "  while it is attacked: pick a settled queen at random",
    SWAP: "    if swapping their columns leaves both safe: swap them" => "this swap leaves both safe from the settled queens",
    RESTART: "    after too many picks: restart" => "a fresh start may do better",
    REPORT: "report the solution",
}

pub(crate) static DEFINITION: Definition = Definition {
    summary: "Keeps a queen in each row and column, and swaps columns to clear the diagonals",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Placements, Counter::Attempts, Counter::LocalOptima, Counter::Steps],
    options: &[RESTARTS],
    bytes: |problem| if problem.start.is_some() { 13.0 } else { 4.5 } * problem.size as f64,
    panels: &[Panel::Attempts],
    start: Start::Permutation,
    ..Definition::incomplete("swap", for_both_observers!(search))
};

/// A bit for each diagonal that has a safe queen, so that more of them stay in the cache.
struct Diagonals {
    size: usize,
    bits: Vec<u64>,
}

impl Diagonals {
    fn new(size: usize) -> Self {
        Self { size, bits: vec![0; size.div_ceil(16)] }
    }

    fn indices(&self, square: Cell) -> [u64; 2] {
        [square.rising() as u64, 2 * self.size as u64 + square.falling(self.size) as u64]
    }

    #[inline]
    fn are_free(&self, square: Cell) -> bool {
        let [rising, falling] = self.indices(square).map(|index| self.bits[(index / 64) as usize] >> (index % 64));
        (rising | falling) & 1 == 0
    }

    /// Takes the diagonals of a square where both are free, and frees them where both are taken.
    #[inline]
    fn flip(&mut self, square: Cell) {
        self.indices(square).into_iter().for_each(|index| self.bits[(index / 64) as usize] ^= 1 << (index % 64));
    }
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, mut random, mut given) = (problem.size, problem.random(), problem.start);
    with_restarts(problem, RESTART, observer, |observer| {
        let mut queens = Queens { columns: numbers_below(size, observer)?, diagonals: Diagonals::new(size) };
        let placed = match given.take() {
            Some(rows) => queens.settle_as_given(rows, &mut random, observer)?,
            None => queens.settle_row_by_row(&mut random, observer)?,
        };
        observer.attempt(if placed == size { REPORT } else { RESTART }, || Verdict::Placed { placed })?;
        if placed == size {
            observer.only_solution(REPORT, Solution::from_columns(queens.columns))?;
        }
        Continue(Stuck::OutOfTries)
    })
}

/// A queen is settled once it has its diagonals to itself.
struct Queens {
    /// Of the rows placed so far, and after them the unused ones.
    columns: Vec<u32>,
    diagonals: Diagonals,
}

impl Queens {
    fn in_row(&self, row: usize) -> Cell {
        Cell::at(row, self.columns[row] as usize)
    }

    /// Gives the number that it could settle.
    fn settle_row_by_row(&mut self, random: &mut Random, observer: &mut impl Observer) -> Flow<usize> {
        let (size, mut row) = (self.columns.len(), 0);
        for _ in 0..(TRIES_PER_QUEEN * size as f64) as u64 {
            let pick = random.random_range(row..size);
            let square = Cell::at(row, self.columns[pick] as usize);
            if observer.test(TEST, square, self.diagonals.are_free(square))? {
                self.columns.swap(row, pick);
                self.diagonals.flip(square);
                observer.place(TEST, square)?;
                row += 1;
                if row == size {
                    break;
                }
            }
        }
        while row < size {
            self.columns.swap(row, random.random_range(row..size));
            observer.place(PLACE, self.in_row(row))?;
            if !self.settle(row, row, || random.random_range(0..row), observer)? {
                break;
            }
            row += 1;
        }
        Continue(row)
    }

    /// The same, from the row of each column's queen. Those that are safe as they stand are settled first.
    fn settle_as_given(&mut self, rows: &[u32], random: &mut Random, observer: &mut impl Observer) -> Flow<usize> {
        (0..).zip(rows).for_each(|(column, &row)| self.columns[row as usize] = column);
        let (mut settled, mut attacked) = (Vec::new(), Vec::new());
        for row in 0..rows.len() {
            observer.place(PLACE.because(AS_GIVEN), self.in_row(row))?;
            if self.settle(row, 0, || row, observer)? { &mut settled } else { &mut attacked }.push(row);
        }
        for row in attacked {
            if !self.settle(row, settled.len(), || settled[random.random_range(0..settled.len())], observer)? {
                break;
            }
            settled.push(row);
        }
        Continue(settled.len())
    }

    /// Settles this row's queen, by a swap with one of the `settled` if need be, and says whether it could.
    fn settle(
        &mut self,
        row: usize,
        settled: usize,
        mut pick_settled_row: impl FnMut() -> usize,
        observer: &mut impl Observer,
    ) -> Flow<bool> {
        let queen = self.in_row(row);
        if self.diagonals.are_free(queen) {
            self.diagonals.flip(queen);
            return Continue(true);
        }
        for _ in 0..MAX_SWAPS.min(2 * settled) {
            observer.worked(8)?;
            let (other, diagonals) = (self.in_row(pick_settled_row()), &mut self.diagonals);
            let (queen_to, other_to) = (Cell::at(row, other.column), Cell::at(other.row, queen.column));
            diagonals.flip(other);
            if diagonals.are_free(queen_to) && diagonals.are_free(other_to) && !queen_to.clashes(other_to) {
                diagonals.flip(queen_to);
                diagonals.flip(other_to);
                self.columns.swap(row, other.row);
                observer.moved(SWAP, queen, queen_to)?;
                observer.moved(SWAP.because("that is the other half of the swap"), other, other_to)?;
                return Continue(true);
            }
            diagonals.flip(other);
            observer.note(SWAP, || Event::NoSwap { square: queen, with: other })?;
        }
        Continue(false)
    }
}
