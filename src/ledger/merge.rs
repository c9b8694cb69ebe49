//! Adds up ledgers, and checks them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::file::{self, Contents};
use super::records::{Damage, Records, check_agreement};
use super::request::{check_request, report};
use super::words::{several, shown};
use super::{LedgerError, Plan, Shard};
use crate::Kernel;
use crate::board::Board;
use crate::count::sampling::Random;
use crate::engine::{Count, CountReport, fresh_seed};

/// Some ledgers of one board, taken together. They are only read.
///
/// ```
/// use queens::ledger::{Ledger, Merge};
/// use queens::{Board, Count};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.ledger");
/// let board = Board::new(12);
/// Ledger::open(&path, &Count::new(&board))?.run(&Count::new(&board))?;
///
/// let merge = Merge::read([&path])?;
/// assert_eq!((merge.total()?, merge.repeats(), merge.damage().len()), (14_200, 0, 0));
/// assert_eq!(merge.run(&Count::new(merge.board()).unique(true))?.solutions, 1787);
/// assert_eq!(merge.recheck(1.0, None, &Count::new(&board))?.blocks.len(), merge.block_count());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Merge {
    plan: Plan,
    records: Records,
    damage: Vec<Damage>,
    /// The ledgers whose last line was dropped.
    torn: Vec<PathBuf>,
}

/// Blocks that were counted again, and agreed.
///
/// ```
/// use queens::ledger::{Ledger, Merge};
/// use queens::{Board, Count, Kernel};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.ledger");
/// let board = Board::new(12);
/// let count = Count::new(&board).kernel(Kernel::Portable);
/// Ledger::open(&path, &count)?.run(&count)?;
///
/// let report = Merge::read([&path])?.recheck(0.1, Some(1), &count)?;
/// assert_eq!((report.kernels, report.by_same_kernel), (vec![Kernel::Portable], report.blocks.len()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RecheckReport {
    /// Their numbers, in rising order.
    pub blocks: Vec<usize>,
    /// The kernels that counted them again.
    pub kernels: Vec<Kernel>,
    /// How many of them had been counted before by the same kernel, which is a weaker check.
    pub by_same_kernel: usize,
    /// The seed that was given or drawn.
    pub seed: u64,
}

