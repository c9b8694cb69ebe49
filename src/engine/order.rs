//! The order of a [`List`], as stretches that can be cut in two, counted and visited.
//!
//! Solutions lie in the order of their first added queen. So those that have it on some squares in a row lie
//! together, and so do those that have it further on: they are the solutions with the earlier squares blocked.
//!
//! Where only the first of each class is wanted, it has its first queen on a square if it has none on any image of
//! the squares before. Blocking those images too keeps the board symmetric, so Burnside's lemma counts its classes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::goal::Goal;
use super::list::has_earlier_image;
use super::subcount::{block, with_queen};
use super::symmetric::orbit;
use super::{Count, List, ListEnd, SearchError};
use crate::board::{Board, Solution, Square, Symmetry};
use crate::control::Control;

/// The solutions of a [`Count`], or the first of each class.
#[derive(Clone)]
pub(super) struct Order<'a> {
    pub count: Count<'a>,
    /// The identity first. A solution belongs only if none of these gives an earlier one.
    pub symmetries: Vec<Symmetry>,
}

/// The solutions of a board that have their first added queen on one of some squares.
#[derive(Clone)]
pub(super) struct Stretch {
    pub board: Board,
    /// In reading order, from the board's first open square on. There are none if nothing is left to choose.
    pub squares: Vec<Square>,
    /// The number of open squares, before any cut.
    pub open: usize,
    pub fills_rows: bool,
    /// Whether the board has no solutions after these.
    is_whole: bool,
    /// An image can come before a solution only if that has a queen on one of these. `None` while the board is
    /// symmetric.
    ties: Option<Vec<Square>>,
    /// The number of solutions from the start of the stretch to the end of the board, if it is known.
    pub onward: Option<u128>,
}

impl Stretch {
    /// Whether a count of some of its solutions is cheaper than one of them all.
    pub fn is_counted_in_parts(&self) -> bool {
        self.ties.is_some()
    }
}

impl<'a> Order<'a> {
    pub fn of(count: &Count<'a>) -> Self {
        let symmetries = if count.unique { count.board.puzzle_symmetries() } else { vec![Symmetry::Identity] };
        Self { count: count.clone(), symmetries }
    }

    pub fn whole(&self) -> Result<Stretch, SearchError> {
        self.all_of(self.count.board.clone(), (self.symmetries.len() == 1).then(Vec::new))
    }

    /// Whether the list, backwards, is the mirror image of itself. Then only its first half need be searched.
    pub fn is_mirrored(&self, whole: &Stretch) -> bool {
        self.symmetries.len() == 1
            && whole.fills_rows
            && whole.squares.len() > 1
            && whole.board.puzzle_symmetries().contains(&Symmetry::FlipLeftRight)
    }

    fn all_of(&self, board: Board, ties: Option<Vec<Square>>) -> Result<Stretch, SearchError> {
        let (mut squares, fills_rows) = match Goal::of(&board, self.count.queens)? {
            Goal::Search { remainder, queens_to_place } => (remainder.open, queens_to_place == remainder.rows.len()),
            Goal::Impossible | Goal::Reached => (Vec::new(), true),
            Goal::TooLarge => return Err(self.count.too_many_rows()),
        };
        let open = squares.len();
        if fills_rows {
            squares.truncate(squares.partition_point(|square| square.row == squares[0].row));
        }
        Ok(Stretch { board, squares, open, fills_rows, is_whole: true, ties, onward: None })
    }

    /// The same solutions, with every queen placed that has just one square. So they can be cut, if anything can.
    pub fn entered(&self, mut stretch: Stretch) -> Result<Stretch, SearchError> {
        while let [square] = stretch.squares[..] {
            let ties = stretch.ties.unwrap_or_else(|| {
                self.symmetries[1..].iter().map(|symmetry| symmetry.image(square, stretch.board.size())).collect()
            });
            stretch = self.all_of(with_queen(&stretch.board, square), Some(ties))?;
        }
        Ok(stretch)
    }

    /// Those on the first so many squares, and the rest.
    pub fn cut(&self, mut head: Stretch, length: usize) -> Result<[Stretch; 2], SearchError> {
        let mut tail = Stretch { onward: None, ..head.clone() };
        tail.squares = head.squares.split_off(length);
        let group = &self.symmetries[..if head.ties.is_some() { 1 } else { self.symmetries.len() }];
        let passed = head.squares.iter().flat_map(|&square| orbit(square, group, head.board.size()));
        passed.for_each(|square| block(&mut tail.board, square));

        head.is_whole = false;
        if head.is_counted_in_parts() && length == 1 {
            head = self.entered(head)?;
        } else if head.is_counted_in_parts() && head.fills_rows {
            tail.squares.iter().for_each(|&square| block(&mut head.board, square));
            (head.is_whole, head.onward) = (true, None);
        }
        Ok([head, tail])
    }

    /// The number of solutions in the head of a cut.
    pub fn length(&self, [head, tail]: &mut [Stretch; 2], control: Control<'_>) -> Result<u128, SearchError> {
        if head.is_whole {
            return self.onward(head, control);
        }
        Ok(self.onward(head, control.portion(0.0, 0.5))? - self.onward(tail, control.portion(0.5, 0.5))?)
    }

    /// The number of solutions from the start of a stretch to the end of its board.
    pub fn onward(&self, stretch: &mut Stretch, control: Control<'_>) -> Result<u128, SearchError> {
        let number = match (stretch.onward, &stretch.ties) {
            (Some(known), _) => known,
            (None, None) => self.count.classes_of(&stretch.board, &self.symmetries, control)?,
            // Just the solutions that have a tie need to be looked at.
            (None, Some(ties)) => {
                let (mut untied, mut firsts) = (stretch.board.clone(), 0);
                for &tie in ties {
                    self.each(&with_queen(&untied, tie), control.portion(0.0, 0.0), |solution| {
                        firsts += u128::from(self.is_first(solution));
                        Continue(())
                    })?;
                    block(&mut untied, tie);
                }
                firsts + self.count.solutions_of(&untied, control)?
            }
        };
        Ok(*stretch.onward.insert(number))
    }

    pub fn visit(
        &self,
        stretch: &Stretch,
        control: Control<'_>,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        let is_inside =
            |solution: &Solution| solution.queens().any(|queen| stretch.squares.binary_search(&queen).is_ok());
        self.each(&stretch.board, control, |solution| match stretch.is_whole || is_inside(solution) {
            false => Break(()),
            true if self.is_first(solution) => visit(solution),
            true => Continue(()),
        })
    }

    fn is_first(&self, solution: &Solution) -> bool {
        !self.symmetries[1..].iter().any(|&symmetry| has_earlier_image(solution, symmetry))
    }

    fn each(
        &self,
        board: &Board,
        control: Control<'_>,
        visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), SearchError> {
        control.check()?;
        if self.count.is_overfull(board) {
            return Ok(());
        }
        let report = List::new(board).queens(self.count.queens.unwrap_or(board.size())).control(control).run(visit)?;
        if report.end == ListEnd::Stopped { Err(SearchError::Stopped) } else { Ok(()) }
    }
}
