//! A block of marks that may be a grid of regions, and whether it was meant as one.
//!
//! Letters and coloured squares can be little else. Numbers may also be a list of boards, a line each.

use std::collections::BTreeSet;

use super::numbered::numbered;
use crate::board::{Board, Regions, Rules, Square};
use crate::notation::read::draft::{Draft, Form, LEAST_SURE_SIZE, Queens};
use crate::notation::read::text::words::{integer, quoted, words};
use crate::notation::{Format, ReadError, ReadOptions};

/// Enough to show that a grid is past the limit.
pub const MAX_ROWS: usize = 2 * Regions::MAX_SIZE as usize;

const LONGEST_MARK: usize = 16;

/// What people draw plain boards with, and so no evidence of regions.
const OF_PLAIN_BOARDS: [&str; 12] = ["Q", "q", "X", "x", "O", "o", "0", "1", "⬜", "⬛", "⚪", "⚫"];

const BOTH: &str =
    "these numbers may be a grid of regions (--from regions), or a list of boards, one a line (--from columns)";

/// Letters, digits, and the emoji that come in many colours: squares, circles, diamonds and hearts.
fn is_mark_character(mark: char) -> bool {
    mark.is_alphanumeric()
        || matches!(mark, '🟠'..='🟫' | '⬛' | '⬜' | '⚪' | '⚫' | '◻' | '◼' | '🔲'..='🔻' | '💙'..='💜' | '🩵'..='🩷')
        || matches!(mark, '❤' | '🧡' | '🖤' | '🤍' | '🤎')
}

/// Under a heading that says so, any picture may mark a region.
pub fn is_mark(word: &str) -> bool {
    let is_allowed = |mark: char| mark.is_alphanumeric() || !mark.is_ascii() && !mark.is_control();
    !word.is_empty() && word.chars().all(is_allowed)
}

/// The marks of one row, close together or with any separator. `None` if it has anything else.
pub fn cells(text: &str) -> Option<Vec<String>> {
    // A spreadsheet may write 3 as 3.0, or as 3E+00.
    let mark = |word: &str| match word.contains(['.', '+']).then(|| integer(word)).flatten() {
        Some(number @ 0..) if !word.ends_with('.') => Some(number.to_string()),
        _ => is_mark(word).then(|| word.to_owned()),
    };
    let cells: Vec<String> = words(text).take(MAX_ROWS).map(mark).collect::<Option<_>>()?;
    match &cells[..] {
        [] => None,
        [tight] => Some(tight.chars().take(MAX_ROWS).map(String::from).collect()),
        _ => Some(cells),
    }
}

/// As [`cells`], whatever the marks are.
pub fn any_cells(text: &str) -> Option<Vec<String>> {
    cells(text).or_else(|| match words(text).take(MAX_ROWS).collect::<Vec<_>>()[..] {
        [] => None,
        [tight] => Some(tight.chars().take(MAX_ROWS).map(String::from).collect()),
        ref apart => Some(apart.iter().map(|&word| word.to_owned()).collect()),
    })
}

pub struct Map {
    pub rows: Vec<Vec<String>>,
}

impl Map {
    fn marks(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flatten().map(String::as_str)
    }

    fn kinds(&self) -> usize {
        self.marks().collect::<BTreeSet<_>>().len()
    }

    /// Labels round a plain board, or before each of a list of them, add marks only at the edges.
    fn inner_kinds(&self) -> usize {
        let inner_rows = self.rows.iter().skip(1).rev().skip(1);
        inner_rows.flat_map(|row| row.iter().skip(1).rev().skip(1)).collect::<BTreeSet<_>>().len()
    }

    /// With each letter as it was first written, unless its two cases are needed to make up the regions.
    fn folded(&self) -> Self {
        let (mut spellings, is_needed) = (std::collections::BTreeMap::new(), self.kinds() != self.rows.len());
        let mut fold = |mark: &String| match is_needed {
            true => spellings.entry(mark.to_lowercase()).or_insert_with(|| mark.clone()).clone(),
            false => mark.clone(),
        };
        Self { rows: self.rows.iter().map(|row| row.iter().map(&mut fold).collect()).collect() }
    }

    pub fn regions(&self) -> Result<Regions, String> {
        Regions::new(self.folded().rows).map_err(|error| error.to_string())
    }

    /// As regions, whatever it looks like.
    pub fn draft(&self, line: u64) -> Result<Draft, ReadError> {
        let regions = self.regions().map_err(|reason| ReadError::at(line, reason))?;
        let marks = regions.marks();
        let is_twin = |mark: &&String| marks.iter().filter(|it| it.to_lowercase() == mark.to_lowercase()).count() > 1;
        let note = |mark| format!("{mark} is read as another region than the same letter in the other case");
        let notes = marks.iter().find(is_twin).map(note).into_iter().collect();
        let board = Board::new(regions.size()).with_rules(Rules::Regions(regions)).expect("it is of their size");
        Ok(Draft { notes, form: Form::Regions, ..Draft::new(Format::Regions, line, Queens::Drawn(board)) })
    }

