//! Decides what each of a grid's marks means.

use super::row::{BLANK, BLOCKED, QUEEN, canonical, is_empty_mark};
use crate::board::{Board, Square};
use crate::notation::read::draft::{Draft, Queens};
use crate::notation::threats::Attacked;
use crate::notation::{Format, ReadError, ReadOptions};

/// A square block of marks, each row with its line.
pub(in crate::notation) struct Marks {
    pub rows: Vec<(u64, Vec<char>)>,
}

struct Kind {
    mark: char,
    count: usize,
    first_line: u64,
}

impl Marks {
    pub fn into_draft(self, options: &ReadOptions) -> Result<Draft, ReadError> {
        let (size, line) = (self.rows.len(), self.rows.first().map_or(0, |(line, _)| *line));
        let mut kinds = self.kinds()?;
        let mut notes = Vec::new();
        let queen = self.queen_among(&kinds, options, &mut notes)?;
        let mut board = Board::expecting(size as u64, size as u64);
        self.squares(queen).try_for_each(|square| board.place(square)).expect("the grid is square");

        kinds.retain(|kind| Some(kind.mark) != queen);
        let has_hash = kinds.iter().any(|kind| kind.mark == BLOCKED);
        kinds.retain(|kind| kind.mark != BLOCKED);
        match kinds.first().map(|kind| kind.mark) {
            // Many programs print # for the empty squares around their queens.
            None if has_hash && queen.is_some() => notes.push(
                "the grid has only queens and #, so # is read as an empty square; it is a blocked one beside ."
                    .to_owned(),
            ),
            other if has_hash => {
                self.squares(Some(BLOCKED)).try_for_each(|square| board.block(square)).expect("the grid is square");
                if other.is_some_and(|other| !".-*".contains(other)) {
                    notes.push("# is read as a blocked square; --queen-mark '#' makes it a queen".to_owned());
                }
            }
            _ => {}
        }

        let shows_threats = |kind: &Kind| self.marks_the_attacked(kind.mark, &board);
        let is_threats = kinds.iter().any(|kind| kind.mark == '*' && shows_threats(kind))
            || board.queen_count() == 0 && matches!(kinds[..], [Kind { mark: '-', .. }]);
        let odd = kinds.iter().filter(|kind| !is_empty_mark(kind.mark)).min_by_key(|kind| kind.count);
        if let Some(odd) = odd.filter(|_| kinds.len() > 1 && options.format != Some(Format::Threats))
            && !(kinds.len() == 2 && (kinds.iter().any(shows_threats) || self.is_chequered(&kinds)))
        {
            let reason = format!(
                "{:?} is not a square that is known: it may be empty or blocked. Write # for a blocked square; --from threats \
                 reads every other mark as empty",
                odd.mark
            );
            return Err(ReadError::at(odd.first_line, reason));
        }
        if let ([first, second, ..], None) = (&kinds[..], odd)
            && !self.is_chequered(&kinds)
        {
            notes.push(format!("both {:?} and {:?} are read as empty squares", first.mark, second.mark));
        }
        let is_numeric =
            queen.is_none_or(|queen| queen == '1') && kinds.iter().all(|kind| kind.mark == '0') && !has_hash;
        let format = if is_threats {
            Format::Threats
        } else if is_numeric {
            Format::Matrix
        } else {
            Format::Grid
        };
        Ok(Draft { notes, ..Draft::new(format, line, Queens::Drawn(board)) })
    }

    fn kinds(&self) -> Result<Vec<Kind>, ReadError> {
        let mut kinds: Vec<Kind> = Vec::new();
        for (line, marks) in &self.rows {
            for &mark in marks {
                match kinds.iter().position(|kind| kind.mark == mark) {
                    Some(known) => kinds[known].count += 1,
                    None if kinds.len() > 5 => {
                        return Err(ReadError::at(*line, "this grid has too many kinds of mark"));
                    }
                    None => kinds.push(Kind { mark, count: 1, first_line: *line }),
                }
            }
        }
        Ok(kinds)
    }

