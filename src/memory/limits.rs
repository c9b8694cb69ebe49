//! The limits that `ulimit -v` and `ulimit -d` set. They count addresses, whether or not those are used.

use procfs_core::FromRead;
use procfs_core::process::{Limit, LimitValue, Limits, Status};

/// `None` if neither is set.
pub(super) fn address_room(thread_addresses: u64) -> Option<u64> {
    let limits = Limits::from_file("/proc/self/limits").ok()?;
    let room = |limit: Limit, used_kib: fn(Status) -> Option<u64>| {
        let LimitValue::Value(limit) = limit.soft_limit else { return None };
        let used = 1024 * Status::from_file("/proc/self/status").ok().and_then(used_kib).unwrap_or(0);
        // A thread that has just been started may have yet to take its own.
        let spare = (2 * thread_addresses).min(limit / 8);
        Some(limit.saturating_sub(used + spare))
    };
    let rooms =
        [room(limits.max_address_space, |status| status.vmsize), room(limits.max_data_size, |status| status.vmdata)];
    rooms.into_iter().flatten().min()
}
