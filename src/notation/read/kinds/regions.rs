//! A grid of regions: a line for each row, or all on one line.

use super::grid::labels::{column_labels, is_rule, split_label};
use crate::board::Square;
use crate::notation::read::draft::{Draft, LEAST_SURE_SIZE, Queens};
use crate::notation::read::drawing::map::{MAX_ROWS, Map, any_cells, cells, is_varied};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words::{is_comment, without_remark, words};
use crate::notation::{Format, ReadError, regions};

/// Longer than any grid on one line.
const LONGEST_LINE: usize = 1 << 17;

/// After so many other boards, the input is a program's answers, and looking further would slow every line.
const PATIENCE: i128 = 1000;

const DRAWN: &str = "this drawing hides the region under each queen; --format regions writes one that reads back";

/// A grid's first row may pass for a list or a plain row. Once the input has had other boards, those come first.
pub fn read_first(scan: &mut Scan<'_>) -> Taken {
    if scan.announced.boards() == 0 || scan.memory.has_had_regions { read(scan) } else { Ok(false) }
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    if scan.announced.boards() > PATIENCE && !scan.memory.has_had_regions && !scan.is_from(Format::Regions) {
        return Ok(false);
    }
    let (line, text) = (scan.source.number(0), scan.source.text(0).trim());
    let is_data = text.starts_with('{') || text.starts_with("[[") || text.starts_with("[\"") && text.ends_with(']');
    if is_data || text.len() > LONGEST_LINE {
        return Ok(false);
    }
    let heading = text.trim_end_matches([',', ';', '\t']).eq_ignore_ascii_case(regions::HEADING);
    let (start, is_forced) = (usize::from(heading), heading || scan.is_from(Format::Regions));
    if line <= scan.memory.no_regions_until && !heading {
        return Ok(false);
    }
    let judge = |map: &Map, scan: &Scan<'_>| match is_forced {
        true => Some(map.draft(line)),
        false => map.judge(line, &scan.options),
    };
    if let Some((error, end)) = with_a_slip(scan, start, is_forced) {
        scan.source.skip(end);
        scan.push(Err(error));
        return Ok(true);
    }
    if !heading && is_size_above_grid(scan, judge) {
        scan.source.skip(1);
        return Ok(true);
    }
    // A row of 16 marks may look like a whole grid of 4, so the lines under it are asked first.
    let (tall, low) = match on_many_lines(scan, start, heading) {
        Some((map, end)) if map.rows.len() < 3 => (None, Some((map, end))),
        other => (other, None),
    };
    let of_lines = |(map, end): (Map, usize), scan: &Scan<'_>| Some((judge(&map, scan)?, end, String::new()));
    let found = tall
        .and_then(|it| of_lines(it, scan))
        .or_else(|| {
            let (map, rest) = on_one_line(scan.source.text(start), is_forced)?;
            Some((judge(&map, scan)?, start + 1, rest))
        })
        .or_else(|| of_lines(low?, scan));
    let Some((found, end, rest)) = found else { return Ok(false) };
    let is_drawn = |text: &str| text.contains('|') && ["[Q]", "(Q)"].iter().any(|queen| text.contains(queen));
    let found = if (0..end).any(|at| is_drawn(scan.source.text(at))) { Err(ReadError::at(line, DRAWN)) } else { found };
    scan.source.skip(end);
    let found = found.and_then(|draft| with_named_squares(draft, &mut scan.source));
    scan.memory.has_had_regions |= found.is_ok();
    scan.setting.end_heading();
    scan.push(found);
    scan.judge_rest(line, &rest);
    Ok(true)
}

/// The fault in a grid that has a mistyped mark, and the place of the line after it.
fn with_a_slip(scan: &mut Scan<'_>, start: usize, is_forced: bool) -> Option<(ReadError, usize)> {
    let line = Some(scan.source.number(0)).filter(|&line| line > scan.memory.no_slip_until)?;
    let mut rows = rows_from(&mut scan.source, start, any_cells);
    let width = rows.first()?.cells.len();
    rows.truncate(rows.iter().skip(1).take_while(|row| row.is_adjacent).count() + 1);
    if rows.len() > width + 2 {
        scan.memory.no_slip_until = scan.source.number(rows[rows.len() - 1].at);
    }
    Some((map_of(&rows).slip(line, &scan.options, is_forced)?, rows[rows.len() - 1].at + 1))
}

/// Rows of digits would otherwise make one column of numbers with the size above them.
fn is_size_above_grid<T>(scan: &mut Scan<'_>, judge: impl Fn(&Map, &Scan<'_>) -> Option<T>) -> bool {
    let Ok(size @ 2..) = scan.source.text(0).trim().parse::<usize>() else { return false };
    if cells(scan.source.text(1)).is_none_or(|row| row.len() != size) {
        return false;
    }
    let until = scan.memory.no_regions_until;
    let below = on_many_lines(scan, 1, false);
    scan.memory.no_regions_until = until;
    below.is_some_and(|(map, _)| map.rows.len() == size && judge(&map, scan).is_some())
}

