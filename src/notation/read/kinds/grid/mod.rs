//! A board that is drawn as rows of marks, whatever the marks and borders.

mod gather;
mod indented;
pub mod labels;
pub mod one_line;
pub mod pitched;
pub mod prompted;
pub mod right_labels;
pub mod side_by_side;
pub mod wrapped;

use gather::{Gathered, Gatherer, Grid};

use crate::notation::grid::MAX_SIZE;
use crate::notation::read::draft::{Draft, Form, Queens};
use crate::notation::read::drawing::row::{self, Spacing};
use crate::notation::read::found::{Alone, Found, Like};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Layout;
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words::{self, quoted};
use crate::notation::{Format, ReadError};

/// Whether `--from` says that lines of just numbers are no grid.
pub fn is_ruled_out(scan: &mut Scan<'_>) -> bool {
    matches!(scan.options.format, Some(Format::Columns | Format::Pairs | Format::Fen))
        && scan.source.text(0).bytes().all(|byte| byte.is_ascii_digit() || b" \t.,;_[]()".contains(&byte))
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    // More than two lines of two numbers are pairs, though the first two may be all zeros and ones.
    let is_pair = |text: &str| {
        text.len() < 12 && text.split([' ', '\t', ',']).map(|word| word.parse::<u32>().is_ok()).eq([true; 2])
    };
    let are_pairs = (0..3).all(|at| is_pair(scan.source.text(at)) && (at == 0 || scan.source.is_adjacent(at)))
        && !scan.options.format.is_some_and(Format::is_grid);
    let is_ruled_out = are_pairs || is_ruled_out(scan) || super::sat_model::is_at_remarks(scan);
    if is_ruled_out || scan.source.number(0) <= scan.memory.no_grid_until || scan.source.is_cut(0) {
        return Ok(false);
    }
    let heading = labels::column_labels(scan.source.text(0)).filter(|_| !scan.source.text(0).contains("[|"));
    if heading.is_some() || is_empty_table_heading(&mut scan.source) {
        let start = if labels::is_rule(scan.source.text(1)) { 2 } else { 1 };
        if let Some((mut found, end)) = read_from(scan, start)?
            && let Some(width) = found.as_ref().map_or(heading.as_ref().map(|labels| labels.count as u64), Draft::width)
            && heading.as_ref().is_none_or(|labels| labels.count as u64 == width)
        {
            if let (Ok(draft), Some(true)) = (&mut found, heading.as_ref().map(|labels| labels.is_reversed)) {
                draft.notes.push(REVERSED.to_owned());
            }
            return Ok(take(scan, found, end));
        }
    }
    Ok(read_from(scan, 0)?.is_some_and(|(found, end)| take(scan, found, end)))
}

const REVERSED: &str = "the column labels run from right to left; the board is read as it is drawn";

fn read_from(scan: &mut Scan<'_>, start: usize) -> Result<Option<Grid>, ReadError> {
    let has_labels = labels::rows_have_labels(&mut scan.source, start);
    let any_number_is_queen = matches!(scan.options.format, Some(Format::Matrix | Format::Csv));
    let gathered = Gatherer { source: &mut scan.source, has_labels, any_number_is_queen }.gather(start)?;
    let (size, has_blank_cells) = match &gathered {
        Gathered::Grid { marks, spacing, .. } => {
            (marks.rows.len() as u64, *spacing != Spacing::Delimited('|') && marks.rows[0].1.contains(&row::BLANK))
        }
        _ => (0, false),
    };
    if (size < 2 || has_blank_cells)
        && let Some((found, end)) = indented::read(&mut scan.source, start, has_labels)
    {
        match found.as_ref().ok().and_then(Draft::width) {
            // A full board in a sheet with margins, or a partial one that fills it.
            Some(inner @ 4..) if inner < size && scan.options.size.is_none() => {
                let reason = format!(
                    "this may be a board of {size} with empty edges (--size {size}), or of {inner} with a margin (--size {inner})"
                );
                return Ok(Some((Err(ReadError::at(scan.source.number(start), reason)), end)));
            }
            Some(inner)
                if size < 2 && scan.options.size.is_none_or(|given| given == inner)
                    || inner < size && scan.options.size == Some(inner) =>
            {
                return Ok(Some((found, end)));
            }
            None if size < 2 && !matches!(gathered, Gathered::Faulty { is_sure: true, .. }) => {
                return Ok(Some((found, end)));
            }
            _ => {}
        }
    }
    Ok(match gathered {
        Gathered::NoGrid => None,
        Gathered::Grid { marks, .. } if marks.rows.len() == 1 && has_labels => None,
        Gathered::Grid { marks, spacing, drops_blank_row, end } => {
            let lone_mark = marks.rows[0].1[..].first().copied().filter(|_| marks.rows.len() == 1);
            let is_for_another_reader = match lone_mark {
                Some('0' | '1') => !any_number_is_queen && !scan.options.format.is_some_and(Format::is_grid),
                Some('-') => scan.options.size.is_some_and(|size| size != 1) || scan.is_from(Format::Algebraic),
                Some(row::BLANK) => true,
                _ => false,
            };
            let is_sheet = matches!(spacing, Spacing::Delimited(',' | ';'));
            let named = |mut draft: Draft| {
                draft.notes.extend(
                    drops_blank_row
                        .then(|| "a row of blank cells is skipped, since the grid is square without it".to_owned()),
                );
                Draft { format: if is_sheet { Format::Csv } else { draft.format }, ..draft }
            };
            (!is_for_another_reader)
                .then(|| (marks.into_draft(&scan.options, &mut scan.memory.queen_mark).map(named), end))
        }
        Gathered::Faulty { mut error, is_sure, end } => {
            let first = scan.source.number(start);
            if let (ReadError::Invalid { reason, .. }, Some(above)) = (&mut error, scan.setting.prose_above(first))
                && reason.contains("ends after")
            {
                *reason += &format!("; {} on line {} is not a row of squares", quoted(above), first - 1);
            }
            let is_amid_lists = scan.memory.lists.last_line + 1 == first && scan.memory.lists.last_had_blank;
            if is_sure && !is_amid_lists {
                return Ok(Some((Err(error), end_of_rows(&mut scan.source, end))));
            }
            // Without this, a long run of like lines would be gathered again from each of them.
            if end > start + 8 {
                scan.memory.no_grid_until = scan.source.number(end - 1);
            }
            None
        }
    })
}

