//! The [colour split](super) of a constrained board, one row pattern at a time.
//!
//! The [`tasks`] runs over (Re, Ro, Ce); [`seeds`] fill the even columns; the [`search`] fills the odd
//! ones; and the [`join`] sums over Co. docs/counting.md has the whole method.

mod colour;
mod cost;
mod join;
mod search;
mod seeds;
mod sweep;
mod tally;
mod tasks;
#[cfg(test)]
mod tests;
mod timing;

use colour::Colours;
pub(crate) use colour::{MAX_OF_ONE_PARITY, MAX_ROWS};
use tasks::Tasks;

use super::BlockCounter;
use crate::board::Remainder;
use crate::control::{Control, Stopped};
use crate::count::kernel::{Kernel, KernelWork, Lanes};
use crate::count::plan::Units;
use crate::count::workers::Workers;

/// The sizes of buffers. Tests shrink them, to force the rare paths.
#[derive(Clone, Debug)]
struct Tuning {
    /// The nodes that wait in a queue before it is swept.
    batch: usize,
    /// Sets of even columns are searched together for as long as their keys fit in this.
    key_bits: usize,
    /// The largest count that the narrow tally accepts.
    tally_limit: u16,
    /// The memory for a slab's light seeds. A task's dark seeds get half as much.
    seed_bytes: usize,
    /// The seeds in one piece of a list that is too long to keep.
    piece_seeds: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            batch: sweep::MAX_BATCH,
            key_bits: 14,
            tally_limit: u16::MAX,
            seed_bytes: 192 << 20,
            piece_seeds: 1 << 12,
        }
    }
}

/// A board, ready to be counted by colour split.
pub(super) struct ConstrainedBoard {
    colours: Colours,
    tuning: Tuning,
    plan: Tasks,
}

impl ConstrainedBoard {
    /// `None` if the board is past [`MAX_ROWS`] or [`MAX_OF_ONE_PARITY`].
    pub fn new(remainder: &Remainder) -> Option<Self> {
        Self::tuned(remainder, Tuning::default())
    }

    fn tuned(remainder: &Remainder, tuning: Tuning) -> Option<Self> {
        let colours = Colours::of(remainder)?;
        Some(Self { plan: Tasks::new(&colours, &tuning), colours, tuning })
    }

    /// A rough time on one thread, for choosing a method.
    pub fn estimated_seconds(&self) -> f64 {
        self.plan.seconds
    }

    pub fn bytes_per_thread(&self) -> f64 {
        self.plan.bytes_per_thread()
    }

    pub fn units(&self) -> Units {
        let Colours { even_columns, odd_columns, .. } = self.colours;
        Units { unfilled_rows: even_columns + odd_columns, even_columns, classes: self.plan.reaches() }
    }

    pub fn block_counter<'a>(&'a self, kernel: Kernel, control: Control<'a>) -> BlockCounter<'a> {
        struct New<'a>(&'a ConstrainedBoard, Control<'a>);

        impl<'a> KernelWork for New<'a> {
            type Output = BlockCounter<'a>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(split, control) = self;
                let mut worker = join::Worker::new(lanes, split, control);
                Box::new(move |block| {
                    split.plan.tasks_of(block).map(|task| control.check().and_then(|()| worker.run(task, || ()))).sum()
                })
            }
        }

        kernel.run(New(self, control)).expect("the caller checked the kernel")
    }

    /// Counts the ways to put a queen in every unfilled row. The kernel must be available.
    pub fn count(&self, kernel: Kernel, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        struct Run<'a>(&'a ConstrainedBoard, &'a Workers, Control<'a>);

        impl KernelWork for Run<'_> {
            type Output = Result<u128, Stopped>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(split, workers, control) = self;
                workers.sum(split.plan.tasks(), control, || {
                    let mut worker = join::Worker::new(lanes, split, control);
                    move |task| worker.run(task, || ())
                })
            }
        }

        kernel.run(Run(self, workers, control)).expect("the caller checked the kernel")
    }
}
