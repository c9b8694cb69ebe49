//! An answer that is announced and never comes: `Solution 3:` after two boards, with nothing under it.

use super::found::{Found, Like};
use super::text::figures::Figures;
use super::text::words::{is_one_of, letters, quoted};

#[derive(Default)]
pub struct Announced {
    boards: i128,
    awaited: Option<Found>,
}

impl Announced {
    #[inline]
    pub fn hear_board(&mut self) {
        (self.boards, self.awaited) = (self.boards + 1, None);
    }

    pub fn boards(&self) -> i128 {
        self.boards
    }

    /// Only the next number in turn announces an answer: any other may be a total.
    pub fn hear_prose(&mut self, line: u64, text: &str) -> Option<Found> {
        let mut words = letters(text);
        let is_label = words
            .next()
            .map_or(text.trim_end().ends_with([':', '.', ')']), |word| is_one_of(word, &["solution", "answer"]));
        if self.boards == 0 || !is_label || !words.all(|word| is_one_of(word, &["none", "null", "nil"])) {
            return None;
        }
        Figures::of(text).all.first().filter(|first| first.whole() == Some(self.boards + 1))?;
        self.awaited.replace(Found::suspect(line, format!("{} has no board after it", quoted(text)), Like::Stub))
    }

    pub fn finish(&mut self) -> Option<Found> {
        self.awaited.take()
    }
}
