//! A heat map: a board whose squares are darker the more solutions use them.

use std::io::{self, Write};

use super::chessboard::{Chessboard, caption};
use super::density::shade;
use super::regions::Map;
use super::scene::{Anchor, Colour, INK, LABEL, PAPER, Point, Scene, Shape};
use super::{raster, svg, tikz};
use crate::board::{Board, Square};
use crate::notation::BoardJson;
use crate::notation::spec::Medium;
use crate::words::counted;

const GRID_LINE: Colour = 0xD5D9D2;

/// Of regions. It shows on the lightest squares and on the darkest.
const BORDER: Colour = 0xD9722B;

const MARGIN: f32 = 32.0;
const LABEL_HEIGHT: f32 = 14.0;

/// The room under the board for the key, and the number of shades in it.
const KEY_HEIGHT: f32 = 56.0;
const KEY_STEPS: u8 = 16;

/// A digit's width, for a height of 1.
const DIGIT_WIDTH: f32 = 0.556;

/// The squares have their numbers on them if those can be this high.
const LEAST_NUMBER_HEIGHT: f32 = 8.0;

/// The shade of the least used square, which sets it apart from one that no solution uses.
const LIGHTEST: f32 = 0.08;

/// As any other picture, it holds the board, and can be read back as that.
pub(crate) fn write(
    output: &mut impl Write,
    medium: Medium,
    board: &Board,
    solutions: u128,
    at: &dyn Fn(Square) -> u128,
) -> io::Result<()> {
    let scene = scene(board, solutions, at);
    let title = format!("{0} x {0} board: the solutions that use each square, of {solutions}", board.size());
    let json = serde_json::to_string(&BoardJson::from(board))?;
    match medium {
        Medium::Png => raster::write(output, &scene, &title, Some(&json)),
        Medium::Tikz => tikz::write(output, &scene, &json),
        Medium::Svg => svg::write(output, &scene, &title, Some(&json)),
    }
}

fn scene(board: &Board, solutions: u128, at: &dyn Fn(Square) -> u128) -> Scene {
    let size = board.size().max(1);
    // A fixed queen's square is in every solution, and would leave the other shades alike.
    let free = || Square::all(board.size()).filter(|&square| !board.has_queen(square) && !board.is_blocked(square));
    let used = || free().map(at).filter(|&count| count > 0);
    let (least, most) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
    let darkness = |count: u128| if least == most { 0.5 } else { (count - least) as f32 / (most - least) as f32 };

    // Whole pixels to a square keep their edges sharp.
    let width_of_number = DIGIT_WIDTH * most.to_string().len() as f32 / 0.84;
    let for_numbers = (width_of_number.max(2.0) * LEAST_NUMBER_HEIGHT).ceil() as u64;
    let has_numbers = for_numbers * size <= 1000;
    let square = (512 / size).max(if has_numbers { for_numbers } else { 10 }).min(128) as f32;
    let (side, height) = (square * size as f32, (square / width_of_number.max(3.0)).max(LEAST_NUMBER_HEIGHT).floor());

    let mut shapes = Vec::new();
    let mut chessboard = Chessboard::new(&mut shapes, board, (MARGIN, MARGIN), side);
    for square in Square::all(board.size()).filter(|&square| !board.is_blocked(square)) {
        let is_shaded = at(square) > 0 && !board.has_queen(square);
        chessboard.fill(square, if is_shaded { fill(darkness(at(square))) } else { PAPER });
    }
    part_squares(&mut chessboard, board);
    for square in free().filter(|_| has_numbers) {
        let (across, down) = chessboard.within(square, 0.5, 0.5);
        let fill = match at(square) {
            0 => LABEL,
            count if darkness(count) > 0.6 => PAPER,
            _ => INK,
        };
        let (text, anchor) = (at(square).to_string(), Anchor::Middle);
        chessboard.shapes.push(Shape::Text { at: (across, down + 0.35 * height), height, anchor, fill, text });
    }
    chessboard.queens(board, true);
    chessboard.label(if size <= 26 { LABEL_HEIGHT } else { 12.0 });

    let width = side.max(400.0);
    key(&mut shapes, (MARGIN, side + 2.0 * MARGIN), width, [least, most], solutions, board);
    Scene { width: width + 2.0 * MARGIN, height: side + 2.0 * MARGIN + KEY_HEIGHT, shapes }
}

/// From 0 for the least used square to 1 for the most.
fn fill(darkness: f32) -> Colour {
    shade(LIGHTEST + (1.0 - LIGHTEST) * darkness)
}

/// Thin lines between the squares, and thick ones between regions.
fn part_squares(chessboard: &mut Chessboard<'_>, board: &Board) {
    let (size, origin) = (board.size() as f32, Square::new(0, 0));
    for line in (1..board.size()).map(|line| line as f32) {
        for [from, to] in [[(line, 0.0), (line, size)], [(0.0, line), (size, line)]] {
            let [from, to] = [from, to].map(|(across, down)| chessboard.within(origin, across, down));
            chessboard.shapes.push(Shape::Line { from, to, width: 0.5, colour: GRID_LINE });
        }
    }
    if let Some(regions) = board.rules().regions() {
        Map { regions, corner: (MARGIN, MARGIN), square: chessboard.square }.borders(chessboard.shapes, None, BORDER);
    }
}

fn key(
    shapes: &mut Vec<Shape>,
    (left, top): Point,
    width: f32,
    [least, most]: [u128; 2],
    solutions: u128,
    board: &Board,
) {
    let label =
        |across: f32, down: f32, anchor, text| Shape::label((left + across * width, top + down), 12.0, anchor, text);
    if least < most {
        let step = width / f32::from(KEY_STEPS);
        shapes.extend((0..KEY_STEPS).map(f32::from).map(|index| Shape::Rectangle {
            corner: (left + index * step, top),
            width: step,
            height: 10.0,
            fill: fill(index / f32::from(KEY_STEPS - 1)),
        }));
        shapes.push(label(0.0, 24.0, Anchor::Start, least.to_string()));
        shapes.push(label(1.0, 24.0, Anchor::End, most.to_string()));
    }
    let rules = caption(board.rules()).map(|rules| format!(" ({rules})")).unwrap_or_default();
    let caption = format!("of {}{rules}, those that use each square", counted(solutions, "solution"));
    shapes.push(label(0.5, if least < most { 42.0 } else { 16.0 }, Anchor::Middle, caption));
}
