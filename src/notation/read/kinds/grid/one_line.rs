//! A whole grid on one line: `.Q.. ...Q Q... ..Q.`, or all its squares in a row.

use crate::notation::read::draft::LEAST_SURE_SIZE;
use crate::notation::read::drawing::marks::Marks;
use crate::notation::read::drawing::row::{QUEEN, Row, canonical};
use crate::notation::read::scan::{Scan, Taken};

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    if text.len() < LEAST_SURE_SIZE.pow(2) || !text.contains(['Q', 'q', '♛', '♕', '1']) || text.contains("[[") {
        return Ok(false);
    }
    let (label, drawing) = text.rsplit_once([':', '=']).unwrap_or(("", text));
    if drawing.contains(|mark| matches!(mark, '2'..='9')) {
        return Ok(false);
    }
    let label = label.to_owned();
    let Some(rows) = by_rows(drawing).or_else(|| by_squares(scan)) else { return Ok(false) };
    let found = Marks { rows: rows.into_iter().map(|row| (line, row)).collect() }
        .into_draft(&scan.options, &mut scan.memory.queen_mark);
    super::take(scan, found, 1);
    scan.judge_rest(line, &label);
    Ok(true)
}

fn by_rows(text: &str) -> Option<Vec<Vec<char>>> {
    let text = text.trim().trim_start_matches('[').trim_end_matches(']');
    let rows: Vec<Vec<char>> = text
        .split([' ', '/', '|', ',', ';'])
        .filter(|row| !row.is_empty())
        .map(|row| row.chars().map(canonical).collect())
        .collect();
    let is_made_of = |marks: &str| {
        rows.iter().flatten().all(|mark| marks.contains(*mark))
            && rows.iter().flatten().any(|mark| marks.starts_with(*mark))
    };
    let is_square = rows.len() >= LEAST_SURE_SIZE && rows.iter().all(|row| row.len() == rows.len());
    // With no empty square, it is FEN.
    (is_square && rows.iter().flatten().any(|&mark| mark != QUEEN) && (is_made_of("Q.#-_") || is_made_of("10")))
        .then_some(rows)
}

/// A row of a large grid has one queen, and more rows below it.
fn by_squares(scan: &mut Scan<'_>) -> Option<Vec<Vec<char>>> {
    let drawing = scan.source.text(0).rsplit([':', '=']).next()?;
    let marks = Row::parse(drawing, false).filter(|row| !row.has_prefix)?.marks;
    let (size, queens) = (marks.len().isqrt(), marks.iter().filter(|&&mark| mark == QUEEN || mark == '1').count());
    let is_flat = size >= LEAST_SURE_SIZE
        && size * size == marks.len()
        && (size - 1..=size + 1).contains(&queens)
        && scan.known_size().is_none_or(|known| known == size as u64);
    let is_row_of_more = (1..marks.len()).all(|at| scan.source.is_adjacent(at))
        && Row::parse(scan.source.text(1), false)
            .is_some_and(|next| next.marks.iter().filter(|&&mark| mark == QUEEN || mark == '1').count() < 2);
    (is_flat && !is_row_of_more && scan.options.format.is_none_or(|format| format.is_grid()))
        .then(|| marks.chunks(size).map(<[char]>::to_vec).collect())
}
