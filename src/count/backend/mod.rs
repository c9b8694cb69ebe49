//! What counts the blocks of a [plan](super::plan). A back end is given a block, and gives its subtotal or
//! fails; the order, the threads, progress and stopping are the same for all.

mod blocks;
mod cpu;
#[cfg(feature = "gpu")]
pub(crate) mod gpu;
mod interface;

pub(crate) use blocks::count_blocks;
pub(crate) use interface::{Backend, Fault};

use super::colour_split::ColourSplit;
use super::kernel::Kernel;
use crate::control::Control;

/// Which back end to use. Holding one proves that this machine has it.
#[derive(Clone)]
pub(crate) struct Choice {
    pub kernel: Kernel,
    /// By number, for the GPU.
    #[cfg(feature = "gpu")]
    adapters: Vec<usize>,
}

impl Choice {
    pub fn new(
        kernel: Kernel,
        #[cfg_attr(not(feature = "gpu"), expect(unused))] device: Option<&str>,
    ) -> Result<Self, Fault> {
        match kernel {
            #[cfg(feature = "gpu")]
            Kernel::Gpu => Ok(Self { kernel, adapters: gpu::adapters::choose(device).map_err(Fault::Device)? }),
            #[cfg(not(feature = "gpu"))]
            Kernel::Gpu => Err(Fault::Device("this build has no GPU kernel; build it with the gpu feature".to_owned())),
            _ if !kernel.runs_on_this_cpu() => Err(Fault::Unavailable(kernel)),
            _ => Ok(Self {
                kernel,
                #[cfg(feature = "gpu")]
                adapters: Vec::new(),
            }),
        }
    }

    /// The GPU needs an empty board.
    pub fn open(
        &self,
        split: ColourSplit,
        #[cfg_attr(not(feature = "gpu"), expect(unused))] control: Control<'_>,
    ) -> Result<Box<dyn Backend>, Fault> {
        #[cfg(feature = "gpu")]
        if self.kernel == Kernel::Gpu {
            let board = split.into_empty().expect("the caller checked the board");
            return Ok(Box::new(gpu::Gpu::new(board, &self.adapters, control)?));
        }
        Ok(Box::new(cpu::Cpu { split, kernel: self.kernel }))
    }
}

impl Kernel {
    /// Whether this machine can run the kernel. For [`Kernel::Gpu`], whether it has a GPU that a count would use.
    pub fn is_available(self) -> bool {
        Choice::new(self, None).is_ok()
    }
}
