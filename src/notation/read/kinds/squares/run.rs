//! Squares that come one to a line, up to where the next board starts.

use std::collections::HashSet;

use crate::notation::ReadError;
use crate::notation::read::draft::LEAST_SURE_SIZE;
use crate::notation::read::numbers::Numbers;
use crate::notation::read::text::words::quoted;

pub fn unlike_its_neighbours(text: &str, line: u64) -> ReadError {
    ReadError::at(line, format!("{} is not a square like the lines beside it", quoted(text)))
}

#[derive(Default)]
pub struct Run {
    pub pairs: Numbers,
    first: [Option<i128>; 3],
    last: [Option<i128>; 3],
    /// For the first numbers, the second, and the serial numbers: whether they have failed to count up or down.
    is_unordered: [bool; 3],
    is_single_spaced: bool,
}

impl Run {
    pub fn count(&self) -> usize {
        self.pairs.len() / 2
    }

    /// Whether the numbers on this axis count up or down by one.
    pub fn is_ordered(&self, axis: usize) -> bool {
        self.count() > 2 && !self.is_unordered[axis]
    }

    /// Whether rows repeat, and the columns are in no order either. Even a wrong answer goes through one of them.
    pub fn is_crowded(&self) -> bool {
        let repeats =
            |axis: usize| self.pairs.pairs().map(|pair| pair[axis]).collect::<HashSet<_>>().len() < self.count();
        !self.is_ordered(0) && repeats(0) && (repeats(1) || !self.is_ordered(1))
    }

    /// Whether this square is the first of another board.
    pub fn ends_before(&self, pair: [i128; 2], serial: Option<i128>, is_adjacent: bool, size: Option<u64>) -> bool {
        let next = [Some(pair[0]), Some(pair[1]), serial];
        let counts_again = (0..3).any(|axis| self.is_ordered(axis) && next[axis] == self.first[axis]);
        let is_whole = match size {
            Some(size) => self.count() as u64 >= size.max(1),
            None => {
                self.count() >= LEAST_SURE_SIZE
                    && self.pairs.fills_its_board()
                    && pair.iter().all(|&number| number <= self.pairs.largest().into())
            }
        };
        let is_after_gap = self.is_single_spaced && !is_adjacent;
        counts_again
            || is_whole
                && (is_after_gap
                    || !(0..3).any(|axis| {
                        self.is_ordered(axis)
                            && next[axis] != self.last[axis]
                            && next[axis].zip(self.last[axis]).is_some_and(|(next, last)| next.abs_diff(last) == 1)
                    }))
            || is_after_gap && next[0] == self.first[0]
    }

    pub fn add(
        &mut self,
        pair: [i128; 2],
        serial: Option<i128>,
        line: u64,
        is_adjacent: bool,
    ) -> Result<(), ReadError> {
        let next = [Some(pair[0]), Some(pair[1]), serial];
        if self.pairs.is_empty() {
            self.first = next;
        } else {
            self.is_single_spaced |= is_adjacent;
            for (axis, is_unordered) in self.is_unordered.iter_mut().enumerate() {
                let distance = next[axis].zip(self.first[axis]).map(|(next, first)| next.abs_diff(first));
                *is_unordered |= distance != Some(self.pairs.len() as u128 / 2);
            }
        }
        self.last = next;
        self.pairs.push_pair(pair.map(Some), line)
    }
}
