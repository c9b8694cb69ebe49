//! Grades what students' programs print: from a text to a grade, and from many texts to a gradebook.

mod book;
mod error;
mod grading;
mod judged;
mod report;
mod source;
mod task;

pub use book::{Gradebook, GradebookRow};
pub use error::GradeError;
pub use grading::Grading;
pub use report::{Grade, WrongAnswer};
#[cfg(feature = "cli")]
pub(crate) use {
    judged::Judged,
    source::{Answer, Source},
    task::Task,
};
