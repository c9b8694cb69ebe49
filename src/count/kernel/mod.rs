//! The instruction sets that the colour split runs on, and the choice among them at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"), target_feature = "simd128"))]
mod packing;
mod planes;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use std::fmt;

pub(crate) use lanes::{Attacks, Lanes, MASK_BITS, MAX_WIDTH, Mask};
pub(crate) use planes::{GROUP_BYTES, Group, MAX_GROUPS, NO_NODE, Node, OCTET, Octet, Planes};

/// What a count runs on: one of the CPU's instruction sets, or a GPU. All give the same answers.
///
/// ```
/// use queens::Kernel;
///
/// assert!(Kernel::best().is_available());
/// assert_eq!(Kernel::Avx2.name(), "avx2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// AVX-512 with VBMI, VBMI2, BITALG and GFNI: Intel from Ice Lake, AMD from Zen 4.
    Avx512,
    /// AVX2, on x86-64.
    Avx2,
    /// NEON, on 64-bit Arm.
    Neon,
    /// WebAssembly's 128-bit vectors. It exists only in a build for those.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    /// Plain Rust, on any CPU.
    Portable,
    /// Vulkan, Metal or DirectX 12, for an empty board. It is used only when asked for, and needs the `gpu` feature.
    /// [`Count::device`](crate::Count::device) picks among several.
    Gpu,
}

/// Work that is written once over [`Lanes`].
pub(crate) trait KernelWork {
    type Output;

    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

impl Kernel {
    /// Every kernel for a CPU, the fastest first.
    pub const ALL: &'static [Self] = Self::CHOICES.split_at(Self::CHOICES.len() - 1).0;

    /// Those, and then the GPU's.
    ///
    /// ```
    /// use queens::Kernel;
    ///
    /// assert!(Kernel::CHOICES.contains(&"gpu".parse()?) && !Kernel::ALL.contains(&Kernel::Gpu));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const CHOICES: &'static [Self] = &[
        Self::Avx512,
        Self::Avx2,
        Self::Neon,
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Self::Simd128,
        Self::Portable,
        Self::Gpu,
    ];

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn runs_on_this_cpu(self) -> bool {
        struct Nothing;
        impl KernelWork for Nothing {
            type Output = ();

            fn run<L: Lanes>(self, _: L) {}
        }
        self.run(Nothing).is_some()
    }

    /// The kernel's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
            Self::Gpu => "gpu",
        }
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kernel| kernel.runs_on_this_cpu())
    }

    /// `None` if this CPU lacks the instruction set.
    pub(crate) fn run<W: KernelWork>(self, work: W) -> Option<W::Output> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::Avx512::detect().map(|lanes| work.run(lanes)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::Avx2::detect().map(|lanes| work.run(lanes)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => neon::Neon::detect().map(|lanes| work.run(lanes)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => Some(work.run(simd128::Simd128)),
            Self::Portable => Some(work.run(portable::Portable)),
            _ => None,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