impl Merge {
    /// Reads ledgers, which may overlap, and may still be being written.
    ///
    /// # Errors
    ///
    /// If there is none; if one can't be read, is no ledger or is of another board than the first; or if a
    /// block has two different subtotals.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, LedgerError> {
        let (mut merge, mut disagreements) = (None, Vec::new());
        for path in paths {
            let path = path.as_ref();
            let Contents { header, whole_lines, is_torn } = file::read(path)?;
            let Self { plan, records, damage, torn } = match &mut merge {
                Some(merge) => merge,
                None => {
                    let refuse = |error| LedgerError::refused(path, format_args!("has a board with no plan: {error}"));
                    let plan = Plan::new(&header.board).map_err(refuse)?;
                    merge.insert(Self {
                        records: Records::new(plan.block_count()),
                        plan,
                        damage: Vec::new(),
                        torn: Vec::new(),
                    })
                }
            };
            plan.check(&header).map_err(|reason| LedgerError::refused(path, reason))?;
            torn.extend(is_torn.then(|| path.to_owned()));
            damage.extend(records.read(path, &header, &whole_lines, &mut disagreements));
        }
        check_agreement(&disagreements)?;
        merge.ok_or_else(|| LedgerError::invalid("there is no ledger to merge"))
    }

    /// The board that they count.
    pub fn board(&self) -> &Board {
        &self.plan.header.board
    }

    /// The lines that were skipped, for each ledger that has any.
    pub fn damage(&self) -> &[Damage] {
        &self.damage
    }

    /// The number of blocks in the whole count.
    pub fn block_count(&self) -> usize {
        self.plan.block_count()
    }

    /// The number of records that repeat another. Each block is added once.
    pub fn repeats(&self) -> usize {
        self.records.repeats
    }

    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// [`LedgerError::Incomplete`], which names the shards, if any block is missing.
    pub fn total(&self) -> Result<u128, LedgerError> {
        self.records.total().ok_or_else(|| LedgerError::Incomplete { reason: self.shortfall() })
    }

    /// The answer to a count of [the board](Self::board). If that is [unique](Count::unique), this counts the
    /// symmetric solutions.
    ///
    /// # Errors
    ///
    /// As [`Self::total`]; or if the count is of another board, or is stopped.
    pub fn run(&self, count: &Count<'_>) -> Result<CountReport, LedgerError> {
        check_request(count, self.board())?;
        report(count, self.total()?)
    }

    /// Counts a random share of the blocks again, and at least one, with this count's threads and control.
    /// Unless it names a kernel, each block gets the fastest of the CPU's that has not counted it.
    ///
    /// # Errors
    ///
    /// As [`Self::run`]; if `share` is not above 0 and at most 1; or if a subtotal comes out differently.
    pub fn recheck(&self, share: f64, seed: Option<u64>, count: &Count<'_>) -> Result<RecheckReport, LedgerError> {
        check_request(count, self.board())?;
        if !(share > 0.0 && share <= 1.0) {
            return Err(LedgerError::invalid(format_args!(
                "the share to recheck must be above 0 and at most 1, not {share}"
            )));
        }
        self.total()?;
        let (seed, all) = (seed.unwrap_or_else(fresh_seed), self.plan.blocks_of(None));
        let wanted = (share * all.len() as f64).ceil() as usize;
        let mut blocks: Vec<usize> = all.sample(&mut Random::seed_from_u64(seed), wanted).copied().collect();
        blocks.sort_unstable();

        let is_by = |block: usize, kernel: Kernel| self.records.is_counted_by(block, kernel.name());
        let kernel_for = |block| {
            let fresh = || Kernel::available().find(|&kernel| !is_by(block, kernel));
            count.kernel.or_else(fresh).unwrap_or_else(Kernel::best)
        };
        let (disagreements, mut kernels, mut start) = (Mutex::new(Vec::new()), Vec::new(), 0.0);
        for kernel in count.kernel.map_or_else(|| Kernel::available().collect(), |kernel| vec![kernel]) {
            let is_its = |block: &usize| blocks.binary_search(block).is_ok() && kernel_for(*block) == kernel;
            let its: Vec<usize> = all.iter().copied().filter(is_its).collect();
            let share = its.len() as f64 / wanted.max(1) as f64;
            let again = count.clone().kernel(kernel).control(count.control.portion(start, share));
            let counted = self.plan.blocks.count_each(&its, &again, |block, subtotal, _| {
                let found = self.records.contradiction(block, subtotal, || format!("by the {kernel} kernel here"));
                disagreements.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
                Ok::<_, LedgerError>(())
            });
            // A fault that was found outweighs a stop.
            check_agreement(&disagreements.lock().unwrap_or_else(PoisonError::into_inner)).and(counted)?;
            kernels.extend((!its.is_empty()).then_some(kernel));
            start += share;
        }
        let by_same_kernel = blocks.iter().filter(|&&block| is_by(block, kernel_for(block))).count();
        Ok(RecheckReport { blocks, kernels, by_same_kernel, seed })
    }

    /// What is missing, and how to get it.
    fn shortfall(&self) -> String {
        let all = self.block_count();
        let missing: Vec<usize> = (0..all).filter(|&block| self.records.by_block[block].is_none()).collect();
        let mut text = format!(
            "no total, with {} of {all} not counted (about {:.1}% of the work)",
            several(missing.len(), "block"),
            100.0 * self.plan.blocks.plan.share_of(&missing)
        );
        for path in &self.torn {
            text += &format!("\n  the last line of {} has no end, and is dropped", shown(path));
        }
        // Of several ways to cut the work, the one with the most shards begun.
        let mut begun = BTreeMap::<u32, usize>::new();
        self.records.shards.iter().for_each(|shard| *begun.entry(shard.shards).or_default() += 1);
        let Some((shards, _)) = begun.into_iter().max_by_key(|&(_, count)| count) else {
            return text + "\n  count with the same ledger to finish";
        };

        let owners = self.plan.blocks.plan.deal(shards);
        let mut lacking: Vec<u32> = missing.iter().map(|&block| owners[block]).collect();
        lacking.sort_unstable();
        lacking.dedup();
        let (unfinished, absent): (Vec<u32>, Vec<u32>) =
            lacking.into_iter().partition(|&number| self.records.shards.contains(&Shard { shards, number }));
        for (numbers, state) in [(absent, "missing"), (unfinished, "unfinished")] {
            match numbers[..] {
                [] => {}
                [number] => text += &format!("\n  shard {number} of {shards} is {state}"),
                _ => text += &format!("\n  shards {} of {shards} are {state}", as_ranges(&numbers)),
            }
        }
        text
    }
}

/// "1,3-5", as a job array takes them.
fn as_ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

impl fmt::Debug for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Merge").field("plan", &self.plan).field("damage", &self.damage).finish_non_exhaustive()
    }
}
