//! Refuses a search that would run out of memory, before it starts.

use super::SearchError;
use crate::board::{Remainder, Symmetry};
use crate::memory::ADVICE;
use crate::search::{Backtracking, table_bytes};

pub(crate) fn check(work: &str, bytes: f64) -> Result<(), SearchError> {
    let Some(free) = crate::memory::shortage(bytes) else { return Ok(()) };
    let decimals = if free < 2_000_000_000 { 2 } else { 1 };
    let (needed, free) = (bytes / 1e9, free as f64 / 1e9);
    Err(SearchError::TooLarge {
        reason: format!(
            "{work} may need {needed:.decimals$} GB of memory here, and {free:.decimals$} GB is free{ADVICE}"
        ),
    })
}

pub(super) fn backtracking(
    remainder: &Remainder,
    queens: usize,
    symmetry: Symmetry,
) -> Result<Backtracking, SearchError> {
    check("backtracking", table_bytes(remainder))?;
    Ok(Backtracking::new(remainder, queens, symmetry))
}
