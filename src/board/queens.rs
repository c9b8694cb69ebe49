//! The set of a board's queens.
//!
//! A well-filled board with at most one queen a row keeps a column for each row, in four bytes. Any
//! other keeps a tree of squares. One of the two stores is always empty.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::Square;

/// In a list of each row's column, a row with no queen.
pub(crate) const EMPTY_ROW: u32 = u32::MAX;

/// With more rows than this for each queen, a tree is smaller than a list.
const ROWS_PER_QUEEN: u64 = 16;

#[derive(Clone, Default)]
pub(super) struct Queens {
    columns: Vec<u32>,
    in_columns: u64,
    tree: BTreeSet<Square>,
}

impl Queens {
    /// No queens yet, in the store that suits this many.
    pub fn expecting(count: u64, size: u64) -> Self {
        let is_well_filled = size < u64::from(EMPTY_ROW) && count >= size.div_ceil(ROWS_PER_QUEEN);
        Self { columns: if is_well_filled { vec![EMPTY_ROW; size as usize] } else { Vec::new() }, ..Self::default() }
    }

    pub fn from_columns(columns: Vec<u32>) -> Self {
        let in_columns = columns.iter().filter(|&&column| column != EMPTY_ROW).count() as u64;
        Self { columns, in_columns, tree: BTreeSet::new() }
    }

    pub fn len(&self) -> u64 {
        self.in_columns + self.tree.len() as u64
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + '_ {
        let filled = self.columns.iter().enumerate().filter(|&(_, &column)| column != EMPTY_ROW);
        filled.map(|(row, &column)| Square::new(row as u64, column.into())).chain(self.tree.iter().copied())
    }

    fn column_in(&self, square: Square) -> Option<u32> {
        self.columns.get(usize::try_from(square.row.0).ok()?).copied()
    }

    pub fn contains(&self, square: Square) -> bool {
        match self.column_in(square) {
            Some(column) => column != EMPTY_ROW && u64::from(column) == square.column.0,
            None => self.tree.contains(&square),
        }
    }

    /// The square must be on the board.
    pub fn insert(&mut self, square: Square) {
        match self.column_in(square) {
            None => drop(self.tree.insert(square)),
            Some(EMPTY_ROW) => {
                self.columns[square.row.0 as usize] = square.column.0 as u32;
                self.in_columns += 1;
            }
            Some(_) if self.contains(square) => {}
            Some(_) => *self = Self { tree: self.iter().chain([square]).collect(), ..Self::default() },
        }
    }

    pub fn remove(&mut self, square: Square) -> bool {
        let is_in_columns = self.tree.is_empty() && self.contains(square);
        if is_in_columns {
            self.columns[square.row.0 as usize] = EMPTY_ROW;
            self.in_columns -= 1;
        }
        is_in_columns || self.tree.remove(&square)
    }
}

impl PartialEq for Queens {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl Eq for Queens {}

impl Hash for Queens {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|queen| queen.hash(state));
    }
}

impl fmt::Debug for Queens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
