//! The solutions that a turn leaves unchanged, and the classes of solutions by their size.
//!
//! A class has as many members as the puzzle has symmetries, over the number of those that keep one member. The
//! turns alone don't give that: under regions, or with one queen, a mirror can keep a solution too. So the
//! solutions that each subgroup keeps are counted, and those that a larger one keeps are taken away.

use std::collections::BTreeMap;

use super::count::BRIEF_SECONDS;
use super::goal::Goal;
use super::{Count, SearchError, memory};
use crate::board::Symmetry::{
    self, AntiTranspose, FlipLeftRight, FlipTopBottom, Identity, Rotate90, Rotate180, Rotate270, Transpose,
};
use crate::board::{Board, Remainder, Square};
use crate::control::{Control, Stopped};

const QUARTER_TURNS: &[Symmetry] = &[Identity, Rotate90, Rotate180, Rotate270];
const HALF_TURNS: &[Symmetry] = &[Identity, Rotate180];

/// Of the square's symmetries, the larger first. Where a group is one symmetry repeated, that comes second.
const SUBGROUPS: [&[Symmetry]; 10] = [
    &Symmetry::ALL,
    QUARTER_TURNS,
    &[Identity, FlipLeftRight, FlipTopBottom, Rotate180],
    &[Identity, Transpose, AntiTranspose, Rotate180],
    HALF_TURNS,
    &[Identity, FlipLeftRight],
    &[Identity, FlipTopBottom],
    &[Identity, Transpose],
    &[Identity, AntiTranspose],
    &[Identity],
];

/// Roughly the part of the work that is the count of all the solutions.
const SHARE_OF_TOTAL: f64 = 0.9;

/// A board's solutions, by their symmetry. [`Count::by_symmetry`] makes it.
///
/// ```
/// use queens::{Board, Count};
///
/// let report = Count::new(&Board::new(5)).by_symmetry()?;
/// assert_eq!((report.solutions, report.half_turn, report.quarter_turn), (10, 2, 2));
/// assert_eq!(report.classes_by_size, [(1, 0), (2, 1), (4, 0), (8, 1)]);
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SymmetryReport {
    /// The number of all the solutions.
    pub solutions: u128,
    /// Those that a half turn leaves unchanged, whether or not it keeps the puzzle.
    pub half_turn: u128,
    /// Those that a quarter turn does. They are among the half turn's.
    pub quarter_turn: u128,
    /// The rotations and reflections that keep the puzzle, the identity first.
    pub symmetries: Vec<Symmetry>,
    /// The number of classes under those, as [`Count::unique`] gives it.
    pub classes: u128,
    /// Each of the sizes 1, 2, 4 and 8, with the number of classes that have so many solutions.
    pub classes_by_size: [(u8, u128); 4],
}

