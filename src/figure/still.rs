//! One step as a picture: the board after it, with what the step did marked.

use super::palette::{ASIDE, GHOST, SOLVED, SPOTLIGHT};
use super::words::text;
use crate::algorithms::{Along, Cell, Event, Index, Step, Verdict};
use crate::board::Board;
use crate::notation::picture::chessboard::{ATTACK, Chessboard};
use crate::notation::picture::scene::{Anchor, Colour, INK, LABEL, Point, Shape};

/// What the steps so far have left on the board.
#[derive(Clone)]
pub(super) struct Position {
    /// A list, since some methods give two queens one square.
    queens: Vec<Cell>,
    fixed: usize,
    struck: Vec<Cell>,
    shows_conflicts: bool,
}

impl Position {
    pub fn new(shows_conflicts: bool) -> Self {
        Self { queens: Vec::new(), fixed: 0, struck: Vec::new(), shows_conflicts }
    }

    pub fn apply(&mut self, event: &Event) {
        if let Event::Remove { square: gone, .. } | Event::Move { from: gone, .. } = event {
            self.queens.iter().rposition(|queen| queen == gone).map(|index| self.queens.remove(index));
        }
        match event {
            Event::Place { square, fixed, .. } => {
                self.queens.push(*square);
                self.fixed += usize::from(*fixed);
            }
            Event::Move { square, .. } => self.queens.push(*square),
            Event::Restart => self.queens.truncate(self.fixed),
            Event::Prune { squares } => self.struck.extend(squares),
            Event::Restore { squares } => self.struck.retain(|square| !squares.contains(square)),
            _ => {}
        }
    }

    pub fn still(&self, step: &Step) -> Still {
        let mut position = self.clone();
        if let Event::Attempt(Verdict::Child { rows, .. } | Verdict::Individual { rows, .. }) = &step.event {
            position.queens = rows.iter().enumerate().map(|(column, row)| Cell::at(row.0, column)).collect();
        }
        Still { step: step.clone(), position }
    }
}

pub(super) struct Still {
    step: Step,
    position: Position,
}

impl Still {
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
        match self.step.event {
            Event::Solution { .. } => Some((": solved".to_owned(), SOLVED)),
            Event::Attempt(Verdict::Child { child, .. } | Verdict::Individual { child, .. }) => {
                Some((format!(": child {child}"), ASIDE))
            }
            _ => None,
        }
    }

    /// `given` has the blocked squares and the excluded diagonals.
    pub fn draw(&self, shapes: &mut Vec<Shape>, given: &Board, corner: Point, side: f32, label_height: f32) {
        let (Position { queens, struck, shows_conflicts, .. }, size) = (&self.position, given.size());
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

/// The squares that a step is about.
fn spotlit(event: &Event) -> Vec<Cell> {
    match event {
        Event::Place { square, .. }
        | Event::Reject { square, .. }
        | Event::Accept { square }
        | Event::Remove { square, .. }
        | Event::Move { square, .. }
        | Event::Select { square, .. }
        | Event::Stay { square }
        | Event::Attempt(Verdict::Declined { declined: [_, square], .. }) => vec![*square],
        Event::NoSwap { square, with } => vec![*square, *with],
        Event::Attempt(Verdict::FirstClash { clash: Some(pair) }) => pair.to_vec(),
        Event::Attempt(Verdict::Individual { descent: Some(descent), .. }) => Vec::from_iter(descent.mutation),
        Event::Choose { squares, .. } | Event::Restore { squares } => squares.clone(),
        _ => Vec::new(),
    }
}

/// What a step did, drawn over the queens.
fn mark(board: &mut Chessboard<'_>, event: &Event, size: usize) {
    match *event {
        Event::Reject { square, by, .. } => {
            if let Some(by) = by {
                board.stroke(middle(board, by), middle(board, square), 0.07, ATTACK);
            }
            board.cross(square.square(), 0.26, 0.13, ATTACK);
        }
        Event::Remove { square, .. } => {
            let square = square.square();
            board.queen(square, GHOST);
            board.stroke(board.within(square, 0.14, 0.86), board.within(square, 0.86, 0.14), 0.1, ATTACK);
        }
        Event::Move { from, square } => {
            board.queen(from.square(), GHOST);
            arrow(board, from, square);
        }
        Event::Attempt(Verdict::Declined { declined: [from, to], .. }) => {
            arrow(board, from, to);
            board.cross(to.square(), 0.2, 0.1, ATTACK);
        }
        Event::Prune { ref squares } => squares.iter().for_each(|cell| board.cross(cell.square(), 0.2, 0.1, ATTACK)),
        Event::Choose { along: Along::Row(Index(row)), .. } | Event::Skip { row: Index(row) } => {
            enclose(board, Cell::at(row, 0), size, 1);
        }
        Event::Choose { along: Along::Column(Index(column)), .. } => enclose(board, Cell::at(0, column), 1, size),
        Event::Select { square, ref attacks } => {
            enclose(board, Cell::at(0, square.column), 1, size);
            for (row, count) in attacks.iter().enumerate().filter(|&(row, _)| row != square.row) {
                let at = board.within(Cell::at(row, square.column).square(), 0.5, 0.72);
                let (height, text) = (0.6 * board.square, count.to_string());
                board.shapes.push(Shape::Text { at, height, anchor: Anchor::Middle, fill: INK, text });
            }
            count_beside(board, square, attacks[square.row] as usize);
        }
        // The columns that come from the first parent.
        Event::Attempt(Verdict::Individual { descent: Some(descent), .. }) => {
            enclose(board, Cell::at(0, 0), descent.cut, size);
        }
        _ => {}
    }
}

fn middle(board: &Chessboard<'_>, cell: Cell) -> Point {
    board.within(cell.square(), 0.5, 0.5)
}

/// It stops short of the middle, so that it hides no queen.
fn arrow(board: &mut Chessboard<'_>, from: Cell, to: Cell) {
    let ((x1, y1), (x2, y2)) = (middle(board, from), middle(board, to));
    let squares = ((x2 - x1).powi(2) + (y2 - y1).powi(2)).sqrt().max(1.0) / board.square;
    let (across, down) = ((x2 - x1) / squares, (y2 - y1) / squares);
    let before = |back: f32, aside: f32| (x2 - back * across - aside * down, y2 - back * down + aside * across);
    for end in [(x1, y1), before(0.64, 0.2), before(0.64, -0.2)] {
        board.stroke(end, before(0.38, 0.0), 0.1, ASIDE);
    }
}

fn enclose(board: &mut Chessboard<'_>, corner: Cell, columns: usize, rows: usize) {
    let corners = [(0, 0), (columns, 0), (columns, rows), (0, rows), (0, 0)]
        .map(|(across, down)| board.within(corner.square(), across as f32, down as f32));
    corners.windows(2).for_each(|side| board.stroke(side[0], side[1], 2.5 / board.square, ASIDE));
}

/// A small number, in the corner of a queen's square.
fn count_beside(board: &mut Chessboard<'_>, queen: Cell, count: usize) {
    let (centre, height) = (board.within(queen.square(), 0.76, 0.74), 0.42 * board.square);
    board.shapes.push(Shape::Disc { centre, radius: 0.58 * height, fill: SPOTLIGHT });
    let at = (centre.0, centre.1 + 0.35 * height);
    board.shapes.push(Shape::Text { at, height, anchor: Anchor::Middle, fill: INK, text: count.to_string() });
}
