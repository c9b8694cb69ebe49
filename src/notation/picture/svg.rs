//! Writes a scene as SVG, with no script, style sheet or outside file.

use std::io::{self, BufWriter, Write};

use super::embedded::{SVG_TAGS, sealed};
use super::scene::{Anchor, PAPER, QUEEN_OUTLINE, QUEEN_PEARLS, Scene, Shape, short};

pub(crate) fn write(output: &mut impl Write, scene: &Scene, title: &str, boards: Option<&str>) -> io::Result<()> {
    let (mut output, Scene { width, height, shapes }) = (BufWriter::new(output), scene);
    writeln!(
        output,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round">"##
    )?;
    writeln!(output, "<title>{}</title>", escaped(title))?;
    let mut drawing = Vec::new();
    write!(drawing, r#"<defs><g id="queen">{}"#, queen_svg())?;
    writeln!(drawing, "</g></defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#{PAPER:06x}\"/>")?;
    shapes.iter().try_for_each(|shape| write_shape(&mut drawing, shape))?;
    write!(drawing, "</svg>")?;
    if let Some(boards) = boards {
        write!(output, "{}{}{}", SVG_TAGS[0], sealed(boards, &drawing), SVG_TAGS[1])?;
    }
    output.write_all(&drawing)?;
    writeln!(output)?;
    output.flush()
}

/// Our queen, as elements on a square of 100.
pub(crate) fn queen_svg() -> String {
    let (centres, radius) = QUEEN_PEARLS;
    let pearls = centres.map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#));
    format!(r#"<path d="{QUEEN_OUTLINE}"/>{}"#, pearls.concat())
}

fn write_shape(output: &mut impl Write, shape: &Shape) -> io::Result<()> {
    let point = |(x, y): (f32, f32)| (short(x), short(y));
    match *shape {
        Shape::Rectangle { corner, width, height, fill } => {
            let ((x, y), (width, height)) = (point(corner), point((width, height)));
            writeln!(
                output,
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:06x}" shape-rendering="crispEdges"/>"##
            )
        }
        Shape::Chequers { corner, square, size, colours: [light, dark] } => {
            let side = square * size as f32;
            write_shape(output, &Shape::Rectangle { corner, width: side, height: side, fill: light })?;
            // Stripes each way, filled where just one covers, take far less text than squares.
            let (x, y) = point(corner);
            write!(
                output,
                r##"<path transform="translate({x} {y}) scale({square})" fill="#{dark:06x}" fill-rule="evenodd" shape-rendering="crispEdges" d=""##
            )?;
            (0..size).step_by(2).try_for_each(|column| write!(output, "M{column} 0h1v{size}h-1z"))?;
            (size % 2..size).step_by(2).try_for_each(|row| write!(output, "M0 {row}v1h{size}v-1z"))?;
            writeln!(output, r#""/>"#)
        }
        Shape::Line { from, to, width, colour } => {
            let ((x1, y1), (x2, y2), width) = (point(from), point(to), short(width));
            writeln!(output, r##"<path d="M{x1} {y1}L{x2} {y2}" stroke="#{colour:06x}" stroke-width="{width}"/>"##)
        }
        Shape::Disc { centre, radius, fill } => {
            let ((x, y), radius) = (point(centre), short(radius));
            writeln!(output, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#{fill:06x}"/>"##)
        }
        Shape::Queen { corner, square, fill } => {
            let ((x, y), scale) = (point(corner), square / 100.0);
            writeln!(
                output,
                r##"<use xlink:href="#queen" transform="translate({x} {y}) scale({scale})" fill="#{fill:06x}"/>"##
            )
        }
        Shape::Text { at, height, anchor, fill, ref text } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let ((x, y), text) = (point(at), escaped(text));
            writeln!(
                output,
                r##"<text x="{x}" y="{y}" font-size="{height}" text-anchor="{anchor}" fill="#{fill:06x}">{text}</text>"##
            )
        }
    }
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let is_illegal = |mark: char| mark.is_control() || matches!(mark, '\u{FFFE}' | '\u{FFFF}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_illegal, "\u{FFFD}")
}
