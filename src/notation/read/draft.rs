//! A board as it was written, and how it becomes a [`Board`] once its base and size are settled.

use super::numbers::{Entry, MAX_ENTRIES, Numbers};
use super::{Base, By, ReadOptions, Reading};
use crate::board::{Board, Column, Diagonal, EMPTY_ROW, Square};
use crate::notation::{Format, ReadError};

pub(in crate::notation) enum Queens {
    /// A grid, which leaves nothing to settle.
    Drawn(Board),
    /// Each row's column.
    List(Numbers),
    Pairs(Numbers),
    /// Pairs of a rank and a file, both from 1.
    Algebraic(Numbers),
}

pub(in crate::notation) struct Draft {
    pub format: Format,
    pub line: u64,
    pub queens: Queens,
    /// The size that the input declares.
    pub size: Option<u64>,
    /// The base that the notation prescribes.
    pub base: Option<Base>,
    pub limits: Option<Box<Limits>>,
    /// Whether the input says which number is the row, so that [`By`] has no say.
    pub names_its_rows: bool,
    pub is_column_first: bool,
    /// Whether it was in brackets, as a programming language prints data.
    pub is_literal: bool,
    /// Whether it may well be something else: a count, a heading, a row of dots.
    pub is_doubtful: bool,
    /// Whether its label speaks of something else, so that it is a board only if nothing else is.
    pub is_aside: bool,
    pub notes: Vec<String>,
}

#[derive(Clone, Default)]
pub(in crate::notation) struct Limits {
    pub blocked: Numbers,
    /// Where it is not that of the queens.
    pub blocked_base: Option<Base>,
    /// In the order written, each with its line.
    pub diagonals: Vec<(Diagonal, u64)>,
}

/// A base, and the line that showed it.
pub(super) type Witness = (Base, u64);

impl Draft {
    pub fn new(format: Format, line: u64, queens: Queens) -> Self {
        Self {
            format,
            line,
            queens,
            size: None,
            base: None,
            limits: None,
            names_its_rows: false,
            is_column_first: false,
            is_literal: false,
            is_doubtful: false,
            is_aside: false,
            notes: Vec::new(),
        }
    }

    pub fn doubtful_if(self, is_doubtful: bool) -> Self {
        Self { is_doubtful, ..self }
    }

    /// For a board that was inside a string on this line.
    pub fn moved_to(mut self, line: u64) -> Self {
        if let Queens::List(numbers) | Queens::Pairs(numbers) | Queens::Algebraic(numbers) = &mut self.queens {
            numbers.move_to(line);
        }
        Self { line, ..self }
    }

    /// The size that the form itself shows.
    pub fn width(&self) -> Option<u64> {
        match &self.queens {
            Queens::Drawn(board) => Some(board.size()),
            Queens::List(list) => Some(list.len() as u64),
            Queens::Pairs(_) | Queens::Algebraic(_) => None,
        }
    }

    /// The numbers whose base has to be detected.
    fn numbers(&self) -> impl Iterator<Item = &Numbers> + Clone {
        let queens = match &self.queens {
            Queens::List(numbers) | Queens::Pairs(numbers) if self.base.is_none() => Some(numbers),
            _ => None,
        };
        let limits = self.limits.as_ref().filter(|limits| limits.blocked_base.is_none());
        queens.into_iter().chain(limits.map(|limits| &limits.blocked))
    }

    fn has_zero(&self) -> bool {
        self.numbers().any(Numbers::has_zero)
    }

    fn largest(&self) -> u64 {
        self.numbers().map(Numbers::largest).max().unwrap_or(0)
    }

    pub(super) fn needs_base(&self) -> bool {
        self.has_zero() || self.largest() > 0
    }

    /// The base that only these numbers allow: they have a 0, or the size, and not both.
    pub(super) fn shown_base(&self, options: &ReadOptions) -> Option<Base> {
        match (self.has_zero(), options.size.or(self.size).or(self.width()) == Some(self.largest())) {
            (true, false) => Some(Base::Zero),
            (false, true) if self.needs_base() => Some(Base::One),
            _ => None,
        }
    }

