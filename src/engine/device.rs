//! The GPUs that a count can run on.

/// An adapter that [`Kernel::Gpu`](crate::Kernel::Gpu) can use.
///
/// ```
/// for device in queens::Device::all() {
///     println!("{}: {}", device.number, device.name);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Device {
    /// From 0, as [`Count::device`](crate::Count::device) takes it.
    pub number: usize,
    /// As its driver gives it.
    pub name: String,
    /// `vulkan`, `metal` or `dx12`.
    pub interface: &'static str,
    /// Whether it only imitates a GPU on the CPU. Such a one is used only if it is named.
    pub is_software: bool,
    /// Whether a count that names no device would use it.
    pub is_default: bool,
}

impl Device {
    /// This machine's, the real ones first. A build without the `gpu` feature has none.
    pub fn all() -> Vec<Self> {
        #[cfg(feature = "gpu")]
        {
            use crate::count::backend::gpu::adapters;

            let defaults = adapters::choose(None).unwrap_or_default();
            let device = |(number, info): (usize, wgpu::AdapterInfo)| Self {
                number,
                is_software: adapters::is_software(&info),
                is_default: defaults.contains(&number),
                interface: info.backend.to_str(),
                name: info.name,
            };
            adapters::all().into_iter().enumerate().map(device).collect()
        }
        #[cfg(not(feature = "gpu"))]
        Vec::new()
    }
}
