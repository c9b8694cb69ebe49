//! What is left of a board once its fixed queens are accounted for. Searches start from this, so
//! their cost depends on the unfilled rows and not on the width of the board.

use super::{Board, ClosedLines, Rules, Square};
use crate::control::{Control, Poller, Stopped};

/// The unfilled rows and columns of a board that has no conflict, and the open squares among them.
#[derive(Debug)]
pub(crate) struct Remainder {
    pub size: u64,
    pub rules: Rules,
    pub rows: Vec<u64>,
    pub columns: Vec<u64>,
    /// In reading order: allowed, and attacked by no fixed queen.
    pub open: Vec<Square>,
}

impl Remainder {
    /// Takes time in the square of the unfilled rows, so callers bound those first.
    pub fn of(board: &Board) -> Self {
        Self::under(board, Control::new()).expect("nothing can stop it")
    }

    pub fn under(board: &Board, control: Control<'_>) -> Result<Self, Stopped> {
        let closed = ClosedLines::of(board);
        let (rows, columns): (Vec<u64>, Vec<u64>) =
            (closed.unfilled_rows().collect(), closed.unfilled_columns().collect());
        let (mut open, mut blocked, mut poller) = (Vec::new(), board.blocked().peekable(), Poller::new(control));
        for &row in &rows {
            poller.tick(columns.len())?;
            for square in columns.iter().map(|&column| Square::new(row, column)) {
                while blocked.next_if(|&earlier| earlier < square).is_some() {}
                if blocked.peek() != Some(&square) && closed.spares(board, square) {
                    open.push(square);
                }
            }
        }
        Ok(Self { size: board.size(), rules: board.rules().clone(), rows, columns, open })
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.open.binary_search(&square).is_ok()
    }

    /// Whether it is the empty plain board, so that all eight symmetries hold.
    pub fn is_whole_board(&self) -> bool {
        self.rules.is_plain() && self.is_all_open()
    }

    pub fn is_all_open(&self) -> bool {
        self.open.len() as u128 == u128::from(self.size).pow(2)
    }
}
