//! 16 lanes, with AVX2. Its only look-up is a shuffle of 16 bytes, so a table is read as low and
//! high bytes, and a vector is packed and stored as two halves.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Attacks, Lanes, Mask};
use super::packing::SHUFFLES;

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
