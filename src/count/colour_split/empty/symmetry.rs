//! Visits a sixth or an eighth of an empty board's terms, each weighted by the number that it stands for.
//!
//! A term is the dark queens' rows and columns: four sets (Re, Ro, Ce, Co). Transposing the board swaps
//! rows and columns, so it is enough to count twice the terms whose rows rank below their columns, and
//! once those that tie. For that to combine with the two mirrors, neither may change a rank. The rank of
//! (Se, So) is the larger of its two sets' ranks. With ~ for the complement:
//!
//! | board  | rank of Se      | rank of So           | top-bottom mirror | left-right mirror         |
//! | ------ | --------------- | -------------------- | ----------------- | ------------------------- |
//! | even n | min(Se, ~Se)    | min(rev So, ~rev So) | Ce to ~Ce         | swaps Ce's and Co's ranks |
//! | odd n  | min(Se, rev Se) | 0                    | Re to rev Re      | Ce to rev Ce              |
//!
//! Either way the rank of a visited term's columns is the rank of its Ce, and no other set ranks higher.

use super::sets::{self, Set};

pub(super) type Rank = u16;

/// A set of lines, and how many sets it stands for: 0 if another stands for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked {
    pub set: Set,
    pub rank: Rank,
    pub weight: u16,
}

/// The symmetries of the empty board of one size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    size: usize,
}

/// Of two things that a symmetry swaps, the lesser stands for both.
fn pair_weight<T: Ord>(this: T, other: T) -> u16 {
    u16::from(this < other) + u16::from(this <= other)
}

impl Fold {
    pub fn new(size: usize) -> Self {
        Self { size }
    }

    /// Whether a mirror swaps the colours.
    fn is_even(self) -> bool {
        self.size.is_multiple_of(2)
    }

    /// What the top-bottom mirror makes of Ce at even n, and the left-right mirror at odd n.
    fn image(self, even: Set) -> Set {
        let lines = self.size.div_ceil(2);
        if self.is_even() { even ^ sets::all(lines) } else { sets::reversed(even, lines) }
    }

    pub fn even_columns(self, set: Set) -> Ranked {
        let image = self.image(set);
        // By size first, so that only the smaller half of the sizes is visited.
        Ranked { set, rank: set.min(image), weight: pair_weight((sets::size(set), set), (sets::size(image), image)) }
    }

    pub fn even_rows(self, set: Set) -> Ranked {
        let ranked = self.even_columns(set);
        if self.is_even() { Ranked { weight: 1, ..ranked } } else { ranked }
    }

    pub fn odd_rows(self, set: Set) -> Ranked {
        Ranked { set, rank: self.odd_rank(sets::reversed(set, self.size / 2)), weight: 1 }
    }

    /// Of a set of odd lines that is already reversed.
    fn odd_rank(self, reversed: Set) -> Rank {
        if self.is_even() { reversed.min(self.image(reversed)) } else { 0 }
    }

    /// A term's weight is this, times [`Fold::weight_of_columns`].
    pub fn weight_of_rows(self, even_rows: Ranked, odd_rows: Ranked, even_columns: Ranked) -> u16 {
        even_rows.weight * odd_rows.weight * pair_weight(even_rows.rank.max(odd_rows.rank), even_columns.rank)
    }

    /// Odd columns are numbered from the right, so their set is already reversed.
    pub fn weight_of_columns(self, even_columns: Ranked, odd_columns: Set) -> u16 {
        let by_mirror = if self.is_even() { pair_weight(self.odd_rank(odd_columns), even_columns.rank) } else { 1 };
        even_columns.weight * by_mirror
    }

    /// The sets of odd columns that weigh nothing with any Ce up to this rank, and so their complements too.
    pub fn weightless_columns(self, rank: Rank) -> std::ops::Range<Set> {
        if self.is_even() && rank < self.image(rank) { rank + 1..self.image(rank) } else { 0..0 }
    }
}

/// The sets that rank no higher than `rank`, from a list that is sorted by rank.
pub(super) fn up_to(sets: &[Ranked], rank: Rank) -> &[Ranked] {
    &sets[..sets.partition_point(|set| set.rank <= rank)]
}
