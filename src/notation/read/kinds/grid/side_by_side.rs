//! Boards side by side. They are cut apart where a gutter runs down every line, and read one after another.

use super::labels::is_rule;
use crate::notation::grid::MAX_SIZE;
use crate::notation::read::drawing::row::Row;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Line;
use crate::notation::read::text::words::has_prose;

/// What may stand between two boards, as a gap or as a divider.
fn is_between(mark: char) -> bool {
    matches!(mark, ' ' | '\t' | '|')
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let is_drawing = |text: &str| !has_prose(&text.replace(['Q', 'X', 'x', 'O', 'o'], ""));
    let first = scan.source.text(0).trim();
    let has_gutter = ["  ", "\t", " | ", "+ +", "| |", "┐ ┌", "╗ ╔"].iter().any(|gutter| first.contains(gutter));
    // As many tight rows as each has squares are one board on one line.
    let mut lengths = first.split(' ').map(|word| word.chars().count());
    let has_tight_rows = lengths.next().is_some_and(|first| {
        first > 3
            && (1..).zip(lengths.clone()).last().is_some_and(|(more, _)| more + 1 != first)
            && lengths.all(|other| other == first)
    });
    if !has_gutter && !has_tight_rows || !is_drawing(first) || scan.source.number(0) <= scan.memory.no_grid_until {
        return Ok(false);
    }
    // The first line may be the columns' labels, and the second is mostly marks.
    let second = scan.source.text(1);
    if 2 * second.matches(|mark| matches!(mark, '2'..='9')).count() > second.split_whitespace().count() {
        return Ok(false);
    }
    // A band of boards is wider than it is tall.
    let most = scan.source.text(0).len().min(2 * MAX_SIZE as usize);
    let lines = scan.source.block(most, is_drawing);
    let rows: Vec<Vec<char>> = lines.iter().map(|line| line.text.chars().collect()).collect();
    let Some(pieces) = gutters(&rows).into_iter().map(|cuts| cut(&rows, &cuts)).find(|pieces| are_boards(pieces))
    else {
        return Ok(false);
    };
    let as_lines = |piece: Vec<String>| {
        let kept = lines.iter().zip(piece).filter(|(_, text)| !text.trim().is_empty());
        kept.enumerate().map(|(at, (line, text))| Line::new(line.number, text, at > 0)).collect::<Vec<_>>()
    };
    scan.source.replace(lines.len(), pieces.into_iter().flat_map(as_lines).collect());
    Ok(true)
}

/// Each way to cut, as the ranges to leave out: at the widest gaps first, then at narrower ones too.
fn gutters(rows: &[Vec<char>]) -> Vec<Vec<(usize, usize)>> {
    let width = rows.iter().map(Vec::len).max().filter(|_| rows.len() > 2).unwrap_or(0);
    let is_clear = |at: usize| rows.iter().all(|row| row.get(at).is_none_or(|&mark| is_between(mark)));
    let places: Vec<usize> = (0..width).filter(|&at| is_clear(at)).collect();
    let gaps = places.chunk_by(|one, next| one + 1 == *next).map(|gap| (gap[0], gap[gap.len() - 1] + 1));
    let weight = |&(start, end): &(usize, usize)| {
        end - start + 8 * rows[0].iter().take(end).skip(start).filter(|&&mark| mark == '\t').count()
    };
    let gaps: Vec<(usize, usize)> = gaps.filter(|&(start, end)| start > 0 && end < width).collect();
    let mut weights: Vec<usize> = gaps.iter().map(weight).collect();
    weights.sort_unstable_by(|one, other| other.cmp(one));
    weights.dedup();
    // The first board may have labels, with a gap of their own.
    let cuts = |&least: &usize| gaps.iter().filter(|gap| weight(gap) >= least && gap.0 > 3).copied().collect();
    weights.iter().take(3).map(cuts).collect()
}

fn cut(rows: &[Vec<char>], gutters: &[(usize, usize)]) -> Vec<Vec<String>> {
    // A bar at the edge of a gap is a board's own border.
    let is_border = |at: usize| rows.iter().all(|row| row.get(at).is_none_or(|&mark| mark == '|'));
    let starts = [0].into_iter().chain(gutters.iter().map(|&(_, end)| end - usize::from(is_border(end - 1))));
    let ends = gutters.iter().map(|&(start, _)| start + usize::from(is_border(start))).chain([usize::MAX]);
    starts
        .zip(ends)
        .map(|(start, end)| rows.iter().map(|row| row.iter().take(end).skip(start).collect()).collect())
        .collect()
}

/// Whether most of the pieces have about as many rows as their rows have squares.
fn are_boards(pieces: &[Vec<String>]) -> bool {
    let is_square = |piece: &&Vec<String>| {
        let row = |text: &String| {
            let unlabelled = super::labels::split_label(text)
                .map(|(_, rest)| rest)
                .filter(|_| text.trim_start().starts_with(['2', '3', '4', '5', '6', '7', '8', '9']));
            Row::parse(unlabelled.unwrap_or(text), false).filter(|row| row.is_mixed() && !is_rule(text))
        };
        let widths: Vec<usize> = piece.iter().filter_map(row).map(|row| row.marks.len()).collect();
        widths.len() > 2 && widths[widths.len() / 2] > 3 && widths[widths.len() / 2].abs_diff(widths.len()) <= 1
    };
    pieces.len() > 1 && 2 * pieces.iter().filter(is_square).count() >= pieces.len()
}