    fn queen_among(
        &self,
        kinds: &[Kind],
        options: &ReadOptions,
        notes: &mut Vec<String>,
    ) -> Result<Option<char>, ReadError> {
        let has = |mark: &char| kinds.iter().any(|kind| kind.mark == *mark);
        if let Some(mark) = options.queen_mark.map(canonical) {
            if has(&QUEEN) && mark != QUEEN {
                return Err(ReadError::at(
                    self.rows[0].0,
                    format!("this grid has a Q, and --queen-mark says {mark:?}"),
                ));
            }
            return Ok(Some(mark).filter(has));
        }
        if let Some(known) = [QUEEN, '1'].into_iter().find(has) {
            return Ok(Some(known));
        }
        let is_once_a_row = |kind: &&Kind| {
            self.rows.len() > 2
                && self.rows.iter().all(|(_, marks)| marks.iter().filter(|&&mark| mark == kind.mark).count() == 1)
        };
        let odd: Vec<&Kind> = kinds.iter().filter(|kind| !is_empty_mark(kind.mark) && kind.mark != BLOCKED).collect();
        let may_be_queen = |kind: &&Kind| match kind.mark {
            BLOCKED => !has(&'.') && options.format != Some(Format::Threats),
            '.' | '-' | '_' | BLANK => false,
            _ => true,
        };
        let once: Vec<&Kind> = kinds.iter().filter(may_be_queen).filter(is_once_a_row).collect();
        let queen = match (&odd[..], &once[..]) {
            ([_], _) if kinds.len() == 1 => return Ok(None),
            ([only], _) if is_once_a_row(only) => return Ok(Some(only.mark)),
            (_, [only]) if odd.len() != 1 || !kinds.iter().any(|kind| is_empty_mark(kind.mark)) => only,
            ([only], _) => only,
            ([], _) if kinds.iter().filter(|kind| kind.mark != BLOCKED).count() < 2 => return Ok(None),
            _ if self.is_chequered(kinds) => return Ok(None),
            _ => {
                let doubtful: Vec<&Kind> = if odd.is_empty() { kinds.iter().collect() } else { odd };
                let (first, second) = (doubtful[0].mark, doubtful[1].mark);
                let reason =
                    format!("either {first:?} or {second:?} may be the queen in this grid; --queen-mark says which");
                return Err(ReadError::at(self.rows[0].0, reason));
            }
        };
        notes.push(format!("{:?} is read as a queen; --queen-mark overrides that", queen.mark));
        Ok(Some(queen.mark))
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, char)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, (_, marks))| marks.iter().enumerate().map(move |(column, &mark)| (row, column, mark)))
    }

    fn squares(&self, wanted: Option<char>) -> impl Iterator<Item = Square> {
        self.cells()
            .filter(move |cell| Some(cell.2) == wanted)
            .map(|(row, column, _)| Square::new(row as u64, column as u64))
    }

    /// Whether this mark is on every free square that a queen attacks, and on no other.
    fn marks_the_attacked(&self, wanted: char, board: &Board) -> bool {
        let attacked = Attacked::by(board.queens(), self.rows.len());
        let is_free = |&(row, column, mark): &(usize, usize, char)| {
            mark != BLOCKED && !board.has_queen(Square::new(row as u64, column as u64))
        };
        self.cells().filter(is_free).all(|(row, column, mark)| (mark == wanted) == attacked.has(row, column))
    }

    /// Whether these two marks are a chessboard's light and dark squares.
    fn is_chequered(&self, kinds: &[Kind]) -> bool {
        let [light, dark] = kinds else { return false };
        let mut shades = self
            .cells()
            .filter(|cell| cell.2 == light.mark || cell.2 == dark.mark)
            .map(|(row, column, mark)| (row + column + usize::from(mark == light.mark)) % 2);
        let first = shades.next();
        self.rows.len() > 2 && shades.all(|shade| Some(shade) == first)
    }
}
