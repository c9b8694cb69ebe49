//! Writes a run of boards in one format.

use std::io::{self, Write};

use super::picture::{self, Sheet};
use super::shown::Shown;
use super::spec::{HoldsRules, MAX_ENTRIES, Parting};
use super::text::Text;
use super::{Format, WriteError, grid};
use crate::board::{Board, Rules, Solution, Square};

/// Writes boards one after another, in constant memory. A picture shows all of its boards at once,
/// so it is written by [`finish`](Self::finish).
///
/// ```
/// use queens::notation::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Svg).with_attacks(true);
/// writer.write_board(&"3 2 4 1".parse()?)?;
/// assert!(writer.finish()?.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
    written: u64,
    was_one_queen: bool,
    buffer: Vec<u8>,
    sheet: Sheet,
}

impl<W: Write> Writer<W> {
    /// A writer that has written no board yet.
    pub fn new(output: W, format: Format) -> Self {
        let (buffer, sheet) = Default::default();
        Self { output, format, written: 0, was_one_queen: false, buffer, sheet }
    }

    /// Has a picture show the squares and the queens that are attacked.
    #[must_use]
    pub fn with_attacks(mut self, shows_attacks: bool) -> Self {
        self.sheet.shows_attacks = shows_attacks;
        self
    }

    /// Names a picture, for screen readers and image viewers. The name is not drawn.
    ///
    /// ```
    /// use queens::notation::{Format, Writer};
    ///
    /// let mut writer = Writer::new(Vec::new(), Format::Svg).with_title("Four queens");
    /// writer.write_solution(&"2 4 1 3".parse()?)?;
    /// assert!(String::from_utf8(writer.finish()?)?.contains("Four queens"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_title(mut self, title: &str) -> Self {
        self.sheet.title = Some(title.to_owned());
        self
    }

    /// Writes a solution's queens, with its rules if the format holds them: a picture shows it on its regions.
    ///
    /// # Errors
    ///
    /// If the output fails, or the size or the number of boards is past the format's limit.
    pub fn write_solution(&mut self, solution: &Solution) -> Result<(), WriteError> {
        self.write(Shown::solution(solution))
    }

    /// Writes all that is on a board.
    ///
    /// # Errors
    ///
    /// If the output fails, or the format would lose anything but the size. [`Format::Json`] loses
    /// nothing.
    pub fn write_board(&mut self, board: &Board) -> Result<(), WriteError> {
        match self.losses(board)?.0.first() {
            Some(what) => Err(self.cannot_hold(what)),
            None => self.write(Shown::board(board)),
        }
    }

    /// Writes a board's queens, and as much else as the format holds. Returns what was left out, in
    /// words: "blocked squares".
    ///
    /// ```
    /// use queens::notation::{Format, Writer};
    ///
    /// let mut writer = Writer::new(Vec::new(), Format::Columns);
    /// writer.get_mut().extend(b"Queens: ");
    /// assert_eq!(writer.write_what_fits(&"Q..\n..#\n...".parse()?)?, ["blocked squares"]);
    /// assert_eq!(writer.into_inner(), b"Queens: 1 . .\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the output fails, the format would lose a queen or the rules, or the board is past its limit.
    pub fn write_what_fits(&mut self, board: &Board) -> Result<Vec<&'static str>, WriteError> {
        // A few bytes can declare any size, and each empty row takes two.
        if self.format == Format::Columns && board.size() > MAX_ENTRIES {
            return Err(self.cannot_hold(&format!("a board of size over {MAX_ENTRIES}")));
        }
        let (mut lost, keeps_blocked) = self.losses(board)?;
        let mut shown = Shown::board(board);
        shown.has_blocked = keeps_blocked;
        self.write(shown)?;
        if !self.format.notation().holds.size && least_size(board, self.format) != board.size() {
            lost.push("the board's size");
        }
        Ok(lost)
    }

    /// The output, to flush it or to write between boards.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.output
    }

    /// Writes the picture, if the format is one and there was a board, and gives the output back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> Result<W, WriteError> {
        self.draw()?;
        Ok(self.output)
    }

    /// As [`finish`](Self::finish), but ignores a failure to write a picture.
    pub fn into_inner(mut self) -> W {
        let _ = self.draw();
        self.output
    }

    fn draw(&mut self) -> io::Result<()> {
        let Parting::Sheet(medium) = self.format.notation().parting else { return Ok(()) };
        self.sheet.write(&mut self.output, medium)
    }

    fn cannot_hold(&self, what: &str) -> WriteError {
        WriteError::CannotHold { format: self.format, what: what.to_owned(), instead: Format::Json }
    }

    /// What the format can't hold, and whether its blocked squares are to be written.
    fn losses(&self, board: &Board) -> Result<(Vec<&'static str>, bool), WriteError> {
        let mut holds = self.format.notation().holds;
        if matches!(self.format.notation().parting, Parting::Sheet(_)) && board.size() > picture::MAX_CHESSBOARD {
            (holds.blocked, holds.excluded, holds.rules) = (false, false, HoldsRules::None);
        }
        let mut lost = Vec::new();
        match (holds.rules, board.rules()) {
            (_, Rules::Plain) | (HoldsRules::Any, _) | (HoldsRules::OnlyRegions, Rules::Regions(_)) => {}
            (HoldsRules::TheirAttacks, _) => lost.push("the rules"),
            (_, rules) if self.format.notation().holds.rules == HoldsRules::Any => {
                return Err(self.cannot_hold(&format!("{rules} at a size over {}", picture::MAX_CHESSBOARD)));
            }
            (_, rules) => return Err(self.cannot_hold(&rules.to_string())),
        }
        if !holds.shared_rows && board.queens().zip(board.queens().skip(1)).any(|(queen, next)| queen.row == next.row) {
            return Err(self.cannot_hold("two queens in one row"));
        }
        if !holds.excluded && board.excluded().next().is_some() {
            lost.push("excluded diagonals");
        }
        if board.blocked().next().is_none() || holds.blocked && holds.queen_on_blocked {
            return Ok((lost, true));
        }
        let is_crammed = holds.blocked && grid::has_no_empty_square(board);
        if is_crammed {
            lost.push("blocked squares with no empty one among them, where # would read as empty");
        } else if !holds.blocked {
            lost.push("blocked squares");
        } else if board.blocked().any(|square| board.has_queen(square)) {
            lost.push("a blocked square under a queen");
        }
        Ok((lost, holds.blocked && !is_crammed))
    }

    fn write(&mut self, mut shown: Shown<'_>) -> Result<(), WriteError> {
        let notation = self.format.notation();
        if notation.holds.rules == HoldsRules::OnlyRegions && shown.rules.regions().is_none() {
            return Err(self.cannot_hold("a board with no regions"));
        }
        if shown.size() > notation.max_size {
            return Err(self.cannot_hold(&format!("a board of size over {}", notation.max_size)));
        }
        shown.number = self.written + 1;
        let is_one_queen = shown.queen_count() == 1;
        let has_blank_line = match notation.parting {
            Parting::Sheet(medium) => return self.sheet.add(shown, medium).map_err(|what| self.cannot_hold(&what)),
            Parting::OneBoardOnly if self.written > 0 => return Err(self.cannot_hold("more than one board")),
            Parting::BlankLine => true,
            Parting::BlankLineBesideOneQueen => is_one_queen || self.was_one_queen,
            Parting::Nothing | Parting::OneBoardOnly => false,
        };
        self.buffer.extend((has_blank_line && self.written > 0).then_some(b'\n'));
        let mut text = Text { buffer: std::mem::take(&mut self.buffer), output: &mut self.output };
        (notation.write)(&mut text, shown)?;
        text.pass_on()?;
        self.buffer = text.buffer;
        (self.written, self.was_one_queen) = (self.written + 1, is_one_queen);
        Ok(())
    }
}

/// The size that a reader would assume, from the queens alone.
fn least_size(board: &Board, format: Format) -> u64 {
    let rows = |queen: Square| if format == Format::Algebraic { board.size() - queen.row.0 } else { queen.row.0 + 1 };
    board.queens().map(|queen| rows(queen).max(queen.column.0 + 1)).max().unwrap_or(0)
}