impl Count<'_> {
    /// Counts the solutions, those that a turn leaves unchanged, and the classes of each size. It gives both all
    /// the solutions and the classes, so [`Self::unique`] makes no difference.
    ///
    /// ```
    /// use queens::{Board, Count};
    ///
    /// let report = Count::new(&Board::new(8)).by_symmetry()?;
    /// assert_eq!((report.solutions, report.classes, report.half_turn), (92, 12, 4));
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::run`].
    pub fn by_symmetry(&self) -> Result<SymmetryReport, SearchError> {
        let solutions = self.clone().unique(false).control(self.control.portion(0.0, SHARE_OF_TOTAL)).run()?.solutions;
        let symmetries = self.board.puzzle_symmetries();
        let mut report = SymmetryReport {
            solutions,
            half_turn: 0,
            quarter_turn: 0,
            symmetries,
            classes: 0,
            classes_by_size: [1, 2, 4, 8].map(|size| (size, 0)),
        };
        // For each subgroup of the puzzle's, the solutions that it keeps and no larger one does.
        let mut exactly: Vec<(&[Symmetry], u128)> = Vec::new();
        for (index, group) in SUBGROUPS.into_iter().enumerate() {
            let keeps_puzzle = is_within(group, &report.symmetries);
            if solutions == 0 || !keeps_puzzle && !is_within(group, QUARTER_TURNS) {
                continue;
            }
            let share = (1.0 - SHARE_OF_TOTAL) / SUBGROUPS.len() as f64;
            let control = self.control.portion(SHARE_OF_TOTAL + index as f64 * share, share);
            let kept = if group.len() == 1 { solutions } else { self.kept_by(group, self.board, control)? };
            match group {
                HALF_TURNS => report.half_turn = kept,
                QUARTER_TURNS => report.quarter_turn = kept,
                _ => {}
            }
            if keeps_puzzle {
                let larger = exactly.iter().filter(|(other, _)| is_within(group, other));
                exactly.push((group, kept - larger.map(|(_, count)| count).sum::<u128>()));
            }
        }
        for (size, classes) in &mut report.classes_by_size {
            let of_size =
                exactly.iter().filter(|(group, _)| group.len() * usize::from(*size) == report.symmetries.len());
            *classes = of_size.map(|(_, count)| count).sum::<u128>() / u128::from(*size);
            report.classes += *classes;
        }
        self.control.report(1.0);
        Ok(report)
    }

    /// The classes of a board's solutions under these symmetries, which keep it, by Burnside's lemma.
    pub(super) fn classes_of(
        &self,
        board: &Board,
        symmetries: &[Symmetry],
        control: Control<'_>,
    ) -> Result<u128, SearchError> {
        let mut sum = self.solutions_of(board, control)?;
        for symmetry in &symmetries[1..] {
            let least = SUBGROUPS.into_iter().rfind(|group| group.contains(symmetry)).expect("the first has them all");
            sum += self.kept_by(least, board, control.portion(1.0, 0.0))?;
        }
        Ok(sum / symmetries.len() as u128)
    }

    /// The solutions that every member of a group leaves unchanged. The group need not keep the board.
    fn kept_by(&self, group: &[Symmetry], board: &Board, control: Control<'_>) -> Result<u128, SearchError> {
        // Such a solution also meets every image of the board's constraints.
        let (mut overlaid, mut keeps_rules) = (board.clone(), true);
        for image in group[1..].iter().map(|&symmetry| board.transformed(symmetry)) {
            let added = (image.queens().try_for_each(|queen| overlaid.place(queen)))
                .and_then(|()| image.blocked().try_for_each(|square| overlaid.block(square)))
                .and_then(|()| image.excluded().try_for_each(|diagonal| overlaid.exclude(diagonal)));
            added.expect("an image has the same size");
            keeps_rules &= image.rules() == board.rules();
        }
        if self.is_overfull(&overlaid) {
            return Ok(0);
        }
        match Goal::of(&overlaid, self.queens)? {
            Goal::Impossible => Ok(0),
            Goal::Reached => Ok(1),
            Goal::TooLarge => Err(self.too_many_rows()),
            Goal::Search { remainder, queens_to_place }
                if keeps_rules && (group.len() == 2 || group == QUARTER_TURNS) =>
            {
                let search = memory::backtracking(&remainder, queens_to_place, group[1])?;
                let (_, threads) = self.backend_and_threads()?;
                let wanted = if search.estimated_seconds() < BRIEF_SECONDS { 1 } else { threads.to_start };
                Ok(search.count(&threads.start(wanted, search.bytes_per_thread())?, control)?)
            }
            Goal::Search { remainder, queens_to_place } => {
                let orbits = open_orbits(&remainder, group);
                Ok(by_orbits(&remainder, orbits.iter().map(Vec::as_slice).collect(), queens_to_place, control)?)
            }
        }
    }
}

fn is_within(group: &[Symmetry], other: &[Symmetry]) -> bool {
    group.iter().all(|symmetry| other.contains(symmetry))
}

/// A square's images under a group, in reading order.
pub(super) fn orbit(square: Square, group: &[Symmetry], size: u64) -> Vec<Square> {
    let mut images: Vec<Square> = group.iter().map(|symmetry| symmetry.image(square, size)).collect();
    images.sort_unstable();
    images.dedup();
    images
}

/// Those that could have a queen on every square.
fn open_orbits(remainder: &Remainder, group: &[Symmetry]) -> Vec<Vec<Square>> {
    let orbits = remainder.open.iter().map(|&square| (square, orbit(square, group, remainder.size)));
    orbits
        .filter(|(square, orbit)| *square == orbit[0] && orbit.iter().all(|&image| remainder.is_open(image)))
        .map(|(_, orbit)| orbit)
        .filter(|orbit| !clash(remainder, orbit, orbit))
        .collect()
}

fn clash(remainder: &Remainder, first: &[Square], second: &[Square]) -> bool {
    first.iter().any(|&a| second.iter().any(|&b| remainder.rules.clash(a, b, remainder.size)))
}

/// The ways to put so many queens on whole orbits, from the line that has the fewest squares left. Backtracking's
/// table is faster, but needs a group that is one symmetry repeated, and rules that it keeps.
fn by_orbits(
    remainder: &Remainder,
    mut orbits: Vec<&[Square]>,
    queens: usize,
    control: Control<'_>,
) -> Result<u128, Stopped> {
    if queens == 0 {
        return Ok(1);
    }
    let mut ways = 0;
    loop {
        control.check()?;
        // By kind: each line's number of squares, and an orbit that has one of them.
        let mut kinds = vec![BTreeMap::new(); remainder.rules.filled_kinds()];
        for (index, orbit) in orbits.iter().enumerate() {
            for &square in *orbit {
                for (kind, lines) in kinds.iter_mut().enumerate() {
                    lines.entry(remainder.rules.line(kind, square, remainder.size)).or_insert((0u32, index)).0 += 1;
                }
            }
        }
        if kinds.iter().any(|lines| lines.len() < queens) {
            return Ok(ways);
        }
        let &(_, tightest) = kinds.iter().flat_map(BTreeMap::values).min().expect("there is a line for each queen");
        let chosen = orbits.swap_remove(tightest);
        if let Some(fewer) = queens.checked_sub(chosen.len()) {
            let spared = orbits.iter().copied().filter(|other| !clash(remainder, chosen, other));
            ways += by_orbits(remainder, spared.collect(), fewer, control)?;
        }
    }
}
