//! A count in numbered blocks, for a caller that keeps their subtotals.

use super::counter::Counter;
use super::{Count, SearchError};
use crate::board::{Board, Remainder};
use crate::count::backend::{self, Fault};
use crate::count::colour_split::{ColourSplit, MAX_OF_ONE_PARITY, MAX_ROWS};
use crate::count::plan::Plan;

pub(crate) struct Blocks {
    pub plan: Plan,
    /// `None` for a board in conflict, which has no blocks.
    split: Option<ColourSplit>,
}

impl Blocks {
    pub fn of(board: &Board) -> Result<Self, SearchError> {
        SearchError::unless_plain(board.rules(), "a ledger, which holds the colour split's blocks,")?;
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
        Ok(Self { plan: split.as_ref().map(ColourSplit::plan).unwrap_or_default(), split })
    }

    /// Counts these blocks as `count` asks. Hands over each with its subtotal, and the name of what counted it.
    pub fn count_each<E: From<SearchError> + From<Fault> + Send + Sync>(
        &self,
        numbers: &[usize],
        count: &Count<'_>,
        finished: impl Fn(usize, u128, &str) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (choice, threads) = count.backend_and_threads()?;
        let Some(split) = self.split.as_ref().filter(|_| !numbers.is_empty()) else { return Ok(()) };
        let counters = [Counter::Split(choice.open(split.clone(), count.control)?)];
        count.forecast(&counters, threads, self.plan.share_of(numbers))?;
        let [Counter::Split(backend)] = &counters else { unreachable!("it was made just above") };
        let workers =
            threads.start(backend.workers(threads.to_start).min(numbers.len()), backend.bytes_per_worker())?;
        let finished = |number, subtotal| finished(number, subtotal, choice.kernel.name());
        backend::count_blocks(&**backend, (&self.plan, numbers), &workers, count.control, finished)
    }
}
