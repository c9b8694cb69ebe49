//! Choices at random.

use crate::algorithms::prelude::*;

/// One of the positions at which `flags` is true, each with equal chance. It counts first and then
/// picks, which is faster than keeping a list, since the count becomes vector code.
#[inline]
pub(crate) fn pick(flags: impl Iterator<Item = bool> + Clone, random: &mut Random) -> Option<usize> {
    let count = flags.clone().filter(|&flag| flag).count();
    let chosen = (count > 0).then(|| random.random_range(0..count))?;
    flags.enumerate().filter(|&(_, flag)| flag).nth(chosen).map(|(position, _)| position)
}

/// A row for each column's queen.
pub(crate) fn random_rows(size: usize, random: &mut Random) -> Vec<u32> {
    (0..size).map(|_| random.random_range(0..size as u32)).collect()
}
