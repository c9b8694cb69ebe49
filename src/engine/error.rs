//! Why a search gave no answer. "No solution" is an answer, never an error.

use std::fmt::Display;

use crate::board::Rules;
use crate::count::backend::Fault;
use crate::count::kernel::Kernel;

/// A request that can't be met, or a count that was stopped.
///
/// ```
/// use queens::{Board, SearchError};
///
/// assert!(matches!(queens::count(&Board::new(5000)), Err(SearchError::TooLarge { .. })));
/// assert_eq!(queens::count(&Board::new(3)), Ok(0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The [`Control`](crate::Control) stopped the work before it had an answer.
    #[error("stopped before the answer was known")]
    Stopped,
    /// The board is past a limit.
    #[error("{reason}")]
    #[non_exhaustive]
    TooLarge {
        /// Which limit, and what the board has.
        reason: String,
    },
    /// The method does not take this kind of board or request.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// What is missing, and what to use instead.
        reason: String,
    },
    /// Fewer queens were asked for than the board already has.
    #[error("the board's fixed queens ({fixed}) outnumber the queens asked for in all ({asked})")]
    #[non_exhaustive]
    TooFewQueens {
        /// The queens asked for.
        asked: u64,
        /// The queens on the board.
        fixed: u64,
    },
    /// This CPU lacks the kernel's instructions.
    #[error("this CPU can't run the {kernel} kernel; it can run {}", available_kernels())]
    #[non_exhaustive]
    KernelUnavailable {
        /// The kernel asked for.
        kernel: Kernel,
    },
    /// There is no such GPU, or it failed. What it had in hand is not used.
    #[error("{reason}")]
    #[non_exhaustive]
    Device {
        /// Which, and why.
        reason: String,
    },
    /// The threads could not be started.
    #[error("can't run on {threads} threads: {reason}")]
    #[non_exhaustive]
    Threads {
        /// The number asked for.
        threads: usize,
        /// Why not.
        reason: String,
    },
}

impl SearchError {
    /// An error unless the rules are the plain ones, for something that knows no others.
    pub(crate) fn unless_plain(rules: &Rules, what: impl Display) -> Result<(), Self> {
        let reason = || format!("{what} can't honour the rules of {rules}");
        if rules.is_plain() { Ok(()) } else { Err(Self::Unsupported { reason: reason() }) }
    }
}

impl From<crate::control::Stopped> for SearchError {
    fn from(_: crate::control::Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Fault> for SearchError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Stopped => Self::Stopped,
            Fault::Unavailable(kernel) => Self::KernelUnavailable { kernel },
            Fault::Device(reason) => Self::Device { reason },
        }
    }
}

fn available_kernels() -> String {
    Kernel::available().map(Kernel::name).collect::<Vec<_>>().join(", ")
}
