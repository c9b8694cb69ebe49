//! Eight lanes, with NEON.
//!
//! As planes: one group, with NEON. It has no way to pack or transpose words that beats plain Rust.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::lanes::{Attacks, Lanes, Mask};
use super::packing::SHUFFLES;
use super::planes::{GROUP_BYTES, Group, MAX_GROUPS, Node, OCTET, Octet, Planes};
use super::portable::Portable;

#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Lanes for Neon {
    const WIDTH: usize = 8;

    type Vector = uint16x8_t;
    type Table = uint8x16x2_t;
    /// The offsets of the two bytes of each lane's table entry.
    type Columns = uint8x16_t;
    /// The shuffle that packs the lanes.
    type Selection = uint8x16_t;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found this feature.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, value: Mask) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vdupq_n_u16(value) }
    }

    #[inline(always)]
    fn load(self, from: &[Mask]) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set, and the slice is one vector long.
        unsafe { vld1q_u16(from[..Self::WIDTH].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, to: &mut [Mask], vector: uint16x8_t) {
        // SAFETY: `self` proves the instruction set, and the slice is one vector long.
        unsafe { vst1q_u16(to[..Self::WIDTH].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn xor(self, a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { veorq_u16(a, b) }
    }

    #[inline(always)]
    fn min(self, a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vminq_u16(a, b) }
    }

    #[inline(always)]
    fn halve(self, vector: uint16x8_t) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vshrq_n_u16::<1>(vector) }
    }

    #[inline(always)]
    fn without_lowest_bit(self, vector: uint16x8_t) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vandq_u16(vector, vsubq_u16(vector, self.splat(1))) }
    }

    #[inline(always)]
    fn table(self, attacks: &Attacks) -> uint8x16x2_t {
        // SAFETY: `self` proves the instruction set, and `Attacks` is 32 bytes.
        unsafe { vld1q_u8_x2(attacks.0.as_ptr().cast()) }
    }

    #[inline(always)]
    fn columns(self, queens: uint16x8_t) -> uint8x16_t {
        // The column is 15 less the leading zeros, and its entry is at bytes 2c and 2c + 1.
        // SAFETY: `self` proves the instruction set.
        unsafe {
            vreinterpretq_u8_u16(vmlsq_u16(self.splat(15 * 0x0202 + 0x0100), vclzq_u16(queens), self.splat(0x0202)))
        }
    }

    #[inline(always)]
    fn strike(self, free: uint16x8_t, attacks: &uint8x16x2_t, queens: uint8x16_t) -> uint16x8_t {
        // SAFETY: `self` proves the instruction set.
        unsafe { vbicq_u16(free, vreinterpretq_u16_u8(vqtbl2q_u8(*attacks, queens))) }
    }

    #[inline(always)]
    fn select_nonzero(self, vector: uint16x8_t) -> (uint8x16_t, usize) {
        // One sum gives both answers: the set of lanes in its low byte, their number in its high.
        const LANE_VALUES: [u16; 8] = [0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180];
        // SAFETY: `self` proves the instruction set, and each shuffle is 16 bytes.
        unsafe {
            let sum = vaddvq_u16(vandq_u16(vtstq_u16(vector, vector), self.load(&LANE_VALUES)));
            (vld1q_u8(SHUFFLES.0[usize::from(sum as u8)].as_ptr()), usize::from(sum >> 8))
        }
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [Mask], vector: uint16x8_t, shuffle: uint8x16_t) {
        // SAFETY: `self` proves the instruction set.
        self.store(to, unsafe { vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(vector), shuffle)) });
    }
}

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
