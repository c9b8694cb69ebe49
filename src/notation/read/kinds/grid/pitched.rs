//! A grid in which some squares are blank and nothing parts them, so that only a mark's place on its line
//! tells its column. A frame gives the places, or the column labels, or a chessboard's dark squares.

use super::labels::{column_labels, split_label};
use crate::notation::read::draft::LEAST_SURE_SIZE;
use crate::notation::read::drawing::marks::Marks;
use crate::notation::read::drawing::row::{BLANK, canonical};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Line;
use crate::notation::read::text::words::{offset, words};

/// A line's marks, each with its place.
type Placed = Vec<(usize, char)>;

/// Brackets mark a queen that is attacked.
fn placed(text: &str, from: usize) -> Option<Placed> {
    let is_mark = |&(_, mark): &(usize, char)| !matches!(mark, ' ' | '(' | ')' | '!');
    let marks: Placed = text.chars().map(canonical).enumerate().skip(from).filter(is_mark).collect();
    marks.iter().all(|(_, mark)| !"|,;\t[]{}\"'".contains(*mark) && !mark.is_numeric()).then_some(marks)
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0);
    if text.len() > 1000 || text.contains([',', '\t', '[']) || scan.source.number(0) <= scan.memory.no_grid_until {
        return Ok(false);
    }
    let Some((rows, end)) = framed(scan).or_else(|| labelled(scan)).or_else(|| chequered(scan)) else {
        return Ok(false);
    };
    let found = Marks { rows }.into_draft(&scan.options, &mut scan.memory.queen_mark);
    super::take(scan, found, end);
    Ok(true)
}

type Rows = Vec<(u64, Vec<char>)>;

/// A bar at each end of every row, and only spaces around the queens.
fn framed(scan: &mut Scan<'_>) -> Option<(Rows, usize)> {
    let inside = |text: &str| {
        let inside = text.trim().strip_prefix('|')?.strip_suffix('|')?;
        Some((inside.chars().count(), placed(inside, 0).filter(|marks| marks.len() < 3)?))
    };
    let (width, _) = inside(scan.source.text(0))?;
    let lines = scan.source.block(width, |text| inside(text).is_some_and(|(own, _)| own == width));
    let size = Some(lines.len()).filter(|&size| size >= LEAST_SURE_SIZE && width % size <= 1)?;
    let row = |line: &Line| {
        let mut cells = vec![BLANK; size];
        for (place, mark) in inside(&line.text)?.1 {
            *cells.get_mut(place.checked_sub(width % size)? / (width / size)).filter(|cell| **cell == BLANK)? = mark;
        }
        Some((line.number, cells))
    };
    Some((lines.iter().map(row).collect::<Option<_>>()?, size))
}

/// Numbered rows, with the columns' labels above or below them.
fn labelled(scan: &mut Scan<'_>) -> Option<(Rows, usize)> {
    let above = column_labels(scan.source.text(0)).map(|labels| labels.count);
    let size = above
        .or_else(|| usize::try_from(split_label(scan.source.text(0))?.0).ok())
        .filter(|size| (2..=100).contains(size))?;
    let heading = scan.source.text(if above.is_some() { 0 } else { size }).to_owned();
    column_labels(&heading).filter(|labels| labels.count == size && !labels.is_reversed && heading.is_ascii())?;
    let places: Vec<usize> = words(&heading).map(|label| offset(&heading, label) + label.len() - 1).collect();
    let lines = scan.source.block(size + 1, |_| true);
    let row = |line: &Line| {
        let (label, rest) = split_label(&line.text).filter(|_| line.text.trim_start().starts_with(char::is_numeric))?;
        let mut cells = vec![BLANK; size];
        for (place, mark) in placed(&line.text, offset(&line.text, rest))? {
            let column = places.iter().position(|&own| own == place)?;
            *cells.get_mut(column)? = mark;
        }
        Some((label, (line.number, cells)))
    };
    let (labels, rows): (Vec<i64>, Rows) =
        lines.iter().skip(above.map_or(0, |_| 1)).take(size).map(row).collect::<Option<_>>()?;
    let has_blanks = rows.iter().all(|(_, cells)| cells.contains(&BLANK))
        || rows.iter().flat_map(|(_, cells)| cells).all(|&mark| mark != '.');
    (rows.len() == size && has_blanks && labels.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1))
        .then_some((rows, size + usize::from(above.is_some())))
}

/// One mark on all the dark squares that have no queen, and none on the light ones.
fn chequered(scan: &mut Scan<'_>) -> Option<(Rows, usize)> {
    let is_row = |text: &str| {
        placed(text, 0).is_some_and(|marks| {
            marks.iter().filter(|(_, mark)| mark.is_alphabetic()).count() < 3 && text.contains(' ')
                || marks.len() > 1 && !marks.iter().all(|&(_, mark)| mark == marks[0].1) && text.chars().count() <= 4
        })
    };
    let count = placed(scan.source.text(0), 0).filter(|_| is_row(scan.source.text(0)))?.len();
    let lines = scan.source.block(2 * count + 2, is_row);
    let rows: Vec<Placed> = lines.iter().map(|line| placed(&line.text, 0)).collect::<Option<_>>()?;
    let places = || rows.iter().flatten().map(|&(place, _)| place);
    let (size, least) = (rows.len(), places().min()?);
    let pitch = (places().max()? - least) / (size.checked_sub(LEAST_SURE_SIZE)? + LEAST_SURE_SIZE - 1);
    let mut grid = vec![vec![BLANK; size]; size];
    for (cells, marks) in grid.iter_mut().zip(&rows) {
        for &(place, mark) in marks {
            *cells.get_mut(Some((place - least).checked_div(pitch)?).filter(|_| (place - least) % pitch == 0)?)? = mark;
        }
    }
    let is_light = |colour: usize| {
        let blanks = |wanted: usize| {
            (0..size * size)
                .filter(|at| (at / size + at % size) % 2 == wanted && grid[at / size][at % size] == BLANK)
                .count()
        };
        blanks(1 - colour) == 0 && blanks(colour) + size + 1 >= size * size / 2
    };
    (is_light(0) || is_light(1)).then(|| (lines.iter().map(|line| line.number).zip(grid.clone()).collect(), size))
}