/// `AABB/ACBB/CCDB/CDDD`, with the words around it. Other separators, or none, serve only for a faultless grid.
fn on_one_line(text: &str, is_forced: bool) -> Option<(Map, String)> {
    let (label, grid) = text.rsplit_once([':', '=']).unwrap_or(("", text));
    // A link or a record has more of the board in it.
    if label.contains(['&', '=', ';', '{', '[']) || is_comment(text) {
        return None;
    }
    let label = if label.trim().eq_ignore_ascii_case("regions") { "" } else { label };
    let split = |text: &str, separator: char| {
        let rows = text.split(separator).filter(|row| !row.trim().is_empty()).take(MAX_ROWS).map(cells);
        rows.collect::<Option<_>>().map(|rows| Map { rows })
    };
    if grid.matches('/').count() >= if is_forced { 1 } else { 2 } {
        let is_even = |map: &Map| map.rows.iter().all(|row| row.len().abs_diff(map.rows.len()) <= 2);
        let whole = split(grid, '/').filter(is_even).map(|map| (map, label.to_owned()));
        return whole.or_else(|| {
            let word = words(grid).find(|word| word.contains('/'))?;
            let map = split(word, '/').filter(|map| map.rows.len() >= LEAST_SURE_SIZE && is_even(map))?;
            Some((map, format!("{label} {}", grid.replacen(word, "", 1))))
        });
    }
    let by_squares = || {
        let [word] = words(grid).take(2).collect::<Vec<_>>()[..] else { return None };
        let marks: Vec<String> = word.chars().map(String::from).collect();
        (!word.contains(char::is_numeric))
            .then(|| Map { rows: marks.chunks(marks.len().isqrt()).map(<[String]>::to_vec).collect() })
    };
    let is_grid = |map: &Map| map.rows.len() >= LEAST_SURE_SIZE && map.is_exact();
    // Most lines are too short, or have marks that no region has.
    if grid.len() < LEAST_SURE_SIZE.pow(2) || grid.contains(['.', '(']) {
        return None;
    }
    let by_rows = [';', '|', ' ', ','].into_iter().filter_map(|separator| split(grid, separator)).find(is_grid);
    Some((by_rows.or_else(|| by_squares().filter(is_grid))?, label.to_owned()))
}

/// One of the lines ahead.
struct Row {
    /// Its place among them.
    at: usize,
    cells: Vec<String>,
    is_adjacent: bool,
}

/// The grid that starts here, less its rules and labels, and the place of the line after it.
fn on_many_lines(scan: &mut Scan<'_>, start: usize, has_heading: bool) -> Option<(Map, usize)> {
    let is_forced = has_heading || scan.is_from(Format::Regions);
    let source = &mut scan.source;
    let start = (start..start + 4).find(|&at| !is_filler(source.text(at)))?;
    let mut rows = rows_from(source, start, cells);
    // The first marks of a grid's rows may count up by chance.
    let is_whole = |grid: Map| grid.is_exact() && (is_forced || grid.pieces() == grid.rows.len());
    if let Some(labelled) = labelled_rows(source, start)
        && !rows.first().and_then(|first| rows.get(..first.cells.len())).map(map_of).is_some_and(is_whole)
    {
        rows = labelled;
    }
    let width = rows.first()?.cells.len();
    let is_labels =
        |source: &mut Source<'_>, at: usize| column_labels(source.text(at)).is_some_and(|it| it.count == width);
    let length = rows.iter().skip(1).take_while(|row| row.is_adjacent).count() + 1;
    let is_double_spaced = rows.iter().skip(1).take(width.saturating_sub(1)).all(|row| !row.is_adjacent);
    let is_mended = length < width && rows.len() >= width && map_of(&rows[..width]).is_exact();
    rows.truncate(match length {
        _ if is_mended && !is_double_spaced => width,
        _ if is_double_spaced && width > 1 => rows.len(),
        length => length,
    });
    if rows.len() == width + 1 && is_labels(source, rows[0].at) && map_of(&rows[1..]).is_exact() {
        rows.remove(0);
    }
    let is_title = |first: usize| rows.get(first..first + width).is_some_and(|grid| is_beside(&rows[0], grid));
    let is_short_title = rows.get(1).is_some_and(|next| {
        rows.get(1..=next.cells.len()).is_some_and(|grid| next.cells.len() != width && is_beside(&rows[0], grid))
    });
    if is_title(1) || is_short_title {
        return None;
    }
    let are_numbers = rows[0].cells.iter().all(|cell| cell.starts_with(|first: char| first.is_ascii_digit()));
    if let Some((grid, [next, ..])) = rows.split_at_checked(width) {
        let is_one_of_many = rows.len().is_multiple_of(width) && (is_forced || !are_numbers) && map_of(grid).is_exact();
        // An answer may follow with no gap, as a list or a matrix.
        let zeros = next.cells.iter().filter(|cell| *cell == "0").count();
        let has_answer =
            (is_varied(&next.cells) || zeros + 1 == width) && next.cells.len() == width && is_whole(map_of(grid));
        if is_one_of_many
            || has_answer && are_numbers
            || is_beside(next, grid)
            || is_labels(source, next.at) && rows.len() == width + 1
        {
            rows.truncate(width);
        }
    }
    // Without this, each line of a long list would be gathered again from every one above it.
    if are_numbers && !is_forced {
        scan.memory.no_regions_until = source.number(rows[rows.len() - 1].at);
        (rows.len() <= width + 2).then_some(())?;
    }
    let map = map_of(&rows);
    // A line or two of words are not a faulty grid.
    if !has_heading && rows.len() < 3 && !map.is_exact() {
        return None;
    }
    let mut end = rows[rows.len() - 1].at + 1;
    end += usize::from(source.is_adjacent(end) && is_rule(source.text(end)));
    end += usize::from(source.is_adjacent(end) && is_labels(source, end));
    Some((map, end))
}

