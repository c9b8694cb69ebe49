//! A board as it was written, before its base and size are settled.

use super::numbers::Numbers;
use super::options::{Base, ReadOptions};
use crate::board::{Board, Diagonal, Rules};
use crate::notation::Format;

/// No smaller board but the trivial one has a solution, so fewer numbers prove little.
pub const LEAST_SURE_SIZE: usize = 4;

pub struct Draft {
    pub format: Format,
    pub line: u64,
    pub queens: Queens,
    pub form: Form,
    pub role: Role,
    /// The size that the input declares.
    pub size: Option<u64>,
    /// The base that the text above it states.
    pub stated_base: Option<Base>,
    pub extras: Option<Box<Extras>>,
    /// Whether the column comes first, unless the user says otherwise.
    pub is_column_first: bool,
    /// Whether it was in brackets, as a programming language prints data.
    pub is_literal: bool,
    /// Why the queens may be something else. Such a board is a puzzle only if it is solved.
    pub guess: Option<Box<str>>,
    pub notes: Vec<String>,
}

pub enum Queens {
    /// A grid, which leaves nothing to settle.
    Drawn(Board),
    /// Each row's column.
    List(Numbers),
    Squares(Squares),
}

/// How a board looks on the page, which a damaged one beside it will too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// With its commonest mark.
    Drawn(char),
    List,
    /// A list with its entries run together.
    Digits,
    Squares,
    Regions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    /// `n = 8`: the size of what follows, or else an empty board.
    Size,
    /// Labelled squares, which belong with a board beside them if there is one.
    Part,
}

#[derive(Clone, Default)]
pub struct Squares {
    pub pairs: Numbers,
    pub order: Order,
    /// The base that the notation prescribes.
    pub base: Option<Base>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Unsaid,
    /// Words said which number is the row, and it is now the first.
    RowFirst,
    /// A rank and a file, both from 1.
    Chess,
}

#[derive(Clone, Default)]
pub struct Extras {
    pub queens: Vec<Squares>,
    pub blocked: Vec<Squares>,
    /// In the order written, each with its line.
    pub diagonals: Vec<(Diagonal, u64)>,
    /// All of which hold.
    pub rules: Vec<Rules>,
    /// Whether they are those of a puzzle above, to which this is an answer.
    pub are_rules_from_above: bool,
}

impl Squares {
    pub fn new(pairs: Numbers, order: Order) -> Self {
        Self { pairs, order, base: (order == Order::Chess).then_some(Base::One) }
    }

    pub fn count(&self) -> usize {
        self.pairs.len() / 2
    }

    /// Whether they are enough for every row of the least board that holds them.
    pub fn are_whole(&self) -> bool {
        self.count() >= LEAST_SURE_SIZE
            && (self.pairs.fills_its_board() || self.pairs.starts_of_permutations().is_some())
    }
}

impl Draft {
    #[inline]
    pub fn new(format: Format, line: u64, queens: Queens) -> Self {
        let form = match queens {
            Queens::Drawn(_) => Form::Drawn('.'),
            Queens::List(_) => Form::List,
            Queens::Squares(_) => Form::Squares,
        };
        Self {
            format,
            line,
            queens,
            form,
            role: Role::Board,
            size: None,
            stated_base: None,
            extras: None,
            is_column_first: false,
            is_literal: false,
            guess: None,
            notes: Vec::new(),
        }
    }

    pub fn of_squares(line: u64, pairs: Numbers, order: Order) -> Self {
        let format = if order == Order::Chess { Format::Algebraic } else { Format::Pairs };
        Self::new(format, line, Queens::Squares(Squares::new(pairs, order)))
    }

    /// Of squares that were named as in chess, on a board whose size was given with them.
    pub fn of_named_squares(line: u64, board: Board) -> Self {
        Self { form: Form::Squares, ..Self::new(Format::Algebraic, line, Queens::Drawn(board)) }
    }

    pub fn empty(format: Format, line: u64) -> Self {
        Self::new(format, line, Queens::Squares(Squares::default()))
    }

    /// Of x and y, the one that counts up from queen to queen is the row. If neither does, x is.
    pub fn with_axes(mut self, has_axes: bool, options: &ReadOptions) -> Self {
        if has_axes && options.by.is_none() {
            let counts_up = |axis: usize| {
                let numbers: Vec<_> =
                    self.all_squares().flat_map(|squares| squares.pairs.pairs()).map(|pair| pair[axis]).collect();
                numbers.len() > 2 && numbers.is_sorted_by(|one, next| one < next)
            };
            self.is_column_first = counts_up(1) && !counts_up(0);
            let [row, column] = if self.is_column_first { ["y", "x"] } else { ["x", "y"] };
            self.notes.push(format!("{row} is read as the row and {column} as the column; --by overrides that"));
        }
        self
    }

