//! The `queens` command, run as a user would.

mod answers;
mod bad_input;
mod output_file;
mod run;
mod stopping;
#[cfg(unix)]
mod terminal;
