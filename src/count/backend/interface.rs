//! What a back end must do.

use crate::control::{Control, Stopped};
use crate::count::kernel::Kernel;
use crate::count::plan::Subtotals;

/// Something that counts the blocks of one board.
pub(crate) trait Backend: Sync {
    /// About the most memory that a worker takes.
    fn bytes_per_worker(&self) -> f64;

    /// Each worker makes one.
    fn block_counter<'a>(&'a self, control: Control<'a>) -> BlockCounter<'a>;
}

pub(crate) type BlockCounter<'a> = Box<Subtotals<'a, Fault>>;

/// Why a block has no subtotal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Stopped,
    Unavailable(Kernel),
}

impl From<Stopped> for Fault {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
