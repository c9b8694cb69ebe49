//! Boards and solutions, in the `json` notation.
//!
//! That leaves out the fields that are not in use, which a format without names for its fields can't do. So such a
//! format gets the JSON as a string.

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::values::ShownDiagonal;
use crate::board::{Board, Regions, Rules, Solution, Square};
use crate::forms::boards::regions_of_rows;
use crate::forms::error::{ConversionError, because};
use crate::forms::vectors::without_conflict;
use crate::notation::{BoardJson, region_rows, rules};

/// A misspelt field would change the puzzle unseen, so it is refused.
#[derive(Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct Fields {
    n: u64,
    #[serde(default)]
    queens: Vec<Square>,
    #[serde(default)]
    blocked: Vec<Square>,
    #[serde(default)]
    diagonals: Option<Diagonals>,
    #[serde(default)]
    torus: bool,
    #[serde(default)]
    superqueens: bool,
    #[serde(default)]
    regions: Option<Regions>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Diagonals {
    sum: Vec<i128>,
    difference: Vec<i128>,
}

impl Fields {
    fn board(self) -> Result<Board, ConversionError> {
        let mut board = Board::with_queens(self.n, self.queens).map_err(because)?;
        self.blocked.into_iter().try_for_each(|square| board.block(square)).map_err(because)?;
        let Diagonals { sum, difference } = self.diagonals.unwrap_or_default();
        let mut shown =
            sum.into_iter().map(ShownDiagonal::Sum).chain(difference.into_iter().map(ShownDiagonal::Difference));
        shown.try_for_each(|shown| board.exclude(shown.diagonal())).map_err(because)?;
        let all = [Rules::new(self.torus, self.superqueens), self.regions.map_or(Rules::Plain, Rules::Regions)];
        all.iter().try_fold(board, rules::added).map_err(because)
    }
}

fn write<S: Serializer>(json: &BoardJson<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return json.serialize(serializer);
    }
    serializer.serialize_str(&serde_json::to_string(json).map_err(S::Error::custom)?)
}

/// In the `json` notation, with its rules: `{"n":4,"queens":[[1,2]],"blocked":[]}`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(&self.into(), serializer)
    }
}

/// Fails for a square that is off the board, rules that don't fit it, or a field that a board does not have.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = match deserializer.is_human_readable() {
            true => Fields::deserialize(deserializer)?,
            false => serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)?,
        };
        fields.board().map_err(D::Error::custom)
    }
}

/// As a [`Board`] with its queens, under the rules of the board that it solves.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(&BoardJson::with_rules(self), serializer)
    }
}

/// As a [`Board`], and then fails if its queens break a rule.
impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        without_conflict(&Board::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// As a string of marks for each row.
impl Serialize for Regions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        region_rows(self).collect::<Vec<_>>().serialize(serializer)
    }
}

/// A row of [`Regions`], as the notation lets people write it.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a row of regions, as a string of marks or a list of numbers")]
enum Marks {
    Text(String),
    Numbers(Vec<u64>),
}

impl<'de> Deserialize<'de> for Regions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = |marks| match marks {
            Marks::Text(text) => text,
            Marks::Numbers(numbers) => numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" "),
        };
        let rows: Vec<String> = match deserializer.is_human_readable() {
            true => Vec::deserialize(deserializer)?.into_iter().map(text).collect(),
            false => Vec::deserialize(deserializer)?,
        };
        regions_of_rows(&rows).map_err(D::Error::custom)
    }
}
