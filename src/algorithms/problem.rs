//! The board and the request, as the algorithms see them.
//!
//! Fixed queens are already on the board: an algorithm fills the other rows, and to it the squares
//! that fixed queens attack are just closed, as blocked ones are.

use std::cell::OnceCell;

use rand::SeedableRng;

use super::cell::Cell;
use super::options::Settings;
use super::taken::Taken;
use crate::board::{Board, Solution, Square};

/// Its stream is the same on every machine.
pub(super) type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) struct Problem<'a> {
    pub board: &'a Board,
    pub size: usize,
    /// Not counting the fixed ones.
    pub queens_to_place: usize,
    pub settings: &'a Settings,
    pub seed: Option<u64>,
    /// Where a local search starts: the row of each column's queen.
    pub start: Option<&'a [u32]>,
    /// If just one solution is wanted, the threads that may look for it.
    pub threads_for_one: Option<usize>,
    is_plain: bool,
    /// These are made on first use, so that the memory can be checked before any is taken.
    by_fixed_queens: OnceCell<Taken>,
    unfilled_rows: OnceCell<Vec<usize>>,
}

impl<'a> Problem<'a> {
    pub fn new(
        board: &'a Board,
        queens_to_place: u64,
        settings: &'a Settings,
        seed: Option<u64>,
        start: Option<&'a [u32]>,
        threads_for_one: Option<usize>,
    ) -> Self {
        let (size, queens_to_place) = (board.size() as usize, queens_to_place as usize);
        Self {
            board,
            size,
            queens_to_place,
            settings,
            seed,
            start,
            threads_for_one,
            is_plain: board.is_empty(),
            by_fixed_queens: OnceCell::new(),
            unfilled_rows: OnceCell::new(),
        }
    }

    /// The memory that the problem itself will take.
    pub fn bytes(&self) -> f64 {
        if self.is_plain { 0.0 } else { (Taken::BYTES_PER_ROW + 16.0) * self.size as f64 }
    }

    pub(super) fn random(&self) -> Random {
        Random::seed_from_u64(self.seed.unwrap_or(0))
    }

    /// Whether the board allows a queen here, and no fixed queen is here or attacks here.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.is_plain || self.passes_constraints(cell)
    }

    #[inline(never)]
    fn passes_constraints(&self, cell: Cell) -> bool {
        self.by_fixed_queens().is_safe(cell) && self.board.allows(cell.square())
    }

    fn by_fixed_queens(&self) -> &Taken {
        self.by_fixed_queens.get_or_init(|| {
            let mut taken = Taken::new(self.size);
            self.board.queens().for_each(|queen| taken.set(Cell::of(queen), true));
            taken
        })
    }

    /// The number of unfilled rows, which is also that of unfilled columns.
    pub fn unfilled(&self) -> usize {
        self.size - self.board.queen_count() as usize
    }

    pub fn unfilled_rows(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.size).filter(|&row| self.is_plain || !self.by_fixed_queens().rows[row])
    }

    /// The unfilled row that has this many above it.
    #[inline]
    pub fn unfilled_row(&self, index: usize) -> usize {
        if self.is_plain { index } else { self.unfilled_rows.get_or_init(|| self.unfilled_rows().collect())[index] }
    }

    /// This row if it is unfilled, or the next that is, or the one past the last.
    pub fn unfilled_row_from(&self, first: usize) -> usize {
        (first..self.size).find(|&row| self.is_plain || !self.by_fixed_queens().rows[row]).unwrap_or(self.size)
    }

    pub fn unfilled_columns(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.size).filter(|&column| self.is_plain || !self.by_fixed_queens().columns[column])
    }

    /// In reading order.
    pub fn open_squares(&self) -> Vec<Cell> {
        let columns: Vec<usize> = self.unfilled_columns().collect();
        let squares = self.unfilled_rows().flat_map(|row| columns.iter().map(move |&column| Cell::at(row, column)));
        squares.filter(|&cell| self.is_open(cell)).collect()
    }

    /// The memory for this many bytes on each square of the unfilled rows and columns.
    pub fn bytes_per_square(&self, bytes: f64) -> f64 {
        bytes * (self.unfilled() as f64).powi(2)
    }

    /// These queens, in any order, together with the fixed ones.
    pub fn solution(&self, queens: impl IntoIterator<Item = Cell>) -> Solution {
        let mut queens: Vec<Square> = queens.into_iter().map(Cell::square).chain(self.board.queens()).collect();
        queens.sort_unstable();
        Solution::listed(self.board.size(), queens)
    }
}
