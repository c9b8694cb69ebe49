//! One colour's placements, counted by key, for the other colour to look up.
//!
//! Counters of 16 bits keep the table in the first-level cache, but can overflow on large boards.
//! An overflow is always noticed, and that join is then done again with 128-bit counters. Those
//! are wide enough: a key has at most 20! seeds times 16! extensions, which is under 2^106.

use std::iter::Sum;

use crate::count::kernel::{MASK_BITS, Mask};

/// A counter for every key, so that no index needs a check. Only the start of it is touched.
const KEYS: usize = 1 << MASK_BITS;

/// Keys handled in one pass of a loop.
const UNROLL: usize = 8;

pub(super) trait Counter: Copy + Ord + From<u16> {
    /// Holds the sum of [`KEYS`] counters.
    type Total: From<Self> + Into<u128> + Sum;

    fn wrapping_increment(&mut self);
}

impl Counter for u16 {
    type Total = u32;

    #[inline(always)]
    fn wrapping_increment(&mut self) {
        *self = self.wrapping_add(1);
    }
}

impl Counter for u128 {
    type Total = u128;

    #[inline(always)]
    fn wrapping_increment(&mut self) {
        *self = self.wrapping_add(1);
    }
}

pub(super) struct Tally<C> {
    counts: Box<[C; KEYS]>,
    /// No key has reached this since the table was cleared.
    in_use: usize,
    added: u128,
    limit: C,
}

impl<C: Counter> Tally<C> {
    pub fn new(limit: C) -> Self {
        let counts = vec![C::from(0); KEYS].try_into().ok().expect("the length is KEYS");
        Self { counts, in_use: 0, added: 0, limit }
    }

    /// Empties the table, for keys below `keys`.
    pub fn reset(&mut self, keys: usize) {
        if self.added > 0 {
            self.counts[..self.in_use].fill(C::from(0));
        }
        (self.in_use, self.added) = (keys, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.added == 0
    }

    pub fn add(&mut self, keys: &[Mask]) {
        let counts = &mut *self.counts;
        let mut count = |keys: &[Mask]| keys.iter().for_each(|&key| counts[usize::from(key)].wrapping_increment());
        let (groups, rest) = keys.as_chunks::<UNROLL>();
        groups.iter().for_each(|group| count(group));
        count(rest);
        self.added += keys.len() as u128;
    }

    /// Whether every count is right, and within the limit. A counter that wrapped has lost from
    /// the sum, and nothing can add to it.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        let counts = self.counts[..self.in_use].iter().copied();
        self.added <= C::Total::from(self.limit).into()
            || (counts.clone().map(C::Total::from).sum::<C::Total>().into() == self.added
                && counts.fold(C::from(0), C::max) <= self.limit)
    }

    /// The sum of the counts of at most [`KEYS`] keys.
    pub fn look_up(&self, keys: &[Mask]) -> u128 {
        assert!(keys.len() <= KEYS);
        let counts = &*self.counts;
        let sum = |keys: &[Mask]| keys.iter().map(|&key| C::Total::from(counts[usize::from(key)])).sum::<C::Total>();
        let (groups, rest) = keys.as_chunks::<UNROLL>();
        groups.iter().map(|group| sum(group)).sum::<C::Total>().into() + sum(rest).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled<C: Counter>(limit: C, repeats: usize) -> Tally<C> {
        let mut tally = Tally::new(limit);
        tally.reset(16);
        tally.add(&vec![5; repeats]);
        tally.add(&[1, 2, 2]);
        tally
    }

    #[test]
    fn a_count_that_wrapped_is_noticed() {
        assert!(filled(u16::MAX, 65_535).is_exact());
        for repeats in [65_536, 65_537, 2 * 65_536] {
            assert!(!filled(u16::MAX, repeats).is_exact(), "{repeats}");
            let wide = filled(u128::MAX, repeats);
            assert!(wide.is_exact());
            assert_eq!(wide.look_up(&[5, 2, 0]), repeats as u128 + 2);
        }
    }

    #[test]
    fn the_largest_exact_count_survives_the_most_look_ups() {
        assert_eq!(filled(u16::MAX, 65_535).look_up(&vec![5; KEYS]), 65_535 * KEYS as u128);
    }

    #[test]
    fn reset_clears_all_that_the_last_join_used() {
        let mut tally = filled(u16::MAX, 3);
        tally.reset(2);
        tally.reset(16);
        assert_eq!(tally.look_up(&[1, 2, 5]), 0);
    }
}
