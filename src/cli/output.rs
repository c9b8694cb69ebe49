//! Where results go. A file is written under another name and moved into place on success, so a
//! failure never costs the user the file that was there.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::Status;
use super::replacement::Replacement;
use super::stop::Stop;

const BUFFER_BYTES: usize = 1 << 16;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub struct Output(BufWriter<Named>);

/// Puts the destination's name in every error.
struct Named {
    name: String,
    destination: Destination,
}

enum Destination {
    Stdout {
        is_terminal: bool,
    },
    /// A device, a pipe, or a descriptor that is already open.
    Direct(File),
    Replacement(Replacement),
}

impl Output {
    /// Standard output, for no path or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let named = match path.filter(|path| path.as_os_str() != "-") {
            None => Named {
                name: "standard output".to_owned(),
                destination: Destination::Stdout { is_terminal: io::stdout().is_terminal() },
            },
            Some(path) => {
                let name = super::printable(&path.to_string_lossy());
                Named { destination: Destination::open(path).with_context(|| format!("can't write {name}"))?, name }
            }
        };
        Ok(Self(BufWriter::with_capacity(BUFFER_BYTES, named)))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.0.get_ref().destination, Destination::Stdout { is_terminal: true })
    }

    pub fn is_file(&self) -> bool {
        matches!(self.0.get_ref().destination, Destination::Replacement(_))
    }

    /// As one line.
    pub fn write_json(&mut self, report: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *self, report)?;
        self.write_all(b"\n")
    }

    /// Delivers what was written: to a file, only with [`Status::Answer`]. Returns the final status.
    pub fn finish(mut self, status: Status) -> Result<Status> {
        if self.is_file() && status != Status::Answer {
            return Ok(status);
        }
        self.flush()?;
        let (Named { name, destination }, _) = self.0.into_parts();
        if let Destination::Replacement(replacement) = destination
            && !replacement.commit().with_context(|| format!("can't write {name}"))?
        {
            return Ok(Stop::Interrupt.report(""));
        }
        Ok(status)
    }
}

impl Destination {
    fn open(path: &Path) -> Result<Self> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            other => Some(other?),
        };
        if existing.as_ref().is_some_and(fs::Metadata::is_dir)
            || path.to_string_lossy().ends_with(std::path::is_separator)
        {
            bail!("it names a directory");
        }
        let target = match follow_links(path)? {
            Some(target) if existing.as_ref().is_none_or(fs::Metadata::is_file) => target,
            _ => return Ok(Self::Direct(OpenOptions::new().append(true).open(path)?)),
        };
        if existing.is_some() {
            ensure!(!is_ledger(&target), "it is a ledger, and its work would be lost");
            // Renaming would replace even a file that the user has made read-only.
            OpenOptions::new().write(true).open(&target)?;
        }
        Ok(Self::Replacement(Replacement::begin(target, existing.map(|existing| existing.permissions()))?))
    }
}

/// The file that a path finally names, whether or not it exists, so that links stay links. `None`
/// for an open descriptor such as /dev/stdout, whose file must not be replaced.
pub fn follow_links(path: &Path) -> Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let directory = path.parent().unwrap_or(&path).canonicalize()?;
        if directory.starts_with("/proc") || directory.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = directory.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    bail!("it is a loop of links")
}

impl Named {
    fn with_destination<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.destination {
            Destination::Stdout { .. } => act(&mut io::stdout().lock()),
            Destination::Direct(file) => act(file),
            Destination::Replacement(replacement) => act(&mut replacement.file),
        };
        result.map_err(|error| io::Error::new(error.kind(), format!("can't write {}: {error}", self.name)))
    }
}

impl Write for Named {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_destination(|destination| destination.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_destination(|destination| destination.flush())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn is_ledger(path: &Path) -> bool {
    const START: &str = "queens-ledger ";
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let (mut start, wanted) = (Vec::new(), START.len() + BYTE_ORDER_MARK.len_utf8());
    File::open(path).and_then(|file| file.take(wanted as u64).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).trim_start_matches(BYTE_ORDER_MARK).starts_with(START)
}
