//! One part of a count, for a caller that has several processes and no threads.

use std::sync::{Mutex, PoisonError};

use super::counter::Counter;
use super::goal::Goal;
use super::{Blocks, Count, SearchError};

impl Count<'_> {
    /// Part `part` of `parts`, from 1. The parts add up to the number of all the solutions, which
    /// [`Self::answer_from`] turns into classes.
    ///
    /// Only the colour split has blocks to deal out. Where another method is faster, the first part is the whole.
    pub(crate) fn run_part(&self, part: u32, parts: u32) -> Result<u128, SearchError> {
        if !self.uses_colour_split()? {
            return Ok(if part == 1 { self.clone().unique(false).run()?.solutions } else { 0 });
        }
        let blocks = Blocks::of(self.board)?;
        let owners = blocks.plan.deal(parts);
        let numbers: Vec<usize> = (0..owners.len()).filter(|&number| owners[number] == part).collect();
        let total = Mutex::new(0);
        blocks.count_each(&numbers, self, |_, subtotal, _| {
            *total.lock().unwrap_or_else(PoisonError::into_inner) += subtotal;
            Ok::<_, SearchError>(())
        })?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Every part gets the same answer, since the choice reads no clock and its probes have a fixed seed.
    fn uses_colour_split(&self) -> Result<bool, SearchError> {
        let Goal::Search { remainder, queens_to_place } = Goal::of(self.board, self.queens)? else { return Ok(false) };
        Ok(matches!(self.choose(&remainder, queens_to_place)?, Counter::Split(_)))
    }
}
