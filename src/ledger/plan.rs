//! A board's blocks, and the counting of them.

use std::fmt;
use std::sync::OnceLock;

use super::text::Header;
use super::words::several;
use super::{LedgerError, Shard};
use crate::board::Board;
use crate::engine::{Blocks, Count, SearchError};
use crate::{Control, Kernel};

/// Counts single blocks, for a scheduler whose workers can't reach the [`Ledger`](super::Ledger).
///
/// ```
/// use queens::ledger::{Ledger, Plan};
/// use queens::{Board, Control, Count};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.ledger");
/// let ledger = Ledger::open(path, &Count::new(&Board::new(12)))?;
///
/// // On a worker, which is sent the header and some numbers:
/// let plan = Plan::from_header(ledger.header())?;
/// for block in ledger.blocks_left() {
///     let record = plan.count(block, None, Control::new())?;
///     // Back where the ledger is:
///     ledger.append(&record)?;
/// }
/// assert_eq!(ledger.total(), Some(14_200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Plan {
    pub(super) header: Header,
    pub(super) blocks: Blocks,
}

impl Plan {
    pub(super) fn new(board: &Board) -> Result<Self, SearchError> {
        let blocks = Blocks::of(board)?;
        Ok(Self { header: Header::new(board, blocks.plan.block_count()), blocks })
    }

    pub(super) fn block_count(&self) -> usize {
        self.blocks.plan.block_count()
    }

    /// The plan that a ledger's [header](super::Ledger::header) names.
    ///
    /// # Errors
    ///
    /// If the text is no header, or is from a release with a newer format or plan.
    pub fn from_header(header: &str) -> Result<Self, LedgerError> {
        let invalid = |reason: &dyn fmt::Display| LedgerError::invalid(format_args!("the text given {reason}"));
        let header = Header::parse(header.as_bytes()).map_err(|refusal| invalid(&refusal))?;
        let plan = Self::new(&header.board)?;
        plan.check(&header).map_err(|reason| invalid(&reason))?;
        Ok(Self { header, ..plan })
    }

    /// Counts one block on this thread, by default with the best kernel. Gives the line to
    /// [append](super::Ledger::append), whose checksum guards it on the way.
    ///
    /// # Errors
    ///
    /// If there is no such block, the machine lacks the kernel, a GPU fails, or the control stops the count.
    pub fn count(&self, block: usize, kernel: Option<Kernel>, control: Control<'_>) -> Result<String, LedgerError> {
        let (blocks, line) = (self.block_count(), OnceLock::new());
        if block >= blocks {
            return Err(LedgerError::invalid(format_args!("there is no block {block}: the plan has {blocks}, from 0")));
        }
        let mut count = Count::new(&self.header.board).threads(1).control(control);
        count.kernel = kernel;
        self.blocks.count_each(&[block], &count, |_, subtotal, counted_by| {
            line.get_or_init(|| self.header.block_line(block, subtotal, counted_by));
            Ok::<_, LedgerError>(())
        })?;
        Ok(line.into_inner().expect("the block was counted"))
    }

    /// If a header is not of this work, the end of a sentence that says why.
    pub(super) fn check(&self, header: &Header) -> Result<(), String> {
        let (ours, theirs) = (&self.header.board, &header.board);
        if ours != theirs {
            let (ours, theirs) = (describe(ours), describe(theirs));
            let ours = if ours == theirs { "one with them elsewhere".to_owned() } else { ours };
            return Err(format!("is the ledger of another board: {theirs}, and not {ours}"));
        }
        if header.blocks != self.block_count() {
            return Err(format!("names {} blocks, and its plan has {}", header.blocks, self.block_count()));
        }
        Ok(())
    }

    /// The blocks of a shard, or all, in the order to count them.
    pub(super) fn blocks_of(&self, shard: Option<Shard>) -> Vec<usize> {
        let mut numbers = self.blocks.plan.heaviest_first();
        if let Some(Shard { shards, number }) = shard {
            let owners = self.blocks.plan.deal(shards);
            numbers.retain(|&block| owners[block] == number);
        }
        numbers
    }
}

fn describe(board: &Board) -> String {
    let counts = [board.queen_count(), board.blocked().count() as u64, board.excluded().count() as u64];
    let parts = counts.into_iter().zip(["queen", "blocked square", "excluded diagonal"]).filter(|part| part.0 > 0);
    let parts: Vec<_> = parts.map(|(count, name)| several(count as usize, name)).collect();
    match board.size() {
        size if parts.is_empty() => format!("the empty {size} x {size}"),
        size => format!("{size} x {size} with {}", parts.join(" and ")),
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("board", &self.header.board).field("blocks", &self.block_count()).finish()
    }
}
