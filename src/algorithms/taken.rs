//! The lines that have a queen, for a safety test in constant time.

use crate::algorithms::cell::Cell;

pub(crate) struct Taken {
    pub rows: Vec<bool>,
    pub columns: Vec<bool>,
    rising: Vec<bool>,
    falling: Vec<bool>,
}

impl Taken {
    pub const BYTES_PER_ROW: f64 = 6.0;

    pub fn new(size: usize) -> Self {
        Self {
            rows: vec![false; size],
            columns: vec![false; size],
            rising: vec![false; 2 * size],
            falling: vec![false; 2 * size],
        }
    }

    #[inline]
    pub fn is_safe(&self, cell: Cell) -> bool {
        !(self.rows[cell.row]
            | self.columns[cell.column]
            | self.rising[cell.rising()]
            | self.falling[cell.falling(self.rows.len())])
    }

    #[inline]
    pub fn set(&mut self, queen: Cell, is_there: bool) {
        self.rows[queen.row] = is_there;
        self.columns[queen.column] = is_there;
        self.rising[queen.rising()] = is_there;
        self.falling[queen.falling(self.rows.len())] = is_there;
    }
}
