//! Decides what each of a grid's marks means. Every mark must be accounted for.

use super::row::{BLANK, BLOCKED, QUEEN, canonical, is_empty_mark};
use crate::board::{Board, Rules, Square};
use crate::notation::read::draft::{Draft, Form, Queens};
use crate::notation::read::text::lost::{LOST, MAY_HAVE_TWO_MARKS};
use crate::notation::threats::Attacked;
use crate::notation::{Format, ReadError, ReadOptions, rules};

const MAX_KINDS: usize = 6;

/// People use these for a queen, and for a blocked square.
const QUEENS_OR_HOLES: &str = "X*B■█⬛";

/// A square block of marks, each row with its line.
pub struct Marks {
    pub rows: Vec<(u64, Vec<char>)>,
}

#[derive(Clone, Copy)]
struct Kind {
    mark: char,
    count: usize,
    first_line: u64,
}

impl Marks {
    /// `remembered` is the mark that was taken for a queen in the input's earlier grids.
    pub fn into_draft(self, options: &ReadOptions, remembered: &mut Option<char>) -> Result<Draft, ReadError> {
        let kinds = self.kinds()?;
        if kinds.iter().any(|kind| kind.mark == LOST) {
            return self.with_lost_mark(&kinds, options, remembered);
        }
        self.read(kinds, options, remembered)
    }

    /// Marks that were lost all look the same, so they are read only where one mark makes sense of them all.
    fn with_lost_mark(
        self,
        kinds: &[Kind],
        options: &ReadOptions,
        remembered: &mut Option<char>,
    ) -> Result<Draft, ReadError> {
        let (line, has_ground) =
            (self.rows[0].0, kinds.iter().any(|kind| kind.mark != LOST && is_empty_mark(kind.mark)));
        let mut named = options.clone();
        let given =
            [&mut named.queen_mark, &mut named.blocked_mark].into_iter().flatten().filter(|mark| !mark.is_ascii());
        let is_clear = given.map(|mark| *mark = LOST).count() <= usize::from(has_ground);
        let mut draft = self.read(kinds.to_vec(), &named, remembered)?;
        if !is_clear {
            return Err(ReadError::at(line, MAY_HAVE_TWO_MARKS));
        }
        if !draft.is_full() {
            draft.notes.push(MAY_HAVE_TWO_MARKS.to_owned());
        }
        Ok(draft)
    }

