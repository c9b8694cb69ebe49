//! What one or more ledgers say of each block.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use super::text::{self, HEADER_LINES, Header, Line};
use super::words::{several, shown};
use super::{LedgerError, Shard};

/// A message names no more lines than this.
const MAX_NAMED: usize = 10;

/// The lines of one ledger that fail their checksums. They are skipped, so any block that they held
/// counts as not done. It displays as a sentence.
///
/// ```
/// use queens::ledger::Ledger;
/// use queens::{Board, Count};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.ledger");
/// let board = Board::new(12);
/// drop(Ledger::open(&path, &Count::new(&board))?);
/// let text = std::fs::read_to_string(&path)? + "scribble\nmore of it\n";
/// std::fs::write(&path, &text)?;
///
/// let ledger = Ledger::open(&path, &Count::new(&board))?;
/// assert_eq!(ledger.damage().expect("a line is bad").lines[0], text.lines().count() - 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Damage {
    /// The ledger.
    pub path: PathBuf,
    /// The lines, from 1.
    pub lines: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub subtotal: u128,
    file: usize,
    line: usize,
}

pub(super) struct Records {
    pub by_block: Vec<Option<Record>>,
    /// Those that were begun.
    pub shards: BTreeSet<Shard>,
    /// The records that agreed with an earlier one.
    pub repeats: usize,
    /// The blocks under each name that a line gives for what counted it.
    counted_by: BTreeMap<String, BTreeSet<usize>>,
    paths: Vec<PathBuf>,
    /// In the latest file.
    lines: usize,
}

impl Records {
    pub fn new(blocks: usize) -> Self {
        Self {
            by_block: vec![None; blocks],
            shards: BTreeSet::new(),
            repeats: 0,
            counted_by: BTreeMap::new(),
            paths: Vec::new(),
            lines: 0,
        }
    }

    /// Takes in a ledger's whole lines. Adds a sentence to `disagreements` for each that contradicts another.
    pub fn read(
        &mut self,
        path: &Path,
        header: &Header,
        bytes: &[u8],
        disagreements: &mut Vec<String>,
    ) -> Option<Damage> {
        self.paths.push(path.to_owned());
        self.lines = HEADER_LINES;
        let mut damaged = Vec::new();
        for line in text::lines(bytes).skip(HEADER_LINES).map(|line| header.read_line(line)) {
            if let Line::Block { number, subtotal, .. } = line {
                let place = || format!("in {}, line {}", shown(path), self.lines + 1);
                disagreements.extend(self.contradiction(number, subtotal, place));
            }
            self.add(&line);
            damaged.extend((line == Line::Damaged).then_some(self.lines));
        }
        (!damaged.is_empty()).then(|| Damage { path: path.to_owned(), lines: damaged })
    }

    /// The next line of the latest file. Of two subtotals for one block, the first is kept.
    pub fn add(&mut self, line: &Line<'_>) {
        self.lines += 1;
        match *line {
            Line::Block { number, subtotal, counted_by } => {
                self.repeats += usize::from(self.by_block[number].is_some());
                let first = Record { subtotal, file: self.paths.len() - 1, line: self.lines };
                self.by_block[number].get_or_insert(first);
                self.counted_by.entry(counted_by.to_owned()).or_default().insert(number);
            }
            Line::Shard(shard) => drop(self.shards.insert(shard)),
            Line::Other | Line::Damaged => {}
        }
    }

    /// A sentence, if the block is recorded with another subtotal than the one found at `place`.
    pub fn contradiction(&self, number: usize, subtotal: u128, place: impl FnOnce() -> String) -> Option<String> {
        let Record { subtotal: first, file, line, .. } = self.by_block[number].filter(|it| it.subtotal != subtotal)?;
        Some(format!(
            "block {number} is {first} in {}, line {line}, but {subtotal} {}",
            shown(&self.paths[file]),
            place()
        ))
    }

    pub fn is_counted_by(&self, number: usize, name: &str) -> bool {
        self.counted_by.get(name).is_some_and(|blocks| blocks.contains(&number))
    }

    /// `None` while a block is missing.
    pub fn total(&self) -> Option<u128> {
        self.by_block.iter().map(|record| record.map(|record| record.subtotal)).sum()
    }
}

pub(super) fn check_agreement(disagreements: &[String]) -> Result<(), LedgerError> {
    if disagreements.is_empty() {
        return Ok(());
    }
    let reason = format!(
        "{}; delete the lines in doubt, and those blocks will be counted again\n  {}",
        several(disagreements.len(), "disagreement"),
        first_few(disagreements, "\n  ")
    );
    Err(LedgerError::Disagreement { reason })
}

fn first_few(items: &[impl ToString], separator: &str) -> String {
    let more = (items.len() > MAX_NAMED).then(|| format!("and {} more", items.len() - MAX_NAMED));
    items.iter().take(MAX_NAMED).map(ToString::to_string).chain(more).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lines, are) = if self.lines.len() == 1 { ("line", "is") } else { ("lines", "are") };
        let numbers = first_few(&self.lines, ", ");
        write!(f, "{}: {lines} {numbers} {are} damaged, and {are} skipped", shown(&self.path))
    }
}
