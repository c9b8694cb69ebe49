//! Solves a position with queens that may be split into fractions. Where even that is impossible,
//! so is the position; where it is not, the fractions show which squares are promising.
//!
//! Each line has a positive factor, at most 1 for a diagonal, and a square's share is the product of
//! its four. The factors are scaled in turn, as in Sinkhorn's method, until each row's and each
//! column's shares sum to 1, and no diagonal's to more.
//!
//! The proof needs no convergence. A solution meets every unfilled row and column once, and each
//! diagonal at most once, so the product of its shares is at least that of all the factors. It is also
//! at most the product of each row's largest share. The *room* is the second over the first. With room
//! below 1 there is no solution, and no solution has a square whose share is smaller than its row's
//! largest by more than the room. This covers both matching rows to columns and counting diagonals.
//!
//! A wrapped diagonal needs a queen, and so is treated as a row is. Leaps are left out.

use super::model::Place;
use super::position::Position;
use crate::control::{Control, Stopped};

/// Far above the rounding error of these products, and far below any room that matters.
const SAFETY: f64 = 1.0 + 1e-6;

/// Keeps a product of four factors well inside a float's range.
const LEAST_FACTOR: f64 = 1e-50;

/// A round that takes less than this share off the room's logarithm is the last.
const LEAST_PROGRESS: f64 = 0.05;

#[derive(Clone, Default)]
pub(super) struct Relaxation {
    squares: Vec<Shared>,
    /// For each line: a sum, and then the scale that corrects it.
    scales: Vec<f64>,
    largest: Vec<f64>,
    pub ruled_out: Vec<Place>,
    /// In passes over a square.
    pub work: u64,
}

#[derive(Clone, Copy)]
struct Shared {
    place: Place,
    lines: [u32; 4],
    share: f64,
}

impl Relaxation {
    /// Improves `factors` until that stops paying, and says whether a solution may exist.
    pub fn solve(
        &mut self,
        position: &Position<'_>,
        factors: &mut [f64],
        most_rounds: usize,
        control: Control<'_>,
    ) -> Result<bool, Stopped> {
        let model = position.model;
        // A diagonal with one square constrains nothing.
        (model.needy().end..factors.len())
            .filter(|&line| position.count(line) < 2)
            .for_each(|line| factors[line] = 1.0);
        self.squares.clear();
        self.squares.extend(position.open().map(|place| {
            let lines = model.lines_of[place as usize];
            Shared { place, lines, share: lines.iter().map(|&line| factors[line as usize]).product() }
        }));
        self.scales.resize(factors.len(), 0.0);
        self.largest.resize(model.rows, 0.0);

        let mut log_room = f64::INFINITY;
        for _ in 0..most_rounds {
            control.check()?;
            (0..4).rev().for_each(|kind| self.balance(position, factors, kind));
            self.work += self.squares.len() as u64;
            let before = std::mem::replace(&mut log_room, self.log_room(position, factors));
            if log_room < 0.0 {
                return Ok(false);
            }
            if before - log_room < LEAST_PROGRESS * log_room {
                break;
            }
        }
        let room = libm::exp(log_room);
        let is_hopeless = |square: &&Shared| square.share * room < self.largest[square.lines[0] as usize];
        self.ruled_out.clear();
        self.ruled_out.extend(self.squares.iter().filter(is_hopeless).map(|square| square.place));
        Ok(true)
    }

    fn balance(&mut self, position: &Position<'_>, factors: &mut [f64], kind: usize) {
        let lines = position.model.kinds[kind].clone();
        self.scales[lines.clone()].fill(0.0);
        self.squares.iter().for_each(|square| self.scales[square.lines[kind] as usize] += square.share);
        let most = if kind < position.model.filled_kinds { 1.0 / LEAST_FACTOR } else { 1.0 };
        for line in lines.filter(|&line| position.count(line) > 0) {
            let factor = (factors[line] / self.scales[line]).clamp(LEAST_FACTOR, most);
            self.scales[line] = factor / std::mem::replace(&mut factors[line], factor);
        }
        self.squares.iter_mut().for_each(|square| square.share *= self.scales[square.lines[kind] as usize]);
    }

    fn log_room(&mut self, position: &Position<'_>, factors: &[f64]) -> f64 {
        self.largest.fill(0.0);
        for square in &self.squares {
            let largest = &mut self.largest[square.lines[0] as usize];
            *largest = if square.share > *largest { square.share } else { *largest };
        }
        // A logarithm is slow, so it is taken only when the product nears the end of its range.
        let (mut log, mut product) = (0.0, SAFETY);
        for line in (0..factors.len()).filter(|&line| position.count(line) > 0) {
            product *= self.largest.get(line).unwrap_or(&1.0) / factors[line];
            if !(1e-40..1e40).contains(&product) {
                log += libm::log(std::mem::replace(&mut product, 1.0));
            }
        }
        log + libm::log(product)
    }
}
