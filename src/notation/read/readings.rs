//! The boards of an input, one at a time: the scan, and then each stage of [`whole`](super::whole).

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::decide;
use super::draft::Draft;
use super::found::IF_PROSE;
use super::options::ReadOptions;
use super::scan::Scan;
use super::settle::Reading;
use super::text::lost::{MAY_HAVE_TWO_MARKS, NOT_UTF_8};
use super::whole::{Echoes, Framing, Parts, Sieve};
use crate::board::Board;
use crate::notation::{Format, ReadError};

/// An input whose every line gives a new note gets only the first few.
const MAX_NOTES: usize = 8;

/// Reads one board in any notation, from UTF-8 or from UTF-16 with its byte-order mark. [`ReadOptions`] can
/// read several, and overrides what is detected.
///
/// ```
/// let reading = queens::notation::read("Q..\r\n..#\r\n...\r\n".as_bytes())?;
/// assert_eq!(reading.board.size(), 3);
/// assert_eq!(reading.board.blocked().count(), 1);
/// # Ok::<(), queens::notation::ReadError>(())
/// ```
///
/// # Errors
///
/// If the input can't be read, is past a limit, or is not exactly one board.
pub fn read(input: impl Read) -> Result<Reading, ReadError> {
    ReadOptions::new().read(input)
}

impl FromStr for Board {
    type Err = ReadError;

    /// As [`notation::read`](read), less its notes.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(read(text.as_bytes())?.board)
    }
}

impl ReadOptions {
    /// Reads one board: by default, as a [puzzle](Self::puzzle).
    ///
    /// # Errors
    ///
    /// If the input can't be read, is past a limit, or is not exactly one board.
    pub fn read(&self, input: impl Read) -> Result<Reading, ReadError> {
        let mut readings = self.clone().puzzle(self.puzzle.unwrap_or(true)).read_all(input);
        let first = readings.next().ok_or(ReadError::NoBoard)??;
        match readings.next().transpose()? {
            Some(second) => Err(ReadError::at(second.line, "a second board starts here, and just one is wanted")),
            None => Ok(first),
        }
    }

    /// Reads each board as it is asked for, so an input may be of any length. One that has no board
    /// gives no item.
    pub fn read_all<'a>(&self, input: impl Read + 'a) -> Readings<'a> {
        let (scan, (sieve, stages, noted)) = (decide::start(self.clone(), input), Default::default());
        Readings { scan, sieve, stages, noted, has_given: false, has_ended: false, is_cut_short: false }
    }
}

/// The boards of an input, from [`ReadOptions::read_all`].
///
/// A faulty board, or a line that is shaped like a board and is none, gives an error in its place. More
/// boards may follow it, unless the reader [has given up](Self::has_given_up).
///
/// ```
/// let mut readings = queens::notation::ReadOptions::new().read_all("2 4 1 3\n2 4 9 3\n3 1 4 2\n".as_bytes());
/// let are_read: Vec<bool> = readings.by_ref().map(|reading| reading.is_ok()).collect();
/// assert_eq!((are_read, readings.has_given_up()), (vec![true, false, true], false));
/// ```
pub struct Readings<'a> {
    scan: Scan<'a>,
    sieve: Sieve,
    stages: Stages,
    noted: Vec<String>,
    has_given: bool,
    has_ended: bool,
    is_cut_short: bool,
}

/// Those after the sieve.
#[derive(Default)]
struct Stages {
    parts: Parts,
    framing: Framing,
    echoes: Echoes,
}

impl Stages {
    #[inline]
    fn take(&mut self, found: Result<Draft, ReadError>, options: &ReadOptions) {
        let Self { parts, framing, echoes } = self;
        parts
            .take(found, options.is_puzzle(), &mut |whole| framing.take(whole, options, &mut |item| echoes.take(item)));
    }

