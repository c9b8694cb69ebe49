//! Grades, and gradebooks.

use std::fs::File;
use std::io::{self, Read};

use pyo3::prelude::*;
use queens::notation::ReadError;
use queens::{GradeError, GradebookRow, Grading, WrongAnswer};

use crate::board::Board;
use crate::error::{bad_input, of_file};
use crate::read::{Hints, Source};
use crate::watch::Watch;
use crate::with::With;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Task {
    against: Option<Py<Board>>,
    queens: Option<u64>,
    unique: bool,
    last: bool,
    partial: bool,
    hints: Hints,
}

impl Task {
    fn puzzle(&self) -> Option<&queens::Board> {
        self.against.as_ref().map(|puzzle| &*puzzle.get().0)
    }

    fn grading(&self) -> PyResult<Grading<'_>> {
        Ok(Grading::new()
            .unique(self.unique)
            .last(self.last)
            .partial(self.partial)
            .reading(self.hints.options()?)
            .with(self.queens, Grading::queens)
            .with(self.puzzle(), Grading::against))
    }
}

fn open(source: &Source) -> io::Result<Box<dyn Read + '_>> {
    Ok(match source {
        Source::Text(text) => Box::new(&text[..]),
        Source::File(path) => Box::new(File::open(path)?),
    })
}

#[derive(IntoPyObject)]
pub struct Graded {
    verdict: &'static str,
    n: u64,
    solutions: u128,
    answers: u128,
    found: u128,
    missing: u128,
    repeated: u128,
    wrong: u128,
    first_missing: Vec<Board>,
    first_repeats: Vec<String>,
    first_wrong: Vec<(String, Option<Board>)>,
    text: String,
    notes: Vec<String>,
}

#[pyfunction]
pub fn grade(py: Python<'_>, source: Source, task: Task, watch: Watch) -> PyResult<Graded> {
    let grading = task.grading()?;
    watch.run(py, |control| {
        let input = open(&source).map_err(|cause| ReadError::Io(cause).into());
        let grade =
            input.and_then(|input| grading.control(control).run(input)).map_err(|error| match (error, &source) {
                (GradeError::Read(ReadError::Io(cause)), Source::File(path)) => of_file(&cause, path),
                (error, _) => bad_input(error),
            })?;
        let empty = queens::Board::new(grade.size);
        let missing = grade.first_missing.iter().map(|solution| Board::of(solution, task.puzzle().unwrap_or(&empty)));
        let wrong = |answer: WrongAnswer| (answer.message, answer.board.map(Board::from));
        Ok(Graded {
            verdict: grade.verdict(),
            text: grade.to_string(),
            n: grade.size,
            solutions: grade.solutions,
            answers: grade.answers,
            found: grade.found,
            missing: grade.missing,
            repeated: grade.repeated,
            wrong: grade.wrong,
            first_missing: missing.collect::<PyResult<_>>()?,
            first_repeats: grade.first_repeats,
            first_wrong: grade.first_wrong.into_iter().map(wrong).collect(),
            notes: grade.notes,
        })
    })
}

/// A student's answers, or why there are none.
#[derive(FromPyObject)]
pub enum HandedIn {
    Answers(Source),
    Fault((String,)),
}

impl HandedIn {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        match self {
            Self::Answers(source) => open(source),
            Self::Fault((reason,)) => Err(io::Error::other(reason.clone())),
        }
    }
}

#[derive(IntoPyObject)]
pub struct Row {
    file: String,
    verdict: &'static str,
    passes: bool,
    found: Option<u128>,
    missing: Option<u128>,
    repeated: Option<u128>,
    wrong: Option<u128>,
    reason: Option<String>,
    n: Option<u64>,
}

/// Its rows, its table as text, and its CSV.
#[pyfunction]
pub fn gradebook(
    py: Python<'_>,
    files: Vec<(String, HandedIn)>,
    task: Task,
    watch: Watch,
) -> PyResult<(Vec<Row>, String, String)> {
    let grading = task.grading()?;
    let book = watch.run(py, |control| {
        // Each file's count would report its own progress as that of the whole.
        let grading = grading.control(control.on_progress(&|_| ()));
        grading.gradebook(files.iter().map(|(name, work)| (name, work.open()))).map_err(bad_input)
    })?;
    let (table, csv) = (book.to_string(), book.to_csv());
    let row = |GradebookRow { file, verdict, passes, found, missing, repeated, wrong, reason, size, .. }| Row {
        file,
        verdict,
        passes,
        found,
        missing,
        repeated,
        wrong,
        reason,
        n: size,
    };
    Ok((book.rows.into_iter().map(row).collect(), table, csv))
}
