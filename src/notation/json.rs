//! The `json` notation, which holds any board. Squares are `[row, column]` from 1, and a diagonal
//! is the sum or the difference of those.

use std::io::{self, Write};

use serde::ser::SerializeTuple;
use serde::{Serialize, Serializer};

use super::shown::Shown;
use super::spec::{Holds, Notation, Parting};
use super::text::Text;
use crate::board::{Board, Diagonal, Solution, Square};

pub(super) const JSON: Notation =
    Notation { name: "json", holds: Holds::EVERYTHING, max_size: u64::MAX, parting: Parting::Nothing, write };

/// Rows and columns count from 1 here and from 0 in a [`Diagonal`].
pub(super) const SUM_OFFSET: i128 = 2;

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    serde_json::to_writer(&mut *text, &BoardJson::of(shown))?;
    text.write_all(b"\n")
}

/// A [`Board`] or a [`Solution`], as this notation has it.
#[derive(Serialize)]
pub(crate) struct BoardJson<'a> {
    n: u64,
    #[serde(serialize_with = "queens")]
    queens: Shown<'a>,
    #[serde(serialize_with = "blocked")]
    blocked: Shown<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonals: Option<Diagonals>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    torus: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    superqueens: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<String>>,
}

impl<'a> BoardJson<'a> {
    fn of(shown: Shown<'a>) -> Self {
        let diagonals = shown.excluded().next().map(|_| Diagonals::of(shown));
        let (torus, superqueens) = (shown.rules.is_torus(), shown.rules.is_superqueens());
        let regions = shown.rules.regions().map(|regions| super::regions::rows(regions).collect());
        Self { n: shown.size(), queens: shown, blocked: shown, diagonals, torus, superqueens, regions }
    }

    /// Those of the board that it solves.
    #[cfg(feature = "serde")]
    pub fn with_rules(solution: &'a Solution) -> Self {
        let mut shown = Shown::solution(solution);
        shown.rules = solution.rules();
        Self::of(shown)
    }
}

impl<'a> From<&'a Board> for BoardJson<'a> {
    fn from(board: &'a Board) -> Self {
        Self::of(Shown::board(board))
    }
}

impl<'a> From<&'a Solution> for BoardJson<'a> {
    fn from(solution: &'a Solution) -> Self {
        Self::of(Shown::solution(solution))
    }
}

/// As a stream: a solution by formula can be larger than memory.
fn queens<S: Serializer>(shown: &Shown<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(shown.queens().map(FromOne))
}

fn blocked<S: Serializer>(shown: &Shown<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(shown.blocked().map(FromOne))
}

struct FromOne(Square);

impl Serialize for FromOne {
    /// A tuple of the two would be copied just after it is stored, which stalls and takes half as long again.
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pair = serializer.serialize_tuple(2)?;
        pair.serialize_element(&(self.0.row.0 + 1))?;
        pair.serialize_element(&(self.0.column.0 + 1))?;
        pair.end()
    }
}

/// The excluded sums and differences, of rows and columns from 1.
#[derive(Default, Serialize)]
pub(super) struct Diagonals {
    pub sum: Vec<i128>,
    pub difference: Vec<i128>,
}

impl Diagonals {
    pub fn of(shown: Shown<'_>) -> Self {
        let mut lists = Self::default();
        shown.excluded().for_each(|diagonal| match diagonal {
            Diagonal::Sum(sum) => lists.sum.push(sum + SUM_OFFSET),
            Diagonal::Difference(difference) => lists.difference.push(difference),
        });
        lists
    }
}

/// By way of text, since a diagonal may be past the 64 bits that `serde_json::to_value` takes.
pub(crate) fn to_value(board: &Board) -> serde_json::Value {
    let text = serde_json::to_vec(&BoardJson::from(board));
    text.and_then(|text| serde_json::from_slice(&text)).expect("JSON holds any board")
}
