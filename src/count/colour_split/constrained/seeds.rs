//! Seeds: the placements of one colour's queens that stand in even columns.
//!
//! All that matters of a seed later is the squares that it leaves in the odd columns, so that is
//! what is stored, ready to load into vectors. One list serves many searches, each of which picks
//! its own rows:
//!
//! ```text
//!                    seed 0   seed 1   ...   seed 31
//!    search row 0    free     free           free       one block; the next 32 seeds follow
//!    search row 1    free     free           free
//!    ...
//!    key             set #    set #          set #      which set of even columns the seed fills
//! ```
//!
//! One set of rows can have 30 million seeds at n = 28, so a [`Lister`] can pause at any seed.

use super::colour::{Colour, LineSet, MAX_OF_ONE_PARITY, Squares};
use crate::bits;
use crate::control::{Poller, Stopped};
use crate::count::kernel::{Lanes, MAX_WIDTH, Mask};

/// One row of a block.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct BlockRow(pub [Mask; MAX_WIDTH]);

#[derive(Clone, Default)]
pub(super) struct Seeds {
    rows: Vec<BlockRow>,
    block_rows: usize,
    len: usize,
}

impl Seeds {
    pub fn bytes_each(colour: &Colour) -> usize {
        (colour.search_row_count + 1) * size_of::<Mask>()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn block(&self, index: usize) -> &[BlockRow] {
        &self.rows[index * self.block_rows..][..self.block_rows]
    }

    fn reset(&mut self, colour: &Colour) {
        self.rows.clear();
        self.len = 0;
        self.block_rows = colour.search_row_count + 1;
    }

    #[inline(always)]
    fn push(&mut self, free: &[Mask; MAX_OF_ONE_PARITY], key: Mask) {
        let lane = self.len % MAX_WIDTH;
        if lane == 0 {
            self.rows.resize(self.rows.len() + self.block_rows, BlockRow::default());
        }
        let start = self.rows.len() - self.block_rows;
        let (keys, rows) = self.rows[start..].split_last_mut().expect("a block has a row of keys");
        rows.iter_mut().zip(free).for_each(|(row, &mask)| row.0[lane] = mask);
        keys.0[lane] = key;
        self.len += 1;
    }
}

/// Which seeds to list.
#[derive(Clone, Copy)]
pub(super) struct SeedSpec<'a> {
    pub colour: &'a Colour,
    pub rows: LineSet,
    /// The dark queens' sets of even columns.
    pub column_sets: &'a [LineSet],
    /// Turns one of those into this colour's set.
    pub column_flip: LineSet,
    /// A key has the number of its column set above this many bits.
    pub key_shift: usize,
}

/// A depth-first search that keeps its own stack, so that it can pause.
pub(super) struct Lister<'a> {
    spec: SeedSpec<'a>,
    rows: [usize; MAX_OF_ONE_PARITY],
    /// The column set in hand.
    set: usize,
    /// The frames in use: 0 between column sets.
    depth: usize,
    open: [Squares; MAX_OF_ONE_PARITY + 1],
    untried: [LineSet; MAX_OF_ONE_PARITY],
}

impl<'a> Lister<'a> {
    pub fn new(spec: SeedSpec<'a>) -> Self {
        let mut rows = [0; MAX_OF_ONE_PARITY];
        rows.iter_mut().zip(bits::ones(spec.rows)).for_each(|(slot, row)| *slot = row);
        Self { spec, rows, set: 0, depth: 0, open: Default::default(), untried: Default::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.set == self.spec.column_sets.len()
    }

    /// Replaces `seeds` with the next ones, up to `limit` of them.
    pub fn next_piece<L: Lanes>(
        &mut self,
        lanes: L,
        seeds: &mut Seeds,
        limit: usize,
        poller: &mut Poller<'_>,
    ) -> Result<(), Stopped> {
        seeds.reset(self.spec.colour);
        lanes.enable(
            #[inline(always)]
            || {
                while !self.is_finished() && seeds.len < limit {
                    self.list_from_set(seeds, limit, poller)?;
                    if self.depth == 0 {
                        self.set += 1;
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn list_from_set(&mut self, seeds: &mut Seeds, limit: usize, poller: &mut Poller<'_>) -> Result<(), Stopped> {
        let SeedSpec { colour, column_sets, column_flip, key_shift, .. } = self.spec;
        let key = (self.set << key_shift) as Mask;
        let queens = self.spec.rows.count_ones() as usize;
        if queens == 0 {
            seeds.push(&colour.open.search_rows, key);
            return Ok(());
        }
        if self.depth == 0 {
            self.open[0] = colour.open.within(column_sets[self.set] ^ column_flip);
            self.untried[0] = self.open[0].seed_rows[self.rows[0]];
            self.depth = 1;
        }

        let mut depth = self.depth;
        while depth > 0 && seeds.len < limit {
            let untried = self.untried[depth - 1];
            if untried == 0 {
                depth -= 1;
                continue;
            }
            poller.tick(1)?;
            self.untried[depth - 1] = untried & (untried - 1);
            let attacked = &colour.seed_attacks[self.rows[depth - 1]][untried.trailing_zeros() as usize];
            let [before, open] = &mut self.open[depth - 1..=depth] else { unreachable!("the range has two frames") };
            open.set_to_difference(before, attacked);
            if depth == queens {
                seeds.push(&open.search_rows, key);
            } else {
                self.untried[depth] = open.seed_rows[self.rows[depth]];
                depth += 1;
            }
        }
        self.depth = depth;
        Ok(())
    }
}
