//! What each notation says of itself, for the registry and the writer.

use std::io;

use super::shown::Shown;
use super::text::Text;

/// The most rows in a list, or squares in a list of them.
pub(crate) const MAX_ENTRIES: u64 = 200_000_000;

pub(super) struct Notation {
    pub name: &'static str,
    pub holds: Holds,
    pub max_size: u64,
    pub parting: Parting,
    pub write: fn(&mut Text<'_>, Shown<'_>) -> io::Result<()>,
}

#[derive(Clone, Copy)]
pub(super) struct Holds {
    pub size: bool,
    /// Two queens in one row.
    pub shared_rows: bool,
    pub blocked: bool,
    pub queen_on_blocked: bool,
    pub excluded: bool,
    pub rules: HoldsRules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HoldsRules {
    None,
    /// It shows what they lead to, and does not name them.
    TheirAttacks,
    /// It has no way to write a board without them.
    OnlyRegions,
    Any,
}

impl Holds {
    pub const QUEENS: Self = Self {
        size: true,
        shared_rows: true,
        blocked: false,
        queen_on_blocked: false,
        excluded: false,
        rules: HoldsRules::None,
    };
    pub const EVERYTHING: Self =
        Self { blocked: true, queen_on_blocked: true, excluded: true, rules: HoldsRules::Any, ..Self::QUEENS };
}

/// What comes between two boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parting {
    Nothing,
    BlankLine,
    /// Lines of one square each would read as one board.
    BlankLineBesideOneQueen,
    OneBoardOnly,
    /// They are all drawn together, at the end.
    Sheet(Medium),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Svg,
    Png,
    Tikz,
}
