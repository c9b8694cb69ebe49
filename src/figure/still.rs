//! One step as a picture: the board after it, with what the step did marked.

use super::marks::{count_beside, mark, spotlit};
use super::palette::{ASIDE, SOLVED, SPOTLIGHT};
use super::words::text;
use crate::algorithms::{Cell, Event, Index, Position, Step, Verdict};
use crate::board::Board;
use crate::notation::picture::chessboard::Chessboard;
use crate::notation::picture::scene::{Colour, INK, LABEL, Point, Shape};

pub(super) struct Still {
    step: Step,
    queens: Vec<Cell>,
    struck: Vec<Cell>,
    shows_conflicts: bool,
}

impl Still {
    /// `position` is as the step leaves it.
    pub fn new(step: &Step, position: &Position, shows_conflicts: bool) -> Self {
        let queens = match child_of(&step.event) {
            Some((_, rows)) => rows.iter().enumerate().map(|(column, row)| Cell::at(row.0, column)).collect(),
            None => position.queens.clone().into(),
        };
        // The lines would strike through the numbers.
        let shows_conflicts = shows_conflicts && !matches!(step.event, Event::Successors { .. } | Event::Select { .. });
        Self { step: step.clone(), queens, struck: position.struck.clone().into(), shows_conflicts }
    }

    pub fn is_solution(&self) -> bool {
        matches!(self.step.event, Event::Solution { .. })
    }

    pub fn sentence(&self) -> String {
        self.step.to_string()
    }

    pub fn heading(&self, at: Point, height: f32) -> Shape {
        let (remark, colour) = self.occasion().unwrap_or((String::new(), INK));
        text(at, height, colour, &format!("Step {}{remark}", self.step.number()))
    }

    /// What sets this board apart from the rest, with the colour of its frame.
    fn occasion(&self) -> Option<(String, Colour)> {
        let child = child_of(&self.step.event).map(|(child, _)| (format!(": child {child}"), ASIDE));
        if self.is_solution() { Some((": solved".to_owned(), SOLVED)) } else { child }
    }

    /// `given` has the blocked squares and the excluded diagonals.
    pub fn draw(&self, shapes: &mut Vec<Shape>, given: &Board, corner: Point, side: f32, label_height: f32) {
        let (Self { queens, struck, shows_conflicts, .. }, size) = (self, given.size());
        if let Some((_, colour)) = self.occasion() {
            shapes.push(Shape::frame((corner.0 - 3.0, corner.1 - 3.0), side + 6.0, colour));
        }
        let mut board = Chessboard::new(shapes, given, corner, side);
        for cell in spotlit(&self.step.event).iter().filter(|cell| !given.is_blocked(cell.square())) {
            board.fill(cell.square(), SPOTLIGHT);
        }
        for cell in struck.iter().filter(|cell| !queens.contains(cell)) {
            board.cross(cell.square(), 0.14, 0.06, LABEL);
        }
        let squares = queens.iter().map(|queen| queen.square());
        if self.is_solution() {
            squares.for_each(|queen| board.queen(queen, SOLVED));
        } else {
            board.queens(&Board::with_queens(size, squares).expect("the queens are on the board"), *shows_conflicts);
        }
        for (index, queen) in queens.iter().enumerate().filter(|&(index, queen)| !queens[..index].contains(queen)) {
            if let sharing @ 2.. = queens[index..].iter().filter(|&other| other == queen).count() {
                count_beside(&mut board, *queen, sharing);
            }
        }
        mark(&mut board, &self.step.event, size as usize);
        board.label(label_height);
    }
}

/// For a step that is about a board apart from the search's own: its number, and each column's row.
fn child_of(event: &Event) -> Option<(Index, &[Index])> {
    match event {
        Event::Attempt(
            Verdict::Child { child, rows, .. }
            | Verdict::Individual { child, rows, .. }
            | Verdict::Member { child, rows, .. },
        )
        | Event::Crossover { child, rows, .. }
        | Event::Mutate { child, rows, .. }
        | Event::Best { best: child, rows } => Some((*child, rows)),
        _ => None,
    }
}
