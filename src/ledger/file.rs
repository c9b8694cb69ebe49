//! A ledger on disk. It is only ever appended to, but for a torn last line.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::LedgerError;
use super::lock::Locked;
use super::text::{self, HEADER_LINES, Header, Refusal};
use crate::disk;

/// The most that a line waits to be sent to the disk. A sync for each would slow a short count.
const SYNC_DELAY: Duration = Duration::from_millis(500);

/// Enough for the first line.
const START_BYTES: u64 = 64;

/// A ledger's header, and its text without any torn last line.
pub(super) struct Contents {
    pub header: Header,
    pub whole_lines: Vec<u8>,
    pub is_torn: bool,
}

/// Reads a ledger, even one that is being written.
pub(super) fn read(path: &Path) -> Result<Contents, LedgerError> {
    check_is_file(path)?;
    Contents::of(&File::open(path).map_err(LedgerError::io("read", path))?, path)
}

impl Contents {
    fn of(mut file: &File, path: &Path) -> Result<Self, LedgerError> {
        let (mut bytes, failed) = (Vec::new(), LedgerError::io("read", path));
        let refuse = |refusal| LedgerError::refused(path, refusal);
        file.rewind().and_then(|()| file.take(START_BYTES).read_to_end(&mut bytes)).map_err(&failed)?;
        if bytes.is_empty() {
            return Err(LedgerError::refused(path, "is empty: no count has begun it"));
        }
        text::check_format(&bytes).map_err(refuse)?;
        file.read_to_end(&mut bytes).map_err(&failed)?;
        let is_torn = bytes.last() != Some(&b'\n');
        bytes.truncate(memchr::memrchr(b'\n', &bytes).map_or(0, |last| last + 1));
        if text::lines(&bytes).nth(HEADER_LINES - 1).is_none() {
            return Err(refuse(Refusal::DamagedHeader));
        }
        Ok(Self { header: Header::parse(&bytes).map_err(refuse)?, whole_lines: bytes, is_torn })
    }
}

/// Opening a pipe would wait for ever, and a device would keep nothing.
fn check_is_file(path: &Path) -> Result<(), LedgerError> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(LedgerError::refused(path, "is a directory, and not a ledger")),
        Ok(found) if !found.is_file() => Err(LedgerError::refused(path, "is a device or a pipe, and not a ledger")),
        _ => Ok(()),
    }
}

/// Locks a ledger and reads it. If there is none, or the file is empty, it is first given this header.
pub(super) fn claim(path: &Path, header: &Header) -> Result<(Locked, Contents), LedgerError> {
    check_is_file(path)?;
    let (text, failed) = (format!("{}\n", header.text), LedgerError::io("write", path));
    let opened = match Locked::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => create(path, &text).and_then(|()| Locked::open(path)),
        opened => opened,
    };
    let locked = opened.map_err(&failed)?.ok_or_else(|| LedgerError::InUse { path: path.to_owned() })?;
    let mut file = &locked.file;
    if file.metadata().map_err(&failed)?.len() == 0
        && let Err(cause) = file.write_all(text.as_bytes()).and_then(|()| disk::sync(file))
    {
        let _ = file.set_len(0);
        return Err(failed(cause));
    }
    let contents = Contents::of(file, path)?;
    Ok((locked, contents))
}

/// The file gets its name only once it is whole. If another process gets there first, theirs stays.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let new = disk::new_file_beside(path)?;
    new.as_file().write_all(text.as_bytes())?;
    disk::sync(new.as_file())?;
    match new.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => return Err(failure.error),
        // Makes the name last, where the system can sync a directory.
        _ => drop(File::open(disk::directory_of(path)).and_then(|directory| directory.sync_all())),
    }
    Ok(())
}

/// Each line reaches the system at once, and so survives a kill. A thread then sends it on to the disk.
pub(super) struct Appender {
    locked: Locked,
    /// `None` after a failure: a line that followed a torn one would be lost with it.
    syncer: Option<(Sender<()>, JoinHandle<io::Result<()>>)>,
}

impl Appender {
    /// First cuts off a torn line, given where that starts.
    pub fn new(locked: Locked, torn_line: Option<u64>) -> io::Result<Self> {
        let mut file = &locked.file;
        locked.check_is_held()?;
        torn_line.map_or(Ok(()), |start| file.set_len(start))?;
        file.seek(SeekFrom::End(0))?;
        let (copy, (written, news)) = (file.try_clone()?, mpsc::channel());
        let syncer = thread::Builder::new().spawn(move || {
            news.iter().try_for_each(|()| {
                let due = Instant::now() + SYNC_DELAY;
                while due.checked_duration_since(Instant::now()).is_some_and(|left| news.recv_timeout(left).is_ok()) {}
                disk::sync(&copy)
            })
        })?;
        Ok(Self { locked, syncer: Some((written, syncer)) })
    }

    pub fn append(&mut self, line: &str) -> io::Result<()> {
        let Some((written, syncer)) = &self.syncer else { return Err(io::Error::other("an earlier write failed")) };
        self.locked.check_is_held()?;
        let result = self.locked.file.write_all(format!("{line}\n").as_bytes());
        let _ = written.send(());
        // The thread ends early only on an error.
        if result.is_err() || syncer.is_finished() { result.and(self.end_syncer()) } else { Ok(()) }
    }

    /// Returns once every line is on the disk.
    pub fn sync(&mut self) -> io::Result<()> {
        if self.syncer.as_ref().is_some_and(|(_, syncer)| syncer.is_finished()) {
            self.end_syncer()?;
        }
        disk::sync(&self.locked.file)
    }

    fn end_syncer(&mut self) -> io::Result<()> {
        let Some((written, syncer)) = self.syncer.take() else { return Ok(()) };
        drop(written);
        syncer.join().unwrap_or_else(|_| Err(io::Error::other("the thread that syncs it failed")))
    }
}

impl Drop for Appender {
    fn drop(&mut self) {
        let _ = self.end_syncer();
    }
}
