//! Excluded diagonals, as JSON has them and as Essence does.

use super::value::{Node, Value};
use crate::board::Diagonal;
use crate::notation::ReadError;
use crate::notation::json::SUM_OFFSET;
use crate::notation::read::list::not_pairs;
use crate::notation::read::numbers::{Entry, Numbers};

pub fn diagonals(node: Node) -> Result<Vec<(Diagonal, u64)>, ReadError> {
    let refuse =
        |line| ReadError::at(line, r#"diagonals: expected {"sum":[...],"difference":[...]}, of whole numbers"#);
    let kinds = match node.value {
        Value::Record(kinds) => kinds,
        Value::List(none) if none.is_empty() => Vec::new(),
        _ => return Err(refuse(node.line)),
    };
    let mut all = Vec::new();
    for (name, numbers) in kinds {
        for Node { line, value } in numbers.into_items() {
            all.push(match (&*name, value) {
                ("sum", Value::Entry(Some(sum))) => (Diagonal::Sum(sum.saturating_sub(SUM_OFFSET)), line),
                ("difference", Value::Entry(Some(difference))) => (Diagonal::Difference(difference), line),
                _ => return Err(refuse(line)),
            });
        }
    }
    Ok(all)
}

/// The diagonals in `diags`, each with its line. `count` is `numdiags`, with its own.
pub fn essence_diagonals(
    diags: Option<Node>,
    count: Option<(u64, u64)>,
    size: Option<u64>,
) -> Result<Vec<(Diagonal, u64)>, ReadError> {
    let pairs = match diags {
        Some(Node { value: Value::Pairs { pairs, .. }, .. }) => *pairs,
        Some(Node { value: Value::List(items), .. }) if items.is_empty() => Numbers::default(),
        Some(other) => return Err(not_pairs("diags", other.line)),
        None => Numbers::default(),
    };
    if let Some((count, line)) = count.filter(|&(count, _)| count != pairs.len() as u64 / 2) {
        return Err(ReadError::at(line, format!("numdiags is {count}, and diags has {}", pairs.len() / 2)));
    }
    let diagonal = |(index, pair): (usize, [Entry; 2])| {
        let line = pairs.line_of(2 * index);
        let size = i128::from(size.ok_or_else(|| ReadError::at(line, "diags needs the board's size: n, or --size"))?);
        match pair {
            [Some(k), Some(kind @ (0 | 1))] if (0..2 * size - 1).contains(&k) => {
                Ok((if kind == 1 { Diagonal::Sum(k) } else { Diagonal::Difference(k - size + 1) }, line))
            }
            _ => Err(ReadError::at(
                line,
                format!("diagonal {} is not [k, 0] or [k, 1] with k from 0 to {}", index + 1, 2 * size - 2),
            )),
        }
    };
    pairs.pairs().enumerate().map(diagonal).collect()
}
