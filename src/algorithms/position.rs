//! What a trace's steps leave on the board. The figures, the page and the library's users all follow them with this.

use std::collections::VecDeque;

use serde::Serialize;

use super::cell::Cell;
use super::event::{Event, Step};
use crate::board::{Board, Square};

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Position {
    /// In the order placed, so the fixed ones come first. A list, since some methods give two queens one square.
    pub queens: VecDeque<Cell>,
    pub struck: VecDeque<Cell>,
    #[serde(skip)]
    fixed: usize,
}

impl Position {
    #[inline]
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Start { .. } => *self = Self::default(),
            Event::Place { square, fixed, .. } => {
                self.queens.push_back(square);
                self.fixed += usize::from(fixed);
            }
            Event::Remove { square, .. } => drop(self.index_of(square).map(|index| self.queens.remove(index))),
            Event::Move { from, square } => {
                self.index_of(from).into_iter().for_each(|index| self.queens[index] = square)
            }
            Event::Restart => self.queens.truncate(self.fixed),
            Event::Prune { ref squares, .. } => self.struck.extend(squares),
            Event::Restore { ref squares } => self.struck.truncate(self.struck.len().saturating_sub(squares.len())),
            _ => {}
        }
    }

    fn index_of(&self, queen: Cell) -> Option<usize> {
        self.queens.iter().rposition(|&placed| placed == queen)
    }
}

/// Follows a trace's steps, and has the board as the latest leaves it.
///
/// ```
/// use std::ops::ControlFlow;
/// use queens::trace::Replay;
/// use queens::{Board, Trace};
///
/// let board = Board::new(4);
/// let (mut replay, mut boards) = (Replay::new(&board), Vec::new());
/// Trace::new(&board).run(|step| {
///     replay.apply(step);
///     boards.push(replay.board());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(boards[4], "1 3 . .".parse()?);
/// assert_eq!(boards.last(), Some(&"2 4 1 3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    /// With no queen: the fixed ones come as steps.
    bare: Board,
    position: Position,
}

impl Replay {
    /// For a trace of this board. It has no queen until the steps place them, the fixed ones first.
    pub fn new(board: &Board) -> Self {
        let mut bare = board.clone();
        for queen in board.queens() {
            bare.remove(queen);
        }
        Self { bare, position: Position::default() }
    }

    /// Takes the next step. It needs each one, from the first.
    pub fn apply(&mut self, step: &Step) {
        self.position.apply(&step.event);
    }

    /// The queens, in the order placed. Some methods can give two queens the same square.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.position.queens.iter().map(|queen| queen.square())
    }

    /// The squares that have left the method's domains or linked lists, and have not come back.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use queens::trace::Replay;
    /// use queens::{Board, Square, Trace};
    ///
    /// let board = Board::new(4);
    /// let mut replay = Replay::new(&board);
    /// Trace::new(&board).algorithm("forward-checking".parse()?).run(|step| {
    ///     replay.apply(step);
    ///     if replay.struck().len() > 0 { Break(()) } else { Continue(()) }
    /// })?;
    /// assert!(replay.queens().eq([Square::new(0, 0)]));
    /// assert!(replay.struck().all(|square| square.attacks(Square::new(0, 0))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn struck(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.position.struck.iter().map(|cell| cell.square())
    }

    /// Those queens, with the traced board's rules, blocked squares and excluded diagonals.
    pub fn board(&self) -> Board {
        let mut board = self.bare.clone();
        // Only a step from the trace of a larger board could be off this one.
        self.queens().for_each(|queen| drop(board.place(queen)));
        board
    }
}
