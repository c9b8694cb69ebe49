//! What a step did, as marks on its board. A step that isn't named here has none.

use super::palette::{ASIDE, GHOST, SPOTLIGHT};
use crate::algorithms::{Along, Cell, Event, Index, Origin, Verdict};
use crate::notation::picture::chessboard::{ATTACK, Chessboard};
use crate::notation::picture::scene::{Anchor, INK, Point, Shape};

/// The squares that a step is about.
pub(super) fn spotlit(event: &Event) -> Vec<Cell> {
    match event {
        Event::Place { square, .. }
        | Event::Reject { square, .. }
        | Event::Accept { square }
        | Event::Remove { square, .. }
        | Event::Move { square, .. }
        | Event::Select { square, .. }
        | Event::Stay { square }
        | Event::Weigh { square, .. }
        | Event::Draw { square, .. }
        | Event::Mutate { square, .. }
        | Event::Attempt(Verdict::Member { origin: Origin::Moved { square, .. }, .. })
        | Event::Attempt(Verdict::Declined { declined: [_, square], .. }) => vec![*square],
        Event::NoSwap { square, with } => vec![*square, *with],
        Event::Attempt(Verdict::FirstClash { clash: Some(pair) }) => pair.to_vec(),
        Event::Attempt(Verdict::Individual { origin: Origin::Bred(descent), .. }) => Vec::from_iter(descent.mutation),
        Event::Choose { squares, .. } | Event::Order { squares, .. } | Event::Restore { squares } => squares.clone(),
        Event::Successors { pairs } => {
            let fewest = successors(pairs).map(|(_, pairs)| pairs).min();
            successors(pairs).filter_map(|(square, pairs)| (Some(pairs) == fewest).then_some(square)).collect()
        }
        _ => Vec::new(),
    }
}

/// What a step did, drawn over the queens.
pub(super) fn mark(board: &mut Chessboard<'_>, event: &Event, size: usize) {
    match *event {
        Event::Reject { square, by, .. } => {
            if let Some(by) = by {
                board.stroke(middle(board, by), middle(board, square), 0.07, ATTACK);
            }
            board.cross(square.square(), 0.26, 0.13, ATTACK);
        }
        Event::Attempt(Verdict::FirstClash { clash: Some([one, other]) }) => {
            board.stroke(middle(board, one), middle(board, other), 0.07, ATTACK);
        }
        Event::Remove { square, .. } => {
            let square = square.square();
            board.queen(square, GHOST);
            board.stroke(board.within(square, 0.14, 0.86), board.within(square, 0.86, 0.14), 0.1, ATTACK);
        }
        Event::Move { from, square }
        | Event::Mutate { from, square, .. }
        | Event::Attempt(Verdict::Member { origin: Origin::Moved { from, square, .. }, .. })
            if from != square =>
        {
            board.queen(from.square(), GHOST);
            arrow(board, from, square);
        }
        Event::Weigh { from, square, .. } | Event::Draw { from, square, .. } => arrow(board, from, square),
        Event::Attempt(Verdict::Declined { declined: [from, to], .. }) => {
            arrow(board, from, to);
            board.cross(to.square(), 0.2, 0.1, ATTACK);
        }
        Event::Prune { ref squares, arc } => {
            arc.into_iter().for_each(|arc| enclose(board, Cell::at(arc.against.0, 0), size, 1));
            squares.iter().for_each(|cell| board.cross(cell.square(), 0.2, 0.1, ATTACK));
        }
        Event::Order { ref squares, ref strikes } => {
            squares.iter().zip(strikes).for_each(|(&square, &count)| count_on(board, square, count as u64));
        }
        Event::Successors { ref pairs } => successors(pairs).for_each(|(square, count)| count_on(board, square, count)),
        Event::Choose { along: Along::Row(Index(row)), .. }
        | Event::Skip { row: Index(row) }
        | Event::WipeOut { row: Index(row) } => {
            enclose(board, Cell::at(row, 0), size, 1);
        }
        Event::Choose { along: Along::Column(Index(column)), .. } => enclose(board, Cell::at(0, column), 1, size),
        Event::Select { square, ref attacks } => {
            enclose(board, Cell::at(0, square.column), 1, size);
            for (row, count) in attacks.iter().enumerate().filter(|&(row, _)| row != square.row) {
                count_on(board, Cell::at(row, square.column), (*count).into());
            }
            count_beside(board, square, attacks[square.row] as usize);
        }
        // The columns that come from the first parent.
        Event::Crossover { cut, .. } => enclose(board, Cell::at(0, 0), cut, size),
        Event::Attempt(Verdict::Individual { origin: Origin::Bred(descent), .. }) => {
            enclose(board, Cell::at(0, 0), descent.cut, size);
        }
        _ => {}
    }
}

fn successors(pairs: &[Vec<Option<u64>>]) -> impl Iterator<Item = (Cell, u64)> {
    pairs.iter().enumerate().flat_map(|(row, line)| {
        line.iter().enumerate().filter_map(move |(column, &pairs)| Some((Cell::at(row, column), pairs?)))
    })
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

fn count_on(board: &mut Chessboard<'_>, cell: Cell, count: u64) {
    let (at, height) = (board.within(cell.square(), 0.5, 0.7), 0.55 * board.square);
    board.shapes.push(Shape::Text { at, height, anchor: Anchor::Middle, fill: INK, text: count.to_string() });
}

/// A small number, in the corner of a queen's square.
pub(super) fn count_beside(board: &mut Chessboard<'_>, queen: Cell, count: usize) {
    let (centre, height) = (board.within(queen.square(), 0.72, 0.74), 0.4 * board.square);
    board.shapes.push(Shape::Disc { centre, radius: 0.58 * height, fill: SPOTLIGHT });
    let at = (centre.0, centre.1 + 0.35 * height);
    board.shapes.push(Shape::Text { at, height, anchor: Anchor::Middle, fill: INK, text: count.to_string() });
}
