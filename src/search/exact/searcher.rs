//! A depth-first search that can pause, and give part of its tree to another.
//!
//! Near the root each position gets a [`Relaxation`], which is slow but prunes and guides. Positions
//! that are small enough go to the [`Endgame`]. "Small enough" is learned: it moves until an endgame
//! takes several times what the step before it did.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::endgame::{Cut, Endgame};
use super::matching;
use super::model::{Model, Place};
use super::position::{DeadLine, Mark, Position};
use super::relaxation::Relaxation;
use crate::control::{Control, Stopped};

/// With more open, a relaxation for each queen would take too long. The root still gets one, which may be the
/// only proof in reach, and its factors guide the search from there.
const MAX_RELAXED_SQUARES: usize = 30_000;

/// Each frame keeps a factor for each line.
const MAX_FACTORS: usize = 1 << 23;

const ROUNDS_AT_ROOT: usize = 100;
const ROUNDS: usize = 20;

/// An endgame of this many moves for each open square repays its set-up, and the relaxation before it.
const IDEAL_MOVES_PER_SQUARE: u64 = 50;

/// One that takes this many times the ideal is dropped and split instead, so that none runs long.
const OVERRUN: u64 = 30;

/// With a seed, chance may scale a square's share by this much before the squares are ranked.
const NOISE: f64 = 0.9;

/// What to do with solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Keep them, and stop at this many.
    UpTo(usize),
    Count,
}

/// What a searcher has found and done, since it was last asked.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub solutions: Vec<Vec<Place>>,
    pub count: u128,
    pub placements: u64,
    pub dead_ends: u64,
    /// In the time of an endgame's move.
    pub effort: u64,
    /// The share of the whole tree that is finished, as if siblings were all the same size.
    pub done: f64,
}

#[derive(Clone)]
struct Frame {
    mark: Mark,
    /// The most promising is last.
    untried: Vec<Place>,
    factors: Arc<[f64]>,
    share_of_each: f64,
}

pub(super) struct Searcher<'a> {
    position: Position<'a>,
    frames: Vec<Frame>,
    wanted: Wanted,
    /// For each line that needs a queen, one more than the times that it has been a dead end.
    pub weights: Vec<f32>,
    random: Xoshiro256PlusPlus,

    noise: f64,
    /// The most open squares for an endgame.
    endgame_size: f64,
    relaxation: Relaxation,
    endgame: Endgame,
    is_fresh: bool,
    pub findings: Findings,
}

impl<'a> Searcher<'a> {
    pub fn new(position: Position<'a>, wanted: Wanted, seed: Option<u64>) -> Self {
        let shrinking = if position.model.has_regions() { 1.0 } else { 2.0 };
        Self {
            weights: vec![1.0; position.model.needy().len()],
            endgame_size: (position.open_count() as f64 / shrinking).clamp(100.0, 1000.0),
            position,
            frames: Vec::new(),
            wanted,
            random: Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or(0)),
            noise: if seed.is_some() { NOISE } else { 0.0 },
            relaxation: Relaxation::default(),
            endgame: Endgame::default(),
            is_fresh: true,
            findings: Findings::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        !self.is_fresh && self.frames.is_empty()
    }

    pub fn has_enough(&self) -> bool {
        matches!(self.wanted, Wanted::UpTo(most) if self.findings.solutions.len() >= most)
    }

    /// The depth of the nearest untried branch to the root, if one can be spared.
    pub fn spare_depth(&self) -> Option<usize> {
        let depth = self.frames.iter().position(|frame| !frame.untried.is_empty())?;
        (depth + 1 < self.frames.len() || self.frames[depth].untried.len() > 1).then_some(depth)
    }

    pub fn share_at(&self, depth: usize) -> f64 {
        self.frames[depth].share_of_each
    }

    /// A new searcher, for the best branch at this depth.
    pub fn split(&mut self, depth: usize) -> Self {
        let branch = self.frames[depth].untried.pop();
        let frame = Frame { untried: branch.into_iter().collect(), ..self.frames[depth].clone() };
        let mut other = Self::new(self.position.clone(), self.wanted, Some(self.random.random()));
        other.noise = self.noise;
        (other.frames, other.is_fresh, other.endgame_size) = (vec![frame], false, self.endgame_size);
        other.weights.clone_from(&self.weights);
        other
    }

    /// Searches until it is finished, has enough, or has made this much more effort.
    pub fn advance(&mut self, effort: u64, control: Control<'_>) -> Result<(), Stopped> {
        let limit = self.findings.effort + effort;
        if std::mem::take(&mut self.is_fresh) {
            self.visit(1.0, control)?;
        }
        while self.findings.effort < limit && !self.has_enough() {
            control.check()?;
            let Some(frame) = self.frames.last_mut() else { break };
            let Some(place) = frame.untried.pop() else {
                self.frames.pop();
                continue;
            };
            let share = frame.share_of_each;
            self.position.undo_to(frame.mark);
            let before = self.position.queens.len();
            let played = self.position.play(place);
            self.findings.placements += (self.position.queens.len() - before) as u64;
            match played {
                Ok(()) => self.visit(share, control)?,
                Err(dead) => self.dead_end(Some(dead), share),
            }
        }
        Ok(())
    }

