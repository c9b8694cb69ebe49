//! What the registry knows about an algorithm.

use super::observer::{Counter, Flow, Watcher};
use super::options::AlgorithmOption;
use super::problem::Problem;
use crate::board::Rules;

pub(crate) struct Definition {
    pub name: &'static str,
    /// Its number in the eight-way comparison.
    pub number: Option<u8>,
    pub summary: &'static str,
    /// Lines are numbered from 1.
    pub pseudocode: &'static [&'static str],
    pub kind: Kind,
    /// Whether it is in the registry. Any other tells no steps, takes any constraints, and has a fixed
    /// seed unless it is given one.
    pub is_classic: bool,
    pub is_random: bool,
    /// Whether it can place fewer queens than there are rows.
    pub takes_fewer_queens: bool,
    /// Whether it keeps these rules, which are not the plain ones.
    pub honours: fn(&Rules) -> bool,
    pub start: Start,
    pub counters: &'static [Counter],
    pub options: &'static [AlgorithmOption],
    /// The state that is worth watching beside the board.
    pub panels: &'static [Panel],
    pub limit: Limit,
    /// At most this much memory, beyond the problem's own.
    pub bytes: fn(&Problem<'_>) -> f64,
    pub search: Searches,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// Finds every solution, so it can prove that there is none. Takes any constraints.
    Complete,
    /// Complete while this option has its first value.
    CompleteByDefault(&'static AlgorithmOption),
    /// May find one solution of an empty board.
    Incomplete,
    /// Gives one solution of every empty board that has any.
    Formula,
}

/// The boards that a search can be told to start from.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Start {
    None,
    /// With a queen in each column.
    Columns,
    /// With a queen in each column and in each row.
    Permutation,
}

/// A picture of an algorithm's state, which the visualiser rebuilds from its steps.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Panel {
    CallStack,
    Stack,
    /// The queens, for a method whose pseudocode shows neither a stack nor a call.
    Choices,
    Positions,
    Arrays,
    Masks,
    /// The squares left in each row.
    Domains,
    /// The squares left in each row and each column.
    Links,
    /// Each `remove` must take back the latest queen.
    Tree,
    /// The attacking pairs after each move.
    Successors,
    /// Annealing's temperature, chance and draw.
    Chance,
    /// A child and its two parents.
    Family,
    Population,
    /// The attacking pairs, over time.
    Curve,
    /// The queens that each attempt placed.
    Attempts,
}

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Size(u64),
    /// For a method that recurses, or that lists the open squares.
    UnfilledRows(u64),
}

/// One function, compiled for each observer.
pub(crate) struct Searches {
    pub silent: fn(&Problem<'_>, &mut Watcher<'_, false>) -> Flow,
    pub traced: fn(&Problem<'_>, &mut Watcher<'_, true>) -> Flow,
}

macro_rules! for_both_observers {
    ($search:ident) => {
        $crate::algorithms::Searches {
            silent: |problem, observer| $search(problem, observer),
            traced: |problem, observer| $search(problem, observer),
        }
    };
}
pub(crate) use for_both_observers;

impl Limit {
    /// A coordinate fits in 31 bits, so a diagonal fits in 32.
    pub const MAX_SEARCHED_SIZE: u64 = 2_000_000_000;

    pub const ANY_SEARCH: Self = Self::Size(Self::MAX_SEARCHED_SIZE);

    /// Shallow enough for a new thread's stack of 2 MB, even without the optimiser.
    pub const RECURSION: Self = Self::UnfilledRows(1024);
}

impl Definition {
    /// The usual values for an exhaustive search.
    pub(crate) const fn complete(name: &'static str, search: Searches) -> Self {
        Self {
            name,
            number: None,
            summary: "",
            pseudocode: &[],
            kind: Kind::Complete,
            is_classic: true,
            is_random: false,
            takes_fewer_queens: false,
            honours: |_| false,
            start: Start::None,
            counters: &[Counter::Tests, Counter::Placements, Counter::Backtracks],
            options: &[],
            panels: &[Panel::CallStack, Panel::Tree],
            limit: Limit::RECURSION,
            bytes: |problem| 48.0 * problem.size as f64,
            search,
        }
    }

    /// The usual values for a random search.
    pub(crate) const fn incomplete(name: &'static str, search: Searches) -> Self {
        Self {
            kind: Kind::Incomplete,
            is_random: true,
            counters: &[Counter::Attempts, Counter::LocalOptima, Counter::Steps],
            panels: &[Panel::Successors, Panel::Curve],
            limit: Limit::ANY_SEARCH,
            ..Self::complete(name, search)
        }
    }

    /// The usual values for a search that moves queens within their columns.
    pub(crate) const fn local(name: &'static str, search: Searches) -> Self {
        Self { start: Start::Columns, ..Self::incomplete(name, search) }
    }
}
