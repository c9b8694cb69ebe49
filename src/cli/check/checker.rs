//! From the arguments to the library's task, and to the answers that it takes.

use std::ffi::{OsStr, OsString};

use anyhow::Result;
use queens::{Board, Control, Rules};

use super::arguments::{Arguments, Shape};
use crate::cli::input::{Boards, Entry, InputOptions};
use crate::cli::options::OutputOptions;
use crate::cli::{printable, stop};
use crate::grade::{Answer, Source, Task};

/// What every kind of check works with.
pub(super) struct Checker<'a> {
    pub arguments: &'a Arguments,
    pub options: OutputOptions,
    /// For the boards that are judged.
    pub input: InputOptions,
    pub puzzle: Option<Board>,
    pub shape: Shape,
}

impl Checker<'_> {
    /// With `--each`, a name such as `1042` is a student's file, and not a size.
    pub fn open(&self, argument: &OsStr) -> Result<Boards<'_>> {
        match self.arguments.each {
            true => self.input.open_file(argument, &self.options),
            false => self.input.open_answers(argument, &self.options),
        }
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            puzzle: self.puzzle.as_ref(),
            queens: self.arguments.goal.queens,
            is_unique: self.arguments.unique,
            takes_partial: self.arguments.partial,
            control: Control::new().stop_when(&stop::is_requested),
        }
    }

    pub fn answers<'a>(&'a self, arguments: &'a [OsString]) -> Answers<'a> {
        Answers { checker: self, arguments, open: None, opened: 0 }
    }
}

/// The answers in some arguments, each of which is opened in its turn.
pub(super) struct Answers<'a> {
    checker: &'a Checker<'a>,
    arguments: &'a [OsString],
    open: Option<Boards<'a>>,
    opened: usize,
}

impl Source for Answers<'_> {
    type Error = anyhow::Error;

    fn next(&mut self) -> Result<Option<Result<Answer>>> {
        loop {
            match self.open.as_mut().and_then(|boards| Some((boards.next()?, boards.has_given_up()))) {
                Some((Err(error), true)) => return Err(error),
                Some((found, _)) => {
                    return Ok(Some(found.map(|Entry { board, line }| Answer { board, input: self.opened - 1, line })));
                }
                None => {
                    let Some(argument) = self.arguments.get(self.opened) else { return Ok(None) };
                    (self.open, self.opened) = (Some(self.checker.open(argument)?), self.opened + 1);
                }
            }
        }
    }

    fn names(&self) -> Vec<String> {
        let several = self.arguments.iter().filter(|_| self.arguments.len() > 1);
        several.map(|name| printable(&name.to_string_lossy())).collect()
    }

    fn size(&self) -> Option<u64> {
        self.checker.input.size
    }

    fn rules(&self) -> Rules {
        self.checker.input.rules()
    }

    fn add_to(&self, board: &mut Board) -> Result<()> {
        self.checker.input.add_to(board)
    }

    fn explain(&self, error: &anyhow::Error) -> String {
        if self.arguments.len() == 1 { error.root_cause().to_string() } else { format!("{error:#}") }
    }
}
