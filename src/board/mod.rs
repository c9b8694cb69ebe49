//! Boards and what stands on them. Nothing here searches.
//!
//! A board holds whatever was put on it, legal or not: [`Board::conflicts`] judges it.

mod classes;
mod closed;
mod conflict;
mod crowd;
pub(crate) mod direction;
mod error;
mod line;
mod queens;
mod regions;
mod remainder;
mod rules;
mod solution;
mod square;
mod symmetry;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use closed::ClosedLines;
pub use conflict::Conflict;
pub(crate) use direction::Direction;
pub use error::BoardError;
pub use line::{Diagonal, Line};
pub(crate) use queens::EMPTY_ROW;
use queens::Queens;
pub use regions::Regions;
pub(crate) use remainder::Remainder;
pub use rules::Rules;
pub use solution::Solution;
pub(crate) use square::column_number;
pub use square::{Column, Row, Square};
pub use symmetry::Symmetry;

/// A square board and its [`Rules`], with any queens, blocked squares and excluded diagonals.
///
/// A board takes memory for what is on it, whatever its size.
///
/// ```
/// use queens::{Board, Diagonal, Square};
///
/// // . Q . .
/// // . . . .
/// // . . # .
/// // . . . .
/// let mut board = Board::new(4);
/// board.place(Square::new(0, 1))?;
/// board.block(Square::new(2, 2))?;
/// assert_eq!(queens::count(&board)?, 1);
///
/// board.exclude(Diagonal::Sum(4))?;
/// assert_eq!(queens::count(&board)?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u64,
    queens: Queens,
    blocked: BTreeSet<Square>,
    /// `None` if they are the usual ones.
    extras: Option<Arc<Extras>>,
}

/// What few boards have. It is kept apart because a reader moves millions of boards, and their size sets its speed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Extras {
    excluded: BTreeSet<Diagonal>,
    rules: Rules,
}

static USUAL: Extras = Extras { excluded: BTreeSet::new(), rules: Rules::Plain };

impl Extras {
    fn unless_usual(self) -> Option<Arc<Self>> {
        (self != USUAL).then(|| Arc::new(self))
    }
}

impl Board {
    /// An empty board of `size` rows and `size` columns.
    pub fn new(size: u64) -> Self {
        Self { size, queens: Queens::default(), blocked: BTreeSet::new(), extras: None }
    }

    fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&USUAL)
    }

    /// The same board, under these rules.
    ///
    /// # Errors
    ///
    /// If they are regions of another size.
    pub fn with_rules(self, rules: Rules) -> Result<Self, BoardError> {
        match rules.regions().map(Regions::size) {
            Some(other) if other != self.size => Err(BoardError::NotRegions {
                reason: format!("the regions are of a {other} x {other} board, and this board's size is {}", self.size),
            }),
            _ => {
                let excluded = self.extras.map(Arc::unwrap_or_clone).unwrap_or_default().excluded;
                Ok(Self { extras: Extras { excluded, rules }.unless_usual(), ..self })
            }
        }
    }

    /// Its rules: the plain ones, unless others were given.
    pub fn rules(&self) -> &Rules {
        &self.extras().rules
    }

    /// The same size and rules, with nothing on it.
    pub(crate) fn cleared(&self) -> Self {
        let extras = Extras { rules: self.rules().clone(), ..Extras::default() }.unless_usual();
        Self { extras, ..Self::new(self.size) }
    }

    /// Whether queens on two of its squares would break one of its rules together.
    ///
    /// ```
    /// use queens::{Board, Rules, Square};
    ///
    /// // Q . .
    /// // . . a
    /// // . . .
    /// let (queen, other) = (Square::new(0, 0), Square::new(1, 2));
    /// assert!(!Board::new(3).attacks(queen, other));
    /// assert!(Board::new(3).with_rules(Rules::Superqueens)?.attacks(queen, other));
    /// # Ok::<(), queens::BoardError>(())
    /// ```
    pub fn attacks(&self, first: Square, second: Square) -> bool {
        first.is_on(self.size) && second.is_on(self.size) && self.rules().clash(first, second, self.size)
    }

    /// A board with queens on these squares.
    ///
    /// # Errors
    ///
    /// If a square is off the board.
    pub fn with_queens(size: u64, queens: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let mut queens = queens.into_iter();
        let mut board = Self::expecting(queens.size_hint().0 as u64, size);
        queens.try_for_each(|square| board.place(square))?;
        Ok(board)
    }

    /// An empty board, ready for about this many queens.
    pub(crate) fn expecting(queens: u64, size: u64) -> Self {
        Self { queens: Queens::expecting(queens, size), ..Self::new(size) }
    }

    /// From each row's column, which is on the board or is [`EMPTY_ROW`].
    pub(crate) fn from_columns(columns: Vec<u32>) -> Self {
        let empty = Self::new(columns.len() as u64);
        Self { queens: Queens::from_columns(columns), ..empty }
    }

    /// The number of rows, which is also the number of columns.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether the board has only its size: no queen, blocked square or excluded diagonal, and the plain rules.
    pub fn is_empty(&self) -> bool {
        !self.has_clues() && self.rules().is_plain()
    }

    /// Whether it has a queen, a blocked square or an excluded diagonal.
    pub(crate) fn has_clues(&self) -> bool {
        self.queen_count() > 0 || !self.blocked.is_empty() || !self.extras().excluded.is_empty()
    }

    /// Puts a queen on a square, unless one is there. The square may be attacked or blocked.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn place(&mut self, square: Square) -> Result<(), BoardError> {
        self.queens.insert(self.checked(square)?);
        Ok(())
    }

    /// Takes the queen off a square, and says whether there was one.
    ///
    /// ```
    /// use queens::{Board, Square};
    ///
    /// let (mut board, queen): (Board, _) = ("2 . . .".parse()?, Square::new(0, 1));
    /// assert!(board.has_queen(queen) && board.queens().eq([queen]));
    /// assert!(board.remove(queen) && board.is_empty());
    /// assert_eq!((board.size(), board.queen_count(), board.rules().is_plain()), (4, 0, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remove(&mut self, square: Square) -> bool {
        self.queens.remove(square)
    }

    /// Forbids a square to queens. They still attack through it.
    ///
    /// # Errors
    ///
    /// If the square is off the board.
    pub fn block(&mut self, square: Square) -> Result<(), BoardError> {
        self.blocked.insert(self.checked(square)?);
        Ok(())
    }

    /// Forbids a whole diagonal to queens. It ends at the board's edges, under any rules.
    ///
    /// # Errors
    ///
    /// If the diagonal does not cross the board.
    pub fn exclude(&mut self, diagonal: Diagonal) -> Result<(), BoardError> {
        if diagonal.top_square(self.size).is_none() {
            return Err(BoardError::OffBoard { name: diagonal.to_string(), size: self.size });
        }
        Arc::make_mut(self.extras.get_or_insert_default()).excluded.insert(diagonal);
        Ok(())
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> impl DoubleEndedIterator<Item = Square> + Clone + '_ {
        self.queens.iter()
    }

    /// The number of queens.
    pub fn queen_count(&self) -> u64 {
        self.queens.len()
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.blocked.iter().copied()
    }

    /// The excluded diagonals: the sums, then the differences, each in rising order.
    pub fn excluded(&self) -> impl Iterator<Item = Diagonal> + Clone + '_ {
        self.extras().excluded.iter().copied()
    }

    /// Whether a queen stands on this square.
    pub fn has_queen(&self, square: Square) -> bool {
        self.queens.contains(square)
    }

    /// Whether this square is blocked.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(&square)
    }

    /// Whether a queen may stand here, other queens aside: the square is on the board, is not
    /// blocked, and lies on no excluded diagonal.
    ///
    /// ```
    /// use queens::{Board, Diagonal, Square};
    ///
    /// let (mut board, corner, middle) = (Board::new(3), Square::new(0, 0), Square::new(1, 1));
    /// board.block(corner)?;
    /// board.exclude(Diagonal::Sum(2))?;
    /// assert!(board.blocked().eq([corner]) && board.excluded().eq([Diagonal::Sum(2)]));
    /// assert!(!board.is_blocked(middle) && !board.allows(middle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn allows(&self, square: Square) -> bool {
        square.is_on(self.size)
            && !self.is_blocked(square)
            && !square.diagonals().iter().any(|diagonal| self.extras().excluded.contains(diagonal))
    }

    fn checked(&self, square: Square) -> Result<Square, BoardError> {
        if square.is_on(self.size) {
            Ok(square)
        } else {
            Err(BoardError::OffBoard { name: square.to_string(), size: self.size })
        }
    }
}
