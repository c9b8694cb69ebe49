//! An input in hand: the lines ahead, what those behind have shown, and what has been found in them.

use std::collections::VecDeque;
use std::io::Read;

use super::announced::Announced;
use super::data::InText;
use super::draft::{Draft, Role};
use super::found::{Alone, Found, Like};
use super::games::Games;
use super::memory::Memory;
use super::options::ReadOptions;
use super::setting::{self, Layout, Setting};
use super::shape;
use super::text::source::Source;
use super::text::words::quoted;
use crate::notation::{Format, ReadError};

/// Whether the next lines were taken. An error ends the reading.
pub type Taken = Result<bool, ReadError>;

pub struct Scan<'a> {
    pub source: Source<'a>,
    pub options: ReadOptions,
    pub setting: Setting,
    pub memory: Memory,
    pub announced: Announced,
    pub found: VecDeque<Found>,
    pub in_text: InText,
}

impl<'a> Scan<'a> {
    pub fn new(options: ReadOptions, input: impl Read + 'a, in_text: InText) -> Self {
        let source = Source::new(input, options.ignored.clone());
        let (setting, memory, announced, found) = Default::default();
        Self { source, options, setting, memory, announced, found, in_text }
    }

    /// Takes the next line as suspect or as prose.
    pub fn judge_line(&mut self) {
        let mut shaped = None;
        while let Some(piece) = self.source.peek(0) {
            let is_cut = piece.is_cut;
            shaped = shaped.or_else(|| shape::of(&piece.text, piece.number, self.options.is_puzzle()));
            if self.options.is_puzzle() && self.setting.awaits_squares() && piece.text.contains(char::is_numeric) {
                let complaint = format!("{} is under a heading for squares, and names none", quoted(&piece.text));
                shaped = Some(Found::doubt(piece.number, complaint, Like::Stub, Alone::Prose));
            }
            self.found.extend(self.announced.hear_prose(piece.number, &piece.text));
            self.setting.hear_prose(piece.number, &piece.text);
            self.source.skip(1);
            if !is_cut {
                break;
            }
        }
        self.found.extend(shaped);
    }

    /// Judges what is left of a line that held a board. Beside a whole answer, a stray number is a remark.
    pub fn judge_rest(&mut self, line: u64, rest: &str) {
        let is_puzzle = self.options.is_puzzle();
        self.found.extend(Games::stated_in(rest).map(|games| Found::stating(games, rest, line)));
        if is_puzzle || rest.bytes().filter(|byte| !byte.is_ascii_alphabetic() && *byte != b' ').nth(2).is_some() {
            let matters = |found: &Found| match found {
                Found::Doubt(doubt) => doubt.is_certain || is_puzzle && doubt.like != Like::Key,
                _ => true,
            };
            self.found.extend(shape::of(rest, line, is_puzzle).filter(matters));
        }
    }

    #[inline]
    pub fn push(&mut self, found: impl Into<Found>) {
        let mut found = found.into();
        if found.draft().is_some_and(|draft| draft.role != Role::Size) || matches!(found, Found::Fault(_)) {
            self.announced.hear_board();
        }
        if let Some(draft) = found.draft() {
            self.setting.apply(draft, &self.options);
            self.setting.is_under_size =
                draft.role == Role::Size || draft.role == Role::Part && self.setting.is_under_size;
        }
        self.found.push_back(found);
    }

    /// Takes the next line as a faulty board.
    pub fn refuse_line(&mut self, error: ReadError) -> Taken {
        self.source.skip_line();
        self.push(Found::Fault(error));
        Ok(true)
    }

    /// Adds a board as the words around it have it: its `own`, or else its heading's.
    pub fn push_labelled(&mut self, draft: Draft, own: &str, layout: Layout) {
        let line = draft.line;
        self.setting.hear_label(line, own);
        let is_plain = !self.options.is_puzzle() && draft.is_full() && draft.width().is_some();
        if is_plain {
            return self.push(Found::Board(draft));
        }
        let found = setting::labelled(draft, self.setting.label(own), layout, self.options.is_puzzle());
        self.setting.continue_label(line, own);
        self.push(found);
    }

    pub fn is_from(&self, format: Format) -> bool {
        self.options.format == Some(format)
    }

    pub fn known_size(&self) -> Option<u64> {
        self.setting.known_size(&self.options)
    }
}
