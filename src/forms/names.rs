//! Values that are known by a name.

use std::fmt;
use std::str::FromStr;

use super::error::{ConversionError, because};
use crate::board::Symmetry;
use crate::count::kernel::Kernel;
use crate::engine::{Method, Verdict};
use crate::figure::Kind as Figure;
use crate::notation::Format;
use crate::puzzle::Difficulty;

/// As the names are written: in lower case, with hyphens between words.
pub(super) fn as_a_name(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' '], "-")
}

fn one_of<T: Copy>(what: &str, all: &[T], name: fn(T) -> &'static str, text: &str) -> Result<T, ConversionError> {
    let wanted = as_a_name(text);
    all.iter().copied().find(|&value| name(value) == wanted).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        because(format_args!("no {what} is called {text:?}; there are {}", names.join(", ")))
    })
}

macro_rules! by_name {
    ($($type:ty: $what:literal in $all:expr,)*) => {$(
        /// From its name, in any letter case.
        impl FromStr for $type {
            type Err = ConversionError;

            fn from_str(text: &str) -> Result<Self, ConversionError> {
                one_of($what, $all, Self::name, text)
            }
        }
    )*};
}

by_name! {
    Difficulty: "difficulty" in Self::ALL,
    Figure: "figure" in Self::ALL,
    Format: "format" in Self::ALL,
    Kernel: "kernel" in Self::CHOICES,
    Method: "method" in Self::ALL,
    Symmetry: "symmetry" in &Self::ALL,
    Verdict: "verdict" in &[Self::Solved, Self::Partial, Self::Conflict],
}

macro_rules! as_its_name {
    ($($type:ty),*) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

as_its_name!(Figure, Symmetry, Verdict);
