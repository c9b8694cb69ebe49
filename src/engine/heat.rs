//! How many solutions have a queen on each square.
//!
//! That is a count for each square, less those that a symmetry of the puzzle or the sum of a line gives. Where the
//! solutions are few, one visit to each is quicker.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::goal::Goal;
use super::subcount::with_queen;
use super::symmetric::orbit;
use super::{Count, HeatMap, List, ListEnd, SearchError};
use crate::board::{Remainder, Square, Symmetry};
use crate::control::Control;

/// Starting a count takes about as long as visiting solutions with this many queens in all.
const QUEENS_PER_COUNT: u128 = if cfg!(test) { 0 } else { 50_000 };

/// Roughly the part of the work that is the count of all the solutions.
const SHARE_OF_TOTAL: f64 = 0.05;

impl Count<'_> {
    /// Counts the solutions that have a queen on each square.
    ///
    /// ```
    /// use queens::{Board, Count, Square};
    ///
    /// let heat = Count::new(&Board::new(8)).by_square()?;
    /// assert_eq!((heat.solutions(), heat.at(Square::new(0, 0)), heat.at(Square::new(0, 3))), (92, 4, 18));
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::run`]; and with [`Self::unique`] or a GPU.
    pub fn by_square(&self) -> Result<HeatMap, SearchError> {
        if self.unique {
            let reason = "a heat map is of all the solutions, since the members of a class use different squares";
            return Err(SearchError::Unsupported { reason: reason.to_owned() });
        }
        self.check_for_parts("a heat map")?;
        let total = self.solutions_of(self.board, self.control.portion(0.0, SHARE_OF_TOTAL))?;
        let control = self.control.portion(SHARE_OF_TOTAL, 1.0 - SHARE_OF_TOTAL);
        let open = match Goal::of(self.board, self.queens)? {
            Goal::Search { remainder, queens_to_place } if total > 0 => {
                let counts = self.of_open_squares(&remainder, queens_to_place, total, control)?;
                remainder.open.into_iter().zip(counts).collect()
            }
            _ => Vec::new(),
        };
        self.control.report(1.0);
        Ok(HeatMap { board: self.board.clone(), solutions: total, open })
    }

    fn of_open_squares(
        &self,
        remainder: &Remainder,
        queens_to_place: usize,
        total: u128,
        control: Control<'_>,
    ) -> Result<Vec<u128>, SearchError> {
        let squares = remainder.open.len();
        if self.board.rules().is_torus() && !self.board.has_clues() {
            // A shift of the torus takes any square to any other.
            return Ok(vec![total * queens_to_place as u128 / squares as u128; squares]);
        }
        let symmetries = self.board.puzzle_symmetries();
        let sums = Sums::of(remainder, queens_to_place, &symmetries);
        let mut needed = 0u32;
        sums.complete(0, |_| {
            needed += 1;
            Ok(0)
        })?;
        let queens = u128::from(self.board.queen_count()) + queens_to_place as u128;
        if total.saturating_mul(queens) <= u128::from(needed) * QUEENS_PER_COUNT {
            return self.by_visiting(remainder, control);
        }
        let (share, mut done) = (1.0 / f64::from(needed), 0.0);
        sums.complete(total, |square| {
            done += share;
            self.solutions_of(&with_queen(self.board, square), control.portion(done - share, share))
        })
    }

    fn by_visiting(&self, remainder: &Remainder, control: Control<'_>) -> Result<Vec<u128>, SearchError> {
        let mut counts = vec![0; remainder.open.len()];
        let list = List::new(self.board).queens(self.queens.unwrap_or(self.board.size())).control(control);
        let report = list.promptly(true).run(|solution| {
            let added = solution.queens().filter_map(|queen| remainder.open.binary_search(&queen).ok());
            added.for_each(|index| counts[index] += 1);
            ControlFlow::Continue(())
        })?;
        if report.end == ListEnd::Stopped { Err(SearchError::Stopped) } else { Ok(counts) }
    }
}

/// What is known of the open squares' counts beforehand.
struct Sums<'a> {
    remainder: &'a Remainder,
    symmetries: &'a [Symmetry],
    /// By kind and number, the open squares of each line on which every solution has a queen.
    lines: BTreeMap<(usize, u128), Vec<usize>>,
}

impl<'a> Sums<'a> {
    fn of(remainder: &'a Remainder, queens_to_place: usize, symmetries: &'a [Symmetry]) -> Self {
        let Remainder { rules, size, .. } = remainder;
        let kinds = if queens_to_place == remainder.rows.len() { rules.filled_kinds() } else { 0 };
        let mut lines: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, &square) in remainder.open.iter().enumerate() {
            (0..kinds).for_each(|kind| lines.entry((kind, rules.line(kind, square, *size))).or_default().push(index));
        }
        Self { remainder, symmetries, lines }
    }

    /// Every open square's number, with `count` asked only for those that don't follow from the ones before.
    fn complete(
        &self,
        total: u128,
        mut count: impl FnMut(Square) -> Result<u128, SearchError>,
    ) -> Result<Vec<u128>, SearchError> {
        let Remainder { rules, size, open, .. } = self.remainder;
        let mut known: Vec<Option<u128>> = vec![None; open.len()];
        for (index, &square) in open.iter().enumerate() {
            if known[index].is_some() {
                continue;
            }
            let place = |image| open.binary_search(&image).expect("the open squares are symmetric");
            let images: Vec<usize> = orbit(square, self.symmetries, *size).into_iter().map(place).collect();
            let follows = (rules.lines(square, *size).into_iter().enumerate())
                .filter_map(|line| self.lines.get(&line))
                .find(|line| line.iter().all(|other| known[*other].is_some() || images.contains(other)))
                .map(|line| {
                    let left = total - line.iter().filter_map(|&other| known[other]).sum::<u128>();
                    left / line.iter().filter(|other| images.contains(other)).count() as u128
                });
            let number = follows.map_or_else(|| count(square), Ok)?;
            images.into_iter().for_each(|image| known[image] = Some(number));
        }
        Ok(known.into_iter().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{listed, varied_goals};

    #[test]
    fn counts_and_sums_give_what_a_visit_to_each_solution_does() {
        for (board, queens) in varied_goals() {
            let (heat, all) =
                (Count::new(&board).queens(queens).by_square().unwrap(), listed(&List::new(&board).queens(queens)));
            for square in Square::all(board.size()) {
                let using = all.iter().filter(|solution| solution.queens().any(|queen| queen == square));
                assert_eq!(heat.at(square), using.count() as u128, "{board:?}, {queens} queens, at {square}");
            }
        }
    }
}
