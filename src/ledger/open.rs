//! A ledger that is open for counting.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::file::{self, Appender, Contents};
use super::records::{Damage, Records, check_agreement};
use super::request::{check_request, report};
use super::text::Line;
use super::words::shown;
use super::{LedgerError, Plan, Shard};
use crate::engine::{Count, CountReport};

/// A file of finished blocks. It is locked for as long as this lives.
///
/// ```
/// use queens::ledger::{Ledger, Plan, Shard};
/// use queens::{Board, Control, Count};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.ledger");
/// let board = Board::new(12);
/// let ledger = Ledger::open(&path, &Count::new(&board))?.shard(Shard::new(1, 1)?)?;
/// let first = ledger.blocks_left()[0];
/// ledger.append(&Plan::from_header(ledger.header())?.count(first, None, Control::new())?)?;
/// ledger.sync()?;
/// drop(ledger);
///
/// // After a crash, the block is still there.
/// let ledger = Ledger::open(&path, &Count::new(&board))?;
/// assert!(ledger.blocks_left().len() == ledger.block_count() - 1 && ledger.damage().is_none());
/// ledger.run(&Count::new(&board))?;
/// assert!(ledger.total() == Some(14_200) && ledger.share_done() > 0.99);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Ledger {
    path: PathBuf,
    plan: Plan,
    /// Those to count, in order.
    blocks: Vec<usize>,
    damage: Option<Damage>,
    state: Mutex<(Records, Appender)>,
}

impl Ledger {
    /// Opens the ledger of a count's board, or begins one if there is no such file or it is empty. A torn
    /// last line is dropped.
    ///
    /// # Errors
    ///
    /// - If the count is not one for the colour split, or its kernel or threads can't be had.
    /// - If the file can't be written, is in use, is no ledger of this board, or contradicts itself. It is
    ///   then left as it was.
    pub fn open(path: impl AsRef<Path>, count: &Count<'_>) -> Result<Self, LedgerError> {
        let path = path.as_ref();
        check_request(count, count.board)?;
        let mut plan = Plan::new(count.board)?;
        let (file, Contents { header, whole_lines, is_torn }) = file::claim(path, &plan.header)?;
        plan.check(&header).map_err(|reason| LedgerError::refused(path, reason))?;
        // Another program may have spaced the board otherwise, and the checksums follow its text.
        plan.header = header;

        let (mut records, mut disagreements) = (Records::new(plan.block_count()), Vec::new());
        let damage = records.read(path, &plan.header, &whole_lines, &mut disagreements);
        check_agreement(&disagreements)?;
        let appender =
            Appender::new(file, is_torn.then_some(whole_lines.len() as u64)).map_err(LedgerError::io("write", path))?;
        let state = Mutex::new((records, appender));
        Ok(Self { path: path.to_owned(), blocks: plan.blocks_of(None), plan, damage, state })
    }

    /// Keeps to one shard's blocks, and notes that in the file.
    ///
    /// # Errors
    ///
    /// If the file can't be written.
    pub fn shard(self, shard: Shard) -> Result<Self, LedgerError> {
        if !self.state().0.shards.contains(&shard) {
            self.write(&mut self.state(), &self.plan.header.shard_line(shard), &Line::Shard(shard))?;
        }
        Ok(Self { blocks: self.plan.blocks_of(Some(shard)), ..self })
    }

    /// The lines that were skipped when it was opened, if any were.
    pub fn damage(&self) -> Option<&Damage> {
        self.damage.as_ref()
    }

    /// The number of blocks to count in all: the shard's, or the whole board's.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Those of them that are not yet recorded, in the best order to count them.
    pub fn blocks_left(&self) -> Vec<usize> {
        let (records, _) = &*self.state();
        self.blocks.iter().copied().filter(|&block| records.by_block[block].is_none()).collect()
    }

    /// The estimated share of their work that is recorded, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        match &self.blocks_left()[..] {
            [] => 1.0,
            left => 1.0 - self.plan.blocks.plan.share_of(left) / self.plan.blocks.plan.share_of(&self.blocks),
        }
    }

    /// The number of solutions, once every block of the board is recorded.
    pub fn total(&self) -> Option<u128> {
        self.state().0.total()
    }

    /// Counts the blocks that are left, with this count's kernel, threads and control. Gives `None` if
    /// other shards' blocks are still missing.
    ///
    /// For a [unique](Count::unique) count, the symmetric solutions are then counted, and not recorded.
    ///
    /// # Errors
    ///
    /// If the count is of another board, is stopped, or can't write. What it had finished is kept.
    pub fn run(&self, count: &Count<'_>) -> Result<Option<CountReport>, LedgerError> {
        check_request(count, &self.plan.header.board)?;
        let done = self.share_done();
        count.control.report(done);
        let rest = count.clone().control(count.control.portion(done, 1.0 - done));
        let counted = self.plan.blocks.count_each(&self.blocks_left(), &rest, |block, subtotal, counted_by| {
            self.append(&self.plan.header.block_line(block, subtotal, counted_by))
        });
        counted.and(self.sync())?;
        count.control.report(1.0);
        self.total().map(|total| report(count, total)).transpose()
    }

    /// All that another machine needs to [count blocks](Plan::from_header) for this ledger.
    pub fn header(&self) -> &str {
        &self.plan.header.text
    }

    /// Records a line from [`Plan::count`]. It is on the disk within a second.
    ///
    /// # Errors
    ///
    /// If it is no block's line for this ledger, the block has another subtotal, or the file can't be written.
    pub fn append(&self, record: &str) -> Result<(), LedgerError> {
        let line @ Line::Block { number, subtotal, .. } = self.plan.header.read_line(record.as_bytes()) else {
            return Err(LedgerError::invalid(format_args!("{record:?} is not a record for {}", shown(&self.path))));
        };
        let mut state = self.state();
        check_agreement(state.0.contradiction(number, subtotal, || "now".to_owned()).as_slice())?;
        self.write(&mut state, record, &line)
    }

    /// Returns once every record is on the disk.
    ///
    /// # Errors
    ///
    /// If the file can't be written.
    pub fn sync(&self) -> Result<(), LedgerError> {
        self.state().1.sync().map_err(LedgerError::io("write", &self.path))
    }

    fn write(
        &self,
        (records, appender): &mut (Records, Appender),
        text: &str,
        line: &Line<'_>,
    ) -> Result<(), LedgerError> {
        appender.append(text).map_err(LedgerError::io("write", &self.path))?;
        records.add(line);
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, (Records, Appender)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ledger").field("path", &self.path).field("plan", &self.plan).finish_non_exhaustive()
    }
}
