//! A board drawn in text, labelled as in chess.

use std::collections::BTreeSet;
use std::io::{self, Write};

use console::Term;
use queens::{Board, Column, Diagonal, Square};

use super::output::Output;

/// Where no terminal sets the width.
const MAX_SIZE_IN_FILE: u64 = 64;

/// Black pieces on cream and green, which stay distinct where 256 colours are cut down to eight.
const LIGHT_SQUARE: &str = "\x1b[38;5;16;48;5;230m";
const DARK_SQUARE: &str = "\x1b[38;5;16;48;5;107m";
const MARKED_SQUARE: &str = "\x1b[38;5;231;48;5;160m";
const RESET: &str = "\x1b[0m";

pub struct Chessboard {
    size: u64,
    square_width: usize,
    is_coloured: bool,
    queen: char,
}

impl Chessboard {
    /// `None` if the board is too wide for the output.
    pub fn for_output(output: &Output, size: u64) -> Option<Self> {
        if !output.is_terminal() {
            return (size <= MAX_SIZE_IN_FILE).then_some(Self {
                size,
                square_width: 3,
                is_coloured: false,
                queen: 'Q',
            });
        }
        let terminal = Term::stdout();
        let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        // On Windows, asking is also what switches the escape codes on.
        let is_coloured = !no_color && !is_dumb && (cfg!(unix) || terminal.features().colors_supported());
        let queen = if is_coloured && terminal.features().wants_emoji() { '♛' } else { 'Q' };

        let room = u64::from(terminal.size().1).saturating_sub(rank_width(size) as u64 + 1);
        // Three characters look square; two are enough for one-letter labels.
        let square_width = if size <= room / 3 { 3 } else { 2 };
        (size <= room / 3 || size <= (room / 2).min(26)).then_some(Self { size, square_width, is_coloured, queen })
    }

    /// The `marked` queens are in brackets, so that no meaning rests on colour.
    pub fn draw(&self, output: &mut impl Write, board: &Board, marked: &BTreeSet<Square>) -> io::Result<()> {
        let Self { size, square_width, .. } = *self;
        let rank_width = rank_width(size);
        let excluded: BTreeSet<Diagonal> = board.excluded().collect();
        for row in 0..size {
            let mut line = format!("{:>rank_width$} ", size - row);
            for column in 0..size {
                let square = Square::new(row, column);
                let mark = match square.diagonals().map(|diagonal| excluded.contains(&diagonal)) {
                    _ if marked.contains(&square) && square_width == 3 => format!("({})", self.queen),
                    _ if marked.contains(&square) => format!("{}!", self.queen),
                    _ if board.has_queen(square) => self.queen.into(),
                    _ if board.is_blocked(square) => "#".into(),
                    [true, true] => "x".into(),
                    [true, false] => "/".into(),
                    [false, true] => "\\".into(),
                    [false, false] => if self.is_coloured { " " } else { "." }.into(),
                };
                if self.is_coloured {
                    // a1 is dark.
                    let shade = if (size - row + column) % 2 == 1 { DARK_SQUARE } else { LIGHT_SQUARE };
                    line += if marked.contains(&square) { MARKED_SQUARE } else { shade };
                }
                line += &format!("{mark:^square_width$}");
            }
            if self.is_coloured {
                line += RESET;
            }
            writeln!(output, "{}", line.trim_end())?;
        }
        let files: String = (0..size).map(|column| format!("{:^square_width$}", Column(column).letters())).collect();
        writeln!(output, "{}", format!("{:rank_width$} {files}", "").trim_end())
    }
}

fn rank_width(size: u64) -> usize {
    size.to_string().len()
}