    /// `witness` is from another board in the same input.
    pub(super) fn settle(mut self, options: &ReadOptions, witness: Option<Witness>) -> Result<Reading, ReadError> {
        let known_size = self.known_size(options)?;
        let detected = match options.base {
            Some(base) => base,
            None => self.detect_base(options, known_size, witness)?,
        };
        let base_of = |prescribed: Option<Base>| options.base.or(prescribed).unwrap_or(detected);
        let limits = self.limits.take().map_or_else(Limits::default, |limits| *limits);
        let (base, blocked_base) = (base_of(self.base), base_of(limits.blocked_base));
        let size = known_size.unwrap_or_else(|| self.assume_size(base, span(&limits.blocked, blocked_base)));
        let is_transposed = self.is_column_first || options.by == Some(By::Column) && !self.names_its_rows;

        let Self { format, line, queens, mut notes, .. } = self;
        let frame = Frame { size, base, is_transposed };
        let mut board = match queens {
            Queens::Drawn(board) => board,
            Queens::List(list) => frame.list(list, line, witness, &mut notes)?,
            Queens::Pairs(pairs) => place(size, &pairs, |pair| frame.square(pair))?,
            Queens::Algebraic(pairs) => place(size, &pairs, |pair| algebraic_square(pair, size))?,
        };
        for (index, pair) in limits.blocked.pairs().enumerate() {
            let square = Frame { base: blocked_base, ..frame }.square(pair);
            square
                .and_then(|square| board.block(square).map_err(|error| error.to_string()))
                .map_err(|reason| ReadError::at(limits.blocked.line_of(2 * index), reason))?;
        }
        let written = limits.diagonals.len() as u64;
        let kept = options.diagonals.unwrap_or(written);
        if kept > written {
            return Err(ReadError::at(line, format!("--diagonals asks for {kept}, and this board excludes {written}")));
        }
        for &(diagonal, line) in &limits.diagonals[..kept as usize] {
            board.exclude(diagonal).map_err(|error| ReadError::at(line, error))?;
        }
        Ok(Reading { board, notes, format, line })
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

    fn detect_base(
        &mut self,
        options: &ReadOptions,
        size: Option<u64>,
        witness: Option<Witness>,
    ) -> Result<Base, ReadError> {
        if !self.needs_base() {
            return Ok(Base::One);
        }
        let list = match &self.queens {
            Queens::List(list) => Some(list),
            _ => None,
        };
        let settle = if list.is_some() {
            "write . for an empty row, or give --base 1 to read 0 as one"
        } else {
            "--base says which is meant"
        };
        match (self.has_zero(), witness) {
            (true, Some((Base::One, line))) => {
                let reason =
                    format!("this has a 0, as if numbered from 0, and line {line} is numbered from 1; {settle}");
                Err(ReadError::at(self.line, reason))
            }
            (true, None) if size == Some(self.largest()) => {
                let size = self.largest();
                let both =
                    format!("this has both 0 and {size}: numbered from 0, {size} is off the board; from 1, 0 is");
                Err(ReadError::at(self.line, format!("{both}; {settle}")))
            }
            (true, _) | (_, Some((Base::Zero, _))) => {
                self.notes.push("the input has a 0, so its numbers count from 0; --base overrides that".to_owned());
                Ok(Base::Zero)
            }
            (false, _) => {
                // Our own notations count from 1, and a full board with no 0 can only do so.
                let is_plain = match &self.queens {
                    Queens::List(list) => !self.is_literal && !list.has_minus_one(),
                    Queens::Pairs(pairs) => {
                        pairs.fills_its_board() || matches!(self.format, Format::Prolog | Format::Asp)
                    }
                    _ => true,
                };
                if !is_plain && witness.is_none() && self.shown_base(options).is_none() {
                    self.notes
                        .push("the input has no 0, so its numbers count from 1; --base overrides that".to_owned());
                }
                Ok(Base::One)
            }
        }
    }

    fn assume_size(&mut self, base: Base, at_least: u64) -> u64 {
        let size = at_least.max(match &self.queens {
            Queens::Pairs(pairs) => span(pairs, base),
            Queens::Algebraic(pairs) => pairs.largest(),
            Queens::Drawn(_) | Queens::List(_) => 0,
        });
        self.notes.push(format!("no size is given, so it is {size}, the least that fits; --size overrides that"));
        size
    }
}

fn span(pairs: &Numbers, base: Base) -> u64 {
    pairs.largest().saturating_add((base == Base::Zero && !pairs.is_empty()).into())
}

/// How numbers name squares.
#[derive(Clone, Copy)]
struct Frame {
    size: u64,
    base: Base,
    is_transposed: bool,
}

impl Frame {
    fn first(self) -> u32 {
        (self.base == Base::One).into()
    }

    fn list(
        self,
        list: Numbers,
        line: u64,
        witness: Option<Witness>,
        notes: &mut Vec<String>,
    ) -> Result<Board, ReadError> {
        let size = self.size;
        if self.base == Base::One && list.has_zero() {
            notes.push("with --base 1, a 0 in a list is an empty row".to_owned());
        }
        let columns = list.into_columns(self.first(), size as usize).map_err(|(its_line, number)| {
            let kind = if self.is_transposed { "row" } else { "column" };
            let why = match (self.base, witness) {
                (Base::Zero, Some((Base::Zero, shown))) if shown != line => {
                    format!(" that is numbered from 0, as line {shown} is (see --base)")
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

    fn square(self, pair: [Entry; 2]) -> Result<Square, String> {
        let [Some(first), Some(second)] = pair else { return Err("a square lacks its row or its column".to_owned()) };
        let [row, column] = if self.is_transposed { [second, first] } else { [first, second] };
        let index = |number: i128| {
            u64::try_from(number.checked_sub(self.first().into())?).ok().filter(|&index| index < self.size)
        };
        index(row).zip(index(column)).map(|(row, column)| Square::new(row, column)).ok_or_else(|| {
            let (size, base) = (self.size, self.first());
            format!("row {row}, column {column} is off the {size} x {size} board, which is numbered from {base} (see --base)")
        })
    }
}

fn algebraic_square(pair: [Entry; 2], size: u64) -> Result<Square, String> {
    let [rank, file] = pair.map(|number| number.and_then(|number| u64::try_from(number).ok()).unwrap_or(u64::MAX));
    if !(1..=size).contains(&rank) || file > size {
        return Err(format!("{}{rank} is off the {size} x {size} board", Column(file - 1).letters()));
    }
    Ok(Square::new(size - rank, file - 1))
}

fn place(
    size: u64,
    pairs: &Numbers,
    square: impl Fn([Entry; 2]) -> Result<Square, String>,
) -> Result<Board, ReadError> {
    let mut board = Board::expecting(pairs.len() as u64 / 2, size);
    for (index, pair) in pairs.pairs().enumerate() {
        let refuse = |reason| ReadError::at(pairs.line_of(2 * index), reason);
        let queen = square(pair).map_err(refuse)?;
        if board.has_queen(queen) {
            return Err(refuse(format!("two queens on {}", queen.describe(size))));
        }
        board.place(queen).expect("the square was checked");
    }
    Ok(board)
}
