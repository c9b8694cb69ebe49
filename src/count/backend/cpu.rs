//! Counts a block on the worker's own thread, with one of the CPU's [kernels](crate::count::kernel).

use super::interface::{Backend, BlockCounter, Fault};
use crate::control::Control;
use crate::count::colour_split::ColourSplit;
use crate::count::kernel::Kernel;
use crate::count::sampling::{Mean, Sampling};
use crate::count::workers::Workers;

pub(super) struct Cpu {
    pub split: ColourSplit,
    pub kernel: Kernel,
}

impl Backend for Cpu {
    fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn estimated_seconds(&self) -> f64 {
        self.split.estimated_seconds(self.kernel)
    }

    fn bytes_per_worker(&self) -> f64 {
        self.split.bytes_per_thread()
    }

    fn block_counter<'a>(&'a self, control: Control<'a>) -> BlockCounter<'a> {
        let mut counter = self.split.block_counter(self.kernel, control);
        Box::new(move |block| Ok(counter(block)?))
    }

    /// In tasks, not blocks: a small board has too few of those to keep many cores busy.
    fn count(&self, workers: &Workers, control: Control<'_>) -> Result<u128, Fault> {
        Ok(self.split.count(self.kernel, workers, control)?)
    }

    fn time(&self, sampling: Sampling<'_>) -> Result<Mean, Fault> {
        Ok(self.split.time(self.kernel, sampling)?)
    }
}
