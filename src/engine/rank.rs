//! From a solution's place in the order of a [`List`] to the solution, and back, without a visit to those before.

use std::ops::ControlFlow::{Break, Continue};

use super::goal::queens_in_all;
use super::order::Order;
use super::walk::{Tuning, Walk};
use super::{Count, List, ListEnd, SearchError};
use crate::board::{Board, Solution, Square, Symmetry};
use crate::control::Control;
use crate::count::colour_split::MAX_ROWS;

/// Roughly the part of what is left of a rank's work that the next count is.
const SHARE_OF_COUNT: f64 = 0.7;

impl Count<'_> {
    /// The solution that a [`List`] gives at this rank, from 1; `None` if there are fewer. With [`Self::unique`], the
    /// list is of the first of each class.
    ///
    /// ```
    /// use queens::{Board, Count};
    ///
    /// let board = Board::new(8);
    /// let last = Count::new(&board).unrank(92)?.expect("there are 92");
    /// assert_eq!(last.queens().map(|queen| queen.column.0 + 1).collect::<Vec<_>>(), [8, 4, 1, 3, 6, 2, 7, 5]);
    /// assert_eq!(Count::new(&board).unrank(93)?, None);
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::run`]; with a GPU; and for a rank of 0.
    pub fn unrank(&self, rank: u128) -> Result<Option<Solution>, SearchError> {
        let Some(place) = rank.checked_sub(1) else {
            return Err(SearchError::Unsupported { reason: "solutions are numbered from 1".to_owned() });
        };
        self.check_for_parts("finding a solution by its rank")?;
        Ok(Walk { order: Order::of(self), tuning: Tuning::USUAL }.solutions_at(&[place], None, self.control)?.pop())
    }

    /// The rank, from 1, at which a [`List`] gives the solution that has these queens and the board's own; `None` if
    /// they are not a solution. With [`Self::unique`], it is the rank of that solution's class.
    ///
    /// ```
    /// use queens::{Board, Count};
    ///
    /// let (board, answer): (_, Board) = (Board::new(8), "8 4 1 3 6 2 7 5".parse()?);
    /// assert_eq!(Count::new(&board).rank(answer.queens())?, Some(92));
    /// assert_eq!(Count::new(&board).unique(true).rank(answer.queens())?, Some(1));
    /// assert_eq!(Count::new(&board).rank(answer.queens().skip(1))?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::run`]; and with a GPU.
    pub fn rank(&self, queens: impl IntoIterator<Item = Square>) -> Result<Option<u128>, SearchError> {
        self.check_for_parts("a solution's rank")?;
        let mut answer = self.board.clone();
        if queens.into_iter().try_for_each(|queen| answer.place(queen)).is_err()
            || answer.queen_count() != queens_in_all(self.board, self.queens)?
            || answer.conflicts().next().is_some()
        {
            return Ok(None);
        }
        let order = Order::of(self);
        let image = |symmetry: &Symmetry| answer.transformed(*symmetry).queens().collect::<Vec<_>>();
        let first = order.symmetries.iter().map(image).min().expect("the identity is there");
        let (mut whole, mirrored) = (order.whole()?, image(&Symmetry::FlipLeftRight));
        let rank = if mirrored < first && order.is_mirrored(&whole) {
            let total = order.onward(&mut whole, self.control.portion(0.0, 0.1))?;
            total - before(&order, &mirrored, self.control.portion(0.1, 0.9))?
        } else {
            before(&order, &first, self.control)? + 1
        };
        self.control.report(1.0);
        Ok(Some(rank))
    }
}

/// The number of solutions before the one with these queens, which are in reading order. It takes a count a queen.
fn before(order: &Order<'_>, queens: &[Square], mut control: Control<'_>) -> Result<u128, SearchError> {
    let (mut stretch, mut before) = (order.whole()?, 0);
    while let Some(earlier) = stretch.squares.iter().position(|square| queens.binary_search(square).is_ok()) {
        if earlier > 0 {
            let mut parts = order.cut(stretch, earlier)?;
            before += order.length(&mut parts, control.portion(0.0, SHARE_OF_COUNT))?;
            control = control.portion(SHARE_OF_COUNT, 1.0 - SHARE_OF_COUNT);
            [_, stretch] = parts;
        }
        let [with_queen, _] = order.cut(stretch, 1)?;
        stretch = order.entered(with_queen)?;
    }
    Ok(before)
}

pub(crate) struct Page {
    pub solutions: Vec<Solution>,
    /// As in [`List::promptly`].
    pub has_left_order: bool,
}

/// Up to `wanted` solutions, after the first `skip`. It runs on the caller's thread.
pub(crate) fn solutions_after(
    board: &Board,
    unique: bool,
    skip: u128,
    wanted: usize,
    control: Control<'_>,
) -> Result<Page, SearchError> {
    // No count can step over a part of such a board, so there is no need for an order that a count knows.
    if board.size().saturating_sub(board.queen_count()) > MAX_ROWS as u64 {
        return by_listing(List::new(board).unique(unique).promptly(true).control(control), skip, wanted);
    }
    let order = Order::of(&Count::new(board).unique(unique).threads(1).control(control));
    let walk = Walk { order, tuning: Tuning::USUAL };
    let places: Vec<u128> = (skip..).take(wanted).collect();
    Ok(Page { solutions: walk.solutions_at(&places, None, control)?, has_left_order: false })
}

fn by_listing(list: List<'_>, mut to_skip: u128, wanted: usize) -> Result<Page, SearchError> {
    let mut solutions = Vec::new();
    let report = list.run(|solution| {
        match to_skip.checked_sub(1) {
            Some(fewer) => to_skip = fewer,
            None => solutions.push(solution.clone()),
        }
        if solutions.len() == wanted { Break(()) } else { Continue(()) }
    })?;
    match report.end {
        ListEnd::Stopped => Err(SearchError::Stopped),
        _ => Ok(Page { solutions, has_left_order: report.has_left_order }),
    }
}
