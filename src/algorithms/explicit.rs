//! A solution with no search: the queens step along in knight's moves.
//!
//! With rows and columns from 1, and i from 1 to n/2:
//!
//! - n even, n mod 6 not 2: queens on (i, 2i) and (n/2 + i, 2i - 1).
//! - Other even n: with x = (2i + n/2 - 3) mod n, on (i, 1 + x) and (n + 1 - i, n - x).
//! - n odd: solve n - 1, which leaves the main diagonal free, and add (n, n).

use crate::board::Solution;

/// `None` at n = 2 and 3, the only sizes that have no solution.
pub(crate) fn solve(size: u64) -> Option<Solution> {
    (!matches!(size, 2 | 3)).then(|| Solution::by_formula(size, column))
}

/// The formula, with rows and columns from 0.
fn column(size: u64, row: u64) -> u64 {
    let even = size - size % 2;
    let half = even / 2;
    let shifted = |row: u64| (2 * row + half - 1) % even;
    match (row < half, even % 6 == 2) {
        _ if row == even => row,
        (true, false) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (false, true) => even - 1 - shifted(even - 1 - row),
    }
}
