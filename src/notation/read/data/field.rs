//! What the name of a record's field says that it holds.

use super::value::{Node, Value};
use crate::notation::read::label::{self, Meaning};
use crate::notation::read::text::words::{integer, is_one_of};

pub type Fields = Vec<(String, Node)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Statements,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Size,
    Queens,
    Init,
    Blocked,
    Diagonals,
    Diags,
    DiagCount,
}

pub fn field(name: &str) -> Option<Field> {
    #[rustfmt::skip]
    const QUEENS: &[&str] = &[
        "queens", "queen", "q", "qs", "board", "boards", "solution", "solutions", "columns", "cols", "positions",
        "placement", "grid", "fen", "fixed",
    ];
    const NAMES: &[(Field, &[&str])] = &[
        (Field::Size, &["n", "size", "board_size", "boardsize"]),
        (Field::Queens, QUEENS),
        (Field::Blocked, &["blocked", "blocks"]),
        (Field::Init, &["init"]),
        (Field::Diagonals, &["diagonals"]),
        (Field::Diags, &["diags"]),
        (Field::DiagCount, &["numdiags"]),
    ];
    let listed = NAMES.iter().find(|(_, names)| is_one_of(name, names)).map(|&(field, _)| field);
    listed.or_else(|| (label::meaning(name) == Meaning::Blocked).then_some(Field::Blocked))
}

/// Such as `"solutions": "92"`, or `"board": null`.
pub fn is_report_field(name: &str, node: &Node) -> bool {
    field(name) == Some(Field::Queens)
        && match &node.value {
            Value::Entry(entry) => {
                entry.is_none()
                    || !is_one_of(name, &["board", "columns", "solution"])
                    || *entry < Some(1000) && name == "solution"
            }
            Value::Word(word) => is_one_of(name, &["solutions"]) && integer(word).is_some(),
            _ => false,
        }
}
