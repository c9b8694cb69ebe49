//! The boards of an input, one at a time. What one board leaves open, its neighbours settle.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::draft::{Draft, Queens, Witness};
use super::scan::Scan;
use super::{By, ReadOptions};
use crate::board::Board;
use crate::notation::{Format, ReadError};

/// How many boards, or queens, may wait for a later board to settle them.
const MAX_WAITING: usize = 100_000;
const MAX_WAITING_ROWS: u64 = 2_000_000;

/// An input whose every line gives a new note gets only the first few.
const MAX_NOTES: usize = 8;

/// A board that was read.
#[derive(Clone, Debug)]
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

/// The boards of an input, from [`ReadOptions::read_all`].
///
/// A faulty board gives an error in its place. More boards may follow it, unless the reader
/// [has given up](Self::has_given_up).
pub struct Readings<'a> {
    scan: Scan<'a>,
    /// Kept only if a sure board has the same shape, or the input has no sure board.
    doubtful: Vec<Draft>,
    sure_shape: Option<Shape>,
    /// Until some board shows whether the input counts from 0.
    waiting: VecDeque<Result<Draft, ReadError>>,
    waiting_rows: u64,
    /// For lists, and for pairs.
    witnesses: [Option<Witness>; 2],
    /// The last is held back, since the lines after it may add a note.
    ready: VecDeque<Result<Reading, ReadError>>,
    is_last_repeated: bool,
    other_format: Option<(Format, u64)>,
    noted: Vec<String>,
    unsent_notes: Vec<String>,
    has_ended: bool,
    is_cut_short: bool,
}

type Shape = (Format, Option<u64>);

fn shape(draft: &Draft) -> Shape {
    (draft.format, draft.width())
}

fn kind(draft: &Draft) -> usize {
    usize::from(!matches!(draft.queens, Queens::List(_)))
}

impl<'a> Readings<'a> {
    pub(super) fn new(options: ReadOptions, input: impl Read + 'a) -> Self {
        Self {
            scan: Scan::new(options, input),
            doubtful: Vec::new(),
            sure_shape: None,
            waiting: VecDeque::new(),
            waiting_rows: 0,
            witnesses: [None; 2],
            ready: VecDeque::new(),
            is_last_repeated: false,
            other_format: None,
            noted: Vec::new(),
            unsent_notes: Vec::new(),
            has_ended: false,
            is_cut_short: false,
        }
    }

    /// Whether the last item was an error that left the rest of the input unread.
    pub fn has_given_up(&self) -> bool {
        self.is_cut_short && self.ready.is_empty()
    }

    fn advance(&mut self) {
        let step = self.scan.step();
        while let Some(found) = self.scan.found.pop_front() {
            match found {
                Ok(draft) => self.sift(draft),
                Err(error) => self.wait(Err(error)),
            }
        }
        match step {
            Ok(true) => {}
            Ok(false) => self.end(None),
            Err(error) => self.end(Some(error)),
        }
    }

    fn end(&mut self, mut fault: Option<ReadError>) {
        let keeps_doubtful =
            self.sure_shape.is_none() && fault.is_none() && self.waiting.is_empty() && self.ready.is_empty();
        self.release_doubtful(|_| keeps_doubtful);
        self.settle_waiting();
        if let (None, true, Some((found, line))) = (&fault, self.ready.is_empty(), self.other_format) {
            let wanted = self.scan.options.format.map_or("", Format::name);
            fault = Some(ReadError::at(line, format!("this is in the {found} format, and --from says {wanted}")));
        }
        if let (None, true, Some((number, line))) = (&fault, self.ready.is_empty(), self.scan.lone_number)
            && self.scan.options.size.is_none()
        {
            let reason = format!(
                "{number} is a lone number, and its digits are not the columns of a board; in a file, write a size as n = {number}"
            );
            fault = Some(ReadError::at(line, reason));
        }
        if let Some(Ok(last)) = self.ready.back_mut() {
            last.notes.append(&mut self.unsent_notes);
        }
        (self.has_ended, self.is_cut_short) = (true, fault.is_some());
        self.ready.extend(fault.map(Err));
    }

