//! A board's regions: a tint and a mark for each, and thick borders, which are enough by themselves in print.

use std::collections::BTreeSet;

use super::palette;
use super::scene::{Anchor, Colour, INK, Point, Shape};
use crate::board::{Regions, Square};

const GRID_LINE: Colour = 0x70757F;

/// A mark in a smaller square could not be read.
const LEAST_MARKED_SQUARE: f32 = 14.0;

pub(super) struct Map<'a> {
    pub regions: &'a Regions,
    pub corner: Point,
    pub square: f32,
}

impl Map<'_> {
    /// A corner of squares, so many down and across.
    fn point(&self, row: u64, column: u64) -> Point {
        (self.corner.0 + column as f32 * self.square, self.corner.1 + row as f32 * self.square)
    }

    pub fn tint(&self, shapes: &mut Vec<Shape>) {
        let (size, colours) = (self.regions.size(), palette::colours(self.regions));
        for row in 0..size {
            for (start, end, region) in runs(size, |column| self.regions.at(Square::new(row, column))) {
                let (corner, width) = (self.point(row, start), (end - start) as f32 * self.square);
                shapes.push(Shape::Rectangle { corner, width, height: self.square, fill: colours[region] });
            }
        }
        let (width, colour) = ((0.012 * self.square).max(0.3), GRID_LINE);
        for line in 1..size {
            shapes.push(Shape::Line { from: self.point(line, 0), to: self.point(line, size), width, colour });
            shapes.push(Shape::Line { from: self.point(0, line), to: self.point(size, line), width, colour });
        }
    }

    /// Of every region, or of just one.
    pub fn borders(&self, shapes: &mut Vec<Shape>, only: Option<usize>, colour: Colour) {
        let size = self.regions.size();
        let width = (0.065 * self.square).max(1.2) * if only.is_some() { 1.4 } else { 1.0 };
        for (line, is_across) in (0..=size).flat_map(|line| [(line, true), (line, false)]) {
            let turned = |line: u64, place: u64| if is_across { (line, place) } else { (place, line) };
            let is_border = |place: u64| {
                let sides = [line.wrapping_sub(1), line].map(|line| turned(line, place));
                let [one, other] = sides.map(|(row, column)| self.regions.number_at(Square::new(row, column)));
                one != other && only.is_none_or(|_| [one, other].contains(&only))
            };
            for (start, end, _) in runs(size, is_border).into_iter().filter(|run| run.2) {
                let [from, to] = [start, end].map(|place| turned(line, place)).map(|it| self.point(it.0, it.1));
                shapes.push(Shape::Line { from, to, width, colour });
            }
        }
    }

    /// In the first square of each piece of a region, so that a sentence can name it and its pieces show as one.
    pub fn marks(&self, shapes: &mut Vec<Shape>) {
        // The font has only ASCII, and a long mark would leave its square.
        let is_short = |mark: &String| mark.is_ascii() && mark.len() <= 2;
        let (are_short, height) = (self.regions.marks().iter().all(is_short), (0.19 * self.square).max(5.0).round());
        for first in first_squares(self.regions).into_iter().filter(|_| self.square >= LEAST_MARKED_SQUARE) {
            let (number, (x, y)) = (self.regions.at(first), self.point(first.row.0, first.column.0));
            let text = if are_short { self.regions.marks()[number].clone() } else { (number + 1).to_string() };
            let at = (x + 0.07 * self.square, y + 0.07 * self.square + 0.72 * height);
            shapes.push(Shape::Text { at, height, anchor: Anchor::Start, fill: INK, text });
        }
    }
}

/// How many shapes the regions take.
pub(super) fn shape_count(regions: &Regions) -> u64 {
    let (map, mut shapes) = (Map { regions, corner: (0.0, 0.0), square: LEAST_MARKED_SQUARE }, Vec::new());
    map.tint(&mut shapes);
    map.borders(&mut shapes, None, INK);
    map.marks(&mut shapes);
    shapes.len() as u64
}

/// Where each run of one value starts and ends, with that value.
fn runs<T: PartialEq>(length: u64, value_at: impl Fn(u64) -> T) -> Vec<(u64, u64, T)> {
    let mut runs: Vec<(u64, u64, T)> = Vec::new();
    for (place, value) in (0..length).map(|place| (place, value_at(place))) {
        match runs.last_mut() {
            Some((_, end, last)) if *last == value => *end += 1,
            _ => runs.push((place, place + 1, value)),
        }
    }
    runs
}

/// Of each connected piece.
fn first_squares(regions: &Regions) -> Vec<Square> {
    let mut seen = BTreeSet::new();
    let is_first = |&first: &Square| {
        let (is_new, mut reached) = (!seen.contains(&first), vec![first]);
        while let Some(at) = reached.pop() {
            if regions.number_at(at) == Some(regions.at(first)) && seen.insert(at) {
                let (row, column) = (at.row.0, at.column.0);
                let beside = [
                    (row.wrapping_sub(1), column),
                    (row + 1, column),
                    (row, column.wrapping_sub(1)),
                    (row, column + 1),
                ];
                reached.extend(beside.map(|(row, column)| Square::new(row, column)));
            }
        }
        is_new
    };
    Square::all(regions.size()).filter(is_first).collect()
}
