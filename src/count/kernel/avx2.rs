//! 16 lanes, with AVX2. Its only look-up is a shuffle of 16 bytes, so a table is read as low and
//! high bytes, and a vector is packed and stored as two halves.
//!
//! As planes: two groups, with AVX2. It counts bits by looking up four at a time, so an octet makes two planes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Attacks, Lanes, Mask};
use super::packing::SHUFFLES;
use super::planes::{BIT_SWAPS, GROUP_BYTES, Group, MAX_GROUPS, Node, OCTET, Octet, Planes};

/// Multiplied by any single bit, this has a different top four bits.
const DE_BRUIJN: u16 = 0x09AF;

/// From those four bits back to the bit's position.
const POSITIONS: [u8; 16] = {
    let mut positions = [0; 16];
    let mut position = 0;
    while position < 16 {
        positions[(DE_BRUIJN << position >> 12) as usize] = position;
        position += 1;
    }
    positions
};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 16;

    type Vector = __m256i;
    /// The entries' low bytes and their high bytes, in the order of their columns' hashes.
    type Table = [__m256i; 2];
    /// Each column's hash, as a shuffle that fills its lane's low byte and one for the high byte.
    type Columns = [__m256i; 2];
    /// The shuffle that packs each half, and how many lanes the lower half keeps.
    type Selection = (__m256i, usize);

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, value: Mask) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_set1_epi16(value as i16) }
    }

    #[inline(always)]
    fn load(self, from: &[Mask]) -> __m256i {
        // SAFETY: `self` proves the instruction set, and the slice is one vector long.
        unsafe { _mm256_loadu_si256(from[..Self::WIDTH].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, to: &mut [Mask], vector: __m256i) {
        // SAFETY: `self` proves the instruction set, and the slice is one vector long.
        unsafe { _mm256_storeu_si256(to[..Self::WIDTH].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_min_epu16(a, b) }
    }

    #[inline(always)]
    fn halve(self, vector: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_srli_epi16::<1>(vector) }
    }

    #[inline(always)]
    fn without_lowest_bit(self, vector: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_and_si256(vector, _mm256_sub_epi16(vector, self.splat(1))) }
    }

    #[inline(always)]
    fn table(self, attacks: &Attacks) -> [__m256i; 2] {
        let entries = self.load(&attacks.0);
        // SAFETY: `self` proves the instruction set, and `POSITIONS` is 16 bytes.
        unsafe {
            let order = _mm256_broadcastsi128_si256(_mm_loadu_si128(POSITIONS.as_ptr().cast()));
            // In quarters: the low bytes of entries 0-7, their high bytes, then the same for 8-15.
            let bytes =
                _mm256_packus_epi16(_mm256_and_si256(entries, self.splat(0xFF)), _mm256_srli_epi16::<8>(entries));
            let low = _mm256_permute4x64_epi64::<0b10_00_10_00>(bytes);
            let high = _mm256_permute4x64_epi64::<0b11_01_11_01>(bytes);
            [_mm256_shuffle_epi8(low, order), _mm256_shuffle_epi8(high, order)]
        }
    }

    #[inline(always)]
    fn columns(self, queens: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let hash = _mm256_srli_epi16::<12>(_mm256_mullo_epi16(queens, self.splat(DE_BRUIJN)));
            // A shuffle gives 0 for a byte whose top bit is set.
            [
                _mm256_or_si256(hash, self.splat(0x8000)),
                _mm256_or_si256(_mm256_slli_epi16::<8>(hash), self.splat(0x0080)),
            ]
        }
    }

    #[inline(always)]
    fn strike(self, free: __m256i, &[low, high]: &[__m256i; 2], [to_low, to_high]: [__m256i; 2]) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            _mm256_andnot_si256(
                _mm256_or_si256(_mm256_shuffle_epi8(low, to_low), _mm256_shuffle_epi8(high, to_high)),
                free,
            )
        }
    }

    #[inline(always)]
    fn select_nonzero(self, vector: __m256i) -> (Self::Selection, usize) {
        // SAFETY: `self` proves the instruction set, and each shuffle is 16 bytes.
        unsafe {
            let zero = _mm256_cmpeq_epi16(vector, _mm256_setzero_si256());
            let lanes = !_mm256_movemask_epi8(_mm256_packs_epi16(zero, zero));
            let (lower, upper) = (usize::from(lanes as u8), usize::from((lanes >> 16) as u8));
            let shuffle = _mm256_loadu2_m128i(SHUFFLES.0[upper].as_ptr().cast(), SHUFFLES.0[lower].as_ptr().cast());
            let in_lower = lower.count_ones() as usize;
            ((shuffle, in_lower), in_lower + upper.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [Mask], vector: __m256i, (shuffle, in_lower): Self::Selection) {
        let to = &mut to[..Self::WIDTH];
        // SAFETY: `self` proves the instruction set, and each slice is half a vector long.
        unsafe {
            let packed = _mm256_shuffle_epi8(vector, shuffle);
            _mm_storeu_si128(to[..8].as_mut_ptr().cast(), _mm256_castsi256_si128(packed));
            _mm_storeu_si128(to[in_lower..][..8].as_mut_ptr().cast(), _mm256_extracti128_si256::<1>(packed));
        }
    }
}

const BITS_IN_NIBBLE: Group = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

#[repr(align(32))]
struct Shuffles([[u32; 8]; 16]);

/// For each subset of four nodes, the shuffle of their halves that moves them to the front.
static PACKINGS: Shuffles = {
    let (mut shuffles, mut subset) = ([[0; 8]; 16], 0);
    while subset < 16 {
        let (mut node, mut packed) = (0, 0);
        while node < 4 {
            (shuffles[subset][2 * packed], shuffles[subset][2 * packed + 1]) = (2 * node, 2 * node + 1);
            packed += subset >> node & 1;
            node += 1;
        }
        subset += 1;
    }
    Shuffles(shuffles)
};

impl Avx2 {
    /// Swaps the bits of `mask` in each word with those that are `distance` above them.
    #[inline(always)]
    fn swap_bits(self, words: __m256i, (mask, distance): (u64, i32)) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe {
            let distance = _mm_cvtsi32_si128(distance);
            let unlike = _mm256_xor_si256(words, _mm256_srl_epi64(words, distance));
            let unlike = _mm256_and_si256(unlike, _mm256_set1_epi64x(mask as i64));
            _mm256_xor_si256(_mm256_xor_si256(words, unlike), _mm256_sll_epi64(unlike, distance))
        }
    }
}

