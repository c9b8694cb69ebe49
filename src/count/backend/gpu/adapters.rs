//! The machine's adapters, and the choice among them.

use std::sync::LazyLock;

use wgpu::{Adapter, AdapterInfo, Backend, Backends, DeviceType, Instance, InstanceDescriptor, InstanceFlags};

/// Schedulers name a task's GPUs in these, by their order among one maker's. Vulkan takes no notice, so we do.
const VISIBLE_DEVICES: [(u32, &str); 3] =
    [(0x10DE, "CUDA_VISIBLE_DEVICES"), (0x1002, "ROCR_VISIBLE_DEVICES"), (0x1002, "HIP_VISIBLE_DEVICES")];

const HOW_TO_GET_ONE: &str =
    "install your GPU's driver, and on Linux the Vulkan loader too (libvulkan1 or vulkan-loader)";

/// The real ones first, in the order of their slots. A card may answer to several interfaces, so all are of one.
pub(super) static ADAPTERS: LazyLock<Vec<Adapter>> = LazyLock::new(|| {
    let backends = Backends::from_env().unwrap_or(Backends::PRIMARY);
    let flags = InstanceFlags::empty();
    let instance =
        Instance::new(InstanceDescriptor { backends, flags, ..InstanceDescriptor::new_without_display_handle() });
    let mut adapters = pollster::block_on(instance.enumerate_adapters(backends));
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        (is_software(&info), info.backend == Backend::Dx12, info.device_pci_bus_id)
    });
    let interface = adapters.first().map(|first| first.get_info().backend);
    adapters.retain(|adapter| Some(adapter.get_info().backend) == interface || is_software(&adapter.get_info()));
    adapters
});

pub(crate) fn is_software(info: &AdapterInfo) -> bool {
    info.device_type == DeviceType::Cpu
}

pub(crate) fn all() -> Vec<AdapterInfo> {
    ADAPTERS.iter().map(Adapter::get_info).collect()
}

/// The numbers of the adapters that `wanted` names, or else `QUEENS_DEVICE`; or of all the real ones that are ours.
pub(crate) fn choose(wanted: Option<&str>) -> Result<Vec<usize>, String> {
    choose_among(&all(), wanted, |name| std::env::var(name).ok())
}

pub(super) fn choose_among(
    all: &[AdapterInfo],
    wanted: Option<&str>,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Vec<usize>, String> {
    let listed = |what: String| {
        let names = all.iter().enumerate().map(|(number, info)| format!("\n  {number}: {}", info.name));
        format!("{what}{}", names.collect::<String>())
    };
    let numbers_where = |holds: &dyn Fn(usize, &AdapterInfo) -> bool| -> Vec<usize> {
        (0..all.len()).filter(|&number| holds(number, &all[number])).collect()
    };
    if all.is_empty() {
        return Err(format!("no GPU was found; {HOW_TO_GET_ONE}"));
    }
    if let Some(wanted) = wanted.map(str::to_owned).or_else(|| variable("QUEENS_DEVICE").filter(|it| !it.is_empty())) {
        let mut chosen = Vec::new();
        for name in wanted.split(',').map(|name| name.trim().to_lowercase()) {
            // A number that is too high may be a model's, as 4090 is.
            let named = match name.parse::<usize>() {
                Ok(number) if number < 100 => numbers_where(&|own, _| own == number),
                _ => numbers_where(&|_, info| !name.is_empty() && info.name.to_lowercase().contains(&name)),
            };
            if named.is_empty() {
                return Err(listed(format!("no device is called {name:?}; there are")));
            }
            chosen.extend(named);
        }
        return Ok(numbers_where(&|number, _| chosen.contains(&number)));
    }

    let mut chosen = numbers_where(&|_, info| !is_software(info));
    if chosen.is_empty() {
        return Err(listed(format!(
            "no GPU was found; {HOW_TO_GET_ONE}. These only imitate one on the CPU, and are used only if named as the device"
        )));
    }
    for (maker, name) in VISIBLE_DEVICES {
        let its = numbers_where(&|number, info| info.vendor == maker && chosen.contains(&number));
        let Some(value) = variable(name).filter(|_| !its.is_empty()) else { continue };
        let places = value
            .split(',')
            .filter(|place| !place.is_empty())
            .map(|place| its.get(place.trim().parse::<usize>().ok()?));
        let visible: Option<Vec<&usize>> = places.collect();
        chosen.retain(|number| visible.as_ref().is_some_and(|visible| visible.contains(&number)));
        if chosen.is_empty() {
            return Err(listed(format!("{name} is {value:?}, which gives the number of no GPU here; name the device")));
        }
    }
    Ok(chosen)
}
