//! One colour's placements, counted by their rows and columns.
//!
//! A table has a *sheet* for each set of seed rows; a sheet has a *cell* for each set of odd columns; and a
//! cell has a counter for each track and each member of the family. No counter can overflow, since each
//! is emptied into a wider one when it is half full:
//!
//! ```text
//!    8 bits, for the sheet in hand  -->  16 bits  -->  128 bits, for the few that need it
//! ```

use std::collections::BTreeMap;

use super::family::MAX_MEMBERS;
use super::tuning::Tuning;
use crate::count::kernel::{Group, Planes};

/// The bytes start on a cache line, so that no cell lies across two.
const LINE: usize = 64;

pub(super) type Counters = [u16; MAX_MEMBERS];

/// Which counter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub sheet: usize,
    pub cell: usize,
    pub track: usize,
    pub member: usize,
}

#[derive(Default)]
pub(super) struct Table<const TRACKS: usize> {
    /// All [empty](Tuning::empty_byte), except while a sheet is in hand.
    bytes: Vec<u8>,
    counters: Vec<[Counters; TRACKS]>,
    cells: usize,
    /// What has been taken out of the counters. Those are then under 2^15.
    pub carried: BTreeMap<Place, u128>,
}

pub(super) struct Sheet<'a, const TRACKS: usize> {
    bytes: &'a mut [u8],
    counters: &'a mut [[Counters; TRACKS]],
    carried: &'a mut BTreeMap<Place, u128>,
    index: usize,
    empty_byte: u8,
    full_counter: u16,
}

impl<const TRACKS: usize> Table<TRACKS> {
    pub fn reset(&mut self, sheets: usize, cells: usize, groups: usize, tuning: &Tuning) {
        self.cells = cells;
        self.bytes.clear();
        self.bytes.resize(cells * groups * MAX_MEMBERS + LINE, tuning.empty_byte);
        self.counters.clear();
        self.counters.resize(sheets * self.stride(), [[0; MAX_MEMBERS]; TRACKS]);
        self.carried.clear();
    }

    /// Odd, since sheets a multiple of 4 KiB apart would crowd each other out of the cache.
    fn stride(&self) -> usize {
        self.cells | 1
    }

    /// The caller must [finish](Sheet::finish) it.
    pub fn sheet(&mut self, index: usize, tuning: &Tuning) -> Sheet<'_, TRACKS> {
        let (first, start, len) =
            (index * self.stride(), self.bytes.as_ptr().align_offset(LINE) % LINE, self.bytes.len() - LINE);
        Sheet {
            bytes: &mut self.bytes[start..][..len],
            counters: &mut self.counters[first..][..self.cells],
            carried: &mut self.carried,
            index,
            empty_byte: tuning.empty_byte,
            full_counter: 1 << tuning.counter_bits,
        }
    }

    /// Without what has been carried.
    #[inline(always)]
    pub fn counters(&self, sheet: usize, cell: usize, track: usize) -> &Counters {
        &self.counters[sheet * self.stride() + cell][track]
    }

    /// Without what has been carried.
    pub fn counter(&self, Place { sheet, cell, track, member }: Place) -> u128 {
        self.counters(sheet, cell, track)[member].into()
    }
}

impl<const TRACKS: usize> Sheet<'_, TRACKS> {
    /// Each of `sums` is at most 128.
    #[inline(always)]
    pub fn add<P: Planes>(&mut self, planes: P, cell: usize, sums: P::Bytes) {
        let len = P::GROUPS * MAX_MEMBERS;
        if planes.add_to(&mut self.bytes[cell * len..cell * len + len], sums) {
            self.widen_early::<P>(cell);
        }
    }

    pub fn add_to_first_member(&mut self, cell: usize, counts: [usize; TRACKS]) {
        for (track, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            *self.carried.entry(Place { sheet: self.index, cell, track, member: 0 }).or_default() += count as u128;
        }
    }

    #[inline(always)]
    pub fn finish<P: Planes>(mut self) {
        for cell in 0..self.counters.len() {
            self.widen::<P>(cell);
        }
    }

    #[cold]
    fn widen_early<P: Planes>(&mut self, cell: usize) {
        self.widen::<P>(cell);
    }

    /// Empties a cell's bytes into its counters.
    #[inline(always)]
    fn widen<P: Planes>(&mut self, cell: usize) {
        let groups: &mut [Group] = &mut self.bytes.as_chunks_mut().0[cell * P::GROUPS..][..P::GROUPS];
        let mut counters = self.counters[cell];
        for (group, bytes) in groups.iter().enumerate() {
            for (counter, &byte) in counters[group * TRACKS / P::GROUPS].iter_mut().zip(bytes) {
                *counter += u16::from(byte - self.empty_byte);
            }
        }
        groups.fill([self.empty_byte; MAX_MEMBERS]);
        self.counters[cell] = counters;
        if counters.as_flattened().iter().fold(0, |all, counter| all | counter) >= self.full_counter {
            self.carry(cell);
        }
    }

    #[cold]
    fn carry(&mut self, cell: usize) {
        for (track, counters) in self.counters[cell].iter_mut().enumerate() {
            for (member, counter) in
                counters.iter_mut().enumerate().filter(|(_, counter)| **counter >= self.full_counter)
            {
                let place = Place { sheet: self.index, cell, track, member };
                *self.carried.entry(place).or_default() += u128::from(std::mem::take(counter));
            }
        }
    }
}
