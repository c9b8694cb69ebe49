//! Puts a board together from its size and its labelled squares, in whatever order they come.

use super::Out;
use crate::notation::ReadError;
use crate::notation::read::draft::{Draft, Queens, Role};
use crate::notation::read::found::IF_PROSE;

#[derive(Default)]
pub struct Parts {
    /// The last board, which the next part may still add to.
    open: Option<Draft>,
    has_had_other: bool,
}

impl Parts {
    #[inline]
    pub fn take(&mut self, found: Result<Draft, ReadError>, is_puzzle: bool, out: &mut Out<'_, Draft>) {
        let mut next = match found {
            Ok(next) => next,
            Err(error) => {
                // A size above a faulty board was that board's.
                self.has_had_other = true;
                self.open.take().filter(|open| open.role != Role::Size).into_iter().for_each(|open| out(Ok(open)));
                return out(Err(error));
            }
        };
        let Some(open) = &mut self.open else {
            self.open = Some(next);
            return;
        };
        match (open.role, next.role) {
            // A puzzle and the answer under it are one board.
            (Role::Board, Role::Board)
                if next.extras.as_ref().is_some_and(|extras| extras.are_rules_from_above) && open.is_just_rules() =>
            {
                next.notes.append(&mut open.notes);
                *open = next;
                return;
            }
            (Role::Board, Role::Board) => {}
            (Role::Size, Role::Board | Role::Part) if is_size_of(open, &next) => {
                // A board that is made of parts starts at its size.
                next.line = if next.role == Role::Part { open.line } else { next.line };
                next.size = next.size.or(open.size);
                *open = next;
                return;
            }
            (Role::Part, Role::Board) if !open.has_queens() && is_size_of(open, &next) => {
                if let Some(part) = self.open.replace(next) {
                    self.open.as_mut().expect("it was just put there").absorb(part);
                }
                return;
            }
            (Role::Part, Role::Size) if open.size.is_none() => return open.absorb(next),
            (Role::Board, Role::Size) if is_puzzle && open.size.is_none() && is_size_of(&next, open) => {
                return open.absorb(next);
            }
            (Role::Board, Role::Part)
                if !is_puzzle && open.is_full() && !next.has_queens() && !next.is_just_rules() =>
            {
                let reason = format!(
                    "these squares are labelled as blocked, among whole answers; --against gives their puzzle, and {IF_PROSE}"
                );
                return self.take(Err(ReadError::at(next.line, reason)), is_puzzle, out);
            }
            (Role::Board | Role::Part, Role::Part) if is_size_of(&next, open) && adds_to(open, &next, is_puzzle) => {
                return open.absorb(next);
            }
            _ => {}
        }
        let closed = std::mem::replace(open, next);
        self.close(closed, is_puzzle, out);
    }

    #[inline]
    fn close(&mut self, draft: Draft, is_puzzle: bool, out: &mut Out<'_, Draft>) {
        self.has_had_other = true;
        if draft.role != Role::Size || is_puzzle {
            out(Ok(draft));
        }
    }

    /// Among answers a size heads a report, and is an empty board only if it is all that the input says.
    pub fn finish(&mut self, is_puzzle: bool, last_prose: u64, out: &mut Out<'_, Draft>) {
        match self.open.take() {
            Some(open) if !self.has_had_other && open.line > last_prose => out(Ok(open)),
            Some(open) => self.close(open, is_puzzle, out),
            None => {}
        }
    }
}

fn is_size_of(part: &Draft, board: &Draft) -> bool {
    part.size.zip(board.size.or(board.width())).is_none_or(|(one, other)| one == other)
}

/// A second list of queens is a second board. Blocked squares, and a queen by itself, are not.
fn adds_to(board: &Draft, part: &Draft, is_puzzle: bool) -> bool {
    let is_one_queen = matches!(&part.queens, Queens::Squares(squares) if squares.count() == 1) && !part.is_literal;
    !part.has_queens() || !board.has_queens() || (is_puzzle || board.role == Role::Part) && is_one_queen
}
