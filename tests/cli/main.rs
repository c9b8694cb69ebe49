//! The `queens` command, run as a user would.

mod algorithms;
mod answers;
mod bad_input;
mod check;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod cluster_disk;
mod compare;
mod completion;
mod convert;
mod docs;
mod estimate;
mod figure_peers;
mod figures;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "web")]
mod gui;
mod ledger;
#[cfg(target_os = "linux")]
mod memory;
mod merge;
mod mutations;
mod output_file;
mod peers;
mod puzzles;
mod questions;
mod reading;
mod rules;
mod run;
mod same_answers;
mod stopping;
mod styles;
#[cfg(unix)]
mod terminal;
