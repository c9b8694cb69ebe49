//! The classic algorithms, a file each, written to be read beside a textbook.
//!
//! Each is an ordinary function that tells an [`observer::Observer`] what it does. Each such call
//! names a line of the pseudocode at the top of the file, and the `?` after it lets the observer end
//! the search. With the silent observer a call is one addition to a counter.

mod attempt;
mod cell;
mod code;
mod definition;
mod event;
mod observer;
mod options;
mod position;
mod problem;
mod reasons;
mod sentence;
mod shared;
mod taken;
mod typed;

pub use attempt::Attempt;
pub(crate) use cell::Cell;
pub(crate) use code::Call;
pub(crate) use definition::{Definition, Kind, Limit, Panel, Searches, Start, for_both_observers};
pub use event::Step;
pub(crate) use event::{Along, Event, Index, Origin, Verdict};
pub use observer::Counters;
pub(crate) use observer::{Counter, End, Flow, Telling, Watcher};
pub use options::AlgorithmOption;
pub(crate) use options::Settings;
pub(crate) use position::Position;
pub use position::Replay;
pub(crate) use problem::Problem;
pub use reasons::{Ending, Rejection};
pub use typed::{Event as TypedEvent, Impasse};

/// What every algorithm's file needs.
mod prelude {
    pub(super) use std::ops::ControlFlow::{Break, Continue};

    pub(super) use rand::RngExt;

    pub(super) use super::cell::Cell;
    pub(super) use super::code::{Call, CodeLine, pseudocode};
    pub(super) use super::definition::{Definition, Kind, Limit, Panel, Start, for_both_observers};
    pub(super) use super::event::{Event, Stuck, Verdict};
    pub(super) use super::observer::{Counter, End, Flow, Observer};
    pub(super) use super::options::{AlgorithmOption, RESTARTS, Values};
    pub(super) use super::problem::{Problem, Random};
}

/// Every algorithm, in the order in which they are shown.
pub(crate) static REGISTRY: &[&Definition] = &[
    &wirth::DEFINITION,
    &stack::DEFINITION,
    &recursive::DEFINITION,
    &iterative::DEFINITION,
    &bitmask::DEFINITION,
    &forward_checking::DEFINITION,
    &least_constraining::DEFINITION,
    &arc_consistency::DEFINITION,
    &dancing_links::DEFINITION,
    &generate_and_test::DEFINITION,
    &head_first::DEFINITION,
    &tail_first::DEFINITION,
    &random::DEFINITION,
    &random_safe::DEFINITION,
    &naive_blind::DEFINITION,
    &column_blind::DEFINITION,
    &safe_blind::DEFINITION,
    &repair::DEFINITION,
    &population::DEFINITION,
    &explicit::DEFINITION,
    &hill_climbing::DEFINITION,
    &textbook_hill_climbing::DEFINITION,
    &annealing::DEFINITION,
    &textbook_annealing::DEFINITION,
    &beam::DEFINITION,
    &genetic::DEFINITION,
    &min_conflicts::DEFINITION,
    &swap::DEFINITION,
];

mod annealing;
mod arc_consistency;
mod beam;
mod bitmask;
mod column_blind;
mod dancing_links;
pub(crate) mod explicit;
pub(crate) mod forward_checking;
mod generate_and_test;
mod genetic;
mod head_first;
pub(crate) mod hill_climbing;
mod iterative;
mod least_constraining;
mod min_conflicts;
mod naive_blind;
mod population;
mod random;
mod random_safe;
mod recursive;
mod repair;
mod safe_blind;
mod stack;
pub(crate) mod swap;
mod tail_first;
mod textbook_annealing;
mod textbook_hill_climbing;
pub(crate) mod wirth;
