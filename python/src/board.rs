//! Boards, their notations, and the check.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use queens::notation::{Base, By, Format, ReadError, ReadOptions, Writer};
use queens::{Conflict, Diagonal, Line, Solution, Square};

use crate::error::{bad_input, named, of_file};
use crate::with::With;

/// The readers' limit. A solution by formula could otherwise ask for terabytes.
const MAX_HELD_QUEENS: u64 = 200_000_000;

type Pair = (u64, u64);

/// It never changes, so a search can share it.
#[pyclass(frozen, eq, hash, module = "queenslib._native")]
#[derive(PartialEq, Hash)]
pub struct Board(pub Arc<queens::Board>);

fn square((row, column): Pair) -> Square {
    Square::new(row, column)
}

fn pair(square: Square) -> Pair {
    (square.row.0, square.column.0)
}

impl Board {
    pub fn of(solution: &Solution) -> PyResult<Self> {
        if solution.queen_count() > MAX_HELD_QUEENS {
            return Err(bad_input(format_args!(
                "a solution here has up to {MAX_HELD_QUEENS} queens; the queens command can write out a larger one"
            )));
        }
        Ok(Self(Arc::new(queens::Board::with_queens(solution.size(), solution.queens()).map_err(bad_input)?)))
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(py: Python<'_>, size: u64, queens: Vec<Pair>) -> PyResult<Self> {
        let board = py.detach(|| queens::Board::with_queens(size, queens.into_iter().map(square)));
        Ok(Self(Arc::new(board.map_err(bad_input)?)))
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

    fn square_named(&self, name: &str) -> PyResult<Pair> {
        Square::parse(name, self.0.size()).map(pair).map_err(bad_input)
    }

    /// With what the format had to leave out.
    fn write(&self, py: Python<'_>, format: Option<&str>, attacks: bool) -> PyResult<(Vec<u8>, Vec<&'static str>)> {
        let format = format.map(format_named).transpose()?.unwrap_or(Format::default_for(self.0.size()));
        py.detach(|| {
            let mut writer = Writer::new(Vec::new(), format).with_attacks(attacks);
            let lost = writer.write_what_fits(&self.0).map_err(bad_input)?;
            Ok((writer.finish().map_err(bad_input)?, lost))
        })
    }

    /// The verdict, the attacking pairs, and the misplaced queens.
    fn check(&self, py: Python<'_>, queens: Option<u64>) -> PyResult<(&'static str, u64, u64)> {
        let report =
            py.detach(|| queens.map_or_else(|| Ok(queens::check(&self.0)), |all| queens::check_for(&self.0, all)));
        report.map(|report| (report.verdict.name(), report.attacking_pairs, report.misplaced)).map_err(bad_input)
    }

    /// Each one's kind, squares and sentence.
    fn conflicts(&self, py: Python<'_>, limit: usize) -> Vec<(&'static str, Vec<Pair>, String)> {
        let parts = |conflict: Conflict| {
            let (kind, squares) = match conflict {
                Conflict::Attack(first, second, Line::Row(_)) => ("row", vec![first, second]),
                Conflict::Attack(first, second, Line::Column(_)) => ("column", vec![first, second]),
                Conflict::Attack(first, second, Line::Diagonal(_)) => ("diagonal", vec![first, second]),
                Conflict::Blocked(queen) => ("blocked", vec![queen]),
                Conflict::Excluded(queen, _) => ("excluded", vec![queen]),
                _ => ("other", Vec::new()),
            };
            (kind, squares.into_iter().map(pair).collect(), conflict.describe(self.0.size()))
        };
        py.detach(|| self.0.conflicts().take(limit).map(parts).collect())
    }
}

fn format_named(name: &str) -> PyResult<Format> {
    named("format", Format::ALL, Format::name, name)
}

/// Refuses a name that would misdescribe the file, whether or not a format is `given`.
#[pyfunction]
pub fn format_of_extension(path: PathBuf, given: Option<&str>) -> PyResult<Option<&'static str>> {
    let by_name = |name: &str| Format::ALL.iter().map(|format| format.name()).find(|&known| known == name);
    queens::notation::format_of_extension(path, by_name, given).map_err(bad_input)
}

#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedBytes),
    File(PathBuf),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Hints {
    format: Option<String>,
    size: Option<u64>,
    base: Option<u8>,
    by: Option<String>,
    diagonals: Option<u64>,
    queen_mark: Option<char>,
    blocked_mark: Option<char>,
    ignore: Option<String>,
    puzzle: Option<bool>,
}

impl Hints {
    fn options(self) -> PyResult<ReadOptions> {
        let by_name = |by| if by == By::Row { "row" } else { "column" };
        let by = self.by.map(|by| named("order", &[By::Row, By::Column], by_name, &by)).transpose()?;
        let base = self.base.map(|base| if base == 0 { Base::Zero } else { Base::One });
        let options = self.ignore.iter().try_fold(ReadOptions::new(), |options, pattern| options.ignore(pattern));
        Ok(options
            .map_err(bad_input)?
            .with(self.puzzle, ReadOptions::puzzle)
            .with(self.blocked_mark, ReadOptions::blocked_mark)
            .with(self.format.as_deref().map(format_named).transpose()?, ReadOptions::format)
            .with(self.size, ReadOptions::size)
            .with(base, ReadOptions::base)
            .with(by, ReadOptions::by)
            .with(self.diagonals, ReadOptions::diagonals)
            .with(self.queen_mark, ReadOptions::queen_mark))
    }
}

/// Every board in the source; or, unless `all`, the one that must be there. With the reader's notes on each.
#[pyfunction]
pub fn read(py: Python<'_>, source: Source, hints: Hints, all: bool) -> PyResult<Vec<(Board, Vec<String>)>> {
    let options = hints.options()?;
    let read = |input: &mut dyn Read| {
        let readings = if all { options.read_all(input).collect() } else { options.read(input).map(|one| vec![one]) };
        Ok(readings?.into_iter().map(|reading| (Board(Arc::new(reading.board)), reading.notes)).collect())
    };
    py.detach(|| match &source {
        Source::Text(text) => read(&mut &text[..]).map_err(bad_input),
        Source::File(path) => {
            File::open(path).map_err(ReadError::Io).and_then(|mut file| read(&mut file)).map_err(|error| match error {
                ReadError::Io(cause) => of_file(&cause, path),
                other => bad_input(format_args!("{}: {other}", path.display())),
            })
        }
    })
}
