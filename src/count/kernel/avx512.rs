//! 32 lanes, with AVX-512. VBMI2 packs the selected lanes, or refills them, in one instruction.
//!
//! As planes: four groups, with AVX-512. GFNI transposes bits, and BITALG counts them in each byte.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Attacks, Lanes, Mask};
use super::planes::{GROUP_BYTES, Group, MAX_GROUPS, Node, OCTET, Octet, Planes};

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

#[repr(align(64))]
struct Shuffle([u8; 64]);

/// Gathers byte j of each node into word j.
static BYTES_BY_POSITION: Shuffle = {
    let (mut shuffle, mut byte) = ([0; 64], 0);
    while byte < 64 {
        shuffle[byte as usize] = byte % 8 * 8 + byte / 8;
        byte += 1;
    }
    Shuffle(shuffle)
};

/// By where they start: 16 bytes from each group's 32.
static WINDOWS: [Shuffle; 17] = {
    let (mut windows, mut index) = ([const { Shuffle([0; 64]) }; 17], 0);
    while index < 17 * 64 {
        let (start, byte) = (index / 64, index % 64);
        windows[start].0[byte] = (byte / GROUP_BYTES * 32 + start + byte % GROUP_BYTES) as u8;
        index += 1;
    }
    windows
};

impl Planes for Avx512 {
    const GROUPS: usize = 4;

    type Bytes = __m512i;
    /// For each direction, the 32 diagonals of groups 0 and 1, and those of groups 2 and 3.
    type Diagonals = [[__m512i; 2]; 2];

    #[inline(always)]
    fn extend(self, nodes: &Octet, queen: Node, to: &mut [Node; OCTET]) -> usize {
        // SAFETY: `self` proves the instruction set, and an octet is one vector long.
        unsafe {
            let (nodes, queen) = (_mm512_loadu_si512(nodes.0.as_ptr().cast()), _mm512_set1_epi64(queen as i64));
            let (safe, children) = (_mm512_testn_epi64_mask(nodes, queen), _mm512_or_si512(nodes, queen));
            _mm512_storeu_si512(to.as_mut_ptr().cast(), _mm512_mask_compress_epi64(children, safe, children));
            safe.count_ones() as usize
        }
    }

    #[inline(always)]
    fn transpose(self, octets: [&Octet; MAX_GROUPS]) -> Self::Diagonals {
        // SAFETY: `self` proves the instruction set; an octet and a shuffle are each one vector long.
        unsafe {
            let by_position = _mm512_loadu_si512(BYTES_BY_POSITION.0.as_ptr().cast());
            // The identity matrix, times a word of 8 x 8 bits, is that word's transpose.
            let mut groups = [_mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64); MAX_GROUPS];
            for (group, octet) in groups.iter_mut().zip(octets) {
                let words = _mm512_permutexvar_epi8(by_position, _mm512_loadu_si512(octet.0.as_ptr().cast()));
                *group = _mm512_gf2p8affine_epi64_epi8::<0>(*group, words);
            }
            let [a, b, c, d] = groups;
            [
                [_mm512_shuffle_i64x2::<0b01_00_01_00>(a, b), _mm512_shuffle_i64x2::<0b01_00_01_00>(c, d)],
                [_mm512_shuffle_i64x2::<0b11_10_11_10>(a, b), _mm512_shuffle_i64x2::<0b11_10_11_10>(c, d)],
            ]
        }
    }

    #[inline(always)]
    fn column(self, &[[a, b], [c, d]]: &Self::Diagonals, top: [u8; 2]) -> __m512i {
        let (first, second) = (&WINDOWS[usize::from(top[0])].0, &WINDOWS[usize::from(top[1])].0);
        // SAFETY: `self` proves the instruction set, and a shuffle is one vector long.
        unsafe {
            let attacked = _mm512_or_si512(
                _mm512_permutex2var_epi8(a, _mm512_loadu_si512(first.as_ptr().cast()), b),
                _mm512_permutex2var_epi8(c, _mm512_loadu_si512(second.as_ptr().cast()), d),
            );
            _mm512_xor_si512(attacked, _mm512_set1_epi8(-1))
        }
    }

    #[inline(always)]
    fn repeat(self, group: &Group) -> __m512i {
        // SAFETY: `self` proves the instruction set, and a group is 16 bytes.
        unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(group.as_ptr().cast())) }
    }

    #[inline(always)]
    fn pick(self, bytes: __m512i, positions: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_shuffle_epi8(bytes, positions) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn count_bits(self, plane: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_popcnt_epi8(plane) }
    }

    /// Masked first, since one instruction can then AND three vectors.
    #[inline(always)]
    fn count_bits_where(self, planes: &[__m512i], mask: __m512i) -> __m512i {
        let mut sums = self.count_bits(self.and(planes[0], mask));
        for &plane in &planes[1..] {
            sums = self.add(sums, self.count_bits(self.and(plane, mask)));
        }
        sums
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instruction set.
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn add_to(self, counters: &mut [u8], sums: __m512i) -> bool {
        let counters = counters[..size_of::<__m512i>()].as_mut_ptr().cast();
        // SAFETY: `self` proves the instruction set, and the counters are one vector long.
        unsafe {
            let counts = _mm512_add_epi8(_mm512_loadu_si512(counters), sums);
            _mm512_storeu_si512(counters, counts);
            _mm512_test_epi8_mask(counts, _mm512_set1_epi8(i8::MIN)) != 0
        }
    }
}
