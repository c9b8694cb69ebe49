//! Short chains of deductions, which end in a forced move or in a dead end.

use super::pencil::Pencil;
use super::{Deduction, Difficulty, Group};
use crate::board::Square;
use crate::control::Control;
use crate::engine::SearchError;

/// Nobody would read a longer chain.
const MAX_STEPS: usize = 100;
const MAX_STEPS_AGAINST: usize = 10;

/// After the reasons, the square is the only one left in the group.
pub(super) struct Argument {
    pub reasons: Vec<Deduction>,
    pub square: Square,
    pub group: Group,
}

/// `forced` holds all the squares that are in every solution, and is not empty.
pub(super) fn for_one_of(forced: &[Square], start: &Pencil, control: Control<'_>) -> Result<Argument, SearchError> {
    let (mut pencil, mut reasons) = (start.clone(), Vec::new());
    let (square, group) = loop {
        control.check()?;
        match pencil.next_step(Difficulty::Hard) {
            Some(Deduction::OnlySquare { square, line }) => break (square, Group::of_line(line)),
            Some(Deduction::OnlySquareIn { square, group }) => break (square, group),
            Some(step) if reasons.len() < MAX_STEPS => {
                pencil.apply(&step);
                reasons.push(step);
            }
            _ => {
                let (square, group) = pencil.tightest(forced.iter().copied());
                let others = pencil.squares_of(&group).filter(|&other| other != square);
                reasons.extend(others.map(|square| Deduction::Search { square }));
                break (square, group);
            }
        }
    };
    Ok(Argument { reasons, square, group }.trimmed(start))
}

/// After the reasons, which take a queen as placed, that queen forces the others and so empties the group.
pub(super) struct Refutation {
    pub reasons: Vec<Deduction>,
    pub forced: Vec<Square>,
    pub group: Group,
}

/// `None` if there is no such chain of a few steps.
pub(super) fn against(queen: Square, start: &Pencil) -> Option<Refutation> {
    let (mut pencil, mut reasons) = (start.clone(), Vec::new());
    for _ in 0..=MAX_STEPS_AGAINST {
        if let Some((forced, group)) = pencil.refutation_under(usize::MAX, queen) {
            return Some(Refutation { reasons, forced, group });
        }
        let step = pencil.ruling_beside(queen)?;
        pencil.apply(&step);
        reasons.push(step);
    }
    None
}

impl Argument {
    /// Without the squares that were ruled out on the way, and then played no part.
    fn trimmed(mut self, start: &Pencil) -> Self {
        for index in (0..self.reasons.len()).rev() {
            let step = self.reasons.remove(index);
            if self.holds(start) {
                continue;
            }
            self.reasons.insert(index, step.clone());
            for place in (0..step.ruled_out().len()).rev() {
                let before = self.reasons[index].clone();
                let (Deduction::Covers { squares, .. } | Deduction::Empties { squares, .. }) = &mut self.reasons[index]
                else {
                    break;
                };
                squares.remove(place);
                if !self.holds(start) {
                    self.reasons[index] = before;
                }
            }
        }
        self
    }

    fn holds(&self, start: &Pencil) -> bool {
        let mut pencil = start.clone();
        let follows = |step| {
            let is_shown = pencil.shows(step);
            pencil.apply(step);
            is_shown
        };
        self.reasons.iter().all(follows) && pencil.squares_of(&self.group).eq([self.square])
    }
}
