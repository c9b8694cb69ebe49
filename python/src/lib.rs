//! `queenslib._native`: the library, with the interpreter's lock released. The Python files beside it check
//! the arguments, and make the public API.
#![expect(missing_debug_implementations, reason = "only Python sees these types")]

mod board;
mod count;
mod error;
mod grade;
mod iterator;
mod puzzle;
mod questions;
mod read;
mod search;
mod stream;
mod trace;
mod watch;
mod with;
mod write;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::count::{Ledger, Plan, check_kernel, count, devices, estimate, gpu_count};
    #[pymodule_export]
    use super::grade::{grade, gradebook};
    #[pymodule_export]
    use super::iterator::Items;
    #[pymodule_export]
    use super::puzzle::{difficulty, explain, generate, hint};
    #[pymodule_export]
    use super::questions::{HeatMap, heat, nth, rank, sample, symmetry};
    #[pymodule_export]
    use super::read::read;
    #[pymodule_export]
    use super::search::{algorithms, compare, solution_array, solutions, solve};
    #[pymodule_export]
    use super::trace::{Moment, figure, steps};
    #[pymodule_export]
    use super::write::{format_of_extension, write};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| queens::run_command(arguments))
    }
}
