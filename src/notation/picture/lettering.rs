//! The outlines of a label's letters. The font is built in, so a PNG is the same on every machine.

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{OutlineBuilder, cff};

/// Foxit Sans: just 15 KB, and as wide as the Helvetica that an SVG asks for.
const FONT: &[u8] = typst_assets::pdf::SANS;

/// The font's height, in the units of its outlines.
pub(super) const EM: f32 = 1000.0;

/// The text's outline, from the left end of its baseline, and its width.
pub(super) fn outline(text: &str) -> (Option<Path>, f32) {
    let font = cff::Table::parse(FONT).expect("the font is built in");
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for glyph in text.bytes().filter_map(|letter| font.glyph_index(letter)) {
        // A space has no outline.
        let _ = font.outline(glyph, &mut pen);
        pen.left += f32::from(font.glyph_width(glyph).unwrap_or(0));
    }
    (pen.path.finish(), pen.left)
}

pub(crate) fn width(text: &str, height: f32) -> f32 {
    outline(text).1 * height / EM
}

/// A font's y runs upwards, and a picture's downwards.
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, -y1, self.left + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, -y1, self.left + x2, -y2, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
