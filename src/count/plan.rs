//! Plan 1: the colour split's sum, cut into numbered blocks that depend on the board alone.
//!
//! Ledgers name their work by these numbers, so nothing here may change, nor the order and the weights of
//! the sets that it cuts up. docs/ledger.md defines them all.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::control::Stopped;

const MAX_BLOCKS: usize = 500_000;

/// What there is to cut.
pub(super) struct Units {
    pub unfilled_rows: usize,
    pub even_columns: usize,
    /// By rising class. For each of its sets Ce in order: how many sets Re, and how many Ro, go with it.
    pub classes: Vec<(usize, Vec<[usize; 2]>)>,
}

/// Some of a class's sets Ce; and of the sets Re and Ro that go with the last of those, some by their places in
/// numeric order.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// The dark queens in even columns.
    pub(super) class: usize,
    pub(super) column_sets: Range<usize>,
    pub(super) even_rows: Range<usize>,
    pub(super) odd_rows: Range<usize>,
    /// Roughly in proportion to its time.
    pub(super) weight: u64,
}

/// Gives a block's subtotal, and keeps its buffers for the next.
pub(crate) type Subtotals<'a, E = Stopped> = dyn FnMut(&Block) -> Result<u128, E> + 'a;

/// All the blocks of a board, by number. Their subtotals add up to its count.
#[derive(Default)]
pub(crate) struct Plan {
    pub(super) blocks: Vec<Block>,
}

impl Units {
    pub fn plan(&self) -> Plan {
        let mut run = if self.unfilled_rows <= 25 { 4 } else { 1 };
        while self.cut(run).nth(MAX_BLOCKS).is_some() {
            run *= 2;
        }
        Plan { blocks: self.cut(run).collect() }
    }

    /// Of Re, and of Ro. Like sets of rows share their search, so each cut costs time: the least where it
    /// parts the sets that the smaller colour searches.
    fn most_pieces(&self, class: usize) -> [usize; 2] {
        match (2 * class).cmp(&self.even_columns) {
            _ if self.unfilled_rows <= 27 => [1, 1],
            Ordering::Less => [1, 16],
            Ordering::Equal => [4, 4],
            Ordering::Greater => [16, 1],
        }
    }

    /// Takes `run` sets Ce at a time.
    fn cut(&self, run: usize) -> impl Iterator<Item = Block> + '_ {
        self.classes.iter().flat_map(move |&(class, ref reaches)| {
            let (most, longest) = (self.most_pieces(class), reaches[reaches.len() - 1]);
            (1..=reaches.len()).rev().step_by(run).flat_map(move |end| {
                let [even_rows, odd_rows] = [0, 1].map(|side| {
                    let len = reaches[end - 1][side];
                    pieces(len, (most[side] * len).div_ceil(longest[side].max(1)).min(len))
                });
                let pairs = even_rows.flat_map(move |even| odd_rows.clone().map(move |odd| (even.clone(), odd)));
                pairs.map(move |(even_rows, odd_rows)| {
                    let column_sets = end.saturating_sub(run)..end;
                    let units = column_sets.len() as u64 * even_rows.len() as u64 * odd_rows.len() as u64;
                    let weight = units * unit_weight(class, self.even_columns);
                    Block { class, column_sets, even_rows, odd_rows, weight }
                })
            })
        })
    }
}

fn pieces(len: usize, count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    (0..count).map(move |piece| piece * len / count..(piece + 1) * len / count)
}

/// The rough cost of one (Re, Ro, Ce), where Ce has `dark` of the even columns. The less even the split,
/// the more the larger colour has to search. Shards are dealt by it, so it must not change.
pub(super) fn unit_weight(dark: usize, even_columns: usize) -> u64 {
    12 + (2 * dark).abs_diff(even_columns).pow(2) as u64
}

impl Plan {
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The blocks' numbers. In this order the threads, or the shards, finish together.
    pub fn heaviest_first(&self) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..self.blocks.len()).collect();
        numbers.sort_by_key(|&number| Reverse(self.blocks[number].weight));
        numbers
    }

    /// Each block's shard, from 1: in turn, each goes to the lightest so far.
    pub fn deal(&self, shards: u32) -> Vec<u32> {
        let mut loads: BinaryHeap<_> = (1..=shards).take(self.blocks.len()).map(|shard| Reverse((0, shard))).collect();
        let mut owners = vec![0; self.blocks.len()];
        for number in self.heaviest_first() {
            if let Some(mut lightest) = loads.peek_mut() {
                let Reverse((load, shard)) = &mut *lightest;
                *load += self.blocks[number].weight;
                owners[number] = *shard;
            }
        }
        owners
    }

    /// The share of the whole count that these blocks make up.
    pub fn share_of(&self, numbers: &[usize]) -> f64 {
        let whole: u64 = self.blocks.iter().map(|block| block.weight).sum();
        numbers.iter().map(|&number| self.blocks[number].weight).sum::<u64>() as f64 / whole.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use crate::board::{Board, Remainder};
    use crate::count::colour_split::ColourSplit;

    /// The Python tests hold the same file to the manual's definition.
    #[test]
    fn the_blocks_and_shards_of_large_boards_never_change() {
        let mut found = "n,blocks,digest\n".to_owned();
        for size in 19..=32 {
            let plan = ColourSplit::new(&Remainder::of(&Board::new(size))).unwrap().plan();
            let mut text = String::new();
            for (block, shard) in plan.blocks.iter().zip(plan.deal(16)) {
                let ranges = [&block.column_sets, &block.even_rows, &block.odd_rows];
                let [columns, even, odd] = ranges.map(|range| format!("{} {}", range.start, range.end));
                writeln!(text, "{} {columns} {even} {odd} {shard}", block.class).unwrap();
            }
            writeln!(found, "{size},{},{:08x}", plan.block_count(), crc32fast::hash(text.as_bytes())).unwrap();
        }
        assert_eq!(found, include_str!("../../tests/data/ledgers/plans.csv"));
    }
}
