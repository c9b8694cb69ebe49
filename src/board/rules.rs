//! What two queens may not share, under each set of rules.
//!
//! Every set has one shape. A square lies on four lines, each of which holds at most one queen, and a queen may
//! also bar a few squares nearby. [`Rules::lines`] and [`Rules::leaps`] are the one statement of that.

use std::fmt;

use super::{Direction, Regions, Square};

/// The rules of a puzzle. Each asks for one queen in every row and every column.
///
/// ```
/// use queens::{Board, Regions, Rules};
///
/// assert_eq!(queens::count(&Board::new(7).with_rules(Rules::Torus)?)?, 28);
///
/// let regions = Regions::new(["AABB", "ACBB", "CCDB", "CDDD"].map(str::chars))?;
/// assert_eq!(queens::count(&Board::new(4).with_rules(Rules::Regions(regions))?)?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Rules {
    /// No two queens share a diagonal.
    #[default]
    Plain,
    /// Diagonals wrap round the edges.
    Torus,
    /// A queen also moves as a knight.
    Superqueens,
    /// Both of those, and the knight's move wraps too.
    TorusSuperqueens,
    /// Each region has one queen, and no two touch, even at a corner. Long diagonals don't count.
    Regions(Regions),
}

const KNIGHT: [[i64; 2]; 8] = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
const CORNERS: [[i64; 2]; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

impl Rules {
    /// The plain rules, with either change or both.
    ///
    /// ```
    /// let rules = queens::Rules::new(true, false);
    /// assert!(rules.is_torus() && !rules.is_superqueens() && !rules.is_plain() && rules.regions().is_none());
    /// ```
    pub fn new(is_torus: bool, is_superqueens: bool) -> Self {
        match (is_torus, is_superqueens) {
            (false, false) => Self::Plain,
            (true, false) => Self::Torus,
            (false, true) => Self::Superqueens,
            (true, true) => Self::TorusSuperqueens,
        }
    }

    /// Whether these are the rules of chess.
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Plain)
    }

    /// Whether the board wraps round.
    pub fn is_torus(&self) -> bool {
        matches!(self, Self::Torus | Self::TorusSuperqueens)
    }

    /// Whether a queen also moves as a knight.
    pub fn is_superqueens(&self) -> bool {
        matches!(self, Self::Superqueens | Self::TorusSuperqueens)
    }

    /// The regions, if there are any.
    pub fn regions(&self) -> Option<&Regions> {
        if let Self::Regions(regions) = self { Some(regions) } else { None }
    }

    /// A square's line of one of the four kinds, numbered within that kind. The first two kinds are rows and
    /// columns, and the others diagonals; but with regions, the region and a block of 2 x 2 squares.
    #[inline]
    pub(crate) fn line(&self, kind: usize, square: Square, size: u64) -> u128 {
        let (row, column) = (square.row.0, square.column.0);
        match (self, Direction::ALL[kind]) {
            (Self::Regions(regions), Direction::Rising) => regions.at(square) as u128,
            (Self::Regions(_), Direction::Falling) => u128::from(row / 2 * size + column / 2),
            (_, direction) => direction.wide_line(row, column, size, self.is_torus()),
        }
    }

    #[inline]
    pub(crate) fn lines(&self, square: Square, size: u64) -> [u128; 4] {
        [0, 1, 2, 3].map(|kind| self.line(kind, square, size))
    }

    /// Of the first this many kinds there are as many lines as rows, so a solution has a queen on each.
    pub(crate) fn filled_kinds(&self) -> usize {
        match self {
            Self::Plain | Self::Superqueens => 2,
            Self::Regions(_) => 3,
            Self::Torus | Self::TorusSuperqueens => 4,
        }
    }

    /// The squares that a queen bars apart from her lines: a knight's move away, or touching at a corner. Some may
    /// be on her lines as well, and on a tiny torus some come twice.
    pub(crate) fn leaps(&self, square: Square, size: u64) -> impl Iterator<Item = Square> + Clone + use<> {
        let steps: &[[i64; 2]] = match self {
            Self::Plain | Self::Torus => &[],
            Self::Superqueens | Self::TorusSuperqueens => &KNIGHT,
            Self::Regions(_) => &CORNERS,
        };
        let wraps = self.is_torus();
        let moved = move |from: u64, step: i64| match from.checked_add_signed(step).filter(|&to| to < size) {
            None if wraps => Some((i128::from(from) + i128::from(step)).rem_euclid(size.into()) as u64),
            to => to,
        };
        let leap = move |&[down, across]: &[i64; 2]| {
            Some(Square::new(moved(square.row.0, down)?, moved(square.column.0, across)?))
        };
        steps.iter().filter_map(leap).filter(move |&other| other != square)
    }

    pub(crate) fn has_leaps(&self) -> bool {
        !matches!(self, Self::Plain | Self::Torus)
    }

    /// The first kind of line that two squares share.
    pub(crate) fn shared_kind(&self, first: Square, second: Square, size: u64) -> Option<usize> {
        (0..4).find(|&kind| self.line(kind, first, size) == self.line(kind, second, size))
    }

    /// Whether queens on two squares of the board break a rule together.
    pub(crate) fn clash(&self, first: Square, second: Square, size: u64) -> bool {
        first != second
            && (self.shared_kind(first, second, size).is_some() || self.leaps(first, size).any(|to| to == second))
    }

    /// Why no board of this size has a solution under these rules, where a theorem says so.
    pub(crate) fn obstacle(&self, size: u64) -> Option<String> {
        let divisor =
            [2, 3].into_iter().find(|&divisor| self.is_torus() && size > 0 && size.is_multiple_of(divisor))?;
        Some(format!(
            "by Pólya's theorem, a torus has a solution only if neither 2 nor 3 divides its size, and {divisor} \
             divides {size}"
        ))
    }
}

/// As messages name them: `the torus`, `superqueens`, `superqueens on the torus`, `regions` or `the plain board`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "the plain board",
            Self::Torus => "the torus",
            Self::Superqueens => "superqueens",
            Self::TorusSuperqueens => "superqueens on the torus",
            Self::Regions(_) => "regions",
        })
    }
}
