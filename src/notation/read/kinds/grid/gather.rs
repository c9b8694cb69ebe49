//! Finds the lines of one grid, among its borders and whatever is around it.
//!
//! A grid has as many rows as its first row has squares. That is what makes it safe to skip text: a
//! line that is wrongly dropped leaves the grid short, which is an error.

use super::labels::{self, is_rule};
use crate::notation::ReadError;
use crate::notation::grid::MAX_SIZE;
use crate::notation::read::draft::Draft;
use crate::notation::read::drawing::marks::Marks;
use crate::notation::read::drawing::row::{BLANK, BLOCKED, QUEEN, Row, Spacing, is_empty_mark};
use crate::notation::read::text::source::Source;
use crate::notation::read::text::words;

/// A line of just one of these may be a row, or a line drawn between rows or boards.
const RULE_MARKS: &str = "-_=*#~+`";

/// A grid, or the fault in what was meant as one, and the end of its lines.
pub(super) type Grid = (Result<Draft, ReadError>, usize);

pub(super) enum Gathered {
    NoGrid,
    Grid {
        marks: Marks,
        spacing: Spacing,
        drops_blank_row: bool,
        end: usize,
    },
    /// `is_sure` unless the lines may well be something else.
    Faulty {
        error: ReadError,
        is_sure: bool,
        end: usize,
    },
}

struct Placed {
    /// Among the source's lines ahead.
    at: usize,
    line: u64,
    row: Row,
    label: Option<i64>,
}

impl Placed {
    fn width(&self) -> usize {
        self.row.marks.len()
    }

    fn may_be_rule(&self) -> bool {
        let mark = self.row.marks[0];
        let is_drawn_line = RULE_MARKS.contains(mark) && matches!(self.row.spacing, Spacing::Tight | Spacing::Padded);
        let is_boxed = self.row.spacing == Spacing::Delimited('|') && self.width() > 1;
        self.label.is_none() && !self.row.is_mixed() && (mark == BLANK && !is_boxed || is_drawn_line)
    }
}

pub(super) struct Gatherer<'s, 'a> {
    pub source: &'s mut Source<'a>,
    pub has_labels: bool,
    pub any_number_is_queen: bool,
}

impl Gatherer<'_, '_> {
    fn row_at(&mut self, at: usize) -> Option<Placed> {
        let line = self.source.peek(at).filter(|line| !line.is_cut && !is_rule(&line.text))?;
        let (label, text) = match self.has_labels {
            true => labels::split_label(&line.text).map(|(label, rest)| (Some(label), rest))?,
            false => (None, &*line.text),
        };
        Some(Placed { at, line: line.number, row: Row::parse(text, self.any_number_is_queen)?, label })
    }

    fn is_filler(&mut self, at: usize) -> bool {
        let text = self.source.text(at).trim();
        let is_line = || text.chars().all(|mark| "-_=~ ".contains(mark)) && !text.is_empty();
        is_rule(text) || words::is_comment(text) || is_line() || text.is_empty() && self.source.peek(at).is_some()
    }

