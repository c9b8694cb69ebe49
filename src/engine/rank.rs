//! The solutions from the k-th on, in the order of a [`List`], without visiting those before.
//!
//! The solutions that share their first queens lie together, so a count steps over all of them.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::list::has_earlier_image;
use super::{Count, List, ListEnd, SearchError};
use crate::board::{Board, Solution, Square, Symmetry};
use crate::control::Control;
use crate::count::colour_split::MAX_ROWS;

/// So few solutions are quicker to visit than to count.
const NEAR: u128 = if cfg!(test) { 2 } else { 3000 };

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
    let turns = if unique { board.puzzle_symmetries().split_off(1) } else { Vec::new() };
    let mut walk = Walk { turns, skip, to_skip: skip, wanted, found: Vec::new(), sizes: HashMap::new(), control };
    if walk.turns.is_empty() { walk.descend(board, &[]) } else { walk.descend_by_classes(board) }?;
    Ok(Page { solutions: walk.found, has_left_order: false })
}

fn by_listing(list: List<'_>, mut to_skip: u128, wanted: usize) -> Result<Page, SearchError> {
    let mut solutions = Vec::new();
    let report = list.run(|solution| keep_after(&mut to_skip, wanted, &mut solutions, solution))?;
    match report.end {
        ListEnd::Stopped => Err(SearchError::Stopped),
        _ => Ok(Page { solutions, has_left_order: report.has_left_order }),
    }
}

fn keep_after(to_skip: &mut u128, wanted: usize, kept: &mut Vec<Solution>, solution: &Solution) -> ControlFlow<()> {
    match to_skip.checked_sub(1) {
        Some(fewer) => *to_skip = fewer,
        None => kept.push(solution.clone()),
    }
    if kept.len() == wanted { Break(()) } else { Continue(()) }
}

struct Walk<'a> {
    /// A solution counts only if none of these gives an earlier one.
    turns: Vec<Symmetry>,
    skip: u128,
    to_skip: u128,
    wanted: usize,
    found: Vec<Solution>,
    /// What has been counted, since a mirror image has as many solutions.
    sizes: HashMap<Board, u128>,
    control: Control<'a>,
}

impl<'a> Walk<'a> {
    /// The first of a class has a queen on a square of the top row if it has none on any image of the
    /// squares before, and one on some image of this. Blocking those images keeps the board symmetric.
    fn descend_by_classes(&mut self, board: &Board) -> Result<(), SearchError> {
        let Some(row) = top_unfilled_row(board).filter(|_| self.to_skip >= NEAR) else { return self.collect(board) };
        let (mut rest, mut in_rest) = (board.clone(), self.classes(board)?);
        for square in row {
            if self.found.len() == self.wanted || in_rest == Some(0) {
                break;
            }
            let ties: Vec<Square> = self.turns.iter().map(|turn| turn.image(square, board.size())).collect();
            let part = with_queen(&rest, square);
            ties.iter().chain([&square]).for_each(|&image| block(&mut rest, image));
            let after = self.classes(&rest)?;
            let size = std::mem::replace(&mut in_rest, after).zip(after).map(|(before, after)| before - after);
            self.pass_or_enter(&part, &ties, size)?;
        }
        Ok(())
    }

    /// An image can come before a solution of `board` only if that has a queen on one of `ties`.
    fn descend(&mut self, board: &Board, ties: &[Square]) -> Result<(), SearchError> {
        let Some(mut row) = top_unfilled_row(board).filter(|_| self.to_skip >= NEAR) else {
            return self.collect(board);
        };
        row.try_for_each(|square| self.pass_or_enter(&with_queen(board, square), ties, None))
    }

    fn pass_or_enter(&mut self, part: &Board, ties: &[Square], size: Option<u128>) -> Result<(), SearchError> {
        if self.found.len() == self.wanted {
            return Ok(());
        }
        if self.to_skip >= NEAR {
            let size = size.map_or_else(|| self.firsts(part, ties), Ok)?;
            if size <= self.to_skip {
                self.to_skip -= size;
                self.control.report(1.0 - self.to_skip as f64 / self.skip as f64);
                return Ok(());
            }
        }
        self.descend(part, ties)
    }

