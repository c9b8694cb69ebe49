//! A long run of numbers from the input, at four bytes each, that remembers the line of each.

use super::text::words;
use crate::board::EMPTY_ROW;
use crate::notation::ReadError;
use crate::notation::spec::MAX_ENTRIES;

const BLANK: u32 = EMPTY_ROW;
const MINUS_ONE: u32 = BLANK - 1;
const WIDE: u32 = BLANK - 2;

/// A number, or `None` for a mark that stands for nothing.
pub type Entry = Option<i128>;

#[inline]
pub fn entry(word: &str) -> Option<Entry> {
    words::integer(word).map(Some).or_else(|| words::is_blank_mark(word).then_some(None))
}

#[derive(Clone, Default)]
pub struct Numbers {
    codes: Vec<u32>,
    /// What each [`WIDE`] stands for, in order.
    wide: Vec<i128>,
    first_line: u64,
    /// For each line after the first, the number of entries before it.
    line_starts: Vec<u32>,
    has_zero: bool,
    has_blank: bool,
    largest: u64,
    holds_pairs: bool,
}

impl Numbers {
    pub fn of(entries: impl IntoIterator<Item = Entry>, line: u64) -> Result<Self, ReadError> {
        let mut numbers = Self::default();
        entries.into_iter().try_for_each(|entry| numbers.push(entry, line))?;
        Ok(numbers)
    }

    /// Of numbers that are far below 2^32, with [`EMPTY_ROW`] for a blank.
    #[inline]
    pub fn of_small(codes: Vec<u32>, first_line: u64) -> Self {
        // One more than a blank is 0.
        let (least, most) = codes
            .iter()
            .fold((BLANK, 0), |(least, most), code| (least.min(code.wrapping_add(1)), most.max(code.wrapping_add(1))));
        let (has_blank, largest) = (least == 0, most.saturating_sub(1).into());
        let has_zero = least == 1 || has_blank && codes.contains(&0);
        Self { codes, first_line, has_zero, has_blank, largest, ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry, line: u64) -> Result<(), ReadError> {
        if self.codes.is_empty() {
            self.first_line = line;
            self.codes.reserve(16);
        } else if self.codes.len() as u64 >= MAX_ENTRIES << u8::from(self.holds_pairs) {
            return Err(ReadError::too_large(line, format!("a list over the limit of {MAX_ENTRIES} entries")));
        }
        if line > self.first_line {
            self.line_starts.resize((line - self.first_line) as usize, self.codes.len() as u32);
        }
        let code = match entry {
            None => BLANK,
            Some(-1) => MINUS_ONE,
            Some(number) => {
                self.has_zero |= number == 0;
                self.largest = self.largest.max(number.clamp(0, u64::MAX.into()) as u64);
                u32::try_from(number).ok().filter(|&code| code < WIDE).unwrap_or_else(|| {
                    self.wide.push(number);
                    WIDE
                })
            }
        };
        self.has_blank |= code >= MINUS_ONE;
        self.codes.push(code);
        Ok(())
    }

    pub fn push_pair(&mut self, pair: [Entry; 2], line: u64) -> Result<(), ReadError> {
        self.holds_pairs = true;
        pair.into_iter().try_for_each(|entry| self.push(entry, line))
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    pub fn has_zero(&self) -> bool {
        self.has_zero
    }

    pub fn largest(&self) -> u64 {
        self.largest
    }

    /// Whether some row's mark is -1, which programs that count from 0 use.
    pub fn has_minus_one(&self) -> bool {
        self.codes.contains(&MINUS_ONE)
    }

    pub fn move_to(&mut self, line: u64) {
        (self.first_line, self.line_starts) = (line, Vec::new());
    }

    pub fn line_of(&self, index: usize) -> u64 {
        self.first_line + self.line_starts.partition_point(|&start| start as usize <= index) as u64
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry> + Clone + '_ {
        let mut wide = self.wide.iter().copied();
        self.codes.iter().map(move |&code| match code {
            BLANK => None,
            MINUS_ONE => Some(-1),
            WIDE => wide.next(),
            small => Some(small.into()),
        })
    }

    pub fn pairs(&self) -> impl Iterator<Item = [Entry; 2]> + '_ {
        let mut entries = self.iter();
        std::iter::from_fn(move || Some([entries.next()?, entries.next()?]))
    }

    /// Whether the entries from this one on are 0 to k - 1, or 1 to k, in some order.
    pub fn is_permutation_from(&self, start: usize) -> bool {
        is_permutation(self.codes.get(start..).unwrap_or_default())
    }

    /// The middle entry by size, which a few wild ones don't move.
    pub fn median(&self) -> u64 {
        let mut numbers: Vec<u32> = self.codes.iter().map(|&code| if code >= MINUS_ONE { 0 } else { code }).collect();
        let middle = numbers.len().saturating_sub(1) / 2;
        if numbers.is_empty() { 0 } else { (*numbers.select_nth_unstable(middle).1).into() }
    }

    pub fn has_blank(&self) -> bool {
        self.has_blank
    }

    /// The size of the least board that has these pairs.
    pub fn span(&self) -> u64 {
        self.largest.saturating_add(self.has_zero.into())
    }

    /// Whether these pairs are at least as many as the rows that they span.
    pub fn fills_its_board(&self) -> bool {
        self.len() as u64 / 2 >= self.span()
    }

    /// Where the pairs' first numbers start, and their second, if each has every number from there just once.
    pub fn starts_of_permutations(&self) -> Option<[u32; 2]> {
        let start = |axis: usize| {
            let codes: Vec<u32> = self.codes.iter().skip(axis).step_by(2).copied().collect();
            is_permutation(&codes).then(|| u32::from(!codes.contains(&0)))
        };
        Some([start(0)?, start(1)?])
    }

    /// Each row's column from 0, with no copy. A 0 is an empty row where `base` is 1. Gives the
    /// line and the value of an entry that is off the board.
    pub fn into_columns(mut self, base: u32, size: usize) -> Result<Vec<u32>, (u64, i128)> {
        let is_off = |&code: &u32| code < MINUS_ONE && code as usize >= size + base as usize;
        if let Some(index) = self.codes.iter().position(is_off) {
            return Err((self.line_of(index), self.iter().nth(index).flatten().unwrap_or_default()));
        }
        for code in &mut self.codes {
            *code = if *code >= MINUS_ONE { EMPTY_ROW } else { code.checked_sub(base).unwrap_or(EMPTY_ROW) };
        }
        self.codes.resize(size, EMPTY_ROW);
        Ok(self.codes)
    }
}

fn is_permutation(codes: &[u32]) -> bool {
    let base = u32::from(!codes.contains(&0));
    if codes.len() < 64 {
        let seen = codes.iter().fold(0u64, |seen, code| seen | 1 << (code - base).min(63));
        return !codes.is_empty() && seen == (1 << codes.len()) - 1;
    }
    let mut seen = vec![false; codes.len()];
    codes.iter().all(|code| seen.get_mut((code - base) as usize).is_some_and(|seen| !std::mem::replace(seen, true)))
}
