//! One lane, in plain Rust. The search still has no branch that depends on a single node.
//!
//! As planes: one group, in plain Rust. The other kernels do just what this does.

use std::array::from_fn;

use super::lanes::{Attacks, Lanes, MASK_BITS, Mask};
use super::planes::{BIT_SWAPS, GROUP_BYTES, Group, MAX_GROUPS, Node, OCTET, Octet, Planes};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Lanes for Portable {
    const WIDTH: usize = 1;

    type Vector = Mask;
    type Table = Attacks;
    type Columns = usize;
    type Selection = ();

    #[inline]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, value: Mask) -> Mask {
        value
    }

    #[inline(always)]
    fn load(self, from: &[Mask]) -> Mask {
        from[0]
    }

    #[inline(always)]
    fn store(self, to: &mut [Mask], vector: Mask) {
        to[0] = vector;
    }

    #[inline(always)]
    fn xor(self, a: Mask, b: Mask) -> Mask {
        a ^ b
    }

    #[inline(always)]
    fn min(self, a: Mask, b: Mask) -> Mask {
        a.min(b)
    }

    #[inline(always)]
    fn halve(self, vector: Mask) -> Mask {
        vector >> 1
    }

    #[inline(always)]
    fn without_lowest_bit(self, vector: Mask) -> Mask {
        vector & vector.wrapping_sub(1)
    }

    #[inline(always)]
    fn table(self, attacks: &Attacks) -> Attacks {
        *attacks
    }

    #[inline(always)]
    fn columns(self, queens: Mask) -> usize {
        queens.trailing_zeros() as usize % MASK_BITS
    }

    #[inline(always)]
    fn strike(self, free: Mask, attacks: &Attacks, queens: usize) -> Mask {
        free & !attacks.0[queens]
    }

    #[inline(always)]
    fn select_nonzero(self, vector: Mask) -> ((), usize) {
        ((), usize::from(vector != 0))
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [Mask], vector: Mask, (): ()) {
        self.store(to, vector);
    }
}

impl Planes for Portable {
    const GROUPS: usize = 1;

    type Bytes = Group;
    type Diagonals = [[u8; 8]; 8];

    #[inline(always)]
    fn extend(self, nodes: &Octet, queen: Node, to: &mut [Node; OCTET]) -> usize {
        nodes.0.iter().fold(0, |count, node| {
            to[count % OCTET] = node | queen;
            count + usize::from(node & queen == 0)
        })
    }

    #[inline(always)]
    fn transpose(self, [octet, ..]: [&Octet; MAX_GROUPS]) -> Self::Diagonals {
        from_fn(|position| {
            let word = u64::from_le_bytes(octet.0.map(|node| node.to_le_bytes()[position]));
            let swap = |word: u64, (mask, distance): (u64, i32)| {
                let unlike = (word ^ word >> distance) & mask;
                word ^ unlike ^ unlike << distance
            };
            BIT_SWAPS.into_iter().fold(word, swap).to_le_bytes()
        })
    }

    #[inline(always)]
    fn column(self, diagonals: &Self::Diagonals, top: [u8; 2]) -> Group {
        let window = |start: u8| &diagonals.as_flattened()[usize::from(start)..][..GROUP_BYTES];
        let (first, second) = (window(top[0]), window(32 + top[1]));
        from_fn(|row| !(first[row] | second[row]))
    }

    #[inline(always)]
    fn repeat(self, group: &Group) -> Group {
        *group
    }

    #[inline(always)]
    fn pick(self, bytes: Group, positions: Group) -> Group {
        from_fn(|byte| bytes[usize::from(positions[byte]) % GROUP_BYTES])
    }

    #[inline(always)]
    fn and(self, a: Group, b: Group) -> Group {
        from_fn(|byte| a[byte] & b[byte])
    }

    #[inline(always)]
    fn count_bits(self, plane: Group) -> Group {
        from_fn(|byte| plane[byte].count_ones() as u8)
    }

    #[inline(always)]
    fn add(self, a: Group, b: Group) -> Group {
        from_fn(|byte| a[byte].wrapping_add(b[byte]))
    }

    #[inline(always)]
    fn add_to(self, counters: &mut [u8], sums: Group) -> bool {
        let counters: &mut Group = counters.first_chunk_mut().expect("there is a counter for each byte");
        *counters = self.add(*counters, sums);
        u128::from_ne_bytes(*counters) & u128::from_ne_bytes([128; GROUP_BYTES]) != 0
    }
}
