//! A solution with no search: the queens step along in knight's moves.
//!
//! With rows and columns from 1, and i from 1 to n/2:
//!
//! - n even, n mod 6 not 2: queens on (i, 2i) and (n/2 + i, 2i - 1).
//! - Other even n: with x = (2i + n/2 - 3) mod n, on (i, 1 + x) and (n + 1 - i, n - x).
//! - n odd: solve n - 1, which leaves the main diagonal free, and add (n, n).

use super::prelude::*;
use crate::board::Solution;

pub(crate) const MAX_SIZE: u64 = 10u64.pow(12);

pseudocode! {
    "if n is 2 or 3: there is no solution; else m = n rounded down to even",
    USUAL: "if m mod 6 is not 2, for i = 1 to m/2: place (i, 2i) and (m/2 + i, 2i - 1)" => "the formula puts it there",
    SHIFTED: "else, with x = (2i + m/2 - 3) mod m: place (i, 1 + x) and (m + 1 - i, m - x)" => "the formula puts it there",
    CORNER: "if n is odd: place (n, n)" => "the other queens leave the corner safe",
    REPORT: "report the solution",
}

pub(crate) static DEFINITION: Definition = Definition {
    number: Some(7),
    summary: "Places the queens a knight's move apart, by a formula, with no search at all",
    pseudocode: PSEUDOCODE,
    kind: Kind::Formula,
    is_random: false,
    counters: &[Counter::Placements, Counter::Attempts],
    limit: Limit::Size(MAX_SIZE),
    bytes: |_| 0.0,
    panels: &[],
    ..Definition::incomplete("explicit", for_both_observers!(search))
};

fn search<O: Observer>(problem: &Problem<'_>, observer: &mut O) -> Flow {
    let size = problem.board.size();
    if size == 2 || size == 3 {
        return Continue(());
    }
    // The solution works out each queen as it is read, so that any size takes no memory.
    let solution = Solution::by_formula(size, column);
    if O::IS_TRACED {
        let even = size - size % 2;
        let line = if even % 6 == 2 { SHIFTED } else { USUAL };
        solution
            .queens()
            .try_for_each(|queen| observer.place(if queen.row.0 == even { CORNER } else { line }, Cell::of(queen)))?;
    } else {
        observer.placed_unheard(size);
    }
    observer.attempt(REPORT, || Verdict::Placed { placed: problem.size })?;
    observer.only_solution(REPORT, solution)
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
