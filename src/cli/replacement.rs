//! A file that takes another's place all at once, or not at all.

use std::fs::{File, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::stop::{self, OutputFile, Stop};

pub struct Replacement {
    pub file: File,
    /// `None` where the system can make a file with no name, which vanishes however we end.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Replacement {
    /// `target` is an absolute path to a file, and not a link.
    pub fn begin(target: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let mut output_file = stop::output_file();
        let (file, name) = match nameless::create_in(directory_of(&target)) {
            Some(file) => (file, None),
            None => {
                // Opened here, not by tempfile, so that it gets the permissions of any new file.
                let (file, name) = hidden_beside(&target, |path| File::create_new(path))?.into_parts();
                (file, Some(name))
            }
        };
        output_file.begin(name.as_deref().map(Path::to_owned));
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { file, name, target })
    }

    /// Puts the file in place, unless Ctrl-C came first. Says whether it did.
    pub fn commit(self) -> io::Result<bool> {
        self.file.sync_all()?;
        let mut output_file = stop::output_file();
        if stop::requested() == Some(Stop::Interrupt) {
            return Ok(false);
        }
        let name = match self.name {
            Some(name) => name,
            None => hidden_beside(&self.target, |path| nameless::link(&self.file, path))?.into_temp_path(),
        };
        name.persist(&self.target).map_err(|failure| failure.error)?;
        *output_file = OutputFile::Finished;
        Ok(true)
    }
}

fn directory_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn hidden_beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".queens-").suffix(".tmp").make_in(directory_of(target), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    /// `None` if the file system has no such files, or /proc is not there to name one later.
    pub fn create_in(directory: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(directory, flags, Mode::from_raw_mode(0o666)).ok()?);
        Path::new(&descriptor(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create_in(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
