//! Prints boards: in a notation, or drawn for a terminal.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use queens::notation::{Format, WriteError, Writer};
use queens::{Board, Rules, Solution};

use super::chessboard::Chessboard;
use super::options::{OutputOptions, With, one_of};
use super::output::Output;

#[derive(clap::Args)]
pub struct FormatOptions {
    /// How to write a board [default: by the output file's extension, else grid, or columns above size 64]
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
    /// Of the solutions.
    rules: Rules,
}

impl Printer {
    /// For this puzzle's solutions, which are shown under its rules where the format allows.
    pub fn open(chosen: &FormatOptions, options: &OutputOptions, puzzle: &Board) -> Result<Self> {
        if chosen.chosen(options)? == Some(Format::Regions) {
            Writer::new(io::sink(), Format::Regions).write_board(&puzzle.cleared())?;
        }
        let Self { writer, format, printed, .. } =
            Self::open_with_default(chosen, options, puzzle.size(), Format::default_for(puzzle.size()))?;
        let rules = puzzle.rules().clone();
        Ok(Self { writer: writer.with_rules(rules.clone()), format, printed, rules })
    }

    pub fn open_with_default(
        chosen: &FormatOptions,
        options: &OutputOptions,
        size: u64,
        default: Format,
    ) -> Result<Self> {
        let format = chosen.chosen(options)?.unwrap_or(default);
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
        Ok(Self { writer, format, printed: 0, rules: Rules::Plain })
    }

    pub fn titled(self, title: Option<&str>) -> Self {
        Self { writer: self.writer.with(title, Writer::with_title), ..self }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn print(&mut self, solution: &Solution) -> Result<()> {
        if let Some(chessboard) = self.chessboard(solution.size()) {
            let board = Board::with_queens(solution.size(), solution.queens())?;
            self.draw(&chessboard, &board.with_rules(self.rules.clone())?)?;
        } else {
            self.writer.write_solution(solution)?;
        }
        self.printed += 1;
        Ok(())
    }

    /// Returns what the format left out.
    pub fn print_board(&mut self, board: &Board) -> Result<Vec<&'static str>> {
        let lost = match self.chessboard(board.size()).filter(|_| board.rules().is_plain()) {
            Some(chessboard) => self.draw(&chessboard, board).map(|()| Vec::new())?,
            None => self.writer.write_what_fits(board)?,
        };
        self.printed += 1;
        Ok(lost)
    }

    /// Refuses a format that would lose anything.
    pub fn print_whole_board(&mut self, board: &Board) -> Result<()> {
        match self.chessboard(board.size()).filter(|_| board.rules().is_plain()) {
            Some(chessboard) => Ok(self.draw(&chessboard, board)?),
            None => Ok(self.writer.write_board(board)?),
        }
    }

    /// On a terminal, a grid that fits is drawn.
    fn chessboard(&mut self, size: u64) -> Option<Chessboard> {
        let is_drawn = matches!(self.format, Format::Grid | Format::Numbered) && self.output().is_terminal();
        is_drawn.then(|| Chessboard::for_output(self.output(), size)).flatten()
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
