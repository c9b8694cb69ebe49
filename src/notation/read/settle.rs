//! Turns a draft into a board, once the input has shown where its numbers start.

use super::draft::{Draft, Order, Queens, Squares};
use super::numbers::{Entry, Numbers};
use super::options::{Base, By, ReadOptions};
use crate::board::{Board, Column, EMPTY_ROW, Square};
use crate::notation::spec::MAX_ENTRIES;
use crate::notation::{Format, ReadError, rules};

/// A board that was read.
///
/// ```
/// let reading = queens::notation::read("My answer:\n1Q2/3Q/Q3/2Q1\n".as_bytes())?;
/// assert_eq!((reading.format.name(), reading.line), ("fen", 2));
/// assert_eq!(reading.board, "2 4 1 3".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Anything that the reader had to assume, in words for the user. An input gives each note once.
    pub notes: Vec<String>,
    /// The notation that it was in.
    pub format: Format,
    /// The line where it starts, from 1.
    pub line: u64,
}

/// Where a pair's first and second numbers start, and the line that showed it. A list uses the second.
#[derive(Clone, Copy)]
pub struct Witness {
    bases: [Base; 2],
    line: u64,
}

impl Draft {
    /// The numbers whose base has to be detected.
    fn numbers(&self) -> impl Iterator<Item = &Numbers> + Clone {
        let list = if let Queens::List(list) = &self.queens { Some(list) } else { None };
        list.into_iter()
            .chain(self.all_squares().filter(|squares| squares.base.is_none()).map(|squares| &squares.pairs))
    }

    fn has_zero(&self) -> bool {
        self.numbers().any(Numbers::has_zero)
    }

    fn largest(&self) -> u64 {
        self.numbers().map(Numbers::largest).max().unwrap_or(0)
    }

    #[inline]
    pub fn needs_base(&self) -> bool {
        self.numbers().any(|numbers| numbers.span() > 0)
    }

    /// The bases that only these numbers allow: they have a 0, or the size, and not both.
    pub fn witness(&self, options: &ReadOptions) -> Option<Witness> {
        let size = options.size.or(self.size).or(self.width());
        let base_at = |start| if start == 0 { Base::Zero } else { Base::One };
        // "Queen 1 is in column 0" numbers the queens as people do, and the columns as programs do.
        if let Queens::Squares(squares @ Squares { base: None, .. }) = &self.queens
            && squares.are_whole()
            && size.is_none_or(|size| size == squares.count() as u64)
            && let Some(starts) = squares.pairs.starts_of_permutations()
        {
            return Some(Witness { bases: starts.map(base_at), line: self.line });
        }
        let base = match (self.has_zero(), size == Some(self.largest())) {
            (_, false) if self.stated_base == Some(Base::Zero) => Base::Zero,
            (true, false) => Base::Zero,
            (false, true) if self.needs_base() => Base::One,
            _ => return None,
        };
        Some(Witness { bases: [base; 2], line: self.line })
    }

    /// The size of the least board that holds all its squares.
    pub fn least_size(&self, bases: [Base; 2]) -> u64 {
        let span = |squares: &Squares| match squares.base.map_or(bases, |base| [base; 2]) {
            _ if squares.count() == 0 => 0,
            [Base::Zero, Base::Zero] => squares.pairs.largest().saturating_add(1),
            _ => squares.pairs.largest(),
        };
        self.all_squares().map(span).max().unwrap_or(0)
    }

    pub fn bases(options: &ReadOptions, witness: Option<Witness>) -> [Base; 2] {
        options.base.map(|base| [base; 2]).or(witness.map(|witness| witness.bases)).unwrap_or([Base::One; 2])
    }

