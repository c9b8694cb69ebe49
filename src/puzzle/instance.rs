//! Random instances of the three families that researchers use.

use rand::RngExt;

use super::random::{Random, random_solution, sample, select};
use crate::board::{Board, ClosedLines, Diagonal, Rules, Solution, Square};
use crate::control::{Control, Poller};
use crate::engine::SearchError;

/// How many of each constraint a board is to have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Instance {
    pub fixed: u64,
    pub blocked: u64,
    pub excluded: u64,
    pub is_solvable: bool,
}

impl Instance {
    /// With the solution, if one was planted. `empty` has the size and the rules.
    pub fn draw(
        &self,
        empty: &Board,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<(Board, Option<Solution>), SearchError> {
        let (size, poller) = (empty.size(), &mut Poller::new(control));
        let planted = self.is_solvable.then(|| random_solution(empty, random, control)).transpose()?;
        // The queens that no constraint may touch, and the board itself.
        let (safe, mut board) = if let Some(planted) = &planted {
            let full = Board::with_queens(size, planted.queens()).expect(ON_BOARD);
            let mut board = expecting(self.fixed, empty);
            select(full.queens(), size, self.fixed, random, poller, |queen| board.place(queen).expect(ON_BOARD))?;
            (full, board)
        } else {
            let board = scatter(empty, self.fixed, random, poller)?;
            // An excluded diagonal is a plain one, under any rules.
            (board.clone().with_rules(Rules::Plain).expect("they fit any size"), board)
        };

        let square = |index: u64| Square::new(index / size, index % size);
        let is_free = |index| !safe.has_queen(square(index));
        for index in sample(size * size, is_free, size * size - safe.queen_count(), self.blocked, random, poller)? {
            board.block(square(index)).expect(ON_BOARD);
        }
        if self.excluded > 0 {
            let diagonal = |index: u64| match i128::from(index / 2) {
                sum if index.is_multiple_of(2) => Diagonal::Sum(sum),
                other => Diagonal::Difference(other + 1 - i128::from(size)),
            };
            let (closed, all) = (ClosedLines::of(&safe), diagonal_count(size));
            let is_free = |index| closed.is_free(diagonal(index));
            for index in sample(all, is_free, all - 2 * safe.queen_count(), self.excluded, random, poller)? {
                board.exclude(diagonal(index)).expect(ON_BOARD);
            }
        }
        Ok((board, planted.map(|solution| solution.under(empty.rules()))))
    }
}

const ON_BOARD: &str = "it was drawn from the board";

pub(super) fn diagonal_count(size: u64) -> u64 {
    (4 * size).saturating_sub(2)
}

/// A board like the empty one, ready for this many queens.
fn expecting(queens: u64, empty: &Board) -> Board {
    Board::expecting(queens, empty.size()).with_rules(empty.rules().clone()).expect("the sizes are the same")
}

/// Queens placed one by one on safe squares, from the start again whenever those run out. On any but a small
/// board they always do, if nearly every row is to be filled.
fn scatter(empty: &Board, count: u64, random: &mut Random, poller: &mut Poller<'_>) -> Result<Board, SearchError> {
    const TRIES_PER_QUEEN: usize = 1000;
    const ROWS_IN_ALL_ATTEMPTS: u64 = 2_000_000;
    if count == 0 {
        return Ok(empty.clone());
    }
    let (size, mut most_placed) = (empty.size(), 0);
    // Under other rules a try costs more, and even a small board may have no room.
    let rows_in_all = if empty.rules().is_plain() { ROWS_IN_ALL_ATTEMPTS } else { ROWS_IN_ALL_ATTEMPTS / 20 };
    'attempts: for _ in 0..rows_in_all.div_ceil(size) {
        let mut board = expecting(count, empty);
        let mut closed = ClosedLines::of(&board);
        let (mut rows, mut columns): (Vec<u32>, Vec<u32>) = (0..size as u32).map(|line| (line, line)).unzip();
        for _ in 0..count {
            poller.tick(64)?;
            let mut pick = || random.random_range(0..rows.len() as u32) as usize;
            let mut tries = std::iter::repeat_with(|| (pick(), pick())).take(TRIES_PER_QUEEN);
            let Some((row, column)) = tries
                .find(|&(row, column)| closed.spares(&board, Square::new(rows[row].into(), columns[column].into())))
            else {
                most_placed = most_placed.max(board.queen_count());
                continue 'attempts;
            };
            let queen = Square::new(rows.swap_remove(row).into(), columns.swap_remove(column).into());
            closed.add(&board, queen);
            board.place(queen).expect(ON_BOARD);
        }
        return Ok(board);
    }
    let reason = format!(
        "random placing ran out of safe squares, with at most {most_placed} of the {count} queens placed; ask for \
         fewer, or for a solvable instance (--solvable), whose queens are taken from a solution"
    );
    Err(SearchError::Unsupported { reason })
}
