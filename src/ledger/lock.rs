//! Opens a ledger for its one writer, and leaves it free for anyone to read.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;

use super::lease::Lease;

#[cfg(windows)]
const WINDOWS_SHARE_READ: u32 = 1;
const WINDOWS_SHARING_VIOLATION: i32 = 32;

pub(super) struct Locked {
    pub file: File,
    lease: Option<Lease>,
}

impl Locked {
    /// `None` if another writer has it.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let mut options = OpenOptions::new();
        // Some clusters' locks hold only within one machine, and appending still keeps two writers' lines apart.
        // Windows would not let us cut a torn line from a file opened that way.
        options.read(true).write(true).append(!cfg!(windows));
        // A lock on Windows keeps readers out too, so there the file is opened to share with readers only.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, WINDOWS_SHARE_READ);
        let file = match options.open(path) {
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION) => return Ok(None),
            opened => opened?,
        };
        Ok(match if cfg!(windows) { Ok(()) } else { file.try_lock() } {
            Ok(()) => Some(Self { file, lease: None }),
            Err(TryLockError::WouldBlock) => None,
            // ENOLCK, ENOSYS, EOPNOTSUPP or 524, from NFS or Lustre.
            Err(TryLockError::Error(_)) => Lease::take(path)?.map(|lease| Self { file, lease: Some(lease) }),
        })
    }

    pub fn check_is_held(&self) -> io::Result<()> {
        let is_held = self.lease.as_ref().is_none_or(Lease::is_held);
        if is_held { Ok(()) } else { Err(io::Error::other("another count has taken it over")) }
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // A child process that is being started has a copy of the descriptor, which would keep the lock.
        let _ = self.file.unlock();
    }
}
