//! The rules that a board's queens break.

use super::crowd::Crowd;
use super::{Board, Diagonal, Direction, Line, Rules, Square};

/// One broken rule. Two queens are given in reading order, and under the first of these that fits them.
///
/// ```
/// use queens::{Board, Square};
///
/// let board: Board = "1 2 . .".parse()?;
/// let conflict = board.conflicts().next().expect("they share a diagonal");
/// assert_eq!((conflict.kind(), conflict.queens()), ("diagonal", vec![Square::new(0, 0), Square::new(1, 1)]));
/// assert!(conflict.describe(4).contains("a4 (row 1, column 1)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Conflict {
    /// Two queens share a line. Another queen may stand between them.
    Attack(Square, Square, Line),
    /// A queen stands on a blocked square.
    Blocked(Square),
    /// A queen stands on an excluded diagonal.
    Excluded(Square, Diagonal),
    /// Two queens share a diagonal that wraps round the torus.
    Wrapped(Square, Square),
    /// Two superqueens are a knight's move apart.
    Knight(Square, Square),
    /// Two queens share a region.
    Region(Square, Square),
    /// Two queens of different regions touch at a corner.
    Touch(Square, Square),
}

impl Conflict {
    /// The rule: `row`, `column`, `diagonal`, `wrapped-diagonal`, `knight`, `region`, `touch`, `blocked` or `excluded`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Attack(_, _, Line::Row(_)) => "row",
            Self::Attack(_, _, Line::Column(_)) => "column",
            Self::Attack(_, _, Line::Diagonal(_)) => "diagonal",
            Self::Wrapped(..) => "wrapped-diagonal",
            Self::Knight(..) => "knight",
            Self::Region(..) => "region",
            Self::Touch(..) => "touch",
            Self::Blocked(_) => "blocked",
            Self::Excluded(..) => "excluded",
        }
    }

    /// The one or two queens that break it.
    pub fn queens(&self) -> Vec<Square> {
        match *self {
            Self::Attack(first, second, _)
            | Self::Wrapped(first, second)
            | Self::Knight(first, second)
            | Self::Region(first, second)
            | Self::Touch(first, second) => vec![first, second],
            Self::Blocked(queen) | Self::Excluded(queen, _) => vec![queen],
        }
    }

    /// A sentence that names the squares as they are called on a board of `size` rows.
    pub fn describe(&self, size: u64) -> String {
        let both = |first: Square, second: Square, what: &str| {
            format!("the queens on {} and {} {what}", first.describe(size), second.describe(size))
        };
        match *self {
            Self::Attack(first, second, Line::Diagonal(_)) => both(first, second, "attack each other along a diagonal"),
            Self::Attack(first, second, line) => both(first, second, &format!("attack each other along {line}")),
            Self::Wrapped(first, second) => both(first, second, "attack each other along a diagonal that wraps round"),
            Self::Knight(first, second) => both(first, second, "are a knight's move apart"),
            Self::Region(first, second) => both(first, second, "are in the same region"),
            Self::Touch(first, second) => both(first, second, "touch at a corner"),
            Self::Blocked(queen) => format!("the queen on {} stands on a blocked square", queen.describe(size)),
            Self::Excluded(queen, diagonal) => {
                format!("the queen on {} stands on {diagonal}, which is excluded", queen.describe(size))
            }
        }
    }
}