    pub fn gather(&mut self, start: usize) -> Result<Gathered, ReadError> {
        let Some(first) = self.row_at(start) else { return Ok(Gathered::NoGrid) };
        let width = first.width();

        if width as u64 > MAX_SIZE {
            return match is_convincing(&first) {
                true => {
                    Err(ReadError::too_large(first.line, format!("{width} squares, over a grid's limit of {MAX_SIZE}")))
                }
                false => Ok(Gathered::NoGrid),
            };
        }

        let (mut solid, mut at) = (usize::from(!first.may_be_rule()), start + 1);
        let (mut rows, mut misfit) = (vec![first], None);
        while solid < width && at - start <= 4 * width + 8 && (rows.len() < width || self.source.is_adjacent(at)) {
            match self.row_at(at) {
                Some(next) if rows.len() == 1 && (is_foreign(&rows[0], &next) || is_progress(&rows[0], &next)) => {
                    return Ok(Gathered::NoGrid);
                }
                Some(next)
                    if rows
                        .iter()
                        .find(|placed| placed.row.is_mixed())
                        .is_some_and(|model| is_foreign(&next, model)) => {}
                Some(next) if next.width() == width => {
                    solid += usize::from(!next.may_be_rule());
                    rows.push(next);
                }
                Some(next) if next.may_be_rule() && solid > 0 => {}
                next if solid > 0 && next.as_ref().is_none_or(|next| !is_convincing(next)) && self.is_filler(at) => {}
                next => {
                    misfit = next;
                    break;
                }
            }
            at += 1;
        }
        let drops_blank_row =
            solid == width && rows.iter().any(|placed| placed.may_be_rule() && placed.row.marks[0] == BLANK);
        if solid == width {
            rows.retain(|placed| !placed.may_be_rule());
        }
        let end = rows[rows.len() - 1].at + 1;
        let fault = if rows.len() == width {
            self.fault_in_whole(&rows, end)
        } else {
            Some(self.fault_in_part(&rows, misfit.as_ref(), at))
        };
        Ok(match fault {
            Some(error) => Gathered::Faulty { error, is_sure: is_sure(&rows, misfit.as_ref()), end },
            None if is_only_lines(&rows) && (width < 4 || rows[0].row.spacing != Spacing::Spaced) => Gathered::NoGrid,
            None => {
                let spacing = rows[0].row.spacing;
                let marks = Marks { rows: rows.into_iter().map(|placed| (placed.line, placed.row.marks)).collect() };
                Gathered::Grid { marks, spacing, drops_blank_row, end }
            }
        })
    }

    /// There are enough rows; but they may have been taken from two boards, or from a longer one.
    fn fault_in_whole(&mut self, rows: &[Placed], end: usize) -> Option<ReadError> {
        let width = rows.len();
        let step = |pair: &[Placed]| Some(pair[1].label? - pair[0].label?);
        if let Some(pair) = rows.windows(2).find(|pair| step(pair) != step(rows)) {
            return Some(ReadError::at(pair[1].line, "this row's label does not follow from the one above"));
        }
        if rows.iter().all(|placed| placed.label > Some(1)) {
            return Some(ReadError::at(rows[0].line, "the rows' labels don't start or end at 0 or 1"));
        }
        let model = rows.iter().find(|placed| placed.row.is_mixed());
        let is_row = |placed: Placed| {
            placed.width() == width
                && placed.row.has_prefix == rows[width - 1].row.has_prefix
                && !placed.may_be_rule()
                && !model.is_some_and(|model| is_foreign(&placed, model))
        };
        let is_more = self.source.is_adjacent(end)
            && self.row_at(end).is_some_and(is_row)
            && labels::column_labels(self.source.text(end)).is_none();
        let is_unbroken = rows[width - 1].at - rows[0].at < width
            && rows[1..].iter().all(|placed| self.source.is_adjacent(placed.at));
        if !is_more
            || is_unbroken
                && (end..end + width).all(|at| self.source.is_adjacent(at) && self.row_at(at).is_some_and(is_row))
        {
            return None;
        }
        Some(ReadError::at(
            self.source.number(end),
            format!("the grid is {width} wide, so it has no row {}", width + 1),
        ))
    }

    fn fault_in_part(&mut self, rows: &[Placed], misfit: Option<&Placed>, at: usize) -> ReadError {
        let (first, last, width) = (&rows[0], &rows[rows.len() - 1], rows[0].width());
        let unequal = |odd: &Placed, usual: &Placed| {
            let squares = if odd.width() == 1 { "square" } else { "squares" };
            ReadError::at(
                odd.line,
                format!("this row has {} {squares}, and line {} has {}", odd.width(), usual.line, usual.width()),
            )
        };
        match misfit.filter(|_| self.source.is_adjacent(at) || rows.len() < 2 || rows[1].line > first.line + 1) {
            _ if rows.len() > width => {
                let reason = format!(
                    "the grid is {width} wide and has {} rows, and any of the empty ones may be the extra",
                    rows.len()
                );
                ReadError::at(first.line, reason)
            }
            Some(misfit)
                if rows.len() == 1 && self.row_at(at + 1).is_some_and(|third| third.width() == misfit.width()) =>
            {
                unequal(first, misfit)
            }
            Some(misfit) => unequal(misfit, first),
            None if self.source.is_adjacent(at) && !self.source.is_cut(at) => {
                let (line, text) = (self.source.number(at), words::quoted(self.source.text(at)));
                ReadError::at(
                    line,
                    format!(
                        "{text} is not a row of squares, and the grid above is {width} wide but ends after row {}",
                        rows.len()
                    ),
                )
            }
            None => ReadError::at(last.line, format!("the grid is {width} wide, but ends after row {}", rows.len())),
        }
    }
}

