//! The sets of rows and columns that an empty board's sum runs over, once symmetry has thinned them.

use std::ops::Range;

use super::sets::{self, Numbering, Set};
use super::symmetry::{Fold, Ranked, up_to};
use super::tuning::Tuning;
use crate::count::plan::{Block, Units};

/// An empty board of up to 32 rows, ready to be counted.
pub(crate) struct EmptyBoard {
    pub size: usize,
    pub(super) fold: Fold,
    pub numbering: Numbering,
    pub(super) tuning: Tuning,
    pub(super) classes: Vec<Class>,
}

impl EmptyBoard {
    pub fn new(size: usize) -> Self {
        Self::tuned(size, Tuning::for_size(size))
    }

    pub(super) fn tuned(size: usize, tuning: Tuning) -> Self {
        let (fold, numbering) = (Fold::new(size), Numbering::new(size.div_ceil(2)));
        Self { size, fold, classes: Class::all(size, fold, &numbering), numbering, tuning }
    }

    pub(in crate::count) fn units(&self) -> Units {
        let reaches = |class: &Class| {
            let reach =
                |columns: &Ranked| [&class.even_rows, &class.odd_rows].map(|rows| up_to(rows, columns.rank).len());
            (class.dark_seeds(), class.column_sets.iter().map(reach).collect())
        };
        let classes = self.classes.iter().map(reaches).collect();
        Units { unfilled_rows: self.size, even_columns: self.size.div_ceil(2), classes }
    }

    /// A block's sets Re, Ro and Ce, each sorted by rank.
    pub fn sets_of(&self, block: &Block) -> [Vec<Ranked>; 3] {
        let class = self.classes.iter().find(|class| class.dark_seeds() == block.class).expect("it is this board's");
        let column_sets = &class.column_sets[block.column_sets.clone()];
        let piece = |rows: &[Ranked], places: &Range<usize>| {
            let mut reach = up_to(rows, column_sets[column_sets.len() - 1].rank).to_vec();
            reach.sort_by_key(|ranked| ranked.set);
            reach[places.clone()].sort_by_key(|ranked| ranked.rank);
            reach[places.clone()].to_vec()
        };
        [piece(&class.even_rows, &block.even_rows), piece(&class.odd_rows, &block.odd_rows), column_sets.to_vec()]
    }
}

/// The terms that have one number of dark queens in even columns. Each list is sorted by rank.
pub(super) struct Class {
    pub even_rows: Vec<Ranked>,
    pub odd_rows: Vec<Ranked>,
    pub column_sets: Vec<Ranked>,
}

impl Class {
    fn all(size: usize, fold: Fold, numbering: &Numbering) -> Vec<Self> {
        let (even, odd) = (size.div_ceil(2), size / 2);
        let ranked = |lines, count, rank: fn(Fold, Set) -> Ranked| {
            let all = numbering.sets(lines, count).iter().map(|&set| rank(fold, set));
            let mut sets: Vec<Ranked> = all.filter(|ranked| ranked.weight > 0).collect();
            sets.sort_by_key(|ranked| ranked.rank);
            sets
        };
        let class = |seeds: usize| Self {
            even_rows: ranked(even, seeds, Fold::even_rows),
            // Light queens take the other even columns, each in an odd row. The rest are dark.
            odd_rows: ranked(odd, seeds + odd - even, Fold::odd_rows),
            column_sets: ranked(even, seeds, Fold::even_columns),
        };
        (even - odd..=even).map(class).filter(|class| !class.column_sets.is_empty()).collect()
    }

    fn dark_seeds(&self) -> usize {
        sets::size(self.column_sets[0].set)
    }
}
