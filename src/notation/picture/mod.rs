//! The `svg`, `png` and `tikz` pictures: one board, or a numbered sheet of them.

pub(crate) mod chessboard;
mod density;
mod embedded;
pub(crate) mod heat;
pub(crate) mod lettering;
pub(crate) mod palette;
pub(crate) mod raster;
mod regions;
mod routes;
pub(crate) mod scene;
pub(crate) mod svg;
mod tikz;

use std::io::{self, Write};

use chessboard::{Chessboard, caption};
use density::Density;
pub(super) use embedded::boards_in;
use scene::{Anchor, Scene, Shape};
#[cfg(feature = "web")]
pub(crate) use svg::queen_svg;

use super::BoardJson;
use super::json::JSON;
use super::shown::Shown;
use super::spec::{MAX_ENTRIES, Medium, Notation, Parting};
use crate::board::Board;

/// A larger board is a density plot.
pub(super) const MAX_CHESSBOARD: u64 = 100;

const MAX_BOARDS: usize = 1000;

/// In all the boards of a sheet: with the least square that shows a queen, about 60 million pixels.
const MAX_SQUARES: u64 = 250_000;

pub(super) const SVG: Notation = Notation {
    name: "svg",
    max_size: MAX_ENTRIES,
    parting: Parting::Sheet(Medium::Svg),
    // Its boards go to the sheet instead.
    write: |_, _| Ok(()),
    ..JSON
};

pub(super) const PNG: Notation = Notation { name: "png", parting: Parting::Sheet(Medium::Png), ..SVG };

pub(super) const TIKZ: Notation =
    Notation { name: "tikz", max_size: MAX_CHESSBOARD, parting: Parting::Sheet(Medium::Tikz), ..SVG };

#[derive(Debug)]
enum Tile {
    Chessboard(Board),
    Density(Density),
}

#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub shows_attacks: bool,
    pub title: Option<String>,
    tiles: Vec<Tile>,
    /// Of each tile.
    captions: Vec<Option<String>>,
    /// The most squares, or cells of a density plot, across any tile.
    widest: u64,
    load: tikz::Load,
}

impl Sheet {
    /// The error is what a picture can't hold.
    pub fn add(&mut self, shown: Shown<'_>, medium: Medium) -> Result<(), String> {
        if medium == Medium::Tikz {
            self.load = self.load.with(shown, self.shows_attacks)?;
        }
        let widest = self.widest.max(shown.size().min(MAX_CHESSBOARD));
        let most = MAX_BOARDS.min((MAX_SQUARES / widest.max(1).pow(2)) as usize);
        if self.tiles.len() >= most {
            return Err(format!("over {most} boards of this size"));
        }
        self.widest = widest;
        self.captions.push(caption(shown.rules));
        self.tiles.push(match shown.size() {
            ..=MAX_CHESSBOARD => Tile::Chessboard(shown.to_board()),
            size => Tile::Density(Density::of(size, shown.queens())),
        });
        Ok(())
    }

    /// Writes nothing if there is no board.
    pub fn write(&self, output: &mut impl Write, medium: Medium) -> io::Result<()> {
        let title = self.title.clone().unwrap_or_else(|| match &self.tiles[..] {
            [Tile::Chessboard(board)] => {
                let rules = if board.rules().is_plain() { String::new() } else { format!(" ({})", board.rules()) };
                format!("{0} x {0} board{rules}; queens: {1}", board.size(), board.queen_count())
            }
            [Tile::Density(_)] => "The density of queens on a large board".to_owned(),
            tiles => format!("{} N-Queens boards", tiles.len()),
        });
        match medium {
            _ if self.tiles.is_empty() => Ok(()),
            Medium::Png => raster::write(output, &self.scene(), &title, self.boards().as_deref()),
            Medium::Svg => svg::write(output, &self.scene(), &title, self.boards().as_deref()),
            Medium::Tikz => tikz::write(output, &self.scene(), &self.boards().unwrap_or_default()),
        }
    }

    /// As JSON, unless a density plot shows less than its board.
    fn boards(&self) -> Option<String> {
        let json = |tile: &Tile| match tile {
            Tile::Chessboard(board) => {
                serde_json::to_string(&BoardJson::from(board)).ok().map(|it| embedded::escaped(&it))
            }
            Tile::Density(_) => None,
        };
        Some(self.tiles.iter().map(json).collect::<Option<Vec<_>>>()?.join(" "))
    }

    fn scene(&self) -> Scene {
        let count = self.tiles.len();
        let columns = if count <= 3 { count } else { (count as f32 * 1.3).sqrt().ceil() as usize };
        let rows = count.div_ceil(columns);
        let columns = count.div_ceil(rows);
        let has_density = self.tiles.iter().any(|tile| matches!(tile, Tile::Density(_)));
        // Whole pixels to a square keep their edges sharp.
        let wanted_side = if count == 1 { 512 } else { (1000 / columns as u64).clamp(60, 320) };
        let widest = self.widest.max(1);
        let side = if has_density {
            if count == 1 { 640.0 } else { 512.0 }
        } else {
            ((wanted_side / widest).clamp(if count == 1 { 10 } else { 6 }, 72) * widest) as f32
        };
        let label_height = (count <= 12 || has_density).then_some(if count == 1 && widest <= 26 { 16.0 } else { 12.0 });
        let margin = label_height.map_or(8.0, |height| if widest > 99 { 2.5 } else { 2.0 } * height);
        let heading = if count == 1 { 0.0 } else { 14.0 };
        let (step_across, step_down) = (side + margin + 8.0, side + margin + heading + 8.0);

        let mut scene = Scene {
            width: columns as f32 * step_across + margin - 8.0,
            height: rows as f32 * step_down + margin - 8.0,
            shapes: Vec::new(),
        };
        let shared_caption =
            self.captions[0].clone().filter(|_| self.captions.iter().all(|it| *it == self.captions[0]));
        if let Some(text) = &shared_caption {
            let height = (scene.width / lettering::width(text, 1.1)).min(16.0).floor();
            scene.shapes.push(Shape::label(
                (scene.width / 2.0, scene.height + height),
                height,
                Anchor::Middle,
                text.clone(),
            ));
            scene.height += 2.0 * height;
        }
        for (index, tile) in self.tiles.iter().enumerate() {
            let corner = (
                margin + (index % columns) as f32 * step_across,
                margin + heading + (index / columns) as f32 * step_down,
            );
            if count > 1 {
                let at = (corner.0 + side / 2.0, corner.1 - 6.0);
                let height = if count <= 12 { 14.0 } else { 11.0 };
                let text = match self.captions[index].as_ref().filter(|_| shared_caption.is_none()) {
                    Some(caption) => format!("{}: {caption}", index + 1),
                    None => (index + 1).to_string(),
                };
                let height = (step_across / lettering::width(&text, 1.0)).floor().min(height);
                scene.shapes.push(Shape::label(at, height, Anchor::Middle, text));
            }
            match tile {
                Tile::Chessboard(board) => {
                    let mut chessboard = Chessboard::new(&mut scene.shapes, board, corner, side);
                    if self.shows_attacks {
                        chessboard.dot_attacked(board);
                    }
                    chessboard.queens(board, self.shows_attacks);
                    label_height.into_iter().for_each(|height| chessboard.label(height));
                }
                Tile::Density(density) => density.draw(&mut scene.shapes, corner, side, label_height),
            }
        }
        scene
    }
}
