//! The library's errors, as the exceptions in `queenslib.errors`.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use queens::ledger;

pyo3::import_exception!(queenslib.errors, InputError);
pyo3::import_exception!(queenslib.errors, GaveUpError);
pyo3::import_exception!(queenslib.errors, TimeLimitError);
pyo3::import_exception!(queenslib.errors, LedgerError);

pub fn bad_input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

/// Python picks the subclass by the number: `FileNotFoundError`, for one.
pub fn of_file(cause: &io::Error, path: &Path) -> PyErr {
    let text = cause.to_string();
    match cause.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => {
            let text = text.trim_end_matches(&format!(" (os error {number})")).to_owned();
            PyOSError::new_err((number, text, path.as_os_str().to_owned()))
        }
        None => io::Error::new(cause.kind(), format!("{}: {text}", path.display())).into(),
    }
}

pub fn of_ledger(error: ledger::LedgerError) -> PyErr {
    match error {
        ledger::LedgerError::Search(error) => bad_input(error),
        ledger::LedgerError::Io { path, cause, .. } => of_file(&cause, &path),
        other => LedgerError::new_err(other.to_string()),
    }
}

/// The one of `all` that has this name.
pub fn named<T: Copy>(what: &str, all: &[T], name_of: fn(T) -> &'static str, name: &str) -> PyResult<T> {
    all.iter().copied().find(|&value| name_of(value) == name).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name_of).collect();
        bad_input(format_args!("no {what} is called {name:?}; there are {}", names.join(", ")))
    })
}
