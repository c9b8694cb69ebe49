//! A sheet of numbered steps, to be read in rows.

use super::still::Still;
use super::words::{MARGIN, paragraph, text};
use crate::board::Board;
use crate::notation::picture::lettering;
use crate::notation::picture::scene::{INK, Scene};

/// A board's side, at most.
const SIDE: u64 = 168;
/// To a board's left, for its labels.
const INDENT: f32 = 16.0;
/// The gap leaves room for a viewer whose font is wider than ours.
const PITCH: f32 = SIDE as f32 + INDENT + 26.0;

pub(super) fn scene(stills: &[Still], board: &Board, title: &str) -> Scene {
    // As near to a slide's shape as the steps allow, until it would be too wide to read.
    let columns = ((2.4 * stills.len() as f32).sqrt().ceil() as usize).min(stills.len()).min(8);
    let (mut shapes, mut top) = (vec![text((MARGIN, 36.0), 20.0, INK, title)], 56.0);
    let side = (SIDE - SIDE % board.size().max(1)) as f32;
    for row in stills.chunks(columns) {
        let mut foot = top;
        for (column, still) in row.iter().enumerate() {
            let left = MARGIN + INDENT + column as f32 * PITCH;
            shapes.push(still.heading((left, top + 14.0), 16.0));
            still.draw(&mut shapes, board, (left, top + 24.0), side, 11.0);
            let below = paragraph(&mut shapes, (left, top + side + 57.0), SIDE as f32, 13.0, &still.sentence());
            foot = below.max(foot);
        }
        top = (foot + 4.0).ceil();
    }
    let width = (columns as f32 * PITCH).max(lettering::width(title, 23.0).ceil());
    Scene { width: width + 2.0 * MARGIN, height: top, shapes }
}