impl Board {
    /// Every rule that the queens break, found lazily: five queens in a line are ten conflicts.
    ///
    /// ```
    /// use queens::{Board, Conflict, Line, Row, Square};
    ///
    /// // Q . Q
    /// // . . .
    /// // . Q .
    /// let (left, right) = (Square::new(0, 0), Square::new(0, 2));
    /// let board = Board::with_queens(3, [left, right, Square::new(2, 1)])?;
    /// let conflicts: Vec<_> = board.conflicts().collect();
    /// assert_eq!(conflicts, [Conflict::Attack(left, right, Line::Row(Row(0)))]);
    /// # Ok::<(), queens::BoardError>(())
    /// ```
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> + '_ {
        let pairs = self.directions_to_search().flat_map(|direction| self.pairs_along(direction));
        let pairs = pairs.chain(self.pairs_off_the_lines());
        pairs.filter_map(|(first, second)| self.conflict_between(first, second)).chain(self.misplaced())
    }

    /// As [`Conflict::describe`], but a region is named by its mark.
    pub(crate) fn describe(&self, conflict: Conflict) -> String {
        let sentence = conflict.describe(self.size);
        self.mark_of(conflict)
            .map(|mark| sentence.replace("in the same region", &format!("both in region {mark}")))
            .unwrap_or(sentence)
    }

    /// Of the region that two queens share.
    pub(crate) fn mark_of(&self, conflict: Conflict) -> Option<&str> {
        let (Conflict::Region(first, _), Some(regions)) = (conflict, self.rules().regions()) else { return None };
        Some(&regions.marks()[regions.at(first)])
    }

    /// The first rule that queens on two of its squares would break together.
    pub(crate) fn conflict_between(&self, one: Square, other: Square) -> Option<Conflict> {
        let (first, second) = (one.min(other), one.max(other));
        let flat = || Rules::Plain.shared_kind(first, second, self.size);
        let along = |kind: usize| Conflict::Attack(first, second, first.lines()[kind]);
        self.attacks(first, second).then(|| match (self.rules().shared_kind(first, second, self.size), self.rules()) {
            (Some(kind @ (0 | 1)), _) => along(kind),
            (Some(2), Rules::Regions(_)) => Conflict::Region(first, second),
            (_, Rules::Regions(_)) => Conflict::Touch(first, second),
            (Some(_), _) => flat().map_or(Conflict::Wrapped(first, second), along),
            (None, _) => Conflict::Knight(first, second),
        })
    }

    /// None of the four for a small plain board with no attack, which a few words show: there may be
    /// millions of them to check.
    fn directions_to_search(&self) -> impl Iterator<Item = Direction> {
        let is_safe = self.size <= 32 && self.rules().is_plain() && {
            let add = |taken: [u64; 4], queen: Square| {
                Direction::ALL.map(|it| taken[it as usize] | 1 << it.line(queen.row.0, queen.column.0, 32))
            };
            self.queens().fold([0; 4], add).iter().all(|lines| u64::from(lines.count_ones()) == self.queen_count())
        };
        Direction::ALL.into_iter().take(if is_safe { 0 } else { self.direction_count() })
    }

    fn direction_count(&self) -> usize {
        if self.rules().regions().is_some() { 2 } else { 4 }
    }

    fn pairs_along(&self, direction: Direction) -> impl Iterator<Item = (Square, Square)> + '_ {
        let is_told = move |first, second| direction == Direction::Falling && self.opposite(first) == Some(second);
        Crowd::along(self, direction).into_pairs().filter(move |&(first, second)| !is_told(first, second))
    }

    /// On an even torus, the one other square that is on both of a square's diagonals.
    fn opposite(&self, square: Square) -> Option<Square> {
        let half = self.size / 2;
        let across = |index: u64| if index < half { index + half } else { index - half };
        (self.rules().is_torus() && self.size.is_multiple_of(2))
            .then(|| Square::new(across(square.row.0), across(square.column.0)))
    }

    /// Those that break a rule, and share no line in any direction that counts.
    fn pairs_off_the_lines(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        let (rules, size) = (self.rules(), self.size);
        self.queens().take_while(|_| rules.has_leaps()).flat_map(move |first| {
            let in_region = rules.regions().into_iter().flat_map(move |regions| regions.squares_of(regions.at(first)));
            let is_apart =
                |second| rules.shared_kind(first, second, size).is_none_or(|it| it >= self.direction_count());
            let near = rules.leaps(first, size).chain(in_region);
            let mut others: Vec<_> = near.filter(|&it| it > first && self.has_queen(it) && is_apart(it)).collect();
            others.sort_unstable();
            others.dedup();
            others.into_iter().map(move |second| (first, second))
        })
    }

    /// The number of conflicts between two queens, without listing those on a line.
    pub(crate) fn attacking_pairs(&self) -> u64 {
        let on_lines: u64 = self.directions_to_search().map(|it| Crowd::along(self, it).pair_count()).sum();
        let opposites = self.queens().map_while(|queen| self.opposite(queen)).filter(|&it| self.has_queen(it));
        on_lines - opposites.count() as u64 / 2 + self.pairs_off_the_lines().count() as u64
    }

    /// The conflicts that are not attacks.
    pub(crate) fn misplaced(&self) -> impl Iterator<Item = Conflict> + '_ {
        let blocked = self.blocked().filter(|&square| self.has_queen(square)).map(Conflict::Blocked);
        let excluded = self.queens().take_while(|_| !self.extras().excluded.is_empty()).flat_map(move |queen| {
            let diagonals = queen.diagonals().into_iter().filter(|diagonal| self.extras().excluded.contains(diagonal));
            diagonals.map(move |diagonal| Conflict::Excluded(queen, diagonal))
        });
        blocked.chain(excluded)
    }
}
