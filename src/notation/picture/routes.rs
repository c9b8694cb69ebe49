//! The way from one queen to another that she attacks, which on a torus may leave by one edge and come in by another.

use super::scene::Point;
use crate::board::{Conflict, Square};

/// Its straight parts, in squares from the board's top left corner.
pub(super) fn segments(conflict: Conflict, size: u64) -> Vec<[Point; 2]> {
    let (first, steps) = match conflict {
        Conflict::Wrapped(first, second) => {
            let [down, across] = offset(first, second);
            (first, vec![[down, if (across - down) % size as i64 == 0 { down } else { -down }]])
        }
        Conflict::Knight(first, second) => (first, knight_steps(offset(first, second), size as i64)),
        Conflict::Touch(first, second) => (first, vec![offset(first, second)]),
        _ => return Vec::new(),
    };
    let (side, mut from, mut segments) =
        (size as f32, (first.column.0 as f32 + 0.5, first.row.0 as f32 + 0.5), Vec::new());
    for [down, across] in steps.into_iter().map(|step| step.map(|length| length as f32)) {
        let copies = [-side, 0.0, side].into_iter().flat_map(|x| [-side, 0.0, side].map(|y| (from.0 + x, from.1 + y)));
        segments.extend(copies.filter_map(|start| on_board(start, (across, down), side)));
        from = (from.0 + across, from.1 + down);
    }
    segments
}

fn offset(first: Square, second: Square) -> [i64; 2] {
    [second.row.0 as i64 - first.row.0 as i64, second.column.0 as i64 - first.column.0 as i64]
}

/// The long step and then the short one, round an edge only if they must.
fn knight_steps(offset: [i64; 2], size: i64) -> Vec<[i64; 2]> {
    let ways = |length: i64| [length, length - size, length + size];
    let mut moves = ways(offset[0]).into_iter().flat_map(|down| ways(offset[1]).map(|across| [down, across]));
    match moves.find(|[down, across]| (down * across).abs() == 2) {
        Some([down @ (-2 | 2), across]) => vec![[down, 0], [0, across]],
        Some([down, across]) => vec![[0, across], [down, 0]],
        None => Vec::new(),
    }
}

/// The part of a step that is within the board, if any is.
fn on_board(start: Point, step: Point, side: f32) -> Option<[Point; 2]> {
    let (mut enters, mut leaves) = (0f32, 1f32);
    for (from, length) in [(start.0, step.0), (start.1, step.1)] {
        // A step along the other axis gives infinities, which keep all of it or none.
        let (one, other) = (-from / length, (side - from) / length);
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (enters < leaves).then(|| [enters, leaves].map(|share| (start.0 + share * step.0, start.1 + share * step.1)))
}