    fn finish(&mut self, options: &ReadOptions, last_prose: u64) {
        let Self { parts, framing, echoes } = self;
        parts.finish(options.is_puzzle(), last_prose, &mut |whole| {
            framing.take(whole, options, &mut |item| echoes.take(item))
        });
        framing.finish(options, &mut |item| echoes.take(item));
    }
}

impl Readings<'_> {
    /// Whether the last item was an error that left the rest of the input unread.
    pub fn has_given_up(&self) -> bool {
        self.is_cut_short && self.stages.echoes.is_empty()
    }

    fn advance(&mut self) {
        let step = decide::step(&mut self.scan);
        let (options, stages) = (&self.scan.options, &mut self.stages);
        while let Some(found) = self.scan.found.pop_front() {
            self.sieve.take(found, options, &mut |sure| stages.take(sure, options));
        }
        self.has_ended = !matches!(step, Ok(true));
        if matches!(step, Ok(false)) {
            self.sieve.finish(options, &mut |sure| stages.take(sure, options));
        }
        if let Some(error) = self.sieve.contradiction.take() {
            (*stages, self.has_ended, self.is_cut_short) = (Stages::default(), true, true);
            return stages.echoes.take(Err(error));
        }
        match step {
            Ok(true) => return,
            Ok(false) => {}
            Err(error) => {
                self.is_cut_short = true;
                stages.take(Err(error), options);
            }
        }
        stages.finish(options, self.scan.setting.last_prose.0);
        if self.has_given || !stages.echoes.is_empty() {
            return;
        }
        if let Some((line, _)) = self.scan.source.losses.lines {
            stages.echoes.take(Err(ReadError::at(line, ReadError::NoBoard)));
        } else if let Some((found, line)) = self.sieve.passed_over {
            let wanted = options.format.map_or("", Format::name);
            stages
                .echoes
                .take(Err(ReadError::at(line, format!("this is in the {found} format, and --from says {wanted}"))));
        }
    }

    fn with_one_lost_mark(&self, mut reading: Reading) -> Result<Reading, ReadError> {
        let losses = &self.scan.source.losses;
        let is_in_doubt = reading.notes.extract_if(.., |note| note == MAY_HAVE_TWO_MARKS).count() > 0;
        match losses.lines {
            Some((line, _)) if is_in_doubt && losses.may_differ() => Err(ReadError::at(line, MAY_HAVE_TWO_MARKS)),
            _ => Ok(reading),
        }
    }

    /// Leaves only the notes that are news.
    fn sift_notes(&mut self, notes: &mut Vec<String>) {
        if let Some((format, _)) = self.sieve.passed_over.take() {
            notes.push(format!("boards in the {format} format are skipped, as --from asks"));
        }
        notes.retain(|note| {
            let is_news = self.noted.len() < MAX_NOTES && !self.noted.contains(note);
            self.noted.extend(is_news.then(|| note.clone()));
            is_news
        });
    }
}

impl Iterator for Readings<'_> {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.stages.echoes.next(self.has_ended).map(|item| self.with_one_lost_mark(item?)) {
                // What can't be read for a lost character is no wrong answer, so it ends the reading.
                Some(Err(ReadError::Invalid { line, reason })) if self.scan.source.losses.are_near(line) => {
                    (self.stages, self.has_ended, self.is_cut_short) = (Stages::default(), true, true);
                    let reason = reason.split(NOT_UTF_8).next().unwrap_or_default().trim_end_matches(IF_PROSE);
                    return Some(Err(ReadError::at(line, format!("{}; {NOT_UTF_8}", reason.trim_end_matches("; ")))));
                }
                Some(mut item) => {
                    self.has_given = true;
                    item.iter_mut().for_each(|reading| self.sift_notes(&mut reading.notes));
                    return Some(item);
                }
                None if self.has_ended => return None,
                None => self.advance(),
            }
        }
    }
}

impl fmt::Debug for Readings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Readings").field("options", &self.scan.options).finish_non_exhaustive()
    }
}
