//! Files that appear whole or not at all, on a cluster's file system too.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;

/// A hidden file, to be given `target`'s name once it is whole. It is removed if it is dropped first.
pub(crate) fn new_file_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Opened here, not by tempfile, so that it gets the permissions of any new file.
    tempfile::Builder::new()
        .prefix(".queens-")
        .suffix(".tmp")
        .make_in(directory_of(target), |name| File::create_new(name))
}

pub(crate) fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Sends a file's contents to the disk. Where the file system has no such call, they are as safe as they can be.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    // ENOTSUP on macOS, and the Linux kernel's own ENOTSUPP. Rust has no kind for either.
    const NOT_SUPPORTED: i32 = if cfg!(target_vendor = "apple") { 45 } else { 524 };
    match file.sync_data() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
        Err(error) if error.raw_os_error() == Some(NOT_SUPPORTED) => Ok(()),
        result => result,
    }
}
