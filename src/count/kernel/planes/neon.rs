//! One group, with NEON. It has no way to pack or transpose words that beats plain Rust.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{GROUP_BYTES, Group, MAX_GROUPS, Node, OCTET, Octet, Planes};
use crate::count::kernel::neon::Neon;
use crate::count::kernel::portable::Portable;

impl Planes for Neon {
    const GROUPS: usize = 1;

    type Bytes = uint8x16_t;
    type Diagonals = <Portable as Planes>::Diagonals;

    #[inline(always)]
    fn extend(self, nodes: &Octet, queen: Node, to: &mut [Node; OCTET]) -> usize {
        Portable.extend(nodes, queen, to)
    }

    #[inline(always)]
    fn transpose(self, octets: [&Octet; MAX_GROUPS]) -> Self::Diagonals {
        Portable.transpose(octets)
    }

    #[inline(always)]
    fn column(self, diagonals: &Self::Diagonals, top: [u8; 2]) -> uint8x16_t {
        self.repeat(&Portable.column(diagonals, top))
    }

    #[inline(always)]
    fn repeat(self, group: &Group) -> uint8x16_t {
        // SAFETY: `self` proves the instruction set, and a group is 16 bytes.
        unsafe { vld1q_u8(group.as_ptr()) }
    }

    #[inline(always)]
    fn pick(self, bytes: uint8x16_t, positions: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vqtbl1q_u8(bytes, positions) }
    }

    #[inline(always)]
    fn and(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn count_bits(self, plane: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vcntq_u8(plane) }
    }

    #[inline(always)]
    fn add(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vaddq_u8(a, b) }
    }

    #[inline(always)]
    fn add_to(self, counters: &mut [u8], sums: uint8x16_t) -> bool {
        let counters = counters[..GROUP_BYTES].as_mut_ptr();
        // SAFETY: `self` proves the instruction set, and the counters are one vector long.
        unsafe {
            let counts = vaddq_u8(vld1q_u8(counters), sums);
            vst1q_u8(counters, counts);
            vmaxvq_u8(counts) >= 128
        }
    }
}
