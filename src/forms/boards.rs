//! Boards, solutions and rules as text, by way of the notations.

use std::fmt;
use std::str::FromStr;

use super::error::{ConversionError, because};
use super::names::as_a_name;
use super::vectors::without_conflict;
use crate::board::{Board, Regions, Rules, Solution};
use crate::notation::{Base, Format, ReadOptions, Writer, columns_of, region_rows};

/// A smaller grid may be taken for something else.
const LEAST_DRAWN_SIZE: u64 = 4;

/// As a grid up to size 64, and above that as columns if every row has a queen; with its regions; or as JSON where
/// those would lose anything. There is no end of line, and `parse` gives the same board back.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Some(Format::default_for_puzzle(self)).filter(|&format| match format {
            Format::Columns => self.queen_count() == self.size(),
            _ => self.size() >= LEAST_DRAWN_SIZE,
        });
        let written = |format| {
            let mut writer = Writer::new(Vec::new(), format);
            writer.write_board(self).ok().map(|()| writer.into_inner())
        };
        let text = usual.and_then(written).or_else(|| written(Format::Json)).ok_or(fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&text).trim_end())
    }
}

/// Each row's column from 1, or `.` for a row with no queen. Under regions, whose queens may share a long diagonal,
/// it displays as its [`Board`] does.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rules().regions() {
            Some(_) => Board::try_from(self).map_err(|_| fmt::Error)?.fmt(f),
            None => columns_of(self).fmt(f),
        }
    }
}

/// From a board in any notation, whose queens break none of its rules. Rows may be empty, as they are in a
/// solution with fewer queens; `try_from` a [`Board`] refuses that.
impl FromStr for Solution {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        // The reader would doubt a list that is this short, or this empty.
        let entries = || text.split_ascii_whitespace();
        if entries().all(|entry| entry == ".") && !text.trim().contains('\n') {
            return without_conflict(&Board::new(entries().count() as u64));
        }
        let is_own = text.trim().bytes().all(|byte| byte.is_ascii_digit() || b". ".contains(&byte))
            && entries().all(|entry| entry != "0")
            && (entries().nth(1).is_some() || text.trim() == "1");
        let options =
            if is_own { ReadOptions::new().format(Format::Columns).base(Base::One) } else { ReadOptions::new() };
        without_conflict(&options.read(text.as_bytes()).map_err(because)?.board)
    }
}

/// A line of marks for each row, with spaces between them unless each is one character.
impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&region_rows(self).collect::<Vec<_>>().join("\n"))
    }
}

/// From just the rows of marks, on lines of their own or with `/` between them. A [`Board`] can be parsed from a
/// whole file.
impl FromStr for Regions {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        let rows = text.trim_start_matches('\u{feff}').split(['\n', '/']).filter(|row| !row.trim().is_empty());
        regions_of_rows(&rows.take(Self::MAX_SIZE as usize + 1).collect::<Vec<_>>())
    }
}

pub(super) fn regions_of_rows(rows: &[impl AsRef<str>]) -> Result<Regions, ConversionError> {
    let marks = |row: &str| -> Vec<String> {
        let most = Regions::MAX_SIZE as usize + 1;
        match rows.len() == 1 || row.contains(char::is_whitespace) {
            true => row.split_whitespace().take(most).map(String::from).collect(),
            false => row.chars().take(most).map(String::from).collect(),
        }
    };
    Regions::new(rows.iter().map(|row| marks(row.as_ref().trim()))).map_err(because)
}

/// From `plain`, `torus`, `superqueens` or `torus-superqueens`; from the words in which those display themselves;
/// or from the rows of [`Regions`].
impl FromStr for Rules {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        let wanted = as_a_name(text);
        let named = [
            ("plain", Self::Plain),
            ("torus", Self::Torus),
            ("superqueens", Self::Superqueens),
            ("torus-superqueens", Self::TorusSuperqueens),
        ];
        let names = named.each_ref().map(|(name, _)| *name).join(", ");
        match named.into_iter().find(|(name, rules)| wanted == *name || wanted == as_a_name(&rules.to_string())) {
            Some((_, rules)) => Ok(rules),
            None if text.trim().contains(['\n', '/']) => text.parse().map(Self::Regions),
            None => Err(because(format_args!("no rules are called {text:?}; give {names}, or the rows of regions"))),
        }
    }
}
