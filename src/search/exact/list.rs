//! The exact solver's solutions, one at a time. Each is given as its added queens, in reading order.

use std::ops::ControlFlow::{self, Break, Continue};

use super::model::Place;
use super::position::{Mark, Position};
use super::searcher::{Findings, Searcher, Wanted};
use super::team::{EFFORT_PER_ROUND, Team};
use super::{Exact, Work, search};
use crate::algorithms::End;
use crate::board::Square;
use crate::control::{Control, Stopped};

/// A list sorts at most about this many solutions at a time.
const MAX_BATCH: usize = 4096;

/// In lexicographic order.
///
/// The quick search has an order of its own. So a position with few solutions has them all found and
/// sorted, and only one with many is split by its top row.
///
/// Proving that no solution comes earlier can be far harder than finding one. So it gives up when the next
/// takes more effort than `patience` allows, given what the first search took.
pub(crate) struct InOrder<'a> {
    exact: &'a Exact<'a>,
    patience: fn(u64) -> u64,
    /// The next to search, with its share of the tree.
    position: Option<(Position<'a>, f64)>,
    untried: Vec<(Mark, Place, f64)>,
    ready: std::vec::IntoIter<Vec<Place>>,
    listed: usize,
    done: f64,
    allowed: Option<u64>,
    /// The effort since the last solution.
    spent: u64,
}

/// As the search comes to them.
pub(crate) struct AsFound<'a> {
    exact: &'a Exact<'a>,
    searcher: Option<Searcher<'a>>,
    ready: std::vec::IntoIter<Vec<Place>>,
}

impl Exact<'_> {
    pub fn in_order(&self, patience: fn(u64) -> u64) -> InOrder<'_> {
        let position = Position::start(&self.model).ok().map(|root| (root, 1.0));
        let (untried, ready, listed, done, allowed, spent) = Default::default();
        InOrder { exact: self, patience, position, untried, ready, listed, done, allowed, spent }
    }

    pub fn as_found(&self) -> AsFound<'_> {
        let root = Position::start(&self.model).ok();
        let searcher = root.map(|root| Searcher::new(root, Wanted::UpTo(usize::MAX), None));
        AsFound { exact: self, searcher, ready: Default::default() }
    }

    /// Gives `visit` each solution, [in order](InOrder).
    pub fn list(
        &self,
        patience: fn(u64) -> u64,
        control: Control<'_>,
        work: &mut Work,
        mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<End> {
        let mut list = self.in_order(patience);
        while let Some(added) = list.next(control, work)? {
            visit(&added).map_break(|()| End::Enough)?;
        }
        Continue(())
    }
}

impl InOrder<'_> {
    pub fn next(&mut self, control: Control<'_>, work: &mut Work) -> ControlFlow<End, Option<Vec<Square>>> {
        while self.ready.len() == 0
            && let Some((position, share)) = self.position.take()
        {
            self.settle_or_split(&position, share, control, work)?;
            self.position = self.next_branch(position);
        }
        Continue(self.ready.next().map(|places| self.exact.squares(&places)))
    }

    fn settle_or_split(
        &mut self,
        position: &Position<'_>,
        share: f64,
        control: Control<'_>,
        work: &mut Work,
    ) -> ControlFlow<End> {
        // Batches start small, so that the first solution comes soon.
        let most = (2 * self.listed).clamp(2, MAX_BATCH);
        let most_effort = self.allowed.unwrap_or(u64::MAX) - self.spent;
        let team = Team { most_effort, ..Team::alone(Wanted::UpTo(most), control.portion(self.done, 0.0)) };
        let Ok(Findings { mut solutions, effort, .. }) = search(&team, position, work) else {
            return Break(End::Stopped);
        };
        if effort > most_effort {
            return Break(End::GaveUp);
        }
        self.spent += if self.allowed.is_some() { effort } else { 0 };
        self.allowed.get_or_insert_with(|| (self.patience)(effort));
        if solutions.len() < most {
            self.spent = if solutions.is_empty() { self.spent } else { 0 };
            solutions.iter_mut().for_each(|places| places.sort_unstable());
            solutions.sort_unstable();
            (self.listed, self.done) = (MAX_BATCH.min(self.listed + solutions.len()), self.done + share);
            self.ready = solutions.into_iter();
        } else {
            let top_row = position.unfilled().next().expect("a position with two solutions has an unfilled row");
            let places: Vec<Place> = position.open_on(top_row).collect();
            let branch = |&place| (position.mark(), place, share / places.len() as f64);
            self.untried.extend(places.iter().rev().map(branch));
        }
        Continue(())
    }

    fn next_branch<'p>(&mut self, mut position: Position<'p>) -> Option<(Position<'p>, f64)> {
        loop {
            let (mark, place, share) = self.untried.pop()?;
            position.undo_to(mark);
            if position.play(place).is_ok() {
                return Some((position, share));
            }
            self.done += share;
        }
    }
}

impl AsFound<'_> {
    pub fn next(&mut self, control: Control<'_>) -> Result<Option<Vec<Square>>, Stopped> {
        while self.ready.len() == 0
            && let Some(searcher) = self.searcher.as_mut().filter(|searcher| !searcher.is_finished())
        {
            searcher.advance(EFFORT_PER_ROUND, control)?;
            self.ready = std::mem::take(&mut searcher.findings.solutions).into_iter();
        }
        Ok(self.ready.next().map(|mut places| {
            places.sort_unstable();
            self.exact.squares(&places)
        }))
    }
}
