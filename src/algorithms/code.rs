//! Pseudocode, with a name for each line that a step can light.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};

/// Makes `PSEUDOCODE`, and a [`CodeLine`] for each line that has a name. After `=>` comes the reason for the
/// steps that light it. A name that no step uses is dead code, which the lints refuse.
macro_rules! pseudocode {
    ($($($name:ident:)? $text:literal $(=> $reason:literal)?,)*) => {
        const PSEUDOCODE: &[&str] = &[$($text),*];
        $(pseudocode!(@line $($name)?, $text $($reason)?);)*
    };
    (@line, $text:literal) => {};
    (@line $name:ident, $text:literal $($reason:literal)?) => {
        const $name: CodeLine = CodeLine::find($text, PSEUDOCODE)$(.because($reason))?;
    };
}
pub(super) use pseudocode;

/// The reason of a line that reports a board, and goes on even if it is a solution.
pub(super) const NO_GOAL_TEST: &str = "this method has no goal test, so it goes on";

#[derive(Clone, Copy, Debug)]
pub(crate) struct CodeLine {
    /// From 1.
    pub number: usize,
    /// A clause for the step's sentence.
    pub reason: Option<&'static str>,
}

impl CodeLine {
    /// For the steps before and after the algorithm's own.
    pub const OUTSIDE: Self = Self { number: 1, reason: None };

    pub const fn find(text: &str, pseudocode: &[&str]) -> Self {
        let (mut index, mut number) = (0, 0);
        while index < pseudocode.len() {
            if pseudocode[index].eq_ignore_ascii_case(text) {
                assert!(number == 0, "two lines are the same");
                number = index + 1;
            }
            index += 1;
        }
        Self { number, reason: None }
    }

    pub const fn because(self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self }
    }
}

impl Serialize for CodeLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number.serialize(serializer)
    }
}

/// A call of a function of the pseudocode: its name, and what it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Call {
    Plain(&'static str),
    /// Held from 0.
    OnRow(&'static str, usize),
    /// A list of this length.
    OnList(&'static str, usize),
}

impl Display for Call {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(name) => write!(f, "{name}()"),
            Self::OnRow(name, row) => write!(f, "{name}({})", row + 1),
            Self::OnList(name, length) => write!(f, "{name}(list of {length})"),
        }
    }
}

impl Serialize for Call {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
