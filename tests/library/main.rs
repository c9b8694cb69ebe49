//! The library, through its public API alone.

mod algorithms;
mod board;
mod check;
mod compare;
mod complete;
mod constraints;
mod count;
mod deductions;
mod estimate;
mod events;
mod examples;
mod figures;
#[cfg(feature = "serde")]
mod forms;
mod generate;
mod grading;
mod hints;
mod ledger;
mod lessons;
mod list;
mod notation;
mod page;
mod page_counts;
mod page_rules;
mod puzzle;
mod questions;
mod reference;
mod region_grids;
mod rules;
mod solutions;
mod solve;
mod trace;