    /// `shared_size` is the least that the input's other boards allow, for one that shows no size.
    pub fn settle(
        mut self,
        options: &ReadOptions,
        witness: Option<Witness>,
        shared_size: u64,
    ) -> Result<Reading, ReadError> {
        let known_size = self.known_size(options)?;
        let bases = match options.base {
            Some(base) => [base; 2],
            None => self.detect_bases(options, known_size, witness)?,
        };
        let size = known_size.map_or_else(|| self.assume_size(bases, shared_size), Ok)?;
        let is_transposed = options.by.map_or(self.is_column_first, |by| by == By::Column);

        let Self { format, line, queens, extras, guess, mut notes, .. } = self;
        let frame = Frame { size, bases, is_transposed, is_base_given: options.base.is_some() };
        let mut board = match queens {
            Queens::Drawn(board) => board,
            Queens::List(list) => frame.list(list, line, witness, &mut notes)?,
            Queens::Squares(squares) => {
                let mut board = Board::expecting(squares.count() as u64, size);
                frame.each(&squares, |queen| place(&mut board, queen))?;
                board
            }
        };
        let mut diagonals = Vec::new();
        if let Some(extras) = extras {
            extras.queens.iter().try_for_each(|squares| frame.each(squares, |queen| place(&mut board, queen)))?;
            for squares in &extras.blocked {
                frame.each(squares, |square| board.block(square).map_err(|error| error.to_string()))?;
            }
            diagonals = extras.diagonals;
            board = extras.rules.iter().try_fold(board, rules::added).map_err(|reason| ReadError::at(line, reason))?;
        }
        let mut board = rules::added(board, &options.rules).map_err(|reason| ReadError::at(line, reason))?;
        let (written, kept) = (diagonals.len() as u64, options.diagonals.unwrap_or(diagonals.len() as u64));
        if kept > written {
            return Err(ReadError::at(line, format!("--diagonals asks for {kept}, and this board excludes {written}")));
        }
        for &(diagonal, line) in &diagonals[..kept as usize] {
            board.exclude(diagonal).map_err(|error| ReadError::at(line, error))?;
        }
        match guess {
            Some(guess) if options.is_puzzle() && (board.queen_count() < size || board.attacking_pairs() > 0) => {
                Err(ReadError::at(line, guess))
            }
            _ => Ok(Reading { board, notes, format, line }),
        }
    }

    fn known_size(&mut self, options: &ReadOptions) -> Result<Option<u64>, ReadError> {
        let refuse = |reason: String| Err(ReadError::at(self.line, reason));
        match (self.width(), self.size, options.size) {
            (Some(width), Some(declared), _) if width != declared => {
                refuse(format!("this board has {width} rows, and the input declares a size of {declared}"))
            }
            (Some(width), None, Some(size)) if width < size && matches!(self.queens, Queens::List(_)) => {
                if size > MAX_ENTRIES {
                    return Err(ReadError::too_large(
                        self.line,
                        format!("a list, whose size is limited to {MAX_ENTRIES}"),
                    ));
                }
                self.notes.push(format!("a list is shorter than --size {size}, so the rows after it are empty"));
                Ok(Some(size))
            }
            (Some(own), _, Some(size)) | (_, Some(own), Some(size)) if own != size => {
                refuse(format!("this board's size is {own}, and --size says {size}"))
            }
            (width, declared, given) => Ok(width.or(declared).or(given)),
        }
    }

    fn detect_bases(
        &mut self,
        options: &ReadOptions,
        size: Option<u64>,
        witness: Option<Witness>,
    ) -> Result<[Base; 2], ReadError> {
        if !self.needs_base() {
            return Ok([Base::One; 2]);
        }
        let settle = match self.queens {
            Queens::List(_) => "write . for an empty row, or give --base 1 to read 0 as one",
            _ => "--base says which is meant",
        };
        let line = self.line;
        if let Queens::List(list) = &self.queens
            && options.is_puzzle()
            && list.iter().filter(|&entry| entry == Some(0)).nth(1).is_some()
        {
            return Err(ReadError::at(
                line,
                "each 0 may be an empty row (--base 1), or a queen in the first column (--base 0)",
            ));
        }
        let note = match (self.has_zero(), witness) {
            (_, Some(Witness { bases: bases @ [first, second], .. })) if first != second => {
                self.notes.push(
                    "one number of each pair counts from 0, and the other from 1; --base overrides that".to_owned(),
                );
                return Ok(bases);
            }
            (true, Some(Witness { bases: [Base::One, _], line: shown })) => {
                let reason =
                    format!("this has a 0, as if numbered from 0, and line {shown} is numbered from 1; {settle}");
                return Err(ReadError::at(line, reason));
            }
            (true, None) if size == Some(self.largest()) => {
                let size = self.largest();
                let both =
                    format!("this has both 0 and {size}: numbered from 0, {size} is off the board; from 1, 0 is");
                return Err(ReadError::at(line, format!("{both}; {settle}")));
            }
            (true, _) | (_, Some(Witness { bases: [Base::Zero, _], .. })) => {
                // Once is enough, and there may be millions.
                if witness.is_none_or(|witness| witness.line == line) {
                    let why = if self.has_zero() { "has a 0, so" } else { "says that" };
                    self.notes.push(format!("the input {why} its numbers count from 0; --base overrides that"));
                }
                return Ok([Base::Zero; 2]);
            }
            (false, _) => "the input has no 0, so its numbers count from 1; --base overrides that",
        };
        // Our own notations count from 1, and a full board with no 0 can only do so.
        let is_plain = || match &self.queens {
            Queens::List(list) => !self.is_literal && !list.has_minus_one(),
            Queens::Squares(squares) => {
                squares.count() > 0 && squares.pairs.fills_its_board()
                    || matches!(self.format, Format::Prolog | Format::Asp)
            }
            Queens::Drawn(_) => false,
        };
        if witness.is_none() && !is_plain() && self.witness(options).is_none() {
            self.notes.push(note.to_owned());
        }
        Ok([Base::One; 2])
    }

