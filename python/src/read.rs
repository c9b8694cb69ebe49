//! Boards from text.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use queens::Rules;
use queens::notation::{Base, By, ReadError, ReadOptions};

use crate::board::Board;
use crate::error::{bad_input, named, of_file};
use crate::with::With;
use crate::write::format_named;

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
    torus: bool,
    superqueens: bool,
}

impl Hints {
    pub fn options(&self) -> PyResult<ReadOptions> {
        let by_name = |by| if by == By::Row { "row" } else { "column" };
        let by = self.by.as_deref().map(|by| named("order", &[By::Row, By::Column], by_name, by)).transpose()?;
        let base = self.base.map(|base| if base == 0 { Base::Zero } else { Base::One });
        let options = self.ignore.iter().try_fold(ReadOptions::new(), |options, pattern| options.ignore(pattern));
        Ok(options
            .map_err(bad_input)?
            .rules(Rules::new(self.torus, self.superqueens))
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
        Ok(readings?.into_iter().map(|reading| (reading.board.into(), reading.notes)).collect())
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
