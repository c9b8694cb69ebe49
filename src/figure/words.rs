//! The text of a figure.

use crate::notation::picture::lettering;
use crate::notation::picture::scene::{Anchor, Colour, INK, Point, Shape};

/// Around a whole figure.
pub(super) const MARGIN: f32 = 20.0;

const LEADING: f32 = 1.3;

pub(super) fn text(at: Point, height: f32, fill: Colour, text: &str) -> Shape {
    Shape::Text { at, height, anchor: Anchor::Start, fill, text: text.to_owned() }
}

/// Writes a sentence in lines of this width, the first on the baseline at `at`. Gives the next free baseline.
pub(super) fn paragraph(shapes: &mut Vec<Shape>, (x, mut y): Point, width: f32, height: f32, sentence: &str) -> f32 {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if lettering::width(&format!("{line} {word}"), height) <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    for line in lines {
        shapes.push(text((x, y), height, INK, &line));
        y += LEADING * height;
    }
    y
}
