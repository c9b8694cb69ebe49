//! The `queens` command, run as a user would.

mod algorithms;
mod answers;
mod bad_input;
mod compare;
mod docs;
mod output_file;
mod run;
mod stopping;
#[cfg(unix)]
mod terminal;
