//! `queens completions`.

use std::io::Write;

use anyhow::Result;

use super::Status;
use super::output::Output;

/// Print a script that lets a shell complete commands and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(queens completions bash)
  queens completions zsh > ~/.zfunc/_queens
  queens completions fish > ~/.config/fish/completions/queens.fish")]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments, mut command: clap::Command) -> Result<Status> {
    // By way of memory, because the generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "queens", &mut script);
    let mut output = Output::open(None)?;
    output.write_all(&script)?;
    output.finish(Status::Answer)
}
