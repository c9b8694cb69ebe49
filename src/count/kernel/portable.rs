//! One lane, in plain Rust. The search still has no branch that depends on a single node.

use super::lanes::{Attacks, Lanes, MASK_BITS, Mask};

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
