//! A file that takes another's place all at once, or not at all.

use std::fs::{File, Permissions};
use std::io;
use std::path::PathBuf;

use tempfile::NamedTempFile;

use super::stop::{self, OutputFile, Stop};
use crate::disk;

pub struct Replacement {
    new: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// `target` is an absolute path to a file, and not a link.
    pub fn begin(target: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let mut output_file = stop::output_file();
        let new = disk::new_file_beside(&target)?;
        output_file.begin(new.path().to_owned());
        permissions.map_or(Ok(()), |permissions| new.as_file().set_permissions(permissions))?;
        Ok(Self { new, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.new.as_file_mut()
    }

    /// Puts the file in place, unless Ctrl-C came first. Says whether it did.
    pub fn commit(self) -> io::Result<bool> {
        disk::sync(self.new.as_file())?;
        let mut output_file = stop::output_file();
        if stop::requested() == Some(Stop::Interrupt) {
            return Ok(false);
        }
        self.new.persist(&self.target).map_err(|failure| failure.error)?;
        *output_file = OutputFile::Finished;
        Ok(true)
    }
}
