//! Boards, and the check.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};
use queens::{Conflict, Diagonal, Regions, Rules, Solution, Square};

use crate::error::bad_input;

/// The readers' limit. A solution by formula could otherwise ask for terabytes.
const MAX_HELD_QUEENS: u64 = 200_000_000;

/// Checking so few takes less time than winning the interpreter's lock back may.
const FEW_QUEENS: u64 = 1000;

pub type Pair = (u64, u64);

/// It never changes, so a search can share it.
#[pyclass(frozen, eq, hash, module = "queenslib._native")]
#[derive(PartialEq, Hash)]
pub struct Board(pub Arc<queens::Board>);

fn square((row, column): Pair) -> Square {
    Square::new(row, column)
}

pub fn pair(square: Square) -> Pair {
    (square.row.0, square.column.0)
}

impl Board {
    /// The solution's queens, under its puzzle's rules.
    pub fn of(solution: &Solution, puzzle: &queens::Board) -> PyResult<Self> {
        if solution.queen_count() > MAX_HELD_QUEENS {
            return Err(bad_input(format_args!(
                "a solution here has up to {MAX_HELD_QUEENS} queens; the queens command can write out a larger one"
            )));
        }
        let board = queens::Board::with_queens(solution.size(), solution.queens());
        board.and_then(|board| board.with_rules(puzzle.rules().clone())).map(Self::from).map_err(bad_input)
    }
}

impl From<queens::Board> for Board {
    fn from(board: queens::Board) -> Self {
        Self(Arc::new(board))
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(py: Python<'_>, size: u64, queens: Vec<Pair>) -> PyResult<Self> {
        let board = py.detach(|| queens::Board::with_queens(size, queens.into_iter().map(square)));
        Ok(Self(Arc::new(board.map_err(bad_input)?)))
    }

    /// For the usual list, in which each item is an `int` on the board. Python explains any other.
    #[staticmethod]
    fn of_columns(columns: &Bound<'_, PyList>) -> Option<Self> {
        let mut queens = Vec::with_capacity(columns.len());
        for (row, column) in (0..).zip(columns) {
            queens.push(Square::new(row, column.cast_exact::<PyInt>().ok()?.extract().ok()?));
        }
        queens::Board::with_queens(queens.len() as u64, queens).ok().map(Self::from)
    }

    fn with_moves(&self, is_torus: bool, is_superqueens: bool) -> PyResult<Self> {
        (*self.0).clone().with_rules(Rules::new(is_torus, is_superqueens)).map(Self::from).map_err(bad_input)
    }

    fn with_regions(&self, marks: Vec<Vec<String>>) -> PyResult<Self> {
        let board = Regions::new(marks).and_then(|regions| (*self.0).clone().with_rules(Rules::Regions(regions)));
        board.map(Self::from).map_err(bad_input)
    }

    fn changed(
        &self,
        placed: Vec<Pair>,
        removed: Vec<Pair>,
        blocked: Vec<Pair>,
        sums: Vec<i128>,
        differences: Vec<i128>,
    ) -> PyResult<Self> {
        let mut board = (*self.0).clone();
        removed.into_iter().for_each(|queen| _ = board.remove(square(queen)));
        placed.into_iter().try_for_each(|queen| board.place(square(queen))).map_err(bad_input)?;
        blocked.into_iter().try_for_each(|blocked| board.block(square(blocked))).map_err(bad_input)?;
        let mut diagonals =
            sums.into_iter().map(Diagonal::Sum).chain(differences.into_iter().map(Diagonal::Difference));
        diagonals.try_for_each(|diagonal| board.exclude(diagonal)).map_err(bad_input)?;
        Ok(Self(Arc::new(board)))
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn queen_count(&self) -> u64 {
        self.0.queen_count()
    }

    fn queens(&self) -> Vec<Pair> {
        self.0.queens().map(pair).collect()
    }

    fn blocked(&self) -> Vec<Pair> {
        self.0.blocked().map(pair).collect()
    }

    /// The sums, and the differences.
    fn excluded(&self) -> (Vec<i128>, Vec<i128>) {
        let (mut sums, mut differences) = (Vec::new(), Vec::new());
        self.0.excluded().for_each(|diagonal| match diagonal {
            Diagonal::Sum(sum) => sums.push(sum),
            Diagonal::Difference(difference) => differences.push(difference),
        });
        (sums, differences)
    }

    fn is_torus(&self) -> bool {
        self.0.rules().is_torus()
    }

    fn is_superqueens(&self) -> bool {
        self.0.rules().is_superqueens()
    }

    /// Each square's mark, row by row.
    fn regions(&self) -> Option<Vec<Vec<&str>>> {
        let (regions, size) = (self.0.rules().regions()?, self.0.size());
        let mark = |row, column| Some(&*regions.marks()[regions.number_at(Square::new(row, column))?]);
        (0..size).map(|row| (0..size).map(|column| mark(row, column)).collect()).collect()
    }

    fn square_named(&self, name: &str) -> PyResult<Pair> {
        Square::parse(name, self.0.size()).map(pair).map_err(bad_input)
    }

    /// The verdict, the attacking pairs, and the misplaced queens.
    fn check(&self, py: Python<'_>, queens: Option<u64>) -> PyResult<(&'static str, u64, u64)> {
        let check = || queens.map_or_else(|| Ok(queens::check(&self.0)), |all| queens::check_for(&self.0, all));
        let report = if self.0.queen_count() <= FEW_QUEENS { check() } else { py.detach(check) };
        report.map(|report| (report.verdict.name(), report.attacking_pairs, report.misplaced)).map_err(bad_input)
    }

    /// Each one's kind, squares and sentence.
    fn conflicts(&self, py: Python<'_>, limit: usize) -> Vec<(&'static str, Vec<Pair>, String)> {
        let parts = |conflict: Conflict| {
            (conflict.kind(), conflict.queens().into_iter().map(pair).collect(), conflict.describe(self.0.size()))
        };
        py.detach(|| self.0.conflicts().take(limit).map(parts).collect())
    }
}
