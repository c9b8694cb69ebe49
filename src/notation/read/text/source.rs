//! From bytes to numbered lines, whatever the editor or system that saved them.
//!
//! The input is never held whole. Blank lines are left out, and a very long line comes in pieces.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use regex_lite::Regex;

use super::lost::{LOST, Losses, NOT_UTF_8};
use super::markup::Markup;
use super::{clean, open};
use crate::notation::ReadError;

const PIECE_BYTES: usize = 1 << 20;

/// How many lines' memory is kept for later ones.
const SPARE_LINES: usize = 64;

/// How far from its end a piece may be cut.
const CUT_WINDOW: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: String,
    /// Whether the line goes on in the next piece.
    pub is_cut: bool,
    /// Whether no blank line is above it.
    pub is_adjacent: bool,
}

impl Line {
    pub fn new(number: u64, text: String, is_adjacent: bool) -> Self {
        Self { number, text, is_cut: false, is_adjacent }
    }
}

#[derive(Default)]
pub struct Source<'a> {
    unopened: Option<Box<dyn Read + 'a>>,
    input: Option<BufReader<Box<dyn Read + 'a>>>,
    has_ended: bool,
    held: String,
    used: usize,
    next_number: u64,
    is_after_return: bool,
    is_after_cut: bool,
    is_after_blank: bool,
    ignored: Vec<Regex>,
    /// Whether the line in hand is one of those.
    is_ignoring: bool,
    markup: Markup,
    pub losses: Losses,
    /// A line that was skipped, and still had a lost character.
    pub skipped_lost: Option<u64>,
    ahead: VecDeque<Line>,
    spare: Vec<String>,
    last_skipped: Line,
    /// Why the lines ended early. The readers see only an end, so this outranks what they report.
    pub fault: Option<ReadError>,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a, ignored: Vec<Regex>) -> Self {
        Self { unopened: Some(Box::new(input)), next_number: 1, ignored, ..Self::default() }
    }

    /// The line that comes this many after the next.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        if self.ahead.len() <= ahead {
            self.read_up_to(ahead);
        }
        self.ahead.get(ahead)
    }

    #[inline(never)]
    fn read_up_to(&mut self, ahead: usize) {
        while self.ahead.len() <= ahead && !(self.has_ended && self.used == self.held.len()) {
            if let Err(fault) = self.read_line() {
                (self.fault, self.has_ended, self.used) = (Some(fault), true, self.held.len());
            }
        }
    }

    /// As [`Self::peek`], but empty past the end.
    #[inline]
    pub fn text(&mut self, ahead: usize) -> &str {
        self.peek(ahead).map_or("", |line| &line.text)
    }

    /// A line's number; past the end, that of the last line.
    #[inline]
    pub fn number(&mut self, ahead: usize) -> u64 {
        self.peek(ahead);
        self.ahead.get(ahead).or(self.ahead.back()).unwrap_or(&self.last_skipped).number
    }

    pub fn is_cut(&mut self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|line| line.is_cut)
    }

    /// Whether there is such a line, with no blank one above it.
    pub fn is_adjacent(&mut self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|line| line.is_adjacent)
    }

    /// Up to `most` whole lines that come next with no blank one between them, for as long as they `belong`.
    pub fn block(&mut self, most: usize, mut belongs: impl FnMut(&str) -> bool) -> Vec<Line> {
        let next = |at: usize| {
            self.peek(at).filter(|line| !line.is_cut && (at == 0 || line.is_adjacent) && belongs(&line.text)).cloned()
        };
        (0..most).map_while(next).collect()
    }

    /// Puts a plainer spelling in place of the next lines.
    pub fn replace(&mut self, count: usize, lines: Vec<Line>) {
        let skipped_lost = self.skipped_lost;
        self.skip(count);
        self.skipped_lost = skipped_lost;
        lines.into_iter().rev().for_each(|line| self.ahead.push_front(line));
    }

    /// Skips the start of the next line, and all of it if no more is left.
    pub fn drop_start(&mut self, length: usize) {
        let Some(line) = self.ahead.front_mut() else { return };
        line.text.drain(..length);
        if line.text.trim().is_empty() {
            self.skip(1);
        }
    }

    /// Skips every piece of the next line.
    pub fn skip_line(&mut self) {
        while self.is_cut(0) {
            self.skip(1);
        }
        self.skip(1);
    }

    pub fn last_skipped(&self) -> &Line {
        &self.last_skipped
    }

    pub fn skip(&mut self, lines: usize) {
        for _ in 0..lines {
            self.peek(0);
            let Some(line) = self.ahead.pop_front() else { return };
            if self.losses.lines.is_some() && line.text.contains(LOST) {
                // One line of nothing else is a rule.
                let is_rule = line.text.trim_matches([' ', LOST]).is_empty() && !self.last_skipped.text.contains(LOST);
                self.skipped_lost = self.skipped_lost.or((!is_rule).then_some(line.number));
            }
            let line = std::mem::replace(&mut self.last_skipped, line);
            if self.spare.len() < SPARE_LINES {
                self.spare.push(line.text);
            }
        }
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let mut searched = 0;
        loop {
            let rest = &self.held.as_bytes()[self.used..];
            if self.is_after_return && !rest.is_empty() {
                self.is_after_return = false;
                self.used += usize::from(rest[0] == b'\n');
                continue;
            }
            if let Some(end) = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|end| searched + end) {
                self.is_after_return = rest[end] == b'\r';
                self.take(end, false)?;
                self.used += 1;
                self.next_number += 1;
                return Ok(());
            }
            searched = rest.len();
            if self.has_ended {
                return self.take(searched, false);
            }
            if searched > PIECE_BYTES {
                return self.take(self.place_to_cut()?, true);
            }
            self.refill()?;
        }
    }

    /// After a separator, so that no number or square is split.
    fn place_to_cut(&self) -> Result<usize, ReadError> {
        let rest = &self.held.as_bytes()[self.used..];
        let window = &rest[rest.len() - CUT_WINDOW..];
        let cut =
            [&b")]"[..], b" \t", b",;|\0"].iter().find_map(|ends| window.iter().rposition(|byte| ends.contains(byte)));
        cut.map(|cut| rest.len() - CUT_WINDOW + cut + 1).ok_or_else(|| {
            let what = format!("a word over the limit of {} KiB", CUT_WINDOW >> 10);
            ReadError::too_large(self.next_number, what)
        })
    }

    fn take(&mut self, length: usize, is_cut: bool) -> Result<(), ReadError> {
        let (raw, number) = (&self.held[self.used..][..length], self.next_number);
        self.used += length;
        let mut text = self.spare.pop().unwrap_or_default();
        text.clear();
        let is_plain = clean::append(&mut text, raw).map_err(|reason| ReadError::at(number, reason))?;
        let is_after_cut = std::mem::replace(&mut self.is_after_cut, is_cut);
        if !is_after_cut {
            self.is_ignoring = !text.is_empty() && self.ignored.iter().any(|pattern| pattern.is_match(&text));
        }
        // Excel's line that names the delimiter would read as an assignment.
        let names_delimiter =
            number == 1 && text.trim_matches('"').strip_prefix("sep=").is_some_and(|mark| mark.len() <= 1);
        if self.is_ignoring || names_delimiter {
            return Ok(());
        }
        if !is_plain && text.contains(LOST) {
            if self.ignored.iter().any(|pattern| !pattern.as_str().is_ascii()) {
                return Err(ReadError::at(number, format!("--ignore may or may not match this line; {NOT_UTF_8}")));
            }
            text = self.losses.mend(number, &text);
        }
        if is_cut || is_after_cut {
            let is_adjacent = !std::mem::take(&mut self.is_after_blank);
            self.ahead.push_back(Line { number, text, is_cut, is_adjacent });
        } else if let Some(lines) = self.markup.lines_in(&text) {
            lines.into_iter().for_each(|text| self.add(number, text));
        } else {
            self.add(number, text);
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, number: u64, text: String) {
        // Tabs alone are kept: they may be the empty row of a sheet. Some programs quote even a space.
        let is_blank = text.bytes().all(|byte| byte == b' ') || text == "\" \"";
        let is_adjacent = !std::mem::replace(&mut self.is_after_blank, is_blank);
        if !is_blank {
            self.ahead.push_back(Line::new(number, text, is_adjacent));
        } else if self.spare.len() < SPARE_LINES {
            self.spare.push(text);
        }
    }

    fn refill(&mut self) -> Result<(), ReadError> {
        if let Some(unopened) = self.unopened.take() {
            self.input = Some(BufReader::new(open::text_of(self.losses.watch(unopened))?));
        }
        let input = self.input.as_mut().expect("the lines end if the input can't be opened");
        let more = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            more => str::from_utf8(more?).map_err(io::Error::other)?,
        };
        self.held.drain(..std::mem::take(&mut self.used));
        self.held += more;
        let length = more.len();
        input.consume(length);
        self.has_ended = length == 0;
        Ok(())
    }
}
