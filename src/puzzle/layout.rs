//! A board's rules as masks: what a queen bars, and which sets of squares must each get one.

use super::Group;
use crate::bits;
use crate::board::{Column, Diagonal, Regions, Row, Rules, Square};

pub(super) const MAX_SIZE: u64 = 64;

/// For each row, a bit for each column.
pub(super) type Squares = [u64; MAX_SIZE as usize];

/// Kinds of line, as [`Rules::line`] numbers them.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;
pub(super) const REGIONS: usize = 2;

/// A [`Group`] as two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit {
    pub kind: usize,
    pub index: usize,
}

#[derive(Clone)]
pub(super) struct Layout {
    pub size: usize,
    /// Once a square has been [painted](Self::paint), the regions here give only their marks.
    pub rules: Rules,
    /// For each square, its line of each kind.
    lines: Vec<[u8; 4]>,
    /// For each line of each kind, a bit for each row that it may meet.
    spans: Vec<u64>,
    /// For each line of each kind, its columns in each row.
    masks: Vec<u64>,
}

impl Layout {
    pub fn of(rules: &Rules, size: usize) -> Self {
        let (lines, spans, masks) = (vec![[0; 4]; size * size], vec![0; 8 * size], vec![0; 8 * size * size]);
        let mut layout = Self { size, rules: rules.clone(), lines, spans, masks };
        // Beside regions, the fourth kind bars nothing that the leaps don't.
        let kinds = if rules.regions().is_some() { 3 } else { 4 };
        for square in Square::all(size as u64) {
            for kind in 0..kinds {
                layout.add(square, Unit { kind, index: rules.line(kind, square, size as u64) as usize });
            }
        }
        layout
    }

    /// For regions that are yet to be painted.
    pub fn of_any_regions(size: usize) -> Self {
        let stripes = Regions::of_labels(size, (0..size * size).map(|index| (index / size) as u8));
        Self::of(&Rules::Regions(stripes), size)
    }

    /// Moves a square to a region.
    pub fn paint(&mut self, square: Square, region: usize) {
        let (row, slot) = (square.row.0 as usize, self.slot(self.unit_at(REGIONS, square)));
        self.masks[slot * self.size + row] &= !(1 << square.column.0);
        self.spans[slot] &= !(u64::from(self.masks[slot * self.size + row] == 0) << row);
        self.add(square, Unit { kind: REGIONS, index: region });
    }

    fn add(&mut self, square: Square, unit: Unit) {
        let (row, slot) = (square.row.0 as usize, self.slot(unit));
        self.lines[row * self.size + square.column.0 as usize][unit.kind] = unit.index as u8;
        self.masks[slot * self.size + row] |= 1 << square.column.0;
        self.spans[slot] |= 1 << row;
    }

    fn slot(&self, unit: Unit) -> usize {
        unit.kind * 2 * self.size + unit.index
    }

    /// The kinds of which every line gets a queen, in the order that a person looks at them.
    pub fn kinds(&self) -> &'static [usize] {
        match self.rules.regions() {
            Some(_) => &[REGIONS, ROWS, COLUMNS],
            None => &[0, 1, 2, 3][..self.rules.filled_kinds()],
        }
    }

    pub fn unit_at(&self, kind: usize, square: Square) -> Unit {
        Unit { kind, index: self.lines[square.row.0 as usize * self.size + square.column.0 as usize][kind].into() }
    }

    pub fn units_at(&self, square: Square) -> impl Iterator<Item = Unit> + '_ {
        self.kinds().iter().map(move |&kind| self.unit_at(kind, square))
    }

    /// A line's columns in each row.
    pub fn mask(&self, unit: Unit) -> &[u64] {
        &self.masks[self.slot(unit) * self.size..][..self.size]
    }

    /// The rows that a line meets, each with the line's columns there that are among these squares.
    pub fn meeting<'a>(&'a self, unit: Unit, among: &'a Squares) -> impl Iterator<Item = (usize, u64)> + 'a {
        let mask = self.mask(unit);
        bits::ones(self.spans[self.slot(unit)]).map(move |row| (row, mask[row] & among[row]))
    }

    /// Takes out a queen's square, and all that she bars.
    pub fn bar(&self, queen: Square, squares: &mut [u64]) {
        let other_kind = if self.rules.regions().is_some() { REGIONS } else { 3 };
        let [third, fourth] = [2, other_kind].map(|kind| self.mask(self.unit_at(kind, queen)));
        for ((columns, third), fourth) in squares.iter_mut().zip(third).zip(fourth) {
            *columns &= !(1 << queen.column.0 | third | fourth);
        }
        squares[queen.row.0 as usize] = 0;
        for square in self.rules.leaps(queen, self.size as u64) {
            squares[square.row.0 as usize] &= !(1 << square.column.0);
        }
    }

    pub fn group(&self, unit @ Unit { kind, index }: Unit) -> Group {
        let top_column = || i128::from(self.mask(unit)[0].trailing_zeros());
        match (kind, self.rules.regions()) {
            (ROWS, _) => Group::Row(Row(index as u64)),
            (COLUMNS, _) => Group::Column(Column(index as u64)),
            (_, Some(regions)) => Group::Region { number: index, mark: regions.marks()[index].clone() },
            (2, None) => Group::Wrapped(Diagonal::Sum(top_column())),
            (_, None) => Group::Wrapped(Diagonal::Difference(-top_column())),
        }
    }

    /// The inverse of [`Self::group`].
    pub fn unit(&self, group: &Group) -> Unit {
        match *group {
            Group::Row(row) => Unit { kind: ROWS, index: row.0 as usize },
            Group::Column(column) => Unit { kind: COLUMNS, index: column.0 as usize },
            Group::Region { number, .. } => Unit { kind: REGIONS, index: number },
            Group::Wrapped(diagonal) => {
                let (direction, key) = diagonal.parts();
                self.unit_at(direction as usize, Square::new(0, key.unsigned_abs() as u64))
            }
        }
    }
}

/// From rows, each with a bit for each of some columns.
pub(super) fn squares_in(rows: impl Iterator<Item = (usize, u64)>) -> impl Iterator<Item = Square> {
    rows.flat_map(|(row, columns)| bits::ones(columns).map(move |column| Square::new(row as u64, column as u64)))
}
