//! A board too large to draw, as cells that are darker where they hold more queens.

use super::scene::{Anchor, Colour, LABEL, Point, Shape};
use crate::board::Square;

const MAX_CELLS: u64 = 128;
const SHADES: [Colour; 3] = [0xF6F4EC, 0x6FA287, 0x14283C];

#[derive(Debug)]
pub(super) struct Density {
    size: u64,
    /// A cell's side in squares: a whole number, or the counts would show a false pattern.
    cell: u64,
    counts: Vec<u32>,
}

impl Density {
    pub fn of(size: u64, queens: impl Iterator<Item = Square>) -> Self {
        let cell = size.div_ceil(MAX_CELLS);
        let across = size.div_ceil(cell);
        let mut counts = vec![0u32; (across * across) as usize];
        queens.for_each(|queen| counts[(queen.row.0 / cell * across + queen.column.0 / cell) as usize] += 1);
        Self { size, cell, counts }
    }

    pub fn draw(&self, shapes: &mut Vec<Shape>, corner: Point, side: f32, label_height: Option<f32>) {
        let across = self.counts.len().isqrt();
        let edge =
            |index: usize| (side * ((index as u64 * self.cell).min(self.size) as f32 / self.size as f32)).round();
        let most = self.counts.iter().copied().max().unwrap_or(0).max(1);
        shapes.push(Shape::frame(corner, side, LABEL));
        shapes.push(Shape::Rectangle { corner, width: side, height: side, fill: SHADES[0] });
        for (index, &count) in self.counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let (row, column) = (index / across, index % across);
            // The floor keeps a lone queen visible beside a crowded cell.
            let fill = shade((count as f32 / most as f32).max(0.15));
            let (width, height) = (edge(column + 1) - edge(column), edge(row + 1) - edge(row));
            shapes.push(Shape::Rectangle {
                corner: (corner.0 + edge(column), corner.1 + edge(row)),
                width,
                height,
                fill,
            });
        }
        if let Some(height) = label_height {
            let Self { size, cell, .. } = self;
            let at = |across: f32| (corner.0 + across * side, corner.1 + side + 1.4 * height);
            shapes.push(Shape::label(at(0.0), height, Anchor::Start, format!("n = {size}")));
            let queens = if most == 1 { "queen" } else { "queens" };
            let key = format!("darkest: {most} {queens} in {cell} x {cell} squares");
            shapes.push(Shape::label(at(1.0), height, Anchor::End, key));
        }
    }
}

/// From 0 for the lightest to 1 for the darkest.
pub(super) fn shade(share: f32) -> Colour {
    let (from, to, along) =
        if share < 0.5 { (SHADES[0], SHADES[1], 2.0 * share) } else { (SHADES[1], SHADES[2], 2.0 * share - 1.0) };
    let channel = |shift: u32| {
        let [from, to] = [from, to].map(|colour| (colour >> shift & 0xFF) as f32);
        ((from + (to - from) * along).round() as u32) << shift
    };
    channel(16) | channel(8) | channel(0)
}
