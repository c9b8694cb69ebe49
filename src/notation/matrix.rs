//! The `matrix` and `csv` notations: 1 for a queen and 0 for any other square. They are read as grids.

use super::grid::{GRID, write_marks};
use super::spec::{Holds, Notation};

pub(super) const MATRIX: Notation = Notation {
    name: "matrix",
    holds: Holds::QUEENS,
    write: |text, shown| write_marks(text, shown, b' ', b'1', |_| b'0'),
    ..GRID
};

pub(super) const CSV: Notation =
    Notation { name: "csv", write: |text, shown| write_marks(text, shown, b',', b'1', |_| b'0'), ..MATRIX };
