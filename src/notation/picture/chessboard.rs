//! A board drawn square by square, labelled as in chess.

use super::scene::{Anchor, Colour, INK, Point, Shape};
use crate::board::{Board, Column, Conflict, Square};
use crate::notation::threats::Attacked;

const LIGHT_AND_DARK: [Colour; 2] = [0xF3EFE4, 0xB7C4A6];
const FRAME: Colour = 0x7E8A72;
const BLOCKED: Colour = 0x5C6370;
const CROSS: Colour = 0xC9CDD4;
const EXCLUDED: Colour = 0x7B8494;
const ATTACK: Colour = 0xC62F27;
const ATTACKED: Colour = 0xC9776B;

/// Draws the board on a square of this side. Its labels go outside that, to the left and below.
pub(super) fn draw(
    shapes: &mut Vec<Shape>,
    board: &Board,
    corner: Point,
    side: f32,
    label_height: Option<f32>,
    shows_attacks: bool,
) {
    let size = board.size();
    let square = side / size.max(1) as f32;
    let within = |at: Square, across: f32, down: f32| {
        (corner.0 + (at.column.0 as f32 + across) * square, corner.1 + (at.row.0 as f32 + down) * square)
    };
    shapes.push(Shape::frame(corner, side, FRAME));
    shapes.push(Shape::Chequers { corner, square, size, colours: LIGHT_AND_DARK });

    let stroke = |from, to, width: f32, colour| Shape::Line { from, to, width: width * square, colour };
    for diagonal in board.excluded() {
        let top = diagonal.top_square(size).expect("a board excludes only diagonals that cross it");
        let is_sum = top.diagonals()[0] == diagonal;
        let length =
            if is_sum { (top.column.0 + 1).min(size - top.row.0) } else { size - top.row.0.max(top.column.0) } as f32;
        let (from, to) = if is_sum {
            ((0.85, 0.15), (1.15 - length, length - 0.15))
        } else {
            ((0.15, 0.15), (length - 0.15, length - 0.15))
        };
        shapes.push(stroke(within(top, from.0, from.1), within(top, to.0, to.1), 0.1, EXCLUDED));
    }
    for at in board.blocked() {
        shapes.push(Shape::Rectangle { corner: within(at, 0.0, 0.0), width: square, height: square, fill: BLOCKED });
        // On a crowded board the crosses would hide the open squares.
        if size <= 20 && !board.has_queen(at) {
            for (left, right) in [(0.36, 0.64), (0.64, 0.36)] {
                shapes.push(stroke(within(at, 0.36, left), within(at, 0.64, right), 0.05, CROSS));
            }
        }
    }

    let mut is_in_conflict = std::collections::BTreeSet::new();
    if shows_attacks {
        let attacked = Attacked::by(board.queens(), size);
        let all = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
        for at in all.filter(|&at| attacked.has(at) && !board.is_blocked(at) && !board.has_queen(at)) {
            shapes.push(Shape::Disc { centre: within(at, 0.5, 0.5), radius: 0.08 * square, fill: ATTACKED });
        }
        let mut last = None;
        for conflict in board.conflicts() {
            match conflict {
                // A queen's first partner on a line is its neighbour, and those pairs draw the whole line.
                Conflict::Attack(first, second, line) if last.replace((first, line)) != Some((first, line)) => {
                    is_in_conflict.extend([first, second]);
                    shapes.push(stroke(within(first, 0.5, 0.58), within(second, 0.5, 0.58), 0.06, ATTACK));
                }
                Conflict::Attack(..) => {}
                Conflict::Blocked(queen) | Conflict::Excluded(queen, _) => drop(is_in_conflict.insert(queen)),
            }
        }
    }
    for queen in board.queens() {
        let fill = if is_in_conflict.contains(&queen) { ATTACK } else { INK };
        shapes.push(Shape::Queen { corner: within(queen, 0.0, 0.0), square, fill });
    }
    if let Some(height) = label_height {
        label(shapes, size, corner, square, height);
    }
}

fn label(shapes: &mut Vec<Shape>, size: u64, corner: Point, square: f32, height: f32) {
    let needed = height * if size > 26 { 1.4 } else { 1.1 };
    let step = [1, 2, 5, 10, 20].into_iter().find(|&step| step as f32 * square >= needed).unwrap_or(size);
    for number in (1..=size).filter(|number| number % step == 0) {
        let (middle, side) = ((number as f32 - 0.5) * square, size as f32 * square);
        let rank = (corner.0 - 0.5 * height, corner.1 + side - middle + 0.35 * height);
        shapes.push(Shape::Text { at: rank, height, anchor: Anchor::End, text: number.to_string() });
        let file = (corner.0 + middle, corner.1 + side + 1.2 * height);
        shapes.push(Shape::Text { at: file, height, anchor: Anchor::Middle, text: Column(number - 1).letters() });
    }
}
