//! Solutions of the torus by formula: column = step * row + offset, modulo the size.
//!
//! The queens are in different columns and diagonals if step - 1, step and step + 1 are all coprime to the size.
//! Where the size is coprime to 6, the step 2 will do; for superqueens, 3.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Board, Rules, Solution, Square};
use crate::control::{Control, Poller, Stopped};

/// The most steps to try, and squares to look at, for a line that fits the board's constraints.
const PATIENCE: u64 = 1 << 22;

/// `None` if no line is found, which proves nothing. The board has a row, and no regions.
pub(crate) fn solve(board: &Board, seed: Option<u64>, control: Control<'_>) -> Result<Option<Solution>, Stopped> {
    let (size, mut poller) = (board.size(), Poller::new(control));
    let mut random = seed.map(Xoshiro256PlusPlus::seed_from_u64);
    let [first_step, first_offset] = [2, 0].map(|usual| random.as_mut().map_or(usual, |it| it.random_range(0..size)));
    let mut looks = 0;
    for step in around(first_step, size) {
        looks += 1;
        poller.tick(64)?;
        let offset_of = |Square { row, column }| {
            let rise = u128::from(step) * u128::from(row.0) % u128::from(size);
            ((u128::from(column.0) + u128::from(size) - rise) % u128::from(size)) as u64
        };
        let mut offsets = board.queens().map(offset_of).inspect(|_| looks += 1);
        let given = offsets.next();
        if offsets.all(|offset| Some(offset) == given) && is_safe(step, size, board.rules()) {
            let barred: BTreeSet<u64> = board.blocked().map(offset_of).collect();
            looks += barred.len() as u64;
            let candidates = around(given.unwrap_or(first_offset), size).take(given.map_or(usize::MAX, |_| 1));
            for offset in candidates.filter(|offset| !barred.contains(offset)) {
                let solution = Solution::on_a_line(size, step, offset);
                if board.excluded().next().is_none() {
                    return Ok(Some(solution));
                }
                looks = looks.saturating_add(size);
                if looks > PATIENCE {
                    return Ok(None);
                }
                if solution.queens().all(|queen| board.allows(queen)) {
                    return Ok(Some(solution));
                }
            }
        }
        if looks > PATIENCE {
            break;
        }
    }
    Ok(None)
}

/// Every number below the size, from this one on.
fn around(first: u64, size: u64) -> impl Iterator<Item = u64> {
    (first % size..size).chain(0..first % size)
}

fn is_safe(step: u64, size: u64, rules: &Rules) -> bool {
    let is_unit = |number: u64| {
        let (mut a, mut b) = (size, number);
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let (corner, wrapped) = (Square::new(0, 0), Rules::new(true, rules.is_superqueens()));
    let is_on_line =
        |square: Square| u128::from(step) * u128::from(square.row.0) % u128::from(size) == square.column.0.into();
    let has_own_lines = [step.checked_sub(1).unwrap_or(size - 1), step, step + 1].into_iter().all(is_unit);
    has_own_lines && !wrapped.leaps(corner, size).any(is_on_line)
}
