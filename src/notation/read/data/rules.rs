//! The fields that give a board's rules.

use super::value::{Node, Value};
use crate::board::Rules;
use crate::notation::ReadError;
use crate::notation::read::drawing::map::{self, Map};
use crate::notation::read::text::words::is_one_of;

pub fn is_name(name: &str) -> bool {
    is_one_of(name, &["torus", "superqueens", "regions"])
}

/// Whether the field gives rules. `"regions": 8` only counts them, and `"torus": "maybe"` is not understood.
pub fn is_field(name: &str, node: &Node) -> bool {
    match &node.value {
        _ if is_one_of(name, &["torus", "superqueens"]) => matches!(node.number(), Some(0 | 1)),
        _ if !is_one_of(name, &["regions"]) => false,
        Value::Word(text) => text.contains(['/', '\n']),
        _ => !node.is_scalar(),
    }
}

/// Of a field that [`is_field`].
pub fn of_field(name: &str, node: &Node) -> Result<Rules, ReadError> {
    if let Some(switch) = node.number() {
        let is_on = |own: &str| switch == 1 && name.eq_ignore_ascii_case(own);
        return Ok(Rules::new(is_on("torus"), is_on("superqueens")));
    }
    let map = map_in(node).ok_or("regions: expected a row of marks for each row of the board, as in [\"AABB\", ...]");
    let regions = map.map_err(str::to_owned).and_then(|map| map.regions());
    regions.map(Rules::Regions).map_err(|reason| ReadError::at(node.line, reason))
}

/// A list of rows, whether those are strings, or lists of marks or numbers.
pub fn map_in(node: &Node) -> Option<Map> {
    let rows = match &node.value {
        Value::Word(text) => text.split(['/', '\n']).filter(|row| !row.trim().is_empty()).map(map::cells).collect(),
        Value::List(items) if items.len() <= map::MAX_ROWS => items.iter().map(|it| row(it, items.len())).collect(),
        Value::Pairs { pairs, .. } if pairs.len() == 4 => pairs.pairs().map(|pair| numbers(pair.into_iter())).collect(),
        // The parser takes a string of one or two digits as a number, and drops its first 0.
        Value::Pair { entries, .. } => entries.iter().map(|row| map::cells(&format!("{:02}", (*row)?))).collect(),
        Value::Numbers(one) if one.len() == 1 => numbers(one.iter()).map(|row| vec![row]),
        _ => None,
    };
    rows.map(|rows| Map { rows })
}

fn row(node: &Node, size: usize) -> Option<Vec<String>> {
    match &node.value {
        Value::Word(mark) if size == 1 => Some(vec![mark.clone()]),
        Value::Word(marks) => map::cells(marks),
        Value::Pair { entries, .. } => numbers(entries.iter().copied()),
        Value::Numbers(row) => numbers(row.iter()),
        Value::List(cells) => {
            cells.iter().take(map::MAX_ROWS).map(|cell| Some(cell.text()).filter(|it| map::is_mark(it))).collect()
        }
        _ => None,
    }
}

fn numbers(entries: impl Iterator<Item = Option<i128>>) -> Option<Vec<String>> {
    entries.take(map::MAX_ROWS).map(|entry| Some(entry.filter(|&number| number >= 0)?.to_string())).collect()
}
