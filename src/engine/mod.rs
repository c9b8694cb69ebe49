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
mod heat;
mod heat_map;
mod list;
mod memory;
mod order;
mod part;
pub(crate) mod rank;
mod run;
mod sample;
mod solve;
mod solvers;
mod start;
mod subcount;
mod symmetric;
mod threads;
mod timing;
mod trace;
mod walk;

pub use algorithm::{Algorithm, AlgorithmError};
pub(crate) use blocks::Blocks;
pub use check::{CheckReport, Verdict, check, check_for};
pub use count::{Count, CountReport, count};
pub use counter::Method;
pub use device::Device;
pub use error::SearchError;
pub use estimate::{Estimate, EstimateReport};
pub use grade::{GradeReport, Grader};
pub use heat_map::HeatMap;
pub use list::{List, ListEnd, ListReport, Solutions, solutions};
pub(crate) use memory::check as check_memory;
#[cfg(feature = "cli")]
pub(crate) use run::MAX_SUCCESSORS_SIZE;
pub(crate) use run::{Request, check_complete};

pub(crate) use crate::count::sampling::fresh_seed;
pub use sample::SampleReport;
pub use solve::{Outcome, Solve, SolveReport, solve};
pub use symmetric::SymmetryReport;
pub use trace::Trace;
