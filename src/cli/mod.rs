//! The command line: each command parses its arguments, calls the library's public API, and prints.
// The comments on options are their help, in which brackets are not links.
#![allow(rustdoc::broken_intra_doc_links)]

mod algorithms;
mod check;
mod chessboard;
mod compare;
mod completions;
mod convert;
mod count;
mod devices;
mod estimate;
mod generate;
#[cfg(feature = "web")]
mod gui;
mod input;
mod keyboard;
mod list;
mod merge;
mod messages;
mod options;
mod outcome;
mod output;
mod printer;
mod progress;
mod replacement;
mod sizes;
mod solve;
mod spare;
mod stats;
mod status;
mod stop;
mod terminal;
mod trace;
mod tuning;
mod watched;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::words::printable;
use messages::{is_closed_pipe, say};
use status::Status;

const EXAMPLES: &str = "\
Examples:
  queens count 16              how many solutions there are
  queens solve 8               one of them
  queens list 8 --place b4,d5  all that have queens on b4 and d5";

const EXIT_STATUS: &str = "\
Exit status:
  0    an answer (a count of 0 is one)
  1    no solution exists, or a board failed its check
  2    bad input, or a file that can't be read or written
  3    gave up: the time limit, or a local search that is stuck
  130  interrupted";

/// Count, solve and check N-Queens boards, and watch the classic algorithms do it
#[derive(Parser)]
#[command(name = "queens", bin_name = "queens", version, max_term_width = 100)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{EXIT_STATUS}"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Arguments),
    Solve(solve::Arguments),
    List(list::Arguments),
    Check(check::Arguments),
    Convert(convert::Arguments),
    Generate(generate::Arguments),
    Trace(trace::Arguments),
    Compare(compare::Arguments),
    Merge(merge::Arguments),
    #[cfg(feature = "web")]
    Gui(gui::Arguments),
    Devices(devices::Arguments),
    Algorithms(algorithms::Arguments),
    Completions(completions::Arguments),
}

/// Runs the `queens` command on these arguments, the program's name first, and gives its exit status.
///
/// It is for the `main` of a program that carries the command, as the Python package does. Unlike the rest of the
/// library it prints, handles Ctrl-C and may end the process, so call it once at most.
///
/// ```
/// assert_eq!(queens::run_command(["queens", "solve", "3"].map(Into::into)), 1);
/// ```
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(target_os = "linux")]
    exit_if_memory_runs_out();
    let result = match parse(arguments.into_iter().collect()).command {
        Some(Command::Count(arguments)) => count::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::List(arguments)) => list::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments),
        Some(Command::Trace(arguments)) => trace::run(&arguments),
        Some(Command::Compare(arguments)) => compare::run(&arguments),
        Some(Command::Merge(arguments)) => merge::run(&arguments),
        #[cfg(feature = "web")]
        Some(Command::Gui(arguments)) => gui::run(&arguments),
        Some(Command::Devices(arguments)) => devices::run(&arguments),
        Some(Command::Algorithms(arguments)) => algorithms::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Cli::command()),
        None => Cli::command().print_help().map(|()| Status::Answer).map_err(Into::into),
    };
    let status = result.unwrap_or_else(|error| match stop::requested() {
        // Ctrl-C reaches the whole pipeline, so what fails after it is only its echo.
        Some(stop @ stop::Stop::Interrupt) => stop.report(""),
        _ if is_closed_pipe(&error) => Status::Answer,
        _ => {
            say(format_args!("error: {error:#}"));
            Status::BadInput
        }
    });
    // Only a Rust program does this by itself.
    let _ = io::stdout().flush();
    status as u8
}

/// Work whose size is known is refused before it starts. Under `ulimit -v`, any other allocation may still
/// fail: Rust then says so and aborts, and this makes that an exit with the status of a refusal.
#[cfg(target_os = "linux")]
fn exit_if_memory_runs_out() {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    if crate::memory::address_room().is_some() {
        let (signal, always) = (signal_hook::consts::SIGABRT, Arc::new(AtomicBool::new(true)));
        let _ = signal_hook::flag::register_conditional_shutdown(signal, Status::BadInput as i32, always);
    }
}

/// clap prints its own errors, which quote the arguments. So it is made to find the same fault in printable ones.
fn parse(arguments: Vec<OsString>) -> Cli {
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let shown = arguments.iter().map(|argument| printable(&argument.to_string_lossy()));
        Cli::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}
