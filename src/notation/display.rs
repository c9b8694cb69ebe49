//! Boards and solutions as a Rust program prints them.

use std::{fmt, io};

use super::{Format, Writer};
use crate::board::Solution;

/// Each row's column from 1, with no end of line. It is written as it is worked out, since a solution by formula
/// can be larger than memory.
pub(crate) fn columns_of(solution: &Solution) -> impl fmt::Display {
    fmt::from_fn(|f| Writer::new(OneLine(f), Format::Columns).write_solution(solution).map_err(|_| fmt::Error))
}

/// Takes ASCII.
struct OneLine<'a, 'f>(&'a mut fmt::Formatter<'f>);

impl io::Write for OneLine<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_str(String::from_utf8_lossy(bytes).trim_end_matches('\n')).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
