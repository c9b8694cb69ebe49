//! Where answers come from.

use super::GradeError;
use crate::board::{Board, Rules};
use crate::notation::{ReadError, Readings};

pub(crate) struct Answer {
    pub board: Board,
    /// An index into the source's names.
    pub input: usize,
    pub line: u64,
}

/// One or more inputs, read in turn.
pub(crate) trait Source {
    type Error: From<GradeError>;

    /// The outer error ends the grading, and the inner one is an answer that can't be read.
    fn next(&mut self) -> Result<Option<Result<Answer, Self::Error>>, Self::Error>;

    /// Of the inputs, if there are several.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The answers' size, if it is known before any is read.
    fn size(&self) -> Option<u64> {
        None
    }

    /// Those that it gives to every answer.
    fn rules(&self) -> Rules {
        Rules::Plain
    }

    /// Adds to a board whatever else the source adds to each answer.
    fn add_to(&self, _: &mut Board) -> Result<(), Self::Error> {
        Ok(())
    }

    /// What went wrong, with the input's name if there are several.
    fn explain(&self, error: &Self::Error) -> String;
}

/// The answers in one text.
pub(super) struct Text<'a> {
    pub readings: Readings<'a>,
    pub has_puzzle: bool,
    pub notes: Vec<String>,
}

impl Source for Text<'_> {
    type Error = GradeError;

    fn next(&mut self) -> Result<Option<Result<Answer, GradeError>>, GradeError> {
        match self.readings.next() {
            None => Ok(None),
            Some(Ok(reading)) => {
                self.notes.extend(reading.notes);
                Ok(Some(Ok(Answer { board: reading.board, input: 0, line: reading.line })))
            }
            Some(Err(mut error)) => {
                if let (ReadError::Invalid { reason, .. }, true) = (&mut error, self.has_puzzle) {
                    *reason = reason.replace("--size says", "the puzzle's is");
                }
                if self.readings.has_given_up() { Err(error.into()) } else { Ok(Some(Err(error.into()))) }
            }
        }
    }

    fn explain(&self, error: &GradeError) -> String {
        error.to_string()
    }
}