    /// The size that the form itself shows.
    pub fn width(&self) -> Option<u64> {
        match &self.queens {
            Queens::Drawn(board) => Some(board.size()),
            Queens::List(list) => Some(list.len() as u64),
            Queens::Squares(_) => None,
        }
    }

    /// Its queens, if they are squares, and all of its other squares.
    pub fn all_squares(&self) -> impl Iterator<Item = &Squares> + Clone {
        let own = if let Queens::Squares(squares) = &self.queens { Some(squares) } else { None };
        own.into_iter().chain(self.extras.iter().flat_map(|extras| extras.queens.iter().chain(&extras.blocked)))
    }

    /// Those of its drawing, and those given with it.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rules> {
        let own = if let Queens::Drawn(board) = &self.queens { Some(board.rules()) } else { None };
        own.into_iter().chain(self.extras.iter().flat_map(|extras| &extras.rules))
    }

    #[inline]
    pub fn has_rules(&self) -> bool {
        self.all_rules().any(|rules| !rules.is_plain())
    }

    /// Whether it has rules, and no queen, blocked square or excluded diagonal.
    pub fn is_just_rules(&self) -> bool {
        self.has_rules()
            && !self.has_queens()
            && !matches!(&self.queens, Queens::Drawn(board) if board.has_clues())
            && self.extras.as_ref().is_none_or(|extras| extras.blocked.is_empty() && extras.diagonals.is_empty())
    }

    pub fn has_queens(&self) -> bool {
        let has_own = match &self.queens {
            Queens::Drawn(board) => board.queen_count() > 0,
            Queens::List(list) => list.span() > 0,
            Queens::Squares(squares) => squares.count() > 0,
        };
        has_own || self.extras.as_ref().is_some_and(|extras| !extras.queens.is_empty())
    }

    /// Whether it has as many queens as rows, as an answer does and a puzzle does not.
    pub fn is_full(&self) -> bool {
        match &self.queens {
            Queens::Drawn(board) => board.queen_count() >= board.size(),
            Queens::List(list) => !list.has_blank(),
            Queens::Squares(squares) => {
                self.size.map_or_else(|| squares.are_whole(), |size| squares.count() as u64 >= size)
            }
        }
    }

    /// Takes in another draft's squares, diagonals and rules.
    pub fn absorb(&mut self, mut part: Self) {
        let (extras, more) = (self.extras.get_or_insert_default(), part.extras.take().unwrap_or_default());
        if let Queens::Squares(squares) = part.queens {
            extras.queens.extend(Some(squares).filter(|squares| squares.count() > 0));
        }
        extras.queens.extend(more.queens);
        extras.blocked.extend(more.blocked);
        extras.diagonals.extend(more.diagonals);
        extras.rules.extend(more.rules);
        self.is_column_first |= part.is_column_first;
        self.size = self.size.or(part.size);
        self.stated_base = self.stated_base.or(part.stated_base);
        self.guess = self.guess.take().or(part.guess);
        self.notes.append(&mut part.notes);
    }

    /// For a board that was inside a string on this line.
    pub fn move_to(&mut self, line: u64) {
        self.line = line;
        if let Queens::List(numbers) | Queens::Squares(Squares { pairs: numbers, .. }) = &mut self.queens {
            numbers.move_to(line);
        }
    }

    /// Whether someone who names this format would mean this board too.
    pub fn is_in(&self, format: Format) -> bool {
        format == self.format
            || match format {
                Format::Csv => {
                    !self.is_literal
                        && (self.format.is_grid()
                            || matches!(self.format, Format::Columns | Format::Pairs | Format::Regions))
                }
                Format::Regions => self.all_rules().any(|rules| rules.regions().is_some()),
                Format::Fen => self.width() == Some(1),
                Format::Columns => matches!(self.queens, Queens::List(_)),
                Format::Pairs => {
                    self.is_literal && matches!(&self.queens, Queens::Squares(own) if own.order != Order::Chess)
                }
                Format::Json | Format::Prolog | Format::Essence | Format::Svg | Format::Png | Format::Tikz => {
                    self.is_literal
                }
                Format::Minizinc => self.is_literal || self.format.is_grid(),
                _ => format.is_grid() && self.format.is_grid(),
            }
    }
}
