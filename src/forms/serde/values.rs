//! Names, squares, lines, algorithms and heat maps. As in all our JSON, rows and columns are numbered from 1.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Column, Diagonal, Row, Square, Symmetry};
use crate::compare::RunStatus;
use crate::count::kernel::Kernel;
use crate::engine::{Algorithm, HeatMap, Method, Verdict};
use crate::figure::Kind as Figure;
use crate::ledger::Shard;
use crate::notation::Format;
use crate::puzzle::Difficulty;

macro_rules! as_text {
    ($($type:ty),*) => {$(
        /// As it displays.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Difficulty, Figure, Format, Kernel, Method, Shard, Symmetry, Verdict);

macro_rules! from_one {
    ($($type:ty),*) => {$(
        /// Its number, from 1.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let number = self.0.checked_add(1).ok_or_else(|| serde::ser::Error::custom("this is on no board"))?;
                serializer.serialize_u64(number)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let index = u64::deserialize(deserializer)?.checked_sub(1);
                index.map(Self).ok_or_else(|| D::Error::custom("rows and columns are numbered from 1"))
            }
        }
    )*};
}

from_one!(Row, Column);

/// As `[row, column]`, from 1.
impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row, self.column).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(row, column)| Self { row, column })
    }
}

/// Of rows and columns from 1.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Diagonal", rename_all = "lowercase")]
pub(super) enum ShownDiagonal {
    Sum(i128),
    Difference(i128),
}

impl ShownDiagonal {
    pub fn diagonal(self) -> Diagonal {
        match self {
            Self::Sum(sum) => Diagonal::Sum(sum.saturating_sub(2)),
            Self::Difference(difference) => Diagonal::Difference(difference),
        }
    }
}

/// As `{"sum": 5}` or `{"difference": -1}`, of rows and columns from 1.
impl Serialize for Diagonal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shown = match *self {
            Self::Sum(sum) => ShownDiagonal::Sum(sum.saturating_add(2)),
            Self::Difference(difference) => ShownDiagonal::Difference(difference),
        };
        shown.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Diagonal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ShownDiagonal::deserialize(deserializer).map(ShownDiagonal::diagonal)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Algorithm", deny_unknown_fields)]
struct Choice {
    name: String,
    #[serde(default)]
    options: BTreeMap<String, String>,
}

/// As its `name`, and the `options` that were set, each written as on the command line.
impl Serialize for Algorithm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let given = self.options().iter().filter_map(|it| Some((it.name().to_owned(), self.settings.text(it)?)));
        Choice { name: self.name().to_owned(), options: given.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Algorithm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Choice { name, options } = Choice::deserialize(deserializer)?;
        let set = |algorithm: Self, (option, value): (&String, &String)| algorithm.with_option(option, value);
        name.parse().and_then(|algorithm| options.iter().try_fold(algorithm, set)).map_err(D::Error::custom)
    }
}

/// As its name.
impl Serialize for RunStatus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A list that is not held: a heat map of a wide board has far more squares than numbers in memory.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// As its `size`, its `solutions` and its `rows`.
impl Serialize for HeatMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("HeatMap", 3)?;
        fields.serialize_field("size", &self.size())?;
        fields.serialize_field("solutions", &self.solutions())?;
        fields.serialize_field("rows", &Streamed(self.rows().map(Streamed)))?;
        fields.end()
    }
}