    fn assume_size(&mut self, bases: [Base; 2], shared_size: u64) -> Result<u64, ReadError> {
        let own = self.least_size(bases);
        if let Queens::Squares(squares) = &self.queens
            && squares.order == Order::Unsaid
            && squares.count() > 2
            && own > (3 * squares.count() as u64).max(26)
        {
            let reason = format!(
                "these may be {} queens on a {own} x {own} board (--size {own}), or a table of other numbers (--ignore REGEX)",
                squares.count()
            );
            return Err(ReadError::at(self.line, reason));
        }
        let size = own.max(shared_size);
        self.notes.push(format!("no size is given, so it is {size}, the least that fits; --size overrides that"));
        Ok(size)
    }
}

fn place(board: &mut Board, queen: Square) -> Result<(), String> {
    if board.has_queen(queen) {
        return Err(format!("two queens on {}", queen.describe(board.size())));
    }
    board.place(queen).map_err(|error| error.to_string())
}

/// How numbers name squares.
#[derive(Clone, Copy)]
struct Frame {
    size: u64,
    bases: [Base; 2],
    is_base_given: bool,
    is_transposed: bool,
}

fn first_number(base: Base) -> u32 {
    (base == Base::One).into()
}

impl Frame {
    fn list(
        self,
        list: Numbers,
        line: u64,
        witness: Option<Witness>,
        notes: &mut Vec<String>,
    ) -> Result<Board, ReadError> {
        let (size, base) = (self.size, self.bases[1]);
        if base == Base::One && list.has_zero() {
            notes.push("with --base 1, a 0 in a list is an empty row".to_owned());
        }
        let columns = list.into_columns(first_number(base), size as usize).map_err(|(its_line, number)| {
            let kind = if self.is_transposed { "row" } else { "column" };
            let why = match (base, witness) {
                (Base::Zero, Some(witness)) if witness.line != line => {
                    format!(" that is numbered from 0, as line {} is (see --base)", witness.line)
                }
                (Base::Zero, _) => " that is numbered from 0 (see --base)".to_owned(),
                (Base::One, _) => String::new(),
            };
            let reason = format!("{kind} {number} is off a board of {size}{why}: a list has an entry for each row");
            ReadError::at(its_line, reason)
        })?;
        if !self.is_transposed {
            return Ok(Board::from_columns(columns));
        }
        let mut board = Board::expecting(size, size);
        for (column, &row) in (0..).zip(&columns).filter(|&(_, &row)| row != EMPTY_ROW) {
            board.place(Square::new(row.into(), column)).expect("the entries were checked");
        }
        Ok(board)
    }

    fn each(self, squares: &Squares, mut visit: impl FnMut(Square) -> Result<(), String>) -> Result<(), ReadError> {
        let frame = Self {
            bases: squares.base.filter(|_| !self.is_base_given).map_or(self.bases, |base| [base; 2]),
            is_transposed: self.is_transposed && squares.order == Order::Unsaid,
            ..self
        };
        squares.pairs.pairs().enumerate().try_for_each(|(index, pair)| {
            let square = if squares.order == Order::Chess { chess_square(pair, self.size) } else { frame.square(pair) };
            square.and_then(&mut visit).map_err(|reason| ReadError::at(squares.pairs.line_of(2 * index), reason))
        })
    }

    #[inline]
    fn square(self, pair: [Entry; 2]) -> Result<Square, String> {
        let [Some(first), Some(second)] = pair else { return Err("a square lacks its row or its column".to_owned()) };
        let index = |number: i128, base| {
            u64::try_from(number.checked_sub(first_number(base).into())?).ok().filter(|&index| index < self.size)
        };
        match (index(first, self.bases[0]), index(second, self.bases[1])) {
            (Some(column), Some(row)) if self.is_transposed => Ok(Square::new(row, column)),
            (Some(row), Some(column)) => Ok(Square::new(row, column)),
            (first_index, _) => {
                let [row, column] = if self.is_transposed { [second, first] } else { [first, second] };
                let (size, base) = (self.size, first_number(self.bases[usize::from(first_index.is_some())]));
                Err(format!(
                    "row {row}, column {column} is off the {size} x {size} board, which is numbered from {base} (see --base)"
                ))
            }
        }
    }
}

fn chess_square(pair: [Entry; 2], size: u64) -> Result<Square, String> {
    let [rank, file] = pair.map(|number| number.and_then(|number| u64::try_from(number).ok()).unwrap_or(u64::MAX));
    if !(1..=size).contains(&rank) || file > size {
        return Err(format!("{}{rank} is off the {size} x {size} board", Column(file - 1).letters()));
    }
    Ok(Square::new(size - rank, file - 1))
}
