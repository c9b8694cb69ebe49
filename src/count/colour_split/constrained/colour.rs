//! The squares of one colour, as masks and attack tables.
//!
//! Filled rows and columns are cut out, and the rest are numbered within their parity: bit 2 of a
//! set of odd rows is the third unfilled odd row. Each colour then has two quarters:
//!
//! ```text
//!                even columns    odd columns
//!    even rows   dark seeds      light search
//!    odd rows    light seeds     dark search
//! ```
//!
//! Swapping the names of the even and odd columns only swaps the colours, so "odd" is whichever
//! kind has fewer unfilled columns. With 32 unfilled rows that is at most 16: they fit a lane.

use crate::bits;
use crate::board::{Remainder, Square};
use crate::count::kernel::{Attacks, MASK_BITS, Mask};

/// The most unfilled rows on a board that is counted by colour split.
pub(crate) const MAX_ROWS: usize = 2 * MASK_BITS;

/// The most unfilled rows, or columns, of one parity. The plan lists their subsets.
pub(crate) const MAX_OF_ONE_PARITY: usize = 20;

/// A set of rows, or of columns, of one parity.
pub(super) type LineSet = u32;

/// A set of one colour's squares: a mask for each row of its two quarters.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Squares {
    pub seed_rows: [LineSet; MAX_OF_ONE_PARITY],
    pub search_rows: [Mask; MAX_OF_ONE_PARITY],
}

impl Squares {
    /// Makes this `all` less `taken`. In place, since a copy of fresh stores would stall the CPU.
    #[inline(always)]
    pub fn set_to_difference(&mut self, all: &Self, taken: &Self) {
        self.seed_rows = std::array::from_fn(|row| all.seed_rows[row] & !taken.seed_rows[row]);
        self.search_rows = std::array::from_fn(|row| all.search_rows[row] & !taken.search_rows[row]);
    }

    /// With the seeds confined to these even columns.
    #[inline(always)]
    pub fn within(&self, columns: LineSet) -> Self {
        Self { seed_rows: self.seed_rows.map(|row| row & columns), ..*self }
    }
}

pub(super) struct Colour {
    pub open: Squares,
    pub seed_row_count: usize,
    pub search_row_count: usize,
    /// By the row and then the column of a seed queen: all that it attacks.
    pub seed_attacks: Vec<Vec<Squares>>,
    /// By the row of a searched queen, and then the row that it attacks.
    pub search_attacks: Vec<Vec<Attacks>>,
    /// The search rows, the one to fill last coming first.
    last_to_first: Vec<usize>,
}

pub(super) struct Colours {
    pub dark: Colour,
    pub light: Colour,
    pub even_columns: usize,
    pub odd_columns: usize,
}

impl Colours {
    /// The bits of the tally's index for each set of even columns. A join's sets of odd columns are all
    /// of one size, so the lowest bit follows from the others, and is left out.
    pub fn tally_bits(&self) -> usize {
        self.odd_columns.saturating_sub(1)
    }

    /// `None` if the board is past [`MAX_ROWS`] or [`MAX_OF_ONE_PARITY`].
    pub fn of(remainder: &Remainder) -> Option<Self> {
        let by_parity = |lines: &[u64]| -> (Vec<u64>, Vec<u64>) { lines.iter().partition(|&&line| line % 2 == 0) };
        let (even_rows, odd_rows) = by_parity(&remainder.rows);
        let (mut even_columns, mut odd_columns) = by_parity(&remainder.columns);
        if even_columns.len() < odd_columns.len() {
            std::mem::swap(&mut even_columns, &mut odd_columns);
        }
        let most = even_rows.len().max(odd_rows.len()).max(even_columns.len());
        (remainder.rows.len() <= MAX_ROWS && most <= MAX_OF_ONE_PARITY).then(|| Self {
            dark: Colour::new(remainder, (&even_rows, &even_columns), (&odd_rows, &odd_columns)),
            light: Colour::new(remainder, (&odd_rows, &even_columns), (&even_rows, &odd_columns)),
            even_columns: even_columns.len(),
            odd_columns: odd_columns.len(),
        })
    }
}

/// A quarter's rows and columns, as indices on the board.
type Quarter<'a> = (&'a [u64], &'a [u64]);

impl Colour {
    fn new(
        remainder: &Remainder,
        (seed_rows, even_columns): Quarter<'_>,
        (search_rows, odd_columns): Quarter<'_>,
    ) -> Self {
        let squares_where = |holds: &dyn Fn(Square) -> bool| {
            let mask =
                |row, columns: &[u64]| bits::set_of(columns.iter().map(|&column| holds(Square::new(row, column))));
            let mut squares = Squares::default();
            for (set, &row) in squares.seed_rows.iter_mut().zip(seed_rows) {
                *set = mask(row, even_columns) as LineSet;
            }
            for (set, &row) in squares.search_rows.iter_mut().zip(search_rows) {
                *set = mask(row, odd_columns) as Mask;
            }
            squares
        };
        let attacked_from = |row, columns: &[u64]| -> Vec<Squares> {
            columns.iter().map(|&column| squares_where(&|square| Square::new(row, column).attacks(square))).collect()
        };
        let tables_from = |&row: &u64| -> Vec<Attacks> {
            let by_column = attacked_from(row, odd_columns);
            let entry =
                |target: usize, column| by_column.get(column).map_or(0, |all: &Squares| all.search_rows[target]);
            (0..search_rows.len()).map(|target| Attacks(std::array::from_fn(|column| entry(target, column)))).collect()
        };

        let open = squares_where(&|square| remainder.is_open(square));
        // Tight rows go first, and of those the middle ones, which attack the most squares.
        let mut last_to_first: Vec<usize> = (0..search_rows.len()).collect();
        last_to_first.sort_by_key(|&index| {
            let from_middle = search_rows[index].abs_diff(remainder.size - 1 - search_rows[index]);
            std::cmp::Reverse((open.search_rows[index].count_ones(), from_middle))
        });
        Self {
            open,
            seed_row_count: seed_rows.len(),
            search_row_count: search_rows.len(),
            seed_attacks: seed_rows.iter().map(|&row| attacked_from(row, even_columns)).collect(),
            search_attacks: search_rows.iter().map(tables_from).collect(),
            last_to_first,
        }
    }

    /// The given search rows, the one to fill last coming first.
    #[inline]
    pub fn search_order(&self, rows: LineSet) -> impl DoubleEndedIterator<Item = usize> + Clone + '_ {
        self.last_to_first.iter().copied().filter(move |row| rows >> row & 1 == 1)
    }

    pub fn usable_seed_rows(&self) -> LineSet {
        bits::set_of(self.open.seed_rows.iter().map(|&row| row != 0)) as LineSet
    }

    pub fn usable_search_rows(&self) -> LineSet {
        bits::set_of(self.open.search_rows.iter().map(|&row| row != 0)) as LineSet
    }

    pub fn usable_even_columns(&self) -> LineSet {
        self.open.seed_rows.iter().fold(0, |columns, row| columns | row)
    }
}

/// The others of the first `count` lines.
#[inline]
pub(super) fn complement(set: LineSet, count: usize) -> LineSet {
    set ^ bits::first(count) as LineSet
}
