//! Draws a scene in pixels, and writes it as PNG.

use std::io::{self, Write};

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::embedded::{PNG_KEYWORD, sealed};
use super::lettering::{self, EM};
use super::scene::{Anchor, Colour, PAPER, Point, QUEEN_OUTLINE, QUEEN_PEARLS, Scene, Shape};

/// Twice the SVG's size, to stay sharp on a slide or in print.
const SCALE: f32 = 2.0;
const PIXELS_PER_METRE: u32 = 7559;

pub(crate) fn pixels(scene: &Scene) -> io::Result<Pixmap> {
    let [width, height] = [scene.width, scene.height].map(|length| (SCALE * length).ceil() as u32);
    let pixmap = Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture is too large"))?;
    let mut canvas = Canvas { pixmap, queen: path(QUEEN_OUTLINE) };
    canvas.rectangle((0.0, 0.0), scene.width + 1.0, scene.height + 1.0, PAPER);
    scene.shapes.iter().for_each(|shape| canvas.draw(shape));
    Ok(canvas.pixmap)
}

pub(super) fn write(output: &mut impl Write, scene: &Scene, title: &str, boards: Option<&str>) -> io::Result<()> {
    let pixmap = pixels(scene)?;
    let (width, height) = (pixmap.width(), pixmap.height());
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: PIXELS_PER_METRE,
        yppu: PIXELS_PER_METRE,
        unit: png::Unit::Meter,
    }));
    encoder.add_itxt_chunk("Title".to_owned(), title.replace(char::is_control, " ")).map_err(io_error)?;
    // Every pixel is opaque, so the alpha bytes can go.
    let (mut bytes, pixels) = (pixmap.take(), width as usize * height as usize);
    (0..pixels).for_each(|pixel| bytes.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    if let Some(boards) = boards {
        encoder.add_text_chunk(PNG_KEYWORD.to_owned(), sealed(boards, &bytes[..3 * pixels])).map_err(io_error)?;
    }
    let mut writer = encoder.write_header().map_err(io_error)?;
    writer.write_image_data(&bytes[..3 * pixels]).and_then(|()| writer.finish()).map_err(io_error)
}

/// Keeps an output's own error, so that a closed pipe is still known as one.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

struct Canvas {
    pixmap: Pixmap,
    queen: Option<Path>,
}

impl Canvas {
    fn draw(&mut self, shape: &Shape) {
        let placed =
            |(x, y): Point, scale: f32| Transform::from_scale(SCALE, SCALE).pre_translate(x, y).pre_scale(scale, scale);
        match *shape {
            Shape::Rectangle { corner, width, height, fill } => self.rectangle(corner, width, height, fill),
            Shape::Chequers { corner, square, size, colours } => {
                for (row, column) in (0..size).flat_map(|row| (0..size).map(move |column| (row, column))) {
                    let at = (corner.0 + column as f32 * square, corner.1 + row as f32 * square);
                    self.rectangle(at, square, square, colours[((size - row + column) % 2) as usize]);
                }
            }
            Shape::Line { from, to, width, colour } => {
                let mut line = PathBuilder::new();
                line.move_to(from.0, from.1);
                line.line_to(to.0, to.1);
                let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
                if let Some(line) = line.finish() {
                    self.pixmap.stroke_path(&line, &paint(colour), &stroke, placed((0.0, 0.0), 1.0), None);
                }
            }
            Shape::Disc { centre, radius, fill } => {
                self.fill(PathBuilder::from_circle(0.0, 0.0, radius), fill, placed(centre, 1.0))
            }
            Shape::Queen { corner, square, fill } => {
                let pearls = QUEEN_PEARLS.0.map(|(x, y)| PathBuilder::from_circle(x, y, QUEEN_PEARLS.1));
                for part in pearls.into_iter().chain([self.queen.clone()]) {
                    self.fill(part, fill, placed(corner, square / 100.0));
                }
            }
            Shape::Text { at, height, anchor, fill, ref text } => {
                let (outline, width) = lettering::outline(text);
                let start = match anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => -width / 2.0,
                    Anchor::End => -width,
                };
                self.fill(outline, fill, placed(at, height / EM).pre_translate(start, 0.0));
            }
        }
    }

    fn rectangle(&mut self, (x, y): Point, width: f32, height: f32, fill: Colour) {
        let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| (SCALE * edge).round());
        if let Some(rectangle) = Rect::from_ltrb(left, top, right, bottom) {
            self.pixmap.fill_rect(rectangle, &Paint { anti_alias: false, ..paint(fill) }, Transform::identity(), None);
        }
    }

    fn fill(&mut self, path: Option<Path>, colour: Colour, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
        }
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let (mut paint, [_, red, green, blue]) = (Paint::default(), colour.to_be_bytes());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// From the queen's outline, which uses SVG's M, L, Q and Z with spaces between all its parts.
pub(super) fn path(outline: &str) -> Option<Path> {
    let (mut path, mut words) = (PathBuilder::new(), outline.split_whitespace());
    while let Some(command) = words.next() {
        let mut number = || words.next()?.parse::<f32>().ok();
        match command {
            "M" => path.move_to(number()?, number()?),
            "L" => path.line_to(number()?, number()?),
            "Q" => path.quad_to(number()?, number()?, number()?, number()?),
            _ => path.close(),
        }
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queen_and_every_letter_of_a_label_have_an_outline() {
        assert!(path(QUEEN_OUTLINE).is_some());
        for letter in ('0'..='9').chain('a'..='z').chain([':', '=']) {
            let (outline, width) = lettering::outline(&letter.to_string());
            assert!(outline.unwrap().bounds().height() > EM / 10.0 && width > EM / 10.0, "{letter}");
        }
    }
}
