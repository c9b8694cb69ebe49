//! A grade, in figures, in words and as JSON.

use std::fmt;

use super::judged::named;
use crate::board::{Board, Rules, Solution};
use crate::notation::columns_of;
use crate::words::counted;

/// A few at a time are enough to find a bug, and keep all three kinds of fault on one screen.
const SHOWN: usize = 10;

/// How a text's answers compare with all the solutions. Each list names the first 100 of its kind.
///
/// It displays as `queens check --all` prints it, and serialises as that command's JSON.
///
/// ```
/// let grade = queens::Grading::new().run("2 4 1 3\n2 4 1 3\n".as_bytes())?;
/// assert_eq!((grade.passes(), grade.verdict()), (false, "failed"));
/// assert_eq!((grade.found, grade.missing, grade.repeated, grade.wrong), (1, 1, 1, 0));
/// assert_eq!(grade.first_repeats, ["line 2 repeats line 1"]);
/// assert!(grade.to_string().starts_with("failed: 1 of the 2 solutions of the 4 x 4 board"));
/// # Ok::<(), queens::GradeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The size of the board.
    pub size: u64,
    /// The number of solutions that there are.
    pub solutions: u128,
    /// The number of answers, right or wrong.
    pub answers: u128,
    /// The number of solutions among them.
    pub found: u128,
    /// The number of solutions that no answer has.
    pub missing: u128,
    /// The number of answers that were given before.
    pub repeated: u128,
    /// The number of answers that are no solution, or can't be read.
    pub wrong: u128,
    /// In lexicographic order.
    pub first_missing: Vec<Solution>,
    /// Each in words, with its line and that of its original.
    pub first_repeats: Vec<String>,
    /// In the order of their lines.
    pub first_wrong: Vec<WrongAnswer>,
    /// Anything that the reader had to assume.
    pub notes: Vec<String>,
    /// Why the first answer that could not be read was not.
    pub(super) unreadable: Option<String>,
    pub(super) is_unique: bool,
    pub(super) rules: Rules,
}

/// An answer that is no solution.
///
/// ```
/// let grade = queens::Grading::new().run("2 4 1 3\n3 1 2 4\n".as_bytes())?;
/// let wrong = &grade.first_wrong[0];
/// assert!(wrong.message.starts_with("line 2: ") && wrong.message.contains("attack each other"));
/// assert_eq!(wrong.board, Some("3 1 2 4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct WrongAnswer {
    /// Its line, and its first fault.
    pub message: String,
    /// The answer on the puzzle, if it could be read and is of the right size.
    pub board: Option<Board>,
}

impl Grade {
    /// Whether the answers are every solution, each once.
    pub fn passes(&self) -> bool {
        self.missing == 0 && self.repeated == 0 && self.wrong == 0
    }

    /// `correct` or `failed`.
    pub fn verdict(&self) -> &'static str {
        if self.passes() { "correct" } else { "failed" }
    }

    /// The missing, the repeated and the wrong.
    fn examples(&self) -> [Vec<String>; 3] {
        [
            self.first_missing.iter().map(|solution| columns_of(solution).to_string()).collect(),
            self.first_repeats.clone(),
            self.first_wrong.iter().map(|answer| answer.message.clone()).collect(),
        ]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, found) = (named(self.size, &self.rules), self.found);
        let solutions = counted(self.solutions, if self.is_unique { "distinct solution" } else { "solution" });
        if self.passes() {
            return write!(f, "correct: all {solutions} of {board}, each once");
        }
        let given = counted(self.answers, "answer");
        write!(f, "failed: {found} of the {solutions} of {board}, in {given}")?;
        let kinds = [
            (self.missing, "missing, as each row's column from 1"),
            (self.repeated, "repeated"),
            (self.wrong, "wrong"),
        ];
        for ((count, kind), examples) in kinds.into_iter().zip(self.examples()).filter(|((count, _), _)| *count > 0) {
            write!(f, "\n{count} {kind}:")?;
            let shown = examples.len().min(SHOWN);
            examples[..shown].iter().try_for_each(|example| write!(f, "\n  {example}"))?;
            if count > shown as u128 {
                write!(f, "\n  and {} more", count - shown as u128)?;
            }
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Grade {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut report = serializer.serialize_struct("Grade", 9)?;
        report.serialize_field("verdict", self.verdict())?;
        report.serialize_field("n", &self.size)?;
        // Counts are strings, as in every report.
        let names = ["solutions", "answers", "found", "missing", "repeated", "wrong"];
        let counts = [self.solutions, self.answers, self.found, self.missing, self.repeated, self.wrong];
        names.into_iter().zip(counts).try_for_each(|(name, count)| report.serialize_field(name, &count.to_string()))?;
        let examples: std::collections::BTreeMap<_, _> = names[3..].iter().zip(self.examples()).collect();
        report.serialize_field("examples", &examples)?;
        report.end()
    }
}
