//! The `grid` notation: a line for each row, with `Q` for a queen, `.` for an empty square and `#`
//! for a blocked one. `numbered` adds a heading such as ` 1:`.
//!
//! Its reader takes every board that is drawn as rows of marks, whatever the marks and borders.

mod aligned;
mod gather;
mod labels;
pub(super) mod marks;
pub(super) mod row;

use std::io::{self, Write};

use gather::{Gathered, Gatherer};
use row::Spacing;

use super::format::{Holds, Notation, Parting};
use super::read::draft::{Draft, Queens};
use super::read::scan::{Scan, Taken};
use super::read::source::Source;
use super::read::words::quoted;
use super::writer::{Shown, Text};
use super::{Format, ReadError};
use crate::board::{Board, EMPTY_ROW};

/// A grid of this size is 50 MB.
pub(super) const MAX_SIZE: u64 = 5000;

pub(super) const GRID: Notation = Notation {
    name: "grid",
    holds: Holds { blocked: true, ..Holds::QUEENS },
    max_size: MAX_SIZE,
    parting: Parting::BlankLine,
    write: |text, shown| write_marks(text, shown, b' ', b'Q', |_, _| b'.'),
};

pub(super) const NUMBERED: Notation = Notation {
    name: "numbered",
    write: |text, shown| {
        writeln!(text, " {}:", shown.number)?;
        (GRID.write)(text, shown)
    },
    ..GRID
};

/// `background` gives the mark for an empty square, from its row and column.
pub(super) fn write_marks(
    text: &mut Text<'_>,
    shown: Shown<'_>,
    separator: u8,
    queen: u8,
    background: impl Fn(usize, usize) -> u8,
) -> io::Result<()> {
    let (mut queens, mut blocked) = (shown.queens().peekable(), shown.blocked().peekable());
    let mut line = vec![separator; 2 * shown.size() as usize];
    if let Some(last) = line.last_mut() {
        *last = b'\n';
    }
    for row in 0..shown.size() {
        line.iter_mut().step_by(2).enumerate().for_each(|(column, mark)| *mark = background(row as usize, column));
        while let Some(square) = blocked.next_if(|square| square.row.0 == row) {
            line[2 * square.column.0 as usize] = b'#';
        }
        while let Some(square) = queens.next_if(|square| square.row.0 == row) {
            line[2 * square.column.0 as usize] = queen;
        }
        text.write_all(&line)?;
    }
    Ok(())
}

/// Whether the grid would have only Q and #, where # reads as an empty square.
pub(super) fn has_no_empty_square(board: &Board) -> bool {
    let blocked = board.blocked().filter(|&square| !board.has_queen(square)).count() as u128;
    let queens = u128::from(board.queen_count());
    queens > 0 && blocked > 0 && queens + blocked == u128::from(board.size()).pow(2)
}

pub(super) fn read(scan: &mut Scan<'_>) -> Taken {
    let line = scan.source.number(0);
    let wants_numbers = matches!(scan.options.format, Some(Format::Columns | Format::Pairs | Format::Fen));
    let is_numbers = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b" \t.,;_[]()".contains(&byte));
    let is_sat_comment = scan.source.text(0).starts_with("c ") && scan.source.text(0).contains(['-', '=']);
    if line <= scan.no_grid_until
        || is_sat_comment
        || scan.source.is_cut(0)
        || wants_numbers && is_numbers(scan.source.text(0))
    {
        return Ok(false);
    }
    if let Some((draft, end)) = plain(&mut scan.source).filter(|_| scan.options.queen_mark.is_none()) {
        return Ok(take(scan, Ok(draft), end));
    }
    if let Some(marks) = on_one_line(scan.source.text(0), line) {
        let found = marks.into_draft(&scan.options);
        return Ok(take(scan, found, 1));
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
        // Q1, Q2, Q3 heads a table of lists.
        if scan.source.text(0).contains("Q2")
            && scan.source.text(1).contains(['2', '3'])
            && !scan.source.text(1).contains('Q')
        {
            scan.source.skip(1);
            return Ok(true);
        }
    }
    Ok(read_from(scan, 0)?.is_some_and(|(found, end)| take(scan, found, end)))
}

const REVERSED: &str = "the column labels run from right to left; the board is read as it is drawn";

/// A grid, or the fault in what was meant as one, and the end of its lines.
type Found = (Result<Draft, ReadError>, usize);

