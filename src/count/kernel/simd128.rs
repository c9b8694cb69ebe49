//! Eight lanes, with WebAssembly's 128-bit vectors. Its only look-up is a swizzle of 16 bytes, so a table is
//! read in halves.
//!
//! As planes: one group.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::array::from_fn;

use super::lanes::{Attacks, Lanes, Mask};
use super::packing::SHUFFLES;
use super::planes::{BIT_SWAPS, GROUP_BYTES, Group, MAX_GROUPS, Node, OCTET, Octet, Planes};
use super::portable::Portable;

/// There is nothing to detect: a browser without these instructions refuses the whole module.
#[derive(Clone, Copy)]
pub(crate) struct Simd128;

/// The first 16 bytes.
#[inline(always)]
fn read<Number: Copy + Into<u64>>(from: &[Number]) -> v128 {
    // SAFETY: the slice is one vector long, and a load needs no alignment.
    unsafe { v128_load(from[..GROUP_BYTES / size_of::<Number>()].as_ptr().cast()) }
}

/// Overwrites the first 16 bytes.
#[inline(always)]
fn write<Number: Copy + Into<u64>>(to: &mut [Number], vector: v128) {
    // SAFETY: the slice is one vector long, a store needs no alignment, and this file's numbers take any bits.
    unsafe { v128_store(to[..GROUP_BYTES / size_of::<Number>()].as_mut_ptr().cast(), vector) }
}

/// Interleaves the first 32 bytes with the last 32.
#[inline(always)]
fn riffle([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
    let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
    [low(a, c), high(a, c), low(b, d), high(b, d)]
}

/// Swaps the bits of `mask` in each word with those that are `distance` above them.
#[inline(always)]
fn swap_bits(words: v128, (mask, distance): (u64, i32)) -> v128 {
    let unlike = v128_and(v128_xor(words, u64x2_shr(words, distance as u32)), u64x2_splat(mask));
    v128_xor(v128_xor(words, unlike), u64x2_shl(unlike, distance as u32))
}

impl Lanes for Simd128 {
    const WIDTH: usize = 8;

    type Vector = v128;
    type Table = [v128; 2];
    /// The offsets of the two bytes of each lane's table entry, from the start of each half.
    type Columns = [v128; 2];
    /// The shuffle that packs the lanes.
    type Selection = v128;

    #[inline]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, value: Mask) -> v128 {
        u16x8_splat(value)
    }

    #[inline(always)]
    fn load(self, from: &[Mask]) -> v128 {
        read(from)
    }

    #[inline(always)]
    fn store(self, to: &mut [Mask], vector: v128) {
        write(to, vector);
    }

    #[inline(always)]
    fn xor(self, a: v128, b: v128) -> v128 {
        v128_xor(a, b)
    }

    #[inline(always)]
    fn min(self, a: v128, b: v128) -> v128 {
        u16x8_min(a, b)
    }

    #[inline(always)]
    fn halve(self, vector: v128) -> v128 {
        u16x8_shr(vector, 1)
    }

    #[inline(always)]
    fn without_lowest_bit(self, vector: v128) -> v128 {
        v128_and(vector, u16x8_sub(vector, self.splat(1)))
    }

    #[inline(always)]
    fn table(self, attacks: &Attacks) -> [v128; 2] {
        [read(&attacks.0), read(&attacks.0[Self::WIDTH..])]
    }

    #[inline(always)]
    fn columns(self, queens: v128) -> [v128; 2] {
        // The column is the number of bits under the queen's, and its entry is at bytes 2c and 2c + 1.
        let columns = u16x8_extadd_pairwise_u8x16(u8x16_popcnt(u16x8_sub(queens, self.splat(1))));
        let offsets = u16x8_add(u16x8_mul(columns, self.splat(0x0202)), self.splat(0x0100));
        [offsets, u8x16_sub(offsets, u8x16_splat(16))]
    }

    #[inline(always)]
    fn strike(self, free: v128, &[low, high]: &[v128; 2], [in_low, in_high]: [v128; 2]) -> v128 {
        // A swizzle gives 0 for an offset that is in the other half.
        v128_andnot(free, v128_or(u8x16_swizzle(low, in_low), u8x16_swizzle(high, in_high)))
    }

    #[inline(always)]
    fn select_nonzero(self, vector: v128) -> (v128, usize) {
        let lanes = !u16x8_bitmask(u16x8_eq(vector, self.splat(0)));
        (read(&SHUFFLES.0[usize::from(lanes)]), lanes.count_ones() as usize)
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [Mask], vector: v128, shuffle: v128) {
        write(to, u8x16_swizzle(vector, shuffle));
    }
}

impl Planes for Simd128 {
    const GROUPS: usize = 1;

    type Bytes = v128;
    type Diagonals = [Group; 4];

    #[inline(always)]
    fn extend(self, nodes: &Octet, queen: Node, to: &mut [Node; OCTET]) -> usize {
        Portable.extend(nodes, queen, to)
    }

    #[inline(always)]
    fn transpose(self, [octet, ..]: [&Octet; MAX_GROUPS]) -> [Group; 4] {
        // Three riffles gather byte j of each node into word j.
        let words = riffle(riffle(riffle(from_fn(|pair| read(&octet.0[2 * pair..])))));
        let mut diagonals = [[0; GROUP_BYTES]; 4];
        for (group, words) in diagonals.iter_mut().zip(words) {
            write(group, BIT_SWAPS.into_iter().fold(words, swap_bits));
        }
        diagonals
    }

    #[inline(always)]
    fn column(self, diagonals: &[Group; 4], top: [u8; 2]) -> v128 {
        let window = |start: u8| read(&diagonals.as_flattened()[usize::from(start)..]);
        v128_not(v128_or(window(top[0]), window(32 + top[1])))
    }

    #[inline(always)]
    fn repeat(self, group: &Group) -> v128 {
        read(group)
    }

    #[inline(always)]
    fn pick(self, bytes: v128, positions: v128) -> v128 {
        u8x16_swizzle(bytes, positions)
    }

    #[inline(always)]
    fn and(self, a: v128, b: v128) -> v128 {
        v128_and(a, b)
    }

    #[inline(always)]
    fn count_bits(self, plane: v128) -> v128 {
        u8x16_popcnt(plane)
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        u8x16_add(a, b)
    }

    #[inline(always)]
    fn add_to(self, counters: &mut [u8], sums: v128) -> bool {
        let counts = u8x16_add(read(counters), sums);
        write(counters, counts);
        u8x16_bitmask(counts) != 0
    }
}
