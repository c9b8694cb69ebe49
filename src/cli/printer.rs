//! Prints solutions: in a notation, drawn for a terminal, or inside a JSON report.

use std::io::{self, Write};

use anyhow::Result;
use queens::notation::{Format, WriteError, Writer};
use queens::{Board, Solution};

use super::chessboard::Chessboard;
use super::options::{OutputOptions, one_of};
use super::output::Output;

#[derive(clap::Args)]
pub struct FormatOptions {
    /// How to write a board [default: by the output file's extension, else grid, or columns above size 64]
    #[arg(short, long, value_name = "F", value_parser = one_of(Format::ALL, Format::name))]
    #[arg(conflicts_with = "json", help_heading = "Output")]
    format: Option<Format>,
}

pub struct Printer {
    writer: Writer<Output>,
    style: Style,
    printed: u64,
}

enum Style {
    Notation,
    Drawn {
        chessboard: Chessboard,
        is_numbered: bool,
    },
    /// JSON boards with commas between them, and this before the first.
    InReport {
        opening: String,
    },
}

impl Printer {
    /// With `--json`, the caller's report has `opening` before its first board.
    pub fn open(format: &FormatOptions, options: &OutputOptions, size: u64, opening: String) -> Result<Self> {
        let by_name = |name: &str| Format::ALL.iter().copied().find(|format| format.name() == name);
        let refusal = "which this command can't write; choose one with --format";
        let format = options.format(format.format, by_name, refusal)?.unwrap_or(Format::default_for(size));
        // A writer refuses a size before it writes, so one with no room finds that out before the search.
        if let Err(refused @ WriteError::CannotHold { .. }) =
            Writer::new(&mut [][..], format).write_board(&Board::new(size))
        {
            return Err(refused.into());
        }
        let output = Output::open(options.output.as_deref())?;
        let is_drawn = output.is_terminal() && matches!(format, Format::Grid | Format::Numbered);
        let style = match is_drawn.then(|| Chessboard::fitting_terminal(size)).flatten() {
            Some(chessboard) => Style::Drawn { chessboard, is_numbered: format == Format::Numbered },
            None if options.json => Style::InReport { opening },
            None => Style::Notation,
        };
        Ok(Self { writer: Writer::new(output, format), style, printed: 0 })
    }

    pub fn print(&mut self, solution: &Solution) -> Result<()> {
        match &self.style {
            Style::Notation => self.writer.write_solution(solution)?,
            Style::Drawn { chessboard, is_numbered } => {
                let output = self.writer.get_mut();
                if self.printed > 0 {
                    writeln!(output)?;
                }
                if *is_numbered {
                    writeln!(output, " {}:", self.printed + 1)?;
                }
                chessboard.draw(output, solution)?;
            }
            Style::InReport { opening } => {
                let output = self.writer.get_mut();
                output.write_all(if self.printed == 0 { opening } else { "," }.as_bytes())?;
                Writer::new(OneLine(output), Format::Json).write_solution(solution)?;
            }
        }
        self.printed += 1;
        Ok(())
    }

    pub fn output(&mut self) -> &mut Output {
        self.writer.get_mut()
    }

    pub fn into_output(self) -> Output {
        self.writer.into_inner()
    }
}

/// Drops the line end that closes a board.
struct OneLine<W>(W);

impl<W: Write> Write for OneLine<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes.strip_suffix(b"\n").unwrap_or(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
