//! What the steps so far add up to, in bounded memory. `web/src/watch/state.js` goes on from here in
//! the same way, and a test holds the two together.

use std::collections::VecDeque;

use serde::{Serialize, Serializer};

use crate::algorithms::{Cell, Event, Index, Step, Verdict};

/// A finished branch with more nodes keeps only its totals.
const MAX_UNFOLDED_NODES: u64 = 100;
const MAX_CHILDREN: usize = 8;
const MAX_READINGS: usize = 200;

#[derive(Default, Serialize)]
pub(super) struct State {
    /// In the order placed, so the fixed ones come first.
    queens: Vec<Cell>,
    fixed: usize,
    counters: Counters,
    struck: Struck,
    /// The unfinished branches, from the root down. Empty for a method that has no tree.
    tree: Vec<Branch>,
    curve: VecDeque<Reading>,
    temperature: Option<f64>,
    generation: u64,
    population: Vec<Verdict>,
    best: Option<Index>,
    /// The next generation, so far.
    children: Vec<Verdict>,
}

#[derive(Default, Serialize)]
struct Counters {
    tests: u64,
    placements: u64,
    backtracks: u64,
    attempts: u64,
    local_optima: u64,
    steps: u64,
    solutions: u64,
}

/// For each row, its columns as bits.
#[derive(Default)]
struct Struck(Vec<u64>);

#[derive(Default, Serialize)]
struct Branch {
    square: Option<Cell>,
    /// These two count the branch itself and its finished children.
    nodes: u64,
    solutions: u64,
    /// The latest of the finished ones.
    children: VecDeque<Branch>,
}

#[derive(Serialize)]
struct Reading {
    step: u64,
    value: u64,
    /// Whether a restart follows it.
    restart: bool,
}

impl State {
    pub fn new(size: u64, has_tree: bool) -> Self {
        let tree = has_tree.then(Branch::default).into_iter().collect();
        Self { struck: Struck(vec![0; size as usize]), tree, ..Self::default() }
    }

    #[inline]
    pub fn apply(&mut self, step: &Step) {
        match step.event {
            Event::Reject { .. } | Event::Accept { .. } => self.counters.tests += 1,
            Event::Place { square, fixed: true, .. } => {
                self.queens.push(square);
                self.fixed += 1;
            }
            Event::Place { square, tested, .. } => {
                self.queens.push(square);
                self.counters.tests += u64::from(tested);
                self.counters.placements += 1;
                if !self.tree.is_empty() {
                    self.tree.push(Branch { square: Some(square), nodes: 1, ..Branch::default() });
                }
            }
            Event::Remove { square, .. } => {
                self.queens.remove(self.index_of(square));
                self.counters.backtracks += 1;
                self.finish_branch();
            }
            Event::Move { from, square } => {
                let index = self.index_of(from);
                self.queens[index] = square;
                self.counters.steps += 1;
            }
            Event::Restart => {
                self.queens.truncate(self.fixed);
                self.counters.steps = 0;
                (1..self.tree.len()).for_each(|_| self.finish_branch());
                self.curve.back_mut().into_iter().for_each(|reading| reading.restart = true);
            }
            Event::Solution { .. } => {
                self.counters.solutions += 1;
                self.tree.last_mut().into_iter().for_each(|branch| branch.solutions += 1);
            }
            Event::Attempt(ref verdict) => {
                self.counters.attempts += 1;
                match *verdict {
                    Verdict::Placed { placed } => self.read(step, placed as u64),
                    Verdict::Pairs { attacking_pairs } => self.read(step, attacking_pairs),
                    Verdict::Child { .. } | Verdict::Individual { .. } => self.children.push(verdict.clone()),
                    Verdict::FirstClash { .. } | Verdict::Declined { .. } => {}
                }
            }
            Event::Generation { number, best, attacking_pairs } => {
                (self.generation, self.best) = (number, Some(best));
                self.population = std::mem::take(&mut self.children);
                self.read(step, attacking_pairs);
            }
            Event::Prune { ref squares } | Event::Restore { ref squares } => {
                squares.iter().for_each(|square| self.struck.0[square.row] ^= 1 << square.column);
            }
            Event::LocalOptimum { .. } => self.counters.local_optima += 1,
            Event::Cool { temperature } => self.temperature = Some(temperature),
            _ => {}
        }
    }

    fn index_of(&self, queen: Cell) -> usize {
        self.queens.iter().rposition(|&placed| placed == queen).expect("the queen was placed")
    }

    fn finish_branch(&mut self) {
        let Some(mut branch) = self.tree.pop() else { return };
        let parent = self.tree.last_mut().expect("the root is never finished");
        if branch.nodes > MAX_UNFOLDED_NODES {
            branch.children = VecDeque::new();
        }
        parent.nodes += branch.nodes;
        parent.solutions += branch.solutions;
        push_within(&mut parent.children, branch, MAX_CHILDREN);
    }

    fn read(&mut self, step: &Step, value: u64) {
        push_within(&mut self.curve, Reading { step: step.number(), value, restart: false }, MAX_READINGS);
    }
}

fn push_within<T>(items: &mut VecDeque<T>, item: T, most: usize) {
    if items.len() == most {
        items.pop_front();
    }
    items.push_back(item);
}

impl Serialize for Struck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let in_row = |(row, &columns)| crate::bits::members(columns).map(move |column| Cell::at(row, column));
        serializer.collect_seq(self.0.iter().enumerate().flat_map(in_row))
    }
}
