//! The sets of squares that must each get a queen, as people name them.

use std::fmt;

use crate::board::{Board, Column, Diagonal, Line, Row, Square};

/// Squares of which every solution has exactly one queen.
///
/// ```
/// use queens::{Board, Control, Regions, Rules};
///
/// let regions = Regions::new(["BABB", "BBBB", "CCBB", "CDDD"].map(str::chars))?;
/// let board = Board::new(4).with_rules(Rules::Regions(regions))?;
/// let step = queens::hint(&board, Control::new())?.expect("there is a step");
/// assert_eq!(step.groups()[0].to_string(), "region A");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Group {
    /// A row.
    Row(Row),
    /// A column.
    Column(Column),
    /// A region.
    #[non_exhaustive]
    Region {
        /// Its number among the board's [`Regions`](crate::Regions).
        number: usize,
        /// What its squares are marked with.
        mark: String,
    },
    /// A diagonal of the torus, by the part of it that starts in the top row.
    Wrapped(Diagonal),
}

impl Group {
    pub(super) fn of_line(line: Line) -> Self {
        match line {
            Line::Row(row) => Self::Row(row),
            Line::Column(column) => Self::Column(column),
            Line::Diagonal(diagonal) => Self::Wrapped(diagonal),
        }
    }

    /// If it is a row or a column.
    pub(super) fn line(&self) -> Option<Line> {
        match *self {
            Self::Row(row) => Some(Line::Row(row)),
            Self::Column(column) => Some(Line::Column(column)),
            Self::Region { .. } | Self::Wrapped(_) => None,
        }
    }

    /// Whether a square of the board is one of its own.
    pub(super) fn has(&self, square: Square, board: &Board) -> bool {
        match self {
            Self::Row(row) => square.row == *row,
            Self::Column(column) => square.column == *column,
            Self::Region { number, .. } => board.rules().regions().is_some_and(|all| all.at(square) == *number),
            Self::Wrapped(diagonal) => {
                let (direction, key) = diagonal.parts();
                (direction.key(square.row.0, square.column.0) - key) % i128::from(board.size()) == 0
            }
        }
    }

    /// What it is, and which.
    pub(super) fn words(&self) -> (&'static str, String) {
        match self {
            Self::Row(row) => ("row", (u128::from(row.0) + 1).to_string()),
            Self::Column(column) => ("column", (u128::from(column.0) + 1).to_string()),
            Self::Region { mark, .. } => ("region", mark.clone()),
            Self::Wrapped(diagonal) => {
                let side = if matches!(diagonal, Diagonal::Sum(_)) { "left" } else { "right" };
                let top = Square::new(0, diagonal.parts().1.unsigned_abs() as u64);
                ("the wrapped diagonal", format!("that runs down and {side} from {top}"))
            }
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (noun, name) = self.words();
        write!(f, "{noun} {name}")
    }
}
