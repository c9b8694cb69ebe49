//! Counts a block on the worker's own thread, with one of the CPU's [kernels](crate::count::kernel).

use super::interface::{Backend, BlockCounter, Fault};
use crate::control::Control;
use crate::count::colour_split::ColourSplit;
use crate::count::kernel::Kernel;

pub(crate) struct Cpu<'a> {
    split: &'a ColourSplit,
    kernel: Kernel,
}

impl<'a> Cpu<'a> {
    pub fn new(split: &'a ColourSplit, kernel: Kernel) -> Self {
        Self { split, kernel }
    }
}

impl Backend for Cpu<'_> {
    fn bytes_per_worker(&self) -> f64 {
        self.split.bytes_per_thread()
    }

    fn block_counter<'a>(&'a self, control: Control<'a>) -> BlockCounter<'a> {
        let mut counter = self.kernel.is_available().then(|| self.split.block_counter(self.kernel, control));
        Box::new(move |block| Ok(counter.as_mut().ok_or(Fault::Unavailable(self.kernel))?(block)?))
    }
}
