//! What a back end must do.

use crate::control::{Control, Stopped};
use crate::count::kernel::Kernel;
use crate::count::plan::Subtotals;
use crate::count::sampling::{Mean, Sampling};
use crate::count::workers::Workers;

/// Something that counts the blocks of one board.
pub(crate) trait Backend: Sync {
    fn kernel(&self) -> Kernel;

    /// How many it has, if it works on devices and not on the CPU's cores.
    fn devices(&self) -> Option<usize> {
        None
    }

    /// How many blocks it takes at once, given this many threads.
    fn workers(&self, threads: usize) -> usize {
        threads
    }

    /// A rough time on one core or device, for choosing a method.
    fn estimated_seconds(&self) -> f64;

    /// About the most memory that a worker takes.
    fn bytes_per_worker(&self) -> f64;

    /// Each worker makes one.
    fn block_counter<'a>(&'a self, control: Control<'a>) -> BlockCounter<'a>;

    /// The whole count, where no subtotal is wanted.
    fn count(&self, workers: &Workers, control: Control<'_>) -> Result<u128, Fault>;

    /// The seconds that the count would take on one core or device, from samples of it.
    fn time(&self, sampling: Sampling<'_>) -> Result<Mean, Fault>;
}

pub(crate) type BlockCounter<'a> = Box<Subtotals<'a, Fault>>;

/// Why a block has no subtotal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Stopped,
    Unavailable(Kernel),
    /// A GPU is missing, or has failed. The text says which, and why.
    Device(String),
}

impl From<Stopped> for Fault {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
