//! The search's inner loop: a sweep gives children to the nodes of one queue, a vector at a time.
//!
//! A step puts each lane's queen on its lowest free column, and packs the children that still have a
//! square in every row into the next queue. A parent that has more columns to try must be kept. Most
//! instruction sets pack it back into its queue. But those stores are unaligned, and slow; so where a
//! vector can be refilled, a parent stays in its lane, and the top of the queue fills the gaps:
//!
//! ```text
//!    to try, in the lanes    0100  0000  0110  0000        queue   ...  1010  0011  1001
//!    after the refill        0100  0011  0110  1001                ...  1010
//! ```

use crate::count::kernel::{Attacks, Lanes, MASK_BITS, MAX_WIDTH, Mask};

/// The most nodes that wait in a queue before it is swept.
pub(super) const MAX_BATCH: usize = 1024;

/// A refill waits for the step before it, so a sweep takes turns among up to this many crews, with up
/// to this many vectors in all: the other registers hold the tables and the children.
const MAX_CREWS: usize = 4;
const CREW_VECTORS: usize = 10;

/// Each line starts with this many zeros, which is what the crews get when their queue runs out.
pub(super) const FLOOR: usize = MAX_CREWS * MAX_WIDTH;

/// A queue is under one batch when a sweep starts to feed it. The sweep adds at most a batch and a
/// step of each crew, and a store may write one vector past the end.
const CAPACITY: usize = FLOOR + 2 * MAX_BATCH + (MAX_CREWS + 1) * MAX_WIDTH;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Line(pub [Mask; CAPACITY]);

pub(super) struct Queue {
    pub lines: Vec<Line>,
    /// The nodes are from [`FLOOR`] up to here.
    pub top: usize,
    /// From the row to fill now, to each of the others.
    pub attacks: [Attacks; MASK_BITS],
}

impl Queue {
    pub fn new(rows: usize) -> Self {
        Self { lines: vec![Line([0; CAPACITY]); rows + 1], top: FLOOR, attacks: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.top - FLOOR
    }
}

/// A node in each lane. A lane with no column to try is empty.
#[derive(Clone, Copy)]
struct Crew<V, const ROWS: usize> {
    free: [V; ROWS],
    key: V,
}

/// A child in each lane, and a vector that is zero where that child is dead.
type Brood<V, const ROWS: usize> = ([V; ROWS], V);

struct Sweep<'a, L: Lanes, const ROWS: usize> {
    lanes: L,
    attacks: [L::Table; ROWS],
    /// The two queues, and how high each is filled.
    from: &'a mut [Line],
    top: usize,
    to: &'a mut [Line],
    born: usize,
}

/// Tries about a batch of moves from `parents`, whose nodes have `ROWS` rows left.
#[inline(always)]
pub(super) fn sweep<L: Lanes, const ROWS: usize>(lanes: L, parents: &mut Queue, children: &mut Queue, batch: usize) {
    let mut attacks = [lanes.table(&Attacks::default()); ROWS];
    for (table, plain) in attacks[..ROWS - 1].iter_mut().zip(&parents.attacks) {
        *table = lanes.table(plain);
    }
    let (from, to) = (&mut parents.lines[..=ROWS], &mut children.lines[..ROWS]);
    let mut sweep = Sweep { lanes, attacks, from, top: parents.top, to, born: children.top };
    if L::REFILLS {
        sweep.by_refilling(batch)
    } else {
        sweep.by_packing(batch)
    }
    (parents.top, children.top) = (sweep.top, sweep.born);
}

