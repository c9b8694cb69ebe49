//! Counts by backtracking, always filling the row that has the fewest open squares.
//!
//! Totals can't overflow 128 bits: no step adds more than the number of open squares.

use std::collections::VecDeque;

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::moves::{Move, Moves, Node, Word};
use crate::board::{Remainder, Symmetry};
use crate::control::{Control, Poller, Stopped};
use crate::count::workers::{Weighted, Workers};

/// Rough times, in seconds, to play a move and to update one of its words.
const MOVE_SECONDS: f64 = 16e-9;
const WORD_SECONDS: f64 = 2e-9;

const PROBES_OF_TASK: usize = 16;
const PROBES_OF_ROOT: usize = 128;

/// A few probes tend to miss the largest subtrees. So a long count gets more, for up to this share
/// of its time and up to this many seconds.
const PROBING_SHARE: f64 = 0.01;
const MAX_PROBING_SECONDS: f64 = 0.02;

/// The tree is cut into about this many tasks, unless they would be shorter than the least time.
const TASKS: f64 = 4096.0;
const MIN_TASK_SECONDS: f64 = 2e-3;

/// A count of the ways to add some queens to a board.
pub(crate) struct Backtracking {
    pub(super) moves: Moves,
    queens_to_place: usize,
    /// Each move places one queen, so the ways to place the last are just the open squares.
    last_is_any_square: bool,
    seconds: f64,
}

/// A node that owns its words.
struct Subtree {
    words: Vec<Word>,
    queens_to_place: usize,
}

impl Subtree {
    fn of(node: Node<'_>) -> Self {
        Self { words: node.words.to_vec(), queens_to_place: node.queens_to_place }
    }

    fn node(&self) -> Node<'_> {
        Node { words: &self.words, queens_to_place: self.queens_to_place }
    }
}

impl Backtracking {
    /// Of the solutions that `symmetry` leaves unchanged: see [`Moves::new`].
    pub fn new(remainder: &Remainder, queens_to_place: usize, symmetry: Symmetry) -> Self {
        let moves = Moves::new(remainder, symmetry);
        let mut this =
            Self { moves, queens_to_place, last_is_any_square: symmetry == Symmetry::Identity, seconds: 0.0 };
        if let Some(root) = this.root() {
            let (mut scratch, mut random) = (this.moves.scratch(), Xoshiro256PlusPlus::seed_from_u64(0));
            let rough = this.estimate(root, PROBES_OF_ROOT, &mut scratch, &mut random);
            let probe_seconds = root.words.len() as f64 * move_seconds(root);
            let probes = ((rough * PROBING_SHARE).min(MAX_PROBING_SECONDS) / probe_seconds) as usize;
            this.seconds =
                if probes > PROBES_OF_ROOT { this.estimate(root, probes, &mut scratch, &mut random) } else { rough };
        }
        this
    }

    /// A rough time on one thread, for choosing a method.
    pub fn estimated_seconds(&self) -> f64 {
        self.seconds
    }

    pub fn bytes_per_thread(&self) -> f64 {
        self.root().map_or(0, |root| root.words.len().pow(2) * size_of::<Word>() / 2) as f64
    }

    pub fn count(&self, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        workers.sum(self.tasks(control)?.into_iter(), control, || {
            let (mut scratch, mut poller) = (self.moves.scratch(), Poller::new(control));
            move |subtree: Subtree| self.completions(subtree.node(), &mut scratch, &mut poller)
        })
    }

    fn completions(&self, node: Node<'_>, scratch: &mut [Word], poller: &mut Poller<'_>) -> Result<u128, Stopped> {
        if let Some(ways) = self.without_search(node) {
            return Ok(ways.into());
        }
        let (room, deeper) = scratch.split_at_mut(node.words.len());
        let mut total = 0;
        for played in self.choices(node) {
            poller.tick(node.words.len())?;
            if let Some(child) = self.moves.play(node, played, room) {
                total += self.completions(child, deeper, poller)?;
            }
        }
        Ok(total)
    }

    #[inline]
    pub(super) fn without_search(&self, node: Node<'_>) -> Option<u32> {
        match node.queens_to_place {
            0 => Some(1),
            1 if self.last_is_any_square => Some(node.words.iter().map(|word| word.open.count_ones()).sum()),
            _ => None,
        }
    }

