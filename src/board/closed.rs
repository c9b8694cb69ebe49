//! The lines that a board's queens and excluded diagonals close, at a bit each.

use std::ops::Range;

use super::{Board, Column, Diagonal, Direction, Line, Row, Square, direction};
use crate::bits;

#[derive(Clone)]
pub(crate) struct ClosedLines {
    size: u64,
    /// Numbered as by [`direction::lines_through`]: the rows, the columns, and then the diagonals.
    bits: Vec<u64>,
    /// A bit for each region that has a queen.
    regions: u64,
}

impl ClosedLines {
    pub const BYTES_PER_ROW: f64 = 0.75;

    /// Takes memory for every row, so callers bound the size first.
    pub fn of(board: &Board) -> Self {
        let size = board.size();
        let mut closed = Self { size, bits: vec![0; direction::all_lines(size).div_ceil(64) as usize], regions: 0 };
        board.queens().for_each(|queen| closed.add(board, queen));
        board.excluded().for_each(|diagonal| closed.set(closed.line_of(diagonal)));
        closed
    }

    /// Closes the lines of a queen, under the board's rules.
    #[inline]
    pub fn add(&mut self, board: &Board, queen: Square) {
        let [row, column, diagonals @ ..] = direction::lines_through(queen.row.0, queen.column.0, self.size);
        [row, column].into_iter().for_each(|line| self.set(line));
        if let Some(regions) = board.rules().regions() {
            self.regions |= 1 << regions.at(queen);
        } else if board.rules().is_torus() {
            // A diagonal that wraps is two that don't.
            for direction in Direction::DIAGONAL {
                let wrapped = board.rules().line(direction as usize, queen, self.size) as u64;
                [0, self.size].into_iter().for_each(|half| self.set(direction.first_line(self.size) + wrapped + half));
            }
        } else {
            diagonals.into_iter().for_each(|line| self.set(line));
        }
    }

    /// Whether a square of an unfilled row and column is neither attacked nor on an excluded diagonal. The board is
    /// the one whose lines these are.
    #[inline]
    pub fn spares(&self, board: &Board, square: Square) -> bool {
        let is_region_free = || board.rules().regions().is_none_or(|it| self.regions >> it.at(square) & 1 == 0);
        self.are_diagonals_free(square.row.0, square.column.0)
            && (board.rules().is_plain() || is_region_free() && !board.has_queen_a_leap_from(square))
    }

    fn line_of(&self, diagonal: Diagonal) -> u64 {
        let (direction, key) = diagonal.parts();
        direction.first_line(self.size) + direction.line_with_key(key, self.size)
    }

    pub fn is_free(&self, diagonal: Diagonal) -> bool {
        self.get(self.line_of(diagonal)) == 0
    }

    #[inline]
    fn diagonals(&self, row: u64, column: u64) -> [u64; 2] {
        let [_, _, rising, falling] = direction::lines_through(row, column, self.size);
        [rising, falling]
    }

    #[inline]
    fn set(&mut self, line: u64) {
        self.bits[(line / 64) as usize] |= 1 << (line % 64);
    }

    #[inline]
    fn get(&self, line: u64) -> u64 {
        self.bits[(line / 64) as usize] >> (line % 64) & 1
    }

    #[inline]
    pub fn are_diagonals_free(&self, row: u64, column: u64) -> bool {
        let [sum, difference] = self.diagonals(row, column);
        self.get(sum) | self.get(difference) == 0
    }

    /// Closes a square's four free lines, or frees its four closed ones. Diagonals must neither wrap nor be void.
    #[inline]
    pub fn flip(&mut self, row: u64, column: u64) {
        for line in direction::lines_through(row, column, self.size) {
            self.bits[(line / 64) as usize] ^= 1 << (line % 64);
        }
    }