    fn sift(&mut self, draft: Draft) {
        if self.scan.options.format.is_some_and(|wanted| !wanted.covers(&draft)) {
            if !draft.is_doubtful && !draft.is_aside {
                self.note(format!("boards in the {} format are skipped, as --from asks", draft.format));
            }
            self.other_format.get_or_insert((draft.format, draft.line));
        } else if draft.is_aside || draft.is_doubtful && self.sure_shape != Some(shape(&draft)) {
            self.doubtful.push(draft);
            if self.doubtful.len() >= MAX_WAITING {
                let keeps_all = self.sure_shape.is_none();
                self.release_doubtful(|_| keeps_all);
            }
        } else {
            let sure = shape(&draft);
            self.sure_shape = Some(sure);
            self.release_doubtful(|doubtful| !doubtful.is_aside && shape(doubtful) == sure);
            self.wait(Ok(draft));
        }
    }

    fn release_doubtful(&mut self, is_kept: impl Fn(&Draft) -> bool) {
        for draft in std::mem::take(&mut self.doubtful) {
            if is_kept(&draft) {
                self.wait(Ok(draft));
            } else if draft.size.is_none() && !self.noted.iter().any(|note| note.contains("taken as text")) {
                self.note(format!("line {} is taken as text, since it is unlike the input's boards", draft.line));
            }
        }
    }

    fn wait(&mut self, found: Result<Draft, ReadError>) {
        let mut is_open = false;
        if let Ok(draft) = &found {
            let witness = &mut self.witnesses[kind(draft)];
            if witness.is_none() && self.scan.options.base.is_none() && draft.needs_base() {
                *witness = draft.shown_base(&self.scan.options).map(|base| (base, draft.line));
                is_open = witness.is_none();
            }
            self.waiting_rows += match &draft.queens {
                Queens::Drawn(board) => board.size().saturating_pow(2),
                Queens::List(numbers) | Queens::Pairs(numbers) | Queens::Algebraic(numbers) => numbers.len() as u64,
            };
        }
        let first = self.waiting.front().and_then(|first| first.as_ref().ok());
        is_open |= first.is_some_and(|first| self.witnesses[kind(first)].is_none());
        self.waiting.push_back(found);
        if !is_open || self.waiting.len() >= MAX_WAITING || self.waiting_rows >= MAX_WAITING_ROWS {
            self.settle_waiting();
        }
    }

    fn settle_waiting(&mut self) {
        self.waiting_rows = 0;
        while let Some(found) = self.waiting.pop_front() {
            let settled = found.and_then(|draft| {
                if self.scan.options.by == Some(By::Column)
                    && matches!(draft.queens, Queens::Drawn(_) | Queens::Algebraic(_))
                {
                    self.note(format!(
                        "--by is for lists and pairs of numbers, so it leaves the {} as it is",
                        draft.format
                    ));
                }
                let witness = self.witnesses[kind(&draft)];
                draft.settle(&self.scan.options, witness)
            });
            match settled {
                Ok(reading) => self.deliver(reading),
                Err(error) => self.ready.push_back(Err(error)),
            }
        }
    }

    fn deliver(&mut self, mut reading: Reading) {
        std::mem::take(&mut reading.notes).into_iter().for_each(|note| self.note(note));
        // Many programs print each solution as a list, and then draw it.
        let repeats = |last: &Reading| last.format.is_grid() != reading.format.is_grid() && last.board == reading.board;
        self.is_last_repeated = !self.is_last_repeated && matches!(self.ready.back(), Some(Ok(last)) if repeats(last));
        if self.is_last_repeated {
            self.note("a board that is both drawn and written out counts once".to_owned());
        } else {
            reading.notes.append(&mut self.unsent_notes);
            self.ready.push_back(Ok(reading));
        }
    }

    fn note(&mut self, note: String) {
        if self.noted.len() < MAX_NOTES && !self.noted.contains(&note) {
            self.noted.push(note.clone());
            self.unsent_notes.push(note);
        }
    }
}

impl Iterator for Readings<'_> {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() < 2 && !self.has_ended {
            self.advance();
        }
        self.ready.pop_front()
    }
}

impl fmt::Debug for Readings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Readings").field("options", &self.scan.options).finish_non_exhaustive()
    }
}
