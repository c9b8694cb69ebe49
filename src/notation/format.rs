//! The names of the notations.

use std::fmt;

/// A way to write a board. Shown: the 4 x 4 solution whose first queen is in column 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Lines of `. Q . .`, with `#` for a blocked square and a blank line between boards.
    Grid,
    /// A grid, with ` 1:` above the first board, ` 2:` above the second, and so on.
    Numbered,
    /// `2 4 1 3`: each row's column, or `.` for an empty row. One board a line.
    Columns,
    /// `{"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]],"blocked":[]}`. One board a line; holds any board.
    Json,
    /// A grid with `*` for an attacked square and `-` for a safe one. Written only.
    Threats,
    /// `Q1 = [4, 3],` to `Q4 = [1, 2]`: `[row, column]`, one a line, the last row first. Written only.
    Prolog,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] =
        &[Self::Grid, Self::Numbered, Self::Columns, Self::Json, Self::Threats, Self::Prolog];

    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Numbered => "numbered",
            Self::Columns => "columns",
            Self::Json => "json",
            Self::Threats => "threats",
            Self::Prolog => "prolog",
        }
    }

    /// A grid up to size 64, and columns above.
    pub fn default_for(size: u64) -> Self {
        if size <= 64 { Self::Grid } else { Self::Columns }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
