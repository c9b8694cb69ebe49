//! A full board whose empty squares have no mark, so that only each queen's indent tells its column:
//! one copied from a terminal, or a sheet with ragged or padded rows.

use super::gather::Grid;
use super::labels::{self, is_rule};
use crate::board::Board;
use crate::notation::grid::MAX_SIZE;
use crate::notation::read::draft::{Draft, Form, Queens};
use crate::notation::read::drawing::row::{QUEEN, canonical, mark_of};
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words::{offset, words};
use crate::notation::{Format, ReadError};

const MAX_SQUARE_WIDTH: usize = 6;

/// The most blank rows above the first queen.
const MAX_MARGIN: usize = 8;

/// The board and the end of its lines. `None` unless two or more lines have just a queen.
pub(super) fn read(source: &mut Source<'_>, start: usize, has_labels: bool) -> Option<Grid> {
    let (mut indents, mut end, mut widest_step) = (Vec::new(), start, MAX_SQUARE_WIDTH);
    for at in start..start + 3 * MAX_SIZE as usize {
        if at > end + 1 && !indents.is_empty()
            || at > start + MAX_MARGIN && indents.is_empty()
            || source.peek(at).is_none()
            || indents.len() > 3 && !source.is_adjacent(at) && columns(&indents, widest_step).is_some()
        {
            break;
        }
        let text = source.text(at);
        let rest = if has_labels { labels::split_label(text).map_or(text, |(_, rest)| rest) } else { text };
        let mut marks = rest.char_indices().filter(|(_, mark)| !matches!(mark, ' ' | '\t' | ',' | ';' | '|' | '"'));
        match (marks.next(), marks.next()) {
            (Some((place, mark)), None) if canonical(mark) == QUEEN => {
                let before = &text[..offset(text, rest) + place];
                let delimiters = rest[..place].matches(['\t', ',', ';']).count();
                let is_sheet = rest.contains(['\t', ',', ';']);
                widest_step = if is_sheet { 1 } else { widest_step };
                indents.push(if is_sheet { delimiters } else { before.chars().count() });
                end = at + 1;
            }
            (None, _) if !has_labels => {}
            _ if at > start && is_rule(text) => {}
            _ => break,
        }
    }
    if indents.len() < 2
        || !has_labels
            && indents.iter().all(|&indent| indent == indents[0])
            && source.number(end - 1) - source.number(start) >= indents.len() as u64
    {
        return None;
    }
    let line = source.number(start);
    let is_cut_off = source.is_adjacent(end) && words(source.text(end)).any(|word| mark_of(word) == Some(QUEEN));
    let draft = columns(&indents, widest_step).filter(|_| !is_cut_off).map(|columns| {
        let note = format!(
            "the empty squares have no mark, so the board is taken to be {0} x {0}, just around its queens",
            columns.len()
        );
        Draft {
            notes: vec![note],
            form: Form::Drawn(' '),
            ..Draft::new(Format::Grid, line, Queens::Drawn(Board::from_columns(columns)))
        }
    });
    let reason =
        "the empty squares have no mark, and the queens alone don't show the columns: write . for an empty square";
    Some((draft.ok_or_else(|| ReadError::at(line, reason)), end))
}

/// `None` unless the indents are evenly spaced, one to a column.
fn columns(indents: &[usize], widest_step: usize) -> Option<Vec<u32>> {
    let mut sorted = indents.to_vec();
    sorted.sort_unstable();
    let (least, step) = (sorted[0], sorted[1] - sorted[0]);
    let is_even = indents.len() > 3
        && (1..=widest_step).contains(&step)
        && sorted.windows(2).all(|pair| pair[1] - pair[0] == step);
    is_even.then(|| indents.iter().map(|indent| ((indent - least) / step) as u32).collect())
}
