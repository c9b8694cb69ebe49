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
mod tuning;

use colour::Colours;
pub(crate) use colour::{MAX_OF_ONE_PARITY, MAX_ROWS};
use join::Worker;
use tasks::Tasks;
use tuning::Tuning;

use crate::board::Remainder;
use crate::control::{Control, Stopped};
use crate::count::cpu_clock;
use crate::count::kernel::{Kernel, KernelWork, Lanes};
use crate::count::plan::{Subtotals, Units};
use crate::count::sampling::{Mean, Random, Sampling};
use crate::count::workers::Workers;

/// A board, ready to be counted by colour split.
pub(super) struct ConstrainedBoard {
    colours: Colours,
    tuning: Tuning,
    tasks: Tasks,
}

impl ConstrainedBoard {
    /// `None` if the board is past [`MAX_ROWS`] or [`MAX_OF_ONE_PARITY`].
    pub fn new(remainder: &Remainder) -> Option<Self> {
        Self::tuned(remainder, Tuning::default())
    }

    fn tuned(remainder: &Remainder, tuning: Tuning) -> Option<Self> {
        let colours = Colours::of(remainder)?;
        Some(Self { tasks: Tasks::new(&colours, &tuning), colours, tuning })
    }

    /// A rough time on one thread, for choosing a method.
    pub fn estimated_seconds(&self) -> f64 {
        self.tasks.seconds
    }

    pub fn bytes_per_thread(&self) -> f64 {
        self.tasks.bytes_per_thread()
    }

    pub fn units(&self) -> Units {
        let Colours { even_columns, odd_columns, .. } = self.colours;
        Units { unfilled_rows: even_columns + odd_columns, even_columns, classes: self.tasks.reaches() }
    }

    pub fn block_counter<'a>(&'a self, kernel: Kernel, control: Control<'a>) -> Box<Subtotals<'a>> {
        struct New<'a>(&'a ConstrainedBoard, Control<'a>);

        impl<'a> KernelWork for New<'a> {
            type Output = Box<Subtotals<'a>>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(board, control) = self;
                let mut worker = Worker::new(lanes, &board.colours, &board.tuning, control);
                Box::new(move |block| {
                    board.tasks.of_block(block).map(|task| control.check().and_then(|()| worker.run(task, || ()))).sum()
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
                let Self(board, workers, control) = self;
                workers.sum(board.tasks.all(), control, || {
                    let mut worker = Worker::new(lanes, &board.colours, &board.tuning, control);
                    move |task| worker.run(task, || ())
                })
            }
        }

        kernel.run(Run(self, workers, control)).expect("the caller checked the kernel")
    }

    /// In seconds of one thread, from joins that are drawn at random and really run. The kernel must be available.
    pub fn time(&self, kernel: Kernel, sampling: Sampling<'_>) -> Result<Mean, Stopped> {
        struct Run<'a>(&'a ConstrainedBoard, Sampling<'a>);

        impl KernelWork for Run<'_> {
            type Output = Result<Mean, Stopped>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(board, sampling) = self;
                sampling.mean(|| {
                    let mut worker = Worker::new(lanes, &board.colours, &board.tuning, sampling.control);
                    move |random: &mut Random| {
                        let Some((task, repeats)) = board.tasks.draw(random) else { return Ok(0.0) };
                        let (mut repeats, mut start, mut seconds) = (repeats.into_iter(), cpu_clock::now(), 0.0);
                        worker.run(task, || {
                            let lap = std::mem::replace(&mut start, cpu_clock::now());
                            seconds += (start - lap) * repeats.next().expect("a task has three stages");
                        })?;
                        Ok(seconds)
                    }
                })
            }
        }

        kernel.run(Run(self, sampling)).expect("the caller checked the kernel")
    }
}
