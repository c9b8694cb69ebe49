//! Gathers a notation's many small writes.

use std::io::{self, Write};

use crate::board::Square;

pub(super) struct Text<'a> {
    pub buffer: Vec<u8>,
    pub output: &'a mut dyn Write,
}

impl Text<'_> {
    const BUFFER_BYTES: usize = 1 << 16;

    #[inline]
    pub fn number(&mut self, number: u64) -> io::Result<()> {
        self.write_all(itoa::Buffer::new().format(number).as_bytes())
    }

    /// Each square's row and column from `base`, with `marks` before, between and after the two.
    pub fn squares(
        &mut self,
        squares: impl Iterator<Item = Square>,
        base: u64,
        marks: [&str; 3],
        separator: &str,
    ) -> io::Result<()> {
        squares.enumerate().try_for_each(|(index, square)| {
            self.write_all(if index == 0 { "" } else { separator }.as_bytes())?;
            self.write_all(marks[0].as_bytes())?;
            self.number(square.row.0 + base)?;
            self.write_all(marks[1].as_bytes())?;
            self.number(square.column.0 + base)?;
            self.write_all(marks[2].as_bytes())
        })
    }

    #[cold]
    #[inline(never)]
    fn overflow(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() < Self::BUFFER_BYTES { Ok(()) } else { self.pass_on() }
    }

    pub fn pass_on(&mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}

impl Write for Text<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // The same test as the vector's own, so the two become one.
        if bytes.len() > self.buffer.capacity() - self.buffer.len() {
            return self.overflow(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()
    }
}
