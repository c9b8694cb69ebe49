//! A picture as a list of shapes, which each medium then draws alike.

/// Red, green and blue, as in `0xRRGGBB`.
pub(crate) type Colour = u32;

pub(crate) type Point = (f32, f32);

pub(crate) const INK: Colour = 0x1F2430;
pub(crate) const LABEL: Colour = 0x555B66;
pub(crate) const PAPER: Colour = 0xFFFFFF;

#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

pub(crate) enum Shape {
    Rectangle {
        corner: Point,
        width: f32,
        height: f32,
        fill: Colour,
    },
    /// A square of `size` by `size` light and dark squares. The bottom left one is dark.
    Chequers {
        corner: Point,
        square: f32,
        size: u64,
        colours: [Colour; 2],
    },
    Line {
        from: Point,
        to: Point,
        width: f32,
        colour: Colour,
    },
    Disc {
        centre: Point,
        radius: f32,
        fill: Colour,
    },
    Queen {
        corner: Point,
        square: f32,
        fill: Colour,
    },
    /// ASCII, on the baseline at `at`.
    Text {
        at: Point,
        height: f32,
        anchor: Anchor,
        fill: Colour,
        text: String,
    },
}

impl Shape {
    pub fn label(at: Point, height: f32, anchor: Anchor, text: String) -> Self {
        Self::Text { at, height, anchor, fill: LABEL, text }
    }

    /// A line of one unit around a square, to be drawn under it.
    pub fn frame(corner: Point, side: f32, fill: Colour) -> Self {
        Self::Rectangle { corner: (corner.0 - 1.0, corner.1 - 1.0), width: side + 2.0, height: side + 2.0, fill }
    }
}

pub(crate) struct Scene {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

/// To two decimal places, for a medium that is text.
pub(super) fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

/// The outline of our queen, as an SVG path on a square of 100.
pub(super) const QUEEN_OUTLINE: &str = "M 30 68 L 16 33 L 20 31 L 35 52 L 31 24 L 35 23 L 44.5 49 L 48 20 L 52 20 \
    L 55.5 49 L 65 23 L 69 24 L 65 52 L 80 31 L 84 33 L 70 68 Q 50 63 30 68 Z \
    M 29.5 71.5 Q 50 66.5 70.5 71.5 L 70.5 76.5 L 29.5 76.5 Z \
    M 28 79.5 L 72 79.5 Q 78 80.5 78 87 L 22 87 Q 22 80.5 28 79.5 Z";

/// The pearls on its crown: their centres, and their radius.
pub(super) const QUEEN_PEARLS: ([Point; 5], f32) =
    ([(17.0, 29.5), (32.5, 21.0), (50.0, 17.5), (67.5, 21.0), (83.0, 29.5)], 5.2);
