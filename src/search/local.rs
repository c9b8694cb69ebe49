//! Completes a huge, loose board in linear time. It may stall, and then proves nothing.
//!
//! The unfilled rows are paired with the unfilled columns at random, so only diagonals can clash. A pass
//! keeps every pair whose diagonals are free, and the rest are paired anew.
//!
//! Wholly random pairs would miss the cache at every try. So the rows go in bands, and each band gets
//! a sample of the columns, in order. Its tries then sweep once along the diagonals' bits.
//!
//! A superqueen must also be no knight's move from the queens of the four nearest rows.
//!
//! When passes stop paying, the last few rows and columns trade places with queens already placed.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::bits;
use crate::board::{Board, ClosedLines, Solution, Square};
use crate::control::{Control, Poller, Stopped};

/// The solution, and at worst a list of rows and one of columns.
pub(crate) const BYTES_PER_ROW: f64 = 12.0 + ClosedLines::BYTES_PER_ROW;

/// A band has at least this many rows, and enough to repay a look at every column.
const LEAST_BAND: usize = 1 << 17;

/// A stretch of this many pairs gets all its passes while its diagonals are in the cache.
const STRETCH: usize = 2048;
const PASSES_PER_STRETCH: usize = 4;

/// Bands stop at this many unfilled rows, or when one places under one in [`LEAST_YIELD`] of its own.
const LAST_ROWS: usize = 1 << 16;
const LEAST_YIELD: usize = 64;

/// Plain passes then go on until this many in a row have had so poor a yield.
const IDLE_PASSES: usize = 16;

/// The search has stalled after this many trades with no new queen, and as many again for each row.
const PATIENCE: (usize, usize) = (20_000, 8);

const ATTEMPTS: u64 = 4;

/// With more pairs than this left over, the board is tight, and a fresh start would not help.
const MAX_STUCK_PAIRS: usize = 64;

pub(crate) struct Local<'a> {
    board: &'a Board,
    /// Whether a square with free diagonals may still be closed.
    has_more_rules: bool,
    closed: ClosedLines,
    /// For each row.
    columns: Vec<u32>,
    unfilled: usize,
    random: Xoshiro256PlusPlus,
    poller: Poller<'a>,
    pub placements: u64,
    pub attempts: u64,
}

impl<'a> Local<'a> {
    /// The board has no conflict, no regions and no wrapping, and its size fits 31 bits.
    pub fn new(board: &'a Board, seed: u64, control: Control<'a>) -> Self {
        Self {
            board,
            has_more_rules: board.blocked().next().is_some() || board.rules().has_leaps(),
            closed: ClosedLines::of(board),
            columns: Vec::new(),
            unfilled: 0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            poller: Poller::new(control),
            placements: 0,
            attempts: 0,
        }
    }

    /// `None` if it stalls.
    pub fn search(&mut self) -> Result<Option<Solution>, Stopped> {
        let mut stuck = Vec::new();
        while self.attempts < ATTEMPTS && stuck.len() <= MAX_STUCK_PAIRS {
            self.start_with(&stuck);
            self.place_by_bands()?;
            let mut rows: Vec<u32> = self.closed.unfilled_rows().map(|row| row as u32).collect();
            let mut columns: Vec<u32> = self.closed.unfilled_columns().map(|column| column as u32).collect();
            let mut movable = rows.clone();
            self.place_by_passes(&mut rows, &mut columns)?;
            movable.retain(|&row| self.closed.has_row(row.into()));
            self.place_by_trades(&mut rows, &mut columns, &mut movable)?;
            if rows.is_empty() {
                return Ok(Some(Solution::from_columns(std::mem::take(&mut self.columns))));
            }
            stuck.extend(rows.into_iter().zip(columns));
        }
        Ok(None)
    }

    /// Clears the board, and first places the lines that were stuck before, while they have room.
    fn start_with(&mut self, stuck: &[(u32, u32)]) {
        if self.attempts > 0 {
            self.closed = ClosedLines::of(self.board);
        }
        self.attempts += 1;

        self.columns = vec![0; self.board.size() as usize];
        self.board.queens().for_each(|queen| self.columns[queen.row.0 as usize] = queen.column.0 as u32);
        self.unfilled = (self.board.size() - self.board.queen_count()) as usize;
        for &(row, column) in stuck {
            let start = self.random.random_range(0..self.board.size());
            let across = around(|| self.closed.unfilled_columns(), start).map(|other| (row, other));
            let in_row = { across }
                .take_while(|_| !self.closed.has_row(row.into()))
                .find(|&(row, column)| self.is_open(row, column));
            if let Some((row, column)) = in_row {
                self.try_square(row, column);
            }
            let down = around(|| self.closed.unfilled_rows(), start).map(|other| (other, column));
            let in_column = { down }
                .take_while(|_| !self.closed.has_column(column.into()))
                .find(|&(row, column)| self.is_open(row, column));
            if let Some((row, column)) = in_column {
                self.try_square(row, column);
            }
        }
    }

    #[inline]
    fn is_open(&self, row: u32, column: u32) -> bool {
        let (row, column) = (row.into(), column.into());
        let is_free = self.closed.are_diagonals_free(row, column);
        if self.has_more_rules { is_free && self.keeps_more_rules(Square::new(row, column)) } else { is_free }
    }

    fn keeps_more_rules(&self, square: Square) -> bool {
        let has_queen =
            |Square { row, column }| u64::from(self.columns[row.0 as usize]) == column.0 && self.closed.has_row(row.0);
        !self.board.is_blocked(square) && !self.board.rules().leaps(square, self.board.size()).any(has_queen)
    }

