//! Format 1: a header, and then lines that each end in a checksum. docs/ledger.md defines it.
//!
//! ```text
//!    queens-ledger 1
//!    board {"n":8,"queens":[],"blocked":[]}
//!    plan 1 blocks 3 <checksum>
//!    shard 1/2 <checksum>
//!    block 1 24 avx2 <checksum>
//! ```
//!
//! Each line's checksum carries on from the header's, so a line from another count is seen as damage.

use std::fmt;

use super::{Shard, board_line};
use crate::board::Board;

const MAGIC: &str = "queens-ledger ";
const FORMAT: u64 = 1;
const PLAN: u64 = 1;

pub(super) const HEADER_LINES: usize = 3;

/// Far above any true subtotal, and so low that a sum of them all can't overflow.
const MAX_SUBTOTAL: u128 = 1 << 100;

pub(super) struct Header {
    pub board: Board,
    pub blocks: usize,
    /// Without its last line end.
    pub text: String,
    checksum: u32,
}

/// A line after the header.
#[derive(Debug, PartialEq)]
pub(super) enum Line<'a> {
    Block {
        number: usize,
        subtotal: u128,
        counted_by: &'a str,
    },
    /// A count of this shard was begun.
    Shard(Shard),
    /// It is sound, and says nothing that we need.
    Other,
    Damaged,
}

/// The end of a sentence that starts with a file's name.
#[derive(Debug)]
pub(super) enum Refusal {
    NoLedger,
    Newer { what: &'static str, found: u64, known: u64 },
    DamagedHeader,
}

/// Without their ends, which may be those of Windows.
pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    bytes.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// Needs just a file's first few bytes, so that a large file of another kind is never read.
pub(super) fn check_format(start: &[u8]) -> Result<(), Refusal> {
    let first = lines(start).next().and_then(|line| str::from_utf8(line).ok()?.strip_prefix(MAGIC));
    match first.ok_or(Refusal::NoLedger)?.parse() {
        Ok(FORMAT) => Ok(()),
        Ok(found) if found > FORMAT => Err(Refusal::Newer { what: "format", found, known: FORMAT }),
        _ => Err(Refusal::DamagedHeader),
    }
}

impl Header {
    pub fn new(board: &Board, blocks: usize) -> Self {
        let body = format!("{MAGIC}{FORMAT}\nboard {}\nplan {PLAN} blocks {blocks}", board_line::write(board));
        Self { board: board.clone(), blocks, text: sealed(0, &body), checksum: checksum(0, &body) }
    }

    /// From the first lines of a ledger.
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        check_format(bytes)?;
        let text = String::from_utf8(lines(bytes).take(HEADER_LINES).collect::<Vec<_>>().join(&b'\n'));
        let text = text.map_err(|_| Refusal::DamagedHeader)?;
        let body = unsealed(0, &text).ok_or(Refusal::DamagedHeader)?;
        let [_, board, plan] = body.split('\n').collect::<Vec<_>>()[..] else { return Err(Refusal::DamagedHeader) };
        let blocks = match plan.split(' ').collect::<Vec<_>>()[..] {
            ["plan", number, ref rest @ ..] => match (number.parse(), rest) {
                (Ok(PLAN), ["blocks", blocks]) => blocks.parse().ok(),
                (Ok(found), _) if found > PLAN => return Err(Refusal::Newer { what: "work plan", found, known: PLAN }),
                _ => None,
            },
            _ => None,
        };
        let (board, blocks) =
            board.strip_prefix("board ").and_then(board_line::read).zip(blocks).ok_or(Refusal::DamagedHeader)?;
        Ok(Self { board, blocks, checksum: checksum(0, body), text })
    }

    pub fn block_line(&self, number: usize, subtotal: u128, counted_by: &str) -> String {
        sealed(self.checksum, &format!("block {number} {subtotal} {counted_by}"))
    }

    pub fn shard_line(&self, shard: Shard) -> String {
        sealed(self.checksum, &format!("shard {shard}"))
    }

    pub fn read_line<'a>(&self, line: &'a [u8]) -> Line<'a> {
        let Ok(line) = str::from_utf8(line) else { return Line::Damaged };
        let Some(body) = unsealed(self.checksum, line).filter(|body| !body.contains('\n')) else {
            // Ledgers that were joined end to end repeat the header.
            let is_harmless = line.is_empty() || self.text.lines().any(|own| own == line);
            return if is_harmless { Line::Other } else { Line::Damaged };
        };
        match body.split(' ').collect::<Vec<_>>()[..] {
            ["block", number, subtotal, counted_by, ..] => match (number.parse(), subtotal.parse()) {
                (Ok(number), Ok(subtotal @ ..MAX_SUBTOTAL)) if number < self.blocks => {
                    Line::Block { number, subtotal, counted_by }
                }
                _ => Line::Damaged,
            },
            ["shard", shard, ..] => shard.parse().map_or(Line::Damaged, Line::Shard),
            ["block" | "shard", ..] => Line::Damaged,
            _ => Line::Other,
        }
    }
}

fn checksum(initial: u32, body: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(initial);
    hasher.update(body.as_bytes());
    hasher.finalize()
}

fn sealed(initial: u32, body: &str) -> String {
    format!("{body} {:08x}", checksum(initial, body))
}

fn unsealed(initial: u32, text: &str) -> Option<&str> {
    let (body, seal) = text.rsplit_once(' ')?;
    (seal == format!("{:08x}", checksum(initial, body))).then_some(body)
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLedger => write!(f, "is not a ledger: its first line would be \"{MAGIC}{FORMAT}\""),
            Self::Newer { what, found, known } => {
                write!(f, "has {what} {found}, and this release knows only {what} {known}; a newer queens can read it")
            }
            Self::DamagedHeader => write!(
                f,
                "has a damaged header; to keep its work, replace lines 1 to {HEADER_LINES} with those of a new ledger \
                 for the same board"
            ),
        }
    }
}
