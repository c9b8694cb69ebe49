//! Counts one solution of each kind that symmetry makes alike, and weighs it for the rest.
//!
//! This is for the rules that the colour split can't take. The count is cut into tasks, each of which starts from a
//! few queens.

mod cross;
mod search;
mod triples;

use super::Exact;
use super::position::Position;
use crate::board::{Remainder, Symmetry};
use crate::control::{Control, Stopped};
use crate::count::workers::Workers;
use cross::Cross;
use triples::Triples;

/// With more, a count is in reach only on a sparse board, where the relaxation is worth more than symmetry.
const MAX_ROWS: usize = 32;

pub(crate) struct Orbits<'a> {
    exact: Exact<'a>,
    way: Way,
}

enum Way {
    Cross(Cross),
    Triples(Triples),
}

impl<'a> Orbits<'a> {
    /// `symmetries` are the puzzle's. `None` if it has none to use, or has regions, which need their matching.
    pub fn of(remainder: &'a Remainder, symmetries: &[Symmetry]) -> Option<Self> {
        let rows = remainder.rows.len();
        if !(5..=MAX_ROWS).contains(&rows) || symmetries.len() < 2 || remainder.rules.regions().is_some() {
            return None;
        }
        let is_whole_torus = remainder.rules.is_torus() && remainder.is_all_open();
        let way = match is_whole_torus {
            true => Way::Triples(Triples::of(&remainder.rules, rows)),
            false => Way::Cross(Cross::of(remainder, symmetries)),
        };
        Some(Self { exact: Exact::new(remainder), way })
    }

    /// About how many times less there is to search.
    pub fn gain(&self) -> f64 {
        match &self.way {
            Way::Cross(cross) => cross.gain(),
            Way::Triples(triples) => triples.gain(),
        }
    }

    pub fn count(&self, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        let Ok(root) = Position::start(&self.exact.model) else { return Ok(0) };
        match &self.way {
            Way::Cross(cross) => cross.count(&root, workers, control),
            Way::Triples(triples) => triples.count(&root, workers, control),
        }
    }
}
