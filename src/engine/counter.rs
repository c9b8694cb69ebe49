//! The ways to count, behind one face.

use std::fmt;

use crate::board::Board;
use crate::control::Control;
use crate::count::backend::{Backend, Fault};
use crate::count::bitmask;
use crate::count::kernel::Kernel;
use crate::count::workers::Workers;
use crate::search::Backtracking;
use crate::search::exact::{Exact, Orbits};

/// A way to count. All give the same answers, so one can check another.
///
/// ```
/// use queens::{Board, Count, Method};
///
/// let method: Method = "backtracking".parse()?;
/// assert!(Method::ALL.contains(&method) && method.name() == "backtracking");
/// assert_eq!(Count::new(&Board::new(8)).method(method).run()?.solutions, 92);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Counts the dark and the light squares' queens apart, and joins the two. Needs the plain rules,
    /// and a queen in every row.
    ColourSplit,
    /// Forward checking over the open squares: the fastest when they are few.
    Backtracking,
    /// The textbook search with three bit masks, for the plain rules and sizes up to 64. Slow, and easy to trust.
    Bitmask,
    /// The exact solver's search, by rows and columns: for a large board with few open squares, and for
    /// any rules but the plain ones. Needs a queen in every row.
    Propagation,
}

impl Method {
    /// Every method.
    pub const ALL: &'static [Self] = &[Self::ColourSplit, Self::Backtracking, Self::Bitmask, Self::Propagation];

    /// The method's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::ColourSplit => "colour-split",
            Self::Backtracking => "backtracking",
            Self::Bitmask => "bitmask",
            Self::Propagation => "propagation",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One method, prepared for one board.
pub(super) enum Counter<'a> {
    Split(Box<dyn Backend>),
    Backtracking(Backtracking),
    Propagation(Exact<'a>, f64),
    Orbits(Orbits<'a>, f64),
    /// By propagation, which was over sooner than an estimate of its time would be.
    Finished(u128),
    Bitmask {
        board: &'a Board,
        queens: u64,
        seconds: f64,
    },
}

/// The most that a thread may need for any of these.
pub(super) fn bytes_per_thread(counters: &[Counter<'_>]) -> f64 {
    let bytes = |counter: &Counter<'_>| match counter {
        Counter::Split(backend) => backend.bytes_per_worker(),
        Counter::Backtracking(backtracking) => backtracking.bytes_per_thread(),
        // The exact solver fits its own team to the memory.
        Counter::Propagation(..) | Counter::Orbits(..) | Counter::Finished(_) | Counter::Bitmask { .. } => 0.0,
    };
    counters.iter().map(bytes).fold(0.0, f64::max)
}

impl Counter<'_> {
    pub fn seconds(&self) -> f64 {
        match self {
            Self::Split(backend) => backend.estimated_seconds(),
            Self::Backtracking(backtracking) => backtracking.estimated_seconds(),
            Self::Bitmask { seconds, .. } | Self::Propagation(_, seconds) | Self::Orbits(_, seconds) => *seconds,
            Self::Finished(_) => 0.0,
        }
    }

    pub fn count(&self, workers: &Workers, control: Control<'_>) -> Result<u128, Fault> {
        Ok(match self {
            Self::Split(backend) => backend.count(workers, control)?,
            Self::Backtracking(backtracking) => backtracking.count(workers, control)?,
            Self::Propagation(exact, _) => exact.count(workers.threads(), control)?,
            Self::Orbits(orbits, _) => orbits.count(workers, control)?,
            Self::Finished(count) => *count,
            Self::Bitmask { board, queens, .. } => bitmask::count(board, *queens, workers, control)?,
        })
    }

    /// How many GPUs it runs on, if any.
    pub fn devices(&self) -> Option<usize> {
        if let Self::Split(backend) = self { backend.devices() } else { None }
    }

    pub fn method_and_kernel(&self) -> (Method, Kernel) {
        match self {
            Self::Split(backend) => (Method::ColourSplit, backend.kernel()),
            Self::Backtracking(_) => (Method::Backtracking, Kernel::Portable),
            Self::Propagation(..) | Self::Orbits(..) | Self::Finished(_) => (Method::Propagation, Kernel::Portable),
            Self::Bitmask { .. } => (Method::Bitmask, Kernel::Portable),
        }
    }
}
