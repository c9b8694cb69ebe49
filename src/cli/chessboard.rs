//! A board drawn in text, labelled as in chess.

use std::collections::BTreeSet;
use std::io::{self, Write};

use console::Term;
use queens::{Board, Column, Diagonal, Regions, Square};

use super::output::Output;
use crate::notation::picture::chessboard::caption;
use crate::notation::picture::palette;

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
    pub fn for_output(output: &Output, size: u64, has_regions: bool) -> Option<Self> {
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
        if has_regions {
            return (4 * size < room).then_some(Self { size, square_width: 3, is_coloured, queen });
        }
        // Three characters look square; two are enough for one-letter labels.
        let square_width = if size <= room / 3 { 3 } else { 2 };
        (size <= room / 3 || size <= (room / 2).min(26)).then_some(Self { size, square_width, is_coloured, queen })
    }

    /// The `marked` queens are in brackets, so that no meaning rests on colour.
    pub fn draw(&self, output: &mut impl Write, board: &Board, marked: &BTreeSet<Square>) -> io::Result<()> {
        if let Some(regions) = board.rules().regions() {
            return self.draw_regions(output, board, regions, marked);
        }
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
        writeln!(output, "{}", format!("{:rank_width$} {files}", "").trim_end())?;
        caption(board.rules()).map_or(Ok(()), |caption| writeln!(output, "{:rank_width$}  ({caption})", ""))
    }

    /// With borders, so that a queen's region shows without colour. A free square has its region's mark.
    fn draw_regions(
        &self,
        output: &mut impl Write,
        board: &Board,
        regions: &Regions,
        marked: &BTreeSet<Square>,
    ) -> io::Result<()> {
        let (size, rank_width, colours) = (self.size, rank_width(self.size), palette::colours(regions));
        // Squares are at the odd places, and edges and corners lie between them.
        let halves = |place: u64| [place.wrapping_sub(1) / 2, place / 2];
        for down in 0..=2 * size {
            let rank = if down % 2 == 1 { (size - down / 2).to_string() } else { String::new() };
            let mut line = format!("{rank:>rank_width$} ");
            for across in 0..=2 * size {
                let around = halves(down).map(|row| halves(across).map(|it| regions.number_at(Square::new(row, it))));
                let [[top_left, top_right], [bottom_left, bottom_right]] = around;
                let has_upright = top_left != top_right || bottom_left != bottom_right;
                let has_level = top_left != bottom_left || top_right != bottom_right;
                let (square, width) = (Square::new(down / 2, across / 2), if across % 2 == 1 { 3 } else { 1 });
                let text = match (has_upright, has_level) {
                    (true, true) => "+".to_owned(),
                    (true, false) => "|".to_owned(),
                    (false, true) => "-".repeat(width),
                    _ if down % 2 == 0 || across % 2 == 0 => " ".repeat(width),
                    _ if marked.contains(&square) => format!("({})", self.queen),
                    _ if board.has_queen(square) => format!("[{}]", self.queen),
                    _ if !board.allows(square) => " # ".to_owned(),
                    _ => padded_mark(regions, regions.at(square)),
                };
                line += &match top_left.filter(|_| self.is_coloured && !has_upright && !has_level) {
                    Some(_) if text.starts_with('(') => format!("{MARKED_SQUARE}{text}{RESET}"),
                    Some(region) => format!("\x1b[38;5;16;48;5;{}m{text}{RESET}", nearest_of_256(colours[region])),
                    None => text,
                };
            }
            writeln!(output, "{line}")?;
        }
        let files: String = (0..size).map(|column| format!("{:^4}", Column(column).letters())).collect();
        writeln!(output, "{}", format!("{:rank_width$}  {files}", "").trim_end())
    }
}

/// Three places wide. A coloured square takes two, and a mark of no sure width gives way to its region's number.
fn padded_mark(regions: &Regions, number: usize) -> String {
    let is_wide =
        |mark: &str| mark.parse().is_ok_and(|it| matches!(it, '🔴'..='🔵' | '🟠'..='🟫' | '⬛' | '⬜' | '⚪' | '⚫'));
    match &regions.marks()[number] {
        _ if !regions.marks().iter().all(|it| is_wide(it) || it.is_ascii() && it.len() <= 3) => {
            format!("{:^3}", number + 1)
        }
        mark if is_wide(mark) => format!("{mark} "),
        mark => format!("{mark:^3}"),
    }
}

/// In the cube of 6 x 6 x 6 colours that terminals have.
fn nearest_of_256(colour: u32) -> u32 {
    let step = |shift: u32| (colour >> shift & 0xFF).saturating_sub(35) / 40;
    16 + 36 * step(16) + 6 * step(8) + step(0)
}

fn rank_width(size: u64) -> usize {
    size.to_string().len()
}
