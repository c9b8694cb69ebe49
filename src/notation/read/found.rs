//! What a line may turn out to be, short of prose.

use super::draft::{Draft, Form};
use super::games::Games;
use super::options::ReadOptions;
use super::text::words::quoted;
use crate::notation::ReadError;

/// Ends each message about a line that the user may have meant as prose.
pub const IF_PROSE: &str = "if this is prose, --ignore REGEX skips it";

#[allow(clippy::large_enum_variant, reason = "nearly all are boards, and a box would cost each an allocation")]
pub enum Found {
    Board(Draft),
    /// A board with a fault, whose end is clear, so that reading can go on.
    Fault(ReadError),
    Doubt(Box<Doubt>),
}

/// Text that has a little of a board's shape, so that it is suspect only beside boards that are like it:
/// `3 1` is a short answer among lists, and two counts among grids.
pub struct Doubt {
    pub line: u64,
    /// What is wrong with it, if it is suspect.
    pub complaint: String,
    pub like: Like,
    /// Whether its shape is so plain that it is suspect beside anything.
    pub is_certain: bool,
    pub alone: Alone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Like {
    List {
        length: u64,
        median: u64,
    },
    /// One number in brackets, which is as often an index or a footnote.
    Bracketed,
    Digits {
        length: u64,
        value: u64,
    },
    /// A grid's row, with its commonest mark.
    Row {
        ground: char,
        width: u64,
        is_mixed: bool,
    },
    /// `are_bare` if they are just numbers, which a short list is too.
    Squares {
        count: u64,
        largest: u64,
        are_bare: bool,
    },
    /// Squares in a log of a search.
    Steps {
        largest: u64,
    },
    /// A lone number, which may be the size of a board that shows none.
    Size(u64),
    /// A name and a value, which may constrain a board that has room left.
    Key,
    /// The name of another game, which is `stated` if the words can mean nothing else.
    Rule {
        named: Games,
        stated: Option<Games>,
    },
    /// An answer of any form, with next to nothing in it.
    Stub,
    Nothing,
}

/// What a doubt is, in an input that has no sure board.
#[allow(clippy::large_enum_variant, reason = "the doubt that holds it is boxed already")]
pub enum Alone {
    Prose,
    Suspect,
    Board(Draft),
}

impl Found {
    pub fn doubt(line: u64, complaint: impl Into<String>, like: Like, alone: Alone) -> Self {
        Self::Doubt(Box::new(Doubt { line, complaint: complaint.into(), like, is_certain: false, alone }))
    }

    pub fn suspect(line: u64, complaint: impl Into<String>, like: Like) -> Self {
        let complaint = complaint.into();
        Self::Doubt(Box::new(Doubt { line, complaint, like, is_certain: true, alone: Alone::Suspect }))
    }

    /// Of a line that names other games.
    pub fn naming(named: Games, stated: Option<Games>, text: &str, line: u64) -> Self {
        let advice = stated.unwrap_or(named).advice();
        let complaint = format!("{} asks for other rules than the plain ones{advice}", quoted(text));
        Self::doubt(line, complaint, Like::Rule { named, stated }, Alone::Prose)
    }

    pub fn stating(games: Games, text: &str, line: u64) -> Self {
        Self::naming(games, Some(games), text, line)
    }

    pub fn fault(line: u64, reason: impl ToString) -> Self {
        Self::Fault(ReadError::at(line, reason))
    }

    /// Whether it is suspect beside anything.
    pub fn is_suspect(&self) -> bool {
        matches!(self, Self::Doubt(doubt) if doubt.is_certain)
    }

    /// Its board, sure or not.
    #[inline]
    pub fn draft(&mut self) -> Option<&mut Draft> {
        match self {
            Self::Board(draft) => Some(draft),
            Self::Doubt(doubt) => match &mut doubt.alone {
                Alone::Board(draft) => Some(draft),
                _ => None,
            },
            Self::Fault(_) => None,
        }
    }

    /// For what was inside a string on this line.
    pub fn move_to(&mut self, to: u64) {
        match self {
            Self::Fault(ReadError::Invalid { line, .. }) => *line = to,
            Self::Doubt(doubt) => doubt.line = to,
            _ => {}
        }
        self.draft().into_iter().for_each(|draft| draft.move_to(to));
    }
}

impl From<Result<Draft, ReadError>> for Found {
    fn from(result: Result<Draft, ReadError>) -> Self {
        result.map_or_else(Self::Fault, Self::Board)
    }
}

/// What a doubt is compared with.
#[derive(Clone, Copy)]
pub struct Look {
    pub line: u64,
    pub form: Form,
    pub size: u64,
    /// Whether that is only the least size that holds its squares.
    pub is_size_open: bool,
    pub is_full: bool,
    pub is_literal: bool,
    pub games: Games,
}

impl Look {
    #[inline]
    pub fn of(draft: &Draft, options: &ReadOptions) -> Self {
        let span = || draft.all_squares().map(|squares| squares.pairs.span()).max().unwrap_or(0);
        let (size, is_full) = (draft.width().or(draft.size).or(options.size), draft.is_full());
        Self {
            line: draft.line,
            form: draft.form,
            size: size.unwrap_or_else(span),
            is_size_open: size.is_none() && !is_full,
            is_full,
            is_literal: draft.is_literal,
            games: Games::of(draft.all_rules().chain([&options.rules])),
        }
    }
}

impl Like {
    /// Whether it states a rule that a board of this look lacks.
    pub fn contradicts(self, look: Look) -> bool {
        matches!(self, Self::Rule { stated: Some(stated), .. } if !look.games.include(stated))
    }

    /// Whether it may be a damaged board of this look or, in a puzzle, a constraint on one.
    pub fn resembles(self, look: Look, is_puzzle: bool) -> bool {
        let reach = if look.is_size_open { look.size.max(26) } else { look.size };
        let is_list = matches!(look.form, Form::List | Form::Digits);
        match self {
            Self::List { length, median } => {
                (is_puzzle || is_list || look.form == Form::Squares) && (length == look.size || median <= reach)
            }
            Self::Digits { length, .. } => look.form == Form::Digits && length > 2 && length <= look.size + 1,
            Self::Row { ground, width, is_mixed } => {
                let is_ornament = !is_mixed && ("-_=*#~+`".contains(ground) || width.abs_diff(look.size) > 1);
                !is_ornament && (look.form == Form::Drawn(ground) || is_puzzle && is_mixed)
            }
            Self::Squares { count, largest, are_bare } => {
                let is_alike = look.form == Form::Squares || are_bare && is_list;
                (is_alike || is_puzzle || !look.is_full) && largest <= reach || is_alike && count == look.size
            }
            Self::Steps { largest } => is_puzzle && largest <= reach,
            Self::Size(size) => is_puzzle && look.is_size_open && size > look.size,
            Self::Key => !look.is_full,
            Self::Rule { named, .. } => !look.games.include(named) && (is_puzzle || !look.is_full),
            Self::Bracketed => look.is_literal || is_puzzle,
            Self::Stub => true,
            Self::Nothing => false,
        }
    }
}
