//! Grades a list that should have every solution once.
//!
//! The answers are only compared with each other and counted. Solutions are listed just to name the
//! first that are missing.

use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};

use super::goal::queens_in_all;
use super::{Count, List, ListEnd, SearchError};
use crate::board::{Board, Solution, Square, Symmetry};
use crate::control::Control;
use crate::memory;

/// The solutions of a larger empty board are too many for anyone to have printed.
const MAX_EMPTY_SIZE: u64 = 20;

/// For each answer: its index, and half as much again for the sort's own use.
const SORTING_BYTES: usize = 12;

/// It sorts last, as in a [`List`].
const NO_QUEEN: u16 = u16::MAX;

/// Takes answers one at a time, and then says which solutions they repeat or lack.
///
/// ```
/// use queens::{Board, Control, Grader};
///
/// let puzzle = Board::new(4);
/// let mut grader = Grader::new(&puzzle, None)?;
/// assert!(grader.add(&"2 4 1 3".parse()?, 1));
/// assert!(grader.add(&"2 4 1 3".parse()?, 2));
/// assert!(!grader.add(&"3 1 2 4".parse()?, 3));
///
/// let report = grader.finish(10, Control::new())?;
/// assert_eq!((report.solutions, report.found, report.repeated), (2, 1, 1));
/// assert_eq!(report.first_repeats, [(2, 1)]);
/// assert_eq!(report.first_missing.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Grader<'a> {
    puzzle: &'a Board,
    queens: u64,
    /// With these, an answer stands for its whole class. They don't include the identity.
    symmetries: Option<Vec<Symmetry>>,
    /// Each right answer's columns, one after another: for a class, those of its first member.
    columns: Vec<u16>,
    labels: Vec<u64>,
    is_out_of_memory: bool,
}

/// How a list of answers compares with all the solutions.
///
/// ```
/// let puzzle = queens::Board::new(4);
/// let report = queens::Grader::new(&puzzle, None)?.finish(1, queens::Control::new())?;
/// assert_eq!((report.solutions, report.found), (2, 0));
/// assert_eq!(report.first_missing, ["2 4 1 3".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GradeReport {
    /// The number of solutions that there are.
    pub solutions: u128,
    /// The number of them among the answers.
    pub found: u128,
    /// The number of answers that were given before.
    pub repeated: u128,
    /// The labels of the first of those, each with that of its original.
    pub first_repeats: Vec<(u64, u64)>,
    /// The first solutions that no answer has, in lexicographic order.
    pub first_missing: Vec<Solution>,
}

impl<'a> Grader<'a> {
    /// For the ways to complete `puzzle` to this many queens: by default, one in every row.
    ///
    /// # Errors
    ///
    /// If the puzzle has more queens than that, or is too large.
    pub fn new(puzzle: &'a Board, queens: Option<u64>) -> Result<Self, SearchError> {
        let queens = queens_in_all(puzzle, queens)?;
        let most = if puzzle.is_empty() && queens == puzzle.size() { MAX_EMPTY_SIZE } else { NO_QUEEN.into() };
        if puzzle.size() > most {
            let reason =
                format!("all the solutions can be graded up to size {most}, and this board's is {}", puzzle.size());
            return Err(SearchError::TooLarge { reason });
        }
        Ok(Self { puzzle, queens, symmetries: None, columns: Vec::new(), labels: Vec::new(), is_out_of_memory: false })
    }

