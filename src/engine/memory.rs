//! Refuses a search that would run out of memory, before it starts.

use super::SearchError;

/// Less than this is not worth asking the system about.
const SMALL_BYTES: f64 = 64e6;

pub(crate) fn check(algorithm: &str, bytes: f64) -> Result<(), SearchError> {
    if bytes <= SMALL_BYTES {
        return Ok(());
    }
    let available = available_bytes().unwrap_or(u64::MAX).min(isize::MAX as u64) as f64;
    if bytes <= available {
        return Ok(());
    }
    let (needed, free) = (bytes / 1e9, available / 1e9);
    Err(SearchError::TooLarge {
        reason: format!("{algorithm} may need {needed:.1} GB of memory here, and {free:.1} GB is free"),
    })
}

#[cfg(not(target_family = "wasm"))]
fn available_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's own "free" leaves out its file cache, which it would give up.
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(in_container)).filter(|&bytes| bytes > 0)
}

#[cfg(target_family = "wasm")]
fn available_bytes() -> Option<u64> {
    None
}