    /// Places a queen in an unfilled row and column, if the square is open.
    #[inline]
    fn try_square(&mut self, row: u32, column: u32) -> bool {
        let is_open = self.is_open(row, column);
        if is_open {
            self.closed.flip(row.into(), column.into());
            self.columns[row as usize] = column;
            self.unfilled -= 1;
            self.placements += 1;
        }
        is_open
    }

    /// Tries each pair, and moves those that fail to the front, in order. Gives their number.
    fn pass(&mut self, rows: &mut [u32], columns: &mut [u32]) -> Result<usize, Stopped> {
        self.poller.tick(4 * rows.len())?;
        let mut failed = 0;
        for start in (0..rows.len()).step_by(64) {
            let end = rows.len().min(start + 64);
            // With no store among them, these looks wait for the memory together.
            let looks = (start..end)
                .rev()
                .map(|index| self.closed.are_diagonals_free(rows[index].into(), columns[index].into()));
            let mut placed = looks.fold(0u64, |free, is_free| free << 1 | u64::from(is_free));
            for bit in bits::ones(placed) {
                placed ^= u64::from(!self.try_square(rows[start + bit], columns[start + bit])) << bit;
            }
            for index in bits::ones(!placed & bits::first(end - start)).map(|bit| start + bit) {
                (rows[failed], columns[failed]) = (rows[index], columns[index]);
                failed += 1;
            }
        }
        Ok(failed)
    }

    /// Goes down the board, again and again, until few rows are left or a band is not worth its time.
    fn place_by_bands(&mut self) -> Result<(), Stopped> {
        let least_height = LEAST_BAND.max(self.board.size() as usize / 128);
        let (mut rows, mut columns, mut next_row) = (Vec::new(), Vec::new(), 0);
        while self.unfilled > LAST_ROWS {
            // One column in 1, 2, 4 and so on up to 64, from a random place in each word of 64.
            let spacing = 1 << (self.unfilled / least_height).clamp(1, 64).ilog2();
            let pattern = u64::MAX / bits::first(spacing);
            let offered = self.closed.some_unfilled_columns(|| pattern.rotate_left(self.random.random()));
            columns.clear();
            columns.extend(offered.map(|column| column as u32));
            rows.clear();
            rows.extend(
                self.closed
                    .unfilled_rows_from(next_row)
                    .chain(self.closed.unfilled_rows())
                    .take(columns.len())
                    .map(|row| row as u32),
            );
            let (Some(&top), Some(&bottom), before) = (rows.first(), rows.last(), self.unfilled) else { break };
            next_row = u64::from(bottom) + 1;
            rows.shuffle(&mut self.random);
            for (mut rows, mut columns) in rows.chunks_mut(STRETCH).zip(columns.chunks_mut(STRETCH)) {
                self.closed.fetch([top, bottom].map(u64::from), columns[0].into()..columns[columns.len() - 1].into());
                for _ in 0..PASSES_PER_STRETCH {
                    let failed = self.pass(rows, columns)?;
                    // Leaving out the first row pairs each of the others with a new column.
                    (rows, columns) = (&mut rows[failed.min(1)..failed], &mut columns[..failed.saturating_sub(1)]);
                }
            }
            if (before - self.unfilled) * LEAST_YIELD < rows.len() {
                break;
            }
        }
        Ok(())
    }

    fn place_by_passes(&mut self, rows: &mut Vec<u32>, columns: &mut Vec<u32>) -> Result<(), Stopped> {
        let mut idle = 0;
        while !rows.is_empty() && idle < IDLE_PASSES {
            columns.shuffle(&mut self.random);
            let failed = self.pass(rows, columns)?;
            idle = if (rows.len() - failed) * LEAST_YIELD < rows.len() { idle + 1 } else { 0 };
            rows.truncate(failed);
            columns.truncate(failed);
        }
        Ok(())
    }

    /// An unfilled row takes a queen's column, or an unfilled column her row. Her other line is then the
    /// unfilled one, and may be luckier. `movable` has the rows of the queens that may be moved.
    fn place_by_trades(
        &mut self,
        rows: &mut Vec<u32>,
        columns: &mut Vec<u32>,
        movable: &mut Vec<u32>,
    ) -> Result<(), Stopped> {
        let (patience, mut since_progress) = (PATIENCE.0 + PATIENCE.1 * movable.len().min(LAST_ROWS), 0);
        while !rows.is_empty() && !movable.is_empty() && since_progress < patience {
            self.poller.tick(16)?;
            let [own_row, own_column, queen] =
                [rows.len(), rows.len(), movable.len()].map(|count| self.random.random_range(0..count as u32) as usize);
            let (row, takes_column) = (movable[queen], self.random.random::<bool>());
            let column = self.columns[row as usize];
            let moved = if takes_column { (rows[own_row], column) } else { (row, columns[own_column]) };
            if self.is_open(moved.0, moved.1) {
                self.closed.flip(row.into(), column.into());
                self.unfilled += 1;
                self.try_square(moved.0, moved.1);
                if takes_column {
                    std::mem::swap(&mut rows[own_row], &mut movable[queen]);
                } else {
                    columns[own_column] = column;
                }
            }
            since_progress += 1;
            if self.try_square(rows[own_row], columns[own_column]) {
                movable.push(rows.swap_remove(own_row));
                columns.swap_remove(own_column);
                since_progress = 0;
            }
        }
        Ok(())
    }
}

/// The lines from `start` on, and then those before it.
fn around<I: Iterator<Item = u64>>(lines: impl Fn() -> I, start: u64) -> impl Iterator<Item = u32> {
    lines()
        .skip_while(move |&line| line < start)
        .chain(lines().take_while(move |&line| line < start))
        .map(|line| line as u32)
}
