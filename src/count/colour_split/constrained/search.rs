//! The batched search, which extends seeds through the odd columns.
//!
//! Backtracking spends its time on branches that the CPU can't predict. Here no branch depends on
//! a single node. There is a queue for each number of rows left, with a node in each lane:
//!
//! ```text
//!    queue 3           lane 0   lane 1   lane 2   ...
//!    line 0            0110     1001     0011      free columns of the row to fill last
//!    line 1            1100     0101     1010
//!    line 2            1010     0100     0111      free columns of the row to fill now
//!    line 3            key      key      key       the set of even columns, and the odd ones used
//! ```
//!
//! A [sweep](super::sweep) takes nodes from one queue, and packs their children into the next. Queue 0
//! holds just the keys of finished placements, halved to index the tally.

use super::colour::{Colour, LineSet};
use super::seeds::Seeds;
use super::sweep::{FLOOR, MAX_BATCH, Queue, pack, sweep};
use crate::control::{Poller, Stopped};
use crate::count::kernel::{Lanes, MASK_BITS, MAX_WIDTH, Mask};

/// A vector that is read from here has as many full lanes as its start is short of the middle.
static FULL_THEN_EMPTY: [Mask; 2 * MAX_WIDTH] = {
    let mut lanes = [0; 2 * MAX_WIDTH];
    let mut lane = 0;
    while lane < MAX_WIDTH {
        lanes[lane] = Mask::MAX;
        lane += 1;
    }
    lanes
};

/// A method compiled for each number of rows, so that its loops unroll and its vectors stay in
/// registers. Each row needs a column, so there are at most as many rows as a lane has bits.
macro_rules! for_each_row_count {
    ($method:ident) => {
        for_each_row_count!($method, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    ($method:ident, $($rows:literal)*) => {
        [$(Self::$method::<$rows>),*]
    };
}

type Load<L> = fn(&mut Search<L>, &Seeds, usize, usize) -> usize;
type Sweep<L> = fn(&mut Search<L>);

/// Takes the keys of finished placements, a batch at a time.
pub(super) type KeySink<'a> = &'a mut dyn FnMut(&[Mask]);

pub(super) struct Search<L> {
    lanes: L,
    batch: usize,
    /// By the number of rows left.
    queues: Vec<Queue>,
    /// The rows in hand, the one to fill last coming first.
    rows: Vec<usize>,
    /// The key of a node with no queen in the odd columns. Each queen flips its column's bit.
    first_key: Mask,
}

impl<L: Lanes> Search<L> {
    const LOAD: [Load<L>; MASK_BITS + 1] = for_each_row_count!(load);
    const SWEEP: [Sweep<L>; MASK_BITS + 1] = for_each_row_count!(sweep);

    pub fn new(lanes: L, most_rows: usize, batch: usize) -> Self {
        assert!((1..=MAX_BATCH).contains(&batch));

        Self { lanes, batch, queues: (0..=most_rows).map(Queue::new).collect(), rows: Vec::new(), first_key: 0 }
    }

    /// Begins a search of these rows. Any earlier search has been finished.
    pub fn start(&mut self, colour: &Colour, rows: LineSet, first_key: Mask) {
        self.first_key = first_key;
        self.rows.clear();
        self.rows.extend(colour.search_order(rows));
        for (index, &row) in self.rows.iter().enumerate() {
            for (table, &target) in self.queues[index + 1].attacks.iter_mut().zip(&self.rows[..index]) {
                *table = colour.search_attacks[row][target];
            }
        }
    }

    /// Searches from each seed, leaving part-filled queues for later.
    pub fn feed(&mut self, seeds: &Seeds, sink: KeySink<'_>, poller: &mut Poller<'_>) -> Result<(), Stopped> {
        let (top, count) = (self.rows.len(), seeds.len());
        let mut next = 0;
        while next < count {
            next = Self::LOAD[top](self, seeds, next, count);
            self.settle(top, self.batch, sink, poller)?;
        }
        poller.tick(count)
    }

    pub fn finish(&mut self, sink: KeySink<'_>, poller: &mut Poller<'_>) -> Result<(), Stopped> {
        (0..=self.rows.len()).rev().try_for_each(|rows| self.settle(rows, 1, sink, poller))
    }

    /// Works until this queue has under `least` nodes, and each one below it has under a batch.
    fn settle(&mut self, rows: usize, least: usize, sink: KeySink<'_>, poller: &mut Poller<'_>) -> Result<(), Stopped> {
        while self.queues[rows].len() >= least {
            if rows == 0 {
                let keys = &mut self.queues[0];
                sink(&keys.lines[0].0[FLOOR..std::mem::replace(&mut keys.top, FLOOR)]);
            } else {
                poller.tick(self.batch)?;
                Self::SWEEP[rows](self);
                if self.queues[rows - 1].len() >= self.batch {
                    self.settle(rows - 1, self.batch, sink, poller)?;
                }
            }
        }
        Ok(())
    }

    /// Queues the seeds that leave a square in every row, from `next` until a batch is waiting or
    /// `end` is reached. Returns where it stopped.
    fn load<const ROWS: usize>(&mut self, seeds: &Seeds, mut next: usize, end: usize) -> usize {
        self.lanes.enable(
            #[inline(always)]
            move || {
                let (lanes, batch, queue) = (self.lanes, self.batch, &mut self.queues[ROWS]);
                let rows: [usize; ROWS] = self.rows[..].try_into().expect("ROWS is the number of rows");
                let first_key = lanes.splat(self.first_key);
                let (lines, mut top) = (&mut queue.lines[..=ROWS], queue.top);
                while next < end && top < FLOOR + batch {
                    let (block, lane) = (seeds.block(next / MAX_WIDTH), next % MAX_WIDTH / L::WIDTH * L::WIDTH);
                    let mut least = lanes.load(&FULL_THEN_EMPTY[MAX_WIDTH.saturating_sub(end - next)..]);
                    let mut free = [least; ROWS];
                    for line in 0..ROWS {
                        free[line] = lanes.load(&block[rows[line]].0[lane..]);
                        least = lanes.min(least, free[line]);
                    }
                    let key = lanes.xor(lanes.load(&block[block.len() - 1].0[lane..]), first_key);
                    let (viable, count) = lanes.select_nonzero(least);
                    pack(lanes, lines, top, &free, viable);
                    pack(lanes, &mut lines[ROWS..], top, &[if ROWS == 0 { lanes.halve(key) } else { key }], viable);
                    top += count;
                    next += L::WIDTH;
                }
                queue.top = top;
                next
            },
        )
    }

    fn sweep<const ROWS: usize>(&mut self) {
        self.lanes.enable(
            #[inline(always)]
            move || {
                let Some(fewer) = ROWS.checked_sub(1) else { unreachable!("finished placements are not swept") };
                let [children, parents] = &mut self.queues[fewer..=ROWS] else { unreachable!("the range has two") };
                sweep::<L, ROWS>(self.lanes, parents, children, self.batch);
            },
        );
    }
}
