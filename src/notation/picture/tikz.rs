//! Writes a scene as a TikZ picture. It has no `#`, so it also works in a macro's argument or a beamer frame.

use std::collections::BTreeSet;
use std::io::{self, Write};

use tiny_skia::PathSegment;

use super::embedded::{TIKZ_TAGS, sealed};
use super::raster::path;
use super::scene::{Anchor, Colour, PAPER, Point, QUEEN_OUTLINE, QUEEN_PEARLS, Scene, Shape, short};
use crate::notation::shown::Shown;

/// The reader knows the format by its first four bytes.
const HEADING: &str = "\
%TikZ picture, by queens. It needs only \\usepackage{tikz}: \\input this file, or paste it into a document.
% For another size, put it in \\resizebox{5cm}{!}{...}. Until it is edited, queens can read it back.
";

/// In points: a unit of the scene, unless that would make the picture wider than an article's text.
const UNIT: f32 = 0.4;
const MAX_WIDTH: f32 = 320.0;

/// TeX holds a whole picture in a memory of fixed size, and a queen takes the most.
const MAX_QUEENS: u64 = 750;
const MAX_MARKS: u64 = 1500;

/// What TeX would have to draw.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    queens: u64,
    marks: u64,
}

impl Load {
    /// With one more board. The error is what TeX can't hold.
    pub fn with(self, shown: Shown<'_>, shows_attacks: bool) -> Result<Self, String> {
        let dots = if shows_attacks { shown.size().pow(2) } else { 0 };
        let constraints = (shown.blocked().count() + shown.excluded().count()) as u64;
        // A blocked square takes three shapes.
        let regions = shown.rules.regions().map_or(0, |regions| super::regions::shape_count(regions) / 3);
        let queens = self.queens + shown.queen_count();
        match self.marks + shown.size() + shown.queen_count() + constraints + dots + regions {
            _ if queens > MAX_QUEENS => Err(format!("over {MAX_QUEENS} queens in all")),
            marks @ ..=MAX_MARKS => Ok(Self { queens, marks }),
            _ if regions > 0 => {
                Err(format!("over {MAX_MARKS} rows, queens, marked squares and parts of regions in all"))
            }
            _ => Err(format!("over {MAX_MARKS} rows, queens and marked squares in all")),
        }
    }
}

pub(super) fn write(output: &mut impl Write, scene: &Scene, boards: &str) -> io::Result<()> {
    let mut picture = Picture { unit: UNIT.min(MAX_WIDTH / scene.width), colours: BTreeSet::new() };
    let paper = Shape::Rectangle { corner: (0.0, 0.0), width: scene.width, height: scene.height, fill: PAPER };
    let shapes: String = [&paper].into_iter().chain(&scene.shapes).map(|shape| picture.draw(shape) + ";\n").collect();
    let Picture { unit, colours } = picture;
    let colours: String =
        colours.iter().map(|rgb| format!("\\definecolor{{q{rgb:06X}}}{{HTML}}{{{rgb:06X}}}\n")).collect();
    // The last mark keeps `\input` from adding a space.
    let drawing = format!(
        "\\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, line cap=round,\n  \
         every node/.style={{inner sep=0, font=\\sffamily\\fontsize{{10}}{{10}}\\selectfont}},\n  \
         queen/.pic={{\\fill{};}}]\n{colours}{shapes}\\end{{tikzpicture}}%",
        queen()
    );
    writeln!(output, "{HEADING}{}{}{}{drawing}", TIKZ_TAGS[0], sealed(boards, drawing.as_bytes()), TIKZ_TAGS[1])
}

struct Picture {
    unit: f32,
    /// Those named so far.
    colours: BTreeSet<Colour>,
}

impl Picture {
    fn colour(&mut self, colour: Colour) -> String {
        self.colours.insert(colour);
        format!("q{colour:06X}")
    }

    fn draw(&mut self, shape: &Shape) -> String {
        let rectangle = |corner, width, height| format!("{} rectangle +{}", point(corner), point((width, height)));
        match *shape {
            Shape::Rectangle { corner, width, height, fill } => {
                format!("\\fill[{}] {}", self.colour(fill), rectangle(corner, width, height))
            }
            Shape::Chequers { corner: (x, y), square, size, colours: [light, dark] } => {
                let (side, along) = (square * size as f32, |index| square * index as f32);
                let files = (0..size).step_by(2).map(|column| rectangle((x + along(column), y), square, side));
                let ranks = (size % 2..size).step_by(2).map(|row| rectangle((x, y + along(row)), side, square));
                let stripes = files.chain(ranks).collect::<Vec<_>>().join("\n  ");
                let light = self.draw(&Shape::Rectangle { corner: (x, y), width: side, height: side, fill: light });
                format!("{light};\n\\fill[{}, even odd rule] {stripes}", self.colour(dark))
            }
            Shape::Line { from, to, width, colour } => {
                let (colour, width) = (self.colour(colour), short(width * self.unit));
                format!("\\draw[{colour}, line width={width}pt] {} -- {}", point(from), point(to))
            }
            Shape::Disc { centre, radius, fill } => format!("\\fill[{}] {}", self.colour(fill), disc(centre, radius)),
            Shape::Queen { corner, square, fill } => {
                format!("\\pic[{}, scale={}] at {} {{queen}}", self.colour(fill), square / 100.0, point(corner))
            }
            // A board's labels are digits and letters, which TeX takes as they are.
            Shape::Text { at, height, anchor, fill, ref text } => {
                let anchor = match anchor {
                    Anchor::Start => "base west",
                    Anchor::Middle => "base",
                    Anchor::End => "base east",
                };
                let (colour, scale) = (self.colour(fill), short(height * self.unit / 10.0));
                format!("\\node[{colour}, anchor={anchor}, scale={scale}] at {} {{{text}}}", point(at))
            }
        }
    }
}

fn point((x, y): Point) -> String {
    format!("({},{})", short(x), short(y))
}

fn disc(centre: Point, radius: f32) -> String {
    format!("{} circle[radius={}]", point(centre), short(radius))
}

/// Our queen, as a path on a square of 100.
fn queen() -> String {
    let (outline, mut pen) = (path(QUEEN_OUTLINE).expect("the outline is built in"), (0.0, 0.0));
    let parts = outline.segments().map(|segment| {
        let (lead, to) = match segment {
            PathSegment::MoveTo(to) => ("\n    ".to_owned(), to),
            PathSegment::LineTo(to) => (" -- ".to_owned(), to),
            // TikZ has only cubic curves.
            PathSegment::QuadTo(pull, to) => {
                let control = |(x, y): Point| point(((x + 2.0 * pull.x) / 3.0, (y + 2.0 * pull.y) / 3.0));
                (format!(" .. controls {} and {} .. ", control(pen), control((to.x, to.y))), to)
            }
            _ => return " -- cycle".to_owned(),
        };
        pen = (to.x, to.y);
        lead + &point(pen)
    });
    parts.chain(QUEEN_PEARLS.0.map(|centre| format!("\n    {}", disc(centre, QUEEN_PEARLS.1)))).collect()
}