    /// As regions, or as a faulty grid of them. `None` if it was meant as something else.
    pub fn judge(&self, line: u64, options: &ReadOptions) -> Option<Result<Draft, ReadError>> {
        // An answer may repeat its puzzle's grid.
        if options.rules.regions().is_some_and(|given| self.is_exact() && self.regions().as_ref() == Ok(given)) {
            return Some(self.draft(line));
        }
        let is_named = |mark: &str| {
            [options.queen_mark, options.blocked_mark]
                .iter()
                .flatten()
                .any(|it| mark.eq_ignore_ascii_case(&it.to_string()))
        };
        let is_known = |mark: &str| mark.chars().count() <= LONGEST_MARK && mark.chars().all(is_mark_character);
        if self.rows.len() < 3 || !self.marks().all(|mark| is_known(mark) && !is_named(mark)) {
            return None;
        }
        let map = self.folded();
        let are_numbers = map.marks().all(|mark| mark.bytes().all(|byte| byte.is_ascii_digit()));
        match options.format {
            None if are_numbers => map.judge_numbers(line, options),
            Some(Format::Json) if are_numbers => map.judge_numbers(line, options),
            None | Some(Format::Csv | Format::Json) if !are_numbers => map.judge_letters(line),
            _ => None,
        }
    }

    /// The first mark that no region can have, if just such a slip or two keep this from being a grid of regions.
    pub fn slip(&self, line: u64, options: &ReadOptions, is_forced: bool) -> Option<ReadError> {
        let size = self.rows.len();
        let full_rows = self.rows.iter().filter(|row| row.len() == size).count();
        let slips = self.marks().filter(|mark| !is_mark(mark)).count();
        if size < LEAST_SURE_SIZE || !(1..=2).contains(&slips) || full_rows + slips < size {
            return None;
        }
        let mend = |row: &Vec<String>| {
            let mut marks: Vec<String> = row.iter().filter(|mark| is_mark(mark)).cloned().collect();
            for at in (0..row.len()).filter(|&at| !is_mark(&row[at])) {
                let neighbour = marks.get(at.saturating_sub(1)).filter(|_| marks.len() < size).cloned();
                neighbour.into_iter().for_each(|mark| marks.insert(at.min(marks.len()), mark));
            }
            marks
        };
        let mended = Self { rows: self.rows.iter().map(mend).collect() };
        // Numbers with a blank among them may well be boards.
        let has_letters = mended.marks().any(|mark| !mark.starts_with(|first: char| first.is_ascii_digit()));
        let is_meant = is_forced || mended.judge(line, options).is_some_and(|read| read.is_ok() || has_letters);
        let (row, mark) =
            (1..).zip(&self.rows).find_map(|(at, row)| Some((at, row.iter().find(|it| !is_mark(it))?)))?;
        let advice = if has_letters || is_forced { "" } else { "; --from columns reads each line as a board" };
        let reason = format!("row {row} of this grid has {}, which can't mark a region{advice}", quoted(mark));
        (is_meant && mended.is_square()).then(|| ReadError::at(line, reason))
    }

    fn is_square(&self) -> bool {
        self.rows.iter().all(|row| row.len() == self.rows.len())
    }

    /// Whether it is n rows of n marks, with n different ones.
    pub fn is_exact(&self) -> bool {
        self.is_square() && self.folded().kinds() == self.rows.len()
    }

    fn judge_letters(&self, line: u64) -> Option<Result<Draft, ReadError>> {
        let (size, kinds) = (self.rows.len(), self.kinds());
        let plain = self.marks().filter(|mark| OF_PLAIN_BOARDS.contains(mark)).count();
        let are_single = self.marks().all(|mark| mark.chars().count() == 1);
        let is_more_than_labels =
            self.inner_kinds() > 2 || self.is_square() && !self.marks().any(|mark| mark.contains(char::is_numeric));
        let is_meant = match self.is_exact() {
            true if size < LEAST_SURE_SIZE => plain == 0 && self.has_runs(4),
            true if are_single => self.rows.iter().any(|row| !is_varied(row)) || self.pieces() == size,
            true => self.has_runs(4),
            false if !is_more_than_labels => false,
            false if kinds < LEAST_SURE_SIZE => kinds == 3 && plain == 0 && size > 3 && are_single && self.has_runs(4),
            false => size >= LEAST_SURE_SIZE && 2 * plain < self.marks().count() && self.has_runs(5) && are_single,
        };
        is_meant.then(|| match self.has_queens_drawn_in() {
            true => Err(ReadError::at(
                line,
                "each Q in this grid of regions may be a queen, which hides its square's region (name them under the \
                 grid, as in queens: b4 d3), or a region's mark (--from regions)",
            )),
            false => self.draft(line),
        })
    }

    /// Whether several squares are marked Q, no two of them in a line, among letters that don't run that far.
    fn has_queens_drawn_in(&self) -> bool {
        let place = |row: &Vec<String>| row.iter().position(|mark| mark.eq_ignore_ascii_case("q"));
        let columns: BTreeSet<usize> = self.rows.iter().filter_map(place).collect();
        let count = self.marks().filter(|mark| mark.eq_ignore_ascii_case("q")).count();
        count > 1 && count == columns.len() && !(self.is_exact() && self.rows.len() > 16)
    }

