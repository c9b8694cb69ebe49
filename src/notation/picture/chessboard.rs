//! A board drawn square by square, labelled as in chess.

use super::scene::{Anchor, Colour, INK, Point, Shape};
use crate::board::{Board, Column, Conflict, Square};
use crate::notation::threats::Attacked;

pub(crate) const LIGHT_AND_DARK: [Colour; 2] = [0xF3EFE4, 0xB7C4A6];
pub(crate) const FRAME: Colour = 0x7E8A72;
pub(crate) const BLOCKED: Colour = 0x5C6370;
const CROSS: Colour = 0xC9CDD4;
pub(crate) const EXCLUDED: Colour = 0x7B8494;
pub(crate) const ATTACK: Colour = 0xC62F27;
const ATTACKED: Colour = 0xC9776B;

/// Each call draws over those before it. Widths are in squares.
pub(crate) struct Chessboard<'a> {
    pub shapes: &'a mut Vec<Shape>,
    corner: Point,
    pub square: f32,
    size: u64,
}

impl<'a> Chessboard<'a> {
    /// Draws all but the queens, on a square of this side.
    pub fn new(shapes: &'a mut Vec<Shape>, board: &Board, corner: Point, side: f32) -> Self {
        let size = board.size();
        let square = side / size.max(1) as f32;
        shapes.push(Shape::frame(corner, side, FRAME));
        shapes.push(Shape::Chequers { corner, square, size, colours: LIGHT_AND_DARK });
        let mut this = Self { shapes, corner, square, size };

        for diagonal in board.excluded() {
            let top = diagonal.top_square(size).expect("a board excludes only diagonals that cross it");
            let is_sum = top.diagonals()[0] == diagonal;
            let length =
                if is_sum { (top.column.0 + 1).min(size - top.row.0) } else { size - top.row.0.max(top.column.0) }
                    as f32;
            let (from, to) = if is_sum {
                ((0.85, 0.15), (1.15 - length, length - 0.15))
            } else {
                ((0.15, 0.15), (length - 0.15, length - 0.15))
            };
            this.stroke(this.within(top, from.0, from.1), this.within(top, to.0, to.1), 0.1, EXCLUDED);
        }
        for at in board.blocked() {
            this.fill(at, BLOCKED);
            // On a crowded board the crosses would hide the open squares.
            if size <= 20 && !board.has_queen(at) {
                this.cross(at, 0.14, 0.05, CROSS);
            }
        }
        this
    }

    /// A point, so many squares from the top left corner of one.
    pub fn within(&self, at: Square, across: f32, down: f32) -> Point {
        let Self { corner, square, .. } = self;
        (corner.0 + (at.column.0 as f32 + across) * square, corner.1 + (at.row.0 as f32 + down) * square)
    }

    pub fn stroke(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { from, to, width: width * self.square, colour });
    }

    pub fn fill(&mut self, at: Square, fill: Colour) {
        let (corner, width) = (self.within(at, 0.0, 0.0), self.square);
        self.shapes.push(Shape::Rectangle { corner, width, height: width, fill });
    }

    pub fn cross(&mut self, at: Square, reach: f32, width: f32, colour: Colour) {
        for rise in [reach, -reach] {
            self.stroke(
                self.within(at, 0.5 - reach, 0.5 - rise),
                self.within(at, 0.5 + reach, 0.5 + rise),
                width,
                colour,
            );
        }
    }

    pub fn queen(&mut self, at: Square, fill: Colour) {
        self.shapes.push(Shape::Queen { corner: self.within(at, 0.0, 0.0), square: self.square, fill });
    }

    pub fn dot_attacked(&mut self, board: &Board) {
        let (size, radius) = (self.size, 0.08 * self.square);
        let attacked = Attacked::by(board.queens(), size, board.rules());
        let all = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
        for at in all.filter(|&at| attacked.has(at) && !board.is_blocked(at) && !board.has_queen(at)) {
            self.shapes.push(Shape::Disc { centre: self.within(at, 0.5, 0.5), radius, fill: ATTACKED });
        }
    }

    pub fn queens(&mut self, board: &Board, shows_conflicts: bool) {
        let (mut is_in_conflict, mut last) = (std::collections::BTreeSet::new(), None);
        for conflict in shows_conflicts.then(|| board.conflicts()).into_iter().flatten() {
            match conflict {
                // A queen's first partner on a line is its neighbour, and those pairs draw the whole line.
                Conflict::Attack(first, second, line) if last.replace((first, line)) != Some((first, line)) => {
                    is_in_conflict.extend([first, second]);
                    self.stroke(self.within(first, 0.5, 0.58), self.within(second, 0.5, 0.58), 0.06, ATTACK);
                }
                Conflict::Attack(..) => {}
                other => is_in_conflict.extend(other.queens()),
            }
        }
        for queen in board.queens() {
            self.queen(queen, if is_in_conflict.contains(&queen) { ATTACK } else { INK });
        }
    }

    /// Outside the board, to the left and below.
    pub fn label(&mut self, height: f32) {
        let Self { corner, square, size, .. } = *self;
        let needed = height * if size > 26 { 1.4 } else { 1.1 };
        let step = [1, 2, 5, 10, 20].into_iter().find(|&step| step as f32 * square >= needed).unwrap_or(size);
        for number in (1..=size).filter(|number| number % step == 0) {
            let (middle, side) = ((number as f32 - 0.5) * square, size as f32 * square);
            let rank = (corner.0 - 0.5 * height, corner.1 + side - middle + 0.35 * height);
            self.shapes.push(Shape::label(rank, height, Anchor::End, number.to_string()));
            let file = (corner.0 + middle, corner.1 + side + 1.2 * height);
            self.shapes.push(Shape::label(file, height, Anchor::Middle, Column(number - 1).letters()));
        }
    }
}