    fn dead_end(&mut self, line: Option<DeadLine>, share: f64) {
        if let Some(DeadLine(line)) = line {
            self.weights[line] += 1.0;
        }
        self.findings.dead_ends += 1;
        self.findings.done += share;
        self.findings.effort += 20;
    }

    /// Settles the position, or adds a frame for its branches.
    fn visit(&mut self, share: f64, control: Control<'_>) -> Result<(), Stopped> {
        let (model, parent) = (self.position.model, self.frames.last());
        let mut factors = parent.map_or_else(|| vec![1.0; model.line_count()].into(), |it| Arc::clone(&it.factors));
        let is_small = self.position.open_count() <= MAX_RELAXED_SQUARES && has_room_for_factors(model);
        self.findings.effort += 20 + model.rows as u64 / 4;
        if model.has_regions() {
            self.findings.effort += self.position.open_count() as u64 / 2;
            let ruled_out = matching::ruled_out(&self.position).ok_or(None);
            if let Err(dead) = ruled_out.and_then(|places| self.position.rule_out(&places).map_err(Some)) {
                self.dead_end(dead, share);
                return Ok(());
            }
        } else if (parent.is_none() || is_small) && self.position.rows_left() > 0 {
            let rounds = if parent.is_none() { ROUNDS_AT_ROOT } else { ROUNDS };
            let relaxation = if is_small { &mut self.relaxation } else { &mut Relaxation::default() };
            let is_possible = relaxation.solve(&self.position, Arc::make_mut(&mut factors), rounds, control)?;
            self.findings.effort += std::mem::take(&mut relaxation.work) / 2;
            let ruled_out =
                if is_possible { self.position.rule_out(&relaxation.ruled_out).map_err(Some) } else { Err(None) };
            if let Err(dead) = ruled_out {
                self.dead_end(dead, share);
                return Ok(());
            }
        }
        if self.position.rows_left() == 0 {
            let _ = record(&mut self.findings, self.wanted, &self.position.queens, &mut std::iter::empty());
            self.findings.done += share;
            self.findings.effort += 1;
        } else if self.position.open_count() as f64 <= self.endgame_size
            && Endgame::fits(&self.position)
            && self.play_endgame()
        {
            self.findings.done += share;
        } else {
            let untried = self.branches(&factors);
            let share_of_each = share / untried.len() as f64;
            self.frames.push(Frame { mark: self.position.mark(), untried, factors, share_of_each });
        }
        Ok(())
    }

    /// Says whether that settled the position.
    fn play_endgame(&mut self) -> bool {
        let Self { endgame, findings, position, wanted, .. } = self;
        let (kept, count) = (findings.solutions.len(), findings.count);
        let ideal = IDEAL_MOVES_PER_SQUARE * position.open_count() as u64;
        let flow = endgame.search(position, &mut self.weights, OVERRUN * ideal, &mut |rest| {
            record(findings, *wanted, &position.queens, rest)
        });
        let moves = std::mem::take(&mut endgame.moves);
        findings.placements += moves;
        findings.dead_ends += std::mem::take(&mut endgame.dead_ends);
        findings.effort += moves + 2 * position.open_count() as u64;
        if matches!(flow, Break(Cut::OutOfMoves)) {
            findings.solutions.truncate(kept);
            findings.count = count;
            self.endgame_size = 0.95 * position.open_count() as f64;
            return false;
        }
        self.endgame_size *= if moves < ideal { 1.01 } else { 0.97 };
        true
    }

    /// The open squares of the line that has the fewest for its weight.
    fn branches(&mut self, factors: &[f64]) -> Vec<Place> {
        let position = &self.position;
        let costs = position.unfilled().map(|line| (position.count(line) as f32 / self.weights[line], line));
        let (_, line) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a row is unfilled");
        let mut ranked: Vec<(f64, Place)> = position
            .open_on(line)
            .map(|place| {
                let chance: f64 = self.random.random();
                let lines = position.model.lines_of[place as usize];
                (lines.iter().map(|&line| factors[line as usize]).product::<f64>() * (1.0 - self.noise * chance), place)
            })
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, place)| place).collect()
    }
}

fn has_room_for_factors(model: &Model) -> bool {
    model.rows * model.line_count() <= MAX_FACTORS
}

/// At most about this much memory for one searcher.
pub(super) fn bytes(model: &Model) -> usize {
    const ENDGAME_BYTES_PER_ROW: usize = 20_000;
    let factors = model.line_count() * if has_room_for_factors(model) { model.rows } else { 1 };
    (8 * factors + ENDGAME_BYTES_PER_ROW * model.rows.min(256)).saturating_add(model.lines_of.len().saturating_mul(12))
}

fn record(
    findings: &mut Findings,
    wanted: Wanted,
    queens: &[Place],
    rest: &mut dyn Iterator<Item = Place>,
) -> ControlFlow<()> {
    findings.count += 1;
    let Wanted::UpTo(most) = wanted else { return Continue(()) };
    findings.solutions.push(queens.iter().copied().chain(rest).collect());
    if findings.solutions.len() < most { Continue(()) } else { Break(()) }
}