    /// Asks for one solution from each class, as [`Count::unique`] has them. Any member stands for its
    /// class, and a second is a repeat. Set this before adding any answer.
    ///
    /// ```
    /// let puzzle = queens::Board::new(4);
    /// let mut grader = queens::Grader::new(&puzzle, None)?.unique(true);
    /// grader.add(&"3 1 4 2".parse()?, 1);
    /// let report = grader.finish(0, queens::Control::new())?;
    /// assert_eq!((report.solutions, report.found), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn unique(self, is_unique: bool) -> Self {
        Self { symmetries: is_unique.then(|| self.puzzle.puzzle_symmetries().split_off(1)), ..self }
    }

    /// Says whether the answer is a solution. The label, such as a line number, names it in the report.
    pub fn add(&mut self, answer: &Board, label: u64) -> bool {
        let puzzle = self.puzzle;
        let is_solution = (answer.size(), answer.queen_count()) == (puzzle.size(), self.queens)
            && self.has_no_conflict(answer)
            && (puzzle.is_empty()
                || puzzle.queens().all(|queen| answer.has_queen(queen))
                    && answer.queens().all(|queen| puzzle.allows(queen)));
        if is_solution && self.has_room() {
            let (size, start) = (puzzle.size(), self.columns.len());
            append(&mut self.columns, size, answer.queens());
            let mut image = Vec::new();
            for symmetry in self.symmetries.iter().flatten() {
                image.clear();
                append(&mut image, size, answer.queens().map(|queen| symmetry.image(queen, size)));
                if image[..] < self.columns[start..] {
                    self.columns[start..].copy_from_slice(&image);
                }
            }
            self.labels.push(label);
        }
        is_solution
    }

    /// Under the puzzle's rules, whatever the answer's own are. The sizes are the same.
    fn has_no_conflict(&self, answer: &Board) -> bool {
        let rules = self.puzzle.rules();
        let is_clean = |board: &Board| board.conflicts().next().is_none();
        if answer.rules() == rules {
            is_clean(answer)
        } else {
            answer.clone().with_rules(rules.clone()).is_ok_and(|it| is_clean(&it))
        }
    }

    /// Grows by a quarter, if that leaves room to sort the answers too.
    fn has_room(&mut self) -> bool {
        let (count, size) = (self.labels.len(), self.puzzle.size() as usize);
        if count == self.labels.capacity() && !self.is_out_of_memory {
            let more = count / 4 + 16;
            let needed = more * (size * size_of::<u16>() + size_of::<u64>()) + (count + more) * SORTING_BYTES;
            self.is_out_of_memory = memory::shortage(needed as f64).is_some()
                || self.columns.try_reserve_exact(more * size).and(self.labels.try_reserve_exact(more)).is_err();
        }
        !self.is_out_of_memory
    }

    /// Names up to `examples` repeats, and as many missing solutions.
    ///
    /// # Errors
    ///
    /// If the answers did not fit in memory, the puzzle is past the limits of a [`Count`], or `control`
    /// stops the work.
    pub fn finish(self, examples: usize, control: Control<'_>) -> Result<GradeReport, SearchError> {
        if self.is_out_of_memory {
            let reason = format!("the free memory holds {} answers, and there are more", self.labels.len());
            return Err(SearchError::TooLarge { reason });
        }
        let (size, is_unique) = (self.puzzle.size(), self.symmetries.is_some());
        let columns = |answer: usize| &self.columns[answer * size as usize..][..size as usize];
        let mut distinct: Vec<usize> = (0..self.labels.len()).collect();
        distinct.sort_by_key(|&answer| columns(answer));
        let (mut repeats, mut repeated) = (BinaryHeap::new(), 0);
        distinct.dedup_by(|&mut again, &mut first| {
            let is_repeat = columns(again) == columns(first);
            if is_repeat {
                repeated += 1;
                repeats.push((again, first));
                if repeats.len() > examples {
                    repeats.pop();
                }
            }
            is_repeat
        });

        let solutions = Count::new(self.puzzle).queens(self.queens).unique(is_unique).control(control).run()?.solutions;
        let wanted = (solutions - distinct.len() as u128).min(examples as u128) as usize;
        let (mut first_missing, mut given, mut listed) = (Vec::new(), distinct.iter().peekable(), Vec::new());
        if wanted > 0 {
            let report =
                List::new(self.puzzle).queens(self.queens).unique(is_unique).control(control).run(|solution| {
                    listed.clear();
                    append(&mut listed, size, solution.queens());
                    if given.next_if(|&&answer| columns(answer) == listed).is_none() {
                        first_missing.push(solution.clone());
                    }
                    if first_missing.len() == wanted { Break(()) } else { Continue(()) }
                })?;
            if report.end == ListEnd::Stopped {
                return Err(SearchError::Stopped);
            }
        }
        Ok(GradeReport {
            solutions,
            found: distinct.len() as u128,
            repeated,
            first_repeats: repeats
                .into_sorted_vec()
                .iter()
                .map(|&(again, first)| (self.labels[again], self.labels[first]))
                .collect(),
            first_missing,
        })
    }
}

fn append(columns: &mut Vec<u16>, size: u64, queens: impl Iterator<Item = Square>) {
    let start = columns.len();
    columns.resize(start + size as usize, NO_QUEEN);
    queens.for_each(|queen| columns[start + queen.row.0 as usize] = queen.column.0 as u16);
}
