//! The rules that a board's queens break.

use super::{Board, Diagonal, Line, Square};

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
        let attacks = (0..4).flat_map(|direction| self.attacks_along(direction));
        let blocked = self.queens().filter(|&queen| self.is_blocked(queen)).map(Conflict::Blocked);
        let excluded = self.queens().flat_map(move |queen| {
            let diagonals = queen.diagonals().into_iter().filter(|diagonal| self.excluded.contains(diagonal));
            diagonals.map(move |diagonal| Conflict::Excluded(queen, diagonal))
        });
        attacks.chain(blocked).chain(excluded)
    }

    /// `direction` is an index into [`Square::lines`]. Sorting puts each line's queens together.
    fn attacks_along(&self, direction: usize) -> impl Iterator<Item = Conflict> + use<> {
        let line = move |queen: Square| queen.lines()[direction];
        let mut queens: Vec<Square> = self.queens().collect();
        queens.sort_unstable_by_key(|&queen| (line(queen), queen));
        let (mut first, mut second) = (0, 0);
        std::iter::from_fn(move || {
            loop {
                let queen = *queens.get(first)?;
                second += 1;
                match queens.get(second) {
                    Some(&other) if line(other) == line(queen) => {
                        return Some(Conflict::Attack(queen, other, line(queen)));
                    }
                    _ => (first, second) = (first + 1, first + 1),
                }
            }
        })
    }
}