impl<L: Lanes, const ROWS: usize> Sweep<'_, L, ROWS> {
    /// Gives one child to each of the last batch of nodes.
    #[inline(always)]
    fn by_packing(&mut self, batch: usize) {
        let (lanes, end) = (self.lanes, self.top);
        let mut next = end.saturating_sub(batch).max(FLOOR) / L::WIDTH * L::WIDTH;
        self.top = next;
        lanes.store(&mut self.from[ROWS - 1].0[end..], lanes.splat(0));

        // Children are stored a step late, when the long chain that selects them has ended.
        let (mut waiting, (mut viable, mut count)) = ([lanes.splat(0); ROWS], lanes.select_nonzero(lanes.splat(0)));
        while next < end {
            let key = lanes.load(&self.from[ROWS].0[next..]);
            let mut crew = Crew { free: [key; ROWS], key };
            for line in 0..ROWS {
                crew.free[line] = lanes.load(&self.from[line].0[next..]);
            }
            let (child, least) = self.breed(&mut crew);
            if ROWS == 1 {
                self.store_keys(child[0], L::WIDTH.min(end - next));
            } else {
                pack(lanes, self.to, self.born, &waiting, viable);
                self.born += count;
                (waiting, (viable, count)) = (child, lanes.select_nonzero(least));
            }
            self.put_back(&mut crew);
            next += L::WIDTH;
        }
        pack(lanes, self.to, self.born, &waiting, viable);
        self.born += count;
    }

    /// Goes on until a batch of children is born, or the queue is empty.
    #[inline(always)]
    fn by_refilling(&mut self, batch: usize) {
        let (empty, full) = (self.lanes.splat(0), self.born + batch);
        assert!(self.top + MAX_WIDTH <= CAPACITY && full <= FLOOR + 2 * MAX_BATCH);
        // Each is named, since an array would live in memory.
        let [mut a, mut b, mut c, mut d] = [Crew { free: [empty; ROWS], key: empty }; MAX_CREWS];
        let crews = CREW_VECTORS / (ROWS + 1);
        macro_rules! for_each_crew {
            ($method:ident) => {
                self.$method(&mut a);
                if crews > 1 {
                    self.$method(&mut b);
                }
                if crews > 2 {
                    self.$method(&mut c);
                }
                if crews > 3 {
                    self.$method(&mut d);
                }
            };
        }
        while self.top > FLOOR && self.born < full {
            for_each_crew!(refill_and_breed);
        }
        self.top = self.top.max(FLOOR);
        for_each_crew!(put_back);
    }

    #[inline(always)]
    fn refill_and_breed(&mut self, crew: &mut Crew<L::Vector, ROWS>) {
        let lanes = self.lanes;
        let (gaps, count) = lanes.gaps(crew.free[ROWS - 1]);
        self.top -= count;
        for line in 0..ROWS {
            crew.free[line] = lanes.refill(crew.free[line], &self.from[line].0[self.top..], gaps);
        }
        crew.key = lanes.refill(crew.key, &self.from[ROWS].0[self.top..], gaps);

        let (child, least) = self.breed(crew);
        if ROWS == 1 && self.top >= FLOOR {
            self.store_keys(child[0], L::WIDTH);
        } else {
            let (viable, count) = lanes.select_nonzero(least);
            pack(lanes, self.to, self.born, &child, viable);
            self.born += count;
        }
    }

    /// Takes the lowest column that each node has left to try.
    #[inline(always)]
    fn breed(&self, Crew { free, key }: &mut Crew<L::Vector, ROWS>) -> Brood<L::Vector, ROWS> {
        let (lanes, now) = (self.lanes, ROWS - 1);
        let untried = lanes.without_lowest_bit(free[now]);
        let queen = lanes.xor(free[now], untried);
        free[now] = untried;

        // The child has one row fewer, so its key takes the place of the filled row.
        let key = lanes.xor(*key, queen);
        let (mut child, mut least) = ([if ROWS == 1 { lanes.halve(key) } else { key }; ROWS], queen);
        let columns = lanes.columns(queen);
        for line in 0..now {
            child[line] = lanes.strike(free[line], &self.attacks[line], columns);
            least = lanes.min(least, child[line]);
        }
        (child, least)
    }

    /// With no row left to check, every child lives: there is nothing to pack.
    #[inline(always)]
    fn store_keys(&mut self, keys: L::Vector, count: usize) {
        self.lanes.store(&mut self.to[0].0[self.born..], keys);
        self.born += count;
    }

    /// Returns the nodes that have columns left to their queue.
    #[inline(always)]
    fn put_back(&mut self, crew: &mut Crew<L::Vector, ROWS>) {
        let (unfinished, count) = self.lanes.select_nonzero(crew.free[ROWS - 1]);
        pack(self.lanes, self.from, self.top, &crew.free, unfinished);
        pack(self.lanes, &mut self.from[ROWS..], self.top, &[crew.key], unfinished);
        self.top += count;
    }
}

/// Writes the selected lanes of each vector to its line, from position `at`.
#[inline(always)]
pub(super) fn pack<L: Lanes, const COUNT: usize>(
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
