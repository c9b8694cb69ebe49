//! The steps by which a person solves a puzzle, and how hard each is.

use std::fmt;

use crate::board::{Board, BoardError, Line, Square};

/// The hardest kind of step that a puzzle needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Some row or column always has just one square left.
    Easy,
    /// Some squares must be ruled out because they attack all that is left of a row or a column.
    Medium,
    /// Some squares must be tried, and their consequences followed.
    Hard,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Something that holds in every solution of a board, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deduction {
    /// A queen belongs here.
    #[non_exhaustive]
    OnlySquare {
        /// The one square that is left.
        square: Square,
        /// The row or the column that it is left in.
        line: Line,
    },
    /// No queen belongs on these squares.
    #[non_exhaustive]
    Covers {
        /// Each attacks every square that is left in the line.
        squares: Vec<Square>,
        /// A row or a column.
        line: Line,
    },
    /// No queen belongs here.
    #[non_exhaustive]
    Trial {
        /// The square that is tried.
        square: Square,
        /// The queens that it forces, in order.
        forced: Vec<Square>,
        /// The row or the column that then has no square.
        line: Line,
    },
    /// No queen belongs here, for no short reason: a search finds no solution with it.
    #[non_exhaustive]
    Search {
        /// The square.
        square: Square,
    },
    /// The board has no solution.
    #[non_exhaustive]
    DeadEnd {
        /// A row or a column that has no square left.
        line: Line,
    },
}

impl Deduction {
    /// How hard this step is to see.
    pub fn difficulty(&self) -> Difficulty {
        match self {
            Self::OnlySquare { .. } | Self::DeadEnd { .. } => Difficulty::Easy,
            Self::Covers { .. } => Difficulty::Medium,
            Self::Trial { .. } | Self::Search { .. } => Difficulty::Hard,
        }
    }

    /// The squares on which it shows that no queen belongs.
    pub fn ruled_out(&self) -> &[Square] {
        match self {
            Self::Covers { squares, .. } => squares,
            Self::Trial { square, .. } | Self::Search { square } => std::slice::from_ref(square),
            Self::OnlySquare { .. } | Self::DeadEnd { .. } => &[],
        }
    }

    /// Places its queen, or blocks the squares that it rules out. A dead end changes nothing.
    ///
    /// # Errors
    ///
    /// If it is about a larger board.
    pub fn apply(&self, board: &mut Board) -> Result<(), BoardError> {
        match self {
            Self::OnlySquare { square, .. } => board.place(*square),
            other => other.ruled_out().iter().try_for_each(|&square| board.block(square)),
        }
    }

    /// A sentence that names the squares as they are called on a board of `size` rows.
    pub fn describe(&self, size: u64) -> String {
        let barred = format!("No queen can stand on {}", listed(self.ruled_out(), "or", size));
        match self {
            Self::OnlySquare { square, line } => {
                format!("Place a queen on {}: it is the only square left in {line}.", square.describe(size))
            }
            Self::Covers { line, .. } => format!("{barred}: it would attack every square that is left in {line}."),
            Self::Trial { forced, line, .. } => format!("{barred}: {}.", dead_end(forced, *line, size)),
            Self::Search { .. } => format!("{barred}: a search finds no way to go on from there."),
            Self::DeadEnd { line } => format!("The board can't be completed: no square is left in {line}."),
        }
    }
}

/// What comes of a queen that is tried.
pub(super) fn dead_end(forced: &[Square], line: Line, size: u64) -> String {
    match forced {
        [] => format!("it would leave no square in {line}"),
        _ => format!("it would force {}, which leaves no square in {line}", listed(forced, "and then", size)),
    }
}

fn listed(squares: &[Square], last_word: &str, size: u64) -> String {
    let names: Vec<String> = squares.iter().map(|square| square.describe(size)).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {last_word} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
