//! `queenslib._native`: the library, with the interpreter's lock released. The Python files beside it check
//! the arguments, and make the public API.
#![expect(missing_debug_implementations, reason = "only Python sees these types")]

mod board;
mod count;
mod error;
mod iterator;
mod search;
mod stream;
mod watch;
mod with;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::board::{Board, format_of_extension, read};
    #[pymodule_export]
    use super::count::{Ledger, Plan, check_kernel, count, gpu_count};
    #[pymodule_export]
    use super::iterator::Items;
    #[pymodule_export]
    use super::search::{algorithms, compare, solutions, solve, steps};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| queens::run_command(arguments))
    }
}
