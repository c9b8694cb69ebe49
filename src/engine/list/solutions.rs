//! The one search behind a list, which runs only while a solution is wanted.

use std::fmt;
use std::iter::FusedIterator;

use super::classes::is_first_of_class;
use super::exact::{self, News};
use super::mirror::Mirror;
use super::paused::Paused;
use crate::board::{Board, Remainder, Rules, Solution, Square, Symmetry};
use crate::control::{Control, Poller, Stopped};
use crate::engine::goal::Goal;
use crate::engine::{SearchError, check_memory};
use crate::search::{self, MAX_OPEN_SQUARES, MAX_ROWS, Walk};

/// With more, plain forward checking loses to the exact solver's propagation.
const MAX_ROWS_IN_BATCHES: usize = 20;

/// Each of a torus's diagonals needs a queen too, which only the exact solver makes use of.
const MAX_TORUS_ROWS_IN_BATCHES: usize = 13;

/// A board's solutions, each found as it is asked for, from [`List::solutions`](super::List::solutions).
///
/// If the [`Control`] stops the search, the last item is [`SearchError::Stopped`]. There is no other error.
///
/// ```
/// use queens::{Board, Control, List, SearchError};
///
/// let board = Board::new(8);
/// let distinct: Vec<_> = List::new(&board).unique(true).solutions()?.collect::<Result<_, _>>()?;
/// assert_eq!(distinct.len(), 12);
///
/// let (board, at_once) = (Board::new(64), Control::new().stop_when(&|| true));
/// assert_eq!(List::new(&board).control(at_once).solutions()?.last(), Some(Err(SearchError::Stopped)));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use = "nothing is listed until a solution is asked for"]
pub struct Solutions<'a> {
    search: Search<'a>,
    fixed: Fixed,
    rules: Rules,
    mirror: Option<Mirror>,
    /// If only the first of each class is wanted.
    symmetries: Vec<Symmetry>,
    control: Control<'a>,
    poller: Poller<'a>,
    has_left_order: bool,
    has_ended: bool,
}

enum Search<'a> {
    /// Whether the fixed queens are a solution that is still to come.
    Needless(bool),
    InBatches(Box<Walk<'a>>),
    Exact(Paused<'a, News>),
}

/// The queens that every solution has.
enum Fixed {
    /// By row, where each solution fills every row.
    Columns(Vec<u32>),
    Squares {
        size: u64,
        queens: Vec<Square>,
    },
}

impl Fixed {
    fn of(board: &Board, fills_every_row: bool) -> Self {
        if !fills_every_row {
            return Self::Squares { size: board.size(), queens: board.queens().collect() };
        }
        let mut columns = vec![0; board.size() as usize];
        board.queens().for_each(|queen| columns[queen.row.0 as usize] = queen.column.0 as u32);
        Self::Columns(columns)
    }

    fn with(&self, added: &[Square]) -> Solution {
        match self {
            Self::Columns(columns) => {
                let mut columns = columns.clone();
                added.iter().for_each(|queen| columns[queen.row.0 as usize] = queen.column.0 as u32);
                Solution::from_columns(columns)
            }
            Self::Squares { size, queens } => {
                let mut queens = [added, queens].concat();
                queens.sort();
                Solution::listed(*size, queens)
            }
        }
    }
}

fn suits_batches(remainder: &Remainder) -> bool {
    let most = match &remainder.rules {
        // Going by rows, a search would not see that a region has no square left.
        rules if rules.regions().is_some() => 0,
        rules if rules.is_torus() => MAX_TORUS_ROWS_IN_BATCHES,
        _ => MAX_ROWS_IN_BATCHES,
    };
    remainder.rows.len() <= most
}

impl<'a> Solutions<'a> {
    pub(super) fn new(
        board: &Board,
        queens: Option<u64>,
        is_unique: bool,
        patience: fn(u64) -> u64,
        control: Control<'a>,
    ) -> Result<Self, SearchError> {
        let symmetries = if is_unique { board.puzzle_symmetries() } else { Vec::new() };
        let (mut mirror, mut fills_every_row) = (None, false);
        let search = match Goal::of(board, queens)? {
            Goal::Impossible => Search::Needless(false),
            Goal::Reached => Search::Needless(true),
            Goal::Search { mut remainder, queens_to_place } => {
                fills_every_row = queens_to_place == remainder.rows.len();
                if fills_every_row && !suits_batches(&remainder) {
                    Search::Exact(exact::list(remainder, symmetries.clone(), patience, control))
                } else {
                    mirror = fills_every_row.then(|| Mirror::halving(board, &mut remainder, is_unique)).flatten();
                    check_memory("list", search::table_bytes(&remainder))?;
                    Search::InBatches(Box::new(Walk::new(&remainder, queens_to_place, control)))
                }
            }
            Goal::TooLarge => {
                let reason = format!(
                    "list takes up to {MAX_ROWS} unfilled rows and {MAX_OPEN_SQUARES} open squares (an empty board \
                     of size {}), and this board of size {} has more",
                    MAX_OPEN_SQUARES.isqrt(),
                    board.size()
                );
                return Err(SearchError::TooLarge { reason });
            }
        };
        let (fixed, rules, poller) = (Fixed::of(board, fills_every_row), board.rules().clone(), Poller::new(control));
        Ok(Self { search, fixed, rules, mirror, symmetries, control, poller, has_left_order: false, has_ended: false })
    }

    /// Whether a [prompt](super::List::promptly) list has given up the lexicographic order.
    ///
    /// ```
    /// let board = queens::Board::new(8);
    /// let mut solutions = queens::List::new(&board).promptly(true).solutions()?;
    /// assert_eq!((solutions.by_ref().count(), solutions.has_left_order()), (92, false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_left_order(&self) -> bool {
        self.has_left_order
    }

    fn next_found(&mut self) -> Result<Option<Solution>, Stopped> {
        match &mut self.search {
            Search::Needless(is_due) => Ok(std::mem::take(is_due).then(|| self.fixed.with(&[]))),
            Search::InBatches(walk) => Ok(walk.next()?.map(|added| self.fixed.with(added))),
            Search::Exact(list) => loop {
                match list.next() {
                    Some(News::Found(added)) => return Ok(Some(self.fixed.with(&added))),
                    Some(News::LeftOrder) => self.has_left_order = true,
                    Some(News::Stopped) => return Err(Stopped),
                    None => return Ok(None),
                }
            },
        }
    }

    fn next_wanted(&mut self) -> Result<Option<Solution>, Stopped> {
        while let Some(solution) = self.next_found()? {
            self.mirror.iter_mut().for_each(|mirror| mirror.keep_image_of(&solution));
            if is_first_of_class(&solution, &self.symmetries) {
                return Ok(Some(solution));
            }
        }
        let image = self.mirror.as_mut().and_then(Mirror::next_image);
        image.iter().try_for_each(|image| self.poller.tick(4 * image.size() as usize))?;
        Ok(image)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.next_wanted().map_err(SearchError::from).transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        if next.is_none() {
            self.control.report(1.0);
        }
        next.map(|found| Ok(found?.under(&self.rules)))
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("has_left_order", &self.has_left_order).finish_non_exhaustive()
    }
}
