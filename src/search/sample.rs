//! A random figure whose mean is the number of solutions.
//!
//! One of Knuth's probes follows a single path, so most find nothing and a few find far too much, and a
//! standard error from a few of them misleads. Here a crowd of paths goes down together, and at each
//! level is thinned at random to its first size. Those that stay stand for those that go. Its figure is
//! as unbiased as a probe's, and nearly normal.
//!
//! A step settles a whole row. One that settled a word of a wide row would often leave both halves empty,
//! and fill the crowd with paths that are already lost.

use rand::{Rng, RngExt};

use super::count::Backtracking;
use super::moves::{Moves, Node, Word};
use crate::control::{Control, Stopped};

const CROWD: usize = 2000;

#[derive(Clone, Copy)]
struct Member {
    /// Its place in its level's words.
    start: usize,
    len: usize,
    queens_to_place: usize,
    /// Those that have an open square.
    rows: usize,
    /// The row with the fewest: its first word among the member's own, its words, and its squares.
    tightest: (usize, usize, u32),
    stands_for: f64,
    /// A guess at its share of the solutions, which sets its children's chances. A poor one adds noise,
    /// and no bias.
    promise: f64,
}

#[derive(Default)]
struct Level {
    members: Vec<Member>,
    words: Vec<Word>,
}

impl Level {
    /// Drops a node that has too few rows left.
    fn add(&mut self, moves: &Moves, node: Node<'_>, stands_for: f64, promise: f64) {
        let Node { words, queens_to_place } = node;
        let (mut rows, mut first, mut tightest) = (0, 0, (0, 0, u32::MAX));
        for row in moves.rows(node) {
            let squares = row.iter().map(|word| word.open.count_ones()).sum();
            if squares < tightest.2 {
                tightest = (first, row.len(), squares);
            }
            (rows, first) = (rows + 1, first + row.len());
        }
        if rows >= queens_to_place {
            let (start, len) = (self.words.len(), words.len());
            self.members.push(Member { start, len, queens_to_place, rows, tightest, stands_for, promise });
            self.words.extend_from_slice(words);
        }
    }

    fn node(&self, member: &Member) -> Node<'_> {
        Node { words: &self.words[member.start..][..member.len], queens_to_place: member.queens_to_place }
    }
}

impl Backtracking {
    /// Two levels, with the slack of growing lists.
    pub fn bytes_per_sample(&self) -> f64 {
        self.root().map_or(0, |root| 3 * CROWD * size_of_val(root.words)) as f64
    }

    /// It is the exact count if no level has more nodes than the crowd.
    pub fn sample(&self, random: &mut impl Rng, control: Control<'_>) -> Result<f64, Stopped> {
        let Some(root) = self.root() else { return Ok(0.0) };
        if let Some(ways) = self.without_search(root) {
            return Ok(ways.into());
        }
        let (mut level, mut next, mut room) = (Level::default(), Level::default(), root.words.to_vec());
        let mut found = 0.0;
        level.add(&self.moves, root, 1.0, 1.0);
        while !level.members.is_empty() {
            control.check()?;
            let (mut children, mut promise, mut promised_squares) = (0, 0.0, 0.0);
            for member in &level.members {
                let (_, _, squares) = member.tightest;
                children += squares as usize + usize::from(member.rows > member.queens_to_place);
                promise += member.promise;
                promised_squares += member.promise * f64::from(squares);
            }

            // One draw serves the level: a child stays if its chance carries the total past a whole number.
            let mut carried: f64 = random.random();
            for member in &level.members {
                let (node, filled) = (level.node(member), member.queens_to_place as f64 / member.rows as f64);
                let [with_queen, left_empty] = [filled / promised_squares, (1.0 - filled) / promise];
                let row = &node.words[member.tightest.0..][..member.tightest.1];
                let queens = row.iter().flat_map(|&word| self.moves.placing(word)).map(Some);
                for queen in queens.chain((member.rows > member.queens_to_place).then_some(None)) {
                    let share = member.promise * if queen.is_some() { with_queen } else { left_empty };
                    let chance = if children <= CROWD { 1.0 } else { (share * CROWD as f64).min(1.0) };
                    carried += chance;
                    if carried < 1.0 {
                        continue;
                    }
                    carried -= 1.0;
                    let child = match queen {
                        Some(queen) => self.moves.play(node, queen, &mut room),
                        None => self.without_row(node, row, &mut room),
                    };
                    let Some(child) = child else { continue };
                    match self.without_search(child) {
                        Some(ways) => found += f64::from(ways) * member.stands_for / chance,
                        None => next.add(&self.moves, child, member.stands_for / chance, share / chance),
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
            next.members.clear();
            next.words.clear();
        }
        Ok(found)
    }

    fn without_row<'a>(&self, node: Node<'_>, row: &[Word], room: &'a mut [Word]) -> Option<Node<'a>> {
        let (&word, others) = row.split_first()?;
        let emptied = self.moves.leaving_empty(word);
        match others {
            [] => self.moves.play(node, emptied, room),
            _ => self.without_row(self.moves.play(node, emptied, &mut node.words.to_vec())?, others, room),
        }
    }
}
