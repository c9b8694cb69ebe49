//! The request for a grade or a gradebook.

use std::io::{self, Read};

use super::source::Text;
use super::task::Task;
use super::{Grade, GradeError, Gradebook, GradebookRow};
use crate::board::Board;
use crate::control::Control;
use crate::engine::SearchError;
use crate::notation::{ReadError, ReadOptions};

/// A request to grade what a program printed, in any notation and among any prose, as a list that should have
/// every solution once.
///
/// ```
/// use queens::{Board, Grading};
///
/// let output = "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\nDone in 0.1 s\n";
/// assert!(Grading::new().run(output.as_bytes())?.passes());
///
/// // Each is the other's mirror image, so one would have done.
/// let puzzle = Board::new(4);
/// let grade = Grading::new().against(&puzzle).unique(true).run(output.as_bytes())?;
/// assert_eq!(grade.first_repeats, ["line 2 is in the class of line 1"]);
/// # Ok::<(), queens::GradeError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is graded until `run` or `gradebook` is called"]
pub struct Grading<'a> {
    task: Task<'a>,
    options: ReadOptions,
    by_last: bool,
}

impl<'a> Grading<'a> {
    /// For the empty board of whatever size most of the first answers have.
    pub fn new() -> Self {
        Self::default()
    }

    /// The puzzle that the boards answer. Each must have its size, is judged by its rules, and has its queens,
    /// blocked squares and excluded diagonals added.
    pub fn against(mut self, puzzle: &'a Board) -> Self {
        self.task.puzzle = Some(puzzle);
        self
    }

    /// Asks for this many queens in all, the fixed ones included.
    pub fn queens(mut self, queens: u64) -> Self {
        self.task.queens = Some(queens);
        self
    }

    /// Asks for one solution from each class of rotations and reflections. Any member will do.
    pub fn unique(mut self, unique: bool) -> Self {
        self.task.is_unique = unique;
        self
    }

    /// Has a [gradebook](Self::gradebook) judge only the last board of each file, for programs that print their
    /// steps on the way to one solution.
    pub fn last(self, last: bool) -> Self {
        Self { by_last: last, ..self }
    }

    /// Passes a [last](Self::last) board that lacks queens, if those that it has break no rule.
    pub fn partial(mut self, partial: bool) -> Self {
        self.task.takes_partial = partial;
        self
    }

    /// Reads the answers in this way.
    pub fn reading(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Stops when `control` says so.
    pub fn control(mut self, control: Control<'a>) -> Self {
        self.task.control = control;
        self
    }

    /// Grades one text.
    ///
    /// # Errors
    ///
    /// If none of its answers can be read; if the puzzle is past a [`Grader`](crate::Grader)'s limits; if the work is
    /// stopped; or if only the last board was asked for.
    pub fn run(&self, input: impl Read) -> Result<Grade, GradeError> {
        self.check_request()?;
        if self.by_last {
            let reason = "a grade is of every solution; a gradebook can judge the last board".to_owned();
            return Err(SearchError::Unsupported { reason }.into());
        }
        let mut text = self.text(input);
        let grade = self.task.grade(&mut text)?;
        Ok(Grade { notes: text.notes, ..grade })
    }

    /// Grades each file by itself. A file is its name, and the result of opening it. One that can't be graded has
    /// a row that says why.
    ///
    /// ```
    /// use queens::notation::{Base, ReadOptions};
    /// use queens::{Control, Grading};
    ///
    /// let grading = Grading::new().last(true).partial(true).queens(4);
    /// let grading = grading.reading(ReadOptions::new().base(Base::Zero)).control(Control::new());
    /// let book = grading.gradebook([("ada.txt", Ok("0 1 2 3\n1 3 0 2\n".as_bytes()))])?;
    /// assert_eq!((book.rows[0].verdict, book.rows[0].passes), ("solved", true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the work is stopped, or the request contradicts itself.
    pub fn gradebook(
        &self,
        files: impl IntoIterator<Item = (impl ToString, io::Result<impl Read>)>,
    ) -> Result<Gradebook, SearchError> {
        self.check_request()?;
        let mut rows = Vec::new();
        for (name, input) in files {
            let graded = input
                .map_err(|error| ReadError::Io(error).into())
                .and_then(|input| self.task.row(name.to_string(), &mut self.text(input), self.by_last));
            rows.push(match graded {
                Err(GradeError::Search(SearchError::Stopped)) => return Err(SearchError::Stopped),
                Err(error) => GradebookRow::unreadable(name.to_string(), error),
                Ok(row) => row,
            });
        }
        Ok(Gradebook { rows })
    }

    fn check_request(&self) -> Result<(), SearchError> {
        let reason = match self.by_last {
            true if self.task.is_unique => "one solution from each class can't be asked of the last board alone",
            false if self.task.takes_partial => "a partial board may pass only where the last board alone is judged",
            _ => return Ok(()),
        };
        Err(SearchError::Unsupported { reason: reason.to_owned() })
    }

    fn text<'r>(&self, input: impl Read + 'r) -> Text<'r> {
        let mut options = self.options.clone();
        if let Some(puzzle) = self.task.puzzle {
            options = options.size(puzzle.size());
            // So that the reader takes a word of them, in a title, as no news.
            if !puzzle.rules().is_plain() {
                options = options.rules(puzzle.rules().clone());
            }
        }
        Text { readings: options.read_all(input), has_puzzle: self.task.puzzle.is_some(), notes: Vec::new() }
    }
}
