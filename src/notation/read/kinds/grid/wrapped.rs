//! A grid whose rows were each printed as a list, wrapped over several lines as Node.js does it.

use crate::notation::grid::MAX_SIZE;
use crate::notation::read::drawing::row::Row;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::{Line, Source};

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (mut rows, mut at) = (Vec::new(), 0);
    while let Some((row, end)) = row_at(&mut scan.source, at) {
        let width = Row::parse(&row.text, false).map(|row| row.marks.len()).filter(|&width| width > 1);
        let Some(width) = width else { break };
        rows.push(row);
        at = end;
        if rows.len() >= width {
            break;
        }
    }
    let is_grid = rows.len() > 1;
    if is_grid {
        scan.source.replace(at, rows);
    }
    Ok(is_grid)
}

/// The list that opens on this line, on one line, and where its own lines end.
fn row_at(source: &mut Source<'_>, start: usize) -> Option<(Line, usize)> {
    let mut row =
        source.peek(start).filter(|line| line.text.trim() == "[" || start > 0 && line.text.starts_with('['))?.clone();
    // A row that is short enough is not wrapped.
    if row.text.contains(']') {
        return Some((row, start + 1));
    }
    for at in start + 1..start + 2 + MAX_SIZE as usize {
        let text = source.peek(at).filter(|line| !line.text.contains(['[', '{']) && !line.is_cut)?.text.trim();
        row.text = row.text + " " + text;
        if text.contains(']') {
            return Some((row, at + 1));
        }
    }
    None
}
