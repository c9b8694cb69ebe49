//! Ways to choose a move of a queen within its column. Each needs a board of two rows or more.

use super::conflicts::Conflicts;
use super::pick::pick;
use crate::algorithms::prelude::*;

/// Where a queen goes in the move that leaves the fewest pairs, with ties broken at random.
pub(crate) fn best_move(
    board: &Conflicts,
    line: CodeLine,
    random: &mut Random,
    observer: &mut impl Observer,
) -> Flow<Cell> {
    let attacks_elsewhere = |column| {
        let own_row = board.queen(column).row;
        board
            .attacks_down(column)
            .enumerate()
            .map(move |(row, attacks)| if row == own_row { u32::MAX } else { attacks })
    };
    let (mut best_change, mut ties, mut chosen) = (i64::MAX, 0, (0, 0));
    for column in 0..board.rows.len() {
        observer.worked(board.rows.len())?;
        let least = attacks_elsewhere(column).min().unwrap_or(u32::MAX);
        let change = i64::from(least) - i64::from(board.attacks_on_queen(column));
        if change <= best_change {
            let ties_here = attacks_elsewhere(column).filter(|&attacks| attacks == least).count() as u64;
            (best_change, ties) = (change, ties_here + if change == best_change { ties } else { 0 });
            // This column takes over in proportion to its share of the best moves so far.
            if random.random_range(0..ties) < ties_here {
                chosen = (column, least);
            }
        }
    }
    let (column, least) = chosen;
    let row = pick(attacks_elsewhere(column).map(|attacks| attacks == least), random);
    let to = Cell::at(row.expect("the least is on some square"), column);
    observer.note(line, || board.weighing(to, Some(ties)))?;
    Continue(to)
}

/// Where a queen goes in a move that is picked at random.
#[inline]
pub(crate) fn random_move(
    board: &Conflicts,
    line: CodeLine,
    random: &mut Random,
    observer: &mut impl Observer,
) -> Flow<Cell> {
    let size = board.rows.len();
    let from = board.queen(random.random_range(0..size));
    let other_row = random.random_range(0..size - 1);
    let to = Cell::at(other_row + usize::from(other_row >= from.row), from.column);
    observer.note(line, || board.weighing(to, None))?;
    Continue(to)
}