/// Whether a line is a rule, and not an empty row like `model`: it has another mark or spacing.
fn is_foreign(line: &Placed, model: &Placed) -> bool {
    let mark = line.row.marks[0];
    let is_threats = mark == '*' && model.row.marks.iter().all(|other| "Q#-".contains(*other));
    let is_like =
        line.row.spacing == model.row.spacing && (mark == BLOCKED || is_threats || model.row.marks.contains(&mark));
    let is_progress =
        mark == '.' && line.row.spacing == Spacing::Tight && model.row.spacing == Spacing::Spaced && line.width() > 1;
    (RULE_MARKS.contains(mark) || is_progress)
        && line.label.is_none()
        && !line.row.is_mixed()
        && model.row.is_mixed()
        && !is_like
}

/// `Solving . . . .`, above the first row.
fn is_progress(line: &Placed, next: &Placed) -> bool {
    line.row.has_prefix && !line.row.is_mixed() && !next.row.has_prefix
}

/// A block of just `****` is an ornament.
fn is_only_lines(rows: &[Placed]) -> bool {
    let mark = rows[0].row.marks[0];
    !is_empty_mark(mark)
        && !matches!(mark, QUEEN | BLOCKED | '1')
        && rows.iter().flat_map(|placed| &placed.row.marks).all(|&other| other == mark)
}

/// Whether this line, by itself, could only be a grid's row.
fn is_convincing(placed: &Placed) -> bool {
    let Placed { row, .. } = placed;
    let others = || row.marks.iter().filter(|&&mark| mark != QUEEN);
    let is_known = |&mark: &char| is_empty_mark(mark) || matches!(mark, BLOCKED | '*' | 'X' | 'O');
    let has_hash_and_dot =
        row.marks.contains(&BLOCKED) && row.marks.contains(&'.') && others().all(|mark| ".#".contains(*mark));
    let is_drawn = row.marks.contains(&QUEEN) && others().all(is_known) || has_hash_and_dot;
    is_drawn && row.marks.len() > 1 && !row.has_prefix && row.spacing != Spacing::Padded
}

/// Whether these lines were meant as a grid.
fn is_sure(rows: &[Placed], misfit: Option<&Placed>) -> bool {
    let all = || rows.iter().chain(misfit.filter(|_| !rows[0].may_be_rule()));
    let is_alike = |pair: (&Placed, &Placed)| {
        let has_marks_of = |a: &Placed, b: &Placed| a.row.marks.iter().all(|mark| b.row.marks.contains(mark));
        pair.0.row.is_mixed()
            && pair.0.width() > 2
            && has_marks_of(pair.0, pair.1)
            && has_marks_of(pair.1, pair.0)
            && pair.0.row.spacing == pair.1.row.spacing
    };
    let are_dots = rows.len() > 1
        && rows[0].label.is_none()
        && all().all(|placed| {
            placed.row.marks.iter().all(|&mark| mark == '.')
                && placed.width() > 1
                && placed.row.spacing != Spacing::Tight
        });
    let is_short_first = matches!((rows, misfit), ([first], Some(second)) if first.row.marks.contains(&QUEEN) && first.row.spacing != Spacing::Padded && !first.row.has_prefix && is_convincing(second));
    rows.iter().any(is_convincing) || all().zip(all().skip(1)).any(is_alike) || are_dots || is_short_first
}
