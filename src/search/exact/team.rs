//! Many searchers on one tree, and walkers beside them, with a result that does not depend on the number of threads.
//!
//! The work goes in rounds. In a round each searcher makes a fixed effort, alone. Between rounds, and
//! in a fixed order, their findings and weights are pooled and their branches shared out. Threads only
//! decide who runs which searcher.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::position::Position;
use super::searcher::{self, Findings, Searcher, Wanted};
use super::walker::Walker;
use crate::control::{Control, Stopped};
use crate::count::workers::Workers;
use crate::memory;

/// About a millisecond.
pub(super) const EFFORT_PER_ROUND: u64 = 25_000;

/// A walker looks at about this many squares in the time of a unit of effort.
const LOOKS_PER_EFFORT: u64 = 3;

/// On a smaller board the tree search finds a solution as soon as a walker would.
const LEAST_ROWS_TO_WALK: usize = 65;

const MAX_MEMBERS: usize = 256;

/// For all the members together, unless two alone take more.
const MAX_BYTES: usize = 1 << 29;

/// A search that ends sooner than this is not worth a thread.
const ROUNDS_ALONE: u64 = 2;

/// Scaling the weights down to this keeps them where adding 1 still changes them.
const MAX_WEIGHT: f32 = 100_000.0;

pub(super) struct Team<'a> {
    pub wanted: Wanted,
    pub seed: Option<u64>,
    pub threads: usize,
    /// It ends unfinished after more effort than this.
    pub most_effort: u64,
    pub control: Control<'a>,
}

enum Member<'a> {
    Searcher(Box<Searcher<'a>>),
    Walker(Box<Walker<'a>>, Findings),
}

impl<'a> Team<'a> {
    pub fn alone(wanted: Wanted, control: Control<'a>) -> Self {
        Self { wanted, seed: None, threads: 1, most_effort: u64::MAX, control }
    }

    /// Adds to `findings`, until the tree is finished or there are enough. If just one solution is
    /// wanted, `root` must have only the queens that its model forces.
    pub fn search(&self, root: &Position<'_>, findings: &mut Findings) -> Result<(), Stopped> {
        let squares = root.model.lines_of.len();
        let effort = EFFORT_PER_ROUND.max(squares as u64 / 4);
        let bytes_each = searcher::bytes(root.model).max(1);
        let mut most = 1 << (MAX_BYTES / bytes_each).clamp(2, MAX_MEMBERS).ilog2();
        let has_walkers = self.wanted == Wanted::UpTo(1) && root.rows_left() >= LEAST_ROWS_TO_WALK;
        let mut members = vec![Member::Searcher(Box::new(Searcher::new(root.clone(), self.wanted, self.seed)))];
        let mut weights = vec![1.0; root.model.needy().len()];
        let (mut workers, mut hard_rounds, mut largest) = (Workers::ALONE, 0usize, 2);
        for round in 0.. {
            if round == ROUNDS_ALONE {
                // With no threads to be had, the caller's does all the work.
                workers =
                    Workers::start(memory::threads_that_fit(self.threads, bytes_each as f64)).unwrap_or(Workers::ALONE);
            }
            let dead_ends = findings.dead_ends;
            self.play_round(&mut members, &mut weights, effort, &workers, findings)?;
            members.retain(|member| !matches!(member, Member::Searcher(searcher) if searcher.is_finished()));
            let walkers = members.iter().filter(|member| matches!(member, Member::Walker(..))).count();
            let has_enough = matches!(self.wanted, Wanted::UpTo(most) if findings.solutions.len() >= most);
            if walkers == members.len() || has_enough || findings.effort > self.most_effort {
                break;
            }

            // Each new member repeats some work, so the team grows only while the search is in trouble.
            hard_rounds += usize::from(findings.dead_ends > dead_ends || self.wanted != Wanted::UpTo(1));
            let mut size = (hard_rounds / 2).next_power_of_two().clamp(2, most);
            if size > largest {
                // Only here can the machine change the result, and only where the search would have died.
                if memory::shortage(((size - largest) * bytes_each) as f64).is_some() {
                    (size, most) = (largest, largest);
                }
                largest = size;
            }
            for number in walkers..if has_walkers { size / 2 } else { 0 } {
                let walker = Walker::new(root.model, self.seed.unwrap_or(0).rotate_left(32) ^ number as u64);
                members.push(Member::Walker(Box::new(walker), Findings::default()));
            }
            while members.len() < size
                && let Some(other) = split_largest(&mut members)
            {
                members.push(Member::Searcher(Box::new(other)));
            }
        }
        Ok(())
    }

    fn play_round(
        &self,
        members: &mut [Member<'_>],
        weights: &mut [f32],
        effort: u64,
        workers: &Workers,
        findings: &mut Findings,
    ) -> Result<(), Stopped> {
        // The members after the first to succeed may or may not have run, so they are ignored.
        let (winner, before) = (AtomicUsize::new(usize::MAX), weights.to_vec());
        let outcome = workers.try_for_each(members, |index, member| {
            let has_enough = match member {
                _ if index > winner.load(Ordering::Relaxed) => false,
                Member::Searcher(searcher) => {
                    searcher.weights.clone_from(&before);
                    searcher.advance(effort, self.control)?;
                    searcher.has_enough()
                }
                Member::Walker(walker, found) => {
                    found.solutions.extend(walker.advance(LOOKS_PER_EFFORT * effort));
                    found.placements = std::mem::take(&mut walker.placements);
                    !found.solutions.is_empty()
                }
            };
            winner.fetch_min(if has_enough { index } else { usize::MAX }, Ordering::Relaxed);
            Ok(())
        });
        for member in members.iter_mut().take(winner.into_inner().saturating_add(1)) {
            let found = std::mem::take(match member {
                Member::Searcher(searcher) => {
                    let changes = searcher.weights.iter().zip(&before).map(|(own, before)| own - before);
                    weights.iter_mut().zip(changes).for_each(|(weight, change)| *weight += change);
                    &mut searcher.findings
                }
                Member::Walker(_, found) => found,
            });
            findings.solutions.extend(found.solutions);
            findings.count += found.count;
            findings.placements += found.placements;
            findings.dead_ends += found.dead_ends;
            findings.effort += found.effort;
            findings.done += found.done;
        }
        let most = weights.iter().copied().fold(MAX_WEIGHT, f32::max);
        weights.iter_mut().for_each(|weight| *weight = (*weight * (MAX_WEIGHT / most)).max(1.0));
        self.control.report(findings.done);
        outcome
    }
}

/// A new searcher for the untried branch that is the largest share of the tree.
fn split_largest<'a>(members: &mut [Member<'a>]) -> Option<Searcher<'a>> {
    let spare = members.iter_mut().filter_map(|member| match member {
        Member::Searcher(searcher) => searcher.spare_depth().map(|depth| (searcher.share_at(depth), depth, searcher)),
        Member::Walker(..) => None,
    });
    let (_, depth, searcher) = spare.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(searcher.split(depth))
}
