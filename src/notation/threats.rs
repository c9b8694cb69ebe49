//! The `threats` notation: a grid with `*` for an attacked square and `-` for a safe one.

use std::collections::BTreeSet;

use super::grid::{GRID, write_marks};
use super::spec::{Holds, HoldsRules, Notation};
use crate::board::{Rules, Square};

pub(super) const THREATS: Notation = Notation {
    name: "threats",
    holds: Holds { rules: HoldsRules::TheirAttacks, ..GRID.holds },
    write: |text, shown| {
        let attacked = Attacked::by(shown.queens(), shown.size(), shown.rules);
        write_marks(text, shown, b' ', b'Q', |square| if attacked.has(square) { b'*' } else { b'-' })
    },
    ..GRID
};

/// The squares that the queens bar, on a board small enough to draw.
pub(super) struct Attacked<'a> {
    size: u64,
    rules: &'a Rules,
    /// For each kind of line, by its number.
    has_queen: [Vec<bool>; 4],
    leaps: BTreeSet<Square>,
}

impl<'a> Attacked<'a> {
    pub fn by(queens: impl Iterator<Item = Square>, size: u64, rules: &'a Rules) -> Self {
        let (mut has_queen, mut leaps) = (<[Vec<bool>; 4]>::default(), BTreeSet::new());
        for queen in queens {
            for (lines, line) in has_queen.iter_mut().zip(rules.lines(queen, size)) {
                lines.resize(lines.len().max(line as usize + 1), false);
                lines[line as usize] = true;
            }
            leaps.extend(rules.leaps(queen, size));
        }
        Self { size, rules, has_queen, leaps }
    }

    pub fn has(&self, square: Square) -> bool {
        let line = |kind| self.rules.line(kind, square, self.size) as usize;
        (0..4).any(|kind| self.has_queen[kind].get(line(kind)) == Some(&true)) || self.leaps.contains(&square)
    }
}
