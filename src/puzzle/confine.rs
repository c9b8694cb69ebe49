//! Finds k regions whose open squares lie in k lines, or k lines whose open squares lie in k regions.
//!
//! Trying every set would take time in 2^n. But pair each region with a line of its own, and the smallest such set
//! that has a given region is what can be reached from it: the lines that it meets, their regions, and so on.

use super::layout::MAX_SIZE;
use crate::bits;

/// For each group, a set of groups.
type Table = [u64; MAX_SIZE as usize];

/// A kind of group, and a set of those.
pub(super) type Side = (usize, u64);

/// Which groups of two kinds share an open square.
pub(super) struct Confinement {
    unfilled: [Side; 2],
    /// For each side's groups, those of the other side that they meet.
    meets: [Table; 2],
}

impl Confinement {
    /// `met_by` is for the groups of the first side.
    pub fn new(unfilled: [Side; 2], met_by: impl Fn(usize) -> u64) -> Self {
        let mut meets = [[0; MAX_SIZE as usize]; 2];
        for group in bits::ones(unfilled[0].1) {
            meets[0][group] = met_by(group);
            bits::ones(meets[0][group]).for_each(|other| meets[1][other] |= 1 << group);
        }
        Self { unfilled, meets }
    }

    fn reach(&self, side: usize, groups: u64) -> u64 {
        bits::ones(groups).fold(0, |met, group| met | self.meets[side][group])
    }

    fn with_outer(&self, side: usize, inner: u64) -> [Side; 2] {
        [(self.unfilled[side].0, inner), (self.unfilled[1 - side].0, self.reach(side, inner))]
    }

    /// Whether other groups have squares in what these meet.
    fn has_rivals(&self, side: usize, inner: u64) -> bool {
        self.reach(1 - side, self.reach(side, inner)) != inner
    }

    /// One group that lies in one other, and so rules out some square.
    pub fn of_one(&self) -> Option<[Side; 2]> {
        (0..2).find_map(|side| {
            let mut groups = bits::ones(self.unfilled[side].1);
            let group = groups.find(|&it| self.meets[side][it].is_power_of_two() && self.has_rivals(side, 1 << it))?;
            Some(self.with_outer(side, 1 << group))
        })
    }

    /// The fewest groups that lie in as many others, and so rule out some square; or some that lie in fewer.
    pub fn smallest(&self) -> Option<[Side; 2]> {
        let mut partners = [[None; MAX_SIZE as usize]; 2];
        for group in bits::ones(self.unfilled[0].1) {
            let mut tried = 0;
            if !self.pair(group, &mut partners, &mut tried) {
                return Some(self.with_outer(0, 1 << group | partners_of(tried, &partners[1])));
            }
        }
        let closure = |side: usize, group: usize| {
            let (mut inner, mut fresh) = (0, 1 << group);
            while fresh != 0 {
                inner |= fresh;
                fresh = partners_of(self.reach(side, fresh), &partners[1 - side]) & !inner;
            }
            (side, inner)
        };
        let sets = (0..2).flat_map(|side| bits::ones(self.unfilled[side].1).map(move |group| closure(side, group)));
        let useful = sets.filter(|&(side, inner)| inner != self.unfilled[side].1 && self.has_rivals(side, inner));
        useful.min_by_key(|(_, inner)| inner.count_ones()).map(|(side, inner)| self.with_outer(side, inner))
    }

    /// Finds a partner for a group of the first side, by moving others on if it must.
    fn pair(&self, group: usize, partners: &mut [[Option<u8>; MAX_SIZE as usize]; 2], tried: &mut u64) -> bool {
        while let Some(other) = bits::ones(self.meets[0][group] & !*tried).next() {
            *tried |= 1 << other;
            if partners[1][other].is_none_or(|holder| self.pair(holder.into(), partners, tried)) {
                (partners[0][group], partners[1][other]) = (Some(other as u8), Some(group as u8));
                return true;
            }
        }
        false
    }
}

fn partners_of(groups: u64, partners: &[Option<u8>]) -> u64 {
    bits::ones(groups).filter_map(|group| partners[group]).fold(0, |set, partner| set | 1 << partner)
}
