//! A row for each file, which is graded by itself: as a table, as CSV and as JSON.

use std::fmt;

use super::GradeError;
use super::report::Grade;
use super::source::Source;
use super::task::Task;
use crate::engine::Verdict;
use crate::notation::ReadError;
use crate::words::{csv_text, printable};

const UNREADABLE: &str = "unreadable";
const COUNTS: [&str; 4] = ["found", "missing", "repeated", "wrong"];

/// A class's results, from [`Grading::gradebook`](super::Grading::gradebook).
///
/// It displays as the table that `queens check --each` prints, and serialises as a list of its rows.
///
/// ```
/// let files = [("ada.txt", "2 4 1 3\n3 1 4 2\n"), ("bob.txt", "2 4 1 3\n")];
/// let book = queens::Grading::new().gradebook(files.map(|(name, text)| (name, Ok(text.as_bytes()))))?;
/// assert_eq!(
///     book.to_csv(),
///     "file,verdict,found,missing,repeated,wrong,reason,n\n\
///      ada.txt,correct,2,0,0,0,,4\n\
///      bob.txt,failed,1,1,0,0,,4\n"
/// );
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
#[non_exhaustive]
pub struct Gradebook {
    /// In the order of the files.
    pub rows: Vec<GradebookRow>,
}

/// One file's result. It serialises as a line of `queens check --each --json`.
///
/// ```
/// let book = queens::Grading::new().gradebook([("eve.txt", std::fs::File::open("no/such/file"))])?;
/// let row = &book.rows[0];
/// assert_eq!((row.verdict, row.passes, row.found), ("unreadable", false, None));
/// assert!(row.reason.is_some());
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradebookRow {
    /// The file's name.
    pub file: String,
    /// `correct`, `failed` or `unreadable`; or where the last board is judged, the name of its [`Verdict`].
    pub verdict: &'static str,
    /// Whether it is all that was asked for.
    pub passes: bool,
    /// As in a [`Grade`]. Where the last board is judged, 1 if it passes.
    pub found: Option<u128>,
    /// As in a [`Grade`].
    pub missing: Option<u128>,
    /// As in a [`Grade`].
    pub repeated: Option<u128>,
    /// As in a [`Grade`]. Where the last board is judged, 1 if it fails.
    pub wrong: Option<u128>,
    /// Why the file, or the first of its answers that could not be read, was not.
    pub reason: Option<String>,
    /// The size of the board.
    pub size: Option<u64>,
}

impl Task<'_> {
    /// A file's row, as a list of every solution or by its last board.
    pub(crate) fn row<S: Source>(&self, file: String, source: &mut S, by_last: bool) -> Result<GradebookRow, S::Error> {
        if !by_last {
            return Ok(GradebookRow::of_grade(file, self.grade(source)?));
        }
        // An error after the last board may be the real last one.
        let mut last = None;
        while let Some(found) = self.next(source)? {
            last = Some(found);
        }
        let board = last.ok_or(GradeError::Read(ReadError::NoBoard))??.board;
        let (size, verdict) = (Some(board.size()), self.judge(board)?.report.verdict);
        let passes = verdict == Verdict::Solved || verdict == Verdict::Partial && self.takes_partial;
        let [found, wrong] = [passes, !passes].map(|is_so| Some(is_so.into()));
        Ok(GradebookRow { passes, found, wrong, size, ..GradebookRow::blank(file, verdict.name()) })
    }
}

impl GradebookRow {
    fn blank(file: String, verdict: &'static str) -> Self {
        let [found, missing, repeated, wrong] = [None; 4];
        Self { file, verdict, passes: false, found, missing, repeated, wrong, reason: None, size: None }
    }

    fn of_grade(file: String, grade: Grade) -> Self {
        let [found, missing, repeated, wrong] = [grade.found, grade.missing, grade.repeated, grade.wrong].map(Some);
        let (verdict, passes, size) = (grade.verdict(), grade.passes(), Some(grade.size));
        Self { file, verdict, passes, found, missing, repeated, wrong, reason: grade.unreadable, size }
    }

    pub(crate) fn unreadable(file: String, cause: impl ToString) -> Self {
        Self { reason: Some(printable(&cause.to_string())), ..Self::blank(file, UNREADABLE) }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_unreadable(&self) -> bool {
        self.verdict == UNREADABLE
    }

    fn counts(&self) -> [Option<String>; 4] {
        [self.found, self.missing, self.repeated, self.wrong].map(|count| count.map(|count| count.to_string()))
    }

    /// The size, the counts and the reason. What is not known is empty.
    fn cells(&self) -> (String, [String; 4], &str) {
        let size = self.size.map(|size| size.to_string()).unwrap_or_default();
        (size, self.counts().map(Option::unwrap_or_default), self.reason.as_deref().unwrap_or_default())
    }

    pub(crate) fn in_table(&self, width: usize) -> String {
        let (size, counts, reason) = self.cells();
        table_line(width, [&printable(&self.file), self.verdict, &size, reason], counts)
    }

    pub(crate) fn in_csv(&self) -> String {
        let (size, counts, reason) = self.cells();
        format!("{},{},{},{},{size}", csv_text(&self.file), self.verdict, counts.join(","), csv_text(reason))
    }
}

fn table_line(width: usize, [file, verdict, size, reason]: [&str; 4], counts: [impl fmt::Display; 4]) -> String {
    let [found, missing, repeated, wrong] = counts;
    format!("{file:width$}  {verdict:10}  {size:>2}  {found:>7}  {missing:>7}  {repeated:>8}  {wrong:>5}  {reason}")
        .trim_end()
        .to_owned()
}

impl Gradebook {
    /// For a spreadsheet, which will take no file's name for a formula.
    pub fn to_csv(&self) -> String {
        let lines = [Self::csv_heading()].into_iter().chain(self.rows.iter().map(GradebookRow::in_csv));
        lines.map(|line| line + "\n").collect()
    }

    pub(crate) fn csv_heading() -> String {
        format!("file,verdict,{},reason,n", COUNTS.join(","))
    }

    /// With the width of the first column, for files of these names.
    pub(crate) fn table_heading(files: impl Iterator<Item = impl AsRef<str>>) -> (String, usize) {
        let width = files.map(|file| file.as_ref().chars().count()).max().unwrap_or(0).clamp("file".len(), 60);
        (table_line(width, ["file", "verdict", "n", "reason"], COUNTS), width)
    }
}

impl fmt::Display for Gradebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, width) = Self::table_heading(self.rows.iter().map(|row| &row.file));
        f.write_str(&heading)?;
        self.rows.iter().try_for_each(|row| write!(f, "\n{}", row.in_table(width)))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for GradebookRow {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut row = serializer.serialize_struct("GradebookRow", 8)?;
        row.serialize_field("file", &self.file)?;
        row.serialize_field("verdict", self.verdict)?;
        COUNTS.into_iter().zip(self.counts()).try_for_each(|(name, count)| row.serialize_field(name, &count))?;
        row.serialize_field("reason", &self.reason)?;
        row.serialize_field("n", &self.size)?;
        row.end()
    }
}
