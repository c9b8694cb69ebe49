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
//! A sweep puts each lane's queen on its lowest free column. The children that still have a square
//! in every row are packed into the next queue, and the parents that have more columns to try are
//! packed back into their own. Queue 0 holds just the keys of finished placements.

use super::colour::{Colour, LineSet};
use super::seeds::Seeds;
use crate::control::{Poller, Stopped};
use crate::count::kernel::{Attacks, Lanes, MASK_BITS, MAX_WIDTH, Mask};

/// The most nodes that wait in a queue before it is swept.
pub(super) const MAX_BATCH: usize = 1024;

/// A queue is under one batch when a sweep starts to feed it. The sweep adds at most a batch and a
/// vector, and a store may write one vector past the end.
const CAPACITY: usize = 2 * MAX_BATCH + 2 * MAX_WIDTH;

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

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([Mask; CAPACITY]);

struct Queue {
    lines: Vec<Line>,
    len: usize,
    /// From the row to fill now, to each of the others.
    attacks: [Attacks; MASK_BITS],
}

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
        let queue = |rows| Queue { lines: vec![Line([0; CAPACITY]); rows + 1], len: 0, attacks: Default::default() };
        Self { lanes, batch, queues: (0..=most_rows).map(queue).collect(), rows: Vec::new(), first_key: 0 }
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

    /// Searches from the first `count` seeds, leaving part-filled queues for later.
    pub fn feed(
        &mut self,
        seeds: &Seeds,
        count: usize,
        sink: KeySink<'_>,
        poller: &mut Poller<'_>,
    ) -> Result<(), Stopped> {
        let top = self.rows.len();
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

    /// Works until this queue has under `floor` nodes, and each one below it has under a batch.
    fn settle(&mut self, rows: usize, floor: usize, sink: KeySink<'_>, poller: &mut Poller<'_>) -> Result<(), Stopped> {
        while self.queues[rows].len >= floor {
            if rows == 0 {
                let keys = &mut self.queues[0];
                sink(&keys.lines[0].0[..std::mem::take(&mut keys.len)]);
            } else {
                poller.tick(self.batch)?;
                Self::SWEEP[rows](self);
                if self.queues[rows - 1].len >= self.batch {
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
                let (lines, mut len) = (&mut queue.lines[..=ROWS], queue.len);
                while next < end && len < batch {
                    let (block, lane) = (seeds.block(next / MAX_WIDTH), next % MAX_WIDTH / L::WIDTH * L::WIDTH);
                    let mut least = lanes.load(&FULL_THEN_EMPTY[MAX_WIDTH.saturating_sub(end - next)..]);
                    let mut free = [least; ROWS];
                    for line in 0..ROWS {
                        free[line] = lanes.load(&block[rows[line]].0[lane..]);
                        least = lanes.min(least, free[line]);
                    }
                    let key = lanes.xor(lanes.load(&block[block.len() - 1].0[lane..]), first_key);
                    let (viable, count) = lanes.select_nonzero(least);
                    pack(lanes, lines, len, &free, viable);
                    pack(lanes, &mut lines[ROWS..], len, &[key], viable);
                    len += count;
                    next += L::WIDTH;
                }
                queue.len = len;
                next
            },
        )
    }

    /// Gives one child to each of the last batch of nodes that have `ROWS` rows left.
    fn sweep<const ROWS: usize>(&mut self) {
        self.lanes.enable(
            #[inline(always)]
            move || {
                let lanes = self.lanes;
                let Some(now) = ROWS.checked_sub(1) else { unreachable!("finished placements are not swept") };
                let [children, parents] = &mut self.queues[now..=ROWS] else { unreachable!("the range has two") };
                let (from, to) = (&mut parents.lines[..=ROWS], &mut children.lines[..ROWS]);
                let mut attacks = [lanes.table(&Attacks::default()); ROWS];
                for (table, plain) in attacks[..now].iter_mut().zip(&parents.attacks) {
                    *table = lanes.table(plain);
                }
                let end = parents.len;
                let mut next = end.saturating_sub(self.batch) / L::WIDTH * L::WIDTH;
                let (mut kept, mut born) = (next, children.len);
                // The lanes past the end have no column to try, so they neither breed nor stay.
                lanes.store(&mut from[now].0[end..], lanes.splat(0));

                // Children are stored a step late, when the long chain that selects them has ended.
                let mut waiting = [lanes.splat(0); ROWS];
                let (mut viable, mut viable_count) = lanes.select_nonzero(lanes.splat(0));
                while next < end {
                    let key = lanes.load(&from[ROWS].0[next..]);
                    let mut parent = [key; ROWS];
                    for line in 0..ROWS {
                        parent[line] = lanes.load(&from[line].0[next..]);
                    }
                    let untried = lanes.without_lowest_bit(parent[now]);
                    let queen = lanes.xor(parent[now], untried);
                    parent[now] = untried;

                    // The child has one row fewer, so its key takes the place of the filled row.
                    let (mut child, mut least) = ([lanes.xor(key, queen); ROWS], queen);
                    let columns = lanes.columns(queen);
                    for line in 0..now {
                        child[line] = lanes.strike(parent[line], &attacks[line], columns);
                        least = lanes.min(least, child[line]);
                    }
                    if ROWS == 1 {
                        // With no row left to check, every child lives: there is nothing to pack.
                        lanes.store(&mut to[0].0[born..], child[0]);
                        born += L::WIDTH.min(end - next);
                    } else {
                        pack(lanes, to, born, &waiting, viable);
                        born += viable_count;
                        (waiting, (viable, viable_count)) = (child, lanes.select_nonzero(least));
                    }

                    let (unfinished, count) = lanes.select_nonzero(untried);
                    pack(lanes, from, kept, &parent, unfinished);
                    pack(lanes, &mut from[ROWS..], kept, &[key], unfinished);
                    kept += count;
                    next += L::WIDTH;
                }
                pack(lanes, to, born, &waiting, viable);
                (parents.len, children.len) = (kept, born + viable_count);
            },
        );
    }
}

/// Writes the selected lanes of each vector to its line, from position `at`.
#[inline(always)]
fn pack<L: Lanes, const COUNT: usize>(
    lanes: L,
    lines: &mut [Line],
    at: usize,
    vectors: &[L::Vector; COUNT],
    selection: L::Selection,
) {
    for line in 0..COUNT {
        lanes.store_selected(&mut lines[line].0[at..], vectors[line], selection);
    }
}