fn read_from(scan: &mut Scan<'_>, start: usize) -> Result<Option<Found>, ReadError> {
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
        && let Some((found, end)) = aligned::read(&mut scan.source, start, has_labels)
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
            let has_no_queen_mark =
                || marks.rows.iter().all(|(_, marks)| marks.iter().all(|mark| "-_ ".contains(*mark)));
            let is_doubtful = lone_mark.is_some() || spacing != Spacing::Spaced && has_no_queen_mark();
            let is_sheet = matches!(spacing, Spacing::Delimited(',' | ';'));
            let named = |mut draft: Draft| {
                draft.notes.extend(
                    drops_blank_row
                        .then(|| "a row of blank cells is skipped, since the grid is square without it".to_owned()),
                );
                Draft { format: if is_sheet { Format::Csv } else { draft.format }, ..draft.doubtful_if(is_doubtful) }
            };
            (!is_for_another_reader).then(|| (marks.into_draft(&scan.options).map(named), end))
        }
        Gathered::Faulty { mut error, is_sure, end } => {
            let first = scan.source.number(start);
            if let (ReadError::Invalid { reason, .. }, Some(above)) = (&mut error, scan.text_above(first))
                && reason.contains("ends after")
            {
                *reason += &format!("; {} on line {} is not a row of squares", quoted(above), first - 1);
            }
            let is_amid_lists = scan.lists.is_continued_by(&mut scan.source, start);
            if is_sure && !is_amid_lists {
                return Ok(Some((Err(error), end_of_rows(&mut scan.source, end))));
            }
            // Without this, a long run of like lines would be gathered again from each of them.
            if end > start + 8 {
                scan.no_grid_until = scan.source.number(end - 1);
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

fn take(scan: &mut Scan<'_>, mut found: Result<Draft, ReadError>, mut end: usize) -> bool {
    if let Ok(draft) = &mut found {
        let is_number = |heading: &str| heading.strip_suffix(':').is_some_and(|number| number.parse::<u64>().is_ok());
        if draft.format == Format::Grid && scan.text_above(draft.line).is_some_and(is_number) {
            (draft.format, draft.line) = (Format::Numbered, draft.line - 1);
        }
        let below = end + usize::from(labels::is_rule(scan.source.text(end)));
        let labels =
            labels::column_labels(scan.source.text(below)).filter(|labels| Some(labels.count as u64) == draft.width());
        if let Some(labels) =
            labels.filter(|labels| labels.count > 2 || scan.source.text(below).contains(char::is_alphabetic))
        {
            draft.notes.extend(labels.is_reversed.then(|| REVERSED.to_owned()));
            end = below + 1;
        }
    }
    match found {
        Ok(draft) => scan.push(draft),
        Err(error) => scan.found.push_back(Err(error)),
    }
    scan.source.skip(end);
    true
}

/// `.Q.. ...Q Q... ..Q.`
fn on_one_line(text: &str, line: u64) -> Option<marks::Marks> {
    let rows = text.split([' ', '/', '|', ',']).filter(|row| !row.is_empty());
    let size = rows.clone().next().map(str::len).filter(|&size| size > 3)?;
    let is_row = |row: &str| row.len() == size && row.bytes().all(|mark| b"Qq.#".contains(&mark));
    let is_grid = rows.clone().all(is_row) && rows.clone().count() == size && text.contains(['Q', 'q']);
    is_grid.then(|| marks::Marks { rows: rows.map(|row| (line, row.chars().map(row::canonical).collect())).collect() })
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

/// The way that most programs print a board, with one queen a row and no frills. It reads just as it
/// would the long way, but quickly enough for millions of boards.
fn plain(source: &mut Source<'_>) -> Option<(Draft, usize)> {
    let first = source.text(0).trim_end_matches(' ').as_bytes();
    let (length, stride) = (first.len(), if *first.get(1)? == b' ' { 2 } else { 1 });
    let (size, is_matrix) = (length.div_ceil(stride), matches!(first[0], b'0' | b'1'));
    let (queen, empty) = if is_matrix { (b'1', b'0') } else { (b'Q', b'.') };
    if !(4..=MAX_SIZE as usize).contains(&size) || first[length - 1] != queen && first[length - 1] != empty {
        return None;
    }
    let (line, mut columns) = (source.number(0), vec![EMPTY_ROW; size]);
    let mut blank_row = source.text(0).as_bytes()[..length].to_vec();
    blank_row.iter_mut().enumerate().for_each(|(at, mark)| *mark = if at & (stride - 1) == 0 { empty } else { b' ' });
    for (at, column) in columns.iter_mut().enumerate() {
        let text = source.peek(at).filter(|next| next.number == line + at as u64)?.text.as_bytes();
        let (marks, rest) = text.split_at_checked(length)?;
        let place = memchr::memchr(queen, marks).filter(|place| place & (stride - 1) == 0)?;
        blank_row[place] = queen;
        if marks != blank_row || rest.iter().any(|&byte| byte != b' ') {
            return None;
        }
        blank_row[place] = empty;
        *column = (place >> (stride - 1)) as u32;
    }
    let is_alone = !source.is_adjacent(size) || row::Row::parse(source.text(size), false).is_none();
    let format = if is_matrix { Format::Matrix } else { Format::Grid };
    is_alone.then(|| (Draft::new(format, line, Queens::Drawn(Board::from_columns(columns))), size))
}
