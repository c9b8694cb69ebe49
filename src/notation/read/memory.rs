//! What the lines so far have shown about those to come. A guess is made once for an input.

use super::data::Shared;
use super::data::literal::Unclosed;
use super::numbers::Numbers;

#[derive(Default)]
pub struct Memory {
    pub lists: Lists,
    /// The mark that was taken for a queen.
    pub queen_mark: Option<char>,
    pub has_had_grid: bool,
    pub has_had_regions: bool,
    /// A grid has been looked for in vain up to this line.
    pub no_grid_until: u64,
    /// The same, for a block of numbers.
    pub no_block_until: u64,
    /// The same, for a grid of regions.
    pub no_regions_until: u64,
    /// The same, for one with a mistyped mark.
    pub no_slip_until: u64,
    /// The words on the lines of the last board that had a line for each queen.
    pub sentence: Option<String>,
    /// The label of the last board whose digits were run together.
    pub digits_label: Option<String>,
    /// The board's size, in the steps of `queens trace`.
    pub traced_size: Option<u64>,
    /// A list of boards that is too long to hold, and is read in batches.
    pub unclosed: Option<(Unclosed, Option<Shared>)>,
}

/// What the lists so far say about the next.
#[derive(Default)]
pub struct Lists {
    pub count: u64,
    pub last_line: u64,
    pub last_length: usize,
    pub last_had_blank: bool,
    /// Where each line starts with its own number: the last of those, and how many numbers a line has.
    pub serial: Option<(i128, usize)>,
    pub wrapped: u64,
    /// A wrapped list has been looked for in vain up to this line.
    pub no_wrap_until: u64,
}

impl Lists {
    #[inline]
    pub fn note(&mut self, list: &Numbers) {
        self.count += 1;
        (self.last_line, self.last_length) = (list.line_of(list.len().saturating_sub(1)), list.len());
        self.last_had_blank = list.has_blank();
    }
}
