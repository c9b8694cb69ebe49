//! Prints boards: in a notation, or drawn for a terminal.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use queens::notation::{Format, WriteError, Writer};
use queens::{Board, Solution};

use super::chessboard::Chessboard;
use super::options::{OutputOptions, With, one_of};
use super::output::Output;

#[derive(clap::Args)]
pub struct FormatOptions {
    /// How to write a board [default: by the output file's extension, else grid, or columns above size 64;
    /// regions for a board that has them, and json for any other puzzle whose rules are not plain]
    #[arg(short, long, value_name = "F", value_parser = one_of(Format::ALL, Format::name))]
    #[arg(conflicts_with = "json", help_heading = "Output")]
    format: Option<Format>,

    /// In a picture, mark the squares and the queens that are attacked
    #[arg(long, help_heading = "Output")]
    attacks: bool,
}

impl FormatOptions {
    /// By `--format`, `--json` or the output file's extension.
    pub fn chosen(&self, options: &OutputOptions) -> Result<Option<Format>> {
        let by_name = |name: &str| Format::ALL.iter().copied().find(|format| format.name() == name);
        options.format(self.format, by_name, "which this command can't write; choose one with --format")
    }
}

pub struct Printer {
    writer: Writer<Output>,
    format: Format,
    printed: u64,
    /// Whether the regions format is only the default. One who asks for it wants the letters, to copy.
    draws_regions: bool,
}

impl Printer {
    /// For this puzzle's solutions, which are shown under its rules where the format allows.
    pub fn open(chosen: &FormatOptions, options: &OutputOptions, puzzle: &Board) -> Result<Self> {
        if chosen.chosen(options)? == Some(Format::Regions) {
            Writer::new(io::sink(), Format::Regions).write_board(&puzzle.cleared())?;
        }
        // Without its regions, a solution would seem to have queens that attack each other.
        let default =
            if puzzle.rules().regions().is_some() { Format::Regions } else { Format::default_for(puzzle.size()) };
        Self::open_with_default(chosen, options, puzzle.size(), default)
    }

    pub fn open_with_default(
        chosen: &FormatOptions,
        options: &OutputOptions,
        size: u64,
        default: Format,
    ) -> Result<Self> {
        let asked = chosen.chosen(options)?;
        let (format, draws_regions) = (asked.unwrap_or(default), asked.is_none() && default == Format::Regions);
        // A writer refuses a size before it writes, so one with no room finds that out before the search.
        if format != Format::Regions
            && let Err(refused @ WriteError::CannotHold { .. }) =
                Writer::new(&mut [][..], format).write_board(&Board::new(size))
        {
            return Err(refused.into());
        }
        let is_picture = matches!(format, Format::Svg | Format::Png | Format::Tikz);
        ensure!(
            is_picture || !chosen.attacks,
            "--attacks is for the svg, png and tikz formats; in text, --format threats shows them"
        );
        let output = Output::open(options.output.as_deref())?;
        ensure!(format != Format::Png || !output.is_terminal(), "a PNG can't be shown here; name a file with --output");
        let writer = Writer::new(output, format).with_attacks(chosen.attacks);
        Ok(Self { writer, format, printed: 0, draws_regions })
    }

    pub fn titled(self, title: Option<&str>) -> Self {
        Self { writer: self.writer.with(title, Writer::with_title), ..self }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn print(&mut self, solution: &Solution) -> Result<()> {
        if let Some(chessboard) = self.chessboard(solution.size(), solution.rules().regions().is_some()) {
            let board = Board::with_queens(solution.size(), solution.queens())?;
            self.draw(&chessboard, &board.with_rules(solution.rules().clone())?)?;
        } else {
            self.writer.write_solution(solution)?;
        }
        self.printed += 1;
        Ok(())
    }

    /// Returns what the format left out.
    pub fn print_board(&mut self, board: &Board) -> Result<Vec<&'static str>> {
        let lost = match self.chessboard_for(board) {
            Some(chessboard) => self.draw(&chessboard, board).map(|()| Vec::new())?,
            None => self.writer.write_what_fits(board)?,
        };
        self.printed += 1;
        Ok(lost)
    }

    /// Refuses a format that would lose anything.
    pub fn print_whole_board(&mut self, board: &Board) -> Result<()> {
        match self.chessboard_for(board) {
            Some(chessboard) => Ok(self.draw(&chessboard, board)?),
            None => Ok(self.writer.write_board(board)?),
        }
    }

    /// On a terminal, a grid that fits is drawn.
    fn chessboard(&mut self, size: u64, has_regions: bool) -> Option<Chessboard> {
        let is_grid = matches!(self.format, Format::Grid | Format::Numbered) || self.draws_regions && has_regions;
        let is_drawn = is_grid && self.output().is_terminal();
        is_drawn.then(|| Chessboard::for_output(self.output(), size, has_regions)).flatten()
    }

    /// None where the format would be refused in a file.
    fn chessboard_for(&mut self, puzzle: &Board) -> Option<Chessboard> {
        let is_held = puzzle.rules().is_plain() || self.draws_regions;
        self.chessboard(puzzle.size(), puzzle.rules().regions().is_some()).filter(|_| is_held)
    }

    fn draw(&mut self, chessboard: &Chessboard, board: &Board) -> io::Result<()> {
        let output = self.writer.get_mut();
        if self.printed > 0 {
            writeln!(output)?;
        }
        if self.format == Format::Numbered {
            writeln!(output, " {}:", self.printed + 1)?;
        }
        chessboard.draw(output, board, &BTreeSet::new())
    }

    pub fn output(&mut self) -> &mut Output {
        self.writer.get_mut()
    }

    pub fn into_output(self) -> Result<Output> {
        Ok(self.writer.finish()?)
    }
}
