//! A board drawn square by square, labelled as in chess.

use std::collections::BTreeSet;

use super::regions::Map;
use super::routes;
use super::scene::{Anchor, Colour, INK, Point, Shape};
use crate::board::{Board, Column, Conflict, Rules, Square};
use crate::notation::threats::Attacked;

pub(crate) const LIGHT_AND_DARK: [Colour; 2] = [0xF3EFE4, 0xB7C4A6];
pub(crate) const FRAME: Colour = 0x7E8A72;
pub(crate) const BLOCKED: Colour = 0x5C6370;
const CROSS: Colour = 0xC9CDD4;
pub(crate) const EXCLUDED: Colour = 0x7B8494;
pub(crate) const ATTACK: Colour = 0xC62F27;
const ATTACKED: Colour = 0xC9776B;

/// What a picture says of rules that it can't show.
pub(crate) fn caption(rules: &Rules) -> Option<String> {
    match rules {
        Rules::Plain | Rules::Regions(_) => None,
        Rules::Torus => Some(format!("on {rules}")),
        _ => Some(rules.to_string()),
    }
}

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
        let map = board.rules().regions().map(|regions| Map { regions, corner, square });
        match &map {
            Some(map) => map.tint(shapes),
            None => {
                shapes.extend((!board.rules().is_torus()).then(|| Shape::frame(corner, side, FRAME)));
                shapes.push(Shape::Chequers { corner, square, size, colours: LIGHT_AND_DARK });
            }
        }
        let mut this = Self { shapes, corner, square, size };
        if board.rules().is_torus() {
            this.dash_edges();
        }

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
            // Among regions, the square's tint must still show.
            if map.is_some() {
                this.cross(at, 0.16, 0.07, BLOCKED);
                continue;
            }
            this.fill(at, BLOCKED);
            // On a crowded board the crosses would hide the open squares.
            if size <= 20 && !board.has_queen(at) {
                this.cross(at, 0.14, 0.05, CROSS);
            }
        }
        if let Some(map) = map {
            map.borders(this.shapes, None, INK);
            map.marks(this.shapes);
        }
        this
    }

    /// A torus has no edge, so its frame is broken.
    fn dash_edges(&mut self) {
        const DASHES: u16 = 6;
        let (size, origin) = (self.size as f32, Square::new(0, 0));
        for (edge, dash) in [0.0, size].into_iter().flat_map(|edge| (0..DASHES).map(move |dash| (edge, dash))) {
            let [start, end] = [0.25, 0.75].map(|share| (f32::from(dash) + share) * size / f32::from(DASHES));
            self.stroke(self.within(origin, start, edge), self.within(origin, end, edge), 0.006 * size, INK);
            self.stroke(self.within(origin, edge, start), self.within(origin, edge, end), 0.006 * size, INK);
        }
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
        let fill = if board.rules().regions().is_some() { ATTACK } else { ATTACKED };
        let all = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
        for at in all.filter(|&at| attacked.has(at) && !board.is_blocked(at) && !board.has_queen(at)) {
            self.shapes.push(Shape::Disc { centre: self.within(at, 0.5, 0.5), radius, fill });
        }
    }

    pub fn queens(&mut self, board: &Board, shows_conflicts: bool) {
        let (mut is_in_conflict, mut last) = (BTreeSet::new(), None);
        let (mut crowded_regions, mut wrapped) = (BTreeSet::new(), BTreeSet::new());
        for conflict in shows_conflicts.then(|| board.conflicts()).into_iter().flatten() {
            match conflict {
                // A queen's first partner on a line is its neighbour, and those pairs draw the whole line.
                Conflict::Attack(first, second, line) if last.replace((first, line)) != Some((first, line)) => {
                    is_in_conflict.extend([first, second]);
                    self.stroke(self.within(first, 0.5, 0.58), self.within(second, 0.5, 0.58), 0.06, ATTACK);
                }
                Conflict::Attack(..) => {}
                Conflict::Region(first, second) => {
                    is_in_conflict.extend([first, second]);
                    crowded_regions.extend(board.rules().regions().map(|regions| regions.at(first)));
                }
                // Here too, just the first partner on each diagonal gets a line.
                Conflict::Wrapped(first, second)
                    if !wrapped.insert((first, board.rules().shared_kind(first, second, self.size))) =>
                {
                    is_in_conflict.insert(second);
                }
                other => {
                    is_in_conflict.extend(other.queens());
                    for ends in routes::segments(other, self.size) {
                        let [from, to] = ends.map(|(across, down)| self.within(Square::new(0, 0), across, down));
                        self.stroke(from, to, 0.06, ATTACK);
                    }
                }
            }
        }
        if let Some(regions) = board.rules().regions() {
            let map = Map { regions, corner: self.corner, square: self.square };
            crowded_regions.into_iter().for_each(|region| map.borders(self.shapes, Some(region), ATTACK));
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
