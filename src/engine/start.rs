//! The board that a local search is told to start from.

use super::{Algorithm, SearchError};
use crate::algorithms::Start;
use crate::board::Board;

/// The row of each column's queen.
pub(super) fn rows(start: &Board, size: u64, algorithm: &Algorithm) -> Result<Vec<u32>, SearchError> {
    SearchError::unless_plain(start.rules(), algorithm)?;
    fault(start, size, algorithm).map_or(Ok(()), |reason| Err(SearchError::Unsupported { reason }))?;
    let mut rows = vec![0; size as usize];
    start.queens().for_each(|queen| rows[queen.column.0 as usize] = queen.row.0 as u32);
    Ok(rows)
}

fn fault(start: &Board, size: u64, algorithm: &Algorithm) -> Option<String> {
    if algorithm.definition.start == Start::None {
        let others = Algorithm::all().filter(|other| other.definition.start != Start::None);
        let names: Vec<_> = others.map(|other| other.name()).collect();
        return Some(format!("{algorithm} can't start from a given board; these can: {}", names.join(", ")));
    }
    if start.size() != size {
        return Some(format!("the board to start from has size {}, and the board to solve has {size}", start.size()));
    }
    if start.blocked().next().is_some() || start.excluded().next().is_some() {
        return Some("the board to start from may have only queens, and no blocked square or excluded diagonal".into());
    }
    let in_rows = uneven("row", start.queens().map(|queen| queen.row.0), size);
    match (uneven("column", start.queens().map(|queen| queen.column.0), size), in_rows) {
        (Some(column), in_rows) => {
            let remedy = if in_rows.is_none() { "; if its list gives each column's row, add --by column" } else { "" };
            Some(format!("the board to start from needs one queen in each column, and {column}{remedy}"))
        }
        (None, Some(row)) if algorithm.definition.start == Start::Permutation => {
            Some(format!("{algorithm} starts from one queen in each row as well as each column, and {row}"))
        }
        (None, _) => None,
    }
}

/// The first of these lines that has no queen, or more than one.
fn uneven(kind: &str, lines: impl Iterator<Item = u64>, size: u64) -> Option<String> {
    let mut lines: Vec<u64> = lines.collect();
    lines.sort_unstable();
    lines.push(size);
    let (place, &line) = (0..).zip(&lines).find(|&(place, &line)| line != place)?;
    Some(if line < place { format!("{kind} {} has more", line + 1) } else { format!("{kind} {} has none", place + 1) })
}
