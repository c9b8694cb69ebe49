//! The library's public face. It checks a request against the limits, and picks the method.

mod algorithm;
mod blocks;
mod check;
mod count;
mod counter;
mod device;
mod error;
mod estimate;
mod goal;
mod grade;
mod list;
mod memory;
mod part;
pub(crate) mod rank;
mod run;
mod solve;
mod solvers;
mod start;
mod threads;
mod timing;
mod trace;

pub use algorithm::{Algorithm, AlgorithmError};
pub(crate) use blocks::Blocks;
pub use check::{CheckReport, Verdict, check, check_for};
pub use count::{Count, CountReport, count};
pub use counter::Method;
pub use device::Device;
pub use error::SearchError;
pub use estimate::{Estimate, EstimateReport};
pub use grade::{GradeReport, Grader};
pub use list::{List, ListEnd, ListReport, Solutions, solutions};
pub(crate) use memory::check as check_memory;
#[cfg(feature = "cli")]
pub(crate) use run::MAX_SUCCESSORS_SIZE;
pub(crate) use run::{Request, check_complete};

pub(crate) use crate::count::sampling::fresh_seed;
pub use solve::{Outcome, Solve, SolveReport, solve};
pub use trace::Trace;
