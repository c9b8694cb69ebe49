//! Puzzles of connected regions, with one solution.
//!
//! Regions painted at random almost never leave just one solution. So each starts as its queen's square, and takes
//! in another only if steps of the difficulty wanted can rule that square out. What is left is then part of the
//! puzzle as it was before, which those steps solve; so they solve it at every stage, with bare squares as blocked.
//! Where growth leaves a flaw, some squares are scraped off and painted again, and that stands unless it is worse.

use std::rc::Rc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Difficulty;
use super::canvas::Canvas;
use super::layout::Layout;
use super::pencil::Pencil;
use super::random::Random;
use crate::board::{Regions, Square};
use crate::control::{Control, Stopped};

const STARTS: usize = 1000;

/// Repairs that mend nothing, before a fresh start. A canvas with several flaws gets a part of these.
const PATIENCE_PER_ROW: usize = 3;

/// A trial that forces more queens than this is more than a person can hold in mind.
const MAX_FORCED: usize = 2;

/// The regions and their queens; or `None` if a long search finds no such puzzle. The size is one that has a solution.
pub(super) fn regions(
    size: usize,
    wanted: Difficulty,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Option<(Regions, Vec<Square>)>, Stopped> {
    let layout = Rc::new(Layout::of_any_regions(size));
    for _ in 0..STARTS {
        let queens = queens_apart(size, random);
        let (canvas, appetites) = (Canvas::new(layout.clone(), queens.clone()), appetites(size, 3, random));
        let mut painter = Painter { canvas, wanted, appetites, random, control };
        if painter.finish()? {
            return Ok(Some((painter.canvas.regions(), queens)));
        }
    }
    Ok(None)
}

/// One in each row and column, and no two touching. About one order in seven is so.
fn queens_apart(size: usize, random: &mut Random) -> Vec<Square> {
    let mut columns: Vec<u64> = (0..size as u64).collect();
    columns.shuffle(random);
    while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
        columns.shuffle(random);
    }
    (0..).zip(columns).map(|(row, column)| Square::new(row, column)).collect()
}

/// Regions of unequal sizes are far easier to fit, and give a person somewhere to start.
fn appetites(size: usize, most_doublings: u32, random: &mut Random) -> Vec<u32> {
    (0..size).map(|_| 1 << random.random_range(0..=most_doublings)).collect()
}

struct Painter<'a> {
    canvas: Canvas,
    wanted: Difficulty,
    /// How large each region tries to be, beside the others.
    appetites: Vec<u32>,
    random: &'a mut Random,
    control: Control<'a>,
}

impl Painter<'_> {
    /// Whether the canvas became a puzzle.
    fn finish(&mut self) -> Result<bool, Stopped> {
        self.grow()?;
        let (size, mut flaws, mut in_vain) = (self.canvas.size(), self.flaws(), 0);
        while in_vain * flaws.len().clamp(1, 6) < PATIENCE_PER_ROW * size {
            if flaws.is_empty() && self.is_hard_enough() {
                return Ok(true);
            }
            let before = self.canvas.clone();
            self.scrape(&flaws);
            // Otherwise the same regions would take the same squares again.
            self.appetites = appetites(size, 5, self.random);
            self.grow()?;
            let after = self.flaws();
            in_vain = if after.len() < flaws.len() { 0 } else { in_vain + 1 };
            if after.len() <= flaws.len() {
                flaws = after;
            } else {
                self.canvas = before;
            }
        }
        Ok(false)
    }

    /// The bare squares, and the regions of one square. The smallest boards may have one of those.
    fn flaws(&self) -> Vec<Square> {
        let size = self.canvas.size();
        let lone = (0..size).filter(|&region| self.canvas.area(region) == 1).map(|region| self.canvas.queen(region));
        self.canvas.bare().chain(lone.skip(usize::from(size < 6))).collect()
    }

    fn is_hard_enough(&self) -> bool {
        let easier = Difficulty::ALL.iter().rfind(|&&level| level < self.wanted);
        easier.is_none_or(|&level| self.canvas.pencil().progress(level).is_err())
    }

    /// Paints all that can be painted. A square that a region can't take now, it can't take with more paint about.
    fn grow(&mut self) -> Result<(), Stopped> {
        let mut refused = vec![0u64; self.canvas.size().pow(2)];
        while let Some((square, region)) = self.next_stroke(&refused) {
            self.control.check()?;
            self.canvas.paint(square, region);
            if !self.rules_out(&mut self.canvas.pencil(), square) {
                self.canvas.erase(square);
                refused[self.canvas.index(square)] |= 1 << region;
            }
        }
        Ok(())
    }

    /// A bare square and a region beside it: likelier if the region is hungry, and if the square rounds it out.
    fn next_stroke(&mut self, refused: &[u64]) -> Option<(Square, usize)> {
        let canvas = &self.canvas;
        let beside = |square| canvas.regions_beside(square).map(move |region| (square, region));
        let strokes =
            canvas.bare().flat_map(beside).filter(|&(it, region)| refused[canvas.index(it)] >> region & 1 == 0);
        strokes.min_by_key(|&(_, region)| {
            let area = canvas.area(region);
            (area > 1, area * self.random.random_range(1000..4000) / self.appetites[region])
        })
    }

    /// Takes steps until the square is ruled out, or none is left.
    fn rules_out(&self, pencil: &mut Pencil, square: Square) -> bool {
        while pencil.is_open(square) {
            let is_refuted = |&square: &Square| pencil.refutation_under(MAX_FORCED + 1, square).is_some();
            match pencil.by_counting().or_else(|| pencil.by_ruling_out(self.wanted)) {
                Some(step) => pencil.apply(&step),
                None if self.wanted < Difficulty::Hard => return false,
                None if is_refuted(&square) => return true,
                None => match pencil.squares().filter(is_refuted).collect::<Vec<_>>() {
                    refuted if refuted.is_empty() => return false,
                    refuted => refuted.into_iter().for_each(|square| pencil.cross_out(square)),
                },
            }
        }
        true
    }

    /// Makes room around a flaw, or anywhere if there is none.
    fn scrape(&mut self, flaws: &[Square]) {
        let size = self.canvas.size() as u64;
        let anywhere = Square::new(self.random.random_range(0..size), self.random.random_range(0..size));
        let centre = *flaws.choose(self.random).unwrap_or(&anywhere);
        let reach = self.random.random_range(1..=4);
        let is_near = |it: &Square| it.row.0.abs_diff(centre.row.0) + it.column.0.abs_diff(centre.column.0) <= reach;
        Square::all(size).filter(is_near).for_each(|square| self.canvas.erase(square));
        self.canvas.erase_islands();
    }
}
