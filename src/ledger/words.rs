//! Pieces of messages.

use std::path::Path;

/// A file's name may hold anything, and must not move the cursor or start a line of a message.
pub(super) fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "?")
}

/// "1 block", "2 blocks".
pub(super) fn several(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
