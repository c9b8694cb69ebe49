//! The exact solver: any board that needs a queen in every row. docs/completion.md has the method.
//!
//! Going by rows alone fails on a tight board, where a column runs out of squares long before any row
//! does. So rows and columns are alike here: whichever has one square left gets its queen at once, and
//! the search branches on whichever has the fewest for how often it has been a dead end.

mod endgame;
mod model;
mod position;
mod relaxation;
mod searcher;
mod team;
mod walker;

use std::ops::ControlFlow::{self, Break, Continue};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::algorithms::End;
use crate::board::{Remainder, Square};
use crate::control::{Control, Stopped};
use model::{Model, Place};
use position::Position;
use searcher::{Findings, Searcher, Wanted};
use team::Team;

/// A list sorts at most about this many solutions at a time.
const MAX_BATCH: usize = 4096;

const MOVE_SECONDS: f64 = 40e-9;
const PROBES: usize = 200;

pub(crate) struct Exact<'a> {
    open: &'a [Square],
    model: Model,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub placements: u64,
    pub dead_ends: u64,
}

impl<'a> Exact<'a> {
    /// For each open square: in the remainder, in the model, in the first relaxation, and in the searches.
    pub const BYTES_PER_SQUARE: f64 = 104.0;

    /// Lines are numbered in 32 bits, and each square may have two to itself.
    pub const MAX_SQUARES: usize = 1_000_000_000;

    pub fn new(remainder: &'a Remainder) -> Self {
        Self { open: &remainder.open, model: Model::of(remainder) }
    }

    /// The queens to add, in reading order; `None` if there is no solution.
    pub fn solve(
        &self,
        seed: Option<u64>,
        threads: usize,
        control: Control<'_>,
        work: &mut Work,
    ) -> Result<Option<Vec<Square>>, Stopped> {
        let Ok(root) = Position::start(&self.model) else { return Ok(None) };
        let findings = search(&Team { seed, threads, ..Team::alone(Wanted::UpTo(1), control) }, &root, work)?;
        Ok(findings.solutions.into_iter().next().map(|mut places| {
            places.sort_unstable();
            self.squares(&places)
        }))
    }

    /// The added queens of two solutions, or of as many as there are.
    pub fn first_two(&self, control: Control<'_>) -> Result<Vec<Vec<Square>>, Stopped> {
        let Ok(root) = Position::start(&self.model) else { return Ok(Vec::new()) };
        let findings = search(&Team::alone(Wanted::UpTo(2), control), &root, &mut Work::default())?;
        Ok(findings.solutions.iter().take(2).map(|places| self.squares(places)).collect())
    }

    pub fn count(&self, threads: usize, control: Control<'_>) -> Result<u128, Stopped> {
        let Ok(root) = Position::start(&self.model) else { return Ok(0) };
        Ok(search(&Team { threads, ..Team::alone(Wanted::Count, control) }, &root, &mut Work::default())?.count)
    }

    /// Gives `visit` the added queens of each solution, in lexicographic order.
    ///
    /// The quick search has an order of its own. So a position with few solutions has them all found and
    /// sorted, and only one with many is split by its top row.
    ///
    /// Proving that no solution comes earlier can be far harder than finding one. So it gives up when the next
    /// takes more effort than `patience` allows, given what the first search took.
    pub fn list(
        &self,
        patience: fn(u64) -> u64,
        control: Control<'_>,
        work: &mut Work,
        mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<End> {
        let Ok(mut position) = Position::start(&self.model) else { return Continue(()) };
        let (mut listed, mut done, mut share) = (0, 0.0, 1.0);
        let (mut untried, mut allowed, mut spent) = (Vec::new(), None, 0);
        loop {
            // Batches start small, so that the first solution comes soon.
            let most = (2 * listed).clamp(2, MAX_BATCH);
            let most_effort = allowed.unwrap_or(u64::MAX) - spent;
            let team = Team { most_effort, ..Team::alone(Wanted::UpTo(most), control.portion(done, 0.0)) };
            let Ok(Findings { mut solutions, effort, .. }) = search(&team, &position, work) else {
                return Break(End::Stopped);
            };
            if effort > most_effort {
                return Break(End::GaveUp);
            }
            spent += if allowed.is_some() { effort } else { 0 };
            allowed.get_or_insert_with(|| patience(effort));
            if solutions.len() < most {
                spent = if solutions.is_empty() { spent } else { 0 };
                solutions.iter_mut().for_each(|places| places.sort_unstable());
                solutions.sort_unstable();
                solutions.iter().try_for_each(|places| visit(&self.squares(places))).map_break(|()| End::Enough)?;
                (listed, done) = (MAX_BATCH.min(listed + solutions.len()), done + share);
            } else {
                let top_row = position.unfilled().next().expect("a position with two solutions has an unfilled row");
                let places: Vec<Place> = position.open_on(top_row).collect();
                untried.extend(places.iter().rev().map(|&place| (position.mark(), place, share / places.len() as f64)));
            }
            loop {
                let Some((mark, place, its_share)) = untried.pop() else { return Continue(()) };
                position.undo_to(mark);
                share = its_share;
                if position.play(place).is_ok() {
                    break;
                }
                done += share;
            }
        }
    }

    /// Gives `visit` the added queens of each solution, as the search comes to them.
    pub fn list_as_found(
        &self,
        control: Control<'_>,
        mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<End> {
        let Ok(root) = Position::start(&self.model) else { return Continue(()) };
        let mut searcher = Searcher::new(root, Wanted::UpTo(usize::MAX), None);
        while !searcher.is_finished() {
            if searcher.advance(team::EFFORT_PER_ROUND, control).is_err() {
                return Break(End::Stopped);
            }
            for mut places in std::mem::take(&mut searcher.findings.solutions) {
                places.sort_unstable();
                visit(&self.squares(&places)).map_break(|()| End::Enough)?;
            }
        }
        Continue(())
    }

    /// A rough time to count on one thread, by Knuth's random probes. The real search prunes more.
    pub fn estimated_seconds(&self) -> f64 {
        let Ok(mut position) = Position::start(&self.model) else { return 0.0 };
        let (root, mut random, mut moves) = (position.mark(), Xoshiro256PlusPlus::seed_from_u64(0), 0.0);
        for _ in 0..PROBES {
            let mut stands_for = 1.0;
            while let Some(line) = position.tightest() {
                let (count, before) = (position.count(line), position.queens.len());
                let place = position.open_on(line).nth(random.random_range(0..count) as usize).expect("it was counted");
                let is_alive = position.play(place).is_ok();
                stands_for *= f64::from(count);
                moves += stands_for * (position.queens.len() - before) as f64;
                if !is_alive {
                    break;
                }
            }
            position.undo_to(root);
        }
        MOVE_SECONDS * moves / PROBES as f64
    }

    fn squares(&self, places: &[Place]) -> Vec<Square> {
        places.iter().map(|&place| self.open[place as usize]).collect()
    }
}

/// `work` grows even if the search is stopped.
fn search(team: &Team<'_>, root: &Position<'_>, work: &mut Work) -> Result<Findings, Stopped> {
    let mut findings = Findings::default();
    let outcome = team.search(root, &mut findings);
    work.placements += findings.placements;
    work.dead_ends += findings.dead_ends;
    outcome.map(|()| findings)
}
