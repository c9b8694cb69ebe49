//! A board as lines of open squares. A solution has one square of each row and each column, and at
//! most one of each diagonal. Where the squares are no longer matters.

use std::ops::Range;

use crate::board::{Direction, Remainder, Square};

/// An index into the remainder's open squares.
pub(super) type Place = u32;

pub(super) struct Model {
    /// The number of unfilled rows. Lines are numbered: those, the columns, and then the diagonals.
    pub rows: usize,
    /// For each square, its row, its column and its two diagonals.
    pub lines_of: Vec<[u32; 4]>,
    /// The numbers of each of those four kinds of line.
    pub kinds: [Range<usize>; 4],
    starts: Vec<usize>,
    members: Vec<Place>,
}

impl Model {
    pub fn of(remainder: &Remainder) -> Self {
        let (size, open) = (remainder.size, &remainder.open);
        let mut lines_of = vec![[0; 4]; open.len()];
        let mut kinds = [const { 0..0 }; 4];
        let mut count = 0;
        for (kind, direction) in Direction::ALL.into_iter().enumerate() {
            let key = |square: &Square| direction.line(square.row.0, square.column.0, size);
            let present = match direction {
                Direction::Across => remainder.rows.clone(),
                Direction::Down => remainder.columns.clone(),
                _ if 2 * size < open.len() as u64 => (0..direction.line_count(size)).collect(),
                _ => {
                    let mut present: Vec<u64> = open.iter().map(key).collect();
                    present.sort_unstable();
                    present.dedup();
                    present
                }
            };
            for (lines, key) in lines_of.iter_mut().zip(open.iter().map(key)) {
                let is_in_place = present.get(key as usize) == Some(&key);
                let index = if is_in_place { key as usize } else { present.partition_point(|&other| other < key) };
                lines[kind] = (count + index) as u32;
            }
            kinds[kind] = count..count + present.len();
            count += present.len();
        }

        let mut starts = vec![0; count + 1];
        lines_of.iter().flatten().for_each(|&line| starts[line as usize] += 1);
        (1..=count).for_each(|line| starts[line] += starts[line - 1]);
        let mut members = vec![0; 4 * open.len()];
        for (place, lines) in lines_of.iter().enumerate().rev() {
            for &line in lines {
                starts[line as usize] -= 1;
                members[starts[line as usize]] = place as Place;
            }
        }
        Self { rows: remainder.rows.len(), lines_of, kinds, starts, members }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The rows and the columns: the lines that need a queen.
    pub fn straight(&self) -> Range<usize> {
        0..2 * self.rows
    }

    /// In reading order.
    #[inline]
    pub fn squares_on(&self, line: usize) -> &[Place] {
        &self.members[self.starts[line]..self.starts[line + 1]]
    }
}
