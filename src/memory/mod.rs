//! How much more memory this process may take.

#[cfg(target_os = "linux")]
mod cgroup;
#[cfg(target_os = "linux")]
mod limits;

#[cfg(target_os = "linux")]
pub(crate) fn address_room() -> Option<u64> {
    limits::address_room(THREAD_ADDRESSES)
}

/// Ends a refusal for want of memory.
pub(crate) const ADVICE: &str =
    if cfg!(target_family = "wasm") { " in a browser; the command `queens gui` has all of the machine's" } else { "" };

/// Less than this is not worth asking the system about.
const SMALL_BYTES: f64 = 64e6;

/// The address space of a thread that holds nothing: its stack, and the arena that glibc reserves for it.
const THREAD_ADDRESSES: u64 = 66 << 20;

/// The least that the machine, any control group above this process, and its own limits leave.
pub(crate) fn free_bytes() -> u64 {
    [machine_room(), group_room(), address_room()].into_iter().flatten().fold(isize::MAX as u64, u64::min)
}

/// The free bytes, if they are fewer than those needed.
pub(crate) fn shortage(needed: f64) -> Option<u64> {
    (needed > SMALL_BYTES).then(free_bytes).filter(|&free| needed > free as f64)
}

/// As many of the threads `wanted` as have room for this much each, and at least one.
pub(crate) fn threads_that_fit(wanted: usize, bytes_each: f64) -> usize {
    if wanted <= 1 {
        return 1;
    }
    let by_memory = shortage(wanted as f64 * bytes_each).map(|free| free as f64 / bytes_each);
    // The threads' own addresses may take half, which leaves room for what they share.
    let by_addresses = address_room().map(|room| room as f64 / (2.0 * THREAD_ADDRESSES as f64 + bytes_each));
    by_memory.into_iter().chain(by_addresses).fold(wanted, |most, fit| most.min(fit as usize)).max(1)
}

#[cfg(not(target_family = "wasm"))]
fn machine_room() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// A browser doesn't say. A module can address 4 GB, but a tab that takes much more than this may be closed.
#[cfg(target_family = "wasm")]
fn machine_room() -> Option<u64> {
    Some(1_000_000_000)
}

#[cfg(target_os = "linux")]
fn group_room() -> Option<u64> {
    cgroup::room(std::path::Path::new("/"))
}

#[cfg(not(target_os = "linux"))]
fn group_room() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
fn address_room() -> Option<u64> {
    None
}
