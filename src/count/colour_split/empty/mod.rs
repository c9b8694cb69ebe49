//! The [colour split](super) of an empty board, with many row patterns counted at once.
//!
//! Row patterns that differ in a few rows would repeat most of each other's search, and nearly all of a
//! search is its last rows. So the [`tasks`] sorts them into [families](family), the [`search`] places the
//! rows that a family shares, and the [`tails`] count the rest in bits, without placing them. The [`join`]
//! multiplies the two colours' [tables](table). docs/counting.md has the whole method.

mod colour;
mod family;
mod join;
mod level;
mod search;
mod sets;
mod symmetry;
mod table;
mod tails;
mod tasks;
#[cfg(test)]
mod tests;
mod timing;

use join::{Join, Worker};
use sets::Numbering;
use symmetry::Fold;
use tasks::{Class, Slab};

use super::BlockCounter;
use crate::control::{Control, Stopped};
use crate::count::kernel::{Kernel, KernelWork, Lanes};
use crate::count::workers::Workers;

/// Choices that change the time and never the count. Tests vary them, to force the rare paths.
#[derive(Clone, Debug)]
struct Tuning {
    /// Whether each group of a vector has its own set of even columns, or all share one.
    has_tracks: bool,
    /// The rows that are counted, not searched: 2 or 3.
    tail_rows: usize,
    /// A level is made in parts of about this size.
    level_octets: usize,
    /// The last level's parts are smaller, so that they are counted while still in the cache.
    last_level_octets: usize,
    /// The room for each colour's seeds, which are otherwise listed again for each family.
    kept_seed_octets: usize,
    /// A byte counts up from here, and is emptied once it reaches 128.
    empty_byte: u8,
    /// A 16-bit counter is emptied once it needs more bits than this.
    counter_bits: u32,
}

impl Tuning {
    /// A bucket has a handful of nodes at n = 20, and hundreds at 28. Short lists need tracks to fill a
    /// vector, and a third row saves them a level that would be mostly padding.
    fn for_size(size: usize) -> Self {
        Self {
            has_tracks: size <= 25,
            tail_rows: if size <= 24 { 3 } else { 2 },
            level_octets: 1 << 18,
            last_level_octets: 256,
            kept_seed_octets: 1 << 17,
            empty_byte: 0,
            counter_bits: 15,
        }
    }
}

/// An empty board of up to 32 rows, ready to be counted.
pub(super) struct EmptyBoard {
    size: usize,
    fold: Fold,
    numbering: Numbering,
    tuning: Tuning,
    classes: Vec<Class>,
}

impl EmptyBoard {
    pub fn new(size: usize) -> Self {
        Self::tuned(size, Tuning::for_size(size))
    }

    fn tuned(size: usize, tuning: Tuning) -> Self {
        let (fold, numbering) = (Fold::new(size), Numbering::new(size.div_ceil(2)));
        Self { size, fold, classes: Class::all(size, fold, &numbering), numbering, tuning }
    }

    /// Within a factor of two or so of the AVX-512 kernel on Zen 5, from n = 16 to 28.
    pub fn estimated_seconds(&self) -> f64 {
        4.0 * libm::pow(5.5, self.size as f64 - 20.0)
    }

    /// Half as much again as was measured from n = 24 to 32. The tables double with every two rows.
    pub fn bytes_per_thread(&self) -> f64 {
        f64::from(6 << 10) * f64::from(1 << self.size.div_ceil(2))
    }

    pub fn count(&self, kernel: Kernel, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        workers.sum(self.tasks(self.slabs(kernel)), control, || {
            let mut worker = self.worker(kernel, control);
            move |task| worker.run(&task)
        })
    }

    pub fn block_counter<'a>(&'a self, kernel: Kernel, control: Control<'a>) -> BlockCounter<'a> {
        let (mut worker, tracks) = (self.worker(kernel, control), self.tracks(kernel));
        Box::new(move |block| {
            let [even_rows, odd_rows, column_sets] = &self.sets_of(block);
            Slab { even_rows, odd_rows, column_sets }
                .split(tracks)
                .flat_map(|slab| slab.tasks(self))
                .map(|task| worker.run(&task))
                .sum()
        })
    }

    /// How many sets of even columns are searched side by side.
    fn tracks(&self, kernel: Kernel) -> usize {
        struct Groups;

        impl KernelWork for Groups {
            type Output = usize;

            fn run<L: Lanes>(self, _: L) -> usize {
                L::GROUPS
            }
        }

        if self.tuning.has_tracks { kernel.run(Groups).expect("the caller checked the kernel") } else { 1 }
    }

    fn worker<'a>(&'a self, kernel: Kernel, control: Control<'a>) -> Box<dyn Join + 'a> {
        struct New<'a>(&'a EmptyBoard, Control<'a>);

        impl<'a> KernelWork for New<'a> {
            type Output = Box<dyn Join + 'a>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(board, control) = self;
                if const { L::GROUPS == 4 } && board.tuning.has_tracks {
                    Box::new(Worker::<L, 4>::new(lanes, board, control))
                } else if const { L::GROUPS == 2 } && board.tuning.has_tracks {
                    Box::new(Worker::<L, 2>::new(lanes, board, control))
                } else {
                    Box::new(Worker::<L, 1>::new(lanes, board, control))
                }
            }
        }

        kernel.run(New(self, control)).expect("the caller checked the kernel")
    }
}
