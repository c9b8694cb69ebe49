//! Regions that are being painted, each around its queen.

use std::rc::Rc;

use super::layout::{Layout, REGIONS, squares_in};
use super::pencil::Pencil;
use crate::bits;
use crate::board::{Regions, Square};

#[derive(Clone)]
pub(super) struct Canvas {
    /// It has each painted square's region, and any region for a bare one.
    layout: Rc<Layout>,
    /// By region.
    queens: Vec<Square>,
    areas: Vec<u32>,
    /// For each row, a bit for each column.
    painted: Vec<u64>,
}

impl Canvas {
    /// Only the queens' squares are painted.
    pub fn new(layout: Rc<Layout>, queens: Vec<Square>) -> Self {
        let size = layout.size;
        let mut canvas = Self { layout, queens, areas: vec![0; size], painted: vec![0; size] };
        (0..size).for_each(|region| canvas.paint(canvas.queen(region), region));
        canvas
    }

    pub fn size(&self) -> usize {
        self.layout.size
    }

    /// In reading order.
    pub fn index(&self, square: Square) -> usize {
        square.row.0 as usize * self.size() + square.column.0 as usize
    }

    pub fn queen(&self, region: usize) -> Square {
        self.queens[region]
    }

    pub fn area(&self, region: usize) -> u32 {
        self.areas[region]
    }

    pub fn region_at(&self, square: Square) -> Option<usize> {
        let is_painted = self.painted[square.row.0 as usize] >> square.column.0 & 1 == 1;
        is_painted.then(|| self.layout.unit_at(REGIONS, square).index)
    }

    pub fn bare(&self) -> impl Iterator<Item = Square> + '_ {
        squares_in(self.painted.iter().map(|columns| !columns & bits::first(self.size())).enumerate())
    }

    /// The squares that share a side with this one.
    pub fn beside(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        let (row, column, size) = (square.row.0, square.column.0, self.size() as u64);
        let sides =
            [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
        sides.into_iter().map(|(row, column)| Square::new(row, column)).filter(move |square| square.is_on(size))
    }

    /// One for each side that has one.
    pub fn regions_beside(&self, square: Square) -> impl Iterator<Item = usize> + '_ {
        self.beside(square).filter_map(|other| self.region_at(other))
    }

    /// The square is bare.
    pub fn paint(&mut self, square: Square, region: usize) {
        Rc::make_mut(&mut self.layout).paint(square, region);
        self.painted[square.row.0 as usize] |= 1 << square.column.0;
        self.areas[region] += 1;
    }

    /// Makes a square bare, unless it is a queen's.
    pub fn erase(&mut self, square: Square) {
        if let Some(region) = self.region_at(square).filter(|&region| self.queen(region) != square) {
            self.painted[square.row.0 as usize] &= !(1 << square.column.0);
            self.areas[region] -= 1;
        }
    }

    /// Erases the squares that are cut off from their region's queen.
    pub fn erase_islands(&mut self) {
        let (mut is_joined, mut unexplored) = (vec![false; self.size().pow(2)], self.queens.clone());
        while let Some(square) = unexplored.pop() {
            if !std::mem::replace(&mut is_joined[self.index(square)], true) {
                unexplored.extend(self.beside(square).filter(|&it| self.region_at(it) == self.region_at(square)));
            }
        }
        let squares = Square::all(self.size() as u64).zip(is_joined);
        squares.filter(|&(_, is_joined)| !is_joined).for_each(|(square, _)| self.erase(square));
    }

    /// The puzzle so far, with its bare squares as blocked.
    pub fn pencil(&self) -> Pencil {
        Pencil::new(self.layout.clone(), &self.painted)
    }

    /// No square is bare.
    pub fn regions(&self) -> Regions {
        let labels = Square::all(self.size() as u64).map(|square| self.layout.unit_at(REGIONS, square).index as u8);
        Regions::of_labels(self.size(), labels)
    }
}