    fn read(
        self,
        mut kinds: Vec<Kind>,
        options: &ReadOptions,
        remembered: &mut Option<char>,
    ) -> Result<Draft, ReadError> {
        let (size, line) = (self.rows.len() as u64, self.rows.first().map_or(0, |(line, _)| *line));
        let ground = kinds.iter().max_by_key(|kind| kind.count).map_or('.', |kind| kind.mark);
        let is_numeric = kinds.iter().all(|kind| matches!(kind.mark, '0' | '1'));
        let (mut board, mut notes) = (Board::expecting(size, size), Vec::new());
        let mut blocked = options.blocked_mark.map(canonical);
        kinds.retain(|kind| Some(kind.mark) != blocked);

        let mut queen = self.known_queen(&kinds, options, *remembered)?;
        if queen.is_none()
            && options.queen_mark.is_none()
            && let Some(guessed) = self.guess_queen(&kinds, options)?
        {
            if self.is_plausible_queen(guessed, options)? {
                notes.push(format!("{guessed:?} is read as a queen; --queen-mark overrides that"));
                (queen, *remembered) = (Some(guessed), Some(guessed));
            } else {
                notes.push(format!("{guessed:?} is read as a blocked square, since such queens would attack each other; --queen-mark overrides that"));
                blocked = Some(guessed);
            }
        }
        self.squares(queen).try_for_each(|square| board.place(square)).expect("the grid is square");
        self.squares(blocked).try_for_each(|square| board.block(square)).expect("the grid is square");
        kinds.retain(|kind| ![queen, blocked].contains(&Some(kind.mark)));

        let is_shaded = self.is_shaded(&kinds, &board, options)?;
        if !is_shaded {
            self.take_hashes(&mut kinds, &mut board, &mut notes);
            self.take_diagonals(&mut kinds, &mut board);
        }
        let shows_threats = |kind: &Kind| {
            let given = Some(&options.rules).filter(|rules| rules.regions().is_none_or(|it| it.size() == size));
            [&Rules::Plain].into_iter().chain(given).any(|rules| self.marks_the_attacked(kind.mark, &board, rules))
        };
        let is_threats = kinds.iter().any(|kind| kind.mark == '*' && shows_threats(kind))
            || board.queen_count() == 0 && matches!(kinds[..], [Kind { mark: '-', .. }]);
        // The last row of underscores is often left blank, for its border.
        let is_underlined = kinds.iter().all(|kind| matches!(kind.mark, BLANK | '_'));
        let is_explained = is_shaded || is_underlined || kinds.len() == 2 && kinds.iter().any(shows_threats);
        let odd = kinds.iter().min_by_key(|kind| (is_empty_mark(kind.mark), kind.count));
        if let Some(odd) = odd.filter(|_| kinds.len() > 1 && !is_explained && options.format != Some(Format::Threats)) {
            let reason = format!(
                "{:?} is not a square that is known: it may be blocked (--blocked-mark), or empty (--from threats reads every other mark so)",
                odd.mark
            );
            return Err(ReadError::at(odd.first_line, reason));
        }
        let plain = if is_numeric { Format::Matrix } else { Format::Grid };
        let format = if is_threats { Format::Threats } else { plain };
        let guess = (is_numeric && board.queen_count() > size).then(|| "with more ones than rows, this may be a mask of the open squares (--blocked-mark 0 --queen-mark Q), or queens (--queen-mark 1)".into());
        Ok(Draft {
            notes,
            guess: guess.filter(|_| options.queen_mark.is_none()),
            form: Form::Drawn(ground),
            ..Draft::new(format, line, Queens::Drawn(board))
        })
    }

    fn kinds(&self) -> Result<Vec<Kind>, ReadError> {
        let mut kinds: Vec<Kind> = Vec::new();
        for (line, marks) in &self.rows {
            for &mark in marks {
                match kinds.iter().position(|kind| kind.mark == mark) {
                    Some(known) => kinds[known].count += 1,
                    None if kinds.len() >= MAX_KINDS => {
                        return Err(ReadError::at(
                            *line,
                            "this grid has too many kinds of mark; if they are regions, give --from regions",
                        ));
                    }
                    None => kinds.push(Kind { mark, count: 1, first_line: *line }),
                }
            }
        }
        Ok(kinds)
    }

    fn known_queen(
        &self,
        kinds: &[Kind],
        options: &ReadOptions,
        remembered: Option<char>,
    ) -> Result<Option<char>, ReadError> {
        let has = |mark: &char| kinds.iter().any(|kind| kind.mark == *mark);
        // Some programs fill the board with 1, and mark the queens otherwise.
        let rare = kinds.iter().map(|kind| kind.mark).find(|&mark| {
            kinds.len() == 2
                && mark != '1'
                && self.rows.len() > 3
                && self.is_once_a_row(mark)
                && options.format.is_none()
                && self.as_queens(mark).attacking_pairs() == 0
        });
        match options.queen_mark.map(canonical) {
            Some(mark) if has(&QUEEN) && mark != QUEEN => {
                Err(ReadError::at(self.rows[0].0, format!("this grid has a Q, and --queen-mark says {mark:?}")))
            }
            Some(mark) => Ok(Some(mark).filter(has)),
            None if has(&'1') && !has(&QUEEN) && rare.is_some() => {
                let reason = format!(
                    "either '1' or {:?} may be the queen in this grid; --queen-mark says which",
                    rare.unwrap_or('0')
                );
                Err(ReadError::at(self.rows[0].0, reason))
            }
            None => Ok([QUEEN, '1'].into_iter().chain(remembered).find(has)),
        }
    }

