//! The `queens` command.

fn main() -> std::process::ExitCode {
    queens::cli::main(std::env::args_os()).into()
}
