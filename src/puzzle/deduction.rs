//! The steps by which a person solves a puzzle.

use super::layout::MAX_SIZE;
use super::{Difficulty, Group};
use crate::board::{Board, BoardError, Line, Rules, Square};

/// Something that holds in every solution of a board, and why; or in an [explanation](crate::explain), a guess.
///
/// Its methods give all that a front end needs, for every variant.
///
/// ```
/// use queens::{Board, Control, Regions, Rules, Square};
///
/// let regions = Regions::new(["AABB", "CCCB", "DCCB", "DDDB"].map(str::chars))?;
/// let board = Board::new(4).with_rules(Rules::Regions(regions))?;
/// let step = queens::hint(&board, Control::new())?.expect("there is a step");
/// assert_eq!(step.describe(4), "Region A has squares left only in row 1, so the rest of that row is ruled out.");
/// assert_eq!((step.kind(), step.queen(), step.is_dead_end()), ("confined", None, false));
/// assert_eq!(step.turns_on(&board), [Square::new(0, 0), Square::new(0, 1)]);
/// assert_eq!(step.ruled_out(), [Square::new(0, 2), Square::new(0, 3)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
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
    /// As [`Self::OnlySquare`], in a group that is no row or column.
    #[non_exhaustive]
    OnlySquareIn {
        /// The one square that is left.
        square: Square,
        /// What it is left in.
        group: Group,
    },
    /// As [`Self::Covers`], under rules other than the plain ones.
    #[non_exhaustive]
    Empties {
        /// A queen on any of them would leave the group no square.
        squares: Vec<Square>,
        /// The group.
        group: Group,
    },
    /// As [`Self::Trial`], for a group that is no row or column.
    #[non_exhaustive]
    TrialIn {
        /// The square that is tried.
        square: Square,
        /// The queens that it forces, in order.
        forced: Vec<Square>,
        /// What then has no square.
        group: Group,
    },
    /// As [`Self::DeadEnd`], in a group that is no row or column.
    #[non_exhaustive]
    DeadEndIn {
        /// What has no square left.
        group: Group,
    },
    /// No queen belongs on these squares, since some groups need all the queens of as many others.
    #[non_exhaustive]
    Confined {
        /// Those of the outer groups that are not in the inner ones.
        squares: Vec<Square>,
        /// Regions, or rows, or columns.
        inner: Vec<Group>,
        /// They hold all that is left of the inner groups: rows or columns, or else regions.
        outer: Vec<Group>,
    },
    /// The board has no solution, since some regions lie in fewer lines.
    #[non_exhaustive]
    Crowded {
        /// The regions.
        inner: Vec<Group>,
        /// The rows or the columns that hold all that is left of them.
        outer: Vec<Group>,
    },
    /// No deduction applies, and some solution has a queen here. Others may not.
    #[non_exhaustive]
    Guess {
        /// The square.
        square: Square,
        /// The group that has the fewest squares left.
        group: Group,
        /// How many those are.
        choices: usize,
    },
}

impl Deduction {
    pub(super) fn only_square(square: Square, group: Group) -> Self {
        group.line().map_or(Self::OnlySquareIn { square, group }, |line| Self::OnlySquare { square, line })
    }

    pub(super) fn dead_end(group: Group) -> Self {
        group.line().map_or(Self::DeadEndIn { group }, |line| Self::DeadEnd { line })
    }

    pub(super) fn covers(squares: Vec<Square>, group: Group, rules: &Rules) -> Self {
        match group.line().filter(|_| rules.is_plain()) {
            Some(line) => Self::Covers { squares, line },
            None => Self::Empties { squares, group },
        }
    }

    pub(super) fn trial(square: Square, forced: Vec<Square>, group: Group) -> Self {
        match group.line() {
            Some(line) => Self::Trial { square, forced, line },
            None => Self::TrialIn { square, forced, group },
        }
    }

