//! The four directions in which a queen moves.
//!
//! [`Direction::weights`] is the one statement of them. The rest of this file follows from those weights, in the
//! shapes that hot loops need, and is inlined to the sums that one would write by hand.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
    /// Along a diagonal that rises to the right.
    Rising,
    /// Along a diagonal that falls to the right.
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Across, Self::Down, Self::Rising, Self::Falling];
    pub const DIAGONAL: [Self; 2] = [Self::Rising, Self::Falling];
    /// Those whose lines meet the other rows: a lower row, from left to right.
    pub const CROSSING: [Self; 3] = [Self::Rising, Self::Down, Self::Falling];

    /// With weights `[a, b]`, two squares share a line if `a * row + b * column` is the same for both.
    #[inline(always)]
    const fn weights(self) -> [i64; 2] {
        match self {
            Self::Across => [1, 0],
            Self::Down => [0, 1],
            Self::Rising => [1, 1],
            Self::Falling => [1, -1],
        }
    }

    /// What the squares of a line have in common, on a board of any size.
    #[inline(always)]
    pub fn key(self, row: u64, column: u64) -> i128 {
        let [a, b] = self.weights();
        i128::from(a) * i128::from(row) + i128::from(b) * i128::from(column)
    }

    /// The number of the line through a square, from 0 and below [`Self::line_count`].
    #[inline(always)]
    pub fn line(self, row: u64, column: u64, size: u64) -> u64 {
        self.line_with_key(self.key(row, column), size)
    }

    /// [`Self::line`] for a board of any size. Where the board wraps, two diagonals join into one, numbered below
    /// the size.
    #[inline(always)]
    pub fn wide_line(self, row: u64, column: u64, size: u64, wraps: bool) -> u128 {
        let size = i128::from(size);
        let line = self.key(row, column) + if self.weights()[1] < 0 { size - 1 } else { 0 };
        (if wraps && line >= size { line - size } else { line }) as u128
    }

    #[inline(always)]
    pub fn line_with_key(self, key: i128, size: u64) -> u64 {
        let least = if self.weights()[1] < 0 { 1u64.wrapping_sub(size) } else { 0 };
        (key as u64).wrapping_sub(least)
    }

    /// Room for the lines of this direction. A diagonal direction leaves its last place unused.
    #[inline(always)]
    pub fn line_count(self, size: u64) -> u64 {
        let [a, b] = self.weights();
        (a.unsigned_abs() + b.unsigned_abs()) * size
    }

    /// Where this direction's lines start, when all of a board's are numbered in the order of [`Self::ALL`].
    #[inline(always)]
    pub fn first_line(self, size: u64) -> u64 {
        Self::ALL[..self as usize].iter().map(|earlier| earlier.line_count(size)).sum()
    }

    /// The column in which the line through a square meets another row. Past the left edge it wraps, to a
    /// column that is as far off the board. A row meets no other, so the direction is one of [`Self::CROSSING`].
    #[inline(always)]
    pub fn crossing(self, row: u64, column: u64, other_row: u64) -> u64 {
        let [a, b] = self.weights();
        column.wrapping_add(row.wrapping_sub(other_row).wrapping_mul((a * b) as u64))
    }

    /// The row and column of a line's square: the one in column `place` if the line is a row, or else in row `place`.
    #[inline(always)]
    pub fn square(self, line: u64, place: u64, size: u64) -> (u64, u64) {
        match self.weights() {
            [_, 0] => (line, place),
            [_, b] => (place, line.wrapping_sub(self.line(place, 0, size)).wrapping_mul(b as u64)),
        }
    }
}

/// How many places [`lines_through`] needs.
pub(crate) fn all_lines(size: u64) -> u64 {
    Direction::ALL.iter().map(|direction| direction.line_count(size)).sum()
}

/// A square's four lines, numbered among all those of the board.
#[inline(always)]
pub(crate) fn lines_through(row: u64, column: u64, size: u64) -> [u64; 4] {
    Direction::ALL.map(|direction| direction.first_line(size) + direction.line(row, column, size))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: u64 = 7;

    fn squares() -> impl Iterator<Item = (u64, u64)> {
        (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| (row, column)))
    }

    #[test]
    fn every_shape_of_the_rule_is_the_queens_move() {
        for ((row, column), (other_row, other_column)) in squares().flat_map(|a| squares().map(move |b| (a, b))) {
            let (down, across) = (row.abs_diff(other_row), column.abs_diff(other_column));
            let is_a_move = down == 0 || across == 0 || down == across;
            let (lines, others) = (lines_through(row, column, SIZE), lines_through(other_row, other_column, SIZE));
            assert_eq!(lines.iter().any(|line| others.contains(line)), is_a_move);
            assert!(lines.iter().all(|&line| line < all_lines(SIZE)));
            let crossings = Direction::CROSSING.map(|direction| direction.crossing(row, column, other_row));
            assert_eq!(down == 0 || crossings.contains(&other_column), is_a_move);
        }
    }

    #[test]
    fn a_line_and_a_place_on_it_give_the_square_back() {
        for (direction, (row, column)) in Direction::ALL.into_iter().flat_map(|it| squares().map(move |at| (it, at))) {
            let place = if direction == Direction::Across { column } else { row };
            assert_eq!(direction.square(direction.line(row, column, SIZE), place, SIZE), (row, column));
        }
    }
}
