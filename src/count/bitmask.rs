//! The plain counter: one row after another, with three masks of attacked columns.
//!
//! It visits every solution, so it is slow. It is here because it is easy to believe: it uses no
//! symmetry and shares no search with the other counters, which are tested against it.

use super::workers::Workers;
use crate::bits;
use crate::board::{Board, Square};
use crate::control::{Control, Poller, Stopped};

/// A row must fit in a word.
pub(crate) const MAX_SIZE: u64 = 64;

/// The rows placed before the work is shared among threads.
const SHARED_ROWS: usize = 3;

struct Row {
    /// The columns where this row may have a queen.
    allowed: u64,
    has_fixed_queen: bool,
}

#[derive(Clone, Copy)]
struct Node {
    columns: u64,
    rising: u64,
    falling: u64,
    /// How many more rows are to stay empty.
    spare_rows: u64,
}

/// Counts the ways to have `queens` queens on a board that has no conflict.
pub(crate) fn count(board: &Board, queens: u64, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
    let rows: Vec<Row> = (0..board.size()).map(|row| Row::of(board, row)).collect();
    let (upper, lower) = rows.split_at(rows.len().min(SHARED_ROWS));

    let mut nodes = vec![Node { columns: 0, rising: 0, falling: 0, spare_rows: board.size() - queens }];
    for row in upper {
        nodes = nodes
            .iter()
            .flat_map(|node| bits::ones(node.free(row)).map(|column| node.with(1 << column)).chain(node.skip(row)))
            .collect();
    }
    let share = 1.0 / nodes.len() as f64;
    workers.sum(nodes.into_iter().map(|node| (node, share)), control, || {
        let mut poller = Poller::new(control);
        move |node| completions(node, lower, &mut poller).map(u128::from)
    })
}

/// 64 bits are enough: solutions are found one by one, and 2^64 of them would take centuries.
fn completions(node: Node, rows: &[Row], poller: &mut Poller<'_>) -> Result<u64, Stopped> {
    let Some((row, below)) = rows.split_first() else {
        return Ok(u64::from(node.spare_rows == 0));
    };
    poller.tick(1)?;
    let mut total = 0;
    for column in bits::ones(node.free(row)) {
        total += completions(node.with(1 << column), below, poller)?;
    }
    if let Some(skipped) = node.skip(row) {
        total += completions(skipped, below, poller)?;
    }
    Ok(total)
}

impl Row {
    fn of(board: &Board, row: u64) -> Self {
        let allowed = bits::set_of((0..board.size()).map(|column| {
            let square = Square::new(row, column);
            board.allows(square) && !board.queens().any(|queen| queen.attacks(square))
        }));
        Self { allowed, has_fixed_queen: board.queens().any(|queen| queen.row.0 == row) }
    }
}

impl Node {
    fn free(self, row: &Row) -> u64 {
        row.allowed & !(self.columns | self.rising | self.falling)
    }

    fn with(self, queen: u64) -> Self {
        Self {
            columns: self.columns | queen,
            rising: (self.rising | queen) >> 1,
            falling: (self.falling | queen) << 1,
            ..self
        }
    }

    fn skip(self, row: &Row) -> Option<Self> {
        (self.spare_rows > 0 && !row.has_fixed_queen).then(|| Self { spare_rows: self.spare_rows - 1, ..self.with(0) })
    }
}
