//! A square block that is no grid of a few marks: a matrix whose queens are shown by their numbers. It
//! would pass for a list on each line.

use super::grid::labels::is_rule;
use crate::notation::read::draft::LEAST_SURE_SIZE;
use crate::notation::read::drawing::numbered::numbered;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words::words;
use crate::notation::{Format, grid};

const LONGEST_RETRIED: usize = 16;

fn cells(text: &str) -> Vec<&str> {
    if let Some(boxed) =
        text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|')).filter(|text| text.contains('|'))
    {
        return boxed.split('|').map(str::trim).collect();
    }
    let cells: Vec<&str> = words(text).collect();
    match cells[..] {
        [tight] => tight.split_inclusive(|_| true).collect(),
        _ => cells,
    }
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    let first = cells(text);
    let size = first.len();
    let has_runs =
        first.windows(2).any(|pair| pair[0] == pair[1]) && first.iter().all(|cell| cell.chars().count() <= 4);
    let is_nested = text.matches(['[', '(', '{']).nth(1).is_some();
    if !(LEAST_SURE_SIZE..=grid::MAX_SIZE as usize).contains(&size)
        || !has_runs
        || is_nested
        || text.contains(['=', ':'])
        || is_rule(text)
        || text.contains(['Q', '♛', '♕'])
        || scan.is_from(Format::Columns)
        || scan.is_from(Format::Matrix)
        || line <= scan.memory.no_grid_until.max(scan.memory.no_block_until)
    {
        return Ok(false);
    }
    let mut wanted = size;
    let lines = scan.source.block(2 * size, |text| {
        let is_row = wanted > 0 && !is_rule(text) && cells(text).len() == size;
        wanted -= usize::from(is_row);
        is_row || wanted > 0 && is_rule(text)
    });
    // Without this, each of many long lines would be gathered again from every one above it.
    if lines.len() > LONGEST_RETRIED {
        scan.memory.no_block_until = lines[lines.len() - 1].number;
    }
    let rows: Vec<Vec<&str>> = lines.iter().filter(|line| !is_rule(&line.text)).map(|line| cells(&line.text)).collect();
    let Some(found) = numbered(&rows, line, &scan.options).filter(|_| rows.len() == size) else { return Ok(false) };
    scan.source.skip(lines.len());
    scan.push(found);
    Ok(true)
}
