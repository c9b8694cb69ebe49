//! What the user is told on standard error.

use std::io::{self, Write};

use queens::notation::WriteError;

use crate::words::printable;

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(WriteError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A line on standard error, and any indented ones that go with it. If that is closed, there is nobody to tell.
pub fn say(message: impl std::fmt::Display) {
    const NEXT_LINE: &str = "\n  ";
    let lines: Vec<String> = message.to_string().split(NEXT_LINE).map(printable).collect();
    let _ = io::stderr().write_all((lines.join(NEXT_LINE) + "\n").as_bytes());
}