    fn collect(&mut self, board: &Board) -> Result<(), SearchError> {
        each_first(board, &self.turns, self.quiet(), |solution| {
            keep_after(&mut self.to_skip, self.wanted, &mut self.found, solution)
        })
    }

    /// The solutions that are the first of their class. Just those with a tie need to be looked at.
    fn firsts(&mut self, board: &Board, ties: &[Square]) -> Result<u128, SearchError> {
        let (mut untied, mut count) = (board.clone(), 0);
        for &tie in ties {
            each_first(&with_queen(&untied, tie), &self.turns, self.quiet(), |_| {
                count += 1;
                Continue(())
            })?;
            block(&mut untied, tie);
        }
        let size = match self.sizes.get(&untied.transformed(Symmetry::FlipLeftRight)) {
            Some(&size) => size,
            None => Count::new(&untied).threads(1).control(self.quiet()).run()?.solutions,
        };
        self.sizes.insert(untied, size);
        Ok(count + size)
    }

    /// `None` if blocking has given the board more symmetries, since its classes are then other ones.
    fn classes(&self, board: &Board) -> Result<Option<u128>, SearchError> {
        let count = || Ok(Count::new(board).unique(true).threads(1).control(self.quiet()).run()?.solutions);
        (board.puzzle_symmetries().len() == self.turns.len() + 1).then(count).transpose()
    }

    /// For one search, whose own progress says little of the whole.
    fn quiet(&self) -> Control<'a> {
        self.control.portion(1.0 - self.to_skip as f64 / self.skip.max(1) as f64, 0.0)
    }
}

fn each_first(
    board: &Board,
    turns: &[Symmetry],
    control: Control<'_>,
    mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
) -> Result<(), SearchError> {
    let is_first = |solution: &Solution| !turns.iter().any(|&turn| has_earlier_image(solution, turn));
    let report = List::new(board)
        .control(control)
        .run(|solution| if is_first(solution) { visit(solution) } else { Continue(()) })?;
    if report.end == ListEnd::Stopped { Err(SearchError::Stopped) } else { Ok(()) }
}

fn top_unfilled_row(board: &Board) -> Option<impl Iterator<Item = Square> + use<>> {
    let row = (0..board.size()).find(|&row| board.queens().all(|queen| queen.row.0 != row))?;
    Some((0..board.size()).map(move |column| Square::new(row, column)))
}

fn with_queen(board: &Board, square: Square) -> Board {
    let mut board = board.clone();
    board.place(square).expect("the square is on the board");
    board
}

fn block(board: &mut Board, square: Square) {
    board.block(square).expect("the square is on the board");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_blocked(size: u64, squares: &[(u64, u64)]) -> Board {
        let mut board = Board::new(size);
        squares.iter().for_each(|&(row, column)| block(&mut board, Square::new(row, column)));
        board
    }

    #[test]
    fn every_place_in_the_list_is_found() {
        let boards = (1..=8).map(Board::new).chain([
            with_queen(&Board::new(9), Square::new(4, 4)),
            with_queen(&Board::new(9), Square::new(0, 0)),
            with_blocked(8, &[(2, 3), (2, 4)]),
            with_queen(&with_blocked(9, &[(4, 0), (0, 0)]), Square::new(4, 4)),
            // Each becomes more symmetric when its other corners are blocked.
            with_blocked(8, &[(0, 7), (7, 0)]),
            with_blocked(8, &[(7, 0), (7, 7)]),
        ]);
        for (board, unique) in boards.flat_map(|board| [(board.clone(), false), (board, true)]) {
            let mut all = Vec::new();
            let keep = |solution: &Solution| {
                all.push(solution.clone());
                Continue(())
            };
            List::new(&board).unique(unique).run(keep).unwrap();
            for skip in 0..all.len() + 2 {
                let expected: Vec<_> = all.iter().skip(skip).take(5).cloned().collect();
                let found = solutions_after(&board, unique, skip as u128, 5, Control::new()).map(|page| page.solutions);
                assert_eq!(found, Ok(expected), "{board:?}, unique: {unique}, after {skip}");
            }
        }
    }
}
