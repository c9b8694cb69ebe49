//! Sets of the rows, or columns, of one parity: bit i stands for the i-th such line.

use crate::bits;

pub(crate) type Set = u16;

/// The most lines of one parity.
pub(crate) const MAX_LINES: usize = Set::BITS as usize;

/// By set. It has room for every one, so that a look-up needs no check.
pub(crate) type Numbers = [u16; 1 << MAX_LINES];

/// All of the first `lines` lines.
pub(crate) fn all(lines: usize) -> Set {
    bits::first(lines) as Set
}

pub(crate) fn size(set: Set) -> usize {
    set.count_ones() as usize
}

pub(crate) fn reversed(set: Set, lines: usize) -> Set {
    (u32::from(set.reverse_bits()) << lines >> Set::BITS) as Set
}

/// Numbers the sets of each size in numeric order. Those within the first few lines then come first, so
/// one numbering serves for any number of lines; and taking complements reverses it.
pub(crate) struct Numbering {
    by_size: Vec<Vec<Set>>,
    numbers: Box<Numbers>,
}

impl Numbering {
    pub fn new(lines: usize) -> Self {
        let mut by_size = vec![Vec::new(); lines + 1];
        let mut numbers: Box<Numbers> = vec![0; 1 << MAX_LINES].try_into().expect("the length is right");
        for set in 0..=all(lines) {
            numbers[usize::from(set)] = by_size[size(set)].len() as u16;
            by_size[size(set)].push(set);
        }
        Self { numbers, by_size }
    }

    /// The sets of `size` of the first `lines` lines, in order.
    pub fn sets(&self, lines: usize, size: usize) -> &[Set] {
        let sets = self.by_size.get(size).map_or(&[][..], Vec::as_slice);
        &sets[..sets.partition_point(|&set| set <= all(lines))]
    }

    /// The subsets of one size.
    pub fn subsets(&self, set: Set, subset_size: usize) -> impl Iterator<Item = Set> + '_ {
        let mut lines = [0; MAX_LINES];
        lines.iter_mut().zip(bits::ones(set)).for_each(|(bit, line)| *bit = 1 << line);
        let shapes = self.sets(size(set), subset_size).iter();
        shapes.map(move |&shape| bits::ones(shape).map(|index| lines[index]).sum())
    }

    pub fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    #[inline(always)]
    pub fn number(&self, set: Set) -> usize {
        usize::from(self.numbers[usize::from(set)])
    }
}
