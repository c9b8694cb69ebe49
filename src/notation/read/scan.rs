//! Detection. Each notation in turn looks at the next lines, and takes them if they are its own.
//!
//! A line that none takes is text, and is skipped. So a notation also takes, and refuses, a line that
//! is nearly its own: what might be part of a board is never dropped unseen.

use std::collections::VecDeque;
use std::io::Read;

use super::draft::{Draft, Queens};
use super::source::Source;
use super::{ReadOptions, data, words};
use crate::notation::{
    Format, ReadError, algebraic, asp, columns, dimacs, essence, fen, grid, minizinc, pairs, prolog,
};

/// Whether the next lines were taken. An error ends the reading.
pub(in crate::notation) type Taken = Result<bool, ReadError>;

/// The more particular come first.
const READERS: &[fn(&mut Scan<'_>) -> Taken] = &[
    columns::read_solution,
    pairs::table::read,
    grid::read,
    notice_column_first,
    asp::read,
    |scan| Ok(scan.skip_comment()),
    refuse_written_only,
    dimacs::read_model,
    prolog::read,
    essence::read,
    fen::read,
    pairs::read,
    data::read,
    algebraic::read,
    columns::read,
];

pub(in crate::notation) struct Scan<'a> {
    pub source: Source<'a>,
    pub options: ReadOptions,
    /// With an error for each faulty board whose end is clear, so that reading can go on.
    pub found: VecDeque<Result<Draft, ReadError>>,
    /// From a line such as `n = 8`, for the boards after it.
    pub declared_size: Option<u64>,
    /// The last line that was skipped as text, with its number.
    pub last_text: (u64, String),
    /// The last line of just a number, and its line: perhaps the size of the squares that follow.
    pub lone_number: Option<(u64, u64)>,
    /// Whether the text has said that the column comes first, or has hinted at it.
    column_first: Option<Said>,
    pub lists: columns::Memory,
    /// A grid has been looked for in vain up to this line.
    pub no_grid_until: u64,
}

#[derive(Clone, Copy)]
enum Said {
    OfPairs,
    OfLists,
}

impl<'a> Scan<'a> {
    pub fn new(options: ReadOptions, input: impl Read + 'a) -> Self {
        Self {
            source: Source::new(input),
            options,
            found: VecDeque::new(),
            declared_size: None,
            last_text: (0, String::new()),
            lone_number: None,
            column_first: None,
            lists: columns::Memory::default(),
            no_grid_until: 0,
        }
    }

    /// Takes or skips at least one line, and says whether there was one.
    pub fn step(&mut self) -> Taken {
        let taken = self.take_lines();
        match self.source.fault.take() {
            Some(fault) => {
                // The last board may lack the lines that could not be read.
                self.found.clear();
                Err(fault)
            }
            None => taken,
        }
    }

    fn take_lines(&mut self) -> Taken {
        if let Some(format @ (Format::Svg | Format::Png)) = self.options.format {
            return Err(ReadError::at(1, format!("the {format} format is written only")));
        }
        if self.source.peek(0).is_none() {
            return Ok(false);
        }
        for read in READERS {
            if read(self)? {
                return Ok(true);
            }
        }
        self.last_text.0 = self.source.number(0);
        self.source.text(0).trim().clone_into(&mut self.last_text.1);
        self.skip_line();
        Ok(true)
    }

    /// Skips every piece of the next line.
    pub fn skip_line(&mut self) {
        while self.source.is_cut(0) {
            self.source.skip(1);
        }
        self.source.skip(1);
    }

    pub fn push(&mut self, mut draft: Draft) {
        if !draft.is_doubtful || draft.width().is_none() {
            draft.size = draft.size.or(self.declared_size);
        }
        let heading = self.lone_number.filter(|_| draft.size.or(draft.width()).or(self.options.size).is_none());
        if let (Some((size, line)), Queens::Pairs(pairs) | Queens::Algebraic(pairs)) = (heading, &draft.queens)
            && line + 2 >= draft.line
            && size >= pairs.largest().saturating_add(pairs.has_zero().into())
        {
            draft.notes.push(format!("the {size} on line {line} is read as the size; --size overrides that"));
            draft.size = Some(size);
        }
        match (self.column_first.filter(|_| self.options.by.is_none() && !draft.names_its_rows), &draft.queens) {
            (Some(Said::OfPairs), Queens::Pairs(_)) => {
                draft.is_column_first = true;
                draft
                    .notes
                    .push("the input says (column, row), so pairs are read that way; --by overrides that".to_owned());
            }
            (Some(Said::OfLists), Queens::List(_)) => {
                draft.notes.push(
                    "a list is read as each row's column; if the input means each column's row, give --by column"
                        .to_owned(),
                );
            }
            _ => {}
        }
        self.found.push_back(Ok(draft));
    }

    /// Skips the next line, or block of lines, if it is a comment.
    pub fn skip_comment(&mut self) -> bool {
        const LONGEST_BLOCK: usize = 200;
        let text = self.source.text(0).trim_start();
        let closer =
            [("/*", "*/"), ("%*", "*%")].iter().find(|(opener, _)| text.starts_with(opener)).map(|marks| marks.1);
        if !words::is_comment(text) {
            return false;
        }
        let more = closer.and_then(|closer| (0..LONGEST_BLOCK).find(|&at| self.source.text(at).contains(closer)));
        self.source.skip(more.unwrap_or(0));
        self.skip_line();
        true
    }

    /// The text just above this line, if it was skipped.
    pub fn text_above(&self, line: u64) -> Option<&str> {
        (self.last_text.0 > 0 && self.last_text.0 + 1 == line).then_some(&self.last_text.1)
    }

    pub fn is_from(&self, format: Format) -> bool {
        self.options.format == Some(format)
    }
}

/// Takes no line. A transposed solution is still a solution, so nothing later could show the slip.
fn notice_column_first(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0);
    if text.len() < 200 && (text.contains("ol") || text.contains("OL")) {
        let text = text.to_ascii_lowercase().replace(' ', "").replace("column", "col");
        if text.contains("(col,row)") || text.contains("[col,row]") {
            scan.column_first = Some(Said::OfPairs);
        } else if ["eachcol", "percol", "bycol", "index=col", "indexiscol"].iter().any(|phrase| text.contains(phrase)) {
            scan.column_first = Some(Said::OfLists);
        }
    }
    Ok(false)
}

/// These are full of numbers that would pass for boards.
fn refuse_written_only(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim_start();
    let kind = if text.starts_with("<svg") {
        "an SVG picture"
    } else if text.starts_with("p cnf ") {
        "a DIMACS problem"
    } else if minizinc::is_model(text) {
        "a MiniZinc model"
    } else {
        return Ok(false);
    };
    Err(ReadError::at(scan.source.number(0), format!("this is {kind}, a format that is written only")))
}
