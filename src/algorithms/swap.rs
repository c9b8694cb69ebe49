//! Sosič and Gu's search over permutations, in its linear-time form.
//!
//! With the columns a permutation, only diagonals can clash. Nearly every queen finds a safe column
//! in about three random tries. Each of the last few then swaps columns with a random earlier queen,
//! when that leaves both safe. No step looks along a line, so the time grows in step with n.

use super::prelude::*;
use super::shared::{numbers_below, with_restarts};
use crate::board::Solution;

/// The tries allowed for each queen in the first phase, which is enough to place nearly all of them.
const TRIES_PER_QUEEN: f64 = 3.08;

/// The swaps tried for one queen before a restart, on a large board.
const MAX_SWAPS: usize = 7000;

pub(crate) static DEFINITION: Definition = Definition {
    summary: "Swaps columns in a permutation; the method for huge boards",
    pseudocode: &[
        "for each row, while tries last: pick an unused column at random",
        "  if both diagonals are free: place a queen; else try again",
        "for each other row: place a queen in an unused column",
        "  while it is attacked: pick an earlier queen at random",
        "    if swapping their columns leaves both safe: swap them",
        "    after too many picks: restart",
        "report the solution",
    ],
    counters: &[Counter::Placements, Counter::Attempts, Counter::LocalOptima, Counter::Steps],
    options: &[RESTARTS],
    bytes: |problem| 4.5 * problem.size as f64,
    panels: &[Panel::Attempts],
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
    let (size, mut random) = (problem.size, problem.random());
    with_restarts(problem, 6, observer, |observer| {
        // The columns of the rows placed so far, and after them the unused ones.
        let mut columns = numbers_below(size, observer)?;
        let mut diagonals = Diagonals::new(size);
        let mut row = 0;
        for _ in 0..(TRIES_PER_QUEEN * size as f64) as u64 {
            let pick = random.random_range(row..size);
            let square = Cell::at(row, columns[pick] as usize);
            if observer.test(2, square, diagonals.are_free(square))? {
                columns.swap(row, pick);
                diagonals.flip(square);
                observer.place(2, square)?;
                row += 1;
                if row == size {
                    break;
                }
            }
        }

        while row < size && settle(row, &mut columns, &mut diagonals, &mut random, observer)? {
            row += 1;
        }
        observer.attempt(if row == size { 7 } else { 6 }, || Verdict::Placed { placed: row })?;
        if row == size {
            observer.only_solution(7, Solution::from_columns(columns))?;
        }
        Continue(Stuck::OutOfTries)
    })
}

/// Gives one of the last rows a safe queen, and says whether it could.
fn settle(
    row: usize,
    columns: &mut [u32],
    diagonals: &mut Diagonals,
    random: &mut Random,
    observer: &mut impl Observer,
) -> Flow<bool> {
    columns.swap(row, random.random_range(row..columns.len()));
    let queen = Cell::at(row, columns[row] as usize);
    observer.place(3, queen)?;
    if diagonals.are_free(queen) {
        diagonals.flip(queen);
        return Continue(true);
    }
    for _ in 0..MAX_SWAPS.min(2 * row) {
        observer.worked(8)?;
        let other_row = random.random_range(0..row);
        let other = Cell::at(other_row, columns[other_row] as usize);
        let (queen_to, other_to) = (Cell::at(row, other.column), Cell::at(other_row, queen.column));
        diagonals.flip(other);
        if diagonals.are_free(queen_to) && diagonals.are_free(other_to) && !queen_to.clashes(other_to) {
            diagonals.flip(queen_to);
            diagonals.flip(other_to);
            columns.swap(row, other_row);
            observer.moved(5, queen, queen_to)?;
            observer.moved(5, other, other_to)?;
            return Continue(true);
        }
        diagonals.flip(other);
        observer.note(5, || Event::NoSwap { square: queen, with: other })?;
    }
    Continue(false)
}
