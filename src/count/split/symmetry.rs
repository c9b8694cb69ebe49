//! Visits about a sixth of an empty board's terms, each weighted by the number that it stands for.
//!
//! A term is the dark queens' rows and columns: four sets (Re, Ro, Ce, Co). Transposing the board
//! swaps rows and columns, so it is enough to count twice the terms whose columns rank below their
//! rows, and once those that tie. For that to combine with the two mirrors, neither may change a
//! rank. The rank of (Se, So) is the larger of its two sets' ranks. With ~ for the complement:
//!
//! | board  | rank of Se       | rank of So             | left-right mirror | top-bottom mirror   |
//! | ------ | ---------------- | ---------------------- | ----------------- | ------------------- |
//! | even n | min(Se, ~Se)     | min(rev So, ~rev So)   | Re to ~Re         | swaps Re's and Ro's ranks |
//! | odd n  | min(Se, rev Se)  | 0                      | Ce to rev Ce      | reverses Re and Ro  |
//!
//! Either way the rank of a visited term's rows is the rank of its Re.

use super::colour::{LineSet, complement};

pub(super) type Rank = u16;

/// The most that a set of columns can weigh: 2 for the transposition, times 2 for a mirror.
pub(super) const MAX_COLUMN_WEIGHT: u16 = 4;

/// A set of lines, and how many sets it stands for: 0 if another stands for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub set: LineSet,
    pub rank: Rank,
    pub weight: u16,
}

/// The symmetries in use.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fold {
    /// A constrained board: every rank is 0 and every weight 1.
    None,
    /// An empty board of 2 * `half` rows, where a mirror swaps the colours.
    Even { half: usize },
    /// An empty board of 2 * `half` + 1 rows.
    Odd { half: usize },
}

/// Of two things that a symmetry swaps, the lesser stands for both.
#[inline(always)]
pub(super) fn pair_weight<T: Ord>(this: T, other: T) -> u16 {
    u16::from(this < other) + u16::from(this <= other)
}

impl Fold {
    pub fn of_empty_board(size: usize) -> Self {
        if size.is_multiple_of(2) { Self::Even { half: size / 2 } } else { Self::Odd { half: size / 2 } }
    }

    pub fn even_rows(self, set: LineSet) -> Ranked {
        match self {
            // By size first, so that only the smaller half of the sizes needs its seeds listed.
            Self::Even { half } => {
                let image = complement(set, half);
                let weight = pair_weight((set.count_ones(), set), (image.count_ones(), image));
                Ranked { weight, ..self.even_columns(set) }
            }
            Self::None | Self::Odd { .. } => self.even_columns(set),
        }
    }

    pub fn even_columns(self, set: LineSet) -> Ranked {
        let (rank, weight) = match self {
            Self::None => (0, 1),
            Self::Even { half } => (set.min(complement(set, half)), 1),
            Self::Odd { half } => (set.min(reversed(set, half + 1)), pair_weight(set, reversed(set, half + 1))),
        };
        Ranked { set, rank: rank as Rank, weight }
    }

    /// Odd rows or odd columns. A set and its complement have the same rank.
    pub fn odd_lines(self, set: LineSet) -> Ranked {
        let rank = match self {
            Self::Even { half } => self.even_columns(reversed(set, half)).rank,
            Self::None | Self::Odd { .. } => 0,
        };
        Ranked { set, rank, weight: 1 }
    }

    /// How many row patterns this one stands for.
    pub fn pattern_weight(self, even: Ranked, odd: Ranked) -> u16 {
        even.weight
            * match self {
                Self::Even { .. } => pair_weight(odd.rank, even.rank),
                // Re is its own mirror image, so Ro decides.
                Self::Odd { half } if even.weight == 1 => pair_weight(odd.set, reversed(odd.set, half)),
                Self::None | Self::Odd { .. } => 1,
            }
    }
}

fn reversed(set: LineSet, count: usize) -> LineSet {
    (u64::from(set.reverse_bits()) << count >> LineSet::BITS) as LineSet
}

/// The sets that rank no higher than `rank`, from a list that is sorted by rank.
pub(super) fn up_to(sets: &[Ranked], rank: Rank) -> &[Ranked] {
    &sets[..sets.partition_point(|set| set.rank <= rank)]
}
