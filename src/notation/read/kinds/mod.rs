//! The kinds of input, a file each.
//!
//! A kind looks at the next lines, and takes them if they are its own. It need not refuse what is nearly
//! its own, except to say more exactly what is wrong: the scan catches whatever has a board's shape.

mod bindings;
mod brackets;
mod clauses;
mod comment;
mod deductions;
mod digits;
mod escaped;
mod exports;
mod facts;
mod fen;
mod grid;
mod header;
mod link;
mod lists;
mod lone;
mod number_block;
mod plain;
mod regions;
mod report;
mod sat_model;
mod smt_model;
mod split_square;
mod squares;
mod statements;
mod table;
mod trace;

use super::scan::{Scan, Taken};

/// The more particular come first.
pub const KINDS: &[fn(&mut Scan<'_>) -> Taken] = &[
    brackets::resume,
    regions::read_first,
    plain::read_list,
    plain::read_grid,
    plain::skip_serial,
    brackets::read_ours,
    bindings::read_ours,
    squares::read_ours,
    report::read,
    trace::read,
    deductions::skip,
    comment::skip_description,
    link::read,
    exports::read,
    regions::read,
    facts::read,
    table::read,
    header::read,
    escaped::read,
    number_block::read,
    grid::wrapped::read,
    grid::side_by_side::read,
    grid::right_labels::read,
    grid::pitched::read,
    grid::prompted::read,
    grid::one_line::read,
    grid::read,
    sat_model::read,
    comment::skip,
    smt_model::read,
    bindings::read,
    clauses::read,
    statements::read,
    fen::read,
    digits::read,
    split_square::read,
    squares::read,
    brackets::read,
    lone::read,
    lists::read,
];
