//! One task of a count by orbits: the exact solver's search with no relaxation, which prunes little where solutions abound.

use std::ops::ControlFlow::Continue;

use crate::control::{Control, Poller, Stopped};
use crate::search::exact::endgame::Endgame;
use crate::search::exact::model::Place;
use crate::search::exact::position::Position;

/// A position with no more open squares is searched on bitboards, in a few milliseconds at most.
const ENDGAME_SQUARES: usize = 200;

/// What a task leaves out, and what it makes of the solutions that are left.
pub(super) trait Tally {
    /// Rules out squares, now that the queens from this one on are new. False at a dead end.
    fn prune(&self, _position: &mut Position<'_>, _first_new: usize) -> bool {
        true
    }

    fn weight(&self, solution: impl Iterator<Item = Place>) -> u128;
}

/// One thread's search, which keeps its buffers from task to task.
pub(super) struct Search<'a> {
    pub position: Position<'a>,
    endgame: Endgame,
    weights: Vec<f32>,
    poller: Poller<'a>,
}

impl<'a> Search<'a> {
    pub fn new(root: &Position<'a>, control: Control<'a>) -> Self {
        let weights = vec![1.0; root.model.needy().len()];
        Self { position: root.clone(), endgame: Endgame::default(), weights, poller: Poller::new(control) }
    }

    /// Does `work` with these queens added, unless they lead to a dead end, and takes them back.
    pub fn with<T>(&mut self, queens: &[Place], tally: &impl Tally, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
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
    pub fn branches(&self) -> Vec<Place> {
        self.position.tightest().into_iter().flat_map(|line| self.position.open_on(line)).collect()
    }

    /// The weights of all the solutions that have these queens too.
    pub fn total(&mut self, queens: &[Place], tally: &impl Tally) -> Result<u128, Stopped> {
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