    fn as_queens(&self, mark: char) -> Board {
        Board::with_queens(self.rows.len() as u64, self.squares(Some(mark))).expect("the grid is square")
    }

    fn is_once_a_row(&self, wanted: char) -> bool {
        self.rows.len() > 2
            && self.rows.iter().all(|(_, marks)| marks.iter().filter(|&&mark| mark == wanted).count() == 1)
    }

    /// The mark that is not an empty one, or else the one that each row has once.
    fn guess_queen(&self, kinds: &[Kind], options: &ReadOptions) -> Result<Option<char>, ReadError> {
        let marks = || kinds.iter().map(|kind| kind.mark);
        let may_be_queen = |mark: &char| match *mark {
            BLOCKED => marks().all(|other| other != '.') && options.format != Some(Format::Threats),
            '.' | '-' | '_' | BLANK => false,
            _ => true,
        };
        let once: Vec<char> = marks().filter(may_be_queen).filter(|&mark| self.is_once_a_row(mark)).collect();
        let others: Vec<Kind> = kinds.iter().filter(|kind| kind.mark != BLOCKED).copied().collect();
        let candidates: Vec<char> = others.iter().map(|kind| kind.mark).filter(may_be_queen).collect();
        let odd: Vec<char> = candidates.iter().copied().filter(|&mark| !is_empty_mark(mark)).collect();
        match (&once[..], &odd[..], &candidates[..]) {
            ([only], ..) if *only != BLOCKED || odd.is_empty() || others.len() == 1 => Ok(Some(*only)),
            _ if others.len() < 2 && (odd.is_empty() || kinds.len() == 1) || self.is_chequered(&others) => Ok(None),
            _ if odd.iter().all(|mark| "/\\X".contains(*mark)) && odd.iter().any(|mark| "/\\".contains(*mark)) => {
                Ok(None)
            }
            (_, [only], _) | (_, [], [only]) => Ok(Some(*only)),
            (_, _, [first, second, ..]) => {
                let reason = format!(
                    "either {first:?} or {second:?} may be the queen in this grid; --queen-mark says which, and --blocked-mark names a blocked square"
                );
                Err(ReadError::at(self.rows[0].0, reason))
            }
            _ => Ok(None),
        }
    }

    /// Whether anyone would have meant this mark as a queen. If not, it is a blocked square.
    fn is_plausible_queen(&self, mark: char, options: &ReadOptions) -> Result<bool, ReadError> {
        let board = self.as_queens(mark);
        let board = rules::added(board.clone(), &options.rules).unwrap_or(board);
        let (is_full, is_safe) = (board.queen_count() == board.size(), board.attacking_pairs() == 0);
        match options.is_puzzle() {
            true if is_full && is_safe => Ok(true),
            true if !is_safe
                && !self.is_once_a_row(mark)
                && QUEENS_OR_HOLES.contains(mark)
                && options.blocked_mark.is_none() =>
            {
                Ok(false)
            }
            // What is not the blocked mark that the user named can only be a queen.
            _ if options.blocked_mark.is_some() => Ok(true),
            false if is_full || is_safe => Ok(true),
            _ => {
                let reason = format!(
                    "{mark:?} may be a queen (--queen-mark {mark:?}), or a blocked square (--blocked-mark {mark:?})"
                );
                Err(ReadError::at(self.rows[0].0, reason))
            }
        }
    }

