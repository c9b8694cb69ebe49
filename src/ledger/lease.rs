//! One writer at a time, where the file system has no locks.
//!
//! The writer keeps a hidden file beside the ledger, with its own number and a count that keeps rising. Another
//! that finds the file watches it, and takes it over only if it stands still: so a killed count needs no
//! cleaning up, and no two machines' clocks need agree. A writer that was only asleep finds the other's number
//! there before its next line, and stops.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const BEAT: Duration = Duration::from_millis(250);

/// A lease that misses this many beats is free.
const PATIENCE: u32 = 20;

pub(super) struct Lease {
    holder: Holder,
    heart: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Clone)]
struct Holder {
    path: PathBuf,
    name: String,
}

impl Lease {
    /// `None` if another writer has it.
    pub fn take(ledger: &Path) -> io::Result<Option<Self>> {
        let ledger = ledger.canonicalize()?;
        let path = ledger.with_file_name(format!(".{}.lock", ledger.file_name().unwrap_or_default().display()));
        let holder = Holder { path, name: format!("{:016x} ", crate::engine::fresh_seed()) };
        match File::create_new(&holder.path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let first = holder.read();
                if (0..PATIENCE).inspect(|_| thread::sleep(BEAT)).any(|_| holder.read() != first) {
                    return Ok(None);
                }
                holder.beat(0)?;
                // Of several that took it at once, the last to write has it.
                thread::sleep(4 * BEAT);
            }
            created => created.and_then(|_| holder.beat(0))?,
        }
        let ((alive, end), its) = (mpsc::channel(), holder.clone());
        let heart = thread::Builder::new().spawn(move || {
            let beats = (1..).take_while(|_| end.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout));
            beats.filter(|_| its.holds()).for_each(|count| drop(its.beat(count)));
        })?;
        Ok(Some(Self { holder, heart: Some((alive, heart)) }).filter(Self::is_held))
    }

    pub fn is_held(&self) -> bool {
        self.holder.holds()
    }
}

// The file is opened afresh each time, which is when NFS shows one machine another's writes.
impl Holder {
    fn read(&self) -> Option<Vec<u8>> {
        fs::read(&self.path).ok()
    }

    fn holds(&self) -> bool {
        self.read().is_some_and(|text| text.starts_with(self.name.as_bytes()))
    }

    fn beat(&self, count: u64) -> io::Result<()> {
        OpenOptions::new().write(true).open(&self.path)?.write_all(format!("{}{count:016x}\n", self.name).as_bytes())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((alive, heart)) = self.heart.take() {
            drop(alive);
            let _ = heart.join();
        }
        if self.is_held() {
            let _ = fs::remove_file(&self.holder.path);
        }
    }
}
