//! A board's blocks, and the counting of them.

use std::fmt;
use std::sync::OnceLock;

use super::text::Header;
use super::{LedgerError, Shard};
use crate::board::{Board, Remainder};
use crate::control::{Control, Stopped};
use crate::count::colour_split::ColourSplit;
use crate::count::colour_split::{MAX_OF_ONE_PARITY, MAX_ROWS};
use crate::count::kernel::Kernel;
use crate::count::plan::{self, Block};
use crate::engine::{Count, Counter, SearchError};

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
    pub(super) blocks: Vec<Block>,
    /// `None` for a board in conflict, which has no blocks.
    split: Option<ColourSplit>,
}

impl Plan {
    pub(super) fn new(board: &Board) -> Result<Self, SearchError> {
        let unfilled = board.size().saturating_sub(board.queen_count());
        let too_large = || SearchError::TooLarge {
            reason: format!(
                "a ledger takes up to {MAX_ROWS} unfilled rows, with up to {MAX_OF_ONE_PARITY} unfilled rows or columns \
                 of one parity; this board has {unfilled} unfilled rows"
            ),
        };
        let split = match board.conflicts().next() {
            Some(_) => None,
            None if unfilled > MAX_ROWS as u64 => return Err(too_large()),
            None => Some(ColourSplit::new(&Remainder::of(board)).ok_or_else(too_large)?),
        };
        let blocks = split.as_ref().map(ColourSplit::blocks).unwrap_or_default();
        Ok(Self { header: Header::new(board, blocks.len()), blocks, split })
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
    /// If there is no such block, the CPU lacks the kernel, or the control stops the count.
    pub fn count(&self, block: usize, kernel: Option<Kernel>, control: Control<'_>) -> Result<String, LedgerError> {
        let (Some(split), Some(work)) = (&self.split, self.blocks.get(block)) else {
            let blocks = self.blocks.len();
            return Err(LedgerError::invalid(format_args!("there is no block {block}: the plan has {blocks}, from 0")));
        };
        let kernel = kernel.unwrap_or_else(Kernel::best);
        if !kernel.is_available() {
            return Err(SearchError::KernelUnavailable { kernel }.into());
        }
        let subtotal = split.block_counter(kernel, control)(work)?;
        Ok(self.header.block_line(block, subtotal, kernel.name()))
    }

    /// If a header is not of this work, the end of a sentence that says why.
    pub(super) fn check(&self, header: &Header) -> Result<(), String> {
        let (ours, theirs) = (&self.header.board, &header.board);
        if ours != theirs {
            let (ours, theirs) = (describe(ours), describe(theirs));
            let ours = if ours == theirs { "one with them elsewhere".to_owned() } else { ours };
            return Err(format!("is the ledger of another board: {theirs}, and not {ours}"));
        }
        if header.blocks != self.blocks.len() {
            return Err(format!("names {} blocks, and its plan has {}", header.blocks, self.blocks.len()));
        }
        Ok(())
    }

    /// The blocks of a shard, or all, in the order to count them.
    pub(super) fn blocks_of(&self, shard: Option<Shard>) -> Vec<usize> {
        let mut numbers = plan::heaviest_first(&self.blocks);
        if let Some(Shard { shards, number }) = shard {
            let owners = plan::deal(&self.blocks, shards);
            numbers.retain(|&block| owners[block] == number);
        }
        numbers
    }

    /// The share of the whole count that these blocks make up.
    pub(super) fn share_of(&self, numbers: &[usize]) -> f64 {
        let whole: u64 = self.blocks.iter().map(|block| block.weight).sum();
        numbers.iter().map(|&number| self.blocks[number].weight).sum::<u64>() as f64 / whole.max(1) as f64
    }

    /// Counts blocks, one to a thread, and hands over each with its subtotal. The first error ends them all.
    pub(super) fn count_each(
        &self,
        numbers: &[usize],
        count: &Count<'_>,
        finished: impl Fn(usize, u128) -> Result<(), LedgerError> + Sync,
    ) -> Result<(), LedgerError> {
        let ((kernel, threads), control) = (count.kernel_and_threads()?, count.control);
        let Some(split) = self.split.as_ref().filter(|_| !numbers.is_empty()) else { return Ok(()) };
        count.forecast(&[Counter::Split(split.clone(), kernel)], threads, self.share_of(numbers))?;

        let weight = |&number: &usize| self.blocks[number].weight as f64;
        let whole: f64 = numbers.iter().map(weight).sum();
        let tasks = numbers.iter().map(|number| (*number, weight(number) / whole));
        let failure = OnceLock::new();
        let must_stop = || failure.get().is_some() || control.check().is_err();
        let control = control.stop_when(&must_stop);
        let result =
            threads.start(threads.to_start.min(numbers.len()), split.bytes_per_thread())?.sum(tasks, control, || {
                let (mut count_block, failure, finished) = (split.block_counter(kernel, control), &failure, &finished);
                move |number| {
                    finished(number, count_block(&self.blocks[number])?).map(|()| 0).map_err(|error| {
                        failure.get_or_init(|| error);
                        Stopped
                    })
                }
            });
        failure.into_inner().map_or(result.map(drop).map_err(Into::into), Err)
    }
}

fn describe(board: &Board) -> String {
    let counts = [board.queen_count(), board.blocked().count() as u64, board.excluded().count() as u64];
    let parts = counts.into_iter().zip(["queen", "blocked square", "excluded diagonal"]).filter(|part| part.0 > 0);
    let parts: Vec<_> = parts.map(|(count, name)| super::several(count as usize, name)).collect();
    match board.size() {
        size if parts.is_empty() => format!("the empty {size} x {size}"),
        size => format!("{size} x {size} with {}", parts.join(" and ")),
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("board", &self.header.board).field("blocks", &self.blocks.len()).finish()
    }
}