    /// Whether the two marks that are left are a chessboard's colours. Beside `.`, a `#` is always blocked.
    fn is_shaded(&self, kinds: &[Kind], board: &Board, options: &ReadOptions) -> Result<bool, ReadError> {
        let has = |marks: &str| kinds.iter().any(|kind| marks.contains(kind.mark));
        if !self.is_chequered(kinds) || has("#") && has(".-*") || options.blocked_mark.is_some() && has("#") {
            return Ok(false);
        }
        let colours = board.queens().fold([false; 2], |mut colours, queen| {
            colours[((queen.row.0 + queen.column.0) % 2) as usize] = true;
            colours
        });
        match kinds.iter().find(|kind| "#X*".contains(kind.mark)) {
            Some(dark) if options.is_puzzle() && colours != [true; 2] && options.format != Some(Format::Threats) => {
                let reason = format!(
                    "{0:?} may be a blocked square (--blocked-mark {0:?}), or just a dark one (--from threats)",
                    dark.mark
                );
                Err(ReadError::at(dark.first_line, reason))
            }
            _ => Ok(true),
        }
    }

    fn take_hashes(&self, kinds: &mut Vec<Kind>, board: &mut Board, notes: &mut Vec<String>) {
        let Some(hash) = kinds.iter().position(|kind| kind.mark == BLOCKED) else { return };
        kinds.remove(hash);
        // Many programs print # for the empty squares around their queens.
        if kinds.is_empty() && board.queen_count() > 0 {
            return notes.push(
                "the grid has only queens and #, so # is read as an empty square; it is a blocked one beside ."
                    .to_owned(),
            );
        }
        self.squares(Some(BLOCKED)).try_for_each(|square| board.block(square)).expect("the grid is square");
        if kinds.first().is_some_and(|other| !".-*".contains(other.mark)) {
            notes.push("# is read as a blocked square; --queen-mark '#' makes it a queen".to_owned());
        }
    }

    /// Our own drawings have `/` and `\` along an excluded diagonal, and `x` where two cross.
    fn take_diagonals(&self, kinds: &mut Vec<Kind>, board: &mut Board) {
        if !kinds.iter().any(|kind| "/\\".contains(kind.mark)) {
            return;
        }
        let mut marked = board.clone();
        for (slope, mark) in ['/', '\\'].into_iter().enumerate() {
            let squares = self.squares(Some(mark)).chain(self.squares(Some('X')));
            squares.for_each(|square| marked.exclude(square.diagonals()[slope]).expect("the square is on the board"));
        }
        let agrees = |(square, mark): (Square, char)| {
            "/\\X".contains(mark) || marked.allows(square) || board.has_queen(square) || board.is_blocked(square)
        };
        if self.cells().all(agrees) {
            kinds.retain(|kind| !"/\\X".contains(kind.mark));
            *board = marked;
        }
    }

    fn cells(&self) -> impl Iterator<Item = (Square, char)> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(row, (_, marks))| (0..).zip(marks).map(move |(column, &mark)| (Square::new(row, column), mark)))
    }

    fn squares(&self, wanted: Option<char>) -> impl Iterator<Item = Square> {
        self.cells()
            .take_while(move |_| wanted.is_some())
            .filter(move |&(_, mark)| Some(mark) == wanted)
            .map(|(square, _)| square)
    }

    /// Whether this mark is on every free square that a queen attacks, and on no other.
    fn marks_the_attacked(&self, wanted: char, board: &Board, rules: &Rules) -> bool {
        let attacked = Attacked::by(board.queens(), board.size(), rules);
        let mut free = self.cells().filter(|&(square, _)| !board.is_blocked(square) && !board.has_queen(square));
        free.all(|(square, mark)| (mark == wanted) == attacked.has(square))
    }

    /// Whether these two marks alternate as a chessboard's light and dark squares do.
    fn is_chequered(&self, kinds: &[Kind]) -> bool {
        let [light, dark] = kinds else { return false };
        let cells = self.cells().filter(|&(_, mark)| mark == light.mark || mark == dark.mark);
        let mut shades =
            cells.map(|(square, mark)| (square.row.0 + square.column.0 + u64::from(mark == light.mark)) % 2);
        let first = shades.next();
        self.rows.len() > 2 && light.count.min(dark.count) > 1 && shades.all(|shade| Some(shade) == first)
    }
}
