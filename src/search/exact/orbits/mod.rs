//! Counts one solution of each kind that symmetry makes alike, and weighs it for the rest.
//!
//! This is for the rules that the colour split can't take. The count is cut into tasks, each of which starts from a
//! few queens. A task is the exact solver's search with no relaxation, which prunes little where solutions abound.

mod cross;
mod triples;

use std::ops::ControlFlow::Continue;

use super::Exact;
use super::endgame::Endgame;
use super::model::Place;
use super::position::Position;
use crate::board::{Remainder, Symmetry};
use crate::control::{Control, Poller, Stopped};
use crate::count::workers::Workers;
use cross::Cross;
use triples::Triples;

/// With more, a count is in reach only on a sparse board, where the relaxation is worth more than symmetry.
const MAX_ROWS: usize = 32;

/// A position with no more open squares is searched on bitboards, in a few milliseconds at most.
const ENDGAME_SQUARES: usize = 200;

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

/// What a task leaves out, and what it makes of the solutions that are left.
trait Tally {
    /// Rules out squares, now that the queens from this one on are new. False at a dead end.
    fn prune(&self, _position: &mut Position<'_>, _first_new: usize) -> bool {
        true
    }

    fn weight(&self, solution: impl Iterator<Item = Place>) -> u128;
}

/// One thread's search, which keeps its buffers from task to task.
struct Search<'a> {
    position: Position<'a>,
    endgame: Endgame,
    weights: Vec<f32>,
    poller: Poller<'a>,
}

impl<'a> Search<'a> {
    fn new(root: &Position<'a>, control: Control<'a>) -> Self {
        let weights = vec![1.0; root.model.needy().len()];
        Self { position: root.clone(), endgame: Endgame::default(), weights, poller: Poller::new(control) }
    }

    /// Does `work` with these queens added, unless they lead to a dead end, and takes them back.
    fn with<T>(&mut self, queens: &[Place], tally: &impl Tally, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let position = &mut self.position;
        let (mark, first_new) = (position.mark(), position.queens.len());
        let has = |queen: &Place| match position.is_open(*queen) {
            true => position.play(*queen).is_ok(),
            false => position.queens.contains(queen),
        };
        let is_alive = queens.iter().all(has) && tally.prune(position, first_new);
        let result = is_alive.then(|| work(self));
        self.position.undo_to(mark);
        result
    }

    /// The open squares of the tightest line.
    fn branches(&self) -> Vec<Place> {
        self.position.tightest().into_iter().flat_map(|line| self.position.open_on(line)).collect()
    }

    /// The weights of all the solutions that have these queens too.
    fn total(&mut self, queens: &[Place], tally: &impl Tally) -> Result<u128, Stopped> {
        self.with(queens, tally, |search| search.total_here(tally)).unwrap_or(Ok(0))
    }

    fn total_here(&mut self, tally: &impl Tally) -> Result<u128, Stopped> {
        let Self { position, endgame, weights, poller } = self;
        poller.tick(1000 + 4 * std::mem::take(&mut endgame.moves) as usize)?;
        if position.rows_left() == 0 {
            return Ok(tally.weight(position.queens.iter().copied()));
        }
        if position.open_count() > ENDGAME_SQUARES || !Endgame::fits(position) {
            return self.branches().into_iter().map(|place| self.total(&[place], tally)).sum();
        }
        let mut total = 0;
        weights.fill(1.0);
        let _ = endgame.search(position, weights, u64::MAX, &mut |rest| {
            total += tally.weight(position.queens.iter().copied().chain(rest));
            Continue(())
        });
        Ok(total)
    }
}