/// A border, or a spreadsheet's empty row, which is just its separators.
fn is_filler(text: &str) -> bool {
    text.bytes().all(|byte| b",;\t \"".contains(&byte)) || is_rule(text)
}

fn map_of(rows: &[Row]) -> Map {
    Map { rows: rows.iter().map(|row| row.cells.clone()).collect() }
}

/// Whether the line is a word above or below a faultless grid: most of its letters mark no region there.
fn is_beside(line: &Row, grid: &[Row]) -> bool {
    let is_mark = |cell: &&String| grid.iter().flat_map(|row| &row.cells).any(|mark| mark.eq_ignore_ascii_case(cell));
    let is_capitalised = line.cells.iter().enumerate().all(|(at, cell)| cell.contains(char::is_lowercase) == (at > 0))
        && !grid.iter().flat_map(|row| &row.cells).any(|cell| cell.contains(char::is_lowercase));
    (2 * line.cells.iter().filter(is_mark).count() <= line.cells.len() || is_capitalised) && map_of(grid).is_exact()
}

/// The lines of about as many marks as the first, up to two grids' worth.
fn rows_from(source: &mut Source<'_>, start: usize, cells: impl Fn(&str) -> Option<Vec<String>>) -> Vec<Row> {
    let (mut rows, mut is_adjacent) = (Vec::<Row>::new(), true);
    for at in start..start + 4 * MAX_ROWS {
        let width = rows.first().map(|first| first.cells.len());
        let Some(line) = source.peek(at).filter(|line| !line.is_cut && width.is_none_or(|it| rows.len() < 2 * it))
        else {
            break;
        };
        is_adjacent &= line.is_adjacent;
        if is_filler(&line.text) {
            is_adjacent &= is_rule(&line.text);
            continue;
        }
        let is_alike = |cells: &Vec<String>| width.is_none_or(|width| cells.len().abs_diff(width) <= 2);
        let Some(cells) = cells(without_remark(line.text.trim_start().trim_start_matches("- "))).filter(is_alike)
        else {
            break;
        };
        rows.push(Row { at, cells, is_adjacent: std::mem::replace(&mut is_adjacent, true) });
    }
    rows
}

/// Rows that start with labels which count up or down, under any labels of the columns.
fn labelled_rows(source: &mut Source<'_>, start: usize) -> Option<Vec<Row>> {
    let has_heading = column_labels(source.text(start)).is_some();
    let first = (start + usize::from(has_heading)..start + 3).find(|&at| !is_rule(source.text(at)))?;
    let mut rows = rows_from(source, first, |text| cells(split_label(text)?.1));
    let width = rows.first()?.cells.len();
    let labels: Vec<i64> = rows.iter().filter_map(|row| Some(split_label(source.text(row.at))?.0)).collect();
    let step = labels.get(1)? - labels[0];
    rows.truncate(labels.windows(2).take_while(|pair| pair[1] - pair[0] == step).count() + 1);
    (step.abs() == 1 && rows.len() >= 3 && (has_heading || rows.len() == width)).then_some(rows)
}

/// Takes the lines that we write under a grid: `queens: b4 d3`, and `blocked: a1`.
fn with_named_squares(mut draft: Draft, source: &mut Source<'_>) -> Result<Draft, ReadError> {
    let Queens::Drawn(board) = &mut draft.queens else { return Ok(draft) };
    for label in [regions::QUEENS, regions::BLOCKED] {
        let (line, text) = (source.number(0), source.text(0).trim());
        let Some((_, names)) = text.split_at_checked(label.len()).filter(|it| it.0.eq_ignore_ascii_case(label)) else {
            continue;
        };
        let is_name = |word: &str| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
        if words(names).next().is_none() || !words(names).all(is_name) {
            continue;
        }
        let added = words(names).try_for_each(|name| {
            let square = Square::parse(name, board.size())?;
            if label == regions::QUEENS { board.place(square) } else { board.block(square) }
        });
        source.skip_line();
        added.map_err(|error| ReadError::at(line, error))?;
    }
    Ok(draft)
}
