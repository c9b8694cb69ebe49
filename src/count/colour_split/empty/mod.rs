//! The [colour split](super) of an empty board, with many row patterns counted at once.
//!
//! Row patterns that differ in a few rows would repeat most of each other's search, and nearly all of a
//! search is its last rows. So the [`tasks`] sorts them into [families](family), the [`search`] places the
//! rows that a family shares, and the [`tails`] count the rest in bits, without placing them. The [`join`]
//! multiplies the two colours' [tables](table). docs/counting.md has the whole method.

mod classes;
mod colour;
mod cover;
mod family;
mod join;
mod level;
mod search;
pub(crate) mod sets;
mod symmetry;
mod table;
mod tails;
mod tasks;
#[cfg(test)]
mod tests;
mod timing;
mod tuning;

use std::sync::{Mutex, PoisonError};

pub(crate) use classes::EmptyBoard;
pub(crate) use tasks::Slab;
#[cfg(feature = "gpu")]
pub(crate) use {
    colour::{Colour, middle_first},
    family::Grouping,
    join::Join,
    sets::{MAX_LINES, Numbering},
    symmetry::Ranked,
    tasks::Task,
};

use crate::control::{Control, Stopped};
use crate::count::kernel::Kernel;
use crate::count::plan::Block;
use crate::count::workers::Workers;

impl EmptyBoard {
    /// Within a factor of two or so of the AVX-512 kernel on Zen 5, from n = 16 to 28.
    pub fn estimated_seconds(&self) -> f64 {
        4.0 * libm::pow(5.5, self.size as f64 - 20.0)
    }

    /// Half as much again as was measured from n = 24 to 32. The tables double with every two rows.
    pub fn bytes_per_thread(&self) -> f64 {
        f64::from(6 << 10) * f64::from(1 << self.size.div_ceil(2))
    }

    pub fn count(&self, kernel: Kernel, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        // A stint may take many minutes, so progress goes by tasks.
        let (stints, done) = (self.stints(self.tracks(kernel), workers.threads()), &Mutex::new(0.0));
        workers.sum(stints.map(|stint| (stint, 0.0)), Control::new(), || {
            let mut worker = self.worker(kernel, control);
            move |stint| {
                control.check()?;
                stint.tasks(self).try_fold(0, |total, (task, share)| {
                    let subtotal = worker.run(&task)?;
                    let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                    *done += share;
                    control.report(*done);
                    control.check().map(|()| total + subtotal)
                })
            }
        })
    }

    pub fn block_counter<'a>(
        &'a self,
        kernel: Kernel,
        control: Control<'a>,
    ) -> impl FnMut(&Block) -> Result<u128, Stopped> + 'a {
        let (mut worker, tracks) = (self.worker(kernel, control), self.tracks(kernel));
        move |block| {
            let [even_rows, odd_rows, column_sets] = &self.sets_of(block);
            Slab { even_rows, odd_rows, column_sets }
                .split(tracks)
                .flat_map(|slab| slab.tasks(self, self.tuning.grouping))
                .map(|task| worker.run(&task))
                .sum()
        }
    }
}
