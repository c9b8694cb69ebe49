//! The exact solver: any board that needs a queen in every row. docs/completion.md has the method.
//!
//! Going by rows alone fails on a tight board, where a column runs out of squares long before any row
//! does. So rows and columns are alike here: whichever has one square left gets its queen at once, and
//! the search branches on whichever has the fewest for how often it has been a dead end.

mod endgame;
mod list;
mod matching;
mod model;
mod orbits;
mod position;
mod relaxation;
mod searcher;
mod team;
mod walker;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Remainder, Square};
use crate::control::{Control, Stopped};
use model::{Model, Place};
pub(crate) use orbits::Orbits;
use position::Position;
use searcher::{Findings, Searcher, Wanted};
use team::Team;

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

    /// The count, if it takes no more than about this many milliseconds on one thread.
    pub fn count_within(&self, milliseconds: u64, control: Control<'_>) -> Result<Option<u128>, Stopped> {
        let Ok(root) = Position::start(&self.model) else { return Ok(Some(0)) };
        let mut searcher = Searcher::new(root, Wanted::Count, None);
        (0..milliseconds).try_for_each(|_| searcher.advance(team::EFFORT_PER_ROUND, control))?;
        Ok(searcher.is_finished().then_some(searcher.findings.count))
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
