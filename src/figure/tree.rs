//! The search tree: a node for each queen placed, and how each is marked.

use super::palette::{DEAD_END, SOLVED, SOLVED_TINT};
use crate::algorithms::{Cell, Ending, Event};
use crate::notation::picture::chessboard::ATTACK;
use crate::notation::picture::scene::{Colour, INK, LABEL, PAPER};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    /// Taken back, after other queens were placed under it.
    Searched,
    DeadEnd,
    Solution,
    Duplicate,
    /// Still on the board at the last step.
    Unfinished,
}

/// A fate's outline differs from every other's, so that the tree can be printed in grey.
pub(super) struct Mark {
    pub meaning: &'static str,
    pub is_round: bool,
    pub is_double: bool,
    pub is_dashed: bool,
    pub line: Colour,
    pub fill: Colour,
}

impl Fate {
    const ALL: [Self; 5] = [Self::Searched, Self::DeadEnd, Self::Solution, Self::Duplicate, Self::Unfinished];

    pub fn mark(self) -> Mark {
        let plain =
            Mark { meaning: "searched", is_round: true, is_double: false, is_dashed: false, line: INK, fill: PAPER };
        match self {
            Self::Searched => plain,
            Self::DeadEnd => Mark { meaning: "dead end", is_round: false, line: ATTACK, fill: DEAD_END, ..plain },
            Self::Solution => Mark { meaning: "solution", is_double: true, line: SOLVED, fill: SOLVED_TINT, ..plain },
            Self::Duplicate => Mark { meaning: "found before", is_round: false, is_double: true, line: LABEL, ..plain },
            Self::Unfinished => Mark { meaning: "unfinished", is_dashed: true, ..plain },
        }
    }
}

pub(super) struct Node {
    /// `None` at the root, which is the board as given.
    square: Option<Cell>,
    pub parent: usize,
    pub depth: usize,
    pub fate: Fate,
    pub leads_to_solution: bool,
}

impl Node {
    pub fn name(&self, size: u64) -> String {
        self.square.and_then(|cell| cell.square().algebraic(size)).unwrap_or_else(|| "start".to_owned())
    }
}

pub(super) struct Tree {
    /// In the order placed, so each comes just before its descendants.
    pub nodes: Vec<Node>,
    /// From the root to the latest queen that is still on the board.
    path: Vec<usize>,
}

impl Tree {
    pub fn new() -> Self {
        let root = Node { square: None, parent: 0, depth: 0, fate: Fate::Unfinished, leads_to_solution: false };
        Self { nodes: vec![root], path: vec![0] }
    }

    pub fn grow(&mut self, event: &Event) {
        let Some(&here) = self.path.last() else { return };
        match *event {
            Event::Place { square, fixed: false, .. } => {
                let (square, depth) = (Some(square), self.path.len());
                self.path.push(self.nodes.len());
                self.nodes.push(Node { square, parent: here, depth, fate: Fate::Unfinished, leads_to_solution: false });
            }
            Event::Solution { .. } => {
                self.nodes[here].fate = Fate::Solution;
                self.path.iter().for_each(|&index| self.nodes[index].leads_to_solution = true);
            }
            Event::Duplicate => self.nodes[here].fate = Fate::Duplicate,
            Event::Remove { .. } => self.finish(here),
            Event::End { status: Ending::NoSolution | Ending::Solved } if here == 0 => self.finish(here),
            _ => {}
        }
    }

    fn finish(&mut self, index: usize) {
        self.path.pop();
        if self.nodes[index].fate == Fate::Unfinished {
            self.nodes[index].fate = if index + 1 == self.nodes.len() { Fate::DeadEnd } else { Fate::Searched };
        }
    }

    pub fn placements(&self) -> usize {
        self.nodes.len() - 1
    }

    fn count(&self, fate: Fate) -> usize {
        self.nodes.iter().filter(|node| node.fate == fate).count()
    }

    /// The fates that a legend must explain.
    pub fn fates(&self) -> impl Iterator<Item = Fate> {
        Fate::ALL.into_iter().filter(|&fate| self.count(fate) > 0)
    }

    pub fn totals(&self) -> String {
        let (placements, dead_ends) = (self.placements(), self.count(Fate::DeadEnd));
        format!("placements: {placements}, dead ends: {dead_ends}, solutions: {}", self.count(Fate::Solution))
    }
}
