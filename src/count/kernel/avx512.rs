//! 32 lanes, with AVX-512. VBMI2 packs the selected lanes, or refills them, in one instruction.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Attacks, Lanes, Mask};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("gfni")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 32;
    const REFILLS: bool = true;

    type Vector = __m512i;
    type Table = __m512i;
    type Columns = __m512i;
    type Selection = __mmask32;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg,gfni,bmi1,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, value: Mask) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_set1_epi16(value as i16) }
    }

    #[inline(always)]
    fn load(self, from: &[Mask]) -> __m512i {
        // SAFETY: `self` proves the instruction set, and the slice is one vector long.
        unsafe { _mm512_loadu_si512(from[..Self::WIDTH].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, to: &mut [Mask], vector: __m512i) {
        // SAFETY: `self` proves the instruction set, and the slice is one vector long.
        unsafe { _mm512_storeu_si512(to[..Self::WIDTH].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_min_epu16(a, b) }
    }

    #[inline(always)]
    fn halve(self, vector: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_srli_epi16::<1>(vector) }
    }

    #[inline(always)]
    fn without_lowest_bit(self, vector: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_and_si512(vector, _mm512_sub_epi16(vector, self.splat(1))) }
    }

    #[inline(always)]
    fn table(self, attacks: &Attacks) -> __m512i {
        // SAFETY: `self` proves the instruction set, and `Attacks` is 32 bytes.
        unsafe { _mm512_zextsi256_si512(_mm256_loadu_si256(attacks.0.as_ptr().cast())) }
    }

    #[inline(always)]
    fn columns(self, queens: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_popcnt_epi16(_mm512_sub_epi16(queens, self.splat(1))) }
    }

    #[inline(always)]
    fn strike(self, free: __m512i, attacks: &__m512i, queens: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_andnot_si512(_mm512_permutexvar_epi16(queens, *attacks), free) }
    }

    #[inline(always)]
    fn select_nonzero(self, vector: __m512i) -> (__mmask32, usize) {
        // SAFETY: `self` proves the instruction set.
        let selection = unsafe { _mm512_test_epi16_mask(vector, vector) };
        (selection, selection.count_ones() as usize)
    }

    #[inline(always)]
    fn store_selected(self, to: &mut [Mask], vector: __m512i, selection: __mmask32) {
        // Packed in a register: the instruction's form that writes to memory is far slower.
        // SAFETY: `self` proves the instruction set.
        self.store(to, unsafe { _mm512_maskz_compress_epi16(selection, vector) });
    }

    #[inline(always)]
    fn gaps(self, vector: __m512i) -> (__mmask32, usize) {
        // SAFETY: `self` proves the instruction set.
        let gaps = unsafe { _mm512_testn_epi16_mask(vector, vector) };
        (gaps, gaps.count_ones() as usize)
    }

    #[inline(always)]
    fn refill(self, vector: __m512i, from: &[Mask], gaps: __mmask32) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_mask_expand_epi16(vector, gaps, self.load(from)) }
    }
}
