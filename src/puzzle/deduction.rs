//! The steps by which a person solves a puzzle, and how hard each is.

use std::fmt;

use super::pencil::{MAX_SIZE, Pencil};
use crate::board::{Board, BoardError, Line, Square};
use crate::control::Control;
use crate::engine::{Outcome, SearchError, Solve};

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
        let listed = |squares: &[Square], last_word: &str| {
            let names: Vec<String> = squares.iter().map(|square| square.describe(size)).collect();
            match names.split_last() {
                Some((last, others @ [_, ..])) => format!("{} {last_word} {last}", others.join(", ")),
                _ => names.concat(),
            }
        };
        let barred = format!("No queen can stand on {}", listed(self.ruled_out(), "or"));
        match self {
            Self::OnlySquare { square, line } => {
                format!("Place a queen on {}: it is the only square left in {line}.", square.describe(size))
            }
            Self::Covers { line, .. } => format!("{barred}: it would attack every square that is left in {line}."),
            Self::Trial { forced, line, .. } if forced.is_empty() => {
                format!("{barred}: it would leave no square in {line}.")
            }
            Self::Trial { forced, line, .. } => {
                format!("{barred}: it would force {}, which leaves no square in {line}.", listed(forced, "and then"))
            }
            Self::Search { .. } => format!("{barred}: a search finds no way to go on from there."),
            Self::DeadEnd { line } => format!("The board can't be completed: no square is left in {line}."),
        }
    }
}

/// The easiest step towards a queen in every row. `None` if the board is full, or if each of its open
/// squares is in some solution.
///
/// ```
/// use queens::{Board, Control};
///
/// // . Q . .
/// // . . . .
/// // . . . .
/// // . . . .
/// let mut board: Board = "2 . . .".parse()?;
/// let step = queens::hint(&board, Control::new())?.expect("there is a step");
/// assert_eq!(step.describe(4), "Place a queen on d3 (row 2, column 4): it is the only square left in row 2.");
/// step.apply(&mut board)?;
/// assert_eq!(board, "2 4 . .".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the board is in conflict or its size is over 64, or if `control` stops a search.
pub fn hint(board: &Board, control: Control<'_>) -> Result<Option<Deduction>, SearchError> {
    let pencil = pencil(board)?;
    if let Some(step) = pencil.next_step(Difficulty::Hard) {
        return Ok(Some(step));
    }
    let mut in_a_solution = Board::new(board.size());
    for square in pencil.squares() {
        if in_a_solution.has_queen(square) {
            continue;
        }
        let mut trial = board.clone();
        trial.place(square).expect("an open square is on the board");
        match Solve::new(&trial).threads(1).control(control).run()?.outcome {
            Outcome::Solved(solution) => {
                solution.queens().try_for_each(|queen| in_a_solution.place(queen)).expect("so is a solution")
            }
            Outcome::NoSolution => return Ok(Some(Deduction::Search { square })),
            Outcome::GaveUp | Outcome::Stopped => return Err(SearchError::Stopped),
        }
    }
    Ok(None)
}

/// As [`hint`], but just a step of the easiest kind.
#[cfg(feature = "web")]
pub(crate) fn easy_step(board: &Board) -> Result<Option<Deduction>, SearchError> {
    Ok(pencil(board)?.next_step(Difficulty::Easy))
}

/// The hardest step that a puzzle needs. `None` if steps short of a search don't fill the board, as
/// they can't unless it has just one solution.
///
/// # Errors
///
/// If the board is in conflict, or its size is over 64.
pub fn difficulty(board: &Board) -> Result<Option<Difficulty>, SearchError> {
    Ok(pencil(board)?.progress(Difficulty::Hard).ok())
}

fn pencil(board: &Board) -> Result<Pencil, SearchError> {
    let size = board.size();
    if size > MAX_SIZE {
        return Err(SearchError::TooLarge {
            reason: format!("deductions take a size up to {MAX_SIZE}, and this board's is {size}"),
        });
    }
    match board.conflicts().next() {
        Some(conflict) => Err(SearchError::Unsupported { reason: conflict.describe(size) }),
        None => Ok(Pencil::of(board)),
    }
}