    /// `only-square`, `covers`, `confined`, `trial`, `search`, `dead-end` or `guess`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::OnlySquare { .. } | Self::OnlySquareIn { .. } => "only-square",
            Self::Covers { .. } | Self::Empties { .. } => "covers",
            Self::Confined { .. } => "confined",
            Self::Trial { .. } | Self::TrialIn { .. } => "trial",
            Self::Search { .. } => "search",
            Self::DeadEnd { .. } | Self::DeadEndIn { .. } | Self::Crowded { .. } => "dead-end",
            Self::Guess { .. } => "guess",
        }
    }

    /// How hard this step is to see.
    pub fn difficulty(&self) -> Difficulty {
        match self {
            Self::OnlySquare { .. } | Self::OnlySquareIn { .. } => Difficulty::Easy,
            Self::DeadEnd { .. } | Self::DeadEndIn { .. } => Difficulty::Easy,
            Self::Covers { .. } | Self::Empties { .. } => Difficulty::Medium,
            Self::Confined { inner, .. } | Self::Crowded { inner, .. } => Difficulty::ALL[inner.len().clamp(1, 3) - 1],
            Self::Trial { .. } | Self::TrialIn { .. } | Self::Search { .. } | Self::Guess { .. } => Difficulty::Hard,
        }
    }

    /// Whether it shows that the board has no solution.
    pub fn is_dead_end(&self) -> bool {
        matches!(self, Self::DeadEnd { .. } | Self::DeadEndIn { .. } | Self::Crowded { .. })
    }

    /// The queen that it places, if any.
    pub fn queen(&self) -> Option<Square> {
        match self {
            Self::OnlySquare { square, .. } | Self::OnlySquareIn { square, .. } | Self::Guess { square, .. } => {
                Some(*square)
            }
            _ => None,
        }
    }

    /// The squares on which it shows that no queen belongs.
    pub fn ruled_out(&self) -> &[Square] {
        match self {
            Self::Covers { squares, .. } | Self::Empties { squares, .. } | Self::Confined { squares, .. } => squares,
            Self::Trial { square, .. } | Self::TrialIn { square, .. } | Self::Search { square } => {
                std::slice::from_ref(square)
            }
            _ => &[],
        }
    }

    /// The queens that a trial forces.
    pub(super) fn forced(&self) -> &[Square] {
        match self {
            Self::Trial { forced, .. } | Self::TrialIn { forced, .. } => forced,
            _ => &[],
        }
    }

    /// The groups whose need of a queen it argues from.
    pub fn groups(&self) -> Vec<Group> {
        match self {
            Self::OnlySquare { line, .. }
            | Self::Covers { line, .. }
            | Self::Trial { line, .. }
            | Self::DeadEnd { line } => vec![Group::of_line(*line)],
            Self::OnlySquareIn { group, .. }
            | Self::Empties { group, .. }
            | Self::TrialIn { group, .. }
            | Self::DeadEndIn { group }
            | Self::Guess { group, .. } => vec![group.clone()],
            Self::Confined { inner, .. } | Self::Crowded { inner, .. } => inner.clone(),
            Self::Search { .. } => Vec::new(),
        }
    }

    /// The squares to look at, in reading order, on the board as it is before the step: those of its
    /// [groups](Self::groups), and the queens that a trial forces. A step that rules out squares turns only on
    /// those that are left. There are none on a board that is too large for deductions.
    pub fn turns_on(&self, board: &Board) -> Vec<Square> {
        let (groups, is_whole) = (self.groups(), self.ruled_out().is_empty());
        let is_left = |square| board.allows(square) && !board.queens().any(|queen| board.attacks(queen, square));
        let is_marked = |&square: &Square| {
            groups.iter().any(|group| group.has(square, board)) && (is_whole || is_left(square))
                || self.forced().contains(&square)
        };
        Square::all(if board.size() > MAX_SIZE { 0 } else { board.size() }).filter(is_marked).collect()
    }

    /// Places its queen, or blocks the squares that it rules out. A dead end changes nothing.
    ///
    /// ```
    /// use queens::{Board, Control, Difficulty, Group, Row};
    ///
    /// let mut board: Board = "2 . . .".parse()?;
    /// let step = queens::hint(&board, Control::new())?.expect("there is a step");
    /// assert_eq!((step.difficulty(), step.groups()), (Difficulty::Easy, vec![Group::Row(Row(1))]));
    /// step.apply(&mut board)?;
    /// assert_eq!(board, "2 4 . .".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is about a larger board.
    pub fn apply(&self, board: &mut Board) -> Result<(), BoardError> {
        self.queen().into_iter().try_for_each(|queen| board.place(queen))?;
        self.ruled_out().iter().try_for_each(|&square| board.block(square))
    }
}