impl Planes for Avx2 {
    const GROUPS: usize = 2;
    const PLANE_NODES: usize = 4;

    type Bytes = __m256i;
    /// By group and direction, inverted: the nodes that leave each diagonal free.
    type Diagonals = [[__m256i; 2]; 2];

    #[inline(always)]
    fn extend(self, nodes: &Octet, queen: Node, to: &mut [Node; OCTET]) -> usize {
        let mut count = 0;
        for half in nodes.0.as_chunks::<4>().0 {
            // SAFETY: `self` proves the instruction set; `half`, a shuffle and the slice are a vector each.
            unsafe {
                let (nodes, queen) = (_mm256_loadu_si256(half.as_ptr().cast()), _mm256_set1_epi64x(queen as i64));
                let safe = _mm256_cmpeq_epi64(_mm256_and_si256(nodes, queen), _mm256_setzero_si256());
                let safe = _mm256_movemask_pd(_mm256_castsi256_pd(safe)) as usize;
                let packing = _mm256_loadu_si256(PACKINGS.0[safe].as_ptr().cast());
                let children = _mm256_permutevar8x32_epi32(_mm256_or_si256(nodes, queen), packing);
                _mm256_storeu_si256(to[count..][..4].as_mut_ptr().cast(), children);
                count += safe.count_ones() as usize;
            }
        }
        count
    }

    #[inline(always)]
    fn transpose(self, octets: [&Octet; MAX_GROUPS]) -> Self::Diagonals {
        // SAFETY: `self` proves the instruction set, and two nodes are half a vector.
        unsafe {
            let mut diagonals = [[_mm256_setzero_si256(); 2]; 2];
            for (group, octet) in diagonals.iter_mut().zip(octets) {
                // The first four nodes go in the low halves, so as to become the low bits.
                let pair = |first: usize| octet.0[first..].as_ptr().cast();
                let (a, b) = (_mm256_loadu2_m128i(pair(4), pair(0)), _mm256_loadu2_m128i(pair(6), pair(2)));
                // Gathers byte j of each node into word j.
                let (a, b) = (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
                for (direction, halves) in
                    group.iter_mut().zip([_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)])
                {
                    let mut words = _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
                    for swap in BIT_SWAPS {
                        words = self.swap_bits(words, swap);
                    }
                    *direction = _mm256_xor_si256(words, _mm256_set1_epi8(-1));
                }
            }
            diagonals
        }
    }

    #[inline(always)]
    fn column(self, [low, high]: &Self::Diagonals, top: [u8; 2]) -> __m256i {
        // SAFETY: `self` proves the instruction set, and each window is checked to lie in its vector.
        unsafe {
            let mut free = _mm256_set1_epi8(-1);
            for direction in 0..2 {
                let start = usize::from(top[direction]);
                assert!(start + GROUP_BYTES <= size_of::<__m256i>());
                let window = |group: &[__m256i; 2]| (&raw const group[direction]).byte_add(start).cast();
                free = _mm256_and_si256(free, _mm256_loadu2_m128i(window(high), window(low)));
            }
            free
        }
    }

    #[inline(always)]
    fn repeat(self, group: &Group) -> __m256i {
        // SAFETY: `self` proves the instruction set, and a group is 16 bytes.
        unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(group.as_ptr().cast())) }
    }

    #[inline(always)]
    fn pick(self, bytes: __m256i, positions: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_shuffle_epi8(bytes, positions) }
    }

    #[inline(always)]
    fn plane(self, bytes: __m256i, later: bool) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_and_si256(if later { _mm256_srli_epi16::<4>(bytes) } else { bytes }, _mm256_set1_epi8(0x0F)) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn count_bits(self, plane: __m256i) -> __m256i {
        self.pick(self.repeat(&BITS_IN_NIBBLE), plane)
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm256_add_epi8(a, b) }
    }

    #[inline(always)]
    fn add_to(self, counters: &mut [u8], sums: __m256i) -> bool {
        let counters = counters[..size_of::<__m256i>()].as_mut_ptr().cast();
        // SAFETY: `self` proves the instruction set, and the counters are one vector long.
        unsafe {
            let counts = _mm256_add_epi8(_mm256_loadu_si256(counters), sums);
            _mm256_storeu_si256(counters, counts);
            _mm256_movemask_epi8(counts) != 0
        }
    }
}