/// Past the rest of a faulty grid, so that it gives just one error.
fn end_of_rows(source: &mut Source<'_>, from: usize) -> usize {
    let is_row = |text: &str| {
        let rest = labels::split_label(text).map_or(text, |(_, rest)| rest);
        labels::is_rule(text) || [text, rest].iter().any(|text| row::Row::parse(text, false).is_some())
    };
    let goes_on = |at: &usize| {
        source.is_adjacent(*at)
            && (is_row(source.text(*at)) || *at == from && source.is_adjacent(at + 1) && is_row(source.text(at + 1)))
    };
    from + (from..from + 2 * MAX_SIZE as usize).take_while(goes_on).count()
}

/// A lone mark, or a block of dashes, is a board only beside its like.
fn is_ornament(draft: &Draft, scan: &mut Scan<'_>) -> bool {
    // A program that tries each size starts with a lone queen.
    let is_expected = scan
        .setting
        .likely_size(&scan.options)
        .map_or(draft.has_queens() && !scan.memory.has_had_grid && scan.memory.lists.count == 0, |size| size == 1);
    let is_lone = draft.width() == Some(1) && !is_expected;
    let is_one_odd_mark = matches!(draft.form, Form::Drawn(mark) if !row::is_empty_mark(mark))
        && matches!(&draft.queens, Queens::Drawn(board) if board.is_empty() && board.size() > 1);
    is_lone
        || is_one_odd_mark
        || matches!(draft.form, Form::Drawn('-' | '_' | row::BLANK))
            && matches!(&draft.queens, Queens::Drawn(board) if board.is_empty())
            && !scan.options.format.is_some_and(Format::is_grid)
            && !scan.options.is_puzzle()
            && !scan.source.text(0).trim().contains(' ')
}

pub fn take(scan: &mut Scan<'_>, mut found: Result<Draft, ReadError>, mut end: usize) -> bool {
    if let Ok(draft) = &mut found {
        if draft.format == Format::Grid && scan.setting.prose_above(draft.line).is_some_and(words::is_serial) {
            (draft.format, draft.line) = (Format::Numbered, draft.line - 1);
        }
        let below = end + usize::from(labels::is_rule(scan.source.text(end)));
        let labels =
            labels::column_labels(scan.source.text(below)).filter(|labels| Some(labels.count as u64) == draft.width());
        // After a gap, they are the next board's own, or a wrong answer.
        let is_footer = scan.source.is_adjacent(below)
            || !scan.source.is_adjacent(below + 1) && scan.source.text(below).contains(char::is_alphabetic);
        if let Some(labels) = labels
            .filter(|labels| is_footer && (labels.count > 2 || scan.source.text(below).contains(char::is_alphabetic)))
        {
            draft.notes.extend(labels.is_reversed.then(|| REVERSED.to_owned()));
            end = below + 1;
        }
    }
    match found {
        Ok(draft) if is_ornament(&draft, scan) => {
            let (line, width) = (draft.line, draft.width().unwrap_or(0));
            let is_meant = width == 1 || matches!(draft.form, Form::Drawn(mark) if row::is_empty_mark(mark));
            let like = match draft.form {
                _ if draft.has_queens() => Like::Stub,
                Form::Drawn(ground) if width > 1 => Like::Row { ground, width, is_mixed: true },
                _ => Like::Nothing,
            };
            scan.push(Found::doubt(
                line,
                "this is too little for a grid",
                like,
                if is_meant { Alone::Board(draft) } else { Alone::Prose },
            ));
        }
        Ok(draft) => scan.push_labelled(draft, "", Layout::Gathered),
        Err(error) => scan.push(Found::Fault(error)),
    }
    scan.memory.has_had_grid = true;
    scan.setting.end_heading();
    scan.source.skip(end);
    true
}

/// Markdown needs a heading row, so a board's may be left blank.
fn is_empty_table_heading(source: &mut Source<'_>) -> bool {
    let heading = source.text(0).trim();
    heading.starts_with('|')
        && heading.chars().all(|mark| matches!(mark, '|' | ' '))
        && labels::is_rule(source.text(1))
        && source.text(1).trim().starts_with('|')
        && !labels::is_rule(source.text(3))
}
