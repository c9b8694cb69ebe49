//! A grid whose rows are numbered only at their right ends. The numbers are moved to the left.

use crate::notation::grid::MAX_SIZE;
use crate::notation::read::drawing::row::Row;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Line;

fn split(text: &str) -> Option<(&str, u64)> {
    let (row, label) = text.trim_end().rsplit_once([' ', '\t'])?;
    let label = label.parse().ok()?;
    Row::parse(row, false).filter(|row| row.is_mixed() && !row.has_prefix).map(|_| (row, label))
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let Some((row, first)) = split(scan.source.text(0)) else { return Ok(false) };
    let width = Row::parse(row, false).map_or(0, |row| row.marks.len()).min(MAX_SIZE as usize);
    let mut distance = 0..;
    let lines = scan.source.block(width, |text| split(text).map(|(_, label)| label.abs_diff(first)) == distance.next());
    let moved =
        |line: &Line| split(&line.text).map(|(row, label)| Line { text: format!("{label} {row}"), ..line.clone() });
    let is_grid = width > 3 && lines.len() == width;
    if is_grid {
        scan.source.replace(width, lines.iter().filter_map(moved).collect());
    }
    Ok(is_grid)
}
