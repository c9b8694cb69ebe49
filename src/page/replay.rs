//! What the steps so far add up to, in bounded memory.
//!
//! The page gets a state, and a patch for each step after it. The state's lists are flat and change at
//! their ends, so that the patches are small.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::json;

use super::patch::{self, Patch};
use crate::algorithms::{Call, Cell, Event, Index, Position, Step, Verdict};

/// A finished branch with more nodes keeps only its totals.
const MAX_UNFOLDED_NODES: u64 = 100;
const MAX_CHILDREN: usize = 8;
const MAX_READINGS: usize = 200;

#[derive(Clone, Default, Serialize)]
pub(super) struct State {
    #[serde(flatten)]
    position: Position,
    /// The running call is the last.
    calls: VecDeque<Frame>,
    /// The unfinished branches, from the root down. Empty for a method that has no tree.
    tree: VecDeque<Branch>,
    /// The finished branches that are kept, each after its children.
    finished: VecDeque<Branch>,
    curve: VecDeque<Reading>,
    population: VecDeque<Verdict>,
    /// The next generation, so far.
    children: VecDeque<Verdict>,
    /// The draw that decided the move in hand, if one did.
    draws: VecDeque<Draw>,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Clone, Default, Serialize)]
struct Figures {
    fixed: usize,
    counters: Counters,
    temperature: Option<f64>,
    generation: u64,
    best: Option<Index>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Frame {
    call: Call,
    queen: Option<Cell>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Draw {
    change: i64,
    chance: f64,
    draw: f64,
}

#[derive(Clone, Default, Serialize)]
struct Counters {
    tests: u64,
    placements: u64,
    backtracks: u64,
    attempts: u64,
    local_optima: u64,
    steps: u64,
    solutions: u64,
}

#[derive(Clone, Default, PartialEq, Serialize)]
struct Branch {
    square: Option<Cell>,
    depth: usize,
    /// These two count the branch itself and its finished children.
    nodes: u64,
    solutions: u64,
    #[serde(skip)]
    children: usize,
}

#[derive(Clone, PartialEq, Serialize)]
struct Reading {
    step: u64,
    value: u64,
    /// Whether a restart follows it.
    restart: bool,
}

impl State {
    pub fn new(has_tree: bool) -> Self {
        Self { tree: has_tree.then(Branch::default).into_iter().collect(), ..Self::default() }
    }

    /// What each of the steps that follow changes, together with the hidden ones before it.
    pub fn patches(&self, steps: &[Step]) -> Vec<Patch> {
        let (mut old, mut new, mut figures) = (self.clone(), self.clone(), json!(self.figures));
        let patch_for = |group: &[Step]| {
            group.iter().for_each(|step| new.apply(step));
            let lists = [
                ("queens", patch::of_list(&mut old.position.queens, &new.position.queens)),
                ("struck", patch::of_list(&mut old.position.struck, &new.position.struck)),
                ("calls", patch::of_list(&mut old.calls, &new.calls)),
                ("draws", patch::of_list(&mut old.draws, &new.draws)),
                ("tree", patch::of_list(&mut old.tree, &new.tree)),
                ("finished", patch::of_list(&mut old.finished, &new.finished)),
                ("curve", patch::of_list(&mut old.curve, &new.curve)),
                ("population", patch::of_list(&mut old.population, &new.population)),
                ("children", patch::of_list(&mut old.children, &new.children)),
            ];
            let mut patch = patch::of_object(&std::mem::replace(&mut figures, json!(new.figures)), &figures);
            patch.extend(lists.into_iter().filter_map(|(name, change)| Some((name.to_owned(), change?))));
            patch
        };
        steps.split_inclusive(|step| !step.is_hidden).map(patch_for).collect()
    }

    #[inline]
    pub fn apply(&mut self, step: &Step) {
        self.position.apply(&step.event);
        let Figures { fixed, counters, .. } = &mut self.figures;
        match step.event {
            Event::Reject { .. } | Event::Accept { .. } => counters.tests += 1,
            Event::Place { fixed: true, .. } => *fixed += 1,
            Event::Place { square, tested, .. } => {
                counters.tests += u64::from(tested);
                counters.placements += 1;
                self.calls.back_mut().into_iter().for_each(|frame| frame.queen = Some(square));
                if let depth @ 1.. = self.tree.len() {
                    self.tree.push_back(Branch { square: Some(square), depth, nodes: 1, ..Branch::default() });
                }
            }
            Event::Remove { .. } => {
                counters.backtracks += 1;
                self.calls.back_mut().into_iter().for_each(|frame| frame.queen = None);
                self.finish_branch();
            }
            Event::Call { call, .. } => self.calls.push_back(Frame { call, queen: None }),
            Event::Return { .. } => drop(self.calls.pop_back()),
            Event::End { .. } => self.calls.clear(),
            Event::Move { .. } => counters.steps += 1,
            Event::Restart => {
                counters.steps = 0;
                self.population.clear();
                self.draws.clear();
                (self.figures.generation, self.figures.best, self.figures.temperature) = (0, None, None);
                (1..self.tree.len()).for_each(|_| self.finish_branch());
                self.curve.back_mut().into_iter().for_each(|reading| reading.restart = true);
            }
            Event::Solution { .. } => {
                counters.solutions += 1;
                self.tree.back_mut().into_iter().for_each(|branch| branch.solutions += 1);
            }
            Event::Attempt(ref verdict) => {
                counters.attempts += 1;
                match *verdict {
                    Verdict::Placed { placed } => self.read(step, placed as u64),
                    Verdict::Pairs { attacking_pairs } => self.read(step, attacking_pairs),
                    Verdict::Child { .. } | Verdict::Individual { .. } | Verdict::Member { .. } => {
                        self.children.push_back(verdict.clone())
                    }
                    Verdict::FirstClash { .. } | Verdict::Declined { .. } => {}
                }
            }
            Event::Best { best, .. } => {
                (self.figures.generation, self.figures.best) = (self.figures.generation + 1, Some(best));
                self.population = std::mem::take(&mut self.children);
            }
            Event::Generation { attacking_pairs, .. } => self.read(step, attacking_pairs),
            Event::Weigh { .. } => self.draws.clear(),
            Event::Draw { change, chance, draw, .. } => self.draws.push_back(Draw { change, chance, draw }),
            Event::LocalOptimum { .. } => counters.local_optima += 1,
            Event::Cool { temperature } => {
                self.figures.temperature = Some(temperature);
                self.draws.clear();
            }
            _ => {}
        }
    }

    fn finish_branch(&mut self) {
        let (Some(branch), Some(parent)) = (self.tree.pop_back(), self.tree.back_mut()) else { return };
        let finished = &mut self.finished;
        let start_below = |finished: &VecDeque<Branch>, depth| {
            finished.iter().rposition(|other| other.depth <= depth).map_or(0, |index| index + 1)
        };
        if branch.nodes > MAX_UNFOLDED_NODES {
            finished.truncate(start_below(finished, branch.depth));
        }
        if parent.children >= MAX_CHILDREN {
            let start = start_below(finished, parent.depth);
            let below_eldest = finished.range(start..).take_while(|other| other.depth > branch.depth).count();
            finished.drain(start..=start + below_eldest);
        }
        parent.children += 1;
        parent.nodes += branch.nodes;
        parent.solutions += branch.solutions;
        finished.push_back(branch);
    }

    fn read(&mut self, step: &Step, value: u64) {
        if self.curve.len() == MAX_READINGS {
            self.curve.pop_front();
        }
        self.curve.push_back(Reading { step: step.number(), value, restart: false });
    }
}
