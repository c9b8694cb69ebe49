//! The registry of notations.

use std::fmt;

use super::spec::Notation;
use super::{
    algebraic, asp, columns, dimacs, essence, fen, grid, json, leetcode, matrix, minizinc, pairs, picture, prolog,
    regions, threats,
};
use crate::board::{Board, Rules};

macro_rules! formats {
    ($($(#[$doc:meta])* $format:ident => $notation:expr,)*) => {
        /// A way to write a board. Shown: the 4 x 4 solution whose first queen is in column 2.
        ///
        /// ```
        /// use queens::notation::Format;
        ///
        /// assert_eq!("FEN".parse::<Format>().map(Format::name), Ok("fen"));
        /// assert_eq!([8, 100].map(Format::default_for), [Format::Grid, Format::Columns]);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $format,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &'static [Self] = &[$(Self::$format),*];

            pub(super) fn notation(self) -> &'static Notation {
                match self {
                    $(Self::$format => &$notation,)*
                }
            }
        }
    };
}

formats! {
    /// Lines of `. Q . .`, with `#` for a blocked square and a blank line between boards.
    Grid => grid::GRID,
    /// A grid, with ` 1:` above the first board, ` 2:` above the second, and so on.
    Numbered => grid::NUMBERED,
    /// `2 4 1 3`: each row's column, or `.` for an empty row. One board a line.
    Columns => columns::COLUMNS,
    /// `{"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]],"blocked":[]}`. One board a line; holds any board.
    Json => json::JSON,
    /// A grid with `*` for an attacked square and `-` for a safe one.
    Threats => threats::THREATS,
    /// `Q1 = [4, 3],` to `Q4 = [1, 2]`: `[row, column]`, one a line, the last row first.
    Prolog => prolog::PROLOG,
    /// `[".Q..","...Q","Q...","..Q."]`. One board a line.
    Leetcode => leetcode::LEETCODE,
    /// Lines of `0 1 0 0`.
    Matrix => matrix::MATRIX,
    /// Lines of `0,1,0,0`.
    Csv => matrix::CSV,
    /// `[(1, 2), (2, 4), (3, 1), (4, 3)]`: each queen's row and column. One board a line.
    Pairs => pairs::PAIRS,
    /// `b4 d3 a2 c1`. One board a line.
    Algebraic => algebraic::ALGEBRAIC,
    /// `1Q2/3Q/Q3/2Q1`. One board a line.
    Fen => fen::FEN,
    /// `board(4). queen(1,2). block(3,3).` One board a line.
    Asp => asp::ASP,
    /// CSPLib's parameter files. Holds any plain board.
    Essence => essence::ESSENCE,
    /// A picture: a chessboard, a sheet of them, or a density plot. Read only as it was written here.
    Svg => picture::SVG,
    /// The same picture, in pixels. Read only as it was written here.
    Png => picture::PNG,
    /// The problem, for a SAT solver. Read as it was written here, and so is a solver's model.
    Dimacs => dimacs::DIMACS,
    /// The problem, as a MiniZinc model. Read as it was written here, and so are data files and solvers' output.
    Minizinc => minizinc::MINIZINC,
    /// The picture, for LaTeX. Read only as it was written here.
    Tikz => picture::TIKZ,
    /// Lines of `AABB`, for a board that has regions, and then `queens: b4 d3 a2 c1`.
    Regions => regions::REGIONS,
}

impl Format {
    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        self.notation().name
    }

    /// A grid up to size 64, and columns above.
    pub fn default_for(size: u64) -> Self {
        if size <= 64 { Self::Grid } else { Self::Columns }
    }

    /// As [`default_for`](Self::default_for) on the plain board, and otherwise one that holds the rules.
    ///
    /// ```
    /// use queens::notation::Format;
    ///
    /// assert_eq!(Format::default_for_puzzle(&"AABB/ACBB/CCDB/CDDD".parse()?), Format::Regions);
    /// # Ok::<(), queens::notation::ReadError>(())
    /// ```
    pub fn default_for_puzzle(board: &Board) -> Self {
        match board.rules() {
            Rules::Plain => Self::default_for(board.size()),
            Rules::Regions(_) if board.excluded().next().is_none() => Self::Regions,
            _ => Self::Json,
        }
    }

    /// Whether it shows every square.
    pub(super) fn is_grid(self) -> bool {
        matches!(self, Self::Grid | Self::Numbered | Self::Threats | Self::Matrix | Self::Csv | Self::Leetcode)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
