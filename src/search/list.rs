//! Visits every solution in lexicographic order, by settling the words from the top.
//!
//! Plain recursion loses most of its time to loops that end unpredictably. So nodes are expanded a
//! batch at a time, in one loop with no branch that depends on a node. Children stay in their
//! parents' order, and a batch is searched to its end before the next, so the order is kept.

use std::ops::ControlFlow;

use super::moves::{Move, Moves};
use crate::algorithms::End;
use crate::board::{Remainder, Square, Symmetry};
use crate::control::{Control, Poller, Stopped};

const MAX_BATCH: usize = 256;

/// The memory for all the levels together, in words: tall boards get shorter batches.
const MAX_WORDS: usize = 1 << 21;

/// Gives `visit` the added queens of each solution, in reading order.
pub(crate) fn list(
    remainder: &Remainder,
    queens_to_place: usize,
    control: Control<'_>,
    mut visit: impl FnMut(&[Square]) -> ControlFlow<()>,
) -> ControlFlow<End> {
    let mut walk = Walk::new(remainder, queens_to_place, control);
    loop {
        match walk.next() {
            Ok(Some(added)) => visit(added).map_break(|()| End::Enough)?,
            Ok(None) => return ControlFlow::Continue(()),
            Err(Stopped) => return ControlFlow::Break(End::Stopped),
        }
    }
}

/// A batch of the nodes that have the same words settled.
struct Level {
    nodes: Vec<Entry>,
    /// For each node in turn, its unsettled words.
    open: Vec<u64>,
    /// The nodes that are in use, and the first of them that has a child to come.
    count: usize,
    next: usize,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// An index into the level above.
    parent: usize,
    played: Move,
    queens_to_place: usize,
    /// The squares of its first unsettled word that have had no child yet.
    untried: u64,
}

/// The search, which can be left after any solution and taken up again.
pub(crate) struct Walk<'a> {
    moves: Moves,
    /// By the number of words settled.
    levels: Vec<Level>,
    /// The deepest level that may have a node left.
    depth: usize,
    /// Whether there are more words than queens.
    may_skip: bool,
    placed: Vec<Square>,
    control: Control<'a>,
    poller: Poller<'a>,
    done: f64,
}

impl<'a> Walk<'a> {
    pub fn new(remainder: &Remainder, queens_to_place: usize, control: Control<'a>) -> Self {
        let moves = Moves::new(remainder, Symmetry::Identity);
        let root = moves.root(queens_to_place);
        let words = root.map_or(0, |root| root.words.len());
        let batch = (MAX_WORDS / (words * words).max(1)).clamp(1, MAX_BATCH);
        let level = |settled: usize| Level {
            nodes: vec![Entry::default(); batch],
            open: vec![0; batch * (words - settled)],
            count: 0,
            next: 0,
        };
        let mut levels: Vec<Level> = (0..=words).map(level).collect();
        if let (Some(root), top) = (root, &mut levels[0]) {
            top.open.iter_mut().zip(root.words).for_each(|(open, word)| *open = word.open);
            top.nodes[0] =
                Entry { queens_to_place, untried: top.open.first().copied().unwrap_or(0), ..Entry::default() };
            top.count = 1;
        }
        let (may_skip, poller) = (words > queens_to_place, Poller::new(control));
        Self { moves, levels, depth: 0, may_skip, placed: Vec::new(), control, poller, done: 0.0 }
    }

    /// The added queens of the next solution, in reading order.
    pub fn next(&mut self) -> Result<Option<&[Square]>, Stopped> {
        loop {
            let (depth, unsettled) = (self.depth, self.levels.len() - 1 - self.depth);
            let Level { count, next, .. } = self.levels[depth];
            if next == count {
                let Some(above) = depth.checked_sub(1) else { return Ok(None) };
                self.depth = above;
            } else if unsettled == 0 {
                self.levels[depth].next += 1;
                return Ok(Some(self.queens_of(next)));
            } else {
                if self.poller.is_due(4 * count * unsettled) {
                    self.done = self.done.max(self.share_before(depth, next));
                    self.control.report(self.done);
                    self.control.check()?;
                }
                self.expand(depth);
                self.depth += 1;
            }
        }
    }

    /// Fills the next level with the live children of this one's next nodes.
    fn expand(&mut self, depth: usize) {
        let width = self.levels.len() - 2 - depth;
        let [parents, children] = &mut self.levels[depth..=depth + 1] else { unreachable!("the range has two") };
        let (count, mut parent, mut born) = (parents.count, parents.next, 0);
        while parent < count && born < children.nodes.len() {
            let Entry { untried, queens_to_place, .. } = parents.nodes[parent];
            let played = self.moves.lowest_or_none(depth, untried);
            let queens_to_place = queens_to_place - usize::from(untried != 0);
            // With every queen placed, all that is left is to skip the remaining words.
            let wanted = if queens_to_place == 0 { 0 } else { u64::MAX };

            let before = &parents.open[parent * (width + 1) + 1..][..width];
            let after = &mut children.open[born * width..][..width];
            let mut live_words = 0;
            for ((after, before), survivors) in
                after.iter_mut().zip(before).zip(&self.moves.survivors(played)[depth + 1..])
            {
                *after = before & survivors & wanted;
                live_words += usize::from(*after != 0);
            }
            children.nodes[born] =
                Entry { parent, played, queens_to_place, untried: after.first().copied().unwrap_or(0) };
            born += usize::from(live_words >= queens_to_place);

            let rest = untried & untried.wrapping_sub(1);
            parents.nodes[parent].untried = rest;
            parent += usize::from(if self.may_skip { untried } else { rest } == 0);
        }
        (parents.next, children.next, children.count) = (parent, 0, born);
    }

    fn queens_of(&mut self, node: usize) -> &[Square] {
        self.placed.clear();
        let path = path_up(&self.levels, self.levels.len() - 1, node);
        self.placed.extend(path.filter_map(|(_, entry)| self.moves.square(entry.played)));
        self.placed.reverse();
        &self.placed
    }

    /// The share of the tree that comes before a node, as if siblings were all the same size.
    fn share_before(&self, depth: usize, node: usize) -> f64 {
        path_up(&self.levels, depth, node).fold(0.0, |share, (above, entry)| {
            let open = self.levels[above].open[entry.parent * (self.levels.len() - 1 - above)];
            let earlier =
                crate::bits::ones(open).filter(|bit| self.moves.lowest_or_none(above, 1 << bit) < entry.played);
            (earlier.count() as f64 + share) / f64::from(open.count_ones() + u32::from(self.may_skip))
        })
    }
}

/// A node and its ancestors short of the root, each with the depth of its parent.
fn path_up(levels: &[Level], depth: usize, node: usize) -> impl Iterator<Item = (usize, Entry)> {
    (0..depth).rev().scan(node, |node, above| {
        let entry = levels[above + 1].nodes[*node];
        *node = entry.parent;
        Some((above, entry))
    })
}