    #[inline]
    fn choices(&self, node: Node<'_>) -> impl Iterator<Item = Move> + Clone + use<> {
        self.moves.settling(node.tightest(), node)
    }

    pub(super) fn root(&self) -> Option<Node<'_>> {
        self.moves.root(self.queens_to_place)
    }

    /// Splits every subtree that looks too large, and weights the rest by their estimates.
    fn tasks(&self, control: Control<'_>) -> Result<Vec<Weighted<Subtree>>, Stopped> {
        let largest = (self.seconds / TASKS).max(MIN_TASK_SECONDS);
        let (mut scratch, mut random) = (self.moves.scratch(), Xoshiro256PlusPlus::seed_from_u64(0));
        let mut tasks = Vec::new();
        let mut unsplit: VecDeque<_> = self.root().map(|root| (Subtree::of(root), self.seconds)).into_iter().collect();
        while let Some((subtree, seconds)) = unsplit.pop_front() {
            control.check()?;
            let node = subtree.node();
            // The bound on their number holds however wrong the estimates are.
            let has_room = ((tasks.len() + unsplit.len()) as f64) < 4.0 * TASKS;
            if seconds <= largest || !has_room || self.without_search(node).is_some() {
                tasks.push((subtree, seconds + MOVE_SECONDS));
                continue;
            }
            for played in self.choices(node) {
                if let Some(child) = self.moves.play(node, played, &mut scratch).map(Subtree::of) {
                    let seconds = self.estimate(child.node(), PROBES_OF_TASK, &mut scratch, &mut random);
                    unsplit.push_back((child, seconds));
                }
            }
        }
        let total: f64 = tasks.iter().map(|(_, seconds)| seconds).sum();
        tasks.iter_mut().for_each(|(_, seconds)| *seconds /= total);
        Ok(tasks)
    }

    fn estimate(&self, node: Node<'_>, probes: usize, scratch: &mut [Word], random: &mut impl Rng) -> f64 {
        (0..probes).map(|_| self.probe(node, scratch, random)).sum::<f64>() / probes as f64
    }

    /// Knuth's estimate of a subtree's time: as if every child cost what a random one does. A child
    /// that leaves its row empty is unlike the others, and far larger when few queens are left, so
    /// it is drawn as often as rows are left empty.
    fn probe(&self, node: Node<'_>, scratch: &mut [Word], random: &mut impl Rng) -> f64 {
        let each_move = move_seconds(node);
        if self.without_search(node).is_some() {
            return each_move;
        }
        let mut choices = self.choices(node);
        let (count, words) = (choices.clone().count() as u32, node.words.len() as u32);
        let spare = words - node.queens_to_place as u32;
        let squares = count - u32::from(spare > 0);
        let (choice, stands_for) = if random.random_range(0..words) < spare {
            (squares, f64::from(words) / f64::from(spare))
        } else {
            (random.random_range(0..squares), f64::from(squares) * f64::from(words) / f64::from(words - spare))
        };
        let (room, deeper) = scratch.split_at_mut(node.words.len());
        let child = choices.nth(choice as usize).and_then(|played| self.moves.play(node, played, room));
        f64::from(count) * each_move + stands_for * child.map_or(0.0, |child| self.probe(child, deeper, random))
    }
}

fn move_seconds(node: Node<'_>) -> f64 {
    MOVE_SECONDS + WORD_SECONDS * node.words.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::fixtures::known_counts;

    fn unchanged_by(symmetry: Symmetry, size: u64) -> u128 {
        let search = Backtracking::new(&Remainder::of(&Board::new(size)), size as usize, symmetry);
        search.count(&Workers::start(2).unwrap(), Control::new()).unwrap()
    }

    #[test]
    fn solutions_that_a_turn_leaves_unchanged_match_the_published_counts() {
        for known in known_counts() {
            assert_eq!(unchanged_by(Symmetry::Rotate90, known.size), known.quarter_turn, "n = {}", known.size);
            if known.size <= 23 {
                assert_eq!(unchanged_by(Symmetry::Rotate180, known.size), known.half_turn, "n = {}", known.size);
            }
        }
    }
}