    fn judge_numbers(&self, line: u64, options: &ReadOptions) -> Option<Result<Draft, ReadError>> {
        let (size, kinds, pieces) = (self.rows.len(), self.kinds(), self.pieces());
        let solutions = self.rows.iter().filter(|row| is_solution(row)).count();
        let varied = self.rows.iter().filter(|row| is_varied(row)).count();
        if size.min(kinds) < LEAST_SURE_SIZE || varied == size || 2 * solutions > size {
            return None;
        }
        let rows: Vec<Vec<&str>> = self.rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
        match self.is_square().then(|| numbered(&rows, line, options)).flatten() {
            Some(Err(_)) if pieces <= kinds => {}
            Some(_) => return None,
            None => {}
        }
        // A search that prints its steps moves one queen a line.
        let moved = |pair: &[Vec<String>]| pair[0].iter().zip(&pair[1]).filter(|(one, other)| one != other).count();
        if self.rows.windows(2).all(|pair| moved(pair) <= 1) {
            let may_be_regions = options.is_puzzle() || pieces == size && solutions == 0;
            return (may_be_regions && self.is_exact()).then(|| Err(ReadError::at(line, BOTH)));
        }
        // Of random lists, about one neighbour in a row is alike, and as many in a column.
        let ([across, down], by_chance) = (self.alike().map(|(alike, _)| alike as f64), (size - 1) as f64);
        let has_long_runs = across >= by_chance + 2.0 * by_chance.sqrt();
        let is_clumped = across + down >= 2.0 * by_chance + 4.0 * (2.0 * by_chance).sqrt();
        // A row that has lost a mark is shifted, which cuts its regions apart.
        let is_whole = pieces <= kinds + 1 || solutions == 0 && has_long_runs && is_clumped;
        if !self.is_exact() {
            let is_more_than_labels = self.is_square() || self.inner_kinds() > 2;
            let is_meant = is_whole && is_more_than_labels && kinds + 2 >= size && self.has_runs(4);
            let reason = self.regions().err().filter(|_| is_meant)?;
            return Some(Err(ReadError::at(line, format!("{reason}; --from columns reads each line as a board"))));
        }
        if solutions == 0 && (has_long_runs && is_clumped || pieces == size && 2 * varied <= size) {
            return Some(self.draft(line));
        }
        // Nobody asks to complete a list of boards that are full, and mostly wrong.
        let may_be_regions =
            pieces == size || across >= by_chance + 4.0 * by_chance.sqrt() || options.is_puzzle() && 2 * varied <= size;
        may_be_regions.then(|| Err(ReadError::at(line, BOTH)))
    }

    /// Across and down: how many pairs of neighbours are alike, and how many there are.
    fn alike(&self) -> [(usize, usize); 2] {
        let add = |(alike, all): (usize, usize), (one, other)| (alike + usize::from(one == other), all + 1);
        let across = self.rows.iter().flat_map(|row| row.iter().zip(row.iter().skip(1)));
        let down = self.rows.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        [across.fold((0, 0), add), down.fold((0, 0), add)]
    }

    /// Whether one in so many neighbours are alike, both across and down.
    fn has_runs(&self, one_in: usize) -> bool {
        self.alike().iter().all(|&(alike, all)| one_in * alike >= all.max(1))
    }

    /// The number of connected areas of one mark.
    pub fn pieces(&self) -> usize {
        let mark_at = |(row, column): (usize, usize)| self.rows.get(row)?.get(column);
        let all = self.rows.iter().enumerate().flat_map(|(row, cells)| (0..cells.len()).map(move |at| (row, at)));
        let (mut seen, mut pieces) = (BTreeSet::new(), 0);
        for start in all {
            pieces += usize::from(!seen.contains(&start));
            let mut reached = vec![start];
            while let Some(at @ (row, column)) = reached.pop() {
                if mark_at(at) == mark_at(start) && seen.insert(at) {
                    let (above, left) = ((row.wrapping_sub(1), column), (row, column.wrapping_sub(1)));
                    reached.extend([above, left, (row + 1, column), (row, column + 1)]);
                }
            }
        }
        pieces
    }
}

/// Whether no mark comes twice.
pub fn is_varied(row: &[String]) -> bool {
    row.iter().collect::<BTreeSet<_>>().len() == row.len()
}

/// Whether the row's numbers, as columns, solve the plain board.
fn is_solution(row: &[String]) -> bool {
    let Some(columns) = row.iter().map(|mark| mark.parse().ok()).collect::<Option<Vec<u64>>>() else { return false };
    let base = u64::from(!columns.contains(&0));
    let queens = (0..).zip(columns).map(|(row, column)| Square::new(row, column - base));
    Board::with_queens(row.len() as u64, queens).is_ok_and(|board| board.attacking_pairs() == 0)
}
