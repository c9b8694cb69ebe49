//! The rules that a board's queens break.

use super::crowd::Crowd;
use super::{Board, Diagonal, Direction, Line, Square};

/// One broken rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Conflict {
    /// Two queens, in reading order, share a line. Another queen may stand between them.
    Attack(Square, Square, Line),
    /// A queen stands on a blocked square.
    Blocked(Square),
    /// A queen stands on an excluded diagonal.
    Excluded(Square, Diagonal),
}

impl Conflict {
    /// A sentence that names the squares as they are called on a board of `size` rows.
    pub fn describe(&self, size: u64) -> String {
        match *self {
            Self::Attack(first, second, line) => {
                let along = match line {
                    Line::Diagonal(_) => "a diagonal".to_owned(),
                    straight => straight.to_string(),
                };
                format!(
                    "the queens on {} and {} attack each other along {along}",
                    first.describe(size),
                    second.describe(size)
                )
            }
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
        let pairs = self.directions_to_search().flat_map(|direction| Crowd::along(self, direction).into_pairs());
        pairs.map(|(first, second, line)| Conflict::Attack(first, second, line)).chain(self.misplaced())
    }

    /// None of the four for a small board with no attack, which a few words show: there may be
    /// millions of them to check.
    fn directions_to_search(&self) -> impl Iterator<Item = Direction> {
        let is_safe = self.size <= 32 && {
            let add = |taken: [u64; 4], queen: Square| {
                Direction::ALL.map(|it| taken[it as usize] | 1 << it.line(queen.row.0, queen.column.0, 32))
            };
            self.queens().fold([0; 4], add).iter().all(|lines| u64::from(lines.count_ones()) == self.queen_count())
        };
        Direction::ALL.into_iter().filter(move |_| !is_safe)
    }

    /// The number of attacks among the conflicts, without listing them.
    pub(crate) fn attacking_pairs(&self) -> u64 {
        self.directions_to_search().map(|direction| Crowd::along(self, direction).pair_count()).sum()
    }

    /// The conflicts that are not attacks.
    pub(crate) fn misplaced(&self) -> impl Iterator<Item = Conflict> + '_ {
        let blocked = self.blocked().filter(|&square| self.has_queen(square)).map(Conflict::Blocked);
        let excluded = self.queens().take_while(|_| !self.excluded.is_empty()).flat_map(move |queen| {
            let diagonals = queen.diagonals().into_iter().filter(|diagonal| self.excluded.contains(diagonal));
            diagonals.map(move |diagonal| Conflict::Excluded(queen, diagonal))
        });
        blocked.chain(excluded)
    }
}
