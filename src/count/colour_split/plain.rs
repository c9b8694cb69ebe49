//! The colour split with nothing done for speed: the explanation of the fast ones, and their oracle in tests.
//!
//! A square is dark if its row and column are both even or both odd. So once we say which rows and which even
//! columns have dark queens, every queen's quarter of the board is known:
//!
//! ```text
//!                       dark even columns    other even columns    odd columns
//!    dark even rows     dark                 .                     .
//!    dark odd rows      .                    .                     dark
//!    other even rows    .                    .                     light
//!    other odd rows     .                    light                 .
//! ```
//!
//! The two colours share no diagonal, and now no row or even column. All that is left to agree on is who gets
//! which odd columns. So each colour is counted alone, by the odd columns that it takes, and the counts are
//! multiplied.
//!
//! A set of rows or columns is a bit for each, on a board of up to 32.

use std::collections::HashMap;

use crate::bits;
use crate::board::{Direction, Remainder, Square};

const EVEN: u64 = 0x5555_5555;
const ODD: u64 = EVEN << 1;

/// The ways to put a queen in every unfilled row.
pub(super) fn count(board: &Remainder) -> u128 {
    let mut total = 0;
    for dark_rows in subsets(set_of(&board.rows)) {
        for dark_even_columns in subsets(set_of(&board.columns) & EVEN) {
            total += terms(board, dark_rows, dark_even_columns).iter().map(|(_, solutions)| solutions).sum::<u128>();
        }
    }
    total
}

/// Each set of odd columns, with the solutions whose dark queens take just these rows and columns.
pub(super) fn terms(board: &Remainder, dark_rows: u64, dark_even_columns: u64) -> Vec<(u64, u128)> {
    let (rows, columns) = (set_of(&board.rows), set_of(&board.columns));
    let (light_rows, light_even_columns) = (rows ^ dark_rows, (columns & EVEN) ^ dark_even_columns);
    if (dark_rows & EVEN).count_ones() != dark_even_columns.count_ones() {
        return Vec::new();
    }
    let dark = placements(board, [(dark_rows & EVEN, dark_even_columns), (dark_rows & ODD, ODD)]);
    let light = placements(board, [(light_rows & ODD, light_even_columns), (light_rows & EVEN, ODD)]);
    let term = |(odd, dark_ways)| Some((odd, dark_ways * light.get(&((columns & ODD) ^ odd))?));
    dark.into_iter().filter_map(term).collect()
}

/// One colour's table: the ways to fill each quarter's rows from its columns, by the odd columns taken.
fn placements(board: &Remainder, quarters: [(u64, u64); 2]) -> HashMap<u64, u128> {
    let mut rows = Vec::new();
    for (its_rows, its_columns) in quarters {
        for row in bits::ones(its_rows) {
            let squares = bits::ones(its_columns).map(|column| Square::new(row as u64, column as u64));
            rows.push(squares.filter(|&square| board.is_open(square)).map(Lines::of).collect());
        }
    }
    let mut table = HashMap::new();
    backtrack(&rows, Lines([0; 3]), &mut table);
    table
}

fn backtrack(rows: &[Vec<Lines>], taken: Lines, table: &mut HashMap<u64, u128>) {
    let Some((row, later)) = rows.split_first() else { return *table.entry(taken.columns() & ODD).or_default() += 1 };
    for &queen in row {
        if let Some(taken) = taken.with(queen) {
            backtrack(later, taken, table);
        }
    }
}

/// The columns and diagonals that some queens take.
#[derive(Clone, Copy)]
struct Lines([u64; 3]);

impl Lines {
    fn of(queen: Square) -> Self {
        Self(Direction::CROSSING.map(|direction| 1 << direction.line(queen.row.0, queen.column.0, 32)))
    }

    fn with(self, queen: Self) -> Option<Self> {
        let (Self([a, b, c]), Self([x, y, z])) = (self, queen);
        (a & x | b & y | c & z == 0).then_some(Self([a | x, b | y, c | z]))
    }

    fn columns(self) -> u64 {
        self.0[1]
    }
}

fn set_of(lines: &[u64]) -> u64 {
    lines.iter().map(|line| 1 << line).sum()
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |last| Some(last.checked_sub(1)? & set))
}

#[test]
fn it_gives_the_known_counts() {
    for known in crate::fixtures::known_counts().take_while(|known| known.size <= 10) {
        assert_eq!(count(&Remainder::of(&crate::Board::new(known.size))), known.all);
    }
}