    /// Brings into the cache the diagonals that a band of rows meets as it moves along these columns. Looks
    /// in order are far quicker than the same looks at random, unless most of them are not needed.
    pub fn fetch(&self, [top, bottom]: [u64; 2], columns: Range<u64>) {
        const BITS_PER_CACHE_LINE: usize = 512;
        if columns.end - columns.start <= 1 << 21 {
            let looks = columns
                .step_by(BITS_PER_CACHE_LINE)
                .map(|column| self.get(self.diagonals(bottom, column)[0]) | self.get(self.diagonals(top, column)[1]));
            std::hint::black_box(looks.sum::<u64>());
        }
    }

    pub fn unfilled_rows(&self) -> impl Iterator<Item = u64> + '_ {
        self.unfilled_rows_from(0)
    }

    pub fn unfilled_rows_from(&self, first: u64) -> impl Iterator<Item = u64> + '_ {
        self.free_among(first..self.size, || u64::MAX)
    }

    pub fn has_row(&self, row: u64) -> bool {
        self.get(row) == 1
    }

    pub fn has_column(&self, column: u64) -> bool {
        self.get(self.size + column) == 1
    }

    pub fn unfilled_columns(&self) -> impl Iterator<Item = u64> + '_ {
        self.free_among(self.size..2 * self.size, || u64::MAX).map(|line| line - self.size)
    }

    /// Those that a mask lets through, with a new mask for each 64 columns.
    pub fn some_unfilled_columns(&self, mask: impl FnMut() -> u64) -> impl Iterator<Item = u64> {
        self.free_among(self.size..2 * self.size, mask).map(|line| line - self.size)
    }

    fn free_among(&self, range: Range<u64>, mut mask: impl FnMut() -> u64) -> impl Iterator<Item = u64> {
        let words = range.start / 64..range.end.div_ceil(64);
        let lines = words.flat_map(move |word| {
            bits::ones(!self.bits[word as usize] & mask()).map(move |bit| 64 * word + bit as u64)
        });
        lines.filter(move |line| range.contains(line))
    }
}

impl Board {
    /// A row or a column that has no queen, and no square where one could stand safely. A board that
    /// has one can't be given a queen in every row.
    ///
    /// ```
    /// use queens::{Board, Line, Row};
    ///
    /// // Q . . .
    /// // . . Q .
    /// // . . . .
    /// // . . . .
    /// let board: Board = "1 3 . .".parse()?;
    /// assert_eq!(board.closed_line(), Some(Line::Row(Row(2))));
    /// # Ok::<(), queens::notation::ReadError>(())
    /// ```
    pub fn closed_line(&self) -> Option<Line> {
        // A queen attacks at most five squares of a line, regions aside, so a nearly empty board needs no look.
        let most_closed = 5 * self.queen_count() + (self.blocked.len() + self.extras().excluded.len()) as u64;
        if most_closed < self.size && self.rules().regions().is_none() {
            return None;
        }
        let closed = ClosedLines::of(self);
        let (rows, columns): (Vec<u64>, Vec<u64>) =
            (closed.unfilled_rows().collect(), closed.unfilled_columns().collect());
        let is_open =
            |row, column| closed.spares(self, Square::new(row, column)) && !self.is_blocked(Square::new(row, column));
        // Neighbouring squares are often closed together, so each look starts where the last one ended.
        let first_closed = |lines: &[u64], across: &[u64], is_open: &dyn Fn(u64, u64) -> bool| {
            let mut start = 0;
            lines.iter().copied().find(|&line| {
                let found = (start..across.len()).chain(0..start).find(|&index| is_open(line, across[index]));
                start = found.unwrap_or(0);
                found.is_none()
            })
        };
        let row = first_closed(&rows, &columns, &is_open).map(|row| Line::Row(Row(row)));
        row.or_else(|| {
            first_closed(&columns, &rows, &|column, row| is_open(row, column))
                .map(|column| Line::Column(Column(column)))
        })
    }

    pub(super) fn has_queen_a_leap_from(&self, square: Square) -> bool {
        self.rules().leaps(square, self.size).any(|other| self.has_queen(other))
    }
}
